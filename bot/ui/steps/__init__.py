"""Steps, in words. Receipts, the log and the recap all read from here."""

from collections.abc import Sequence

from bot.rules.attacks import AttackedAgain, AttackSaved
from bot.rules.battle import BattleEnded, RoundBegan
from bot.rules.checks import Checked
from bot.rules.costs import Used
from bot.rules.hands import FocusRolled
from bot.rules.nights import Rested
from bot.rules.orders import OrdersFollowed
from bot.rules.play import JoinedTheFight, Skipped
from bot.rules.rescue import Woke
from bot.ui.steps import attacks, health, orders, party, rest, revisions, skills, table, time, wounds  # noqa: F401
from bot.ui.steps.describe import describe


def narrate(steps: Sequence[object]) -> list[str]:
    """The lines for one action. The first is its headline."""
    return [line for step in _gathered(steps) for line in describe(step) if line]


def first_line(steps: Sequence[object]) -> str:
    """The first line of `narrate`, without the work of wording the rest."""
    return next(line for step in _gathered(steps) for line in describe(step) if line)


def headlines(steps: Sequence[object]) -> list[str]:
    """The first line of each thing that happened."""
    return [line for step in _gathered(steps) if (line := next(filter(None, describe(step)), ""))]


def summary(steps: Sequence[object]) -> str:
    """An action in one line: its headline, and those of the same thing happening to others."""
    first, alike = first_line(steps), headlines([step for step in steps if type(step) is type(steps[0])])
    more = [f"{len(alike) - 3} more"] if alike[3:] else []
    return " · ".join([*alike[:3], *more]) if alike[0] == first else first


def _gathered(steps: Sequence[object]) -> Sequence[object]:
    """Puts the steps in the order of telling, and joins those that are told together."""
    kinds = set(map(type, steps))
    if OrdersFollowed in kinds:
        steps = orders.with_routine_folded(steps)
    elif not kinds & {RoundBegan, BattleEnded}:
        steps = sorted(steps, key=_place_in_a_use if Used in kinds else _place)
    if Rested in kinds:
        steps = rest.by_character(steps)
    steps = time.summarised(steps)
    steps = health.without_passing_bars(health.with_collapses_joined(attacks.with_conditions_shared(steps)))
    return skills.with_outcomes_first(steps)


def _place(step: object) -> int:
    """A step's place in the telling: a waking comes before the dice that led to it, and a skip last."""
    return (
        -1
        if isinstance(step, Woke)
        else int(isinstance(step, Skipped | AttackSaved | AttackedAgain | JoinedTheFight)) * 2
    )


def _place_in_a_use(step: object) -> int:
    """What made a use possible comes after what it did."""
    is_a_passed_test = isinstance(step, Checked) and step.is_a_test and step.succeeded
    return 1 if is_a_passed_test or isinstance(step, Used | FocusRolled) else _place(step)
