"""Refusing a control whose entry or party was lost when a backup was restored.

Their numbers are then given out again. But a message can't be about what was asked for after it was last drawn, and
both moments are by Discord's own clock.
"""

from datetime import timedelta

import discord

from bot.errors import Refusal, slash
from bot.service.journal.reader import Journal
from bot.service.views.subjects import Receipt
from bot.ui.kit.controls import ButtonAction, Route

_FOUNDING_ENTRY = 1
_BETWEEN_DISCORDS_CLOCKS = timedelta(seconds=2)
_NAMING_AN_ENTRY = {
    ButtonAction.UNDO,
    ButtonAction.REDO,
    ButtonAction.APPLY,
    ButtonAction.FILL,
    ButtonAction.FUMBLE,
    ButtonAction.KEEP_ATTRIBUTES,
    ButtonAction.CORRECT_AGAIN,
}


async def refuse_if_lost(journal: Journal, route: Route, pressed: discord.Message) -> None:
    last_drawn = (pressed.edited_at or pressed.created_at) + _BETWEEN_DISCORDS_CLOCKS
    if await journal.was_asked_for_after(_entry_of(route), discord.utils.time_snowflake(last_drawn)):
        raise Refusal(f"That is about play which was lost when a backup was restored. {slash('log')} has what stands.")


def _entry_of(route: Route) -> int:
    """The entry that a control is for, or else the one that began its party."""
    if route.action in _NAMING_AN_ENTRY and route.ids:
        return route.ids[0]
    return route.on.entry if isinstance(route.on, Receipt) else _FOUNDING_ENTRY
