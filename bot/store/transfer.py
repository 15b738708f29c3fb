"""Copies a SQLite database into an empty PostgreSQL one."""

from pathlib import Path

from bot.errors import StoreError
from bot.store.backup import stand_in_for
from bot.store.database import Database, Fetch
from bot.store.drivers import database_at

_TABLES = ("parties", "members", "links", "journal", "live_messages", "remembered", "mutes", "departures")
_ROWS_AT_ONCE = 500


async def move(path: Path, url: str) -> dict[str, int]:
    """Fills PostgreSQL from a SQLite file, and returns each table's row count. Only a copy of the file is upgraded."""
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
        version = await db.connect()
        if version == 0:
            return True
        return not await db.fetch("SELECT 1 FROM parties_id_seq WHERE is_called")
    finally:
        await db.close()


async def copy(source: Database, target: Database) -> dict[str, int]:
    """Copies every table, and returns each one's row count.

    It is one transaction on each side, so the copy is of one moment and arrives whole.
    """
    async with source.transaction() as read, target.transaction(exclusive=True, is_long=True) as write:
        if await write("SELECT 1 FROM parties LIMIT 1"):
            raise StoreError("the PostgreSQL database already holds parties, and only an empty one is filled")
        counts = {table: await _copy_table(read, write, table) for table in _TABLES}
        # Deleted parties keep their ids too, or their old buttons would act on a newcomer.
        for (highest,) in await read("SELECT seq FROM sqlite_sequence WHERE name = 'parties'"):
            await write("SELECT setval(pg_get_serial_sequence('parties', 'id'), $1)", highest)
    return counts


async def _copy_table(read: Fetch, write: Fetch, table: str) -> int:
    """Copies a table page by page, and returns how many rows it has."""
    columns = [name for _, name, *_ in await read(f"PRAGMA table_info({table})")]
    names = ", ".join(columns)
    next_page = f"SELECT rowid, {names} FROM {table} WHERE rowid > $1 ORDER BY rowid LIMIT {_ROWS_AT_ONCE}"
    count = 0
    last_rowid = -1
    while rows := await read(next_page, last_rowid):
        values = [value for _rowid, *row in rows for value in row]
        await write(f"INSERT INTO {table} ({names}) VALUES {_slots(len(rows), len(columns))}", *values)
        count += len(rows)
        last_rowid = rows[-1][0]
    return count


def _slots(rows: int, columns: int) -> str:
    """The parameters of an INSERT: `($1, $2), ($3, $4)` for two rows of two columns."""
    groups = []
    for first in range(1, rows * columns + 1, columns):
        slots = ", ".join(f"${number}" for number in range(first, first + columns))
        groups.append(f"({slots})")
    return ", ".join(groups)
