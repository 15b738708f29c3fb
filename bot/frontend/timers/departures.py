"""Noticing that a server has removed the bot, or invited it back."""

import logging

import discord

from bot.errors import StoreError
from bot.frontend.clock import now
from bot.frontend.timers.scheduler import Scheduler

log = logging.getLogger(__name__)

DAYS_BEFORE_ERASURE = 30


class Departures:
    """Listeners that start and stop the countdown to a server's erasure."""

    def __init__(self, client: discord.Client, scheduler: Scheduler) -> None:
        self._client = client
        self._scheduler = scheduler

    async def on_ready(self) -> None:
        """Catches up on what happened while offline. A server that has an outage is still listed."""
        schedule = self._scheduler.schedule
        present = {guild.id for guild in self._client.guilds}
        try:
            for guild in present.intersection(await schedule.departed_servers()):
                await schedule.cancel_erasure(guild)
            stored = set(await schedule.stored_servers())
            await self._count_down(stored - present)
        except StoreError as error:
            log.warning("Servers that have left will be noticed at the next start: %s", error)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._count_down({guild.id})

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self._scheduler.schedule.cancel_erasure(guild.id)

    async def _count_down(self, guilds: set[int]) -> None:
        schedule = self._scheduler.schedule
        await schedule.plan_erasure(guilds, now() + DAYS_BEFORE_ERASURE * 24 * 3600)
        self._scheduler.wake_at(await schedule.next_due())
