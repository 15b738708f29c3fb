"""Work that falls due without anyone asking, and which process does it."""

import logging
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

from bot.store.database import Database

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Schedule:
    """What is due among the servers on one process's shards."""

    db: Database
    shard_count: int = 1
    shard_ids: Sequence[int] = (0,)

    async def next_due(self, after: int = -1) -> int | None:
        """The time of the first deadline, reminder or erasure that is later than `after`."""
        rows = await self.db.fetch(
            f"SELECT MIN(remind_at) FROM parties WHERE remind_at > $1 AND {self._ours}"
            f" UNION ALL SELECT MIN(erase_at) FROM departures WHERE erase_at > $1 AND {self._ours}",
            after,
        )
        return min((due for (due,) in rows if due is not None), default=None)

    async def parties_due(self, now: int, most: int) -> list[int]:
        """The parties that have timed work due, the longest overdue first."""
        sql = f"SELECT id FROM parties WHERE remind_at <= $1 AND {self._ours} ORDER BY remind_at LIMIT $2"
        return await self._ids(sql, now, most)

    async def postpone(self, party: int, until: int) -> None:
        await self.db.fetch("UPDATE parties SET remind_at = $2 WHERE id = $1", party, until)

    async def plan_erasure(self, guilds: Iterable[int], erase_at: int) -> None:
        """Starts the countdown of servers that have removed the bot. One that is counting down keeps its date."""
        insert = "INSERT INTO departures VALUES ($1, $2) ON CONFLICT DO NOTHING RETURNING guild_id"
        day = datetime.fromtimestamp(erase_at, UTC).date()
        for guild in guilds:
            if await self.db.fetch(insert, guild, erase_at):
                log.warning("Server %d will be erased on %s, unless it invites the bot back", guild, day)

    async def cancel_erasure(self, guild: int) -> None:
        if await self.db.fetch("DELETE FROM departures WHERE guild_id = $1 RETURNING guild_id", guild):
            log.info("Server %d is back, and will be kept", guild)

    async def erasures_due(self, now: int) -> list[int]:
        return await self._ids(f"SELECT guild_id FROM departures WHERE erase_at <= $1 AND {self._ours}", now)

    async def stale_messages(self) -> list[int]:
        """The parties whose posted messages may be out of date."""
        return await self._ids(f"SELECT id FROM parties WHERE messages_stale = 1 AND {self._ours}")

    async def stored_servers(self) -> list[int]:
        """The servers of which anything is stored."""
        return await self._ids(
            f"SELECT guild_id FROM parties WHERE {self._ours} UNION SELECT guild_id FROM mutes WHERE {self._ours}"
        )

    async def departed_servers(self) -> list[int]:
        """The servers that are counting down to their erasure."""
        return await self._ids(f"SELECT guild_id FROM departures WHERE {self._ours}")

    @property
    def _ours(self) -> str:
        """The SQL condition that a row's server is on one of these shards, by Discord's own formula."""
        shards = ", ".join(f"{shard:d}" for shard in self.shard_ids)
        return f"(guild_id >> 22) % {self.shard_count:d} IN ({shards})"

    async def _ids(self, sql: str, *args: object) -> list[int]:
        return [id for (id,) in await self.db.fetch(sql, *args)]


async def take_lease(db: Database, name: str, now: int, seconds: int) -> bool:
    """Claims work that only one process should do at a time. It returns False while another has it."""
    sql = (
        "INSERT INTO leases VALUES ($1, $3) ON CONFLICT (name) DO UPDATE SET expires_at = excluded.expires_at"
        " WHERE leases.expires_at <= $2 RETURNING name"
    )
    return bool(await db.fetch(sql, name, now, now + seconds))


async def release_lease(db: Database, name: str) -> None:
    await db.fetch("DELETE FROM leases WHERE name = $1", name)
