"""How two states of a party differ. A revision's preview, an import's receipt and a recap all tell this."""

import dataclasses
from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from bot.actions.base import Action
from bot.rules import stats
from bot.rules.play import Skipped, Step, is_secret
from bot.rules.ruleset import Ruleset
from bot.rules.state import Character, Creature, Enemy, Party
from bot.rules.summaries import Change
from bot.rules.terms import Band, Status
from bot.service.journal.encoding import tagged_types
from bot.service.views import descriptions

T = TypeVar("T")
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
        return f"{self.change} {self.event}" + (f" at entry {self.entry}" if self.entry else "")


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
        if not self.enemy:
            return self
        changes = self.public_changes
        known = not self.secret and (self.events or self.bands or changes)
        return Difference(name=self.name, events=self.events, changes=changes, bands=self.bands) if known else None


class Affected(Struct, frozen=True, omit_defaults=True):
    """A later entry, by its action's tag and the character who did it."""

    seq: int
    kind: str
    name: str = ""
    secret: bool = False
    events: tuple[str, ...] = ()
    """What changes in it, such as `Kael no longer passes the check`."""

    @property
    def noun(self) -> str:
        known = tagged_types(Action).get(self.kind)
        return known.noun if known else ""


class NewResult(Struct, frozen=True, omit_defaults=True):
    """What a corrected entry came to for one creature, such as `7 DMG`, and what it comes to now."""

    name: str
    before: str
    after: str
    secret: bool = False


class Reworked(Step, frozen=True, tag="reworked", kw_only=True):
    creatures: tuple[Difference, ...] = ()
    scene: tuple[Change, ...] = ()
    dropped: tuple[Affected, ...] = ()
    revived: tuple[Affected, ...] = ()
    altered: tuple[Affected, ...] = ()
    """The later entries that still count, with another result."""
    new_dice: int = 0
    results: tuple[NewResult, ...] = ()
    skipped: tuple[Skipped, ...] = ()
    """What can no longer be done, in entries that still count."""
    learned: tuple[str, ...] = ()
    """The names of enemies that players did not know."""

    def for_players(self) -> Step | None:
        lists = ("dropped", "revived", "altered", "results", "skipped")
        shown = {name: tuple(each for each in getattr(self, name) if not each.secret) for name in lists}
        creatures = tuple(seen for each in self.creatures if (seen := each.for_players()))
        if not (creatures or self.scene or any(shown.values())):
            return None
        public = replace(self, creatures=creatures, learned=(), **shown)
        return self if public == self else public

    @property
    def needs_a_preview(self) -> bool:
        return bool(self.dropped or self.revived or self.altered or self.new_dice or self.skipped or self.learned)


def between(
    old: Party, new: Party, events: Mapping[int, Sequence[Turn]] | None = None, *, newcomer: str = "is back"
) -> Reworked:
    """How two states differ. `events` are the turning points to tell of each creature, by its id."""
    found = by_creature(old, new, events, newcomer=newcomer)
    return Reworked(creatures=tuple(found.values()), scene=descriptions.of_the_scene(old, new))


def by_creature(
    old: Party, new: Party, events: Mapping[int, Sequence[Turn]] | None = None, *, newcomer: str
) -> dict[int, Difference]:
    """The differences by id. `newcomer` is what is said of one that only the new state has."""
    new = _with_namesakes_matched(old, new)
    ids = dict.fromkeys(creature.id for creature in (*old.creatures, *new.creatures))
    return {id: each for id in ids if (each := _difference(old, new, id, (events or {}).get(id, ()), newcomer))}


def of_an_import(old: Party, new: Party) -> list[Step]:
    """What an import changed, less those whom it removed, whom its own step names."""
    found = between(old, new, newcomer="is new")
    if found == Reworked():
        if _without_bookkeeping(old) == _without_bookkeeping(new):
            return [Skipped("The file has the same sheets, clock and rules as the party had.")]
        return [Skipped("The file differs only in what no sheet shows, such as hands of dice or what I remember.")]
    found = replace(found, creatures=tuple(each for each in found.creatures if each.presence != "goes"))
    return [] if found == Reworked() else [found]


def _without_bookkeeping(value: object) -> object:
    """A party, or any part of one, as plain values without the ids and counters that an import renews."""
    if dataclasses.is_dataclass(value):
        kept = (each.name for each in dataclasses.fields(value) if each.compare and each.name not in ("id", "uses"))
        return {name: _without_bookkeeping(getattr(value, name)) for name in kept}
    return [_without_bookkeeping(each) for each in value] if isinstance(value, tuple) else value


