"""All that is kept from players. Every public message is drawn from what these functions return."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import msgspec

from bot.rules import stats
from bot.rules.combat import enemies_turn
from bot.rules.combat.landing import Evaded
from bot.rules.health import conditions
from bot.rules.health.checks import Checked, DiceRolled, RolledInSecret
from bot.rules.health.damage import Struck
from bot.rules.play import Step
from bot.rules.state import Condition, Enemy, Party
from bot.rules.terms import Band
from bot.service.journal.entries import Entry
from bot.service.journal.previous_values import PreviousValues
from bot.service.threads import in_thread
from bot.store.journal import Publicity

_NO_LONGER = "The rules no longer allow it."


@dataclass(frozen=True, slots=True)
class Sighting:
    """An enemy, as players see it."""

    name: str
    band: Band
    conditions: tuple[Condition, ...] = ()


def public_party(party: Party) -> Party:
    outlines = tuple(
        Enemy(
            id=each.id,
            name=each.name,
            hp=min(1, each.hp),
            max_hp=1,
            known=True,
            has_acted=not enemies_turn.has_a_move(each),
        )
        for each in party.enemies
        if each.known
    )
    return Party(characters=party.characters, enemies=outlines, scene=party.scene, pending=party.pending)


def sightings(party: Party) -> tuple[Sighting, ...]:
    return tuple(
        Sighting(enemy.name, stats.band(enemy, party.rules), tuple(map(conditions.as_players_see, enemy.conditions)))
        for enemy in party.enemies
        if enemy.known
    )


def public_entry(entry: Entry) -> Entry | None:
    """An entry as players may see it, or None if they may know nothing of it."""
    steps, undone_steps = _public_steps(entry.steps), _public_steps(entry.undone_steps)
    # An undo of something hidden is news only for what else it changed, which is told after its heading.
    if len(steps) <= bool(entry.undone_steps and not undone_steps):
        # What players have seen of it must not be left standing.
        seen = entry.first and public_entry(entry.first)
        withdrawn = {"undone_by": entry.undone_by, "revised_by": entry.revised_by, "dropped": _NO_LONGER}
        return msgspec.structs.replace(seen, **withdrawn) if seen else None
    return msgspec.structs.replace(
        entry,
        action=None,
        draws={},
        unused=frozenset(),
        stand_in_for="" if is_secret_roll(entry) else entry.stand_in_for,
        steps=steps,
        undone_steps=undone_steps,
        before=PreviousValues(),
        dropped=entry.dropped and _NO_LONGER,
        first=entry.first and public_entry(entry.first),
    )


async def as_seen(entries: Iterable[Entry], *, by_gm: bool) -> list[Entry]:
    """The entries as a reader may see them, without those that they may know nothing of."""
    return list(entries) if by_gm else await in_thread(lambda: list(filter(None, map(public_entry, entries))))


def publicity(entry: Entry) -> Publicity:
    """Where players may find an entry. A secret check in one character's log would tell who was tested."""
    if public_entry(entry) is None:
        return Publicity.HIDDEN
    return Publicity.ANONYMOUS if is_secret_roll(entry) else Publicity.PUBLIC


def has_secrets(entry: Entry) -> bool:
    return any(step.for_players() is not step for step in (*entry.steps, *entry.undone_steps))


def is_secret_roll(entry: Entry) -> bool:
    return any(isinstance(step, DiceRolled | Checked) and step.secret for step in entry.steps)


def shows_its_roll(step: Step) -> bool:
    """Whether players see what was typed for this step, though they may not see all that came of it."""
    seen = step.for_players()
    return seen is step or isinstance(seen, Evaded) or (isinstance(seen, Struck) and seen.rolled is not None)


def _public_steps(steps: Sequence[Step]) -> tuple[Step, ...]:
    seen = [each.in_place_of(step) for step in steps if (each := step.for_players()) is not None]
    # How many rolled in secret is a secret too.
    return (RolledInSecret(),) if RolledInSecret in map(type, seen) else tuple(seen)
