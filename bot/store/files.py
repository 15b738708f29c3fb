"""A SQLite database as files on disk: making it, reading it, checking it, and keeping every other process out.

Closing a file drops all of a process's locks on it. So `check`, `has_stray_wal` and `held`, which open the file
themselves, are only for a process that has no connection to it.
"""

import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from bot.errors import Conflict, Damaged, StoreError

if sys.platform == "win32":
    from msvcrt import LK_NBLCK as F_TLOCK
    from msvcrt import locking as lockf
else:
    from os import F_TLOCK, lockf

PRIVATE = 0o600
SECONDS_TO_WAIT_FOR_A_LOCK = 3
# From SQLite's file format: the bytes that a connection locks in the database and in its -shm, and the byte of the
# header that is 2 if the file uses a WAL.
_LOCKED = range(1 << 30, (1 << 30) + 512)
_LOCKED_IN_SHM = range(128, 129)
_WAL_MARK_AT = 18


def create(database: Path) -> None:
    """Makes an empty file for its owner alone, unless there is one. SQLite gives its -wal and -shm the same mode."""
    if not database.exists():
        database.parent.mkdir(parents=True, exist_ok=True)
        database.touch(PRIVATE)


def beside(database: Path, suffix: str) -> Path:
    """Where SQLite keeps the database's -wal, -shm or -journal."""
    return Path(f"{database.resolve()}{suffix}")


@contextmanager
def reading(database: Path, *, without_wal: bool = False) -> Iterator[sqlite3.Connection]:
    """Lends a connection for reading, which leaves the files as they were."""
    # A writer would fold the WAL into the file as it closed. Where there is none, a reader would leave one behind.
    mode = "ro" if _has_wal(database) else "rw"
    uri = f"{database.resolve().as_uri()}?mode={mode}&immutable={without_wal:d}"
    with translated(), closing(sqlite3.connect(uri, uri=True, timeout=SECONDS_TO_WAIT_FOR_A_LOCK)) as connection:
        yield connection


def check(database: Path, *, quick: bool = False) -> None:
    """Raises Damaged unless the database is whole. A quick check does not compare indexes with their tables."""
    if has_stray_wal(database):
        raise Damaged(f"{database.name}-wal belongs to another database, as when a backup is copied over the file")
    with reading(database) as connection:
        check_pages(connection, quick=quick)


def check_pages(connection: sqlite3.Connection, *, quick: bool = False) -> None:
    """Has SQLite check itself, and raises Damaged with the first fault that it finds."""
    pragma = "PRAGMA quick_check(1)" if quick else "PRAGMA integrity_check(1)"
    (verdict,) = connection.execute(pragma).fetchone()
    if verdict != "ok":
        raise Damaged(verdict.splitlines()[-1])


def has_stray_wal(database: Path) -> bool:
    """Whether a WAL lies beside a file that uses none, such as a backup. SQLite would mix the two without a word."""
    with translated(), database.open("rb") as file:
        file.seek(_WAL_MARK_AT)
        return _has_wal(database) and file.read(1) != b"\2"


def may_hold_parties(database: Path) -> bool:
    """Whether a file may have parties in it. One that can't be read may."""
    if not database.is_file():
        return False
    with suppress(StoreError), reading(database) as connection:
        has_tables = connection.execute("SELECT 1 FROM sqlite_master").fetchone()
        if not has_tables:
            return False
        return connection.execute("SELECT 1 FROM parties").fetchone() is not None
    return True


@contextmanager
def held(database: Path) -> Iterator[BinaryIO]:
    """Opens the file under SQLite's own exclusive lock, which a running bot of any version stands in the way of.

    The lock is not taken through SQLite, which can't lock a damaged file, and would write to a sound one.
    """
    with translated(), database.open("r+b") as file:
        _lock(file, _LOCKED)
        # A bot whose database was deleted under it still has the -shm.
        with suppress(FileNotFoundError), beside(database, "-shm").open("r+b") as shm:
            _lock(shm, _LOCKED_IN_SHM)
        yield file


@contextmanager
def translated() -> Iterator[None]:
    """Turns a failure of SQLite or of the disk into the store's own."""
    try:
        yield
    except sqlite3.IntegrityError as error:
        raise Conflict(str(error)) from error
    except (sqlite3.Error, OSError) as error:
        if getattr(error, "sqlite_errorname", "").startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
            raise Damaged(str(error)) from error
        raise StoreError(str(error)) from error


def _lock(file: BinaryIO, span: range) -> None:
    file.seek(span.start)
    try:
        lockf(file.fileno(), F_TLOCK, len(span))
    except (BlockingIOError, PermissionError):
        raise StoreError(f"the bot is running, or another program has {file.name} open. Stop it first") from None
    file.seek(0)


def _has_wal(database: Path) -> bool:
    try:
        return beside(database, "-wal").stat().st_size > 0
    except FileNotFoundError:
        return False
