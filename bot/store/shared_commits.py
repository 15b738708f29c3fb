"""Writes that are waiting at the same moment share one SQLite commit, and so one sync to disk."""

import sqlite3
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass

from bot.store.database import Conflict, Rows, Statement


@dataclass(slots=True)
class Write:
    statements: Sequence[Statement]
    guard: Statement | None
    error: Exception | None = None


def commit(connection: sqlite3.Connection, waiting: deque[Write]) -> None:
    """Runs on the database's thread. Each write is then on disk, or has its own error."""
    if writes := [waiting.popleft() for _ in range(len(waiting))]:
        _commit(connection, writes)


def run(connection: sqlite3.Connection, sql: str, args: Sequence[object]) -> Rows:
    # SQLite would bind `$2` by where it first appears. `?2` means the second argument.
    return connection.execute(sql.replace("$", "?"), args).fetchall()


def _commit(connection: sqlite3.Connection, writes: Sequence[Write]) -> None:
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
