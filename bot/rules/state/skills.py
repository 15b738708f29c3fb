"""Skills and items, the conditions that they give, and uses of them that have yet to land."""

from dataclasses import dataclass
from typing import Annotated, Literal

from msgspec import Meta

from bot.dice import parse
from bot.dice.expression import Rolled
from bot.rules.state.basics import Count, Reference
from bot.rules.terms import DamageType, Flux, Pool


@dataclass(frozen=True, slots=True)
class Challenge:
    """A check that a skill calls for, such as DEX 12."""

    attribute: str
    difficulty: int
    negates: bool = False
    """Whether passing it as a save avoids all the damage, and not half."""


@dataclass(frozen=True, slots=True)
class Reach:
    """Whom one use of a skill is for, seen from its user's side. An ally may be the user."""

    side: Literal["me", "allies", "enemies"]
    most: Annotated[int, Meta(ge=1)] | None = None
    """How many at most. None means all of that side."""


@dataclass(frozen=True, slots=True)
class Limit:
    """How often a skill can be used before it has to come back."""

    per: Literal["day", "battle", "rest", "recharge"]
    uses: Annotated[int, Meta(ge=1, le=100)] = 1
    lowest_face: Annotated[int, Meta(ge=1, le=6)] = 6
    """The least on a d6 that brings back a recharge."""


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
    targets: Reach | None = None
    """With none, it goes to one creature, or to as many as are named."""
    reusable: bool = False
    """Whether it is an item that is not used up."""
    wounds: bool = False
    limit: Limit | None = None
    uses_left: Count | None = None
    """Set if it has a limit."""
    then: tuple[str, ...] = ()
    """The names of its owner's skills that are used after it, in order."""
    on_hit: str = ""
    """The name of its owner's skill that also lands on whoever it hurts."""
    then_skills: tuple["Skill", ...] = ()
    on_hit_skill: "Skill | None" = None
    """The skills behind those names. A sheet keeps only the names, and `named_skills.linked` fills these in."""

    @property
    def deals_damage(self) -> bool:
        """Whether it does so itself, or, once it is linked, through the skills that follow it."""
        return bool(self.dice) or any(each.dice for each in self.then_skills)

    @property
    def parts(self) -> tuple["Skill", ...]:
        """Itself and each skill that is linked to it, in the order in which they land. A blow's `part` is its place."""
        on_hit = (self.on_hit_skill,) if self.on_hit_skill else ()
        return self, *on_hit, *(part for each in self.then_skills for part in each.parts)

    @property
    def is_item(self) -> bool:
        return self.count is not None

    @property
    def is_used_up(self) -> bool:
        """Whether it is an item of which each use takes one."""
        return self.is_item and not self.reusable

    @property
    def is_free(self) -> bool:
        """Whether using it takes no dice, no item and none of a limited number of uses."""
        return not (self.cost or self.limit or self.is_used_up)

    @property
    def is_plain_attack(self) -> bool:
        """Whether it deals damage, and neither costs nor does anything else."""
        only_its_damage = Skill(name=self.name, dice=self.dice, type=self.type, flux=self.flux)
        return bool(self.dice) and self == only_its_damage

    @property
    def is_a_bare_condition(self) -> bool:
        """Whether it stands for a player's `/condition add`, which is no use of a skill, and no attack."""
        return not (self.name or self.dice)

    @property
    def title(self) -> str:
        """What to call it after its user's name, even if it has no name of its own."""
        if self.name:
            return self.name
        if self.condition and not self.dice:
            return self.condition.name
        return "attack"

    @property
    def noun(self) -> str:
        """What a remark calls a use of it: an attack if it has damage, and otherwise its title."""
        return "attack" if self.dice else self.title


def mark_of_part(part: int) -> tuple[str, ...]:
    """What sets the dice of one part of a use apart. The first part needs nothing."""
    return (f"part {part}",) if part else ()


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
    used_up: Count = 1
    """How many it took, if the skill is an item."""
    bonuses: tuple["Condition", ...] = ()
    """The conditions that changed its attacker's damage when it was made."""
    part: Count = 0
    """Its place among the parts of the whole use, which keeps its dice apart from theirs."""
    on_hit: "Blow | None" = None
    then: tuple["Blow", ...] = ()

    @property
    def parts(self) -> tuple["Blow", ...]:
        """Itself and all the blows that follow it in one use."""
        on_hit = (self.on_hit,) if self.on_hit else ()
        return self, *on_hit, *(part for each in self.then for part in each.parts)

    @property
    def dice_mark(self) -> tuple[str, ...]:
        """What sets its dice apart in `Play.dice_for`."""
        return mark_of_part(self.part)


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
    save_ends: bool = False
    """Whether its bearer repeats a save as each round ends, and a pass ends it sooner."""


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
    stuns: bool | None = None
    """Whether it stops its bearer from acting. None leaves that to its name, when it is given."""
    bonus: str = ""
    """Dice that join the damage of its bearer's attacks, such as `+1d4` or `-2`."""
    save: Challenge | None = None
    """The save of the skill that gave it, if that can end it."""
    counts_from_next_round: bool = False
    """Whether the end of this round passes it by. Enemies act last, so their stun of 1 round would never matter."""

    @property
    def harms(self) -> bool:
        lowest_bonus, highest_bonus = self._extremes_of_its_bonus
        only_lowers_damage = lowest_bonus < 0 and highest_bonus <= 0
        return bool(self.damage or self.stuns) or only_lowers_damage or min(self.defense, self.evade, self.checks) < 0

    @property
    def helps(self) -> bool:
        _, highest_bonus = self._extremes_of_its_bonus
        return bool(self.heal) or max(self.defense, self.evade, self.checks, highest_bonus) > 0

    @property
    def _extremes_of_its_bonus(self) -> tuple[int, int]:
        return parse(self.bonus or "0", attributes=True).extremes


@dataclass(frozen=True, slots=True, kw_only=True)
class RememberedCondition:
    """The latest definition of a condition, which its name alone brings back."""

    id: int = 0
    condition: Condition
    secret: bool = False
    """It was defined on enemies alone, so its numbers are not for players."""
    by_gm: bool = True
