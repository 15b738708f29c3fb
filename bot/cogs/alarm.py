"""One task that sleeps until the next reminder or erasure is due."""

import asyncio
import logging
from contextlib import suppress

import discord

from bot.cogs.clock import now
from bot.cogs.responder import DISCORD_FAILURES
from bot.service import reminders
from bot.service.service import NoParty, Service
from bot.store import erasure
from bot.store.schedule import Schedule
from bot.ui import recap
from bot.ui.message import to_send

log = logging.getLogger(__name__)
_SECONDS_BEFORE_A_RETRY = 60


class Alarm:
    def __init__(self, client: discord.AutoShardedClient, service: Service) -> None:
        self._client, self._service = client, service
        self._due: int | None = None
        self._task: asyncio.Task[None] | None = None
        self._ringing = self._stopped = False

    @property
    def schedule(self) -> Schedule:
        count = self._client.shard_count or 1
        return Schedule(self._service.db, count, self._client.shard_ids or range(count))

    def ring_by(self, due: int | None) -> None:
        if due is None or self._stopped or (self._due is not None and self._due <= due):
            return
        self._due = due
        if not self._ringing:
            if self._task:
                self._task.cancel()
            self._task = asyncio.create_task(self._sleep_and_ring())

    def stop(self) -> list[asyncio.Task[None]]:
        """Returns the task if it is in the middle of ringing, to be waited for."""
        self._stopped = True
        if self._task and not self._ringing:
            self._task.cancel()
        return [self._task] if self._task and self._ringing else []

    async def _sleep_and_ring(self) -> None:
        while self._due is not None and not self._stopped:
            await asyncio.sleep(max(0, self._due - discord.utils.utcnow().timestamp()))
            self._due, self._ringing = None, True
            started = now()
            try:
                following = await self._ring(started)
            except Exception:
                log.exception("Reminders and erasures failed, and will be tried again")
                following = started
            still_due = following is not None and following <= started
            self.ring_by(now() + _SECONDS_BEFORE_A_RETRY if still_due else following)
            self._ringing = False

    async def _ring(self, moment: int) -> int | None:
        for guild in await self.schedule.erasures_due(moment):
            back = self._client.get_guild(guild) is not None
            await (erasure.reprieve if back else erasure.delete_server)(self._service.db, guild)
        for party in await self.schedule.reminders_due(moment):
            if not self._stopped:
                with suppress(NoParty):
                    await self._remind(party, moment)
        return await self.schedule.next_due()

    async def _remind(self, party: int, moment: int) -> None:
        table = await self._service.amend(party, moment, lambda table: reminders.claim(table.campaign, moment))
        if (message := recap.reminder(table.view, table.result)) is None:
            return
        try:
            channel = self._client.get_partial_messageable(table.campaign.channel)
            await channel.send(nonce=f"{party}-{moment}", **to_send(message))
        except DISCORD_FAILURES as error:
            log.warning("A reminder could not be posted: %s (server=%s)", error, table.stored.guild)
            if isinstance(error, discord.Forbidden):
                await self._service.amend(party, moment, reminders.report_undelivered)
