"""Definitions that could mean two things. Each is refused with both ways to type it.

These are asked when someone types a definition, and never when one is played again or imported, so that whatever was
stored keeps working.
"""

import re
from collections.abc import Callable

from bot.errors import Refusal, slash
from bot.rules import summaries
from bot.rules.combat import effects, sides
from bot.rules.combat.strikes import Side
from bot.rules.ruleset import Ruleset
from bot.rules.state import Skill

_SOUNDS_LIKE_A_STUN = re.compile(r"\b(?:stun|sleep|slumber|paraly|petrif|incapac|knock(?:ed)? ?out)", re.IGNORECASE)
_HUNGER_OR_SLEEP = re.compile(r"hunger|hungry|starv\w+|thirsty?|fatigued?|exhaust\w+", re.IGNORECASE)
_FOOD = re.compile(r"(?:(?:trail|iron|travel|dried) )?(?:rations?|food|provisions|meals?)", re.IGNORECASE)
_A_COUNT_IN_A_NAME = re.compile(r"[(\[] ?x?\d+x? ?[)\]]$| [x×] ?\d+$|^\d+ ?[x×]? ", re.IGNORECASE)
"""`Arrows (20)`, `Arrows x20`, `20 arrows`."""


def refuse_a_new_doubt(old: Skill | None, new: Skill, rules: Ruleset) -> None:
    """Refuses a definition that is in doubt, unless the one that it changes was so already."""
    for doubt_about in _DOUBTS:
        doubt = doubt_about(new, rules)
        if doubt and not (old and doubt_about(old, rules)):
            raise Refusal(doubt)


def refuse_a_new_item(item: Skill, *, says_how_many: bool, says_if_reusable: bool) -> None:
    """Refuses a new item whose name holds its count, that is food, or that may or may not be used up."""
    if _FOOD.fullmatch(item.name) and not effects.in_skill(item):
        raise Refusal(f"As an item, {item.name} would feed nobody. A GM counts food with {slash('rations')}.")
    if says_how_many:
        return
    if _A_COUNT_IN_A_NAME.search(item.name):
        raise Refusal(
            f"Does “{item.name}” say how many? Give that as count, and leave it out of the name. "
            "For one item of just that name, give count:1."
        )
    if (item.dice or item.condition) and not says_if_reusable:
        raise Refusal(f"Is {item.name} used up, like a bomb? Then give a count. If it is kept, give reusable:True.")


def _lasts_with_nothing_to_last(skill: Skill, rules: Ruleset) -> str:
    condition = sides.as_used(skill, rules).condition
    if not condition or summaries.effects(condition) or condition.name != skill.name or not (skill.dice or skill.heal):
        return ""
    each_round = "round_damage" if skill.dice else "round_heal"
    return (
        f"What lasts in {skill.name}? For an amount each round, give {each_round}. For a reminder after it lands, "
        "give condition with another name. If nothing does, leave lasts out."
    )


def _may_be_meant_to_stun(skill: Skill, rules: Ruleset) -> str:
    condition = sides.as_used(skill, rules).condition
    if not condition or condition.stuns is not None or not _SOUNDS_LIKE_A_STUN.search(condition.name):
        return ""
    aim = "" if skill.targets or skill.save or skill.dice else ", with targets such as 1 enemy"
    return f"Does {condition.name} stop its bearer from acting? Then give stuns:True. If not, give stuns:False{aim}."


def _has_no_clear_side(skill: Skill, rules: Ruleset) -> str:
    if skill.targets or skill.save:
        return ""
    condition = sides.as_used(skill, rules).condition
    its_sides = sides.sides_of(skill, rules)
    if (condition and condition.helps and condition.harms) or {Side.FOES, Side.FRIENDS} <= its_sides:
        why = "It both helps and harms"
    elif condition and its_sides == {Side.EITHER} and len(effects.in_skill(skill)) == 1:
        why = f"{condition.name} changes no number, so I can’t tell"
    else:
        return ""
    return f"Whom is {skill.name} for? {why}. Give targets:1 enemy, or targets:me, or targets:1 ally."


def _would_help_the_wrong_one(skill: Skill, rules: Ruleset) -> str:
    is_for_allies = skill.targets and skill.targets.side == "allies"
    if not (is_for_allies and effects.for_its_user(sides.as_used(skill, rules))):
        return ""
    return (
        f"{skill.name} would damage an ally, and help only its user. To raise an ally’s damage, give bonus in place "
        "of damage. To hurt one and help another, define two skills."
    )


def _cures_what_is_no_condition(skill: Skill, _: Ruleset) -> str:
    if not _HUNGER_OR_SLEEP.fullmatch(skill.cures):
        return ""
    return (
        f"A cure ends a condition, and “{skill.cures}” is none. A GM counts food with {slash('rations')}, and "
        f"changes hunger and sleep with {slash('fatigue')}."
    )


_DOUBTS: tuple[Callable[[Skill, Ruleset], str], ...] = (
    _may_be_meant_to_stun,
    _lasts_with_nothing_to_last,
    _has_no_clear_side,
    _would_help_the_wrong_one,
    _cures_what_is_no_condition,
)
"""Each says what is in doubt about a skill, or nothing."""
