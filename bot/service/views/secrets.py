"""The one filter between the state and the players.

Every public message is drawn from what these functions return, so it can't leak what it is never given. Each step says
for itself what players may see of it, in `for_players`.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import msgspec

from bot.rules import stats
from bot.rules.combat import enemies_turn
from bot.rules.combat.attacks import AttackedAgain
from bot.rules.combat.reaching import Evaded
from bot.rules.health import conditions
from bot.rules.health.checks import Checked, DiceRolled, RolledInSecret
from bot.rules.health.damage import Hit, Struck
from bot.rules.play import Step
from bot.rules.ruleset import Ruleset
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
    """The party as players may know it: no hidden enemies, nothing remembered, and only outlines of the others."""
    # While nobody has acted, one with nothing to use seems to have a move, so that a GM is led to the reason.
    turn_has_begun = any(enemy.has_acted for enemy in party.enemies)
    with_a_move = [*enemies_turn.yet_to_act(party), *(() if turn_has_begun else enemies_turn.unarmed(party))]
    ids = {enemy.id for enemy in with_a_move}
    outlines = tuple(_outline(enemy, has_a_move=enemy.id in ids) for enemy in party.enemies if enemy.known)
    return Party(characters=party.characters, enemies=outlines, scene=party.scene, pending=party.pending)


def sightings(party: Party) -> tuple[Sighting, ...]:
    """What players see of each enemy that they know."""
    return tuple(_sighting(enemy, party.rules) for enemy in party.enemies if enemy.known)


def public_entry(entry: Entry) -> Entry | None:
    """An entry as players may see it, or None if they may know nothing of it."""
    steps = public_steps(entry.steps)
    undone_steps = public_steps(entry.undone_steps)
    first_seen = public_entry(entry.first) if entry.first else None

    # An undo of something hidden is news only for what else it changed, which is told after its heading.
    undoes_a_secret = bool(entry.undone_steps) and not undone_steps
    news = steps[1:] if undoes_a_secret else steps
    if not news:
        return _withdrawn(first_seen, entry) if first_seen else None
    return msgspec.structs.replace(
        entry,
        action=None,
        draws={},
        named_groups=(),
        unused=frozenset(),
        stand_in_for="" if is_secret_roll(entry) else entry.stand_in_for,
        steps=steps,
        undone_steps=undone_steps,
        before=PreviousValues(),
        dropped=_NO_LONGER if entry.dropped else "",
        first=first_seen,
    )


async def as_seen(entries: Iterable[Entry], *, by_gm: bool) -> list[Entry]:
    """The entries as a reader may see them, without those that they may know nothing of."""
    if by_gm:
        return list(entries)
    return await in_thread(_public_entries, entries)


def publicity(entry: Entry) -> Publicity:
    """Where players may find an entry. A secret check in one character's log would tell who was tested."""
    if public_entry(entry) is None:
        return Publicity.HIDDEN
    return Publicity.ANONYMOUS if is_secret_roll(entry) else Publicity.PUBLIC


def has_secrets(entry: Entry) -> bool:
    """Whether an entry tells anything that players may not see."""
    return any(step.for_players() is not step for step in (*entry.steps, *entry.undone_steps))


def is_secret_roll(entry: Entry) -> bool:
    return any(isinstance(step, DiceRolled | Checked) and step.secret for step in entry.steps)


def shows_its_roll(step: Step) -> bool:
    """Whether players see what was typed for this step, though they may not see all that came of it."""
    seen = step.for_players()
    if isinstance(step, Hit | Evaded) and step.source.hides_its_dice:
        return False
    if seen is step or isinstance(seen, Evaded) or isinstance(step, AttackedAgain):
        return True
    return isinstance(seen, Struck) and seen.rolled is not None


def _outline(enemy: Enemy, *, has_a_move: bool) -> Enemy:
    """An enemy with nothing but its name, whether it stands, and whether it has a move left."""
    return Enemy(
        id=enemy.id,
        name=enemy.name,
        hp=min(1, enemy.hp),
        max_hp=1,
        known=True,
        has_acted=not has_a_move,
    )


def _sighting(enemy: Enemy, rules: Ruleset) -> Sighting:
    band = stats.band(enemy, rules)
    seen_conditions = tuple(conditions.as_players_see(condition) for condition in enemy.conditions)
    return Sighting(enemy.name, band, seen_conditions)


def _withdrawn(first_seen: Entry, entry: Entry) -> Entry:
    """What players first saw of an entry, struck out. A revision has hidden all of it, so it must not stand."""
    return msgspec.structs.replace(
        first_seen, undone_by=entry.undone_by, revised_by=entry.revised_by, dropped=_NO_LONGER
    )


def _public_entries(entries: Iterable[Entry]) -> list[Entry]:
    seen = (public_entry(entry) for entry in entries)
    return [entry for entry in seen if entry]


def public_steps(steps: Sequence[Step]) -> tuple[Step, ...]:
    """What players may see of an action's steps."""
    public = []
    for step in steps:
        seen = step.for_players()
        if isinstance(seen, RolledInSecret):
            # How many rolled in secret is a secret too.
            return (RolledInSecret(),)
        if seen is not None:
            public.append(seen.in_place_of(step))
    return tuple(public)
