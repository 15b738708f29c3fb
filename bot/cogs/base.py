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
    """A decorator that gives a command these options, before its keyword-only ones.

    The command receives them in its `**` parameter.
    """

    def add_them(callback: Callback) -> Callback:
        signature = inspect.signature(callback)
        declared = signature.parameters.values()
        positional = [each for each in declared if each.kind in (each.POSITIONAL_ONLY, each.POSITIONAL_OR_KEYWORD)]
        keyword_only = [each for each in declared if each.kind is each.KEYWORD_ONLY]
        added = [
            inspect.Parameter(option.name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=option.type | None)
            for option in options
        ]
        parameters = [*positional, *added, *keyword_only]
        # discord.py makes a command's options from its signature.
        callback.__signature__ = signature.replace(parameters=parameters)  # type: ignore[attr-defined]
        descriptions = {option.name: option.description for option in options}
        return describe(**descriptions)(callback)

    return add_them


class Commands(Cog):
    """The base of every cog. A command ends in `run` to change the party, `show` to read it, or else `answer`."""

    def __init__(self, dispatcher: Dispatcher) -> None:
        self.dispatcher = dispatcher
        self.runner = dispatcher.runner

    async def answer(self, interaction: Interaction, work: Callable[[Request], Awaitable[Reply]]) -> None:
        """Answers with the reply that `work` returns, or with the refusal that it raises."""
        await self.dispatcher.answer(interaction, lambda: work(request_of(interaction)))

    async def run(
        self, interaction: Interaction, kind: type[Action], build: Build, *, render: Render = replies.reply
    ) -> None:
        """Carries out the action that `build` makes, and answers with its receipt.

        `kind` says who may ask, which is checked before any typed name is looked up.
        """
        await self.answer(interaction, lambda request: self.dispatcher.run(request, kind, build, render))

    async def show(self, interaction: Interaction, who: Who, draw: Callable[[LoadedParty], Message]) -> None:
        """Answers with a drawing of the party, and changes nothing."""

        async def work(request: Request) -> Reply:
            loaded = await self.runner.load_for_reading(request, who)
            return Reply([await in_thread(draw, loaded)])

        await self.answer(interaction, work)
