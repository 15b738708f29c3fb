"""The skills and items that a creature has: finding one by its name, and keeping each within bounds."""

from collections.abc import Sequence
from dataclasses import replace

import msgspec

from bot import dice, limits
from bot.errors import Refusal, slash
from bot.rules import names
from bot.rules.combat import effects
from bot.rules.health import conditions
from bot.rules.names import key
from bot.rules.play import C, Play
from bot.rules.ruleset import EXTREME_ROLLS
from bot.rules.state import Creature, Skill


def called(owner: Creature, name: str) -> Skill | None:
    """The owner's skill or item with this whole name, if they have one."""
    return next((each for each in owner.skills_and_items if key(each.name) == key(name)), None)


def held_as(owner: Creature, name: str) -> Skill | None:
    """As `called`, but an item may be named in the singular or the plural."""
    in_any_number = (item for item in owner.items if names.same_but_for_number(item.name, name))
    return called(owner, name) or next(in_any_number, None)


def find(owner: Creature, name: str, among: Sequence[Skill], kind: str) -> Skill:
    """The skill with that name, or else the only one whose name begins that way. A refusal calls it a `kind`."""
    exact = [each for each in among if key(each.name) == key(name)]
    matches = exact or [each for each in among if key(each.name).startswith(key(name))]
    matches = matches or [each for each in among if each.is_item and names.same_but_for_number(each.name, name)]
    if len(matches) > 1:
        raise Refusal(f"“{name}” could be {' or '.join(each.name for each in matches)}. Say which.")
    if not matches:
        theirs = ", ".join(each.name for each in among) or "none"
        add = slash("item add" if kind == "item" else "skill add")
        raise Refusal(f"{owner.name} has no {kind} called “{name}”. They have {theirs}. {add} defines one.")
    return matches[0]


def with_skill(play: Play, owner: C, old: Skill | None, new: Skill | None) -> C:
    """The owner with one skill or item in place of another. It refuses one too many."""
    held = [new if each is old else each for each in owner.skills_and_items]
    if new and not old:
        _require_room(play, owner, new)
        held.append(new)
    return replace(
        owner,
        skills=tuple(each for each in held if each and not each.is_item),
        items=tuple(each for each in held if each and each.is_item),
    )


def _require_room(play: Play, owner: Creature, new: Skill) -> None:
    kind = "item" if new.is_item else "skill"
    held = owner.items if new.is_item else owner.skills
    most = play.rules.skills.items_kept if new.is_item else play.rules.skills.kept
    if len(held) >= most:
        remove = slash(f"{kind} remove")
        raise Refusal(f"{owner.name} has {most} kinds of {kind}, which is the limit. {remove} makes room.")


def check(skill: Skill) -> None:
    """Refuses a skill that is out of bounds or makes no sense, so that none fails in the middle of a fight."""
    try:
        # A number out of its field's bounds could be saved, and would then keep the party from loading.
        msgspec.convert(msgspec.to_builtins(skill), Skill)
    except msgspec.ValidationError:
        raise Refusal(f"A number in {skill.title} is out of bounds. Give one from 0.") from None
    limits.within("The length of a skill’s name", len(skill.name), 0, limits.NAME_LENGTH)
    limits.within("The length of what it cures", len(skill.cures), 0, limits.NAME_LENGTH)
    limits.within("The dice in a cost", len(skill.cost), 0, 0 if skill.is_item else limits.FOCUS)
    for challenge in filter(None, (skill.test, skill.save)):
        limits.within("A difficulty", challenge.difficulty)
    if skill.save and not any(effect.is_stopped_by_a_save for effect in effects.in_skill(skill)):
        raise Refusal(
            f"A save halves damage and stops a condition or a wound, and {skill.name} has none of them. Give it one."
        )
    for expression in filter(None, (skill.dice, skill.heal)):
        for extreme in EXTREME_ROLLS:
            limits.within(
                "A skill’s damage or healing", max(0, dice.parse(expression, attributes=True).roll(extreme).total)
            )
    if skill.condition:
        conditions.check(
            conditions.in_figures(skill.condition, lambda text: dice.parse(text, attributes=True).in_figures)
        )
    if skill.targets and skill.targets.most:
        limits.within("The number of targets", skill.targets.most, 1, limits.ENEMIES)
    if skill.limit and skill.is_item:
        raise Refusal(f"{skill.name} is an item, which has a count and no limit of uses.")
    if (skill.limit is None) != (skill.uses_left is None):
        raise Refusal(f"{skill.name} needs both a limit and uses_left, or neither.")
    if skill.limit:
        limits.within(f"The uses left of {skill.name}", skill.uses_left or 0, 0, skill.limit.uses)
    if skill.condition and skill.condition.lasts.save_ends and not skill.save:
        raise Refusal(f"For a save to end {skill.condition.name}, {skill.title} needs one, such as save:CON 12.")
    if skill.reusable and not skill.is_item:
        raise Refusal(f"Only an item can be reusable, and {skill.name} is a skill.")
