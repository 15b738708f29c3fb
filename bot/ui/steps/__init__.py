"""Steps, in words. Receipts, the log and the recap all read from here."""

from collections.abc import Sequence

from bot.rules.attacks import AttackSaved
from bot.rules.clock import TimePassed
from bot.rules.fatigue import Exhausted
from bot.rules.play import Skipped
from bot.rules.rescue import Woke
from bot.rules.rest import Rested
from bot.ui.steps import attacks, health, party, rest, revisions, table, time, wounds
from bot.ui.steps.describe import describe

__all__ = ["attacks", "describe", "health", "narrate", "party", "rest", "revisions", "table", "time", "wounds"]


def narrate(steps: Sequence[object]) -> list[str]:
    """The lines for one action. The first is its headline."""
    steps = sorted(steps, key=_place)
    if any(isinstance(step, TimePassed | Rested | Exhausted) for step in steps):
        steps = time.summarised(steps)
    if any(isinstance(step, Rested) and step.camp.nights for step in steps):
        steps = wounds.by_wound(steps)
    if len(steps) > 1:
        steps = health.without_passing_bars(health.with_collapses_joined(attacks.with_conditions_shared(steps)))
    return [line for step in steps for line in describe(step) if line]


def _place(step: object) -> int:
    """The outcome comes first: a waking before the dice that led to it, and whoever was skipped last."""
    return -1 if isinstance(step, Woke) else int(isinstance(step, Skipped | AttackSaved))
