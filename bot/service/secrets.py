"""All that is kept from players. Every public message is drawn from what these functions return."""

from collections.abc import Sequence
from dataclasses import dataclass

import msgspec

from bot.rules import stats
from bot.rules.checks import RolledInSecret
from bot.rules.damage import Struck
from bot.rules.play import Step
from bot.rules.state import Party
from bot.rules.terms import Band
from bot.service.entries import Entry
from bot.service.parts import Parts


@dataclass(frozen=True, slots=True)
class Sighting:
    """An enemy, as players see it."""

    name: str
    band: Band


def public_party(party: Party) -> Party:
    return Party(characters=party.characters, scene=party.scene)


def sightings(party: Party) -> tuple[Sighting, ...]:
    return tuple(Sighting(enemy.name, stats.band(enemy, party.rules)) for enemy in party.enemies if enemy.known)


def public_entry(entry: Entry) -> Entry | None:
    """None if players may know nothing of it. Each step says for itself how much of it they may."""
    steps, undone_steps = _public_steps(entry.steps), _public_steps(entry.undone_steps)
    # An undo of something hidden is news only for what else it changed, which is told after its heading.
    if len(steps) <= bool(entry.undone_steps and not undone_steps):
        return None
    return msgspec.structs.replace(
        entry,
        action=None,
        faces={},
        steps=steps,
        undone_steps=undone_steps,
        before=Parts(characters=entry.before.characters, absent=entry.before.absent, scene=entry.before.scene),
        dropped=entry.dropped and "The rules no longer allow it.",
        first=entry.first and public_entry(entry.first),
    )


def has_secrets(entry: Entry) -> bool:
    return any(step.for_players() is not step for step in (*entry.steps, *entry.undone_steps))


def is_secret_roll(entry: Entry) -> bool:
    return any(isinstance(step.for_players(), RolledInSecret) for step in entry.steps)


def shows_its_roll(step: Step) -> bool:
    """Whether players see what was typed for this step, though they may not see all that came of it."""
    seen = step.for_players()
    return seen is step or isinstance(seen, Struck)


def _public_steps(steps: Sequence[Step]) -> tuple[Step, ...]:
    return tuple(seen for step in steps if (seen := step.for_players()) is not None)
