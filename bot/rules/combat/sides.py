"""Whom a skill as a whole is for, and whether it harms."""

from dataclasses import replace

from bot.rules.combat.effects import for_targets
from bot.rules.combat.strikes import Side
from bot.rules.health import conditions
from bot.rules.ruleset import Ruleset
from bot.rules.state import Skill


def as_used(skill: Skill, rules: Ruleset) -> Skill:
    """The skill under a party's rules, which may say that its condition stuns. Effects are asked about this."""
    if skill.condition is None:
        return skill
    return replace(skill, condition=conditions.as_given(skill.condition, rules))


def sides_of(skill: Skill, rules: Ruleset) -> set[Side]:
    """The sides that a skill's effects on its targets are for. A save is for foes."""
    skill = as_used(skill, rules)
    its_sides = {effect.is_for(skill) for effect in for_targets(skill)}
    goes_on_to_attack = any(is_for_foes(each, rules) for each in skill.then_skills)
    return its_sides | {Side.FOES} if skill.save or goes_on_to_attack else its_sides


def side_for(skill: Skill, rules: Ruleset) -> Side:
    """Whom a skill as a whole is for. Unless its `targets` say, any harm in it makes it one for foes."""
    if skill.targets:
        return Side.FOES if skill.targets.side == "enemies" else Side.FRIENDS
    its_sides = sides_of(skill, rules)
    return next((side for side in (Side.FOES, Side.FRIENDS) if side in its_sides), Side.EITHER)


def is_for_foes(skill: Skill, rules: Ruleset) -> bool:
    """Whether a skill is aimed at foes, so that using it is an attack."""
    return side_for(skill, rules) is Side.FOES


def harms(skill: Skill, rules: Ruleset) -> bool:
    """Whether a skill may be unwelcome to its target. A rage is, though it is for its user's own side."""
    return is_for_foes(skill, rules) or Side.FOES in sides_of(skill, rules)
