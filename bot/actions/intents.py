"""Correcting the blows of an action that has attackers, and saying what they are."""

import dataclasses
from collections.abc import Iterable, Mapping, Sequence

from bot.actions.revisions import Correct, Values
from bot.errors import Refusal, slash
from bot.rules.combat import effects, named_skills
from bot.rules.combat.attacks import Intent
from bot.rules.state import Skill
from bot.rules.terms import Pool


def corrected(intents: Mapping[int, Intent], correction: Correct, *, aims_each: bool) -> dict[int, Intent]:
    """Corrects the intents of the attackers whom the correction picks, or of all if it picks none.

    With `aims_each`, corrected targets and halves are written into those intents. Without it, the caller writes them
    into the whole action, so an intent gives up any of its own.
    """
    if any(id not in intents for id in correction.by):
        raise Refusal(f"They made no attack in that entry. {slash('log')} shows who did.")
    picked = correction.by or tuple(intents)
    return {
        id: _corrected_intent(intent, correction, aims_each=aims_each) if id in picked else intent
        for id, intent in intents.items()
    }


def values(intents: Mapping[int, Intent], by: Sequence[int], half: tuple[int, ...]) -> Values:
    """What a correction can change in the blows of the attackers in `by`, or of all if it is empty.

    Where the blows differ, each value is listed: `1d6, 2d4`. `half` is who takes half from a blow that does not say.
    Targets are left out, since they are read from what the blows did.
    """
    attackers = by or tuple(intents)
    picked = [intents[id] for id in attackers if id in intents]
    blows = [part for intent in picked for part in intent.as_corrected.parts]
    healing_blows = [blow for blow in blows if blow.heal]
    amounts = [blow.dice for blow in blows if blow.dice]
    has_later_parts = len(blows) > len(picked)
    taking_half: list[int] = []
    for intent in picked:
        taking_half += half if intent.half is None else intent.half
    return {
        "amount": ", ".join(amounts) if has_later_parts else _listed_once(amounts),
        "healing": _listed_once(blow.heal for blow in healing_blows),
        "pool": _listed_once((blow.pool or Pool.FHP).label for blow in healing_blows),
        "type": _listed_once(blow.type.label if blow.type else "Normal" for blow in blows),
        "flux": _listed_once(blow.flux.label if blow.flux else "none" for blow in blows),
        "half": tuple(dict.fromkeys(taking_half)),
    }


def _listed_once(words: Iterable[str]) -> str:
    return ", ".join(dict.fromkeys(words))


def _corrected_intent(intent: Intent, correction: Correct, *, aims_each: bool) -> Intent:
    whole = intent.as_corrected
    place = _place_to_correct(whole, correction)
    blow = named_skills.with_part(whole, place, _with_its_numbers_corrected(whole.parts[place], correction))
    instead = None if blow == intent.skill else blow
    if correction.is_of_a_later_blow:
        return _with_its_part_aimed(dataclasses.replace(intent, instead=instead), correction)

    targets = intent.targets
    if correction.targets is not None:
        targets = correction.targets if aims_each else ()

    half = intent.half
    if correction.says_who_takes_half:
        half = (correction.half or ()) if aims_each else None

    return dataclasses.replace(intent, instead=instead, targets=targets, half=half)


def labels(skill: Skill) -> dict[str, int]:
    """The place of each blow of a use, by what a GM calls it: `Bite`, `Claw 1`, `Claw 2`."""
    names = [part.title for part in skill.parts]
    labelled = {}
    for place, part in enumerate(skill.parts):
        if part.then and not effects.in_skill(part):
            continue
        name = names[place]
        labelled[f"{name} {names[: place + 1].count(name)}" if names.count(name) > 1 else name] = place
    return labelled


def _place_to_correct(whole: Skill, correction: Correct) -> int:
    """The part whose numbers a correction changes. It refuses if that could be several."""
    if correction.part is not None:
        return correction.part
    changes_a_number = correction.amount or correction.changes_the_kind or correction.pool
    with_numbers = [place for place, part in enumerate(whole.parts) if part.dice or part.heal]
    if changes_a_number and len(with_numbers) > 1:
        raise Refusal(f"{whole.name} has several blows. In by, or Whose blow, give {' or '.join(labels(whole))}.")
    return with_numbers[0] if changes_a_number and with_numbers else 0


def _with_its_part_aimed(intent: Intent, correction: Correct) -> Intent:
    """The intent, with the corrected targets of one later blow."""
    assert correction.part
    if correction.says_who_takes_half:
        raise Refusal("Half is for a whole use. Name only the attacker in by, or correct this blow’s amount.")
    if correction.targets is None:
        return intent
    parts = intent.as_corrected.parts
    if parts[correction.part - 1].on_hit_skill:
        raise Refusal(f"{parts[correction.part].name} follows the hit before it. Correct that blow’s target.")
    aimed = dict(intent.targets_of_parts) | {correction.part: correction.targets}
    return dataclasses.replace(intent, targets_of_parts=tuple(sorted(aimed.items())))


def _with_its_numbers_corrected(blow: Skill, correction: Correct) -> Skill:
    """The blow with the correction's amount, type, Flux and pool.

    The amount is one of damage, unless the blow only heals, or heals too and a pool is named.
    """
    is_for_damage = correction.changes_the_kind
    is_for_healing = blow.heal and (correction.pool or not blow.dice)
    if is_for_healing and not is_for_damage:
        return dataclasses.replace(blow, heal=correction.dice(blow.heal), pool=correction.pool or blow.pool)
    if not blow.dice and (is_for_damage or correction.amount or correction.pool):
        lack = "deals no damage" if is_for_damage else "neither damages nor heals"
        raise Refusal(f"{blow.title} {lack}. Correct its target, or {slash('undo')} it.")
    correction.refuse_any_pool_but_hp()
    return dataclasses.replace(
        blow,
        dice=correction.dice(blow.dice),
        type=correction.type or blow.type,
        flux=correction.flux_type(blow.flux),
    )
