"""The state of play. It is stored and exported as it stands, so a new field needs a default.

Every `id` comes from one counter per party and is never reused. That is what binds a button to
one rescue, round or pause.
"""

from dataclasses import dataclass, field
from typing import Annotated, Any, TypedDict, cast, get_type_hints

from msgspec import Meta

from bot.dice.expression import Rolled
from bot.rules.overrides import DEFAULT, Overrides, ruleset
from bot.rules.ruleset import Ruleset, Treatments
from bot.rules.terms import DamageType, Effect, Flux, Pool, Severity, Status, WoundKind

Count = Annotated[int, Meta(ge=0)]


@dataclass(frozen=True, slots=True)
class Armor:
    points: Count
    flux: Flux | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Wound:
    id: int = 0
    severity: Severity
    treatments_left: Treatments
    kind: WoundKind = WoundKind.INJURY
    effect: Effect | None = None
    """None until the GM has picked one; `Effect.NONE` is a wound they chose to leave narrative."""
    detail: str = ""
    name: str = ""


@dataclass(frozen=True, slots=True)
class Gift:
    flux: Flux
    giver: str


@dataclass(frozen=True, slots=True)
class Rescue:
    id: int = 0
    gifts: tuple[Gift, ...] = ()


@dataclass(frozen=True, slots=True)
class Exhaustion:
    id: int = 0
    uncared_minutes: Count = 0
    cared_for: bool = False


@dataclass(frozen=True, slots=True)
class Hand:
    """A character's Flux Dice, and in battle how far their round has come."""

    dice: tuple[Flux, ...] = ()
    spent: tuple[Flux, ...] = ()
    rolled: bool = False
    done: bool = False
    just_woken: bool = False
    attacked: bool = False
    gave: bool = False


@dataclass(frozen=True, slots=True)
class Allowance:
    """How much of one day's healing and treatment a character has had."""

    day: Count = 0
    blocks: Count = 0
    attempts: Count = 0


@dataclass(frozen=True, slots=True, kw_only=True)
class Reference:
    """Points at a creature that may since have gone, and keeps the name that it had."""

    id: int = 0
    name: str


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
        return bool(self.dice) and self == Skill(name=self.name, dice=self.dice, type=self.type, flux=self.flux)

    @property
    def title(self) -> str:
        """What to call it after its user's name, even if it has no name of its own."""
        return self.name or (self.condition.name if self.condition and not self.dice else "attack")


@dataclass(frozen=True, slots=True)
class Blow:
    """One use of a skill, with its dice rolled."""

    attacker: Reference
    skill: Skill
    rolled: Rolled
    targets: tuple[Reference, ...] = ()
    """Set if it has targets of its own, in place of its share of the attack's."""
    half: tuple[Reference, ...] | None = None
    """Set if who takes half is its own too."""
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
    """At most one of `rounds`, `minutes`, `battle` and `until` is set. With none, it lasts until it is removed."""

    rounds: Count = 0
    minutes: Count = 0
    battle: bool = False
    until: Annotated[int, Meta(ge=0, lt=24 * 60)] | None = None
    """An hour, in minutes past midnight. It becomes `minutes` when the condition is added."""
    dice: str = ""
    """Rolled when the condition is added, to multiply the rounds or minutes."""
    waited: Count = 0
    """The game minutes for which its rounds have waited for a battle."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Condition:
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
    id: int = 0
    condition: Condition
    secret: bool = False
    """It was defined on enemies alone, so its numbers are not for players."""
    by_gm: bool = True


@dataclass(frozen=True, slots=True, kw_only=True)
class StandingOrders:
    attack: str = ""
    give: bool = True
    treat: bool = True


@dataclass(frozen=True, slots=True, kw_only=True)
class Creature:
    id: int = 0
    name: str
    hp: Count
    max_hp: Count
    fhp: Count = 0
    max_fhp: Count = 0
    thp: Count = 0
    defense: Count = 0
    armor: Armor | None = None
    affinities: tuple[Flux, ...] = ()
    evade: Count = 0
    resist: tuple[Flux, ...] = ()
    immune: tuple[Flux, ...] = ()
    conditions: tuple[Condition, ...] = ()
    skills: tuple[Skill, ...] = ()
    items: tuple[Skill, ...] = ()
    latest_attack: Skill | None = None
    attributes: dict[str, int] = field(default_factory=dict)
    uses: Count = 0
    """How often it has used anything, which tells a panel that is out of date."""

    @property
    def skills_and_items(self) -> tuple[Skill, ...]:
        return self.skills + self.items

    @property
    def reference(self) -> Reference:
        return Reference(id=self.id, name=self.name)


@dataclass(frozen=True, slots=True, kw_only=True)
class Enemy(Creature):
    known: bool = False
    group: str = ""
    """While it has one, it is in reserve."""
    hp_dice: str = ""
    """What its max HP was rolled with."""
    withdrawn: bool = False
    """Whether players knew it before it went into reserve."""
    repeats_latest: bool = False
    """Whether it was prepared with no attack, so that its latest is its default."""
    last_attacker: Reference | None = None
    has_acted: bool = False
    """In this round."""
    sits_out: bool = False
    """Whether a battle that began with a group goes on without it. It is in reserve until that battle ends."""

    @property
    def in_reserve(self) -> bool:
        return bool(self.group) or self.sits_out


@dataclass(frozen=True, slots=True, kw_only=True)
class Character(Creature):
    player: int | None = None
    constitution: int = 0
    intelligence: int = 0
    focus: Count = DEFAULT.characters.default_focus
    speed: Count = DEFAULT.characters.default_speed
    refreshes_fhp: bool = False
    away: bool = False
    dead: bool = False
    wounds: tuple[Wound, ...] = ()
    rescue: Rescue | None = None
    hand: Hand = Hand()
    fhp_age_minutes: Count = 0
    without_food: bool = False
    without_sleep: bool = False
    hungry_minutes: Count = 0
    sleepless_minutes: Count = 0
    exhaustion: Exhaustion | None = None
    allowance: Allowance = Allowance()
    attempts: Count = 0
    help_on_hand: Count = 0
    blocks_this_rest: Count | None = None
    """Blocks that have healed them in the rest under way, or None if they are not part of one."""
    npc: bool = False
    orders: StandingOrders = StandingOrders()
    last_target: Reference | None = None
    """The enemy that they last attacked."""
    sits_out: bool = False
    """Whether a battle is on, and they are not among its fighters."""
    out_of_rations: bool = False
    """Whether they go without food for lack of a ration, and not by a GM's mark."""

    @property
    def status(self) -> Status:
        if self.dead:
            return Status.DEAD
        if self.hp == 0:
            return Status.DOWN
        return Status.EXHAUSTED if self.exhaustion else Status.OK

    @property
    def present(self) -> bool:
        return not (self.dead or self.away)

    @property
    def is_standing(self) -> bool:
        """Whether they are on their feet in the scene, and so someone for an enemy to attack."""
        return self.status is Status.OK and self.in_the_scene

    @property
    def in_the_scene(self) -> bool:
        return self.present and not self.sits_out


