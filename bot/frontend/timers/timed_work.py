"""What falls due in one party without anyone asking: standing orders, their receipt, and reminders."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import discord

from bot.actions.orders import FollowOrders
from bot.campaign.document import Trouble
from bot.campaign.permissions import Who
from bot.errors import Stale
from bot.frontend import channels
from bot.frontend.channels import DISCORD_FAILURES
from bot.frontend.live import board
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
from bot.ui.kit.message import Message

log = logging.getLogger(__name__)

_NOWHERE_TO_POST = "The channel where the party last played is gone. Use `/party link` in the one where it plays now."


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
        entries, card = await runner.update_campaign(request, self._claim)
        loaded = await runner.load_for_reading(request, Who.ANYONE)
        for seq in entries:
            await self._post_receipt(loaded, seq)
        # A reminder is not tried again, so its failure leaves no work waiting.
        failure = self._failure
        if card and (message := reminder.draw(View.of(loaded), ReminderCard(card))).mentions:
            await self._post(loaded, message, "A reminder", nonce=f"r{loaded.stored.id}-{card}")
        return failure

    def _claim(self, loaded: LoadedParty) -> tuple[list[int], int]:
        """The entries whose receipts are to be posted now, and the id of a reminder's card if one is due."""
        campaign, now = loaded.campaign, self._request.now
        put_off = deadlines.grant_grace(campaign, now)
        return deadlines.claim_receipts(campaign, now), reminders.claim(campaign, now, also=put_off)

    async def _post_receipt(self, loaded: LoadedParty, seq: int) -> None:
        entry, view = await loaded.journal.entry(seq), View.of(loaded)
        if entry and not entry.undone_by and (public := secrets.public_entry(entry)):
            receipt = replace(receipts.draw(view, public), mentions=view.to_ping((), gms=True))
            channel = await self._post(loaded, receipt, "The receipt of standing orders", f"o{view.id}-{seq}")
            if channel is None:
                return
            if channel != entry.channel:
                await loaded.journal.note_channel(entry, channel)
        await self._runner.update_campaign(self._request, lambda each: each.campaign.unposted.pop(seq, None))

    async def _post(self, loaded: LoadedParty, message: Message, what: str, nonce: str) -> int | None:
        """Posts where the party last played, or if that is closed to the bot in a linked channel. Returns which."""
        message = replace(message, notifies=True)
        last_played_in = loaded.campaign.channel
        linked = [place for place in sorted(loaded.stored.places) if channels.takes_messages(self._client, place)]
        refusals: list[Trouble] = []
        for channel in dict.fromkeys([last_played_in, *linked]):
            try:
                id = await channels.post(self._client, channel, message, nonce)
            except DISCORD_FAILURES as error:
                log.warning("%s could not be posted: %s (server=%s)", what, channels.reason(error), loaded.stored.guild)
                if board.may_pass(error):
                    self._failure = channels.reason(error)
                    return None
                if trouble := channels.trouble_in(self._client, channel, error):
                    refusals.append(Trouble(f"{what} could not be posted. {trouble}", channel))
            else:
                await self._live_messages.follow(None, [Shown(message, channel, id, is_new=True)])
                if channel != last_played_in:
                    await self._note(refusals, moved_to=channel)
                return channel
        await self._note(refusals or [Trouble(f"{what} could not be posted. {_NOWHERE_TO_POST}", last_played_in)])
        return None

    async def _note(self, new: Sequence[Trouble], moved_to: int | None = None) -> None:
        """Keeps troubles for the next GM who acts, and the channel that took a message in another's place."""

        def note(loaded: LoadedParty) -> None:
            troubles.update(loaded.campaign, new=new)
            loaded.campaign.channel = moved_to or loaded.campaign.channel

        await self._runner.update_campaign(self._request, note)
