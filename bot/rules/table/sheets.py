"""Creating, editing and removing characters and enemies."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, TypedDict

from msgspec import field as struct_field

from bot import dice, limits
from bot.errors import Refusal
from bot.rules import names, stats
from bot.rules.ability import require_alive
from bot.rules.combat import remembering, reserves, skills
from bot.rules.health import conditions
from bot.rules.health.rescue import go_down
from bot.rules.play import C, Play, Step
from bot.rules.purposes import Purpose
from bot.rules.state import Armor, Character, Creature, Enemy, Party, Skill
from bot.rules.summaries import Change
from bot.rules.survival import rations
from bot.rules.survival.fatigue import CameRound
from bot.rules.table.sheet_summaries import changes, summary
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


def create_character(play: Play, sheet: Sheet) -> Character:
    defaults = play.rules.characters
    fields: dict[str, Any] = {
        "focus": defaults.default_focus,
        "speed": defaults.default_speed,
        **_full(_with_attributes_changed(sheet, {})),
    }
    character = _admit(play, Character(id=play.new_id(), **fields))
    play.tell(Joined((character.name,), summary(character)), character)
    return character if character.hp else go_down(play, character)


class Withdrew(Step, frozen=True, tag="withdrew"):
    """An enemy that players know has gone into reserve."""

    name: str


def add_enemies(play: Play, sheet: Sheet, how_many: int = 1, remembered: Enemy | None = None) -> None:
    """Adds enemies of one kind. With no HP, it is the one remembered by that name. A name in use is numbered on."""
    limits.within("The count", how_many, 1, limits.ENEMIES, field="count")
    template = _enemy_template(sheet, remembered or remembering.enemy(play.party, sheet["name"]))
    # A number that counted the reserves would give them away.
    counted = [each for each in play.party.creatures if template.group or not reserves.is_unmet(each)]
    called = names.numbered_on(template.name, how_many, counted)
    known = play.scene.battle is not None and not template.group
    added = []
    for name in called:
        id = play.new_id()
        hp = _rolled_hp(play, id, template.hp_dice) or template.max_hp
        added.append(replace(template, id=id, name=name, known=known, max_hp=hp, hp=sheet.get("hp", hp)))
    play.tell(Joined(called, _as_added(template, added), enemy=True), *added)

    _renumber_hidden_enemies(play, called)
    for enemy in added:
        check_sheet(play, enemy)
        play.put(enemy)
    names.check_party(play.party)
    remembering.keep_enemy(play, template)
    if known:
        play.tell(reserves.Revealed(called), *added)


def _as_added(template: Enemy, added: Sequence[Enemy]) -> dict[str, str]:
    """The sheet that some new enemies share, with what each rolled for its HP."""
    shown = summary(template)
    if template.hp_dice:
        shown["Max HP"] = f"{template.hp_dice} ({', '.join(str(enemy.max_hp) for enemy in added)})"
    shown["Skills and items"] = ", ".join(each.name for each in template.skills_and_items) or "none"
    return shown


def edit(play: Play, before: Creature, sheet: Sheet) -> None:
    """Raising a maximum heals nothing. HP set to or from 0 goes down or wakes, with no wound."""
    before = play.current(before)
    if not sheet:
        raise Refusal("Name something to change, such as hp or defense.")
    if isinstance(before, Character) and sheet.keys() & {"hp", "fhp", "thp"}:
        require_alive(before)
    whole_list = sheet.get("attributes")
    sheet = _with_attributes_changed(sheet, before.attributes)
    fields: dict[str, Any] = dict(sheet)
    if isinstance(before, Enemy):
        if sheet.get("group") == "" and "name" not in sheet and play.scene.battle:
            fields["name"] = reserves.enter(play, [before])[0].name
        fields |= _what_follows_for_an_enemy(play, before, sheet)
    edited = replace(before, **fields)
    cut = stats.cut_to_maxima(edited, play.rules)
    after = _admit(play, replace(edited, hp=sheet.get("hp", cut.hp), fhp=sheet.get("fhp", cut.fhp)))
    old, new = stats.pools(before, play.rules), stats.pools(after, play.rules)
    pools = new if (old.max_hp, old.max_fhp) != (new.max_hp, new.max_fhp) else None
    was_full = (
        *([Pool.HP] if old.hp == old.max_hp == new.hp < new.max_hp and "hp" not in sheet else []),
        *([Pool.FHP] if old.fhp == old.max_fhp == new.fhp < new.max_fhp and "fhp" not in sheet and new.hp else []),
    )
    lost = {name: n for name, n in before.attributes.items() if name not in whole_list} if whole_list else {}
    play.tell(
        Edited(after.name, changes(before, after), pools, after.id, was_full, lost, enemy=isinstance(after, Enemy)),
        after,
    )
    if isinstance(before, Enemy) and isinstance(after, Enemy):
        remembering.follow_an_edit(play, before.name, after, sheet.keys())
        if before.known and not after.known:
            play.tell(Withdrew(before.name), after)
        elif after.known and not before.known:
            play.tell(reserves.Revealed((after.name,)), after)
    if not isinstance(after, Character):
        return
    if sheet.get("fhp"):
        after = play.put(replace(after, fhp_age_minutes=0))
    if before.hp and not after.hp:
        go_down(play, after)
    elif after.hp and not before.hp:
        play.put(replace(after, rescue=None))
        play.tell(CameRound(after.name, after.status), after)
    if isinstance(before, Character) and before.away:
        rations.feed_on_return(play, play.current(after))


def is_as_edited(party: Party, edit: Edited) -> bool:
    """Whether the creature's pools are still as that edit left them."""
    creature = party.creature(edit.creature)
    return creature is not None and stats.pools(creature, party.rules) == edit.pools


