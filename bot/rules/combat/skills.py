"""Defining skills and items, and finding one by its name."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, get_type_hints

from bot import dice, limits
from bot.errors import Refusal, slash
from bot.rules import names, stats
from bot.rules.combat import effects, remembering
from bot.rules.health import conditions
from bot.rules.names import key
from bot.rules.play import C, Play, Step
from bot.rules.state import Character, Condition, Creature, Duration, Enemy, Party, Skill, some_fields_of

_OF_ITS_CONDITION = {
    "lasts": "lasts",
    "defense": "defense",
    "evade": "evade",
    "checks": "checks",
    "round_damage": "damage",
    "round_heal": "heal",
    "round_pool": "pool",
}


if TYPE_CHECKING:
    SkillParts = dict[str, Any]
    """The parts that someone has given, of a skill itself and of its condition. An empty one is cleared."""
else:
    _CONDITION_PARTS = {part: get_type_hints(Condition)[field] for part, field in _OF_ITS_CONDITION.items()}
    SkillParts = some_fields_of("SkillParts", Skill, condition=str, **_CONDITION_PARTS)


class SkillChanged(Step, frozen=True, tag="skill_changed"):
    name: str
    before: Skill | None
    after: Skill | None
    enemy: bool = False

    def for_players(self) -> Step | None:
        return None if self.enemy else self


def define(
    play: Play, owner: Creature, name: str, parts: SkillParts, *, more: int | None = None, like: Skill | None = None
) -> None:
    """Adds a skill, or changes the parts given. With `more` it is an item, and a new one starts out `like` another."""
    owner = play.current(owner)
    old = called(owner, name)
    if key(name) in ("", "none"):
        raise Refusal("A skill or item needs a name, such as Cleave or Potion.")
    if old and old.is_item != (more is not None):
        kind, add = ("an item", slash("item add")) if old.is_item else ("a skill", slash("skill add"))
        raise Refusal(f"{owner.name}’s {old.name} is {kind}. Use {add} for it, or choose another name.")
    new = _with_parts(old or like or Skill(name=name), parts)
    if more is not None:
        had = old.count or 0 if old else 0
        new = replace(new, count=limits.within("The count", had + limits.within("The count", more)))
    elif new == Skill(name=new.name):
        raise Refusal(f"Say what {new.name} does, such as damage:1d8+2 or heal:2d4, or what it costs.")
    if new == old:
        raise Refusal(
            f"That is what {owner.name}’s {new.name} is already. Give a part to change, or none to clear one."
        )
    check(new)
    _refuse_a_negative_number(parts)
    _check_attributes(play, owner, new, parts)
    _put(play, owner, old, new)


def with_its_condition_recalled(party: Party, parts: SkillParts, *, by_gm: bool) -> SkillParts:
    """The parts, with what a condition does filled in if only a remembered name is given for it."""
    if not parts.get("condition") or parts.keys() & (_OF_ITS_CONDITION.keys() - {"lasts"}):
        return parts
    typed = Condition(name=parts["condition"], lasts=parts.get("lasts", Duration()))
    if (known := remembering.completed(party, typed, parts.get("lasts"), by_gm=by_gm)) == typed:
        return parts
    return parts | {part: getattr(known, field) for part, field in _OF_ITS_CONDITION.items()}


def item_like(party: Party, owner: Creature, name: str) -> Skill | None:
    """The item that a name alone stands for: the owner's, or else a companion's."""
    holders = (owner, *(party.enemies if isinstance(owner, Enemy) else ()), *party.characters)
    return next((item for each in holders if (item := called(each, name)) and item.is_item), None)


def remove(play: Play, owner: Creature, name: str, *, is_item: bool, count: int | None = None) -> None:
    """Forgets a skill or an item. With `count`, an item only loses so many, and stays known."""
    owner = play.current(owner)
    old = find(owner, name, owner.items if is_item else owner.skills, "item" if is_item else "skill")
    left = count and (old.count or 0) - limits.within(f"The {old.name} to remove", count, 1, max(1, old.count or 0))
    if count is not None and (not count or not old.count):
        raise Refusal(f"{owner.name} has {old.count} of {old.name}. Give a count from 1, or none to forget the item.")
    _put(play, owner, old, None if count is None else replace(old, count=left))


def remember(play: Play, owners: Sequence[Creature]) -> None:
    """Remembers enemies' skills with their name. Those of Goblin 2 alone leave the Goblin as it was.

    An item that was not just changed keeps its remembered count, however many have been used.
    """
    ids = {each.id for each in owners}
    changed = {step.after.name for step in play.steps if isinstance(step, SkillChanged) and step.after}
    for kind in dict.fromkeys(names.without_its_number(each.name)[0] for each in owners if isinstance(each, Enemy)):
        kin = [each for each in play.party.enemies if names.without_its_number(each.name)[0] == kind]
        meant = [each for each in kin if each.name == kind] or [each for each in kin if each.hp] or kin
        if all(each.id in ids for each in meant) and (template := remembering.enemy(play.party, kind)):
            as_prepared = {each.name: each for each in template.items if each.name not in changed}
            items = tuple(as_prepared.get(each.name, each) for each in meant[0].items)
            remembering.keep_enemy(play, replace(template, skills=meant[0].skills, items=items))


def called(owner: Creature, name: str) -> Skill | None:
    return next((each for each in owner.skills_and_items if key(each.name) == key(name)), None)


def find(owner: Creature, name: str, among: Sequence[Skill], kind: str) -> Skill:
    """The one with that name, or else the only one whose name begins that way."""
    found = [each for each in among if key(each.name) == key(name)]
    found = found or [each for each in among if key(each.name).startswith(key(name))]
    if len(found) != 1:
        theirs = ", ".join(each.name for each in among) or "none"
        add = slash("item add" if kind == "item" else "skill add")
        raise Refusal(f"{owner.name} has no {kind} called “{name}”. They have {theirs}. {add} defines one.")
    return found[0]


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
    """Refuses now what would otherwise fail in the middle of a fight."""
    limits.within("The length of a skill’s name", len(skill.name), 0, limits.NAME_LENGTH)
    limits.within("The length of what it cures", len(skill.cures), 0, limits.NAME_LENGTH)
    limits.within("The dice in a cost", len(skill.cost), 0, 0 if skill.is_item else limits.FOCUS)
    for challenge in filter(None, (skill.test, skill.save)):
        limits.within("A difficulty", challenge.difficulty)
    if skill.save and not any(effect.is_stopped_by_a_save for effect in effects.of(skill)):
        raise Refusal(f"A save halves damage and stops a condition, and {skill.name} has neither. Give it one.")
    for expression in filter(None, (skill.dice, skill.heal)):
        for extreme in (lambda sides: 1, lambda sides: max(1, sides - 1)):
            limits.within("A skill’s damage or healing", max(0, dice.parse(expression).roll(extreme).total))
    if skill.condition:
        conditions.check(skill.condition)


def _with_parts(skill: Skill, parts: SkillParts) -> Skill:
    """The skill with the parts that were given. Any part of a condition gives it one, by default of its own name."""
    own = {part: value for part, value in parts.items() if part not in ("condition", *_OF_ITS_CONDITION)}
    of_its_condition = {field: parts[part] for part, field in _OF_ITS_CONDITION.items() if part in parts}
    gives_it_something = any(value and value != Duration() for value in of_its_condition.values())
    name = parts.get("condition")
    if name == "" and gives_it_something:
        raise Refusal("condition:none clears the condition, so leave out what it does.")
    if name == "" or not (name or skill.condition or gives_it_something):
        return replace(skill, **own, condition=None)
    condition = skill.condition or Condition(name=skill.name)
    return replace(skill, **own, condition=replace(condition, name=name or condition.name, **of_its_condition))


def _refuse_a_negative_number(parts: SkillParts) -> None:
    for expression in map(dice.parse, filter(None, (parts.get("dice"), parts.get("heal")))):
        if not expression.count and (total := expression.roll(lambda sides: sides).total) < 0:
            raise Refusal(f"Damage or healing of {total} would count as 0. Give a number from 0.")


def _check_attributes(play: Play, owner: Creature, skill: Skill, parts: SkillParts) -> None:
    """Refuses a cost that no Focus roll could pay, and an attribute that is likely a slip."""
    if "cost" in parts and isinstance(owner, Character) and len(skill.cost) > owner.focus:
        raise Refusal(f"{skill.name} costs {len(skill.cost)} dice, and {owner.name} rolls only {owner.focus}.")
    for challenge, checkers in ((parts.get("test"), [owner]), (parts.get("save"), [owner, *play.party.characters])):
        known = list(dict.fromkeys(name for each in checkers for name in stats.attributes(each)))
        if challenge and not any(names.same_attribute(challenge.attribute, name) for name in known):
            if not names.is_a_usual_attribute(challenge.attribute):
                raise Refusal(
                    f"No sheet has {challenge.attribute}. Use {', '.join(known or ['DEX'])}, or add it to one first."
                )
        elif challenge:
            stats.require_one_attribute(owner, challenge.attribute)


def _put(play: Play, owner: Creature, old: Skill | None, new: Skill | None) -> None:
    owner = with_skill(play, owner, old, new)
    if old and owner.latest_attack and owner.latest_attack.name == old.name:
        owner = replace(owner, latest_attack=new if new and new.dice else None)
    play.put(owner)
    play.tell(SkillChanged(owner.name, old, new, isinstance(owner, Enemy)), owner)
