"""What a database driver provides, and how every driver runs the migrations."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import AbstractAsyncContextManager
from typing import Any, ClassVar, NamedTuple, Protocol

from bot.errors import Conflict, StoreError
from bot.migrations.database import MIGRATIONS

Rows = Sequence[Any]
Statement = tuple[str, Sequence[object]]
"""SQL, and the values of its parameters."""


class Fetch(Protocol):
    """Runs one statement, and returns its rows."""

    async def __call__(self, sql: str, /, *args: object) -> Rows: ...


class Obstacle(NamedTuple):
    """Why a database that opens would not take the bot's writes, and what its host can do."""

    what: str
    cure: str


class Database(ABC):
    """A database, whichever its driver. Statements are written once for all drivers, with `$1`-style parameters."""

    counter: ClassVar[str]
    """The column type of an id that counts up and is never reused."""
    concatenate: ClassVar[str]
    """The aggregate that joins texts with a separator."""

    @abstractmethod
    async def connect(self) -> int:
        """Connects without changing anything, and returns the format that the database has."""

    @abstractmethod
    async def open(self) -> None:
        """Connects, and brings the database up to this version's format."""

    @abstractmethod
    async def close(self) -> None: ...

    @abstractmethod
    async def stop_waiting(self) -> None:
        """Gives up waiting for other processes' locks, so that none can hold up `close`."""

    @abstractmethod
    async def fetch(self, sql: str, /, *args: object) -> Rows:
        """Runs one statement by itself, and returns its rows."""

    @abstractmethod
    def transaction(self, *, exclusive: bool = False, is_long: bool = False) -> AbstractAsyncContextManager[Fetch]:
        """Opens a transaction, which commits on a clean exit and otherwise rolls back.

        Exclusive ones take turns across processes. The statements of a long one may take as long as they need.
        """

    async def write(self, statements: Sequence[Statement], *, guard: Statement | None = None) -> None:
        """Runs statements in one transaction. A `guard` runs first, and raises Conflict unless it returns a row."""
        async with self.transaction() as fetch:
            if guard:
                sql, args = guard
                if not await fetch(sql, *args):
                    raise Conflict("another process wrote first")
            for sql, args in statements:
                await fetch(sql, *args)

    async def obstacle(self, *, will_migrate: bool) -> Obstacle | None:
        """What would stop the bot writing, found without writing. A file's own permissions are not its to check."""
        return None

    @abstractmethod
    async def scrub(self) -> None:
        """Clears what the database's own files still hold of deleted rows, as far as it can."""

    @abstractmethod
    def discard_old_copies(self, now: int) -> int | None:
        """Deletes the copies of itself that have lain aside for their time, and returns when the next one is due."""

    @abstractmethod
    async def _version(self, fetch: Fetch) -> int: ...

    @abstractmethod
    async def _set_version(self, fetch: Fetch, version: int) -> None: ...

    async def _migrate(self) -> None:
        """Runs the migrations that are due in one transaction, so that a kill leaves the old data as it was."""
        async with self.transaction(exclusive=True, is_long=True) as fetch:
            version = await self._supported_version(fetch)
            for number, migration in enumerate(MIGRATIONS[version:], version + 1):
                await migration.run(fetch, self.counter)
                await self._set_version(fetch, number)

    async def _supported_version(self, fetch: Fetch) -> int:
        version = await self._version(fetch)
        require_supported(version)
        return version


def require_supported(version: int) -> None:
    """Raises StoreError for a format that is newer than this version reads."""
    if version > len(MIGRATIONS):
        raise StoreError(
            f"it comes from a newer Fluxward (format {version}, and this one reads up to "
            f"{len(MIGRATIONS)}). It was left untouched. Upgrade Fluxward to open it"
        )
