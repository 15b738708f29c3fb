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

_Event = Tired | FhpFaded | Exhausted | Marked


@dataclass(frozen=True, slots=True)
class _Moment:
    """The same thing, happening to several people at once."""

    events: list[_Event]


def summarised(steps: Sequence[object]) -> list[object]:
    """Joins the steps in which the same thing happens to several people at the same time."""
    moments: dict[_Event, _Moment] = {}
    told: list[object] = []
    for step in _with_long_fatigue_shortened(steps):
        if not isinstance(step, _Event):
            told.append(step)
            continue
        what_happened = replace(step, name="", lost=0) if isinstance(step, FhpFaded) else replace(step, name="")
        if what_happened not in moments:
            moments[what_happened] = _Moment([])
            told.append(moments[what_happened])
        moments[what_happened].events.append(step)
    return told


def _with_long_fatigue_shortened(steps: Sequence[object]) -> Sequence[object]:
    """Where fatigue grew at many different times, keeps only each character's last point of it."""
    times = {step.at for step in steps if isinstance(step, Tired)}
    if len(times) <= _POINTS_TOLD_IN_FULL:
        return steps
    last_by_name = {step.name: step for step in steps if isinstance(step, Tired | Exhausted)}
    return [step for step in steps if not isinstance(step, Tired) or last_by_name[step.name] is step]


def going_without(needs: Needs) -> str:
    """What someone lacks, such as `without food or sleep`. Empty if they lack nothing."""
    lacks = []
    if needs.without_food:
        lacks.append("food")
    if needs.without_sleep:
        lacks.append("sleep")
    return f"without {' or '.join(lacks)}" if lacks else ""


@describe.register
def _(moment: _Moment) -> list[str]:
    first = moment.events[0]
    who = text.names(event.name for event in moment.events)
    is_one = len(moment.events) == 1
    if isinstance(first, Marked):
        return [_marked(first, who, is_one=is_one)]
    when = f"{first.at}: " if first.at else ""
    if isinstance(first, FhpFaded):
        return [f"🫧 {when}{who}’s FHP fades" if is_one else f"🫧 {when}FHP fades for {who}"]
    penalty = text.number(first.penalty)
    if isinstance(first, Tired):
        reach = "reaches" if is_one else "reach"
        return [f"🥱 {when}{who} {reach} fatigue {penalty}"]
    collapse = "collapses" if is_one else "collapse"
    return [f"😵 {when}**{who}** {collapse}, exhausted at {penalty}"]


@describe.register
def _(step: Tired | FhpFaded | Exhausted | Marked) -> list[str]:
    return describe(_Moment([step]))


@describe.register
def _(step: TimePassed) -> list[str]:
    lines = [dotted(f"🕰️ **{step.end}**", f"{span(step.minutes)} later", step.rolled and text.roll(step.rolled))]
    if step.minutes_left:
        lines.append(f"The clock stopped for a collapse, with {span(step.minutes_left)} still to go.")
    return lines


@describe.register
def _(step: ClockSet) -> list[str]:
    return [f"🕰️ The clock is set to **{step.after}**", f"It was {step.before}. No time has passed for anyone."]


def rations_in_words(rations: int, days: int | None) -> str:
    """A stock of rations and, if `days` is given, how long it lasts: `7 rations, enough for 2 days`."""
    if not rations:
        return "no rations"
    stock = text.count(rations, "ration")
    if days is None:
        return stock
    if days == 0:
        return f"{stock}, not enough for a day"
    return f"{stock}, enough for {text.count(days, 'day')}"


@describe.register
def _(step: RationsChanged) -> list[str]:
    if step.left is None:
        lines = ["🍞 **Rations are no longer counted**"]
    elif step.fed and not step.left:
        lines = ["🍞 **The new rations are all eaten at once**"]
    else:
        lines = [f"🍞 **The party has {rations_in_words(step.left, step.days)}**"]
    if step.before is not None and step.after is not None:
        counts = f"{step.before:,} → {step.after:,}"
        if step.fed and step.left is not None:
            counts += f" → {step.left:,}"
        lines.append(text.small(counts))
    if step.fed:
        lines.append(f"Fed at once: {text.names(step.fed)}")
    if step.still_hungry:
        lines.append(f"Still without food: {text.names(step.still_hungry)}")
    if step.before is None:
        lines.append(text.small("From now on everyone eats as each day starts, except at an inn."))
    return lines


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


def _marked(step: Marked, who: str, *, is_one: bool) -> str:
    """The line for characters whose food, sleep or fatigue a GM has set."""
    if lacking := going_without(step.after):
        go = "goes" if is_one else "go"
        heading = f"🏜️ **{who}** {go} {lacking}"
    elif step.after.penalty < step.before.penalty:
        are = "is" if is_one else "are"
        heading = f"🏜️ **{who}** {are} worn down"
    else:
        eat_and_sleep = "eats and sleeps" if is_one else "eat and sleep"
        heading = f"🍞 **{who}** {eat_and_sleep}"
    next_point = step.next_point_in and f"next point of fatigue in {span(step.next_point_in)}"
    return dotted(heading, _fatigue_with_causes(step.before, step.after), next_point)


def _fatigue_with_causes(before: Needs, after: Needs) -> str:
    """Such as `fatigue 0 → −2 (2 days hungry)`. Empty if there was none and is none."""
    if not (before.penalty or after.penalty):
        return ""
    penalty = text.number(after.penalty)
    if before.penalty != after.penalty:
        penalty = f"{text.number(before.penalty)} → {penalty}"
    days_by_cause = {"hungry": after.hungry_days, "sleepless": after.sleepless_days}
    causes = ", ".join(f"{text.count(days, 'day')} {cause}" for cause, days in days_by_cause.items() if days)
    return f"fatigue {penalty} ({causes})" if causes else f"fatigue {penalty}"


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
