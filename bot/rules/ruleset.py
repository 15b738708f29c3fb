"""The shape and bounds of a ruleset. Its values are in default.toml, and nowhere else."""

from fractions import Fraction
from itertools import pairwise
from typing import Annotated, Literal

from msgspec import Meta, Struct

from bot import dice, limits
from bot.errors import Refusal
from bot.rules.terms import DamageType, Flux, Pool, WoundKind

Amount = Annotated[int, Meta(ge=0, le=limits.STAT)]
Positive = Annotated[int, Meta(ge=1, le=limits.STAT)]
Percent = Annotated[int, Meta(ge=0, le=100)]
Few = Annotated[int, Meta(ge=1, le=20)]
Sides = Annotated[int, Meta(ge=2, le=100)]
Danger = Annotated[int, Meta(ge=0, le=10)]
HourOfDay = Annotated[int, Meta(ge=0, le=23)]
RestHours = Annotated[int, Meta(ge=1, le=limits.REST_HOURS)]
Hours = Annotated[int, Meta(ge=1, le=limits.DAYS_PASSED * 24)]
Treatments = Annotated[int, Meta(ge=1, le=4)]
Attribute = Annotated[str, Meta(min_length=1, max_length=limits.ATTRIBUTE_LENGTH)]
Attributes = Annotated[tuple[Attribute, ...], Meta(max_length=limits.ATTRIBUTES)]
Text = Annotated[str, Meta(min_length=1, max_length=limits.NOTE_LENGTH)]
Row = tuple[Fraction, Fraction, Fraction, Fraction, Fraction, Fraction]

EXTREME_ROLLS: tuple[dice.Roll, ...] = (lambda sides: 1, lambda sides: max(1, sides - 1))
"""Rolls that try dice out, all low and all high. The high one stops short of the top face, on which a die explodes."""


def _require(holds: bool, problem: str) -> None:
    if not holds:
        raise ValueError(problem)


def _require_dice(key: str, text: str) -> None:
    """Rejects text that is not dice, or that is out of bounds at either extreme, so that none fails during play."""
    try:
        expression = dice.parse(text)
        for extreme in EXTREME_ROLLS:
            limits.within("The result", expression.roll(extreme).total, -limits.STAT)
    except Refusal as refusal:
        raise ValueError(f"{key} must be dice. {refusal}") from None


class Section(Struct, frozen=True, forbid_unknown_fields=True):
    """One table of default.toml, where a comment explains each key."""


class Characters(Section, frozen=True):
    default_focus: Annotated[int, Meta(ge=0, le=limits.FOCUS)]
    default_speed: Amount
    fhp_fades_after_hours: Hours
    revived_hp: Positive


class FluxTable(Section, frozen=True):
    ivris: Row
    wava: Row
    voltik: Row
    fenil: Row
    nirum: Row
    lumir: Row


class FluxRules(Section, frozen=True):
    effectiveness: bool
    dice: Literal["tracked", "declared"]
    faces: Annotated[tuple[Flux, ...], Meta(max_length=100)]
    table: FluxTable

    def __post_init__(self) -> None:
        _require(set(self.faces) == set(Flux), "faces must show each of the six types")

    def multiplier(self, attack: Flux, target: Flux) -> Fraction:
        """The factor on damage of one Flux type, against an affinity of another."""
        row: Row = getattr(self.table, attack)
        return row[target.position]


class Wounds(Section, frozen=True):
    effect_on_collapse: Literal["gm picks", "rolled"]
    default_kind: WoundKind
    treatments: tuple[Treatments, Treatments, Treatments, Treatments]
    speed_loss: tuple[Amount, Amount, Amount, Amount]
    max_hp_loss_percent: tuple[Percent, Percent, Percent, Percent]
    max_fhp_loss_percent: tuple[Percent, Percent, Percent, Percent]
    vulnerability: tuple[Fraction, Fraction, Fraction, Fraction]
    attribute_penalty: tuple[Amount, Amount, Amount, Amount]
    lowest_max_hp: Positive
    categories: Annotated[dict[Attribute, Attributes], Meta(max_length=limits.ATTRIBUTES)]


