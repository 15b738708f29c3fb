"""Sends the command tree to Discord, only when Discord's copy differs."""

import logging
from typing import Any

import discord
from discord.ext import commands

from bot.store.database import Database

log = logging.getLogger(__name__)
# Discord adds fields of its own, and leaves out those that are false or empty.
_COMPARED = ("name", "description", "type", "required", "autocomplete", "choices", "value", "options")
_COMPARED_IN_ANY_ORDER = ("contexts", "integration_types", "channel_types")


async def sync_commands(bot: commands.AutoShardedBot, db: Database) -> None:
    """Processes that start together take turns, so the second finds nothing to do."""
    assert bot.application_id is not None
    ours = [command.to_dict(bot.tree) for command in bot.tree.get_commands()]
    try:
        async with db.transaction(exclusive=True):
            theirs = await bot.http.get_global_commands(bot.application_id)
            if {c["name"]: _essence(c) for c in theirs} != {c["name"]: _essence(c) for c in ours}:
                await bot.tree.sync()
                log.info("Sent %d changed commands to Discord", len(ours))
    except discord.HTTPException as error:
        log.error("Discord did not take the commands, so it keeps its older ones until the next start: %s", error)


def _essence(value: Any) -> Any:
    if isinstance(value, list):
        return [_essence(item) for item in value]
    if not isinstance(value, dict):
        return value
    ordered = {key: _essence(value[key]) for key in _COMPARED if value.get(key)}
    return ordered | {key: sorted(value[key]) for key in _COMPARED_IN_ANY_ORDER if value.get(key)}
