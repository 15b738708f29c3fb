"""Skills and items, the conditions that they give, and uses of them that have yet to land."""

from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta

from bot.dice.expression import Rolled
from bot.rules.state.basics import Count, Reference
from bot.rules.terms import DamageType, Flux, Pool


@dataclass(frozen=True, slots=True)
class Challenge:
    """A check that a skill calls for, such as DEX 12."""

    attribute: str
    difficulty: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Skill:
    """Something that a creature can do. An attack is a skill that only deals damage, and an item one with a count."""

    name: str = ""
    dice: str = ""
    """Its damage."""
    type: DamageType | None = None
    flux: Flux | None = None
    cost: tuple[Flux | None, ...] = ()
    """Flux Dice, with None for one of any type."""
    count: Count | None = None
    test: Challenge | None = None
    save: Challenge | None = None
    wakes: bool = False
    heal: str = ""
    pool: Pool | None = None
    cures: str = ""
    condition: "Condition | None" = None

    @property
    def is_item(self) -> bool:
        return self.count is not None

    @property
    def is_plain_attack(self) -> bool:
        """Whether it deals damage, and neither costs nor does anything else."""
        only_its_damage = Skill(name=self.name, dice=self.dice, type=self.type, flux=self.flux)
        return bool(self.dice) and self == only_its_damage

    @property
    def title(self) -> str:
        """What to call it after its user's name, even if it has no name of its own."""
        if self.name:
            return self.name
        if self.condition and not self.dice:
            return self.condition.name
        return "attack"


@dataclass(frozen=True, slots=True)
class Blow:
    """One use of a skill, with its dice rolled."""

    attacker: Reference
    skill: Skill
    rolled: Rolled
    targets: tuple[Reference, ...] = ()
    """Whom this blow strikes. With none, it takes its share of the whole attack's targets."""
    half: tuple[Reference, ...] | None = None
    """Who takes half from this blow. None means the same as for the whole attack."""
    healing: Rolled | None = None
    paid: tuple[Flux, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class PendingAttack:
    """A player's attack, skill, item or condition, all of which waits for a GM."""

    id: int = 0
    blows: tuple[Blow, ...]
    targets: tuple[Reference, ...]
    half: tuple[Reference, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Duration:
    """How long a condition lasts.

    At most one of `rounds`, `minutes`, `battle` and `until` is set. With none, it lasts until it is removed.
    """

    rounds: Count = 0
    minutes: Count = 0
    battle: bool = False
    until: Annotated[int, Meta(ge=0, lt=24 * 60)] | None = None
    """A time of day, in minutes past midnight. It becomes `minutes` when the condition is added."""
    dice: str = ""
    """Rolled when the condition is added, to multiply the rounds or minutes."""
    waited: Count = 0
    """The game minutes for which its rounds have waited for a battle."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Condition:
    """Something on a creature that may change its numbers, or hurt or heal it each round."""

    name: str
    lasts: Duration = Duration()
    defense: int = 0
    evade: int = 0
    checks: int = 0
    damage: Skill | None = None
    heal: str = ""
    pool: Pool | None = None
    added_by: Reference | None = None
    """The character of the player who added it."""

    @property
    def harms(self) -> bool:
        return bool(self.damage) or min(self.defense, self.evade, self.checks) < 0

    @property
    def helps(self) -> bool:
        return bool(self.heal) or max(self.defense, self.evade, self.checks) > 0


@dataclass(frozen=True, slots=True, kw_only=True)
class RememberedCondition:
    """The latest definition of a condition, which its name alone brings back."""

    id: int = 0
    condition: Condition
    secret: bool = False
    """It was defined on enemies alone, so its numbers are not for players."""
    by_gm: bool = True
