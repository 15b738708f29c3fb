"""/status, /log, /recap, /undo and /help."""

import asyncio

from discord import Interaction
from discord.app_commands import allowed_contexts, command, describe

from bot.cogs import options
from bot.cogs.desk import Commands, Desk, request_of
from bot.errors import Refusal
from bot.rules.overrides import DEFAULT
from bot.service import history, undo
from bot.service.service import NoParty
from bot.service.table import Request, Table, Who
from bot.ui import chart as charts
from bot.ui import help, log, recap, status
from bot.ui.message import Reply, private


class Looking(Commands):
    @command(name="status", description="The party at a glance: health, wounds, fatigue, clock and who is awaited")
    async def show_status(self, interaction: Interaction) -> None:
        await self.desk.show(interaction, Who.MEMBER, lambda table: status.status(table.view), private=False)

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
            table = await self.desk.service.look(request_of(interaction), Who.MEMBER)
            about, messages = table.character(character) if character else None, []
            if chart and not table.party.characters:
                raise Refusal("There is nobody to draw yet. /character create is the way in.")
            if chart:
                messages += await asyncio.to_thread(charts.pictures, await history.chronicle(table, about))
            if file:
                messages += await log.files(table.view, history.everything(table, about))
            return Reply(messages or [log.page(table.view, await history.page(table, about))])

        await self.desk.answer(interaction, work, private=True)

    @command(name="recap", description="What you missed, and the buttons that wait for you. Only you see it")
    async def show_recap(self, interaction: Interaction) -> None:
        await self.desk.answer(interaction, lambda: catch_up(self.desk, request_of(interaction)), private=True)

    @command(
        name="undo", description="Reverse the latest action. A player can take back their own, if it rolled no dice"
    )
    @describe(entry="GM: an earlier entry instead, by its number in /log")
    async def undo_entry(self, interaction: Interaction, entry: int | None = None) -> None:
        await self.desk.act(interaction, Who.ANYONE, lambda table: undo.undo(table, entry))

    @command(name="help", description="Your next step here, or any rule with this party’s numbers")
    @describe(topic="The rule to explain")
    @allowed_contexts(guilds=True, dms=True)
    async def show_help(self, interaction: Interaction, topic: options.Topic | None = None) -> None:
        async def work() -> Reply:
            try:
                table, problem = await self.desk.service.look(request_of(interaction), Who.ANYONE), ""
            except NoParty as reason:
                table, problem = None, str(reason)
            lines = (
                help.TOPICS[topic](table.party.rules if table else DEFAULT) if topic else help.next_step(table, problem)
            )
            return private(*filter(None, lines))

        await self.desk.answer(interaction, work, private=True)


async def catch_up(desk: Desk, request: Request) -> Reply:
    def render(table: Table) -> Reply:
        return Reply([recap.recap(table.view, table.result, table.characters_of(table.member), is_gm=table.is_gm)])

    await desk.service.message_ids.save()
    return await desk.change(request, Who.MEMBER, history.recap, render)
