"""How two states of a party differ. A revision's preview, an import's receipt and a recap all tell this."""

import dataclasses
from collections.abc import Mapping, Sequence
from typing import TypeVar

from msgspec.structs import replace

from bot.rules import stats
from bot.rules.play import Skipped, Step, is_secret
from bot.rules.ruleset import Ruleset
from bot.rules.state import Character, Creature, Enemy, Party
from bot.rules.summaries import Change
from bot.rules.terms import Status
from bot.service.views import descriptions
from bot.service.views.reworked import TURNING_POINTS, Difference, Reworked, Turn

T = TypeVar("T")


def between(
    old: Party, new: Party, events: Mapping[int, Sequence[Turn]] | None = None, *, newcomer: str = "is back"
) -> Reworked:
    """How two states differ. `events` are the turning points to tell of each creature, by its id."""
    differences = by_creature(old, new, events, newcomer=newcomer)
    return Reworked(creatures=tuple(differences.values()), scene=descriptions.of_the_scene(old, new))


def by_creature(
    old: Party, new: Party, events: Mapping[int, Sequence[Turn]] | None = None, *, newcomer: str
) -> dict[int, Difference]:
    """How each creature differs, by its id. `newcomer` is what is said of one that only the new state has."""
    new = _with_namesakes_matched(old, new)
    events = events or {}
    differences = {}
    for id in dict.fromkeys(creature.id for creature in (*old.creatures, *new.creatures)):
        if difference := _difference(old, new, id, events.get(id, ()), newcomer):
            differences[id] = difference
    return differences


def of_an_import(old: Party, new: Party) -> list[Step]:
    """The steps that tell what an import changed. They leave out whom it removed, since its own step names them."""
    changed = between(old, new, newcomer="is new")
    if changed == Reworked():
        if _without_bookkeeping(old) == _without_bookkeeping(new):
            return [Skipped("The file has the same sheets, clock and rules as the party had.")]
        return [Skipped("The file differs only in what no sheet shows, such as hands of dice or what I remember.")]
    not_removed = tuple(difference for difference in changed.creatures if difference.presence != "goes")
    changed = replace(changed, creatures=not_removed)
    return [] if changed == Reworked() else [changed]


def _without_bookkeeping(value: object) -> object:
    """A party, or any part of one, as plain values without the ids and counters that an import renews."""
    if dataclasses.is_dataclass(value):
        compared = [field.name for field in dataclasses.fields(value) if field.compare]
        return {name: _without_bookkeeping(getattr(value, name)) for name in compared if name not in ("id", "uses")}
    if isinstance(value, tuple):
        return [_without_bookkeeping(item) for item in value]
    return value


def _as_seen_on_an_enemy(changes: Sequence[Change]) -> tuple[Change, ...]:
    """What players see of an enemy's changes: that its conditions come and go, but not what they do."""
    seen = []
    for change in changes:
        if change.kind != "condition":
            continue
        if change.before == "none":
            seen.append(replace(change, after=""))
        elif change.after == "none":
            seen.append(replace(change, before=""))
    return tuple(seen)


def _with_namesakes_matched(old: Party, new: Party) -> Party:
    """Gives enemies their old ids again, since to a reader an imported enemy is still the same."""
    old_ids = {enemy.name: enemy.id for enemy in old.enemies if not new.creature(enemy.id)}
    if not old_ids:
        return new
    enemies = []
    for enemy in new.enemies:
        if enemy.name in old_ids and not old.creature(enemy.id):
            enemy = dataclasses.replace(enemy, id=old_ids[enemy.name])
        enemies.append(enemy)
    return dataclasses.replace(new, enemies=tuple(enemies))


def _difference(old: Party, new: Party, id: int, turns: Sequence[Turn], newcomer: str) -> Difference | None:
    before = old.creature(id)
    after = new.creature(id)
    difference: Difference | None
    if before and after:
        difference = _of_one_who_stays(before, after, old.rules, new.rules, turns)
    elif after:
        difference = _of_a_newcomer(after, new.rules, newcomer)
    else:
        assert before
        difference = Difference(name=before.name, events=("is gone",), presence="goes")
    if difference is None or not isinstance(before or after, Enemy):
        return difference
    secret = any(is_secret(each) for each in (before, after) if each)
    return replace(difference, enemy=True, secret=secret, public_changes=_as_seen_on_an_enemy(difference.changes))


def _of_one_who_stays(
    before: Creature, after: Creature, old_rules: Ruleset, new_rules: Ruleset, turns: Sequence[Turn]
) -> Difference | None:
    if before == after and not turns and old_rules is new_rules:
        return None
    events = tuple(str(turn) for turn in turns)
    status = None
    bands = None
    if isinstance(before, Character) and isinstance(after, Character):
        events += _how_they_end_up(before, after, turns)
        status = after.status if after.status is not before.status else None
    elif isinstance(before, Enemy) and isinstance(after, Enemy):
        bands = _if_they_differ(stats.band(before, old_rules), stats.band(after, new_rules))
    pools = _if_they_differ(stats.pools(before, old_rules), stats.pools(after, new_rules))
    changes = tuple(descriptions.of_a_creature(before, after, old_rules, new_rules))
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
    status = status_in_words(after.status)
    return (f"but is {status} by now" if has_a_new_turn else f"is {status}",)


def status_in_words(status: Status) -> str:
    return "up" if status is Status.OK else status


def _if_they_differ(before: T, after: T) -> tuple[T, T] | None:
    return None if before == after else (before, after)


def _of_a_newcomer(newcomer: Creature, rules: Ruleset, words: str) -> Difference:
    """A newcomer's pools, and all that sets them apart from the same sheet in good health."""
    events = [words]
    status = None
    if isinstance(newcomer, Character) and newcomer.status is not Status.OK:
        status = newcomer.status
        events.append(f"is {status}")
    pools = stats.pools(newcomer, rules)
    return Difference(
        name=newcomer.name,
        events=tuple(events),
        pools=(pools, pools),
        changes=tuple(descriptions.of_a_creature(_in_good_health(newcomer), newcomer, rules, rules)),
        presence="comes",
        status=status,
    )


def _in_good_health(creature: Creature) -> Creature:
    if not isinstance(creature, Character):
        return dataclasses.replace(creature, conditions=())
    return dataclasses.replace(
        creature,
        conditions=(),
        wounds=(),
        attempts=0,
        without_food=False,
        without_sleep=False,
        hungry_minutes=0,
        sleepless_minutes=0,
    )
