"""Copying a SQLite database while other processes go on writing to it."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.errors import StoreError

_PARTIAL = ".fluxward-backup-"


def back_up(source: Path, target: Path) -> None:
    """The copy is of one moment, and appears only when it is complete."""
    try:
        with TemporaryDirectory(dir=target.parent, prefix=_PARTIAL) as folder:
            partial = Path(folder) / target.name
            with closing(sqlite3.connect(f"{source.resolve().as_uri()}?mode=ro", uri=True)) as connection:
                connection.execute("VACUUM INTO ?", (str(partial),))
            partial.replace(target)
    except OSError as error:
        raise StoreError(f"{target} can't be written ({error.strerror})") from error
    except sqlite3.Error as error:
        raise StoreError(str(error)) from error


def remove_partial_copies(folder: Path, beginning: str) -> None:
    """Removes what a kill has left of copies whose names begin this way."""
    for partial in folder.glob(f"{_PARTIAL}*/"):
        if all(file.name.startswith(beginning) for file in partial.glob("*")):
            shutil.rmtree(partial, ignore_errors=True)
