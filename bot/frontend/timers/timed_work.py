"""What falls due in one party without anyone asking: standing orders, their receipt, and reminders."""

import asyncio
import logging
from contextlib import suppress
from dataclasses import replace

import discord

from bot.actions.orders import FollowOrders
from bot.campaign.permissions import Who
from bot.errors import Stale
from bot.frontend import channels
from bot.frontend.answer.responder import DISCORD_FAILURES, Shown
from bot.frontend.live.worker import LiveMessages
from bot.service.admin import troubles
from bot.service.load.loading import LoadedParty
from bot.service.load.request import Request
from bot.service.run.runner import Runner
from bot.service.timers import deadlines, reminders
from bot.service.views import secrets
from bot.service.views.subjects import ReminderCard
from bot.ui import receipts
from bot.ui.cards import reminder
from bot.ui.message import Message

log = logging.getLogger(__name__)

_SECONDS_FOR_A_POST = 30


class TimedWork:
    def __init__(self, client: discord.Client, runner: Runner, live_messages: LiveMessages, request: Request) -> None:
        self._client, self._runner, self._live_messages, self._request = client, runner, live_messages, request

    async def run(self) -> int | None:
        """Returns when the party is next due. Each thing is claimed in the database first, so it happens once."""
        runner, request, now = self._runner, self._request, self._request.now
        with suppress(Stale):
            outcome = await runner.run(
                request, FollowOrders, lambda find: deadlines.orders_due(find.loaded.campaign, now), lambda done: done
            )
            await self._live_messages.follow(outcome, ())
        entries, card = await runner.keep_books(
            request, lambda each: (deadlines.claim_receipts(each.campaign, now), reminders.claim(each.campaign, now))
        )
        loaded = await runner.look(request, Who.ANYONE)
        for seq in entries:
            await self._post_receipt(loaded, seq)
        if card and (message := reminder.to_post(loaded.view, ReminderCard(card))):
            await self._post(loaded, message, "A reminder", nonce=f"r{loaded.stored.id}-{card}")
        return (await runner.look(request, Who.ANYONE)).stored.due

    async def _post_receipt(self, loaded: LoadedParty, seq: int) -> None:
        entry, view = await loaded.journal.entry(seq), loaded.view
        if entry and not entry.undone_by and (public := secrets.public_entry(entry)):
            receipt = replace(receipts.draw(view, public), pings=view.to_ping((), gms=True))
            if not (id := await self._post(loaded, receipt, "The receipt of standing orders", f"o{view.id}-{seq}")):
                return
            self._runner.message_ids.note(view.id, seq, id)
        await self._runner.keep_books(self._request, lambda each: each.campaign.unposted.pop(seq, None))

    async def _post(self, loaded: LoadedParty, message: Message, what: str, nonce: str) -> int | None:
        assert message.live
        channel = loaded.campaign.channel
        try:
            async with asyncio.timeout(_SECONDS_FOR_A_POST):
                id = await channels.post(self._client, channel, message, nonce)
        except DISCORD_FAILURES as error:
            log.warning("%s could not be posted: %s (server=%s)", what, channels.reason(error), loaded.stored.guild)
            if trouble := channels.trouble_in(self._client, channel, error):
                lost = f"{what} could not be posted. {trouble}"
                await self._runner.keep_books(self._request, lambda each: troubles.update(each.campaign, new=[lost]))
            return None
        await self._live_messages.follow(None, [Shown(message, message.live, channel, id, is_new=True)])
        return id
