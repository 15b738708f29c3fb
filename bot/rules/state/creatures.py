"""Characters and enemies."""

from dataclasses import dataclass, field, replace

from bot.rules.overrides import DEFAULT
from bot.rules.ruleset import Treatments
from bot.rules.state.basics import Count, Reference
from bot.rules.state.skills import Condition, Skill
from bot.rules.terms import Effect, Flux, Severity, Status, WoundKind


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
    """A Flux Die that was given towards a rescue."""

    flux: Flux
    giver: str


@dataclass(frozen=True, slots=True)
class Rescue:
    """A character's time at 0 HP, and the dice given so far to wake them."""

    id: int = 0
    gifts: tuple[Gift, ...] = ()


@dataclass(frozen=True, slots=True)
class Exhaustion:
    """A character's collapse from fatigue. Left without care for too long, they die."""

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
    free_attacks: Count = 0
    """How many of this round's attacks cost nothing."""
    paid_attacks: Count = 0

    def counting_attacks(self, change: int, *, free: bool) -> "Hand":
        """The hand with an attack made or, for a change of -1, taken back."""
        free_attacks = max(0, self.free_attacks + change) if free else self.free_attacks
        paid_attacks = self.paid_attacks if free else max(0, self.paid_attacks + change)
        attacked = bool(free_attacks or paid_attacks)
        return replace(self, attacked=attacked, free_attacks=free_attacks, paid_attacks=paid_attacks)


@dataclass(frozen=True, slots=True)
class Allowance:
    """How much of one day's healing and treatment a character has had."""

    day: Count = 0
    blocks: Count = 0
    attempts: Count = 0


@dataclass(frozen=True, slots=True, kw_only=True)
class StandingOrders:
    """What a character does when the table has waited long enough for their player."""

    attack: str = ""
    give: bool = True
    treat: bool = True


@dataclass(frozen=True, slots=True, kw_only=True)
class Creature:
    """What characters and enemies have in common. Its maxima are before wounds, which `stats` takes off."""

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
    """Whether players know of it."""
    group: str = ""
    """The group that it waits with. While it has one, it is in reserve."""
    hp_dice: str = ""
    """What its max HP was rolled with."""
    withdrawn: bool = False
    """Whether players knew it before it went into reserve."""
    repeats_latest: bool = False
    """Whether it was prepared with no attack, so that its latest is its default."""
    last_attacker: Reference | None = None
    has_acted: bool = False
    """Whether it has acted in this round."""
    sits_out: bool = False
    """Whether a battle that began with a group goes on without it. It is in reserve until that battle ends."""

    @property
    def in_reserve(self) -> bool:
        return bool(self.group) or self.sits_out

    @property
    def has_a_named_attack(self) -> bool:
        """Whether a GM made one of its skills its attack."""
        return bool(self.latest_attack and self.latest_attack.name) and not self.repeats_latest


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
    """The attempts at treatment that they have earned, and not yet made."""
    help_on_hand: Count = 0
    """The bonus that a rest gave to those attempts."""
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
        """Whether they are present, and not sitting a battle out."""
        return self.present and not self.sits_out
