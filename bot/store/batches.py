"""What waits for SQLite at one moment goes to its thread together, and the writes share one sync to disk."""

import sqlite3
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from bot.errors import Conflict
from bot.store.database import Rows, Statement


@dataclass(slots=True, eq=False)
class Job:
    """One statement by itself, or else one transaction."""

    statements: Sequence[Statement]
    guard: Statement | None = None
    is_transaction: bool = False
    is_done: bool = False
    rows: Rows = ()
    error: Exception | None = None


def carry_out(connection: sqlite3.Connection, waiting: deque[Job]) -> None:
    """Runs on the database's thread. The reads come last, so that none is out of date when it arrives."""
    jobs = []
    with suppress(IndexError):
        while True:
            jobs.append(waiting.popleft())
    if writes := [job for job in jobs if job.is_transaction]:
        _commit(connection, writes)
    for job in jobs:
        try:
            job.rows = () if job.is_transaction else run(connection, *job.statements[0])
        except Exception as error:
            job.error = error
        job.is_done = True


def run(connection: sqlite3.Connection, sql: str, args: Sequence[object]) -> Rows:
    # SQLite would bind `$2` by where it first appears. `?2` means the second argument.
    return connection.execute(sql.replace("$", "?"), args).fetchall()


def _commit(connection: sqlite3.Connection, writes: Sequence[Job]) -> None:
    has_begun = False
    try:
        with connection:
            connection.execute("BEGIN IMMEDIATE")
            has_begun = True
            for write in writes:
                if write.guard and not run(connection, *write.guard):
                    raise Conflict("another process wrote first")
                for statement in write.statements:
                    run(connection, *statement)
    except Exception as error:
        for write in writes:
            if has_begun and len(writes) > 1:
                # One of them is at fault, and must not take the others with it.
                _commit(connection, [write])
            else:
                write.error = error
