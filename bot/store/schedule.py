"""Work that falls due without anyone asking: each process sees to the servers on its own shards."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.store.database import Database


@dataclass(frozen=True, slots=True)
class Schedule:
    db: Database
    shard_count: int = 1
    shard_ids: Sequence[int] = (0,)

    async def next_due(self, after: int = -1) -> int | None:
        rows = await self.db.fetch(
            f"SELECT MIN(remind_at) FROM parties WHERE remind_at > $1 AND {self._ours}"
            f" UNION ALL SELECT MIN(erase_at) FROM departures WHERE erase_at > $1 AND {self._ours}",
            after,
        )
        return min((row[0] for row in rows if row[0] is not None), default=None)

    async def parties_due(self, now: int, most: int) -> list[int]:
        sql = f"SELECT id FROM parties WHERE remind_at <= $1 AND {self._ours} ORDER BY remind_at LIMIT $2"
        return await self._ids(sql, now, most)

    async def postpone(self, party: int, until: int) -> None:
        await self.db.fetch("UPDATE parties SET remind_at = $2 WHERE id = $1", party, until)

    async def erasures_due(self, now: int) -> list[int]:
        return await self._ids(f"SELECT guild_id FROM departures WHERE erase_at <= $1 AND {self._ours}", now)

    async def stale_messages(self) -> list[int]:
        return await self._ids(f"SELECT id FROM parties WHERE messages_stale = 1 AND {self._ours}")

    async def stored_servers(self) -> list[int]:
        return await self._ids(
            f"SELECT guild_id FROM parties WHERE {self._ours} UNION SELECT guild_id FROM mutes WHERE {self._ours}"
        )

    async def departed_servers(self) -> list[int]:
        return await self._ids(f"SELECT guild_id FROM departures WHERE {self._ours}")

    @property
    def _ours(self) -> str:
        """Discord's own formula for the shard of a server."""
        shards = ", ".join(f"{shard:d}" for shard in self.shard_ids)
        return f"(guild_id >> 22) % {self.shard_count:d} IN ({shards})"

    async def _ids(self, sql: str, *args: object) -> list[int]:
        return [row[0] for row in await self.db.fetch(sql, *args)]
