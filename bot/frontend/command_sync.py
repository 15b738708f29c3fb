"""Sends the command tree to Discord, only when Discord's copy differs."""

import asyncio
import logging
from collections.abc import Iterable, Mapping
from typing import Any
from weakref import WeakKeyDictionary

import discord
from discord.ext import commands

from bot.frontend import calls
from bot.frontend.clock import now
from bot.store import schedule
from bot.store.database import Database

log = logging.getLogger(__name__)
_SECONDS_FOR_A_SYNC = 30
# Discord adds fields of its own, and leaves out those that are false or empty.
_COMPARED = {
    "name",
    "description",
    "type",
    "required",
    "autocomplete",
    "choices",
    "value",
    "options",
    "nsfw",
    "min_value",
    "max_value",
    "min_length",
    "max_length",
    "default_member_permissions",
}
_COMPARED_IN_ANY_ORDER = {"contexts", "integration_types", "channel_types"}
_ids: WeakKeyDictionary[discord.Client, dict[str, int]] = WeakKeyDictionary()


def command_ids(client: discord.Client) -> Mapping[str, int]:
    """Discord's id for each slash command, by its full name. It is empty until Discord has been asked."""
    return _ids.get(client, {})


async def sync_commands(bot: commands.AutoShardedBot, db: Database) -> None:
    """Brings Discord's copy up to date. If that takes too long, the bot starts while it goes on."""
    try:
        await calls.wait_for(_sync(bot, db), 2 * _SECONDS_FOR_A_SYNC)
    except (discord.HTTPException, TimeoutError) as error:
        log.error("Discord has not taken the commands, and may keep its older ones until the next start: %r", error)


async def _sync(bot: commands.AutoShardedBot, db: Database) -> None:
    """Sends the commands if they differ. Processes that start together take turns, so the second has nothing to do."""
    ours = _by_name(command.to_dict(bot.tree) for command in bot.tree.get_commands())

    async def differ() -> bool:
        assert bot.application_id is not None
        theirs = await bot.http.get_global_commands(bot.application_id)
        note_ids(bot, {command["name"]: int(command["id"]) for command in theirs})
        return _by_name(theirs) != ours

    while not await schedule.take_lease(db, "commands", now(), _SECONDS_FOR_A_SYNC):
        if not await differ():
            return
        await asyncio.sleep(1)
    try:
        if await differ():
            sent = {command.name: command.id for command in await bot.tree.sync()}
            note_ids(bot, sent)
            log.info("Sent %d changed commands to Discord", len(sent))
    finally:
        await schedule.release_lease(db, "commands")


def note_ids(bot: commands.AutoShardedBot, ids: Mapping[str, int]) -> None:
    """Keeps the ids that Discord gave the top-level commands. A subcommand has the id of its group."""
    by_full_name = {}
    for command in bot.tree.walk_commands():
        top_level = command.root_parent or command
        if id := ids.get(top_level.name):
            by_full_name[command.qualified_name] = id
    _ids[bot] = by_full_name


def _by_name(commands: Iterable[Any]) -> dict[str, Any]:
    return {command["name"]: _essence(command) for command in commands}


def _essence(value: Any) -> Any:
    """What is compared of a command, or of any part of one."""
    if isinstance(value, list):
        return [_essence(item) for item in value]
    if not isinstance(value, dict):
        # Permissions go to Discord as a number and come back as text, and a bound of 1 may come back as 1.0.
        return str(value).removesuffix(".0")
    essence = {}
    for key, part in value.items():
        if part is False or part in (None, "", []):
            continue
        if key in _COMPARED:
            essence[key] = _essence(part)
        elif key in _COMPARED_IN_ANY_ORDER:
            essence[key] = sorted(part)
    return essence
