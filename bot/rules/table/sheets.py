"""Creating and removing characters and enemies, and checking their sheets."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, TypedDict

from msgspec import field as struct_field

from bot import dice, limits
from bot.errors import Refusal
from bot.rules import names, stats
from bot.rules.combat import named_skills, remembering, reserves, skills
from bot.rules.health import conditions
from bot.rules.health.rescue import go_down
from bot.rules.play import C, Play, Step
from bot.rules.purposes import Purpose
from bot.rules.state import Armor, Character, Creature, Enemy, Skill
from bot.rules.summaries import Change
from bot.rules.table.sheet_summaries import summary
from bot.rules.terms import Flux, Pool

_BOUNDS = {
    "max_hp": ("Max HP", 1, limits.STAT),
    "max_fhp": ("Max FHP", 0, limits.STAT),
    "hp": ("Current HP", 0, limits.STAT),
    "fhp": ("Current FHP", 0, limits.STAT),
    "thp": ("THP", 0, limits.STAT),
    "defense": ("Defense", 0, limits.STAT),
    "constitution": ("CON", -limits.STAT, limits.STAT),
    "intelligence": ("INT", -limits.STAT, limits.STAT),
    "focus": ("Focus", 0, limits.FOCUS),
    "speed": ("Speed", 0, limits.STAT),
    "evade": ("Evade", 0, limits.EVADE),
}


class Sheet(TypedDict, total=False):
    """The fields that someone has filled in."""

    name: str
    max_hp: int
    max_fhp: int
    defense: int
    armor: Armor | None
    affinities: tuple[Flux, ...]
    constitution: int
    intelligence: int
    attributes: dict[str, int]
    attribute_changes: dict[str, int | None]
    """Changes only the attributes that it names, where None removes one. Empty, it removes them all."""
    focus: int
    speed: int
    refreshes_fhp: bool
    away: bool
    player: int | None
    hp: int
    fhp: int
    thp: int
    evade: int
    resist: tuple[Flux, ...]
    immune: tuple[Flux, ...]
    skills: tuple[Skill, ...]
    items: tuple[Skill, ...]
    latest_attack: Skill | None
    npc: bool
    group: str
    hp_dice: str


class SheetStep(Step, frozen=True, kw_only=True):
    """Something that happened to a sheet. Players are not told of it if the sheet is an enemy's."""

    enemy: bool = False

    def for_players(self) -> Step | None:
        return None if self.enemy else self


class Joined(SheetStep, frozen=True, tag="joined"):
    names: tuple[str, ...]
    sheet: dict[str, str]


class Edited(SheetStep, frozen=True, tag="edited"):
    name: str
    changes: tuple[Change, ...]
    pools: stats.Pools | None = None
    """Set when a maximum has changed."""
    creature: int = 0
    was_full: tuple[Pool, ...] = ()
    """Pools that were full until their maximum rose."""
    lost: dict[str, int] = struct_field(default_factory=dict)
    """The attributes that a new list of them left out."""


class Removed(SheetStep, frozen=True, tag="removed"):
    name: str


class Withdrew(Step, frozen=True, tag="withdrew"):
    """An enemy that players know has gone into reserve."""

    name: str


def create_character(play: Play, sheet: Sheet) -> Character:
    """Adds a character, with full pools unless the sheet says otherwise. One at 0 HP starts out down."""
    defaults = play.rules.characters
    fields: dict[str, Any] = {
        "focus": defaults.default_focus,
        "speed": defaults.default_speed,
        **_with_full_pools(with_attributes_changed(sheet, {})),
    }
    character = admit(play, Character(id=play.new_id(), **fields))
    play.tell(Joined((character.name,), summary(character)), character)
    return character if character.hp else go_down(play, character)


