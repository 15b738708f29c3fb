"""What every cog can do with an interaction."""

import inspect
from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple, TypeVar

from discord import Interaction
from discord.app_commands import describe
from discord.ext.commands import Cog

from bot.actions.base import Action
from bot.campaign.permissions import Who
from bot.frontend.answer.dispatcher import Dispatcher, Render
from bot.frontend.answer.requests import request_of
from bot.service.load.loading import LoadedParty, Request
from bot.service.run.runner import Build
from bot.service.threads import in_thread
from bot.ui import replies
from bot.ui.kit.message import Message, Reply

Callback = TypeVar("Callback", bound=Callable[..., Any])


class Option(NamedTuple):
    """An option that several commands share. It may be left out."""

    name: str
    type: Any
    description: str


def with_options(*options: Option) -> Callable[[Callback], Callback]:
    """Gives a command these options, before its keyword-only ones. It receives them in its `**` parameter."""

    def add_them(callback: Callback) -> Callback:
        signature = inspect.signature(callback)
        first = [each for each in signature.parameters.values() if each.kind <= each.POSITIONAL_OR_KEYWORD]
        last = [each for each in signature.parameters.values() if each.kind is each.KEYWORD_ONLY]
        added = [
            inspect.Parameter(each.name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=each.type | None)
            for each in options
        ]
        # discord.py makes a command's options from its signature.
        callback.__signature__ = signature.replace(parameters=[*first, *added, *last])  # type: ignore[attr-defined]
        return describe(**{each.name: each.description for each in options})(callback)

    return add_them


class Commands(Cog):
    def __init__(self, dispatcher: Dispatcher) -> None:
        self.dispatcher, self.runner = dispatcher, dispatcher.runner

    async def answer(self, interaction: Interaction, work: Callable[[Request], Awaitable[Reply]]) -> None:
        await self.dispatcher.answer(interaction, lambda: work(request_of(interaction)))

    async def run(
        self, interaction: Interaction, kind: type[Action], build: Build, *, render: Render = replies.reply
    ) -> None:
        """Carries out an action, and answers with its receipt."""
        await self.answer(interaction, lambda request: self.dispatcher.run(request, kind, build, render))

    async def show(self, interaction: Interaction, who: Who, draw: Callable[[LoadedParty], Message]) -> None:
        """Answers with a drawing of the party, and changes nothing."""

        async def work(request: Request) -> Reply:
            loaded = await self.runner.load_for_reading(request, who)
            return Reply([await in_thread(draw, loaded)])

        await self.answer(interaction, work)
