"""One task that sleeps until the next reminder or erasure is due."""

import asyncio
import logging
from contextlib import suppress

import discord

from bot.frontend import channels
from bot.frontend.clock import now
from bot.frontend.live_messages import LiveMessages
from bot.frontend.responder import DISCORD_FAILURES
from bot.service import reminders, troubles
from bot.service.loading import NoParty
from bot.service.request import Request
from bot.service.runner import Runner
from bot.store import departures, erasure
from bot.store.schedule import Schedule
from bot.ui import recap

log = logging.getLogger(__name__)
_SECONDS_BEFORE_A_RETRY = 60


class Scheduler:
    def __init__(self, client: discord.AutoShardedClient, runner: Runner, live_messages: LiveMessages) -> None:
        self._client, self._runner, self._live_messages = client, runner, live_messages
        self._due: int | None = None
        self._task: asyncio.Task[None] | None = None
        self._working = self._stopped = False

    @property
    def schedule(self) -> Schedule:
        count = self._client.shard_count or 1
        return Schedule(self._runner.db, count, self._client.shard_ids or range(count))

    def wake_at(self, due: int | None) -> None:
        if due is None or self._stopped or (self._due is not None and self._due <= due):
            return
        self._due = due
        if not self._working:
            if self._task:
                self._task.cancel()
            self._task = asyncio.create_task(self._sleep_and_work())

    def stop(self) -> list[asyncio.Task[None]]:
        """Returns the task if it is in the middle of its work, to be waited for."""
        self._stopped = True
        if self._task and not self._working:
            self._task.cancel()
        return [self._task] if self._task and self._working else []

    async def _sleep_and_work(self) -> None:
        while self._due is not None and not self._stopped:
            await asyncio.sleep(max(0, self._due - discord.utils.utcnow().timestamp()))
            self._due, self._working = None, True
            started = now()
            try:
                following = await self._do_what_is_due(started)
            except Exception:
                log.exception("Reminders and erasures failed, and will be tried again")
                following = started
            still_due = following is not None and following <= started
            self.wake_at(now() + _SECONDS_BEFORE_A_RETRY if still_due else following)
            self._working = False

    async def _do_what_is_due(self, moment: int) -> int | None:
        for guild in await self.schedule.erasures_due(moment):
            back = self._client.get_guild(guild) is not None
            await (departures.cancel if back else erasure.delete_server)(self._runner.db, guild)
        for party in await self.schedule.reminders_due(moment):
            if not self._stopped:
                with suppress(NoParty):
                    await self._remind(party, moment)
        return await self.schedule.next_due()

    async def _remind(self, party: int, moment: int) -> None:
        request = Request.by_the_bot(party, moment)
        loaded, due = await self._runner.keep_books(
            request, lambda each: (each, reminders.claim(each.campaign, moment))
        )
        if (message := recap.reminder(loaded.view, due)) is None:
            return
        channel = loaded.campaign.channel
        try:
            await channels.post(self._client, channel, message, f"{party}-{moment}")
        except DISCORD_FAILURES as error:
            log.warning("A reminder could not be posted: %s (server=%s)", channels.reason(error), loaded.stored.guild)
            if trouble := channels.trouble_in(self._client, channel, error):
                lost = f"A reminder could not be posted. {trouble}"
                await self._runner.keep_books(request, lambda each: troubles.update(each.campaign, new=[lost]))
