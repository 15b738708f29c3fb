"""Numbers that follow from a creature's state, and so are never stored."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Literal, TypeVar

from msgspec import Struct

from bot import dice
from bot.errors import Refusal, slash
from bot.rules import names
from bot.rules.play import C
from bot.rules.ruleset import Ruleset
from bot.rules.state import Character, Creature, Enemy, Wound
from bot.rules.terms import Band, Effect, Flux

N = TypeVar("N", int, Fraction)


class Pools(Struct, frozen=True, gc=False):
    """A creature's three pools, and its maxima as wounded."""

    hp: int
    max_hp: int
    fhp: int
    max_fhp: int
    thp: int


class Modifier(Struct, frozen=True):
    """Something that is added to a roll or a stat, and where it comes from."""

    source: str
    value: int


def pools(creature: Creature, rules: Ruleset) -> Pools:
    return Pools(creature.hp, max_hp(creature, rules), creature.fhp, max_fhp(creature, rules), creature.thp)


def max_hp(creature: Creature, rules: Ruleset) -> int:
    """Its max HP, less what its wounds take."""
    percent = sum(_suffered(creature, Effect.MAX_HP, rules.wounds.max_hp_loss_percent))
    lowest = min(creature.max_hp, rules.wounds.lowest_max_hp)
    return max(lowest, creature.max_hp - creature.max_hp * percent // 100)


def max_fhp(creature: Creature, rules: Ruleset) -> int:
    """Its max FHP, less what its wounds take."""
    percent = sum(_suffered(creature, Effect.MAX_FHP, rules.wounds.max_fhp_loss_percent))
    return max(0, creature.max_fhp - creature.max_fhp * percent // 100)


def cut_to_maxima(creature: C, rules: Ruleset) -> C:
    """The creature with no more HP or FHP than its wounds allow."""
    hp = min(creature.hp, max_hp(creature, rules))
    fhp = min(creature.fhp, max_fhp(creature, rules))
    return replace(creature, hp=hp, fhp=fhp)


def focus(character: Character, rules: Ruleset) -> int:
    """How many Flux Dice they roll. It is fewer in the round in which they are woken."""
    return int(character.focus * rules.rescue.focus_share) if character.hand.just_woken else character.focus


def speed(character: Character, rules: Ruleset) -> int:
    """Their Speed, less what their wounds take. It is lower in the round in which they are woken."""
    full = max(0, character.speed - sum(_suffered(character, Effect.SPEED, rules.wounds.speed_loss)))
    return int(full * rules.rescue.speed_share) if character.hand.just_woken else full


def defense(creature: Creature) -> int:
    """Its Defense, as its conditions change it."""
    return max(0, creature.defense + sum(condition.defense for condition in creature.conditions))


def evade(creature: Creature, rules: Ruleset) -> int:
    """Its Evade, as its conditions change it."""
    changed = creature.evade + sum(condition.evade for condition in creature.conditions)
    return max(0, min(rules.attacks.highest_evade, changed))


def from_conditions(creature: Creature, to: Literal["defense", "evade", "checks"]) -> tuple[Modifier, ...]:
    """What each of its conditions adds to one stat."""
    return tuple(Modifier(each.name, getattr(each, to)) for each in creature.conditions if getattr(each, to))


def vulnerabilities(creature: Creature, flux: Flux, rules: Ruleset) -> list[Fraction]:
    """The factors by which its wounds multiply damage of this Flux type."""
    return [
        value_for_wound(wound, rules.wounds.vulnerability)
        for wound in _wounds(creature, Effect.VULNERABILITY)
        if wound.detail == flux
    ]


def whole_days(minutes: int, rules: Ruleset) -> int:
    return minutes // (rules.fatigue.day_hours * 60)


def fatigue(character: Character, rules: Ruleset) -> int:
    """The penalty on all test rolls: 0 or less."""
    hunger = whole_days(character.hungry_minutes, rules) * rules.fatigue.hunger_penalty
    sleeplessness = whole_days(character.sleepless_minutes, rules) * rules.fatigue.sleepless_penalty
    return -min(hunger + sleeplessness, rules.fatigue.exhausted_at)


def attributes(creature: Creature) -> dict[str, int]:
    """All the attributes on its sheet. A character always has CON and INT."""
    if not isinstance(creature, Character):
        return creature.attributes
    return {"CON": creature.constitution, "INT": creature.intelligence, **creature.attributes}


def modifiers(creature: Creature, attribute: str | None, rules: Ruleset) -> list[Modifier]:
    """All that goes on a test roll: the attribute, the wounds that hit it, fatigue and conditions."""
    applying = []
    if attribute:
        name = _as_on_the_sheet(creature, attribute)
        applying.append(_from_the_sheet(creature, name))
        applying += _from_wounds(creature, name, rules)
    if isinstance(creature, Character):
        penalty = fatigue(creature, rules)
        if penalty:
            applying.append(Modifier("fatigue", penalty))
    applying += from_conditions(creature, "checks")
    return applying


def require_one_attribute(creature: Creature, typed: str) -> None:
    """Refuses a name that could mean several attributes on the sheet."""
    fitting = _attributes_fitting(creature, typed)
    if len(fitting) > 1:
        raise Refusal(f"On {creature.name}’s sheet, “{typed}” could be {' or '.join(fitting)}. Say which.")


def touches_the_sheet(creature: Creature, category: str, rules: Ruleset) -> bool:
    """Whether a wound of this category would hit any attribute that the creature has."""
    return any(_touches(creature, category, attribute, rules) for attribute in attributes(creature))


def categories_for(creature: Creature, rules: Ruleset) -> list[str]:
    """The rules' categories that would hit some attribute of the creature's."""
    return [name.upper() for name in rules.wounds.categories if touches_the_sheet(creature, name, rules)]


def dice_of(creature: Creature, text: str) -> dice.Dice:
    """Dice such as `1d10+STR`, with the modifiers on this creature's sheet. It refuses an attribute that is not there.

    An enemy has each of the usual attributes, at +0 unless its sheet says more.
    """

    def value_of(typed: str) -> int:
        require_one_attribute(creature, typed)
        name = _as_on_the_sheet(creature, typed)
        sheet = attributes(creature)
        is_an_enemy = isinstance(creature, Enemy)
        if name in sheet or (is_an_enemy and names.is_a_usual_attribute(name)):
            return sheet.get(name, 0)
        edit = slash("enemy edit" if is_an_enemy else "character edit")
        raise Refusal(
            f"{creature.name}’s sheet has no {name}. Write a number in its place, or add it with {edit} "
            f"attributes:{name} +2. If it is only a comment, put a # before it."
        )

    return dice.parse(text, attributes=True).with_attributes(value_of)


def total(modifiers: Sequence[Modifier]) -> int:
    return sum(modifier.value for modifier in modifiers)


def band(enemy: Enemy, rules: Ruleset) -> Band:
    """How hurt an enemy looks to players."""
    share = Fraction(enemy.hp, enemy.max_hp)
    if share == 1:
        return Band.UNHURT
    if share > rules.enemies.hurt_above:
        return Band.HURT
    if share > rules.enemies.bloodied_above:
        return Band.BLOODIED
    return Band.NEAR_DEATH if share else Band.DEFEATED


def value_for_wound(wound: Wound, row: Sequence[N]) -> N:
    """A wound's value in one row of the wound tables. The treatments that it has left pick the column."""
    return row[wound.treatments_left - 1]


def _from_the_sheet(creature: Creature, attribute: str) -> Modifier:
    sheet = attributes(creature)
    if attribute in sheet or isinstance(creature, Enemy):
        return Modifier(attribute, sheet.get(attribute, 0))
    return Modifier(f"{attribute} (not on the sheet)", 0)


def _from_wounds(creature: Creature, attribute: str, rules: Ruleset) -> list[Modifier]:
    return [
        Modifier(f"{wound.severity.label} wound", -value_for_wound(wound, rules.wounds.attribute_penalty))
        for wound in _wounds(creature, Effect.ATTRIBUTE)
        if _touches(creature, wound.detail, attribute, rules)
    ]


def _attributes_fitting(creature: Creature, typed: str) -> list[str]:
    """The attributes on the sheet that a typed name could mean. An exact name wins."""
    fitting = [name for name in attributes(creature) if names.same_attribute(typed, name)]
    for name in fitting:
        if names.key(name) == names.key(typed):
            return [name]
    return fitting


def _as_on_the_sheet(creature: Creature, typed: str) -> str:
    """The sheet's spelling of an attribute, or the typed name in capitals if no single one fits."""
    fitting = _attributes_fitting(creature, typed)
    return fitting[0] if len(fitting) == 1 else typed.upper()


def _stands_for(creature: Creature, name: str, attribute: str) -> bool:
    """Whether a name means this attribute, and not a similar one on the same sheet."""
    if not names.same_attribute(name, attribute):
        return False
    return attribute not in attributes(creature) or _as_on_the_sheet(creature, name) == attribute


def _touches(creature: Creature, category: str, attribute: str, rules: Ruleset) -> bool:
    """Whether a wound's category hits an attribute: the one of that name, or one that the rules list under it."""
    covered = [category]
    for name, members in rules.wounds.categories.items():
        if names.same_attribute(name, category):
            covered += members
    return any(_stands_for(creature, each, attribute) for each in covered)


def _wounds(creature: Creature, effect: Effect) -> list[Wound]:
    wounds = creature.wounds if isinstance(creature, Character) else ()
    return [wound for wound in wounds if wound.effect is effect]


def _suffered(creature: Creature, effect: Effect, row: Sequence[int]) -> list[int]:
    """What each of its wounds with this effect costs it, by one row of the wound tables."""
    return [value_for_wound(wound, row) for wound in _wounds(creature, effect)]
