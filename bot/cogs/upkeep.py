"""Picking up after a restart, and noticing when a server removes the bot."""

import discord
from discord.ext.commands import Cog

from bot.cogs.clock import now
from bot.cogs.desk import Commands, Desk
from bot.store import erasure

DAYS_BEFORE_ERASURE = 30


class Upkeep(Commands):
    def __init__(self, desk: Desk, client: discord.Client) -> None:
        super().__init__(desk)
        self._client = client

    @Cog.listener()
    async def on_ready(self) -> None:
        """Discord lists a server that is having an outage too, so only a removal leaves one out."""
        schedule, present = self.desk.alarm.schedule, {guild.id for guild in self._client.guilds}
        for guild in present.intersection(await schedule.departed_servers()):
            await erasure.reprieve(schedule.db, guild)
        await self._count_down(*(set(await schedule.stored_servers()) - present))
        for party in await schedule.stale_boards():
            self.desk.boards.touch(party)

    @Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._count_down(guild.id)

    @Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await erasure.reprieve(self.desk.service.db, guild.id)

    async def _count_down(self, *guilds: int) -> None:
        await erasure.schedule(self.desk.service.db, guilds, now() + DAYS_BEFORE_ERASURE * 24 * 3600)
        self.desk.alarm.ring_by(await self.desk.alarm.schedule.next_due())