def add_enemies(play: Play, sheet: Sheet, how_many: int = 1, remembered: Enemy | None = None) -> None:
    """Adds enemies of one kind. With no HP, it is the one remembered by that name. A name in use is numbered on."""
    limits.within("The count", how_many, 1, limits.ENEMIES, field="count")
    template = _enemy_template(sheet, remembered or remembering.enemy(play.party, sheet["name"]))
    template = with_its_attack_found(template, sheet)
    # A number that counted the reserves would give them away.
    counted = [each for each in play.party.creatures if template.group or not reserves.is_unmet(each)]
    new_names = names.numbered_on(template.name, how_many, counted)
    known = play.scene.battle is not None and not template.group
    added = []
    for name in new_names:
        id = play.new_id()
        hp = rolled_hp(play, id, template.hp_dice) or template.max_hp
        added.append(replace(template, id=id, name=name, known=known, max_hp=hp, hp=sheet.get("hp", hp)))
    play.tell(Joined(new_names, _as_added(template, added), enemy=True), *added)

    _renumber_hidden_enemies(play, new_names)
    for enemy in added:
        check_sheet(play, enemy)
        play.put(enemy)
    names.check_party(play.party)
    remembering.keep_enemy(play, template)
    if known:
        play.tell(reserves.Revealed(new_names), *added)


def _as_added(template: Enemy, added: Sequence[Enemy]) -> dict[str, str]:
    """The sheet that some new enemies share, with what each rolled for its HP."""
    shown = summary(template)
    if template.hp_dice:
        rolled = ", ".join(str(enemy.max_hp) for enemy in added)
        shown["Max HP"] = f"{template.hp_dice} ({rolled})"
    shown["Skills and items"] = ", ".join(each.name for each in template.skills_and_items) or "none"
    return shown


def remove(play: Play, creature: Creature) -> None:
    play.drop(creature.id)
    play.tell(Removed(creature.name, enemy=isinstance(creature, Enemy)), creature)


def within_bounds(field: str, value: int) -> int:
    """Returns a number for one field of a sheet, and refuses one that is out of its bounds."""
    label, lowest, highest = _BOUNDS[field]
    return limits.within(label, value, lowest, highest, field=field)


def check_sheet(play: Play, creature: Creature) -> None:
    """Refuses a creature with anything on its sheet that is out of bounds or missing."""
    names.check_name(creature.name)
    for field in _BOUNDS:
        within_bounds(field, getattr(creature, field, 0))
    limits.within(f"{creature.name}’s current HP", creature.hp, 0, stats.max_hp(creature, play.rules), field="hp")
    limits.within(f"{creature.name}’s current FHP", creature.fhp, 0, stats.max_fhp(creature, play.rules), field="fhp")
    limits.within("Armor", creature.armor.points if creature.armor else 0)
    limits.within("The number of conditions", len(creature.conditions), 0, limits.CONDITIONS)
    limits.within("The number of skills", len(creature.skills), 0, limits.SKILLS)
    limits.within("The kinds of item", len(creature.items), 0, limits.ITEMS)
    for condition in creature.conditions:
        conditions.check(condition)
    skill_names = [names.key(each.name) for each in creature.skills_and_items]
    if "" in skill_names or len(set(skill_names)) < len(skill_names):
        raise Refusal(f"Each of {creature.name}’s skills and items needs a name of its own.")
    for skill in filter(None, (*creature.skills_and_items, creature.latest_attack)):
        skills.check(skill)
        if len(skill.parts) > 1:
            raise Refusal(f"On a sheet, {skill.title} names other skills only in then and on_hit.")
    named_skills.check(creature)
    if isinstance(creature, Character) and not creature.affinities:
        raise Refusal(f"{creature.name} needs at least one affinity, such as Wava.", field="affinities")
    limits.within("The number of attributes", len(creature.attributes), 0, limits.ATTRIBUTES)
    for attribute, modifier in creature.attributes.items():
        limits.within("The length of an attribute’s name", len(attribute), 1, limits.ATTRIBUTE_LENGTH)
        limits.within(attribute, modifier, -limits.STAT)