def _as_seen_on_an_enemy(changes: Sequence[Change]) -> tuple[Change, ...]:
    """Players see an enemy's conditions come and go, and no more."""
    conditions = [each for each in changes if each.kind == "condition"]
    return tuple(
        replace(each, after="") if each.before == "none" else replace(each, before="")
        for each in conditions
        if "none" in (each.before, each.after)
    )


def _with_namesakes_matched(old: Party, new: Party) -> Party:
    """Gives enemies their old ids again, since to a reader an imported enemy is still the same."""
    ids = {enemy.name: enemy.id for enemy in old.enemies if not new.creature(enemy.id)}
    if not ids:
        return new
    enemies = (
        each if old.creature(each.id) else dataclasses.replace(each, id=ids.get(each.name, each.id))
        for each in new.enemies
    )
    return dataclasses.replace(new, enemies=tuple(enemies))


def _difference(old: Party, new: Party, id: int, turns: Sequence[Turn], newcomer: str) -> Difference | None:
    before = old.creature(id)
    after = new.creature(id)
    found: Difference | None
    if before and after:
        found = _of_one_who_stays(before, after, old.rules, new.rules, turns)
    elif after:
        found = _of_a_newcomer(after, new.rules, newcomer)
    else:
        assert before
        found = Difference(name=before.name, events=("is gone",), presence="goes")
    if found is None or not isinstance(before or after, Enemy):
        return found
    secret = any(is_secret(each) for each in (before, after) if each)
    return replace(found, enemy=True, secret=secret, public_changes=_as_seen_on_an_enemy(found.changes))


def _of_one_who_stays(
    before: Creature, after: Creature, old: Ruleset, new: Ruleset, turns: Sequence[Turn]
) -> Difference | None:
    if before == after and not turns and old is new:
        return None
    events = tuple(map(str, turns))
    status = None
    bands = None
    if isinstance(before, Character) and isinstance(after, Character):
        events += _how_they_end_up(before, after, turns)
        status = after.status if after.status is not before.status else None
    elif isinstance(before, Enemy) and isinstance(after, Enemy):
        bands = _if_they_differ(stats.band(before, old), stats.band(after, new))
    pools = _if_they_differ(stats.pools(before, old), stats.pools(after, new))
    changes = tuple(descriptions.of_a_creature(before, after, old, new))
    if not (events or pools or changes):
        return None
    return Difference(name=after.name, events=events, pools=pools, changes=changes, bands=bands, status=status)


def _how_they_end_up(before: Character, after: Character, turns: Sequence[Turn]) -> tuple[str, ...]:
    """Their status in the later state, unless it is no news, or the turning points have said as much."""
    has_a_new_turn = any(turn.change == "now" for turn in turns)
    if before.status is after.status and not has_a_new_turn:
        return ()
    if after.status is Status.OK:
        implied = Turn(TURNING_POINTS[before.status], "no longer")
    else:
        implied = Turn(TURNING_POINTS[after.status], "now")
    if implied in turns:
        return ()
    return (f"{'ends' if has_a_new_turn else 'is'} {status_in_words(after.status)}",)


def status_in_words(status: Status) -> str:
    return "up" if status is Status.OK else status


def _if_they_differ(before: T, after: T) -> tuple[T, T] | None:
    return None if before == after else (before, after)


def _of_a_newcomer(newcomer: Creature, rules: Ruleset, words: str) -> Difference:
    """A newcomer's pools, and all that sets them apart from the same sheet in good health."""
    healthy = dataclasses.replace(newcomer, conditions=())
    status = None
    if isinstance(healthy, Character):
        status = None if healthy.status is Status.OK else healthy.status
        healthy = dataclasses.replace(healthy, wounds=(), attempts=0, without_food=False, without_sleep=False)
        healthy = dataclasses.replace(healthy, hungry_minutes=0, sleepless_minutes=0)
    pools = stats.pools(newcomer, rules)
    return Difference(
        name=newcomer.name,
        events=(words, f"is {status}") if status else (words,),
        pools=(pools, pools),
        changes=tuple(descriptions.of_a_creature(healthy, newcomer, rules, rules)),
        presence="comes",
        status=status,
    )
