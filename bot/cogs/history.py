"""/status, /log, /recap, /undo, /correct and /help."""

from discord import Interaction
from discord.app_commands import allowed_contexts, command, describe

from bot.actions.revisions import Correct, Undo
from bot.campaign.permissions import Who
from bot.cogs import options
from bot.cogs.base import Commands
from bot.errors import Refusal, slash
from bot.frontend.answer.requests import request_of
from bot.frontend.buttons.history import catch_up
from bot.rules.overrides import DEFAULT
from bot.rules.ruleset import Ruleset
from bot.rules.state import Creature, Party
from bot.service.load.loading import NoParty, Request
from bot.service.revise import revisable
from bot.service.revise.typed import TypedCorrection
from bot.service.threads import in_thread
from bot.service.views import history
from bot.service.views.view import View
from bot.ui.kit.message import Message, Reply, private
from bot.ui.screens import chart as charts
from bot.ui.screens import help, log, next_step, status


class History(Commands):
    @command(name="status", description="The party at a glance: health, wounds, fatigue, clock and who is awaited")
    async def show_status(self, interaction: Interaction) -> None:
        await self.show(interaction, Who.MEMBER, lambda loaded: status.status(View.of(loaded)))

    @command(name="log", description="Everything that has happened, with its arithmetic. Only you see it")
    @describe(
        character="Only what concerns this character or enemy",
        file="The whole log, as a text file",
        chart="A picture of HP and FHP across the campaign",
    )
    async def show_log(
        self,
        interaction: Interaction,
        character: options.AnyCreature | None = None,
        file: bool = False,
        chart: bool = False,
    ) -> None:
        async def work(request: Request) -> Reply:
            loaded = await self.runner.load_for_reading(request, Who.MEMBER)
            about = await history.creature_named(loaded, character) if character else None
            messages: list[Message] = []
            if chart:
                _require_someone_to_chart(loaded.party, about)
                chronicle = await history.chronicle(loaded, about.id if about else None)
                messages += await charts.pictures(chronicle)
            if file:
                messages += await log.files(View.of(loaded), history.everything(loaded, about))
            if not messages:
                page = await history.page(loaded, about)
                messages.append(await in_thread(log.page, View.of(loaded), page))
            return Reply(messages)

        await self.answer(interaction, work)

    @command(name="recap", description="What you missed, and the buttons that wait for you. Only you see it")
    async def show_recap(self, interaction: Interaction) -> None:
        await self.answer(interaction, lambda request: catch_up(self.runner, request))

    @command(
        name="undo", description="Reverse the latest action. A player can take back their own, if it rolled no dice"
    )
    @describe(entry="GM: an earlier entry instead. What followed it is played again")
    async def undo_entry(self, interaction: Interaction, entry: options.AnyEntry | None = None) -> None:
        await self.run(interaction, Undo, lambda find: revisable.undo_of(find.loaded, entry))

    @command(description="GM: change an earlier hit, attack, fall or healing, and play again what followed")
    @describe(
        entry="Which. Default: the latest change to a pool",
        amount="The right number or dice. Dice that it rolled are used again",
        target="Who it should have been",
        type="The right type of damage",
        flux="The right Flux type, or None",
        half="The targets who should have taken half, or all, or none",
        pool="The right pool for a healing",
        by="Which blow to correct, if there were several: its attacker, or its name",
    )
    async def correct(
        self,
        interaction: Interaction,
        entry: options.CorrectableEntry | None = None,
        amount: str | None = None,
        target: options.Targets | None = None,
        type: options.DamageTypeChoice | None = None,
        flux: options.FluxOrNone | None = None,
        half: options.Targets | None = None,
        pool: options.PoolChoice | None = None,
        by: options.Attackers | None = None,
    ) -> None:
        typed = TypedCorrection(amount, target, type, flux, half, pool, by)
        await self.run(interaction, Correct, lambda find: typed.of_entry(find, entry))

    @command(name="help", description="Your next step here, or any rule with this party’s numbers")
    @describe(topic="The rule to explain")
    @allowed_contexts(guilds=True, dms=True)
    async def show_help(self, interaction: Interaction, topic: options.Topic | None = None) -> None:
        async def work() -> Reply:
            try:
                # The request is made here, because in a direct message that alone raises `NoParty`.
                loaded = await self.runner.load_for_reading(request_of(interaction), Who.ANYONE)
            except NoParty as reason:
                if topic:
                    return _explaining(topic, DEFAULT)
                return Reply([next_step.with_no_party(str(reason))])
            if topic:
                return _explaining(topic, loaded.party.rules)
            return Reply([await in_thread(next_step.draw, View.of(loaded), loaded.actor)])

        await self.dispatcher.answer(interaction, work)


def _require_someone_to_chart(party: Party, about: Creature | None) -> None:
    if not party.characters:
        raise Refusal(f"There is nobody to draw yet. {slash('character create')} is the way in.")
    if about and about not in party.characters:
        raise Refusal("The chart shows only characters who are in the party.")


def _explaining(topic: str, rules: Ruleset) -> Reply:
    """A topic of `/help`, with the numbers of these rules."""
    lines = help.TOPICS[topic](rules)
    return private(*(line for line in lines if line))
