"""/damage, /heal, /stabilize, /kill, /revive and /wound."""

from discord import Interaction
from discord.app_commands import Group, command, describe

from bot.cogs import options
from bot.cogs.desk import Commands
from bot.parsing import text
from bot.rules import death, wounds
from bot.rules.terms import DamageType
from bot.rules.wounds import WoundChoices
from bot.service import health
from bot.service.table import Table, Who
from bot.ui import cards
from bot.ui.cards import collapse
from bot.ui.message import Message
from bot.ui.text import names

TARGETS = "Who: one or more names with commas between, or me, party or enemies"
CHARACTERS = "Who: one or more characters with commas between, or me or party"
NOTE = "What happened, for the receipt and the log"
SEVERITY = "Which wound, by its slot"
WOUND = {
    "target": CHARACTERS,
    "kind": "An injury is treated with CON, a trauma with INT",
    "effect": "What the wound does until it heals. Random rolls for it",
    "detail": "The Flux type of a Vulnerability, or the category of an Attribute penalty",
    "name": "What to call it, such as Broken ribs",
}


class Health(Commands):
    wound = Group(name="wound", description="Give, change and treat wounds")

    @command(description="GM: hit one or more targets, and show the arithmetic")
    @describe(
        target=TARGETS,
        amount="A number or dice, such as 7 or 2d6+3. Several targets share one roll",
        type="Normal meets Defense, Piercing ignores it, Direct goes straight to HP. Default: Normal",
        flux="The attack’s Flux type, which is weighed against the target’s affinities",
        note=NOTE,
    )
    async def damage(
        self,
        interaction: Interaction,
        target: options.Targets,
        amount: str,
        type: options.DamageTypeChoice = DamageType.NORMAL,
        flux: options.FluxChoice | None = None,
        note: str | None = None,
    ) -> None:
        # The party's settings may let players hit enemies, so `deal_damage` decides who needs to be a GM.
        await self.desk.act(interaction, Who.MEMBER, lambda t: health.deal_damage(t, target, amount, type, flux, note))

    @command(description="Restore HP or FHP, or grant temporary HP")
    @describe(
        target=TARGETS,
        amount="A number or dice, such as 5 or 1d8+2, or full",
        pool="HP is core health, FHP the Fluxical layer over it, THP temporary",
        note=NOTE,
    )
    async def heal(
        self,
        interaction: Interaction,
        target: options.Targets,
        amount: str,
        pool: options.PoolChoice,
        note: str | None = None,
    ) -> None:
        await self.desk.act(interaction, Who.MEMBER, lambda table: health.heal(table, target, amount, pool, note))

    @command(description="Post someone’s rescue card again, or wake them at once with a skill or item")
    @describe(target="Who is down", by="The skill or item that wakes them, such as Healing draught")
    async def stabilize(self, interaction: Interaction, target: options.Characters, by: str | None = None) -> None:
        def card(table: Table) -> Message:
            named = table.characters(target)
            standing = [character.name for character in named if not character.rescue]
            news = [f"No rescue to make for {names(standing)}."] if standing else []
            return cards.draw(table.view, collapse.for_the_downed(named), news)

        if by and by.strip():
            await self.desk.act(interaction, Who.MEMBER, lambda table: health.stabilize(table, target, by))
        else:
            await self.desk.show(interaction, Who.MEMBER, card, private=False)

    @command(description="GM: someone dies. /undo or /revive brings them back")
    @describe(target=TARGETS, cause="How they died, for the receipt and the log")
    async def kill(self, interaction: Interaction, target: options.Targets, cause: str | None = None) -> None:
        def action(table: Table) -> None:
            table.play.each(table.targets(target), lambda victim: death.kill(table.play, victim, text.note(cause)))

        await self.desk.act(interaction, Who.GM, action)

    @command(description="GM: bring a dead character back, with their wounds and no fatigue")
    @describe(target="Who lives again")
    async def revive(self, interaction: Interaction, target: options.Characters) -> None:
        def action(table: Table) -> None:
            table.play.each(table.characters(target), lambda character: death.revive(table.play, character))

        await self.desk.act(interaction, Who.GM, action)

    @wound.command(name="add", description="GM: inflict a wound in the lowest free slot. With none free, it kills")
    @describe(**WOUND)
    async def wound_add(
        self,
        interaction: Interaction,
        target: options.Characters,
        kind: options.KindChoice | None = None,
        effect: options.EffectOption | None = None,
        detail: options.Detail | None = None,
        name: str | None = None,
    ) -> None:
        choices = WoundChoices(kind=kind, effect=effect, detail=detail, name=name)
        await self.desk.act(interaction, Who.GM, lambda table: health.add_wound(table, target, choices))

    @wound.command(name="edit", description="GM: change a wound’s kind, effect, name or treatments left")
    @describe(**WOUND, severity=SEVERITY, treatments_left="Successful treatments it still needs, from 1 to 4")
    async def wound_edit(
        self,
        interaction: Interaction,
        target: options.Characters,
        severity: options.SeverityChoice,
        kind: options.KindChoice | None = None,
        effect: options.EffectOption | None = None,
        detail: options.Detail | None = None,
        name: str | None = None,
        treatments_left: int | None = None,
    ) -> None:
        choices = WoundChoices(kind=kind, effect=effect, detail=detail, name=name, treatments_left=treatments_left)
        await self.desk.act(interaction, Who.GM, lambda table: health.edit_wound(table, target, severity, choices))

    @wound.command(name="remove", description="GM: take a wound away, with no roll")
    @describe(target=CHARACTERS, severity=SEVERITY)
    async def wound_remove(
        self, interaction: Interaction, target: options.Characters, severity: options.SeverityChoice
    ) -> None:
        def action(table: Table) -> None:
            table.play.each(table.characters(target), lambda patient: wounds.remove(table.play, patient, severity))

        await self.desk.act(interaction, Who.GM, action)

    @wound.command(name="treat", description="Use the attempt that a safe rest gave you to treat one wound")
    @describe(
        severity="Which wound, if you have several",
        help="The bonus from a healer or supplies. Everyone sees what you claim",
        helper="Who or what is helping",
        character="Whose wound. Default: your own character",
    )
    async def wound_treat(
        self,
        interaction: Interaction,
        severity: options.SeverityChoice | None = None,
        help: int | None = None,
        helper: options.AnyCharacter | None = None,
        character: options.OwnCharacter | None = None,
    ) -> None:
        await self.desk.act(interaction, Who.MEMBER, lambda t: health.treat(t, character, severity, help, helper))
