"""Closing the open messages of a party that has been deleted."""

from typing import NamedTuple

import discord

from bot.frontend import channels, clock
from bot.frontend.channels import DISCORD_FAILURES
from bot.frontend.live import board
from bot.frontend.live.pacing import Pacing
from bot.frontend.live.queue import Queued
from bot.service.load.loading import LoadedParty
from bot.service.threads import in_thread
from bot.service.views import subjects
from bot.service.views.subjects import PinnedBoard
from bot.store import live_messages as rows
from bot.ui.kit.message import Message
from bot.ui.subjects import draw_after_deletion


class LastWords(NamedTuple):
    queued: Queued
    message: Message


async def last_words(loaded: LoadedParty) -> list[LastWords]:
    """What each open message is to say once the party is gone. It is drawn while the party is still there."""
    posted = await rows.open_in(loaded.journal.db, loaded.stored.id)
    known = [(row, subject) for row in posted if (subject := subjects.parse(row.subject))]
    facts = await subjects.facts_for(loaded, [subject for _, subject in known])

    def draw_all() -> list[LastWords]:
        return [
            LastWords(Queued(row, subject, is_older_copy=False), draw_after_deletion(subject, facts))
            for row, subject in known
        ]

    return await in_thread(draw_all)


async def close(client: discord.Client, pacing: Pacing, last: LastWords) -> bool:
    """Edits a message for the last time, or takes a board down. It returns False if that is worth another try."""
    queued = last.queued
    try:
        if isinstance(queued.subject, PinnedBoard):
            await pacing.call(board.take_down(client, queued.row))
        else:
            while wait := pacing.calls.wait() or pacing.wait_to_edit(queued, merging=False):
                await clock.sleep(wait)
            await pacing.edit(client, queued, last.message)
    except DISCORD_FAILURES as error:
        return not channels.is_temporary(error)
    return True
