"""Definitions that could mean two things. Each is refused with both ways to type it.

These are asked when someone types a definition, and never when one is played again or imported, so that whatever was
stored keeps working.
"""

import re
from collections.abc import Callable

from bot.errors import Refusal, slash
from bot.rules import summaries
from bot.rules.combat import effects, sides
from bot.rules.combat.definitions import SkillParts
from bot.rules.combat.strikes import Side
from bot.rules.ruleset import Ruleset
from bot.rules.state import Creature, Enemy, Party, Reach, Skill
from bot.rules.terms import Pool

_SOUNDS_LIKE_A_STUN = re.compile(
    r"\b(?:stun|sleep|slumber|paraly|petrif|incapac|knock(?:ed)? ?out|frozen|freeze|hold\b|held\b|daze)", re.IGNORECASE
)
_SOUNDS_LIKE_A_CURSE = re.compile(r"\b(?:mark|hex|curse|bane\b|vulnerab|expose|quarry)", re.IGNORECASE)
IS_IT_USED_UP = "An item with damage or a condition needs a count if it is used up, or else reusable:True."
_HUNGER_OR_SLEEP = re.compile(r"hunger|hungry|starv\w+|thirsty?|fatigued?|exhaust\w+", re.IGNORECASE)
_FOOD = re.compile(r"(?:(?:trail|iron|travel|dried) )?(?:rations?|food|provisions|meals?)", re.IGNORECASE)
_A_COUNT_IN_A_NAME = re.compile(r"[(\[] ?x?\d+x? ?[)\]]$| [x×] ?\d+$|^\d+ ?[x×]? ", re.IGNORECASE)
"""`Arrows (20)`, `Arrows x20`, `20 arrows`."""


def about_a_change(old: Skill | None, new: Skill, rules: Ruleset) -> list[str]:
    """All that is in doubt about a definition, and was not already about the one that it changes."""
    new_doubts = (each for each in _DOUBTS if not (old and each(old, rules)))
    return [doubt for each in new_doubts if (doubt := each(new, rules))]


def about_a_new_item(item: Skill, *, says_how_many: bool, says_if_reusable: bool) -> list[str]:
    """The doubt about a new item that is food, whose name holds its count, or that may or may not be used up."""
    if _FOOD.fullmatch(item.name) and not effects.in_skill(item):
        return [f"As an item, {item.name} would feed nobody. A GM counts food with {slash('rations')}."]
    if says_how_many:
        return []
    if _A_COUNT_IN_A_NAME.search(item.name):
        return [
            f"Does “{item.name}” say how many? Give that as count, and leave it out of the name. "
            "For one item of just that name, give count:1."
        ]
    return [IS_IT_USED_UP] if (item.dice or item.condition) and not says_if_reusable else []


def about_its_pool(party: Party, owner: Creature, parts: SkillParts) -> list[str]:
    """A remark on healing that names no pool. It goes to FHP, where people from other games expect HP.

    If none of those whom it is for has FHP, a drain or a condition would quietly give 0, and is refused. A use that
    only heals is refused when it is made.
    """
    is_for_its_user = parts.get("dice") or parts.get("targets") == Reach("me", 1)
    its_side = party.enemies if isinstance(owner, Enemy) else party.characters
    has_fhp = any(each.max_fhp for each in ([owner] if is_for_its_user else its_side))
    who = owner.name if is_for_its_user else f"{owner.name}’s side"

    def advice(option: str) -> str:
        lack = "" if has_fhp else f", and {who} has none"
        return (
            f"Healing goes to FHP, the layer over HP, unless it says otherwise{lack}. "
            f"For HP itself, write {option}:{parts[option]} HP. To confirm FHP, write {option}:{parts[option]} FHP."
        )

    goes_to_fhp = party.rules.conditions.heal_pool is Pool.FHP
    if parts.get("round_heal") and not parts["round_pool"] and goes_to_fhp and not has_fhp:
        raise Refusal(advice("round_heal"))
    if not parts.get("heal") or parts["pool"]:
        return []
    if parts.get("dice") and not has_fhp:
        raise Refusal(advice("heal"))
    return [advice("heal")]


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


def _would_strengthen_a_foe(skill: Skill, rules: Ruleset) -> str:
    condition = skill.condition
    if not (condition and condition.bonus) or condition.harms or skill.dice or skill.then:
        return ""
    is_for_foes = skill.targets.side == "enemies" if skill.targets else _SOUNDS_LIKE_A_CURSE.search(condition.name)
    if not is_for_foes:
        return ""
    return (
        f"A bonus raises its bearer’s own damage, so {skill.name} on an enemy would help that enemy. To deal more "
        "yourself, give targets:me. To make an enemy take more, give defense:-2 in place of the bonus."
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
    _would_strengthen_a_foe,
    _cures_what_is_no_condition,
)
"""Each says what is in doubt about a skill, or nothing."""
