"""/attack and /condition."""

import dataclasses

from discord import Interaction
from discord.app_commands import Group, command, describe

from bot.actions.attacks import Attack
from bot.actions.conditions import AddCondition, RemoveCondition
from bot.cogs import options
from bot.cogs.base import Commands
from bot.cogs.descriptions import (
    BONUS,
    DAMAGE_TYPE,
    HALF,
    NOTE,
    STUNS,
    TARGETS,
)
from bot.parsing import amounts, conditions, text
from bot.parsing.skills import challenge
from bot.rules.health.conditions import named
from bot.service.load.lookup import Lookup


class Attacks(Commands):
    condition = Group(name="condition", description="Poisons, wards and whatever else lasts a while")

    @command(description="Attack. Targets may evade, and a player’s attack waits for the GM to apply it")
    @describe(
        target=TARGETS,
        dice="The damage, such as 2d6+3, 1d10+STR or 1d8 Ivris. Default: the saved attack, or else your latest",
        flux="The attack’s Flux type",
        type=DAMAGE_TYPE,
        name="With dice, saves the attack under this name. Alone, makes that saved attack",
        by="Who attacks. Default: your character. A GM may name enemies, who take the targets in turn",
        half=HALF,
        save="A check that each target makes in place of Evade, for half damage, such as DEX 14",
        note=NOTE,
    )
    async def attack(
        self,
        interaction: Interaction,
        target: options.Targets,
        dice: str | None = None,
        flux: options.FluxChoice | None = None,
        type: options.DamageTypeChoice | None = None,
        name: options.SavedAttack | None = None,
        by: options.Attackers | None = None,
        half: options.Targets | None = None,
        save: str | None = None,
        note: str | None = None,
    ) -> None:
        def action(find: Lookup) -> Attack:
            attackers = find.users(by)
            targets = find.creatures(target, repeats=True)
            amount = amounts.attack(dice, type, flux) if dice else amounts.Amount("", "", type, flux)
            attack = Attack(
                targets=tuple(each.id for each in targets),
                attackers=tuple(each.id for each in attackers),
                amount=amount.dice or None,
                name=text.name(name),
                type=amount.type,
                flux=amount.flux,
                half=find.taking_half(half, targets),
                note=amounts.whole_note(amount.note, note),
                save=challenge(save),
                in_turn=find.is_a_group(by or ""),
            )
            return attack.asked_by(find.actor)

        await self.run(interaction, Attack, action)

    @condition.command(description="Put a condition on someone. A name used before brings back what it did")
    @describe(
        target=TARGETS,
        name="Such as Poison or Ward. A new name with nothing else is only a reminder",
        lasts="Such as 2 rounds, 1d4 rounds, 3 h, until dawn or battle. Default: until removed",
        defense="A change to Defense, such as 3 or -2",
        evade="A change to Evade",
        checks="A change to checks and treatments",
        damage="Taken as each round ends, such as 3 or 1d4 Nirum. Piercing, unless it names a type",
        heal="Regained as each round ends, such as 1d4",
        pool="Where the healing goes. Default: FHP",
        stuns=STUNS,
        bonus=BONUS,
    )
    async def add(
        self,
        interaction: Interaction,
        target: options.TargetsOrReserves,
        name: options.ConditionName,
        lasts: options.Lasts | None = None,
        defense: int = 0,
        evade: int = 0,
        checks: int = 0,
        damage: str | None = None,
        heal: str | None = None,
        pool: options.PoolChoice | None = None,
        stuns: bool | None = None,
        bonus: str | None = None,
    ) -> None:
        def action(find: Lookup) -> AddCondition:
            actor = find.actor
            targets = find.targets(target, reserves=True)
            condition_name, duration = conditions.name_and_duration(name, lasts, find.party.rules)
            typed = conditions.condition(condition_name, defense, evade, checks, damage, heal, pool)
            added_by = None if actor.is_gm else actor.characters[0].reference
            typed = dataclasses.replace(typed, added_by=added_by, stuns=stuns, bonus=conditions.bonus(bonus))
            return AddCondition(targets, typed, lasts=duration, by_gm=actor.is_gm).asked_by(actor)

        await self.run(interaction, AddCondition, action)

    @condition.command(description="End a condition. A player can end those that they added")
    @describe(target=TARGETS, name="Which condition")
    async def remove(
        self, interaction: Interaction, target: options.TargetsOrReserves, name: options.PresentCondition
    ) -> None:
        def action(find: Lookup) -> RemoveCondition:
            bearers = find.creatures(target, reserves=True)
            condition_name = text.name(name)
            if not any(named(bearer, condition_name) for bearer in bearers):
                # It may have been typed as it was for adding, with a duration after it.
                condition_name, _ = conditions.name_and_duration(condition_name, None, find.party.rules)
            return RemoveCondition(tuple(bearer.id for bearer in bearers), condition_name)

        await self.run(interaction, RemoveCondition, action)