class Rescue(Section, frozen=True):
    dice: Few
    hp: str
    fhp_share: Fraction
    focus_share: Fraction
    speed_share: Fraction

    def __post_init__(self) -> None:
        _require_dice("hp", self.hp)
        for key in ("fhp_share", "focus_share", "speed_share"):
            _require(getattr(self, key) <= 1, f"{key} must be from 0 to 1")


class ClockRules(Section, frozen=True):
    start_day: Positive
    start_hour: HourOfDay
    day_turns_at: HourOfDay
    night_starts_at: HourOfDay
    dawn: HourOfDay
    dusk: HourOfDay

    def __post_init__(self) -> None:
        _require(self.night_starts_at != self.day_turns_at, "night_starts_at and day_turns_at must differ")


class Tension(Section, frozen=True):
    pool_size: Few
    die: Sides
    complication_on: Positive
    dice_when_empty: Few
    roll: Literal["one die", "whole pool"]
    safe_rest_empties: bool
    complications: Annotated[tuple[Text, ...], Meta(max_length=limits.COMPLICATIONS)]

    def __post_init__(self) -> None:
        _require(self.complication_on <= self.die, "complication_on must be a face of the die")


class RestRules(Section, frozen=True):
    default_hours: RestHours
    block_hours: RestHours
    max_danger: Danger
    safe_up_to_danger: Danger
    heal_percent: Percent
    inn_heal_percent: Percent
    least_heal: Amount
    healing_hours_a_day: Annotated[int, Meta(ge=0, le=24)]


class Treatment(Section, frozen=True):
    rest_hours: RestHours
    attempts_a_day: Few
    attempts_held: Few
    die: Sides
    difficulty: tuple[Amount, Amount, Amount, Amount]
    injury_attribute: Attribute
    trauma_attribute: Attribute

    def attribute(self, kind: WoundKind) -> str:
        """The attribute that is rolled to treat this kind of wound."""
        return self.injury_attribute if kind is WoundKind.INJURY else self.trauma_attribute


class Fatigue(Section, frozen=True):
    day_hours: Hours
    hunger_penalty: Percent
    sleepless_penalty: Percent
    exhausted_at: Annotated[int, Meta(ge=1, le=100)]
    dies_after_hours: Hours
    sleep_hours: RestHours
    rations_a_day: Annotated[int, Meta(ge=1, le=100)]


class Checks(Section, frozen=True):
    die: Sides
    fumble_on: Amount

    def __post_init__(self) -> None:
        _require(self.fumble_on <= self.die, "fumble_on must be 0 or a face of the die")


class Falls(Section, frozen=True):
    damage_type: DamageType
    heights: Annotated[tuple[Fraction, ...], Meta(max_length=20)]
    damage: tuple[str, ...]
    down_from: Fraction
    death_from: Fraction

    def __post_init__(self) -> None:
        _require(len(self.heights) == len(self.damage), "heights and damage must be lists of one length")
        _require(all(low < high for low, high in pairwise(self.heights)), "heights must rise")
        _require(self.down_from <= self.death_from, "down_from must not be above death_from")
        for text in self.damage:
            _require_dice("damage", text)


class Enemies(Section, frozen=True):
    hurt_above: Fraction
    bloodied_above: Fraction

    def __post_init__(self) -> None:
        _require(self.bloodied_above <= self.hurt_above <= 1, "hurt_above must be from bloodied_above to 1")


class Attacks(Section, frozen=True):
    evade_die: Sides
    highest_evade: Annotated[int, Meta(ge=0, le=limits.EVADE)]
    half: Fraction
    resistance: Fraction
    immunity: Fraction
    saved: Few


class Conditions(Section, frozen=True):
    damage_type: DamageType
    heal_pool: Pool
    rounds_wait_minutes: Positive
    brief_minutes: Amount
    stunning: Annotated[tuple[Text, ...], Meta(max_length=50)]


class Orders(Section, frozen=True):
    rescue_rolls: Few


class Skills(Section, frozen=True):
    kept: Few
    items_kept: Few


class Ruleset(Section, frozen=True):
    characters: Characters
    flux: FluxRules
    wounds: Wounds
    rescue: Rescue
    clock: ClockRules
    tension: Tension
    rest: RestRules
    treatment: Treatment
    fatigue: Fatigue
    checks: Checks
    falls: Falls
    enemies: Enemies
    attacks: Attacks
    conditions: Conditions
    orders: Orders
    skills: Skills
