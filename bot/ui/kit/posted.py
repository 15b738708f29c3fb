"""Reading our own controls back from a message that Discord holds."""

from collections.abc import Callable
from typing import Any

import discord

from bot.ui.kit.controls import Button, Menu, Option, Route, Row


def rows_of(message: discord.Message, *, without: Callable[[Route], bool] = lambda _: False) -> list[Row]:
    """The controls of a posted message, but for those whose routes are to be left out."""
    rows: list[Row] = []
    for row in message.components:
        controls = [_control(posted) for posted in getattr(row, "children", ())]
        kept = [control for control in controls if not without(control.route)]
        buttons = [control for control in kept if isinstance(control, Button)]
        if buttons:
            rows.append(buttons)
        else:
            rows.extend(control for control in kept if isinstance(control, Menu))
    return rows


def _control(posted: Any) -> Button | Menu:
    route = Route.parse(posted.custom_id)
    if isinstance(posted, discord.SelectMenu):
        options = [Option(option.label, option.value, option.description, option.default) for option in posted.options]
        return Menu(posted.placeholder or "", route, options, posted.max_values)
    emoji = str(posted.emoji) if posted.emoji else None
    return Button(posted.label, route, emoji, posted.style.name)
