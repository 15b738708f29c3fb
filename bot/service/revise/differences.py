"""What an undo or a correction changes, in the terms of the game."""

import dataclasses
from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from bot.actions.base import Action
from bot.rules import sheets, stats
from bot.rules.damage import Hit
from bot.rules.death import Died
from bot.rules.fatigue import Exhausted
from bot.rules.play import Step, is_secret
from bot.rules.rescue import WentDown
from bot.rules.sheets import Change
from bot.rules.state import Character, Creature, Enemy, Party
from bot.rules.terms import Band
from bot.service.journal.encoding import tagged_types
from bot.service.journal.entries import Entry
from bot.service.views import secrets

_TURNING_POINTS = {WentDown: "goes down", Exhausted: "collapses", Died: "dies"}
_POOLS = ("HP", "FHP", "THP", "Max HP", "Max FHP")


class Difference(Struct, frozen=True, omit_defaults=True, kw_only=True):
    """How one creature differs between two histories."""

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
        changes = tuple(change for change in self.changes if change.field == "conditions")
        known = not self.secret and (self.events or self.bands or changes)
        return Difference(name=self.name, events=self.events, changes=changes, bands=self.bands) if known else None


class Affected(Struct, frozen=True, omit_defaults=True):
    """A later entry, by its action's tag and the character who did it."""

    seq: int
    kind: str
    name: str = ""
    secret: bool = False
    events: tuple[str, ...] = ()
    """Its turning points that change, such as `Mira now goes down`."""

    @property
    def noun(self) -> str:
        known = tagged_types(Action).get(self.kind)
        return known.noun if known else ""


class Reworked(Step, frozen=True, tag="reworked", kw_only=True):
    creatures: tuple[Difference, ...] = ()
    scene: tuple[Change, ...] = ()
    dropped: tuple[Affected, ...] = ()
    revived: tuple[Affected, ...] = ()
    altered: tuple[Affected, ...] = ()
    """The later entries that still count, with another result."""
    new_dice: int = 0

    def for_players(self) -> Step | None:
        dropped, revived, altered = (
            tuple(each for each in entries if not each.secret) for entries in (self.dropped, self.revived, self.altered)
        )
        creatures = tuple(seen for each in self.creatures if (seen := each.for_players()))
        public = replace(self, creatures=creatures, dropped=dropped, revived=revived, altered=altered)
        if not (creatures or self.scene or dropped or revived or altered):
            return None
        return self if public == self else public

    @property
    def changes_later_results(self) -> bool:
        return bool(self.dropped or self.revived or self.altered)


