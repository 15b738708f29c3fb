"""Keeping the open round's buttons within reach: when its card is to be posted again, further down.

Discord can't move a message. So once a few others lie below the card, and they have stopped coming, a new copy is
posted with no sound. The copy that it replaces is deleted, but the first card stays as the round's heading.
A round that has no card gets one in the same way.
"""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

import discord

from bot.frontend import clock
from bot.frontend.live.queue import Queued
from bot.service.load.loading import LoadedParty
from bot.service.views.subjects import MovedRoundCard, RoundCard, StatusCard
from bot.store import journal
from bot.store import live_messages as rows
from bot.store.database import Database
from bot.ui.kit.message import Message

_MOST_BELOW = 3
_SECONDS_AFTER_A_BURST = 3
_RECEIPTS_SEARCHED = 12


class Move(NamedTuple):
    """Where and when to post the round's card again."""

    channel: int
    nonce: str
    """The same for each try at this one copy, and for no other."""
    wait: int
    """The seconds until the burst of messages counts as over."""


async def move_due(db: Database, loaded: LoadedParty, posted: Sequence[Queued]) -> Move | None:
    """Where a new copy is needed, if the round's buttons have scrolled away or it has no card at all."""
    battle = loaded.party.scene.battle
    if battle is None:
        return None
    cards = [each.row for each in posted if isinstance(each.subject, RoundCard) and each.subject.round_id == battle.id]
    if not cards:
        return await _replacement(loaded)
    newest_card = max(cards, key=lambda card: card.id)
    return await _move_if_buried(db, loaded, newest_card.channel, _lowest_buttons(newest_card, posted))


async def is_needless(loaded: LoadedParty, queued: Queued, message: Message | None) -> bool:
    """Whether a round card can go. One that stands for its entry's receipt stays, to mark where the round began."""
    assert isinstance(queued.subject, RoundCard)
    if isinstance(queued.subject, MovedRoundCard):
        is_open = message and message.live and message.live.is_open
        return queued.is_older_copy or not is_open
    if not queued.is_older_copy:
        return False
    began = await loaded.journal.entry(queued.subject.entry)
    is_the_receipt = began is not None and began.message == queued.row.id
    return not is_the_receipt


async def _replacement(loaded: LoadedParty) -> Move | None:
    """A card for a round that has none: it was deleted, was never posted, or went with a revision."""
    latest = await loaded.journal.entry(loaded.campaign.last_played)
    if latest is None:
        return None
    was_just_revised = latest.undoes and latest.seq == loaded.campaign.last_entry
    channel = latest.channel if was_just_revised else loaded.campaign.channel
    if not channel:
        return None
    return Move(channel, f"c{loaded.stored.id}-{loaded.stored.version}", _wait_after(latest.at))


def _lowest_buttons(card: rows.LiveMessage, posted: Sequence[Queued]) -> int:
    """The id of the last message in the card's channel that has the round's buttons. A live status has them too."""
    statuses = [each.row for each in posted if isinstance(each.subject, StatusCard) and not each.is_older_copy]
    return max(row.id for row in (card, *statuses) if row.channel == card.channel)


async def _move_if_buried(db: Database, loaded: LoadedParty, channel: int, buttons: int) -> Move | None:
    """Moves the card if too many of the party's messages lie below the one with the buttons."""
    party = loaded.stored.id
    below = set(await rows.ids_after(db, party, channel, buttons))
    since = loaded.campaign.battle_began - 1
    seqs = await journal.with_a_receipt_after(db, party, buttons, since=since, limit=_RECEIPTS_SEARCHED)
    # Only its entry says in which channel a receipt is. Those are read only if they could make the difference.
    if len(below) + len(seqs) <= _MOST_BELOW:
        return None
    entries = await loaded.journal.entries(seqs)
    below.update(entry.message for entry in entries.values() if entry.message and entry.channel == channel)
    if len(below) <= _MOST_BELOW:
        return None
    newest = max(below)
    posted_at = discord.utils.snowflake_time(newest).timestamp()
    return Move(channel, f"m{newest}", _wait_after(posted_at))


def _wait_after(time: float) -> int:
    """The seconds until a burst that ended at that time counts as over. A wrong clock can't make it any longer."""
    remaining = ceil(time + _SECONDS_AFTER_A_BURST - clock.exact())
    return max(0, min(remaining, _SECONDS_AFTER_A_BURST))
