"""Conditions: as they are given, as they end, and in a list."""

from collections.abc import Sequence
from dataclasses import dataclass

import msgspec

from bot.rules.health.checks import Checked
from bot.rules.health.conditions import ConditionAdded, ConditionEnded
from bot.rules.state import Condition
from bot.rules.summaries import effects, lasting, span
from bot.ui.kit import text
from bot.ui.kit.text import bold, dotted, escape
from bot.ui.steps.describe import describe


def condition_in_brief(condition: Condition) -> str:
    """A condition's name and time left, such as `Ward (2 rounds)`."""
    name = escape(condition.name)
    time_left = lasting(condition.lasts)
    return f"{name} ({time_left})" if time_left else name


def condition_in_full(condition: Condition) -> str:
    """A condition's name, time left and effects."""
    return dotted(condition_in_brief(condition), *_effects(condition))


def conditions_line(conditions: Sequence[Condition]) -> str:
    """All of a creature's conditions in brief, or nothing if it has none."""
    return f"🏷️ {', '.join(map(condition_in_brief, conditions))}" if conditions else ""


@dataclass(frozen=True, slots=True)
class Shared:
    """A condition that begins or ends for several creatures at once."""

    step: ConditionAdded | ConditionEnded
    names: list[str]


def with_conditions_shared(steps: Sequence[object]) -> list[object]:
    """Joins the steps in which the same condition begins, or ends, for several creatures."""
    shared_by_event: dict[object, Shared] = {}
    told: list[object] = []
    for step in steps:
        if not isinstance(step, ConditionAdded | ConditionEnded):
            told.append(step)
            continue
        event = msgspec.structs.replace(step, name="")
        shared = shared_by_event.get(event)
        if shared is None:
            shared = Shared(step, [])
            shared_by_event[event] = shared
            told.append(shared)
        elif isinstance(told[-1], Checked) and told[-1].is_a_save:
            # It is told after the last save that let it through.
            told = [part for part in told if part is not shared]
            told.append(shared)
        shared.names.append(step.name)
    return told


@describe.register
def _(shared: Shared) -> list[str]:
    who = f"**{text.names(shared.names)}**"
    if isinstance(shared.step, ConditionEnded):
        return [_condition_ended(shared.step, who)]
    return _condition_added(shared.step, who, is_one=len(shared.names) == 1)


def _condition_ended(step: ConditionEnded, who: str) -> str:
    when = f"{step.at}: " if step.at else ""
    ends_for = "is removed from" if step.removed else "ends for"
    return f"🏷️ {when}{escape(step.condition)} {ends_for} {who}"


def _condition_added(step: ConditionAdded, who: str, *, is_one: bool) -> list[str]:
    have = "has" if is_one else "have"
    its_effects = _effects(step.condition)
    is_only_a_name = not (step.enemy or its_effects)
    notes_on_time = dotted(
        step.rolled and f"Lasts {text.roll(step.rolled)}",
        step.is_brief and "Rounds don’t move the clock, so the end of a battle ends it",
        step.waits_minutes and f"It ends if {span(step.waits_minutes)} passes first",
    )
    other_notes = dotted(
        step.replaces and "It replaces the old one",
        is_only_a_name and "Only a reminder: it changes no number",
    )
    return [
        dotted(f"🏷️ {who} {have} {bold(step.condition.name)}", _how_long(step)),
        dotted(*its_effects),
        text.small(notes_on_time),
        text.small(other_notes),
    ]


def _how_long(step: ConditionAdded) -> str:
    duration = lasting(step.condition.lasts) or "until removed"
    if step.condition.counts_from_next_round:
        return f"{duration}, from the next round"
    if not step.waits:
        return duration
    if step.condition.lasts.battle:
        return "to the end of the next battle"
    return f"{duration} of the next battle"


@describe.register
def _(step: ConditionAdded | ConditionEnded) -> list[str]:
    return describe(Shared(step, [step.name]))


def _effects(condition: Condition) -> list[str]:
    return list(map(escape, effects(condition)))
