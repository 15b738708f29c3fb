"""One simulated channel with the real bot in it, and the people who play there. Only this module knows simcord."""

from collections import Counter
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from itertools import dropwhile
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import discord
import simcord

from bot.app import Fluxward, create_bot, system_roll
from bot.campaign.document import Campaign
from bot.demo import command_line
from bot.demo.command_line import Hint
from bot.demo.scenes import PEOPLE, Progress, Scene, Step
from bot.service.load import loading
from bot.service.load.loading import Request
from bot.store.journal import Filter

_MESSAGES_SHOWN = 200


class Table:
    """simcord does one thing at a time, so its callers must take turns."""

    def __init__(self, env: simcord.Env, bot: Fluxward, scene: Scene) -> None:
        self._env, self._bot = env, bot
        guild = env.create_guild("Fluxward demo")
        self.channel = guild.create_text_channel("skyfarers")
        self.people = {name: guild.add_member(env.create_user(name)) for name in PEOPLE}
        leaves = (each for each in bot.tree.walk_commands() if isinstance(each, discord.app_commands.Command))
        self.commands = {each.qualified_name: each for each in leaves}
        self.used: dict[int, str] = {}
        """Who typed which command, by the message that answered it."""
        self._forms: dict[str, simcord.InteractionResult] = {}
        self._opened_at = 0
        self._steps = list(scene.steps)

    @classmethod
    @asynccontextmanager
    async def open(cls, scene: Scene) -> AsyncIterator["Table"]:
        faces = iter(scene.dice)
        with TemporaryDirectory() as folder:
            bot = create_bot(Path(folder) / "demo.db", roll=lambda sides: next(faces, 0) or system_roll(sides))
            async with simcord.run(bot, shard_count=1, check_errors=False, settle_timeout=30) as env:
                try:
                    table = cls(env, bot, scene)
                    for who, line in scene.opening:
                        await table.send(who, line)
                    await table.wait(5)
                    table._opened_at = (await table._progress()).campaign.last_entry
                    yield table
                finally:
                    await bot.close()

    @property
    def version(self) -> int:
        """Rises whenever what anyone sees may have changed."""
        return len(self._env.http_requests)

    @property
    def now(self) -> float:
        return self._env.now().timestamp()

    def messages(self, who: str) -> list[discord.Message]:
        seen = [each for each in self.channel.history(viewer=self.people[who]) if not each.is_system()]
        return [each for each in seen[:-_MESSAGES_SHOWN] if each.pinned] + seen[-_MESSAGES_SHOWN:]

    def file(self, url: str) -> bytes | None:
        return self._env.backend.cdn.get(url)

    async def next_step(self) -> Step | None:
        """What the guide says now. A step that has been passed never comes back."""
        progress = await self._progress()
        self._steps = list(dropwhile(lambda step: not step.is_due(progress), self._steps))
        return next(iter(self._steps), None)

    async def _progress(self) -> Progress:
        with suppress(loading.NoParty):
            here = Request(now=0, user=None, guild=self.people["GM"].guild.id, places=(self.channel.id,))
            loaded = await loading.find(self._bot.db, here)
            entries = await loaded.journal.read(Filter(standing=True), limit=500, newest=False)
            since = (each.action for each in entries if each.action and each.seq > self._opened_at)
            tags = Counter(str(action.__struct_config__.tag) for action in since)
            return Progress(loaded.campaign, tags, {each.seq for each in entries})
        return Progress(Campaign("", 0), Counter())

    async def wait(self, seconds: int) -> None:
        await self._env.advance_time(seconds)

    async def send(self, who: str, text: str, file: tuple[str, bytes] | None = None) -> dict[str, Any] | None:
        """Like a press, it returns the form that opens, if one does."""
        line = command_line.read(text, self.commands)
        mentionable = {f"@{name.lower()}": each for name, each in self.people.items()} | {"#skyfarers": self.channel}
        name = line.command.qualified_name
        with _as_hints():
            result = await self.people[who].slash(self.channel, name, **line.values(mentionable, file))
        if result.response:
            self.used[result.response.id] = f"{who} used /{name}"
        return self._form(who, result)

    async def press(self, who: str, message: int, control: str, values: list[str] | None) -> dict[str, Any] | None:
        person, posted = self.people[who], self._posted(who, message)
        if not any(control == each.custom_id for row in posted.components for each in getattr(row, "children", ())):
            # The message changed under the finger. Discord's app would have had nothing there to press.
            return None
        with _as_hints():
            pressing = (
                person.select(posted, values, custom_id=control) if values else person.click(posted, custom_id=control)
            )
            return self._form(who, await pressing)

    async def use_menu(self, who: str, name: str, on: str) -> dict[str, Any] | None:
        """Picks from the context menu of a person, by name, or of a message, by its id."""
        with _as_hints():
            target = self.people.get(on) or self._posted(who, int(on))
            return self._form(who, await self.people[who].context_menu(self.channel, name, target))

    async def submit(self, who: str, values: dict[str, Any]) -> None:
        if who not in self._forms:
            raise Hint("That form has been sent already.")
        with _as_hints():
            await self.people[who].submit_modal(self._forms[who], values)
        del self._forms[who]

    async def autocomplete(self, who: str, line: command_line.Line, option: str) -> dict[str, str]:
        """The values that the bot suggests, by their labels."""
        named = {
            name: value for name, value in line.typed.items() if name in ("by", "owner", "character") and name != option
        }
        with _as_hints():
            command = line.command.qualified_name
            choices = await self.people[who].autocomplete(self.channel, command, option, line.typed[option], **named)
        return {each["name"]: str(each["value"]) for each in choices}

    def _posted(self, who: str, message: int) -> discord.Message:
        if posted := next((each for each in self.messages(who) if each.id == message), None):
            return posted
        raise Hint("That message has just been deleted, or moved further down.")

    def _form(self, who: str, result: simcord.InteractionResult) -> dict[str, Any] | None:
        if result.modal:
            self._forms[who] = result
        return result.modal


@contextmanager
def _as_hints() -> Iterator[None]:
    """simcord refuses what Discord's own app would not let anyone send."""
    try:
        yield
    except simcord.SetupError as problem:
        raise Hint(f"Discord would not send that: {problem}") from None
