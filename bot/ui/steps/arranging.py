"""The order in which steps are told, and which of them are told together. Each group is arranged by itself."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import groupby

from bot.rules.combat.arriving import WentOn
from bot.rules.combat.attacks import AttackedAgain, AttackSaved
from bot.rules.combat.costs import Used
from bot.rules.combat.returning import Returned
from bot.rules.health.checks import Checked
from bot.rules.health.hands import FocusRolled
from bot.rules.health.rescue import Woke
from bot.rules.play import Doing, Group, JoinedTheFight, Skipped, Step
from bot.ui.steps import collapses, conditions, health, orders, rest, skills, time

_ASIDES = Skipped | WentOn | Returned | AttackSaved | AttackedAgain | JoinedTheFight

Parts = Sequence[object]
"""Steps, and whatever stands for several of them. `describe` puts each into words."""


@dataclass(frozen=True, slots=True)
class _Inner:
    """A group within a group, which stays in one piece while the outer one is arranged."""

    parts: Parts


def in_telling_order(steps: Sequence[Step]) -> Parts:
    """One action's steps as a receipt tells them: outcomes first, footnotes last, and like steps joined."""
    return _arranged(health.without_passing_bars(steps), doing=None, depth=0)


def _arranged(steps: Sequence[Step | health.Passing], doing: Doing | None, depth: int) -> Parts:
    """Arranges the steps of one group, which is `depth` groups deep.

    Say standing orders roll for Kael and then make his attack. The attack is a group within the orders. It is arranged
    first, as a use. It then counts as one part while the orders are arranged, and is unpacked at the end.
    """
    parts: Parts = _with_inner_groups_arranged(steps, depth)
    for arrange in _ARRANGEMENTS[doing]:
        parts = arrange(parts)
    return _unpacked(parts)


def _with_inner_groups_arranged(steps: Sequence[Step | health.Passing], depth: int) -> Parts:
    def inner_group(step: Step | health.Passing) -> Group | None:
        return step.groups[depth] if len(step.groups) > depth else None

    parts: list[object] = []
    for group, its_steps in groupby(steps, inner_group):
        if group is None:
            parts += its_steps
        else:
            parts.append(_Inner(_arranged(list(its_steps), group.doing, depth + 1)))
    return parts


def _unpacked(parts: Parts) -> Parts:
    unpacked: list[object] = []
    for part in parts:
        if isinstance(part, _Inner):
            unpacked += part.parts
        else:
            unpacked.append(part)
    return unpacked


def _wakings_first_and_asides_last(parts: Parts) -> Parts:
    """Puts a waking before the dice that led to it, and skips and footnotes last."""

    def place(part: object) -> int:
        if isinstance(part, Woke):
            return -1
        return 1 if isinstance(part, _ASIDES) else 0

    return sorted(parts, key=place)


def _outcomes_first(parts: Parts) -> Parts:
    """Puts what made a use possible after what it did."""

    def made_it_possible(part: object) -> bool:
        is_a_passed_test = isinstance(part, Checked) and part.is_a_test and part.succeeded
        return is_a_passed_test or isinstance(part, Used | FocusRolled)

    return sorted(parts, key=made_it_possible)


_SAID_ONCE = (conditions.with_conditions_shared, collapses.with_collapses_joined)
_OF_BLOWS = (*_SAID_ONCE, skills.with_saves_joined, skills.with_costs_as_footnotes)
# What is done to each kind of group, in order. None stands for the action as a whole.
_ARRANGEMENTS: dict[Doing | None, Sequence[Callable[[Parts], Parts]]] = {
    None: (_wakings_first_and_asides_last, time.summarised, *_SAID_ONCE),
    Doing.USE: (_outcomes_first, _wakings_first_and_asides_last, *_OF_BLOWS),
    Doing.ORDERS: (orders.with_routine_folded, *_OF_BLOWS),
    Doing.ROUND: _OF_BLOWS,
    Doing.TIME: (_wakings_first_and_asides_last, time.summarised, *_SAID_ONCE),
    Doing.REST: (_wakings_first_and_asides_last, rest.by_character, time.summarised, *_SAID_ONCE),
}
