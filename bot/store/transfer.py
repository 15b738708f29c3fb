"""Copies a SQLite database into an empty PostgreSQL one."""

from pathlib import Path

from bot.errors import StoreError
from bot.store.backup import stand_in_for
from bot.store.database import Database
from bot.store.drivers import database_at

_TABLES = ("parties", "members", "links", "journal", "live_messages", "remembered", "mutes", "departures")
_ROWS_AT_ONCE = 500


async def move(path: Path, url: str) -> dict[str, int]:
    """Fills PostgreSQL from a copy of the file, which is what gets upgraded. Returns the row counts."""
    target = database_at(url)
    with stand_in_for(path) as stand_in:
        source = database_at(stand_in)
        try:
            await source.open()
            await target.open()
            return await copy(source, target)
        finally:
            await source.close()
            await target.close()


async def is_unused(url: str) -> bool:
    """Whether a PostgreSQL database has never had a party. One whose parties were all deleted has been used."""
    db = database_at(url)
    try:
        return not (await db.connect() and await db.fetch("SELECT 1 FROM parties_id_seq WHERE is_called"))
    finally:
        await db.close()


async def copy(source: Database, target: Database) -> dict[str, int]:
    """One transaction on each side, so the copy is of one moment and arrives whole. Returns the row counts."""
    copied = dict.fromkeys(_TABLES, 0)
    async with source.transaction() as read, target.transaction(exclusive=True, is_long=True) as write:
        if await write("SELECT 1 FROM parties LIMIT 1"):
            raise StoreError("the PostgreSQL database already holds parties, and only an empty one is filled")
        for table in _TABLES:
            columns = [row[1] for row in await read(f"PRAGMA table_info({table})")]
            names, width, last = ", ".join(columns), len(columns), -1
            page = f"SELECT rowid, {names} FROM {table} WHERE rowid > $1 ORDER BY rowid LIMIT {_ROWS_AT_ONCE}"
            while rows := await read(page, last):
                slots = (", ".join(f"${row * width + n + 1}" for n in range(width)) for row in range(len(rows)))
                values = (value for row in rows for value in row[1:])
                await write(f"INSERT INTO {table} ({names}) VALUES ({'), ('.join(slots)})", *values)
                copied[table] += len(rows)
                last = rows[-1][0]
        # Deleted parties keep their ids too, or their old buttons would act on a newcomer.
        for (highest,) in await read("SELECT seq FROM sqlite_sequence WHERE name = 'parties'"):
            await write("SELECT setval(pg_get_serial_sequence('parties', 'id'), $1)", highest)
    return copied