def lowers_a_maximum(edit: Edited) -> bool:
    return any(each.field in ("Max HP", "Max FHP") and int(each.after) < int(each.before) for each in edit.changes)


def still_lost(party: Party, edit: Edited) -> dict[str, int]:
    """The attributes that an edit left out, and that have not been put back."""
    character = party.character(edit.creature)
    return {name: value for name, value in edit.lost.items() if character and name not in character.attributes}


def remove(play: Play, creature: Creature) -> None:
    play.drop(creature.id)
    play.tell(Removed(creature.name, enemy=isinstance(creature, Enemy)), creature)


def within_bounds(field: str, value: int) -> int:
    label, lowest, highest = _BOUNDS[field]
    return limits.within(label, value, lowest, highest, field=field)


def check_sheet(play: Play, creature: Creature) -> None:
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
    if len({names.key(each.name) for each in creature.skills_and_items} - {""}) < len(creature.skills_and_items):
        raise Refusal(f"Each of {creature.name}’s skills and items needs a name of its own.")
    for skill in filter(None, (*creature.skills_and_items, creature.latest_attack)):
        skills.check(skill)
    if isinstance(creature, Character) and not creature.affinities:
        raise Refusal(f"{creature.name} needs at least one affinity, such as Wava.", field="affinities")
    limits.within("The number of attributes", len(creature.attributes), 0, limits.ATTRIBUTES)
    for attribute, modifier in creature.attributes.items():
        limits.within("The length of an attribute’s name", len(attribute), 1, limits.ATTRIBUTE_LENGTH)
        limits.within(attribute, modifier, -limits.STAT)


def _with_attributes_changed(sheet: Sheet, old: dict[str, int]) -> Sheet:
    """The sheet with a whole list of attributes, in place of its changes to the old one."""
    sheet = sheet.copy()
    if (changed := sheet.pop("attribute_changes", None)) is None:
        return sheet
    attributes = dict(old) if changed else {}
    for typed, modifier in changed.items():
        spellings = (name for name in old if names.is_a_usual_attribute(name) and names.same_attribute(name, typed))
        name = typed if typed in old else next(spellings, typed)
        if modifier is not None:
            attributes[name] = modifier
        elif attributes.pop(name, None) is None:
            raise Refusal(f"There is no {name} to remove. The attributes are {', '.join(old) or 'none'}.")
    return sheet | {"attributes": dict(sorted(attributes.items()))}


def _full(sheet: Sheet) -> dict[str, Any]:
    return {"hp": sheet["max_hp"], "fhp": sheet.get("max_fhp", 0), **sheet}


def _enemy_template(sheet: Sheet, remembered: Enemy | None) -> Enemy:
    if "max_hp" in sheet and "hp_dice" in sheet:
        raise Refusal("Give hp or hp_dice, and not both.", field="max_hp")
    if "max_hp" in sheet or "hp_dice" in sheet:
        return Enemy(**_full({"max_hp": 1, **_with_attributes_changed(sheet, {})}))
    if remembered is None:
        raise Refusal(f"I remember no enemy called “{sheet['name']}”, so give its hp or hp_dice.", field="max_hp")
    sheet = _with_attributes_changed(sheet, remembered.attributes)
    fields: dict[str, Any] = {"fhp": sheet.get("max_fhp", remembered.fhp), **sheet, "name": remembered.name}
    return replace(remembered, **fields)


def _rolled_hp(play: Play, enemy: int, hp_dice: str) -> int:
    return max(1, dice.parse(hp_dice).roll(play.dice_for(Purpose.MAX_HP, enemy)).total) if hp_dice else 0


def _what_follows_for_an_enemy(play: Play, enemy: Enemy, sheet: Sheet) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    if "max_hp" in sheet and "hp_dice" in sheet:
        raise Refusal("Give hp or hp_dice, and not both.", field="max_hp")
    if "max_hp" in sheet or "hp_dice" in sheet:
        hp_dice = sheet.get("hp_dice", "")
        fields |= {"hp_dice": hp_dice, "max_hp": _rolled_hp(play, enemy.id, hp_dice) or sheet["max_hp"]}
    if "latest_attack" in sheet:
        fields["repeats_latest"] = False
    if "group" in sheet:
        fields["sits_out"] = False
        fields["known"] = not sheet["group"] and (enemy.known or play.scene.battle is not None)
        fields["withdrawn"] = bool(sheet["group"]) and (enemy.known or enemy.withdrawn)
    return fields | ({"conditions": ()} if sheet.get("hp") == 0 else {})


def _admit(play: Play, creature: C) -> C:
    check_sheet(play, creature)
    if isinstance(creature, Character):
        _renumber_hidden_enemies(play, [creature.name])
    play.put(creature)
    names.check_party(play.party)
    return creature


def _renumber_hidden_enemies(play: Play, wanted: Sequence[str]) -> None:
    """Frees these names, since refusing one or numbering past it would tell players that the enemy exists."""
    claimants = [Enemy(name=name, hp=1, max_hp=1) for name in wanted]
    for enemy in play.party.enemies:
        if not enemy.known and names.key(enemy.name) in map(names.key, wanted):
            (free,) = names.numbered_on(enemy.name[: limits.NAME_LENGTH - 4], 1, [*play.party.creatures, *claimants])
            play.put(replace(enemy, name=free))
            play.tell(Edited(enemy.name, (Change("Name", enemy.name, free),), enemy=True), enemy)
