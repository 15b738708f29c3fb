"""What every rule works with: the party as it stands, the dice, and the steps told so far."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from enum import StrEnum
from operator import attrgetter
from typing import ClassVar, Self, TypeVar, cast

from msgspec import Struct, structs

from bot.dice import Roll
from bot.dice.expression import Rolled
from bot.errors import Refusal
from bot.rules.ability import Hindrance, refuse_if
from bot.rules.ruleset import Ruleset
from bot.rules.state import Character, Creature, Enemy, Party, Reference, Scene

C = TypeVar("C", bound=Creature)


class Doing(StrEnum):
    """What a group of steps is. The values are stored, so they never change."""

    USE = "use"
    """One creature's use of a skill, or the landing of one that was pending."""
    ORDERS = "orders"
    REST = "rest"
    TIME = "time"
    ROUND = "round"
    """The turn from one round to the next, or to the end of a battle."""


class Group(Struct, frozen=True, array_like=True, omit_defaults=True, gc=False):
    """Marks steps as belonging together. The steps of one group follow one another, and hold equal `Group`s."""

    doing: Doing
    doer: int = 0
    """The id of the creature whose use it is."""
    pending: int = 0
    """The id of the pending attack that lands in it."""


class Step(Struct, frozen=True, kw_only=True, tag_field="step", omit_defaults=True, gc=False):
    """One thing that happened.

    It holds names and numbers as they were then, so that the log reads the same after a rename or a house rule.

    `Play.tell` fills in the three fields here, which are its place. Two steps are equal if they say the same, whatever
    their places. Steps are stored in the journal: a tag never changes, and a new field needs a default.
    """

    about: tuple[int, ...] = ()
    """The ids of the creatures that it happened to."""
    doer: int = 0
    """The id of the creature whose use it is part of."""
    groups: tuple[Group, ...] = ()
    """What it belongs to, from the outside in."""

    undoable: ClassVar[bool] = True
    is_an_aside: ClassVar[bool] = False
    """Whether it only remarks on what happened, and so is no part of the result."""

    def for_players(self) -> "Step | None":
        """As much of this step as players may know, or None. A step that holds a secret overrides this."""
        return self

    @property
    def pending(self) -> int:
        """The id of the pending attack in whose landing it happened, or 0."""
        return self.groups[-1].pending if self.groups else 0

    def in_place_of(self, other: "Step") -> Self:
        """This step, with the place of another: whom it is about, its doer and its groups."""
        return structs.replace(self, about=other.about, doer=other.doer, groups=other.groups)

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and self._what_it_says() == other._what_it_says()

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash(self._what_it_says())

    def _what_it_says(self) -> tuple[object, ...]:
        return tuple(getattr(self, name) for name in self.__struct_fields__ if name not in Step.__struct_fields__)


class Skipped(Step, frozen=True, tag="skipped"):
    """Something was passed over, while the rest of the action went ahead."""

    is_an_aside = True
    reason: str
    secret: bool = False

    def for_players(self) -> Step | None:
        return None if self.secret else self


class JoinedTheFight(Step, frozen=True, tag="joined_the_fight"):
    name: str


