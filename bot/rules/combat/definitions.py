"""Defining, changing and forgetting skills and items."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, get_type_hints

from bot import dice, limits
from bot.errors import Refusal, slash
from bot.rules import names, stats
from bot.rules.combat import effects, named_skills, remembering, sides, uses, wording
from bot.rules.combat.skills import called, check, find, held_as, with_skill
from bot.rules.names import key
from bot.rules.play import Play, Step
from bot.rules.ruleset import Ruleset
from bot.rules.state import Character, Condition, Creature, Duration, Enemy, Party, Skill, some_fields_of

_SAVES_OF_OTHER_GAMES = ("will", "ref", "reflex", "fort", "fortitude")
_OF_ITS_CONDITION = {
    "lasts": "lasts",
    "defense": "defense",
    "evade": "evade",
    "checks": "checks",
    "round_damage": "damage",
    "round_heal": "heal",
    "round_pool": "pool",
    "stuns": "stuns",
    "bonus": "bonus",
}
"""The parts of a skill that describe its condition, each with the field of `Condition` that it fills."""


if TYPE_CHECKING:
    SkillParts = dict[str, Any]
    """The parts that someone has given, of a skill itself and of its condition. An empty one is cleared."""
else:
    _CONDITION_PARTS = {part: get_type_hints(Condition)[field] for part, field in _OF_ITS_CONDITION.items()}
    SkillParts = some_fields_of("SkillParts", Skill, condition=str, **_CONDITION_PARTS)


class SkillChanged(Step, frozen=True, tag="skill_changed"):
    """A skill or item was added, changed or forgotten. None stands for one that is not there."""

    name: str
    before: Skill | None
    after: Skill | None
    enemy: bool = False
    sentence: str = ""
    """Who now gets what. It only words `after`, and so two steps that differ in it are still equal."""

    def _what_it_says(self) -> tuple[object, ...]:
        return self.name, self.before, self.after, self.enemy

    def for_players(self) -> Step | None:
        return None if self.enemy else self


def define(
    play: Play, owner: Creature, name: str, parts: SkillParts, *, more: int | None = None, like: Skill | None = None
) -> None:
    """Adds a skill, or changes the parts given. With `more` it is an item, and a new one starts out `like` another."""
    owner = play.current(owner)
    old = called(owner, name) if more is None else held_as(owner, name)
    if key(name) in ("", "none"):
        raise Refusal("A skill or item needs a name, such as Cleave or Potion.")
    if old and old.is_item != (more is not None):
        kind = "an item" if old.is_item else "a skill"
        add = slash("item add" if old.is_item else "skill add")
        raise Refusal(f"{owner.name}’s {old.name} is {kind}. Use {add} for it, or choose another name.")
    new = with_parts(old or like or Skill(name=name), parts)
    new = named_skills.with_whole_names(owner, new)
    new = _saying_if_it_stuns(new, play.rules)
    if new.limit != (old and old.limit):
        new = replace(new, uses_left=new.limit.uses if new.limit else None)
    if more is not None:
        count = limits.within("The count", more)
        if old and old.count:
            count = limits.within("The count", old.count + more)
        new = replace(new, count=count)
    elif new == Skill(name=new.name):
        raise Refusal(f"Say what {new.name} does, such as damage:1d8+2 or heal:2d4, or what it costs.")
    if new == old:
        raise Refusal(
            f"That is what {owner.name}’s {new.name} is already. Give a part to change, or none to clear one."
        )
    check(new)
    _refuse_a_negative_number(parts)
    _check_against_sheets(play, owner, new, parts)
    _put(play, owner, old, new)


def with_its_condition_recalled(party: Party, parts: SkillParts, *, by_gm: bool) -> SkillParts:
    """The parts, with what a condition does filled in if only a remembered name is given for it."""
    says_what_it_does = any(part in parts for part in _OF_ITS_CONDITION if part != "lasts")
    if not parts.get("condition") or says_what_it_does:
        return parts
    typed = Condition(name=parts["condition"], lasts=parts.get("lasts", Duration()))
    recalled = remembering.completed(party, typed, parts.get("lasts"), by_gm=by_gm)
    if recalled == typed:
        return parts
    return parts | {part: getattr(recalled, field) for part, field in _OF_ITS_CONDITION.items()}


def _saying_if_it_stuns(skill: Skill, rules: Ruleset) -> Skill:
    """The skill, made to say that its condition stuns if a sheet would otherwise list that as a boon for its user."""
    as_used = sides.as_used(skill, rules)
    return skill if effects.for_its_user(skill) == effects.for_its_user(as_used) else as_used


def item_like(party: Party, owner: Creature, name: str) -> Skill | None:
    """The item that a name alone stands for: the owner's, or else a companion's."""
    fellow_enemies = party.enemies if isinstance(owner, Enemy) else ()
    for holder in (owner, *fellow_enemies, *party.characters):
        item = held_as(holder, name)
        if item and item.is_item:
            return item
    return None


def remove(play: Play, owner: Creature, name: str, *, is_item: bool, count: int | None = None) -> None:
    """Forgets a skill or an item. With `count`, an item only loses so many, and stays known."""
    owner = play.current(owner)
    old = find(owner, name, owner.items, "item") if is_item else find(owner, name, owner.skills, "skill")
    if count is None:
        _put(play, owner, old, None)
        return
    held = old.count or 0
    if count:
        limits.within(f"The {old.name} to remove", count, 1, max(1, held))
    if not count or not held:
        raise Refusal(f"{owner.name} has {old.count} of {old.name}. Give a count from 1, or none to forget the item.")
    _put(play, owner, old, replace(old, count=held - count))


def remember(play: Play, owners: Sequence[Creature]) -> None:
    """Remembers enemies' skills with their name. Those of Goblin 2 alone leave the Goblin as it was.

    An item that was not just changed keeps its remembered count, however many have been used.
    """
    owner_ids = {owner.id for owner in owners}
    just_changed = {step.after.name for step in play.steps if isinstance(step, SkillChanged) and step.after}
    kinds = dict.fromkeys(_kind_of(owner) for owner in owners if isinstance(owner, Enemy))
    for kind in kinds:
        examples = _examples_of(play.party, kind)
        template = remembering.enemy(play.party, kind)
        if template and all(enemy.id in owner_ids for enemy in examples):
            as_prepared = {item.name: item for item in template.items if item.name not in just_changed}
            items = tuple(as_prepared.get(item.name, item) for item in examples[0].items)
            attack = template.latest_attack
            if attack and attack.name:
                attack = called(examples[0], attack.name)
            remembering.keep_enemy(
                play, replace(template, skills=examples[0].skills, items=items, latest_attack=attack)
            )


def _kind_of(enemy: Enemy) -> str:
    kind, _ = names.without_its_number(enemy.name)
    return kind


def _examples_of(party: Party, kind: str) -> list[Enemy]:
    """The enemies that stand for a kind: the one with no number, or else those undefeated, or else all of them."""
    kin = [enemy for enemy in party.enemies if _kind_of(enemy) == kind]
    unnumbered = [enemy for enemy in kin if enemy.name == kind]
    undefeated = [enemy for enemy in kin if enemy.hp]
    return unnumbered or undefeated or kin


def with_parts(skill: Skill, parts: SkillParts) -> Skill:
    """The skill with the parts that were given. Any part of a condition gives it one, by default of its own name."""
    own = {part: value for part, value in parts.items() if part not in ("condition", *_OF_ITS_CONDITION)}
    of_its_condition = {field: parts[part] for part, field in _OF_ITS_CONDITION.items() if part in parts}
    gives_it_something = any(value and value != Duration() for value in of_its_condition.values())
    name = parts.get("condition")
    clears_it = name == ""
    if clears_it and gives_it_something:
        raise Refusal("condition:none clears the condition, so leave out what it does.")
    has_a_condition = name or skill.condition or gives_it_something
    if clears_it or not has_a_condition:
        return replace(skill, **own, condition=None)
    condition = skill.condition or Condition(name=skill.name)
    return replace(skill, **own, condition=replace(condition, name=name or condition.name, **of_its_condition))


def _refuse_a_negative_number(parts: SkillParts) -> None:
    for text in filter(None, (parts.get("dice"), parts.get("heal"))):
        amount = dice.parse(text, attributes=True)
        if amount.count or amount.attributes:
            continue
        total = amount.roll(lambda sides: sides).total
        if total < 0:
            raise Refusal(f"Damage or healing of {total} would count as 0. Give a number from 0.")


def _check_against_sheets(play: Play, owner: Creature, skill: Skill, parts: SkillParts) -> None:
    """Refuses a cost that no Focus roll could pay, and an attribute that is likely a slip."""
    if "cost" in parts and isinstance(owner, Character) and len(skill.cost) > owner.focus:
        raise Refusal(f"{skill.name} costs {len(skill.cost)} dice, and {owner.name} rolls only {owner.focus}.")
    if parts:
        uses.by(owner, skill)
    if parts.get("test"):
        _check_attribute(owner, parts["test"].attribute, sheets=[owner])
    if parts.get("save"):
        _check_attribute(owner, parts["save"].attribute, sheets=[owner, *play.party.characters])


def _check_attribute(owner: Creature, attribute: str, sheets: Sequence[Creature]) -> None:
    """Refuses an attribute that could mean two of the owner's, or that is neither usual nor on one of the sheets."""
    known = list(dict.fromkeys(name for creature in sheets for name in stats.attributes(creature)))
    if any(names.same_attribute(attribute, name) for name in known):
        stats.require_one_attribute(owner, attribute)
    elif not (names.is_a_usual_attribute(attribute) or key(attribute) in _SAVES_OF_OTHER_GAMES):
        choices = ", ".join(known or ["DEX"])
        raise Refusal(f"No sheet has {attribute}. Use {choices}, or add it to one first.")


def _put(play: Play, owner: Creature, old: Skill | None, new: Skill | None) -> None:
    """Gives the owner one skill in place of another, and tells of it. Their default attack follows the change."""
    owner = with_skill(play, owner, old, new)
    if old and owner.latest_attack and owner.latest_attack.name == old.name:
        owner = replace(owner, latest_attack=new if new and (new.dice or new.then) else None)
    named_skills.check(owner)
    play.put(owner)
    sentence = wording.as_a_sentence(named_skills.linked(owner, new), owner, play.rules) if new else ""
    play.tell(SkillChanged(owner.name, old, new, isinstance(owner, Enemy), sentence), owner)
