"""/status, /log, /recap, /undo and /help."""

import asyncio

from discord import Interaction
from discord.app_commands import allowed_contexts, command, describe

from bot.actions.revisions import Undo
from bot.campaign.permissions import Who
from bot.cogs.base import Commands
from bot.errors import Refusal
from bot.frontend import options
from bot.frontend.catching_up import catch_up
from bot.frontend.requests import request_of
from bot.rules.overrides import DEFAULT
from bot.service import history, undo
from bot.service.loading import NoParty
from bot.service.lookup import Lookup
from bot.ui import chart as charts
from bot.ui import help, log, status
from bot.ui.message import Reply, private


class History(Commands):
    @command(name="status", description="The party at a glance: health, wounds, fatigue, clock and who is awaited")
    async def show_status(self, interaction: Interaction) -> None:
        await self.show(interaction, Who.MEMBER, lambda loaded: status.status(loaded.view), private=False)

    @command(name="log", description="Everything that has happened, with its arithmetic. Only you see it")
    @describe(
        character="Only what concerns this character",
        file="The whole log, as a text file",
        chart="A picture of HP and FHP across the campaign",
    )
    async def show_log(
        self,
        interaction: Interaction,
        character: options.AnyCharacter | None = None,
        file: bool = False,
        chart: bool = False,
    ) -> None:
        async def work() -> Reply:
            loaded = await self.runner.look(request_of(interaction), Who.MEMBER)
            about, messages = Lookup(loaded).character(character) if character else None, []
            if chart and not loaded.party.characters:
                raise Refusal("There is nobody to draw yet. /character create is the way in.")
            if chart:
                messages += await asyncio.to_thread(charts.pictures, await history.chronicle(loaded, about))
            if file:
                messages += await log.files(loaded.view, history.everything(loaded, about))
            return Reply(messages or [log.page(loaded.view, await history.page(loaded, about))])

        await self.dispatcher.answer(interaction, work, private=True)

    @command(name="recap", description="What you missed, and the buttons that wait for you. Only you see it")
    async def show_recap(self, interaction: Interaction) -> None:
        await self.dispatcher.answer(interaction, lambda: catch_up(self.runner, request_of(interaction)), private=True)

    @command(
        name="undo", description="Reverse the latest action. A player can take back their own, if it rolled no dice"
    )
    @describe(entry="GM: an earlier entry instead, by its number in /log")
    async def undo_entry(self, interaction: Interaction, entry: int | None = None) -> None:
        await self.run(interaction, Undo, lambda find: undo.latest_or(find, entry))

    @command(name="help", description="Your next step here, or any rule with this party’s numbers")
    @describe(topic="The rule to explain")
    @allowed_contexts(guilds=True, dms=True)
    async def show_help(self, interaction: Interaction, topic: options.Topic | None = None) -> None:
        async def work() -> Reply:
            try:
                actor, problem = (await self.runner.look(request_of(interaction), Who.ANYONE)).actor, ""
            except NoParty as reason:
                actor, problem = None, str(reason)
            lines = (
                help.TOPICS[topic](actor.party.rules if actor else DEFAULT) if topic else help.next_step(actor, problem)
            )
            return private(*filter(None, lines))

        await self.dispatcher.answer(interaction, work, private=True)
