"""Going down, rescues and deaths."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.rules.health.death import Defeated, Died, Revived
from bot.rules.health.rescue import DieGiven, NoMatch, NothingSpent, WentDown, Woke
from bot.rules.health.wounds import Wounded
from bot.ui.kit import bars, text
from bot.ui.kit.text import bold, dotted, escape
from bot.ui.steps.describe import describe
from bot.ui.steps.wounds import wound


@dataclass(frozen=True, slots=True)
class _Collapse:
    """Going down, with the wound that it brings."""

    wounded: Wounded


def with_collapses_joined(steps: Sequence[object]) -> list[object]:
    """Joins going down and the wound that it brings into one line."""
    joined: list[object] = []
    for step in steps:
        if isinstance(step, Wounded) and joined and joined[-1] == WentDown(step.name):
            joined[-1] = _Collapse(step)
        else:
            joined.append(step)
    return joined


@describe.register
def _(step: WentDown) -> list[str]:
    return [f"🩸 {bold(step.name)} is down"]


@describe.register
def _(step: _Collapse) -> list[str]:
    wounded = step.wounded
    return [
        dotted(f"🩸 {bold(wounded.name)} is down", wound(wounded.suffering)),
        bars.pool_changes(wounded.before, wounded.after),
    ]


@describe.register
def _(step: DieGiven) -> list[str]:
    given = f"{step.flux.symbol} {bold(step.helper)} gives {escape(step.name)} a die of {step.flux.label}"
    return [dotted(given, f"{step.given} of {step.needed}")]


@describe.register
def _(step: NoMatch) -> list[str]:
    return [f"💨 {bold(step.helper)} has no die that matches {escape(step.name)}"]


@describe.register
def _(step: Woke) -> list[str]:
    state = "stable, but still exhausted" if step.exhausted else "back up"
    lines = [
        dotted(f"✨ {bold(step.name)} is {state}", escape(step.by)),
        dotted(f"{text.roll(step.rolled)} HP", bars.pool_changes(step.before, step.after)),
        bars.health(step.after),
    ]
    if step.focus_and_speed and not step.exhausted:
        focus, speed = step.focus_and_speed
        lines.append(f"For the rest of this round: Focus {focus}, with a fresh roll, and Speed {speed}")
    return lines


@describe.register
def _(_: NothingSpent) -> list[str]:
    return [text.small("Nothing was spent: that is no skill or item of yours that wakes")]


@describe.register
def _(step: Died) -> list[str]:
    when = f"{step.at}: " if step.at else ""
    return [dotted(f"💀 {when}{bold(step.name)} dies", escape(step.cause))]


@describe.register
def _(step: Defeated) -> list[str]:
    return [dotted(f"💀 {bold(step.name)} is defeated", escape(step.cause))]


@describe.register
def _(step: Revived) -> list[str]:
    return [f"🕊️ {bold(step.name)} lives again", "Wounds stay, and fatigue is gone.", bars.health(step.pools)]
