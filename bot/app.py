"""Wires the bot together. Tests, the demo and production all start from `create_bot`."""

import asyncio
import os
from collections.abc import Sequence
from itertools import chain
from os import PathLike
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.cogs.attacks import Attacks
from bot.cogs.battles import Battles
from bot.cogs.characters import Characters
from bot.cogs.context_menus import ContextMenus
from bot.cogs.health import Health
from bot.cogs.history import History
from bot.cogs.parties import Parties
from bot.cogs.rolls import Rolls
from bot.cogs.skills import Skills
from bot.cogs.survival import Survival
from bot.dice import Roll
from bot.errors import Refusal
from bot.frontend import clock
from bot.frontend.answer.dispatcher import Dispatcher
from bot.frontend.buttons import answer_press
from bot.frontend.command_sync import sync_commands
from bot.frontend.timers.departures import Departures
from bot.service.run.runner import Runner
from bot.store import erasure
from bot.store.drivers import database_at

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
    pin_messages=True,
)
_SECONDS_TO_FINISH_WORK = 3


class Fluxward(commands.AutoShardedBot):
    """The Discord client, which hands every command and press to its dispatcher."""

    def __init__(self, runner: Runner, **shards: Any) -> None:
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            max_messages=None,
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            **shards,
        )
        self.db = runner.db
        self.dispatcher = Dispatcher(self, runner)
        self.tree.error(self._on_command_error)
        self._discarding: asyncio.Task[None] | None = None
        self._shutdown: asyncio.Task[None] | None = None

    async def setup_hook(self) -> None:
        """Opens the database, and registers the commands and listeners. discord.py calls it at the login."""
        await self.db.open()
        await erasure.finish(self.db)
        self._discarding = asyncio.create_task(self._discard_old_copies())
        for cog in (Health, Attacks, Skills, Survival, Rolls, Battles, Characters, History, Parties):
            await self.add_cog(cog(self.dispatcher))
        for menu in ContextMenus(self.dispatcher).menus:
            self.tree.add_command(menu)
        departures = Departures(self, self.dispatcher.scheduler)
        for listener in (departures.on_ready, departures.on_guild_join, departures.on_guild_remove):
            self.add_listener(listener)
        await sync_commands(self, self.db)

    async def on_ready(self) -> None:
        """Takes up the redrawing and the timers that fell due while the bot was away."""
        self.dispatcher.live_messages.catch_up(self.dispatcher.scheduler.schedule)
        self.dispatcher.scheduler.wake_at(clock.now())

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        """Routes every press and form. Commands reach their cogs through the tree."""
        await answer_press(self.dispatcher, interaction)

    async def close(self) -> None:
        """Finishes the work in hand, then releases everything. Every caller waits for the same shutdown."""
        if self._shutdown is None:
            self._shutdown = asyncio.create_task(self._shut_down())
        await asyncio.shield(self._shutdown)

    async def _discard_old_copies(self) -> None:
        """Deletes each copy that was kept aside when its time is up. No new one is made while the bot runs."""
        while due := self.db.discard_old_copies(clock.now()):
            await clock.sleep(due - clock.exact())

    async def _shut_down(self) -> None:
        if self._discarding:
            self._discarding.cancel()
        try:
            await asyncio.gather(self.dispatcher.close(_SECONDS_TO_FINISH_WORK), self.db.stop_waiting())
            # discord.py cannot close a client that was never started.
            if isinstance(self.loop, asyncio.AbstractEventLoop):
                await super().close()
        finally:
            await self.db.close()

    async def _on_command_error(self, interaction: discord.Interaction, error: app_commands.AppCommandError) -> None:
        """Answers a failure from before a command's own code ran, in the same way as any other."""

        async def work() -> Any:
            if isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
                raise Refusal("That command has just changed. Restart your Discord app, and try it again.")
            raise error

        await self.dispatcher.answer(interaction, work)


def create_bot(
    database: str | PathLike[str],
    *,
    roll: Roll | None = None,
    shard_count: int | None = None,
    shard_ids: Sequence[int] | None = None,
) -> Fluxward:
    """The bot, not yet logged in. `await bot.close()` releases everything.

    Give a SQLite path or a PostgreSQL URL. Each die is one call of `roll(sides)`, which picks a face from 1 up.
    """
    runner = Runner(database_at(database), roll or system_roll)
    return Fluxward(runner, shard_count=shard_count, shard_ids=list(shard_ids) if shard_ids else None)


def system_roll(sides: int) -> int:
    """Rolls one die with the operating system's randomness."""
    return next(_RANDOM_NUMBERS) % sides + 1


def _batch_of_random_numbers() -> memoryview:
    """512 numbers of 64 bits. A thread that made a system call for every die would starve the event loop."""
    return memoryview(os.urandom(4096)).cast("Q")


_RANDOM_NUMBERS = chain.from_iterable(iter(_batch_of_random_numbers, None))
"""One batch after another, for ever. It is no generator, since two threads may not be inside one at once."""