def between(old: Party, new: Party, was: Sequence[Entry], now: Sequence[Entry], revised: int) -> Reworked:
    """Compares two histories. `was` and `now` are their entries, from the `revised` one on."""
    earlier = {entry.seq: entry for entry in was}
    pairs = [(earlier[entry.seq], entry) for entry in now if entry.seq != revised]
    events, new = _events(was, now), _with_namesakes_matched(old, new)
    ids = dict.fromkeys(creature.id for creature in (*old.creatures, *new.creatures))
    creatures = (_difference(old, new, id, events) for id in ids)

    def affected(entries: Iterator[Entry]) -> tuple[Affected, ...]:
        return tuple(_affected(entry, old, new) for entry in entries)

    return Reworked(
        creatures=tuple(filter(None, creatures)),
        scene=tuple(_scene(old, new)),
        dropped=affected(again for first, again in pairs if again.dropped and not first.dropped),
        revived=affected(again for first, again in pairs if first.dropped and not again.dropped),
        altered=tuple(
            replace(_affected(again, old, new), events=_events_of_one(first, again))
            for first, again in pairs
            if not first.dropped and first.steps != again.steps
        ),
        new_dice=sum(_dice(entry) - _dice(earlier[entry.seq]) for entry in now if entry.seq in earlier),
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


def _events_of_one(first: Entry, again: Entry) -> tuple[str, ...]:
    old, new = _turning_points([first], defeats=True), _turning_points([again], defeats=True)
    return tuple(
        f"{name} {when} {event}"
        for when, found in (("now", new - old), ("no longer", old - new))
        for name, event in found
    )


def _turning_points(entries: Sequence[Entry], *, defeats: bool = False) -> Counter[tuple[str, str]]:
    return Counter(
        (step.name, _TURNING_POINTS.get(type(step), "falls"))
        for entry in entries
        for step in (() if entry.dropped else entry.steps)
        if isinstance(step, WentDown | Exhausted | Died)
        or (defeats and isinstance(step, Hit) and step.band is Band.DEFEATED)
    )


def _dice(entry: Entry) -> int:
    return sum(map(len, entry.faces.values()))


def _affected(entry: Entry, *parties: Party) -> Affected:
    action = entry.action
    doers = [party.character(id) for party in parties for id in (action.doers() if action else ())]
    name = next((doer.name for doer in doers if doer), "")
    is_hidden = secrets.public_entry(entry) is None or secrets.is_secret_roll(entry)
    return Affected(entry.seq, str(action.__struct_config__.tag) if action else "", name, is_hidden)


def _events(was: Sequence[Entry], now: Sequence[Entry]) -> dict[str, list[str]]:
    """By name: the collapses and deaths that happen in one history and not in the other."""
    old, new = _turning_points(was), _turning_points(now)
    events: dict[str, list[str]] = {}
    for name, event in old - new:
        events.setdefault(name, []).append(f"{event} less often" if new[name, event] else f"no longer {event}")
    for name, event in new - old:
        events.setdefault(name, []).append(f"now {event} once more" if old[name, event] else f"now {event}")
    return events


def _difference(old: Party, new: Party, id: int, events: dict[str, list[str]]) -> Difference | None:
    before, after = old.creature(id), new.creature(id)
    either = after or before
    assert either
    name, enemy = either.name, isinstance(either, Enemy)
    secret = any(is_secret(each) for each in (before, after) if each)
    if before is None or after is None:
        return Difference(name=name, events=("is back" if after else "is gone",), enemy=enemy, secret=secret)
    told = tuple(events.get(name, ()))
    if before == after and not told:
        return None
    if isinstance(before, Character) and isinstance(after, Character) and not told and before.status != after.status:
        told = ("is up" if after.status == "ok" else f"is {after.status}",)
    pools = stats.pools(before, old.rules), stats.pools(after, new.rules)
    bands = tuple(
        stats.band(each, party.rules) for each, party in ((before, old), (after, new)) if isinstance(each, Enemy)
    )
    difference = Difference(
        name=name,
        events=told,
        pools=pools if pools[0] != pools[1] else None,
        changes=tuple(_changes(before, after, old, new)),
        bands=(bands[0], bands[1]) if len(set(bands)) == 2 else None,
        enemy=enemy,
        secret=secret,
    )
    return difference if difference.events or difference.pools or difference.changes else None


def _changes(before: Creature, after: Creature, old: Party, new: Party) -> Iterator[Change]:
    yield from (change for change in sheets.changes(before, after) if change.field not in _POOLS)
    was, now = _standing(before, old), _standing(after, new)
    yield from (Change(field, was[field], now[field]) for field in now if was[field] != now[field])


def _standing(creature: Creature, party: Party) -> dict[str, str]:
    """What a sheet does not say of a creature."""
    conditions = {"conditions": ", ".join(each.name for each in creature.conditions) or "none"}
    if not isinstance(creature, Character):
        return conditions
    return conditions | {
        "wounds": ", ".join(wound.severity.label for wound in creature.wounds) or "none",
        "fatigue": str(stats.fatigue(creature, party.rules)).replace("-", "−"),
    }


def _scene(old: Party, new: Party) -> Iterator[Change]:
    def in_words(party: Party) -> dict[str, str]:
        scene = party.scene
        return {
            "Clock": str(scene.clock),
            "Tension": str(scene.tension),
            "Battle": f"round {scene.battle.round}" if scene.battle else "none",
            "Rest": "paused" if scene.rest else "none",
            "Pending attacks": str(len(party.pending)),
        }

    was, now = in_words(old), in_words(new)
    return (Change(field, was[field], now[field]) for field in now if was[field] != now[field])
