"""What falls due in one party without anyone asking: standing orders, their receipt, and reminders."""

import logging
from contextlib import suppress
from dataclasses import replace

import discord

from bot.actions.orders import FollowOrders
from bot.campaign.document import Trouble
from bot.campaign.permissions import Who
from bot.errors import Stale
from bot.frontend import channels
from bot.frontend.channels import DISCORD_FAILURES
from bot.frontend.live.worker import LiveMessages, Shown
from bot.service.admin import troubles
from bot.service.load.loading import LoadedParty, Request
from bot.service.run.runner import Runner
from bot.service.timers import deadlines, reminders
from bot.service.views import secrets
from bot.service.views.subjects import ReminderCard
from bot.service.views.view import View
from bot.ui import receipts
from bot.ui.cards import reminder
from bot.ui.message import Message

log = logging.getLogger(__name__)


class TimedWork:
    def __init__(self, client: discord.Client, runner: Runner, live_messages: LiveMessages, request: Request) -> None:
        self._client, self._runner, self._live_messages, self._request = client, runner, live_messages, request
        self._failure = ""

    async def run(self) -> str:
        """Does what is due, and returns why a receipt still waits, if so. Each thing is claimed, so it happens once."""
        runner, request, now = self._runner, self._request, self._request.now
        with suppress(Stale):
            outcome = await runner.run(
                request, FollowOrders, lambda find: deadlines.orders_due(find.loaded.campaign, now), lambda done: done
            )
            await self._live_messages.follow(outcome, ())
        entries, card = await runner.update_campaign(
            request, lambda each: (deadlines.claim_receipts(each.campaign, now), reminders.claim(each.campaign, now))
        )
        loaded = await runner.load_for_reading(request, Who.ANYONE)
        for seq in entries:
            await self._post_receipt(loaded, seq)
        # A reminder is not tried again, so its failure leaves no work waiting.
        failure = self._failure
        if card and (message := reminder.draw(View.of(loaded), ReminderCard(card))).mentions:
            await self._post(loaded, message, "A reminder", nonce=f"r{loaded.stored.id}-{card}")
        return failure

    async def _post_receipt(self, loaded: LoadedParty, seq: int) -> None:
        entry, view = await loaded.journal.entry(seq), View.of(loaded)
        if entry and not entry.undone_by and (public := secrets.public_entry(entry)):
            receipt = replace(receipts.draw(view, public), mentions=view.to_ping((), gms=True))
            if not await self._post(loaded, receipt, "The receipt of standing orders", f"o{view.id}-{seq}"):
                return
        await self._runner.update_campaign(self._request, lambda each: each.campaign.unposted.pop(seq, None))

    async def _post(self, loaded: LoadedParty, message: Message, what: str, nonce: str) -> int | None:
        channel, message = loaded.campaign.channel, replace(message, notifies=True)
        try:
            id = await channels.post(self._client, channel, message, nonce)
        except DISCORD_FAILURES as error:
            log.warning("%s could not be posted: %s (server=%s)", what, channels.reason(error), loaded.stored.guild)
            if trouble := channels.trouble_in(self._client, channel, error):
                lost = Trouble(f"{what} could not be posted. {trouble}", channel)
                await self._runner.update_campaign(
                    self._request, lambda each: troubles.update(each.campaign, new=[lost])
                )
            else:
                self._failure = channels.reason(error)
            return None
        await self._live_messages.follow(None, [Shown(message, channel, id, is_new=True)])
        return id
