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
from bot.frontend.live.worker import LiveMessages, Shown
from bot.service.admin import troubles
from bot.service.load.loading import LoadedParty, Request
from bot.service.load.lookup import Lookup
from bot.service.run.runner import Runner
from bot.service.timers import deadlines, reminders
from bot.service.views import secrets
from bot.service.views.subjects import ReminderCard
from bot.service.views.view import View
from bot.store import parties
from bot.ui import receipts
from bot.ui.cards import reminder
from bot.ui.kit.message import Message

log = logging.getLogger(__name__)

_NOWHERE_TO_POST = "The channel where the party last played is gone. Use `/party link` in the one where it plays now."


class TimedWork:
    """One pass over what is due in a party.

    Each thing is claimed in the database before it is acted on, so it happens once, across restarts and processes.
    A crash may thus lose a reminder. The receipt of standing orders stays listed until it is posted.
    """

    def __init__(self, client: discord.Client, runner: Runner, live_messages: LiveMessages, request: Request) -> None:
        self._client = client
        self._runner = runner
        self._live_messages = live_messages
        self._request = request
        self._failure = ""

    async def run(self) -> str:
        """Does what is due. Returns why a receipt still waits to be posted, or an empty text if none does."""
        await self._follow_orders()
        seqs, reminder_id = await self._runner.update_campaign(self._request, self._claim)
        loaded = await self._runner.load_for_reading(self._request, Who.ANYONE)
        for seq in seqs:
            await self._post_receipt(loaded, seq)
        # A reminder is not tried again, so its failure leaves no work waiting.
        failure = self._failure
        if reminder_id and loaded.stored.places:
            await self._post_reminder(loaded, reminder_id)
        return failure

    async def _follow_orders(self) -> None:
        """Carries out the standing orders of those whose deadline has passed, if anyone's has."""

        def action(find: Lookup) -> FollowOrders:
            if not find.loaded.stored.places:
                raise Stale("Another party has taken its last channel.")
            return deadlines.orders_due(find.loaded.campaign, self._request.now)

        with suppress(Stale):
            outcome = await self._runner.run(self._request, FollowOrders, action, lambda outcome: outcome)
            await self._live_messages.follow(outcome, ())

    def _claim(self, loaded: LoadedParty) -> tuple[list[int], int]:
        """Claims what is to be posted: the entries whose receipts are due, and the id of a reminder's card, or 0."""
        campaign = loaded.campaign
        now = self._request.now
        put_off = deadlines.grant_grace(campaign, now)
        seqs = deadlines.claim_receipts(campaign, now)
        reminder_id = reminders.claim(campaign, now, also=put_off)
        return seqs, reminder_id

    async def _post_receipt(self, loaded: LoadedParty, seq: int) -> None:
        """Posts an entry's receipt, unless there is nothing to show, and takes it off the list of those unposted."""

        def strike_off(latest: LoadedParty) -> None:
            latest.campaign.unposted.pop(seq, None)

        entry = await loaded.journal.entry(seq)
        view = View.of(loaded)
        public = secrets.public_entry(entry) if entry and not entry.undone_by else None
        if entry and public:
            receipt = replace(receipts.draw(view, public), mentions=view.to_ping((), gms=True))
            channel = await self._post(loaded, receipt, "The receipt of standing orders", nonce=f"o{view.id}-{seq}")
            if channel is None:
                return
            if channel != entry.channel:
                await loaded.journal.note_channel(entry, channel)
        await self._runner.update_campaign(self._request, strike_off)

    async def _post_reminder(self, loaded: LoadedParty, reminder_id: int) -> None:
        """Posts a reminder, if it has anyone to ping."""
        message = reminder.draw(View.of(loaded), ReminderCard(reminder_id))
        if message.mentions:
            await self._post(loaded, message, "A reminder", nonce=f"r{loaded.stored.id}-{reminder_id}")

    async def _post(self, loaded: LoadedParty, message: Message, what: str, nonce: str) -> int | None:
        """Posts where the party last played or, if that is closed to the bot, in a linked channel.

        Returns the channel that took the message, if any did. `what` names the message to the host and the GM.
        """
        message = replace(message, notifies=True)
        last_played_in = await self._where_it_last_played(loaded)
        linked = [place for place in sorted(loaded.stored.places) if channels.takes_messages(self._client, place)]
        refusals: list[Trouble] = []
        for channel in filter(None, dict.fromkeys([last_played_in, *linked])):
            try:
                id = await channels.post(self._client, channel, message, nonce)
            except DISCORD_FAILURES as error:
                log.warning("%s could not be posted: %s (server=%s)", what, channels.reason(error), loaded.stored.guild)
                if channels.is_temporary(error):
                    self._failure = channels.reason(error)
                    return None
                if trouble := channels.trouble_in(self._client, channel, error):
                    refusals.append(Trouble(f"{what} could not be posted. {trouble}", channel))
            else:
                await self._live_messages.follow(None, [Shown(message, channel, id, is_new=True)])
                if channel != last_played_in:
                    await self._note(refusals, moved_to=channel)
                return channel
        if not refusals:
            refusals.append(Trouble(f"{what} could not be posted. {_NOWHERE_TO_POST}", last_played_in))
        await self._note(refusals)
        return None

    async def _where_it_last_played(self, loaded: LoadedParty) -> int:
        """That channel, or 0 if it has been unlinked or another party has taken it."""
        channel = loaded.campaign.channel
        guild = self._client.get_guild(loaded.stored.guild)
        places = channels.places_of(channel, self._client.get_channel(channel), guild)
        its_party = places and await parties.linked(self._runner.db, loaded.stored.guild, places)
        return 0 if its_party and its_party != loaded.stored.id else channel

    async def _note(self, new: Sequence[Trouble], moved_to: int | None = None) -> None:
        """Keeps troubles for the next GM who acts, and the channel that took a message in another's place."""

        def note(loaded: LoadedParty) -> None:
            troubles.update(loaded.campaign, new=new)
            if moved_to:
                loaded.campaign.channel = moved_to

        await self._runner.update_campaign(self._request, note)
