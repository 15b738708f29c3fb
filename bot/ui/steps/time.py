"""The clock, and the fatigue that comes with it."""

from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from bot.rules.summaries import span
from bot.rules.survival.clock import ClockSet, FhpFaded, TimePassed, Tired
from bot.rules.survival.fatigue import CameRound, CareChanged, Exhausted, Marked, Needs
from bot.rules.survival.rations import FedOnReturn, RationsChanged, RationsEaten, WentWithout
from bot.rules.terms import Status
from bot.ui.kit import text
from bot.ui.kit.text import bold, dotted, escape
from bot.ui.steps.describe import describe

_POINTS_TOLD_IN_FULL = 3


@dataclass(frozen=True, slots=True)
class _Moment:
    """The same thing, happening to several people at once."""

    events: list[Tired | FhpFaded | Exhausted | Marked]


def summarised(steps: Sequence[object]) -> list[object]:
    """Joins people who share a moment. Of a long stretch, it keeps only each one's last point of fatigue."""
    if len({step.at for step in steps if isinstance(step, Tired)}) > _POINTS_TOLD_IN_FULL:
        last = {step.name: step for step in steps if isinstance(step, Tired | Exhausted)}
        steps = [step for step in steps if not isinstance(step, Tired) or last[step.name] is step]
    moments: dict[object, _Moment] = {}
    told: list[object] = []
    for step in steps:
        if not isinstance(step, Tired | FhpFaded | Exhausted | Marked):
            told.append(step)
            continue
        kind = replace(step, name="", lost=0) if isinstance(step, FhpFaded) else replace(step, name="")
        if kind not in moments:
            told.append(moments.setdefault(kind, _Moment([])))
        moments[kind].events.append(step)
    return told


def going_without(needs: Needs) -> str:
    lacks = [name for name, lacked in (("food", needs.without_food), ("sleep", needs.without_sleep)) if lacked]
    return f"without {' or '.join(lacks)}" if lacks else ""


@describe.register
def _(step: _Moment) -> list[str]:
    first, who = step.events[0], text.names(event.name for event in step.events)
    s = "s" if len(step.events) == 1 else ""
    if isinstance(first, Marked):
        return _marked(first, who, s)
    when = f"{first.at}: " if first.at else ""
    if isinstance(first, FhpFaded):
        return [f"🫧 {when}{who}’s FHP fades" if s else f"🫧 {when}FHP fades for {who}"]
    if isinstance(first, Tired):
        return [f"🥱 {when}{who} reach{'es' if s else ''} fatigue {text.number(first.penalty)}"]
    return [f"😵 {when}**{who}** collapse{s}, exhausted at {text.number(first.penalty)}"]


@describe.register
def _(step: Tired | FhpFaded | Exhausted | Marked) -> list[str]:
    return describe(_Moment([step]))


@describe.register
def _(step: TimePassed) -> list[str]:
    stopped = f"The clock stopped for a collapse, with {span(step.minutes_left)} still to go."
    return [
        dotted(f"🕰️ **{step.end}**", f"{span(step.minutes)} later", step.rolled and text.roll(step.rolled)),
        stopped if step.minutes_left else "",
    ]


@describe.register
def _(step: ClockSet) -> list[str]:
    return [f"🕰️ The clock is set to **{step.after}**", f"It was {step.before}. No time has passed for anyone."]


def rations_in_words(rations: int, days: int | None) -> str:
    """Such as `7 rations, enough for 2 days`."""
    enough = "" if days is None else f", enough for {text.count(days, 'day')}" if days else ", not enough for a day"
    return f"{text.count(rations, 'ration')}{enough}" if rations else "no rations"


@describe.register
def _(step: RationsChanged) -> list[str]:
    heading = "🍞 **Rations are no longer counted**"
    if step.left is not None:
        heading = f"🍞 **The party has {rations_in_words(step.left, step.days)}**"
    counts = (step.before, step.after, step.left if step.fed else None)
    return [
        heading,
        text.small(" → ".join(f"{each:,}" for each in counts if each is not None))
        if step.before is not None and step.after is not None
        else "",
        f"Fed at once: {text.names(step.fed)}" if step.fed else "",
        f"Still without food: {text.names(step.still_hungry)}" if step.still_hungry else "",
        text.small("From now on everyone eats as each day starts, except at an inn.") if step.before is None else "",
    ]


@describe.register
def _(step: RationsEaten) -> list[str]:
    return [dotted(f"🍞 {text.count(step.eaten, 'ration')} eaten", f"{step.left:,} left" if step.left else "none left")]


@describe.register
def _(step: FedOnReturn) -> list[str]:
    return [dotted(f"🍞 {bold(step.name)} is fed at once", f"{rations_in_words(step.left, None)} left")]


@describe.register
def _(step: WentWithout) -> list[str]:
    goes = "goes" if len(step.names) == 1 else "go"
    left = f"only {text.count(step.left, 'ration')}" if step.left else "no rations"
    return [f"🏜️ {step.at}: with {left} left, **{text.names(step.names)}** {goes} without food"]


def _marked(step: Marked, who: str, s: str) -> list[str]:
    before, after = step.before, step.after
    penalty = text.number(after.penalty)
    if before.penalty != after.penalty:
        penalty = f"{text.number(before.penalty)} → {penalty}"
    if going_without(after):
        heading = f"🏜️ **{who}** go{s and 'es'} {going_without(after)}"
    elif after.penalty < before.penalty:
        heading = f"🏜️ **{who}** {'is' if s else 'are'} worn down"
    else:
        heading = f"🍞 **{who}** eat{s} and sleep{s}"
    days = {"hungry": after.hungry_days, "sleepless": after.sleepless_days}
    causes = ", ".join(f"{text.count(count, 'day')} {cause}" for cause, count in days.items() if count)
    return [
        dotted(
            heading,
            penalty != "0" and f"fatigue {penalty}{f' ({causes})' if causes else ''}",
            step.next_point_in and f"next point of fatigue in {span(step.next_point_in)}",
        )
    ]


@describe.register
def _(step: CameRound) -> list[str]:
    if step.still is Status.OK:
        return [f"🌅 {bold(step.name)} comes round"]
    over = "exhausted" if step.still is Status.DOWN else "down"
    return [f"🌅 {bold(step.name)} is no longer {over}, but still {step.still}"]


@describe.register
def _(step: CareChanged) -> list[str]:
    if not step.cared_for:
        return [f"⏳ Nobody is caring for {bold(step.name)} any more"]
    by = f" by {escape(step.carer)}" if step.carer else ""
    return [f"🥣 {bold(step.name)} is cared for{by}, and out of danger"]
