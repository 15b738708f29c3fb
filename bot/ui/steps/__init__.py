"""Steps, in words. Receipts, the log and the recap all read from here."""

from collections.abc import Sequence

from bot.rules.attacks import AttackSaved
from bot.rules.battle import BattleEnded, RoundBegan
from bot.rules.clock import TimePassed
from bot.rules.fatigue import Exhausted, Marked
from bot.rules.orders import OrdersFollowed
from bot.rules.play import Skipped
from bot.rules.rescue import Woke
from bot.rules.rest import Rested
from bot.ui.steps import attacks, health, orders, party, rest, revisions, table, tension, time, wounds
from bot.ui.steps.describe import describe

__all__ = [
    "attacks",
    "describe",
    "headlines",
    "health",
    "narrate",
    "orders",
    "party",
    "rest",
    "revisions",
    "table",
    "tension",
    "time",
    "wounds",
]


def narrate(steps: Sequence[object]) -> list[str]:
    """The lines for one action. The first is its headline."""
    return [line for step in _gathered(steps) for line in describe(step) if line]


def headlines(steps: Sequence[object]) -> list[str]:
    """The first line of each thing that happened."""
    return [line for step in _gathered(steps) if (line := next(filter(None, describe(step)), ""))]


def _gathered(steps: Sequence[object]) -> Sequence[object]:
    """Steps that are told together become one."""
    if len(steps) == 1:
        return steps
    kinds = set(map(type, steps))
    if OrdersFollowed in kinds:
        steps = orders.with_routine_folded(steps)
    elif not kinds & {RoundBegan, BattleEnded}:
        steps = sorted(steps, key=_place)
    if Rested in kinds:
        steps = rest.by_character(steps)
    if kinds & {TimePassed, Rested, Exhausted, Marked}:
        steps = time.summarised(steps)
    return health.without_passing_bars(health.with_collapses_joined(attacks.with_conditions_shared(steps)))


def _place(step: object) -> int:
    """The outcome comes first: a waking before the dice that led to it, and whoever was skipped last."""
    return -1 if isinstance(step, Woke) else int(isinstance(step, Skipped | AttackSaved))
