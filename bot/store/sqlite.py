"""SQLite: one connection, whose thread runs reads and whole writes in turn."""

import asyncio
import logging
import sqlite3
from collections import deque
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import TypeVar

import aiosqlite

from bot.errors import StoreError
from bot.migrations.database import MIGRATIONS
from bot.store import backup, batches, files
from bot.store.database import Database, Fetch, Rows, Statement

T = TypeVar("T")
log = logging.getLogger(__name__)

PRAGMAS = {"synchronous": "FULL", "journal_mode": "WAL", "foreign_keys": "ON", "secure_delete": "ON"}


def version_problem() -> str:
    """Says why this Python's SQLite is too old, which it is if it lacks RETURNING. Empty if it will do."""
    if sqlite3.sqlite_version_info >= (3, 35):
        return ""
    return (
        f"it needs SQLite 3.35 or newer, and this Python has {sqlite3.sqlite_version}. "
        "A Python from uv has one: uv run --managed-python fluxward"
    )


class _Connection(aiosqlite.Connection):
    async def call(self, work: Callable[[sqlite3.Connection], T]) -> T:
        """Runs a function on the connection's thread. aiosqlite has no public way to, so its version is pinned."""
        result: T = await self._execute(work, self._conn)  # type: ignore[no-untyped-call]
        return result


class Sqlite(Database):
    """A database in one file. Each upgrade of its format leaves a copy of the older one beside it."""

    counter = "INTEGER PRIMARY KEY AUTOINCREMENT"
    concatenate = "group_concat"

    def __init__(self, path: Path) -> None:
        self.path = path
        self._connection: _Connection | None = None
        # Tasks that share a connection would share its transaction, and read each other's unsaved rows.
        self._turn = asyncio.Lock()
        self._waiting: deque[batches.Job] = deque()

    async def connect(self) -> int:
        if problem := version_problem():
            raise StoreError(problem)
        with files.translated():
            files.create(self.path)
            connection = _Connection(
                lambda: sqlite3.connect(self.path, isolation_level=None, timeout=files.SECONDS_TO_WAIT_FOR_A_LOCK),
                iter_chunk_size=64,
            )
            await connection
        self._connection = connection
        return await self._supported_version(self.fetch)

    async def open(self) -> None:
        version = await self.connect()
        for name, value in PRAGMAS.items():
            await self.fetch(f"PRAGMA {name} = {value}")
        backup.remove_partial_copies(self.path.parent, f"{self.path.name}.format-")
        if version == 0:
            await self._migrate()
        elif version < len(MIGRATIONS):
            copy = Path(f"{self.path}.format-{version}")
            await asyncio.to_thread(backup.back_up, self.path, copy)
            async with self._alone():
                await self._migrate()
            log.info("The database is upgraded to format %d. %s has it as it was, for 30 days", len(MIGRATIONS), copy)

    @asynccontextmanager
    async def _alone(self) -> AsyncIterator[None]:
        """Keeps every other process out of the file, and raises StoreError if one has it open.

        An older bot would go on writing in the older format.
        """
        # SQLite can leave the exclusive mode only if it has read from the WAL before, and does so at the next read.
        await self._version(self.fetch)
        await self.fetch("PRAGMA locking_mode = EXCLUSIVE")
        try:
            # An empty transaction is enough to take the lock.
            await self.write([])
        except StoreError as error:
            raise StoreError(f"it can't be upgraded ({error}). Stop any older Fluxward that has it open") from error
        yield
        await self.fetch("PRAGMA locking_mode = NORMAL")
        await self._version(self.fetch)

    async def close(self) -> None:
        connection = self._connection
        self._connection = None
        if connection:
            await connection.close()

    async def stop_waiting(self) -> None:
        if self._connection:
            await self._run("PRAGMA busy_timeout = 100")

    async def fetch(self, sql: str, /, *args: object) -> Rows:
        return await self._in_the_next_batch(batches.Job([(sql, args)]))

    @asynccontextmanager
    async def transaction(self, *, exclusive: bool = False, is_long: bool = False) -> AsyncIterator[Fetch]:
        async with self._turn:
            try:
                # Inside the `try`, because a BEGIN that is cancelled still runs.
                await self._run("BEGIN IMMEDIATE")
                yield self._run
                await self._run("COMMIT")
            except BaseException:
                if self._connection:
                    await self._connection.rollback()
                raise

    async def scrub(self) -> None:
        def empty_the_wal(connection: sqlite3.Connection) -> None:
            # Waiting for a reader, such as a backup, would hold up every party. The deletion stands either way.
            with batches.without_waiting(connection):
                connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()

        async with self._turn:
            with suppress(StoreError):
                await self._on_the_thread(empty_the_wal)

    def discard_old_copies(self, now: int) -> int | None:
        return backup.discard_old_copies(self.path, now)

    async def write(self, statements: Sequence[Statement], *, guard: Statement | None = None) -> None:
        await self._in_the_next_batch(batches.Job(statements, guard, is_transaction=True))

    async def _in_the_next_batch(self, job: batches.Job) -> Rows:
        """Queues a job, and returns its rows. Whichever task's turn comes first runs all the jobs that wait."""
        self._waiting.append(job)
        try:
            async with self._turn:
                if not job.is_done:
                    await self._on_the_thread(lambda connection: batches.carry_out(connection, self._waiting))
        except BaseException:
            with suppress(ValueError):
                self._waiting.remove(job)
            raise
        if job.error:
            with files.translated():
                raise job.error
        return job.rows

    async def _run(self, sql: str, /, *args: object) -> Rows:
        return await self._on_the_thread(lambda connection: batches.run(connection, sql, args))

    async def _on_the_thread(self, work: Callable[[sqlite3.Connection], T]) -> T:
        if self._connection is None:
            raise StoreError("the database is closed")
        with files.translated():
            return await self._connection.call(work)

    async def _version(self, fetch: Fetch) -> int:
        ((version,),) = await fetch("PRAGMA user_version")
        return int(version)

    async def _set_version(self, fetch: Fetch, version: int) -> None:
        await fetch(f"PRAGMA user_version = {version}")
