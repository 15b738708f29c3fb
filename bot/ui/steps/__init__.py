"""Steps, in words. Receipts, the log and the recap all read from here.

Start with `narrate`, below. Each subject's module registers the words for its steps with `describe`, as it is imported.
"""

from collections.abc import Sequence

from bot.rules.play import Skipped, Step
from bot.ui.steps import (  # noqa: F401
    attacks,
    collapses,
    conditions,
    health,
    orders,
    party,
    rest,
    revisions,
    skills,
    table,
    time,
    wounds,
)
from bot.ui.steps.arranging import in_telling_order
from bot.ui.steps.describe import describe

_HEADLINES_IN_A_SUMMARY = 3


def narrate(steps: Sequence[Step]) -> list[str]:
    """The lines for one action. The first is its headline."""
    return [line for step in in_telling_order(steps) for line in describe(step) if line]


def first_line(steps: Sequence[Step]) -> str:
    """The first line of `narrate`, without the work of wording the rest."""
    return next(line for step in in_telling_order(steps) for line in describe(step) if line)


def headlines(steps: Sequence[Step]) -> list[str]:
    """The first line of each thing that happened."""
    first_lines = []
    for step in in_telling_order(steps):
        lines = [line for line in describe(step) if line]
        if lines:
            first_lines.append(lines[0])
    return first_lines


def headline_of(step: Step) -> str:
    """A step's first line, or nothing if it has no words."""
    return "".join(headlines([step]))


def summary(steps: Sequence[Step]) -> str:
    """An action in one line: its headline, and those of the same thing happening to others."""
    its_own = [step for step in steps if not (step.pending or isinstance(step, Skipped))]
    if its_own and any(step.pending for step in steps):
        # What was pending only came along with it.
        steps = its_own
    headline = first_line(steps)
    alike = headlines([step for step in steps if type(step) is type(steps[0])])
    if alike[0] != headline:
        return headline
    shown = alike[:_HEADLINES_IN_A_SUMMARY]
    if len(alike) > len(shown):
        shown.append(f"{len(alike) - len(shown)} more")
    return " · ".join(shown)
