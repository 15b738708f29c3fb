"""Steps, in words. Receipts, the log and the recap all read from here."""

from collections.abc import Sequence

from bot.rules.play import Step
from bot.ui.steps import attacks, health, orders, party, rest, revisions, skills, table, time, wounds  # noqa: F401
from bot.ui.steps.arranging import in_telling_order
from bot.ui.steps.describe import describe


def narrate(steps: Sequence[Step]) -> list[str]:
    """The lines for one action. The first is its headline."""
    return [line for step in in_telling_order(steps) for line in describe(step) if line]


def first_line(steps: Sequence[Step]) -> str:
    """The first line of `narrate`, without the work of wording the rest."""
    return next(line for step in in_telling_order(steps) for line in describe(step) if line)


def headlines(steps: Sequence[Step]) -> list[str]:
    """The first line of each thing that happened."""
    return [line for step in in_telling_order(steps) if (line := next(filter(None, describe(step)), ""))]


def summary(steps: Sequence[Step]) -> str:
    """An action in one line: its headline, and those of the same thing happening to others."""
    first, alike = first_line(steps), headlines([step for step in steps if type(step) is type(steps[0])])
    more = [f"{len(alike) - 3} more"] if alike[3:] else []
    return " · ".join([*alike[:3], *more]) if alike[0] == first else first
