"""How two states of a party differ. A revision's preview, an import's receipt and a recap all tell this."""

import dataclasses
from collections.abc import Mapping, Sequence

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

IS_GONE = ("is gone",)
TURNING_POINTS = {Status.DOWN: "goes down", Status.EXHAUSTED: "collapses", Status.DEAD: "dies", Status.OK: "wakes"}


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

    def for_players(self) -> "Difference | None":
        if not self.enemy:
            return self
        changes = tuple(filter(None, map(_as_seen_on_an_enemy, self.changes)))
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
    old: Party, new: Party, events: Mapping[int, Sequence[str]] | None = None, *, newcomer: str = "is back"
) -> Reworked:
    """How two states differ. `events` are the turning points to tell of each creature, by its id."""
    found = by_creature(old, new, events, newcomer=newcomer)
    return Reworked(creatures=tuple(found.values()), scene=descriptions.of_the_scene(old, new))


def by_creature(
    old: Party, new: Party, events: Mapping[int, Sequence[str]] | None = None, *, newcomer: str
) -> dict[int, Difference]:
    """The differences by id. `newcomer` is what is said of one that only the new state has."""
    new = _with_namesakes_matched(old, new)
    ids = dict.fromkeys(creature.id for creature in (*old.creatures, *new.creatures))
    return {id: each for id in ids if (each := _difference(old, new, id, (events or {}).get(id, ()), newcomer))}


def of_an_import(old: Party, new: Party) -> list[Step]:
    """What an import changed, less those whom it removed, whom its own step names."""
    if (found := between(old, new, newcomer="is new")) == Reworked():
        return [Skipped("The file has the same sheets, clock and rules as the party had.")]
    found = replace(found, creatures=tuple(each for each in found.creatures if each.events != IS_GONE))
    return [] if found == Reworked() else [found]


def _as_seen_on_an_enemy(change: Change) -> Change | None:
    """Players see an enemy's conditions come and go, and no more. Format 2 listed them in one change."""
    if change.kind == "condition" and "none" in (change.before, change.after):
        before, after = ("none", "") if change.before == "none" else ("", "none")
        return replace(change, before=before, after=after)
    return change if change.field == "conditions" and not change.kind else None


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


def _difference(old: Party, new: Party, id: int, events: Sequence[str], newcomer: str) -> Difference | None:
    before, after = old.creature(id), new.creature(id)
    either = after or before
    assert either
    name, enemy = either.name, isinstance(either, Enemy)
    secret = any(is_secret(each) for each in (before, after) if each)
    if after is None:
        return Difference(name=name, events=IS_GONE, enemy=enemy, secret=secret)
    if before is None:
        return replace(_as_it_stands(after, new.rules, newcomer), enemy=enemy, secret=secret)
    told = tuple(events)
    if before == after and not told and old.rules is new.rules:
        return None
    worsens = any(event.startswith("now") for event in told)
    if isinstance(before, Character) and isinstance(after, Character) and (before.status != after.status or worsens):
        is_up = after.status is Status.OK
        implied = f"no longer {TURNING_POINTS[before.status]}" if is_up else f"now {TURNING_POINTS[after.status]}"
        told += () if implied in told else (f"{'ends' if worsens else 'is'} {'up' if is_up else after.status}",)
    pools = stats.pools(before, old.rules), stats.pools(after, new.rules)
    bands = tuple(
        stats.band(each, party.rules) for each, party in ((before, old), (after, new)) if isinstance(each, Enemy)
    )
    difference = Difference(
        name=name,
        events=told,
        pools=pools if pools[0] != pools[1] else None,
        changes=tuple(descriptions.of_a_creature(before, after, old.rules, new.rules)),
        bands=(bands[0], bands[1]) if len(set(bands)) == 2 else None,
        enemy=enemy,
        secret=secret,
    )
    return difference if difference.events or difference.pools or difference.changes else None


def _as_it_stands(newcomer: Creature, rules: Ruleset, words: str) -> Difference:
    """A newcomer's pools, and all that sets them apart from the same sheet in good health."""
    fresh, events = dataclasses.replace(newcomer, conditions=()), [words]
    if isinstance(fresh, Character):
        events += [] if fresh.status is Status.OK else [f"is {fresh.status}"]
        fresh = dataclasses.replace(fresh, wounds=(), attempts=0, without_food=False, without_sleep=False)
        fresh = dataclasses.replace(fresh, hungry_minutes=0, sleepless_minutes=0)
    pools, changes = stats.pools(newcomer, rules), tuple(descriptions.of_a_creature(fresh, newcomer, rules, rules))
    return Difference(name=newcomer.name, events=tuple(events), pools=(pools, pools), changes=changes)