@dataclass(frozen=True, slots=True)
class Clock:
    day: int
    minute: int
    """Minutes past midnight."""
    day_turns_at: int = field(default=DEFAULT.clock.day_turns_at, compare=False)

    @property
    def time(self) -> str:
        return f"{self.minute // 60:02}:{self.minute % 60:02}"

    def __str__(self) -> str:
        """The hours after midnight still belong to the day before, so they are called its night."""
        return f"{'Night' if self.minute < self.day_turns_at * 60 else 'Day'} {self.day:,}, {self.time}"


@dataclass(frozen=True, slots=True)
class Battle:
    id: int = 0
    """New for each round."""
    round: Count = 1


@dataclass(frozen=True, slots=True, kw_only=True)
class Camp:
    """What the GM asked of a rest."""

    hours: int
    danger: int = 0
    safe: bool = True
    inn: bool = False
    thp: int = 0
    help: int = 0
    nights: int | None = None
    """Set for downtime."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Rest:
    """A rest under way. One is stored only while a complication has it paused."""

    id: int = 0
    """New for each pause."""
    camp: Camp
    day: Count
    night: Count = 1
    blocks_done: Count = 0
    block_rolled: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class Scene:
    clock: Clock = Clock(DEFAULT.clock.start_day, DEFAULT.clock.start_hour * 60)
    tension: Count = 0
    battle: Battle | None = None
    rest: Rest | None = None
    house_rules: Overrides = field(default_factory=dict)
    rations: Count | None = None
    """None while they are not counted."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Party:
    characters: tuple[Character, ...] = ()
    enemies: tuple[Enemy, ...] = ()
    scene: Scene = field(default_factory=Scene)
    pending: tuple[PendingAttack, ...] = ()
    remembered_enemies: tuple[Enemy, ...] = ()
    remembered_conditions: tuple[RememberedCondition, ...] = ()

    @property
    def rules(self) -> Ruleset:
        return ruleset(self.scene.house_rules)

    @property
    def creatures(self) -> tuple[Creature, ...]:
        return (*self.characters, *self.enemies)

    @property
    def standing_enemies(self) -> list[Enemy]:
        return [enemy for enemy in self.enemies if enemy.hp and not enemy.in_reserve]

    @property
    def is_victorious(self) -> bool:
        """Whether a battle is on that has enemies, and all of them are defeated."""
        has_enemies = any(not each.in_reserve for each in self.enemies)
        return bool(self.scene.battle) and has_enemies and not self.standing_enemies

    def character(self, id: int) -> Character | None:
        return next((character for character in self.characters if character.id == id), None)

    def creature(self, id: int) -> Creature | None:
        return next((creature for creature in self.creatures if creature.id == id), None)


def some_fields_of(name: str, *classes: type, **more: object) -> Any:
    """The type of a dict that holds any of these classes' fields, so that it can be read back from JSON."""
    types: dict[str, object] = {}
    for each in classes:
        types |= get_type_hints(each, include_extras=True)
    return cast(Any, TypedDict)(name, types | more, total=False)
