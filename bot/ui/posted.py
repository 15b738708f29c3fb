"""Reads our own controls back from a message that has been posted."""

from collections.abc import Callable
from typing import Any

import discord

from bot.ui.controls import Button, Menu, Option, Route, Row


def rows_of(message: discord.Message, *, but: Callable[[Route], bool]) -> list[Row]:
    rows: list[Row] = []
    for row in message.components:
        controls = [each for each in map(_control, getattr(row, "children", ())) if not but(each.route)]
        buttons = [each for each in controls if isinstance(each, Button)]
        rows += [buttons] if buttons else [each for each in controls if isinstance(each, Menu)]
    return rows


def _control(posted: Any) -> Button | Menu:
    route = Route.parse(posted.custom_id)
    if isinstance(posted, discord.SelectMenu):
        options = [Option(each.label, each.value, each.description) for each in posted.options]
        return Menu(posted.placeholder or "", route, options, posted.max_values)
    return Button(posted.label, route, posted.emoji and str(posted.emoji), posted.style.name)
