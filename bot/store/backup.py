"""Copies of a SQLite database: making one, putting one back, and discarding those that the bot kept aside."""

import logging
import os
import re
import shutil
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO

from bot.errors import Damaged, StoreError
from bot.store import files
from bot.store.database import require_supported

log = logging.getLogger(__name__)

DAYS_KEPT_ASIDE = 30
_PARTIAL = ".fluxward-backup-"
# What follows the database's name in a copy's: `.format-2` from an upgrade, `.replaced-20250131-184500` from a restore.
_KEPT_ASIDE = r"\.(format-\d+|replaced-\d{8}-\d{6})(-wal|-shm)?"
_TABLES_OF_EVERY_FORMAT = {"parties", "members", "links", "journal", "mutes", "departures"}
_HEADER_LENGTH = 100


def back_up(source: Path, target: Path) -> None:
    """Copies a database while other processes write to it. The copy is of one moment, and appears when complete."""
    try:
        with _scratch_file(target) as partial:
            with files.reading(source) as connection:
                connection.execute("VACUUM INTO ?", (str(partial),))
            partial.replace(target)
    except OSError as error:
        raise StoreError(f"{target} can't be written ({error.strerror})") from error


@contextmanager
def stand_in_for(database: Path) -> Iterator[Path]:
    """Lends a copy that may be changed, and keeps every other process out of the original meanwhile."""
    files.check(database)
    with files.held(database) as file, _scratch_file(database) as copy:
        _copy_with_wal(file, database, copy)
        yield copy


def problem_with(backup: Path) -> str:
    """Says why a file can't be restored. It is empty for a whole database of Fluxward's that this version reads."""
    try:
        with files.reading(backup, without_wal=files.has_stray_wal(backup)) as connection:
            files.check_pages(connection)
            (version,) = connection.execute("PRAGMA user_version").fetchone()
            names = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
        require_supported(version)
    except Damaged as damage:
        return f"it is damaged, or is no database ({damage.sign}). Choose another backup"
    except StoreError as problem:
        return str(problem)
    if version < 1 or not names.issuperset(_TABLES_OF_EVERY_FORMAT):
        return "it is not a database of Fluxward's. Choose a file that `fluxward backup` made"
    return ""


def restore(backup: Path, database: Path) -> Path | None:
    """Puts a backup in the database's place, and returns where the database was kept aside, if there was one."""
    with files.translated():
        files.create(database)
        with _scratch_file(database) as copy:
            with files.reading(backup, without_wal=files.has_stray_wal(backup)) as connection:
                connection.execute("VACUUM INTO ?", (str(copy),))
            with files.held(database) as file:
                database.chmod(files.PRIVATE)
                aside = _keep_aside(file, database)
                _overwrite(file, database, copy)
    return aside


def discard_old_copies(database: Path, now: int) -> int | None:
    """Deletes what has lain aside for its time, since erasure does not reach it. Returns when the next one is due."""
    kept_aside = re.compile(f"{re.escape(database.name)}{_KEPT_ASIDE}|{re.escape(_PARTIAL)}.*")
    copies = [path for path in database.parent.glob("*") if kept_aside.fullmatch(path.name)]
    due_later = []
    for copy in copies:
        try:
            due = int(copy.stat().st_mtime) + DAYS_KEPT_ASIDE * 24 * 3600
            if due > now:
                due_later.append(due)
                continue
            if copy.is_dir():
                shutil.rmtree(copy)
            else:
                copy.unlink()
            log.info("Deleted %s, which was kept aside for %d days", copy, DAYS_KEPT_ASIDE)
        except OSError as error:
            log.warning("%s may hold what has since been erased, and can't be deleted: %s", copy, error.strerror)
    return min(due_later, default=None)


def remove_partial_copies(folder: Path, beginning: str) -> None:
    """Removes what a kill has left of copies whose names begin this way."""
    for partial in folder.glob(f"{_PARTIAL}*/"):
        if all(file.name.startswith(beginning) for file in partial.glob("*")):
            shutil.rmtree(partial, ignore_errors=True)


@contextmanager
def _scratch_file(like: Path) -> Iterator[Path]:
    """Lends an empty, private file with the same name, and on the same disk."""
    with TemporaryDirectory(dir=like.parent, prefix=_PARTIAL) as folder:
        scratch = Path(folder) / like.name
        files.create(scratch)
        yield scratch


def _keep_aside(file: BinaryIO, database: Path) -> Path | None:
    """Copies the held database to a dated name, and returns that. An empty one is not kept."""
    is_empty = database.stat().st_size == 0 and not files.beside(database, "-wal").exists()
    if is_empty:
        return None
    aside = Path(f"{database}.replaced-{time.strftime('%Y%m%d-%H%M%S')}")
    aside.touch(files.PRIVATE, exist_ok=False)
    _copy_with_wal(file, database, aside)
    # A sound copy becomes one file, so that whoever moves it takes all of it.
    with suppress(StoreError):
        files.check(aside)
        with files.translated(), closing(sqlite3.connect(aside)) as connection:
            connection.execute("PRAGMA journal_mode = DELETE")
    return aside


def _copy_with_wal(file: BinaryIO, database: Path, target: Path) -> None:
    """Copies the held file and its WAL byte for byte, so that damaged ones are copied too."""
    _write(file, target)
    wal = files.beside(database, "-wal")
    if wal.exists():
        with wal.open("rb") as changes:
            _write(changes, files.beside(target, "-wal"))


def _write(source: BinaryIO, target: Path) -> None:
    files.create(target)
    with target.open("wb") as file:
        shutil.copyfileobj(source, file)
        _sync(file)


def _overwrite(file: BinaryIO, database: Path, copy: Path) -> None:
    """Writes a copy over the held file. That keeps its owner, and it stays the file that a starting bot waits for.

    The header is blank until the end, so a restore that is cut short leaves nothing that passes for a database.
    """
    file.seek(0)
    file.write(bytes(_HEADER_LENGTH))
    _sync(file)
    for suffix in ("-wal", "-shm", "-journal"):
        files.beside(database, suffix).unlink(missing_ok=True)
    with copy.open("rb") as source:
        header = source.read(_HEADER_LENGTH)
        shutil.copyfileobj(source, file)
    file.truncate()
    _sync(file)
    file.seek(0)
    file.write(header)
    _sync(file)


def _sync(file: BinaryIO) -> None:
    file.flush()
    os.fsync(file.fileno())