def with_attributes_changed(sheet: Sheet, old: dict[str, int]) -> Sheet:
    """The sheet with a whole list of attributes, in place of its changes to the old one."""
    sheet = sheet.copy()
    attribute_changes = sheet.pop("attribute_changes", None)
    if attribute_changes is None:
        return sheet
    attributes = dict(old) if attribute_changes else {}
    for typed, modifier in attribute_changes.items():
        name = _as_already_spelled(typed, old)
        if modifier is not None:
            attributes[name] = modifier
        elif name in attributes:
            del attributes[name]
        else:
            raise Refusal(f"There is no {name} to remove. The attributes are {', '.join(old) or 'none'}.")
    sheet["attributes"] = dict(sorted(attributes.items()))
    return sheet


def _as_already_spelled(typed: str, attributes: dict[str, int]) -> str:
    """The name under which a usual attribute is already kept, such as DEX for DEXTERITY, or else the typed one."""
    if typed in attributes:
        return typed
    spellings = (name for name in attributes if names.is_a_usual_attribute(name) and names.same_attribute(name, typed))
    return next(spellings, typed)


def _with_full_pools(sheet: Sheet) -> dict[str, Any]:
    """The sheet's fields, with HP and FHP at their maxima unless it gives them."""
    return {"hp": sheet["max_hp"], "fhp": sheet.get("max_fhp", 0), **sheet}


def _enemy_template(sheet: Sheet, remembered: Enemy | None) -> Enemy:
    """The enemy that new ones are copies of. A sheet with HP defines it anew, and any other changes the remembered."""
    refuse_two_kinds_of_hp(sheet)
    if "max_hp" in sheet or "hp_dice" in sheet:
        return Enemy(**_with_full_pools({"max_hp": 1, **with_attributes_changed(sheet, {})}))
    if remembered is None:
        raise Refusal(f"I remember no enemy called “{sheet['name']}”, so give its hp or hp_dice.", field="max_hp")
    sheet = with_attributes_changed(sheet, remembered.attributes)
    fields: dict[str, Any] = {"fhp": sheet.get("max_fhp", remembered.fhp), **sheet, "name": remembered.name}
    return replace(remembered, **fields)


def with_its_attack_found(creature: C, sheet: Sheet) -> C:
    """The creature, with the skill that the sheet's attack names as its default, if that gives a name and no dice."""
    attack = sheet.get("latest_attack")
    if not attack or attack != Skill(name=attack.name):
        return creature
    return replace(creature, latest_attack=skills.find(creature, attack.name, creature.skills, "skill"))


def refuse_two_kinds_of_hp(sheet: Sheet) -> None:
    if "max_hp" in sheet and "hp_dice" in sheet:
        raise Refusal("Give hp or hp_dice, and not both.", field="max_hp")


def rolled_hp(play: Play, enemy_id: int, hp_dice: str) -> int | None:
    """Rolls an enemy's max HP, if it has dice for that."""
    if not hp_dice:
        return None
    rolled = dice.parse(hp_dice).roll(play.dice_for(Purpose.MAX_HP, enemy_id))
    return max(1, rolled.total)


def admit(play: Play, creature: C) -> C:
    """Puts a new or edited creature into the party, unless its sheet or its name is at fault."""
    check_sheet(play, creature)
    if isinstance(creature, Character):
        _renumber_hidden_enemies(play, [creature.name])
    play.put(creature)
    names.check_party(play.party)
    return creature


def _renumber_hidden_enemies(play: Play, wanted: Sequence[str]) -> None:
    """Renames each hidden enemy that has a wanted name.

    To refuse the name, or to number past it, would tell players that the enemy exists.
    """
    wanted_keys = {names.key(name) for name in wanted}
    claimants = [Enemy(name=name, hp=1, max_hp=1) for name in wanted]
    for enemy in play.party.enemies:
        if not enemy.known and names.key(enemy.name) in wanted_keys:
            with_room_for_a_number = enemy.name[: limits.NAME_LENGTH - 4]
            (free_name,) = names.numbered_on(with_room_for_a_number, 1, [*play.party.creatures, *claimants])
            play.put(replace(enemy, name=free_name))
            play.tell(Edited(enemy.name, (Change("Name", enemy.name, free_name),), enemy=True), enemy)
