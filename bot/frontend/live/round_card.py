"""Keeping the open round's buttons within reach: when its card is to be posted again, further down."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

import discord

from bot.frontend import clock
from bot.frontend.live.queue import Queued
from bot.service.load.loading import LoadedParty
from bot.service.views.subjects import RoundCard, StatusCard
from bot.store import journal
from bot.store import live_messages as rows
from bot.store.database import Database

_MOST_BELOW = 3
_SECONDS_AFTER_A_BURST = 3
_RECEIPTS_SEARCHED = 12


class Move(NamedTuple):
    channel: int
    after: int
    """The id of the newest message, or the number of the entry that left the round with no card."""
    wait: int
    """The seconds until the burst of messages counts as over."""


async def move_due(db: Database, loaded: LoadedParty, posted: Sequence[Queued]) -> Move | None:
    """Where a new copy is needed, if the round's buttons have scrolled away or a revision has left it with none."""
    campaign, battle, party = loaded.campaign, loaded.party.scene.battle, loaded.stored.id
    if battle is None:
        return None
    cards = [each.row for each in posted if isinstance(each.subject, RoundCard) and each.subject.round_id == battle.id]
    if not cards:
        latest = await loaded.journal.entry(campaign.last_played)
        return Move(latest.channel, latest.seq, _wait_after(latest.at)) if latest and latest.undoes else None
    card = max(cards)
    # A status has the round's buttons too.
    statuses = (each.row for each in posted if isinstance(each.subject, StatusCard) and not each.is_older_copy)
    buttons = max([card.id, *(each.id for each in statuses if each.channel == card.channel)])
    below = set(await rows.ids_after(db, party, card.channel, buttons))
    seqs = await journal.with_a_receipt_after(
        db, party, buttons, since=campaign.battle_began - 1, limit=_RECEIPTS_SEARCHED
    )
    if len(below) + len(seqs) <= _MOST_BELOW:
        return None
    below |= {
        each.message
        for each in (await loaded.journal.entries(seqs)).values()
        if each.message and each.channel == card.channel
    }
    if len(below) <= _MOST_BELOW:
        return None
    return Move(card.channel, max(below), _wait_after(discord.utils.snowflake_time(max(below)).timestamp()))


def _wait_after(time: float) -> int:
    return max(0, min(_SECONDS_AFTER_A_BURST, ceil(time + _SECONDS_AFTER_A_BURST - clock.exact())))
