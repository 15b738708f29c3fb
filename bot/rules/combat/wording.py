"""A whole skill in words: as a list for sheets and menus, and as a sentence that says who gets what."""

from collections import Counter
from collections.abc import Sequence

from bot.rules import renewals
from bot.rules.combat import effects, sides
from bot.rules.combat.strikes import SkillEffect
from bot.rules.ruleset import Ruleset
from bot.rules.state import Creature, Enemy, Reach, Skill

_ONE_OF = {"allies": "ally", "enemies": "enemy", "characters": "character"}


def in_words(skill: Skill) -> str:
    """All that a skill costs and does, in the order that it happens, such as `costs 2 Wava; 1d8+2 Wava`."""
    parts = []
    if skill.cost:
        parts.append(f"costs {_cost_in_words(skill)}")
    if skill.limit:
        parts.append(renewals.limit_in_words(skill.limit))
    if skill.reusable:
        parts.append("reusable")
    if skill.targets:
        parts.append(f"for {_reach_in_words(skill.targets)}")
    if skill.test:
        parts.append(f"test {skill.test.attribute} {skill.test.difficulty}")
    if skill.save:
        negates = " negates" if skill.save.negates else ""
        parts.append(f"save {skill.save.attribute} {skill.save.difficulty}{negates}")
    parts += [effect.in_words(skill) for effect in effects.in_skill(skill)]
    if skill.on_hit:
        parts.append(f"on a hit {skill.on_hit}")
    if skill.then:
        parts.append(f"then {', '.join(skill.then)}")
    return "; ".join(parts)


def as_a_sentence(skill: Skill, owner: Creature, rules: Ruleset) -> str:
    """Such as `One enemy takes 2d6 Nirum, and Vex regains 3 HP.` It is empty for a skill with no effect."""
    skill = sides.as_used(skill, rules)
    clauses = []
    if theirs := effects.for_targets(skill):
        clauses.append(f"{_who_gets_it(skill, owner, rules)} {_what_they_get(skill, theirs)}{_save(skill)}")
    if its_users := effects.for_its_user(skill):
        clauses.append(f"{owner.name} {_what_they_get(skill, its_users)}")
    if skill.on_hit:
        clauses.append(f"a hit that hurts also lands {skill.on_hit}")
    if skill.then:
        then = "then " if clauses else ""
        clauses.append(f"{owner.name} {then}uses {', '.join(skill.then)}")
    if not clauses:
        return ""
    words = ", and ".join(clauses)
    if skill.test:
        words = f"if {owner.name} passes a {skill.test.attribute} {skill.test.difficulty} test, {words}"
    if skill.cost:
        words = f"for {_cost_in_words(skill)}, {words}"
    if skill.limit:
        limit = renewals.limit_in_words(skill.limit)
        words = f"with {limit}, {words}" if skill.limit.per == "recharge" else f"{limit}, {words}"
    if skill.reusable:
        words = f"without using it up, {words}"
    begins_with_a_name = words.startswith(f"{owner.name} ")
    return f"{words}." if begins_with_a_name else f"{words[0].upper()}{words[1:]}."


def _who_gets_it(skill: Skill, owner: Creature, rules: Ruleset) -> str:
    reach = skill.targets
    if reach is None and not sides.is_for_foes(skill, rules):
        return "one ally" if skill.wakes else f"{owner.name}, or whoever is named,"
    reach = reach or Reach("enemies", 1)
    if reach.side == "me":
        return owner.name
    side = "characters" if reach.side == "enemies" and isinstance(owner, Enemy) else reach.side
    if reach.most is None:
        return f"each {_ONE_OF[side]}"
    return f"one {_ONE_OF[side]}" if reach.most == 1 else f"each of up to {reach.most} {side}"


def _what_they_get(skill: Skill, its_effects: Sequence[SkillEffect]) -> str:
    return " and ".join(effect.in_a_sentence(skill) for effect in its_effects)


def _save(skill: Skill) -> str:
    save = skill.save
    if save is None:
        return ""
    unless = f", unless they pass a {save.attribute} {save.difficulty} save"
    return f"{unless} for only half the damage" if skill.dice and not save.negates else unless


def _reach_in_words(reach: Reach) -> str:
    if reach.side == "me":
        return "its user"
    if reach.most is None:
        return f"all {reach.side}"
    return f"1 {_ONE_OF[reach.side]}" if reach.most == 1 else f"{reach.most} {reach.side}"


def _cost_in_words(skill: Skill) -> str:
    """Such as `2 Wava, 1 any`."""
    dice = Counter(flux.label if flux else "any" for flux in skill.cost)
    return ", ".join(f"{count} {label}" for label, count in dice.items())
