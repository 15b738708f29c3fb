"""What waits for SQLite at one moment goes to its thread together, and the writes share one sync to disk."""

import sqlite3
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass

from bot.errors import Conflict
from bot.store.database import Rows, Statement


@dataclass(slots=True, eq=False)
class Job:
    """One statement by itself, or else one transaction. Once it is done, it holds its rows or its error."""

    statements: Sequence[Statement]
    guard: Statement | None = None
    is_transaction: bool = False
    is_done: bool = False
    rows: Rows = ()
    error: Exception | None = None


def carry_out(connection: sqlite3.Connection, waiting: deque[Job]) -> None:
    """Runs all that waits, on the database's thread. The reads come last, so that none is out of date on arrival."""
    jobs = _take_all(waiting)
    writes = [job for job in jobs if job.is_transaction]
    if writes:
        _commit(connection, writes)
    # A batch waits for another process's lock only once, or a shutdown would wait as often as it has jobs.
    has_met_a_lock = any(_met_a_lock(write) for write in writes)
    for job in jobs:
        if not job.is_transaction:
            with without_waiting(connection) if has_met_a_lock else nullcontext():
                _run_alone(connection, job)
            has_met_a_lock = has_met_a_lock or _met_a_lock(job)
        job.is_done = True


@contextmanager
def without_waiting(connection: sqlite3.Connection) -> Iterator[None]:
    """Makes statements fail at once if another process holds the lock."""
    ((patience,),) = connection.execute("PRAGMA busy_timeout")
    connection.execute("PRAGMA busy_timeout = 0")
    try:
        yield
    finally:
        connection.execute(f"PRAGMA busy_timeout = {patience}")


def run(connection: sqlite3.Connection, sql: str, args: Sequence[object]) -> Rows:
    """Runs one statement that has `$1`-style parameters, and returns its rows."""
    # SQLite would bind `$2` by where it first appears. `?2` means the second argument.
    return connection.execute(sql.replace("$", "?"), args).fetchall()


def _take_all(waiting: deque[Job]) -> list[Job]:
    """Empties the queue. It pops until that fails, since the event loop may add or remove a job meanwhile."""
    jobs = []
    with suppress(IndexError):
        while True:
            jobs.append(waiting.popleft())
    return jobs


def _commit(connection: sqlite3.Connection, writes: Sequence[Job]) -> None:
    """Runs the writes as one transaction. If one of them fails, each is tried again by itself."""
    has_begun = False
    try:
        with connection:
            connection.execute("BEGIN IMMEDIATE")
            has_begun = True
            for write in writes:
                _run_guarded(connection, write)
    except Exception as error:
        one_is_at_fault = has_begun and len(writes) > 1
        for write in writes:
            if one_is_at_fault:
                _commit(connection, [write])
            else:
                write.error = error


def _run_guarded(connection: sqlite3.Connection, write: Job) -> None:
    if write.guard and not run(connection, *write.guard):
        raise Conflict("another process wrote first")
    for sql, args in write.statements:
        run(connection, sql, args)


def _run_alone(connection: sqlite3.Connection, job: Job) -> None:
    try:
        job.rows = run(connection, *job.statements[0])
    except Exception as error:
        job.error = error


def _met_a_lock(job: Job) -> bool:
    return isinstance(job.error, sqlite3.OperationalError) and job.error.sqlite_errorcode == sqlite3.SQLITE_BUSY
