"""What every cog can do with an interaction."""

from collections.abc import Awaitable, Callable

from discord import Interaction
from discord.ext.commands import Cog

from bot.actions.base import Action
from bot.campaign.permissions import Who
from bot.frontend.answer.dispatcher import Dispatcher, Render
from bot.frontend.answer.requests import request_of
from bot.service.load.loading import LoadedParty, Request
from bot.service.run.runner import Build
from bot.service.threads import in_thread
from bot.ui import replies
from bot.ui.message import Message, Reply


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
