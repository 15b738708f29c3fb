"""The step that tells all that a revision or an import has changed, and its parts."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from bot.actions.base import Action
from bot.rules import stats
from bot.rules.play import Skipped, Step
from bot.rules.summaries import Change
from bot.rules.terms import Band, Status
from bot.service.journal.encoding import tagged_types

TURNING_POINTS = {Status.DOWN: "goes down", Status.EXHAUSTED: "collapses", Status.DEAD: "dies", Status.OK: "wakes"}


class Turn(NamedTuple):
    """How a revision changes one turning point of a creature."""

    event: str
    """Such as `goes down`."""
    change: Literal["now", "no longer", "sooner", "later"]
    entry: int = 0

    def __str__(self) -> str:
        if self.change in ("sooner", "later"):
            return f"{self.event} {self.change}, at entry {self.entry}"
        if self.entry:
            return f"{self.change} {self.event} at entry {self.entry}"
        return f"{self.change} {self.event}"


class Difference(Struct, frozen=True, omit_defaults=True, kw_only=True):
    """How one creature differs between two states. One that is new has the same pools on both sides."""

    name: str
    events: tuple[str, ...] = ()
    """Such as `no longer goes down`."""
    pools: tuple[stats.Pools, stats.Pools] | None = None
    changes: tuple[Change, ...] = ()
    bands: tuple[Band, Band] | None = None
    enemy: bool = False
    secret: bool = False
    public_changes: tuple[Change, ...] = ()
    """As much of an enemy's changes as players see."""
    presence: Literal["stays", "comes", "goes"] = "stays"
    status: Status | None = None
    """A character's status in the later state, if that is news."""

    def for_players(self) -> "Difference | None":
        """As much of this as players may know. Of an enemy, that leaves out its numbers."""
        if not self.enemy:
            return self
        is_news = self.events or self.bands or self.public_changes
        if self.secret or not is_news:
            return None
        return Difference(name=self.name, events=self.events, changes=self.public_changes, bands=self.bands)


class Affected(Struct, frozen=True, omit_defaults=True):
    """A later entry that a revision affects. `kind` is its action's tag, and `name` the character who did it."""

    seq: int
    kind: str
    name: str = ""
    secret: bool = False
    events: tuple[str, ...] = ()
    """What changes in it, such as `Kael no longer passes the check`."""
    skill: str = ""
    """The skill or item that it used, or applied."""

    @property
    def noun(self) -> str:
        """What it is called, or nothing if this version does not know its kind of action."""
        if self.skill:
            return self.skill
        action = tagged_types(Action).get(self.kind)
        return action.noun if action else ""


class NewResult(Struct, frozen=True, omit_defaults=True):
    """What a corrected entry came to for one creature, such as `7 DMG`, and what it comes to now."""

    name: str
    before: str
    after: str
    secret: bool = False


class Reworked(Step, frozen=True, tag="reworked", kw_only=True):
    """All that a revision or an import has changed, told as one step."""

    creatures: tuple[Difference, ...] = ()
    scene: tuple[Change, ...] = ()
    dropped: tuple[Affected, ...] = ()
    """The later entries that the rules have come to refuse."""
    revived: tuple[Affected, ...] = ()
    """The later entries that the rules had refused, and that count again."""
    altered: tuple[Affected, ...] = ()
    """The later entries that still count, with another result."""
    new_dice: int = 0
    results: tuple[NewResult, ...] = ()
    skipped: tuple[Skipped, ...] = ()
    """What can no longer be done, in entries that still count."""
    learned: tuple[str, ...] = ()
    """The names of enemies that players did not know."""
    passed_over: tuple[Affected, ...] = ()
    """The later entries on a whole group, with those in it whom they passed over and who are now there."""

    def for_players(self) -> Step | None:
        public = replace(
            self,
            creatures=tuple(filter(None, (difference.for_players() for difference in self.creatures))),
            dropped=_without_secrets(self.dropped),
            revived=_without_secrets(self.revived),
            altered=_without_secrets(self.altered),
            results=_without_secrets(self.results),
            skipped=_without_secrets(self.skipped),
            learned=(),
            passed_over=_without_secrets(self.passed_over),
        )
        tells_of_the_state = public.creatures or public.scene
        tells_of_entries = public.dropped or public.revived or public.altered or public.results or public.skipped
        if not (tells_of_the_state or tells_of_entries):
            return None
        # Returning the very same step is what says that it holds no secret.
        return self if public == self else public

    @property
    def changes_later_play(self) -> bool:
        """Whether the revision does more than it says, so that only a GM may make it, after a preview."""
        of_entries = self.dropped or self.revived or self.altered or self.passed_over
        return bool(of_entries or self.new_dice or self.skipped or self.learned)

    @property
    def changes_a_status(self) -> bool:
        """Whether it makes a character go down, die, wake or live."""
        characters = (each for each in self.creatures if each.presence == "stays" and not each.enemy)
        return any(each.status or each.events for each in characters)


MaybeSecret = TypeVar("MaybeSecret", Affected, NewResult, Skipped)


def _without_secrets(things: Sequence[MaybeSecret]) -> tuple[MaybeSecret, ...]:
    return tuple(thing for thing in things if not thing.secret)
