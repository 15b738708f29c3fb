"""Upgrading a database whose journal is long. PostgreSQL is measured if TEST_POSTGRES_URL names a server."""

import os
import shutil
import sqlite3
import time
from contextlib import closing
from urllib.parse import urlsplit

from bot.migrations.database import MIGRATIONS
from bot.store.drivers import database_at
from tests.audit import opened
from tests.bench.hosting import copy_rows
from tests.formats.frozen import FORMAT_1, FORMAT_3

ENTRIES = 100_000


async def of_100_000_entries(folder):
    for frozen in (FORMAT_1, FORMAT_3):
        path = shutil.copy(frozen / "fluxward.db", folder / f"{frozen.name}.db")
        copy_rows(path, "journal", "party_id = 1 AND seq = 15", 100, ENTRIES + 100, seq="n", interaction_id="n")
        locations = {"SQLite": path}
        if server := os.environ.get("TEST_POSTGRES_URL"):
            locations["PostgreSQL"] = await in_postgres(path, int(frozen.name), server)
        for engine, location in locations.items():
            start = time.perf_counter()
            async with opened(location) as db:
                seconds = time.perf_counter() - start
                assert not await db.fetch("SELECT 1 FROM journal WHERE changed IS NULL")
            yield f"Upgrading {ENTRIES:,} entries of format {frozen.name} on {engine}", f"{seconds:.1f} s", "", ""


async def in_postgres(path, format, server):
    """Makes a database of that format which holds the file's parties and journal, and returns its URL."""
    import asyncpg

    admin = await asyncpg.connect(server)
    await admin.execute("DROP DATABASE IF EXISTS fluxward_bench WITH (FORCE)")
    await admin.execute("CREATE DATABASE fluxward_bench")
    await admin.close()
    url = urlsplit(server)._replace(path="fluxward_bench").geturl()
    connection = await asyncpg.connect(url)
    for number, migration in enumerate(MIGRATIONS[:format], 1):
        await migration.run(connection.fetch, database_at(url).counter)
        await database_at(url)._set_version(connection.fetch, number)
    with closing(sqlite3.connect(path)) as old:
        for table in ("parties", "journal"):
            rows = old.execute(f"SELECT * FROM {table}")
            await connection.copy_records_to_table(table, records=rows, columns=[each[0] for each in rows.description])
    await connection.close()
    return url
