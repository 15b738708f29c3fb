"""Picks the driver for a path or a URL."""

from os import PathLike
from pathlib import Path

from bot.errors import StoreError
from bot.store.database import Database
from bot.store.sqlite import Sqlite


def is_postgres(location: str | PathLike[str]) -> bool:
    return str(location).startswith(("postgres://", "postgresql://"))


def database_at(location: str | PathLike[str]) -> Database:
    """Makes the driver for a SQLite path or a PostgreSQL URL. It is not yet open."""
    if not is_postgres(location):
        return Sqlite(Path(location))
    try:
        from bot.store.postgres import Postgres
    except ModuleNotFoundError:
        raise StoreError('PostgreSQL needs the postgres extra: pip install ".[postgres]"') from None
    return Postgres(str(location))
