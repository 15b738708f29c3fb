"""How two states of a party differ, in the terms of the game, and the step that tells it."""

import dataclasses
from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from bot.actions.base import Action
from bot.rules import sheets, stats
from bot.rules.play import Skipped, Step, is_secret
from bot.rules.sheets import Change
from bot.rules.state import Character, Creature, Enemy, Party, Wound
from bot.rules.terms import Band, Status, WoundKind
from bot.service.journal.encoding import tagged_types

_POOLS = ("HP", "FHP", "THP", "Max HP", "Max FHP")
TURNING_POINTS = {Status.DOWN: "goes down", Status.EXHAUSTED: "collapses", Status.DEAD: "dies", Status.OK: "wakes"}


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


def between(old: Party, new: Party, events: Mapping[int, Sequence[str]] | None = None) -> Reworked:
    """How two states differ. `events` are the turning points to tell of each creature, by its id."""
    new = _with_namesakes_matched(old, new)
    ids = dict.fromkeys(creature.id for creature in (*old.creatures, *new.creatures))
    creatures = (_difference(old, new, id, (events or {}).get(id, ())) for id in ids)
    return Reworked(creatures=tuple(filter(None, creatures)), scene=tuple(_scene(old, new)))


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


def _difference(old: Party, new: Party, id: int, events: Sequence[str]) -> Difference | None:
    before, after = old.creature(id), new.creature(id)
    either = after or before
    assert either
    name, enemy = either.name, isinstance(either, Enemy)
    secret = any(is_secret(each) for each in (before, after) if each)
    if before is None or after is None:
        return Difference(name=name, events=("is back" if after else "is gone",), enemy=enemy, secret=secret)
    told = tuple(events)
    if before == after and not told:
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
        "wounds": ", ".join(map(_wound, creature.wounds)) or "none",
        "fatigue": str(stats.fatigue(creature, party.rules)).replace("-", "−"),
    }


def _wound(wound: Wound) -> str:
    effect = " ".join(filter(None, [wound.effect and wound.effect.label, wound.detail.capitalize()]))
    kind = wound.kind if wound.kind is WoundKind.TRAUMA else ""
    details = ", ".join(filter(None, [wound.name, kind, effect, f"{wound.treatments_left} to treat"]))
    return f"{wound.severity.label} ({details})"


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
