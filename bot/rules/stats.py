"""Numbers that follow from a creature's state, and so are never stored."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Literal, TypeVar

from msgspec import Struct

from bot.errors import Refusal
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
    source: str
    value: int


def pools(creature: Creature, rules: Ruleset) -> Pools:
    return Pools(creature.hp, max_hp(creature, rules), creature.fhp, max_fhp(creature, rules), creature.thp)


def max_hp(creature: Creature, rules: Ruleset) -> int:
    percent = sum(_suffered(creature, Effect.MAX_HP, rules.wounds.max_hp_loss_percent))
    lowest = min(creature.max_hp, rules.wounds.lowest_max_hp)
    return max(lowest, creature.max_hp - creature.max_hp * percent // 100)


def max_fhp(creature: Creature, rules: Ruleset) -> int:
    percent = sum(_suffered(creature, Effect.MAX_FHP, rules.wounds.max_fhp_loss_percent))
    return max(0, creature.max_fhp - creature.max_fhp * percent // 100)


def cut_to_maxima(creature: C, rules: Ruleset) -> C:
    hp, fhp = min(creature.hp, max_hp(creature, rules)), min(creature.fhp, max_fhp(creature, rules))
    return replace(creature, hp=hp, fhp=fhp)


def focus(character: Character, rules: Ruleset) -> int:
    return int(character.focus * rules.rescue.focus_share) if character.hand.just_woken else character.focus


def speed(character: Character, rules: Ruleset) -> int:
    full = max(0, character.speed - sum(_suffered(character, Effect.SPEED, rules.wounds.speed_loss)))
    return int(full * rules.rescue.speed_share) if character.hand.just_woken else full


def defense(creature: Creature) -> int:
    return max(0, creature.defense + sum(condition.defense for condition in creature.conditions))


def evade(creature: Creature, rules: Ruleset) -> int:
    changed = creature.evade + sum(condition.evade for condition in creature.conditions)
    return max(0, min(rules.attacks.highest_evade, changed))


def from_conditions(creature: Creature, to: Literal["defense", "evade", "checks"]) -> tuple[Modifier, ...]:
    return tuple(Modifier(each.name, getattr(each, to)) for each in creature.conditions if getattr(each, to))


def vulnerabilities(creature: Creature, flux: Flux, rules: Ruleset) -> list[Fraction]:
    return [
        column(wound, rules.wounds.vulnerability)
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


def attributes(character: Creature) -> dict[str, int]:
    if not isinstance(character, Character):
        return character.attributes
    return {"CON": character.constitution, "INT": character.intelligence, **character.attributes}


def modifiers(character: Creature, attribute: str | None, rules: Ruleset) -> list[Modifier]:
    """All that goes on a test roll: the attribute, the wounds that hit it, fatigue and conditions."""
    found = []
    if attribute:
        name, sheet = _as_on_the_sheet(character, attribute), attributes(character)
        found.append(
            Modifier(
                name if name in sheet or isinstance(character, Enemy) else f"{name} (not on the sheet)",
                sheet.get(name, 0),
            )
        )
        for wound in _wounds(character, Effect.ATTRIBUTE):
            if any(_is_for(character, covered, name) for covered in _covered_by(wound, rules)):
                penalty = column(wound, rules.wounds.attribute_penalty)
                found.append(Modifier(f"{wound.severity.label} wound", -penalty))
    if isinstance(character, Character) and (tired := fatigue(character, rules)):
        found.append(Modifier("fatigue", tired))
    return [*found, *from_conditions(character, "checks")]


def require_one_attribute(character: Creature, typed: str) -> None:
    if len(fitting := _fitting(character, typed)) > 1:
        raise Refusal(f"On {character.name}’s sheet, “{typed}” could be {' or '.join(fitting)}. Say which.")


def total(modifiers: Sequence[Modifier]) -> int:
    return sum(modifier.value for modifier in modifiers)


def band(enemy: Enemy, rules: Ruleset) -> Band:
    share = Fraction(enemy.hp, enemy.max_hp)
    if share == 1:
        return Band.UNHURT
    if share > rules.enemies.hurt_above:
        return Band.HURT
    if share > rules.enemies.bloodied_above:
        return Band.BLOODIED
    return Band.NEAR_DEATH if share else Band.DEFEATED


def column(wound: Wound, row: Sequence[N]) -> N:
    """The treatments a wound has left pick its column in every wound table."""
    return row[wound.treatments_left - 1]


def _fitting(character: Creature, typed: str) -> list[str]:
    """An exact name wins."""
    fitting = [name for name in attributes(character) if names.same_attribute(typed, name)]
    return [name for name in fitting if names.key(name) == names.key(typed)][:1] or fitting


def _as_on_the_sheet(character: Creature, typed: str) -> str:
    return fitting[0] if len(fitting := _fitting(character, typed)) == 1 else typed.upper()


def _is_for(character: Creature, covered: str, attribute: str) -> bool:
    if not names.same_attribute(covered, attribute):
        return False
    return attribute not in attributes(character) or _as_on_the_sheet(character, covered) == attribute


def _covered_by(wound: Wound, rules: Ruleset) -> list[str]:
    categories = rules.wounds.categories.items()
    return [
        wound.detail,
        *(each for name, listed in categories if names.same_attribute(name, wound.detail) for each in listed),
    ]


def _wounds(creature: Creature, effect: Effect) -> list[Wound]:
    wounds = creature.wounds if isinstance(creature, Character) else ()
    return [wound for wound in wounds if wound.effect is effect]


def _suffered(creature: Creature, effect: Effect, row: Sequence[int]) -> list[int]:
    return [column(wound, row) for wound in _wounds(creature, effect)]