class Play:
    """One action in progress. The party is frozen, so dropping a `Play` drops all that it did."""

    def __init__(self, party: Party, roll: Roll, last_id: int = 0) -> None:
        self.party = party
        self.steps: list[Step] = []
        self.last_id = last_id
        self.rolled_dice = False
        self.draws: dict[str, list[int]] = {}
        """The faces that dice have shown and the ids given out, by their purpose and whom they were for."""
        self._roll = roll
        self._groups: tuple[Group, ...] = ()
        self._group_began_at = 0

    @property
    def rules(self) -> Ruleset:
        return self.party.rules

    @property
    def scene(self) -> Scene:
        return self.party.scene

    @scene.setter
    def scene(self, scene: Scene) -> None:
        self.party = replace(self.party, scene=scene)

    def roll(self, sides: int) -> int:
        """Rolls one of the action's own dice, which belong to no creature."""
        return self.dice_for("")(sides)

    def dice_for(self, purpose: str, *whose: object) -> Roll:
        """A function that rolls dice for one `Purpose`. `whose` is their creature's id, and what else sets them apart.

        Each face is kept in `draws` under both, such as `evade of 7 d20`. So when a correction plays the action again,
        no die can come to mean something else.
        """
        label = " ".join(map(str, (purpose, *whose)))

        def roll(sides: int) -> int:
            self.rolled_dice = True
            return self._draw(purpose, f"{label} d{sides}", sides)

        return roll

    def new_id(self, purpose: str = "", creature_id: int | None = None) -> int:
        """An id never used before. Like a die, it is kept in `draws` by its `Purpose` and its creature."""
        key = f"{purpose} {creature_id}" if creature_id else str(purpose)
        return self._draw(purpose, key, sides=None)

    def current(self, creature: C) -> C:
        """A creature as it stands now. Rules begin with this, since an earlier rule may have changed it."""
        return cast(C, self.party.creature(creature.id) or creature)

    def tell(self, step: Step, *about: Creature | Reference) -> None:
        """Adds a step, which happened to these creatures, to the group that is open."""
        self.steps.append(self._placed(step, about))

    def tell_first(self, step: Step, *about: Creature) -> None:
        """Tells a step that sums up the open group, or else the whole action, before all of its other steps."""
        self.steps.insert(self._group_began_at, self._placed(step, about))

    def retell(self, old: Step, new: Step) -> None:
        """Puts a step in the place of one that was told earlier."""
        place = self.steps.index(old)
        self.steps[place] = new.in_place_of(self.steps[place])

    @contextmanager
    def group(self, doing: Doing, doer: int = 0, pending: int = 0) -> Iterator[None]:
        """Makes the steps that are told meanwhile belong together."""
        outer_groups = self._groups
        outer_began_at = self._group_began_at
        self._groups = (*outer_groups, Group(doing, doer, pending))
        self._group_began_at = len(self.steps)
        try:
            yield
        finally:
            self._groups = outer_groups
            self._group_began_at = outer_began_at

    def put(self, creature: C) -> C:
        """Adds a creature to the party, or replaces its earlier self."""
        if isinstance(creature, Character):
            self.party = replace(self.party, characters=_with(self.party.characters, creature))
        elif isinstance(creature, Enemy):
            self.party = replace(self.party, enemies=_with(self.party.enemies, creature))
        return creature

    def drop(self, id: int) -> None:
        """Takes the creature with this id out of the party."""
        self.party = replace(
            self.party,
            characters=tuple(character for character in self.party.characters if character.id != id),
            enemies=tuple(enemy for enemy in self.party.enemies if enemy.id != id),
        )

    def skip(self, target: Creature, reason: str) -> None:
        """Tells why something passed over a creature, in words that are fit for whoever knows of it."""
        self.tell(Skipped(reason, is_secret(target)), target)

    def pass_over(self, target: Creature, refusal: Refusal, what: str = "", *, in_secret: bool = False) -> None:
        """Tells of a refusal as a step, in place of raising it. `what` is put in front of its message.

        A refusal is written for whoever asked, and may list an enemy's skills. So one that concerns an enemy, as its
        target or as its doer, is for GMs unless it says that it is for players.
        """
        concerns_an_enemy = isinstance(target, Enemy) or any(each.id == self._doer for each in self.party.enemies)
        is_for_gms = in_secret or is_secret(target) or (concerns_an_enemy and not refusal.is_for_players)
        self.tell(Skipped(f"{what}{refusal}", is_for_gms), target)

    def attempt(self, target: C, rule: Callable[[C], object], *, in_secret: bool = False) -> str:
        """Applies a rule. If it refuses, all that it did is dropped, and the reason is told and returned."""
        party = self.party
        steps_told = len(self.steps)
        try:
            rule(target)
        except Refusal as refusal:
            self.party = party
            del self.steps[steps_told:]
            self.pass_over(target, refusal, in_secret=in_secret)
            return str(refusal)
        return ""

    def each(self, targets: Sequence[C], rule: Callable[[C], object], *, in_secret: bool = False) -> None:
        """Applies a rule to every target it fits, and refuses only if it fits none.

        With `in_secret`, only GMs hear whom it passed over.
        """
        reasons = [self.attempt(target, rule, in_secret=in_secret) for target in targets]
        if reasons and all(reasons):
            raise Refusal("\n".join(dict.fromkeys(reasons)))

    def each_sharing(self, targets: Sequence[C], rolled: Rolled, rule: Callable[[C, Rolled], object]) -> None:
        """As `each`, with one roll. Its dice are told for the first target, and only its total for the others."""

        def share(target: C) -> None:
            nonlocal rolled
            rule(target, rolled)
            rolled = rolled.only_its_total()

        self.each(targets, share)

    @property
    def _doer(self) -> int:
        return self._groups[-1].doer if self._groups else 0

    def _placed(self, step: Step, about: Sequence[Creature | Reference]) -> Step:
        return structs.replace(step, about=tuple(each.id for each in about), doer=self._doer, groups=self._groups)

    def _draw(self, purpose: str, key: str, sides: int | None) -> int:
        """Rolls a die or, with no sides, gives out an id, and keeps it under `key`. A replay overrides this."""
        drawn = self.draws.setdefault(key, [])
        drawn.append(self._roll(sides) if sides else self._next_id())
        return drawn[-1]

    def _next_id(self) -> int:
        self.last_id += 1
        return self.last_id


def bring_into_the_fight(play: Play, creature: C) -> C:
    """Brings a character who sits a battle out into it, and returns the creature as it then stands.

    Whoever acts in a battle, or is hit, joins the fighters.
    """
    creature = play.current(creature)
    if isinstance(creature, Character) and creature.sits_out:
        play.tell(JoinedTheFight(creature.name), creature)
        return play.put(replace(creature, sits_out=False))
    return creature


def is_secret(creature: Creature) -> bool:
    """Whether it is an enemy that players don't know of."""
    return isinstance(creature, Enemy) and not creature.known


def require_awake(character: Character) -> None:
    """Refuses a character who is dead or unconscious."""
    refuse_if(character, Hindrance.DEAD, Hindrance.DOWN, Hindrance.EXHAUSTED)


def _with(creatures: tuple[C, ...], new: C) -> tuple[C, ...]:
    """The creatures with one added, or put in place of its earlier self. They stay in the order of their ids."""
    place = bisect_left(creatures, new.id, key=attrgetter("id"))
    is_there = place < len(creatures) and creatures[place].id == new.id
    after = place + 1 if is_there else place
    return (*creatures[:place], new, *creatures[after:])
