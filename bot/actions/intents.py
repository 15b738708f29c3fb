"""Correcting the blows of an action that has attackers, and saying what they are."""

import dataclasses
from collections.abc import Mapping, Sequence

from bot.actions.revisions import Correct, Values
from bot.errors import Refusal, slash
from bot.rules.combat.attacks import Intent
from bot.rules.state import Skill
from bot.rules.terms import Pool


def corrected(intents: Mapping[int, Intent], correction: Correct, *, aims_each: bool) -> dict[int, Intent]:
    """The intents with the blows that `by` picks corrected. With `aims_each`, its targets and half are theirs alone."""

    if not set(correction.by) <= intents.keys():
        raise Refusal(f"They made no attack in that entry. {slash('log')} shows who did.")

    def correct(intent: Intent) -> Intent:
        blow = _with_its_numbers_corrected(intent.instead or intent.skill, correction)
        targets = intent.targets if correction.targets is None else correction.targets if aims_each else ()
        half = intent.half
        if correction.half is not None or correction.half_for_all:
            half = (correction.half or ()) if aims_each else None
        return dataclasses.replace(intent, instead=None if blow == intent.skill else blow, targets=targets, half=half)

    return {id: correct(each) if id in (correction.by or intents) else each for id, each in intents.items()}


def values(intents: Mapping[int, Intent], by: Sequence[int], half: tuple[int, ...]) -> Values:
    """What the blows have in common, or else each of their values. Their targets are read from what they did."""
    picked = [intents[id] for id in by or intents if id in intents]
    blows = [each.instead or each.skill for each in picked]
    return {
        "amount": ", ".join(dict.fromkeys(blow.dice for blow in blows if blow.dice)),
        "healing": ", ".join(dict.fromkeys(blow.heal for blow in blows if blow.heal)),
        "pool": ", ".join(dict.fromkeys((blow.pool or Pool.FHP).label for blow in blows if blow.heal)),
        "type": ", ".join(dict.fromkeys(blow.type.label if blow.type else "Normal" for blow in blows)),
        "flux": ", ".join(dict.fromkeys(blow.flux.label if blow.flux else "none" for blow in blows)),
        "half": tuple(dict.fromkeys(id for each in picked for id in (half if each.half is None else each.half))),
    }


def _with_its_numbers_corrected(blow: Skill, correction: Correct) -> Skill:
    """An amount is of damage, unless the blow deals none, or heals too and a pool is named."""
    is_for_damage = correction.type or correction.flux or correction.untyped
    if blow.heal and (correction.pool or not blow.dice) and not is_for_damage:
        return dataclasses.replace(blow, heal=correction.dice(blow.heal), pool=correction.pool or blow.pool)
    if not blow.dice and (is_for_damage or correction.amount or correction.pool):
        lack = "deals no damage" if is_for_damage else "neither damages nor heals"
        raise Refusal(f"{blow.title} {lack}. Correct its target, or {slash('undo')} it.")
    correction.refuse_a_pool()
    dice, type, flux = correction.dice(blow.dice), correction.type or blow.type, correction.flux_type(blow.flux)
    return dataclasses.replace(blow, dice=dice, type=type, flux=flux)
