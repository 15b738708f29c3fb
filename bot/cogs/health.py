"""/damage, /heal, /stabilize, /kill, /revive and /wound."""

from discord import Interaction
from discord.app_commands import Group, command, describe

from bot.actions.attacks import Use
from bot.actions.damage import Damage
from bot.actions.death import Kill, Revive
from bot.actions.healing import Heal
from bot.actions.rescue import Stabilize
from bot.actions.wounds import AddWound, EditWound, RemoveWound, Treat
from bot.campaign.permissions import Who
from bot.cogs import options
from bot.cogs.base import Commands
from bot.cogs.descriptions import (
    CHARACTERS,
    DAMAGE_TYPE,
    HALF,
    NOTE,
    TARGETS,
)
from bot.errors import Refusal, slash
from bot.parsing import amounts, targets, text
from bot.parsing.wounds import TypedWound
from bot.rules.ability import can_act
from bot.rules.combat import costs, skills
from bot.rules.names import key
from bot.rules.terms import DamageType
from bot.service.load.loading import Request
from bot.service.load.lookup import Lookup
from bot.service.views.view import View
from bot.ui.cards import collapse
from bot.ui.kit.message import Reply

SEVERITY = "Which wound, by its slot"
WOUND = {
    "target": CHARACTERS,
    "kind": "An injury is treated with CON, a trauma with INT",
    "effect": "What the wound does until it heals. Random rolls for it",
    "detail": "The Flux type of a Vulnerability, or the category of an Attribute penalty",
    "name": "What to call it, such as Broken ribs, or none",
}


class Health(Commands):
    wound = Group(name="wound", description="Give, change and treat wounds")

    @command(description="GM: hit one or more targets, and show the arithmetic")
    @describe(
        target=TARGETS,
        amount="A number or dice, such as 7, 2d6+3 or 4 piercing Ivris. Several targets share one roll",
        half=HALF,
        type=DAMAGE_TYPE,
        flux="The attack’s Flux type, which is weighed against the target’s affinities",
        note=NOTE,
    )
    async def damage(
        self,
        interaction: Interaction,
        target: options.Targets,
        amount: str,
        type: options.DamageTypeChoice | None = None,
        flux: options.FluxChoice | None = None,
        note: str | None = None,
        half: options.Targets | None = None,
    ) -> None:
        def action(find: Lookup) -> Damage:
            victims = find.creatures(target, repeats=True)
            typed = amounts.damage(amount, type, flux, note)
            hit = Damage(
                targets=tuple(victim.id for victim in victims),
                amount=typed.dice,
                type=typed.type or DamageType.NORMAL,
                flux=typed.flux,
                note=typed.note,
                half=find.taking_half(half, victims),
            )
            find.remarks += hit.overtaken(find.party)
            return hit

        await self.run(interaction, Damage, action)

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
        def action(find: Lookup) -> Heal:
            patients = find.targets(target)
            if amounts.is_full(amount):
                return Heal(patients, amount=None, pool=pool, note=text.note(note))
            typed = amounts.healing(amount, pool, note)
            return Heal(patients, amount=typed.dice, pool=pool, note=typed.note)

        await self.run(interaction, Heal, action)

    @command(description="Post someone’s rescue card again, or wake them at once with a skill or item")
    @describe(target="Who is down", by="The skill or item that wakes them, such as Healing draught")
    async def stabilize(self, interaction: Interaction, target: options.Characters, by: str | None = None) -> None:
        async def post_cards_again(request: Request) -> Reply:
            find = Lookup(await self.runner.load_for_reading(request, Who.MEMBER))
            reply = collapse.posted_again(View.of(find.loaded), find.characters(target))
            reply.options_are_secret = find.named_a_secret(find.party)
            return reply

        if by and by.strip():
            await self.run(interaction, Stabilize, lambda find: _waking(find, find.targets(target), text.note(by)))
        else:
            await self.answer(interaction, post_cards_again)

    @command(description="GM: someone dies. /undo or /revive brings them back")
    @describe(target=TARGETS, cause="How they died, for everyone to read on the receipt and in the log")
    async def kill(self, interaction: Interaction, target: options.Targets, cause: str | None = None) -> None:
        await self.run(interaction, Kill, lambda find: Kill(find.targets(target), text.note(cause)))

    @command(description="GM: bring a dead character back, with their wounds and no fatigue")
    @describe(target="Who lives again")
    async def revive(self, interaction: Interaction, target: options.Characters) -> None:
        await self.run(interaction, Revive, lambda find: Revive(find.targets(target, fallen=True)))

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
        typed = TypedWound(kind, effect, detail, name)
        await self.run(interaction, AddWound, lambda find: AddWound(find.patients(target), typed))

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
        typed = TypedWound(kind, effect, detail, name, treatments_left)
        await self.run(interaction, EditWound, lambda find: EditWound(find.patients(target), severity, typed=typed))

    @wound.command(name="remove", description="GM: take a wound away, with no roll")
    @describe(target=CHARACTERS, severity=SEVERITY)
    async def wound_remove(
        self, interaction: Interaction, target: options.Characters, severity: options.SeverityChoice
    ) -> None:
        await self.run(interaction, RemoveWound, lambda find: RemoveWound(find.patients(target), severity))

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
        def action(find: Lookup) -> Treat:
            helper_name = text.name(helper)
            stands_for_a_character = key(helper_name) == "me" or targets.mentioned(helper_name)
            if stands_for_a_character:
                helper_name = find.character(helper_name).name
            return Treat(find.character(character).id, severity, help, helper_name)

        await self.run(interaction, Treat, action)


def _waking(find: Lookup, targets: tuple[int, ...], by: str) -> Use | Stabilize:
    """The action of `/stabilize by`. If that names a waking which the asker could use, it is a use of it."""
    actor = find.actor
    controlled = find.party.characters if actor.is_gm else actor.characters
    held = {each.id: skill for each in controlled if (skill := skills.held_as(each, by)) and skill.wakes}
    holders = [each for each in controlled if each.id in held]
    if not holders:
        return Stabilize(targets, by)
    able = [each for each in holders if can_act(each) and not costs.shortfall(find.party, each, held[each.id])]
    if actor.acting_as in able:
        able = [actor.acting_as]
    if len(able) > 1:
        names = " and ".join(each.name for each in able)
        raise Refusal(f"{names} each have {by}. Say whose, with the by option of {slash('use')}.")
    user = (able or holders)[0]
    return Use(targets, attackers=(user.id,), name=held[user.id].name).asked_by(actor)
