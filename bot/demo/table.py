"""One simulated channel with the real bot in it, and the people who play there. Only this module knows simcord."""

from collections import Counter
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import discord
import simcord

from bot.app import Fluxward, create_bot, system_roll
from bot.campaign.document import Campaign
from bot.demo import command_line
from bot.demo.command_line import Hint
from bot.demo.scenes import PEOPLE, Progress, Scene, TourStep
from bot.service.load import loading
from bot.service.load.loading import Request
from bot.store.journal import Filter

_MESSAGES_SHOWN = 200
_OPTIONS_THAT_NARROW_SUGGESTIONS = ("by", "owner", "character")

Form = dict[str, Any]
"""A form that the bot has opened, as Discord's JSON."""


class Table:
    """The channel, and all that people can do in it. simcord does one thing at a time, so callers must take turns."""

    def __init__(self, env: simcord.Env, bot: Fluxward, scene: Scene) -> None:
        self._env = env
        self._bot = bot
        guild = env.create_guild("Fluxward demo")
        self.channel = guild.create_text_channel("skyfarers")
        self.people = {name: guild.add_member(env.create_user(name)) for name in PEOPLE}
        self.commands = {
            command.qualified_name: command
            for command in bot.tree.walk_commands()
            if isinstance(command, discord.app_commands.Command)
        }
        self.used: dict[int, str] = {}
        """Who typed which command, by the message that answered it."""
        self._forms: dict[str, simcord.InteractionResult] = {}
        """The form that each person has open."""
        self._opened_at = 0
        """The last entry of the scene's opening."""
        self._steps = list(scene.steps)
        self._passed_at: dict[TourStep, int] = {}
        """The latest entry that stood when each step was passed."""

    @classmethod
    @asynccontextmanager
    async def open(cls, scene: Scene) -> AsyncIterator["Table"]:
        """Starts a bot on a database of its own, and plays the scene's opening. Nothing is kept afterwards."""
        scripted_faces = iter(scene.dice)

        def roll(sides: int) -> int:
            return next(scripted_faces, None) or system_roll(sides)

        with TemporaryDirectory() as folder:
            bot = create_bot(Path(folder) / "demo.db", roll=roll)
            async with simcord.run(bot, shard_count=1, check_errors=False, settle_timeout=30) as env:
                try:
                    table = cls(env, bot, scene)
                    await table._play_opening(scene)
                    yield table
                finally:
                    await bot.close()

    async def _play_opening(self, scene: Scene) -> None:
        for who, line in scene.opening:
            await self.send(who, line)
        # Long enough for the bot to make the edits that it holds back.
        await self.wait(5)
        progress = await self._progress()
        self._opened_at = progress.campaign.last_entry

    @property
    def version(self) -> int:
        """Rises whenever what anyone sees may have changed."""
        return len(self._env.http_requests)

    @property
    def now(self) -> float:
        return self._env.now().timestamp()

    def messages(self, who: str) -> list[discord.Message]:
        """The latest messages that someone can see, after any older ones that are pinned."""
        seen = [message for message in self.channel.history(viewer=self.people[who]) if not message.is_system()]
        older_pins = [message for message in seen[:-_MESSAGES_SHOWN] if message.pinned]
        return older_pins + seen[-_MESSAGES_SHOWN:]

    def file(self, url: str) -> bytes | None:
        return self._env.backend.cdn.get(url)

    async def next_step(self) -> TourStep | None:
        """What the guide says now. A step that has been passed comes back only if what passed it is undone."""
        progress = await self._progress()
        for step in self._steps:
            if self._passed_at.get(step) in progress.standing:
                continue
            if step.is_due(progress):
                return step
            self._passed_at[step] = max(progress.standing, default=0)
        return None

    async def _progress(self) -> Progress:
        here = Request(now=0, user=None, guild=self.people["GM"].guild.id, places=(self.channel.id,))
        try:
            loaded = await loading.find(self._bot.db, here)
        except loading.NoParty:
            return Progress(Campaign("", 0), done=Counter())
        entries = await loaded.journal.read(Filter(standing=True), limit=500, newest=False)
        actions = [entry.action for entry in entries if entry.action and entry.seq > self._opened_at]
        return Progress(
            loaded.campaign,
            done=Counter(str(action.__struct_config__.tag) for action in actions),
            standing={entry.seq for entry in entries},
        )

    async def wait(self, seconds: int) -> None:
        """Moves the simulated clock on, at once."""
        await self._env.advance_time(seconds)

    async def send(self, who: str, text: str, file: tuple[str, bytes] | None = None) -> Form | None:
        """Sends a typed command. Like a press, it returns the form that opens, if one does."""
        line = command_line.read(text, self.commands)
        people = {f"@{name.lower()}": person for name, person in self.people.items()}
        values = line.values(people | {"#skyfarers": self.channel}, file)
        command = line.command.qualified_name
        with _as_hints():
            result = await self.people[who].slash(self.channel, command, **values)
        if result.response:
            self.used[result.response.id] = f"{who} used /{command}"
        return self._keep_form(who, result)

    async def press(self, who: str, message: int, control: str, values: list[str] | None) -> Form | None:
        """Presses a button, or picks `values` from a menu."""
        person = self.people[who]
        posted = self._posted(who, message)
        controls = [child.custom_id for row in posted.components for child in getattr(row, "children", ())]
        if control not in controls:
            # The message changed under the finger. Discord's app would have had nothing there to press.
            return None
        with _as_hints():
            if values:
                result = await person.select(posted, values, custom_id=control)
            else:
                result = await person.click(posted, custom_id=control)
        return self._keep_form(who, result)

    async def use_menu(self, who: str, name: str, on: str) -> Form | None:
        """Picks from the context menu of a person, by name, or of a message, by its id."""
        with _as_hints():
            target = self.people.get(on) or self._posted(who, int(on))
            result = await self.people[who].context_menu(self.channel, name, target)
        return self._keep_form(who, result)

    async def submit(self, who: str, values: dict[str, Any]) -> None:
        """Sends the form that someone has open."""
        if who not in self._forms:
            raise Hint("That form has been sent already.")
        with _as_hints():
            await self.people[who].submit_modal(self._forms[who], values)
        del self._forms[who]

    async def autocomplete(self, who: str, line: command_line.Line, option: str) -> dict[str, str]:
        """The values that the bot suggests, by their labels."""
        command = line.command.qualified_name
        others = {
            name: value
            for name, value in line.typed.items()
            if name in _OPTIONS_THAT_NARROW_SUGGESTIONS and name != option
        }
        with _as_hints():
            choices = await self.people[who].autocomplete(self.channel, command, option, line.typed[option], **others)
        return {choice["name"]: str(choice["value"]) for choice in choices}

    def _posted(self, who: str, message_id: int) -> discord.Message:
        posted = discord.utils.get(self.messages(who), id=message_id)
        if posted is None:
            raise Hint("That message has just been deleted, or moved further down.")
        return posted

    def _keep_form(self, who: str, result: simcord.InteractionResult) -> Form | None:
        """Returns the form that an interaction opened, if any, and keeps it for `submit`."""
        if result.modal:
            self._forms[who] = result
        return result.modal


@contextmanager
def _as_hints() -> Iterator[None]:
    """Turns simcord's refusals into hints. It refuses what Discord's own app would not let anyone send."""
    try:
        yield
    except simcord.SetupError as problem:
        raise Hint(f"Discord would not send that: {problem}") from None
