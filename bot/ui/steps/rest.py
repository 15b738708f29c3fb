"""Rests: what they did for each character, and why they did no more."""

from collections.abc import Sequence
from dataclasses import dataclass

import msgspec

from bot.dice import odds
from bot.rules.state import Camp
from bot.rules.summaries import span
from bot.rules.survival.clock import Tired
from bot.rules.survival.journeys import JourneyRolled
from bot.rules.survival.nights import MissedTheRest, Recovery, Rested, RestRoll
from bot.rules.survival.rations import WentWithout
from bot.rules.survival.recovery import FellShort
from bot.rules.survival.treatment import Treated, Untreatable
from bot.ui.kit import text
from bot.ui.kit.text import bold, dotted
from bot.ui.steps import wounds
from bot.ui.steps.describe import describe
from bot.ui.steps.table import faces

_ROLLS_SHOWN = 4

# A shortfall reads "<names> <what they fell short of>: <because>". `{s}` ends a verb that is said of one character.
_SHORT_OF = {
    "healing": "heal{s} nothing{further}",
    "waking": "stay{s} exhausted",
    "fatigue": "stay{s} fatigued",
    "attempt": "earn{s} no new treatment attempt",
    "treatment": "can’t treat a wound yet",
}
_BECAUSE = {
    "too_short": "that takes {hours} h of rest",
    "unsafe": "the rest was not safe",
    "hungry": "they have no food (`/fatigue food:True`, or an inn)",
    "unfed": "they have no ration (`/rations add`, or an inn)",
    "no_block": "by the house rules, fewer hours a day heal than the {hours} h of one block",
    "used_up": "they have had today’s share (rest again tomorrow)",
    "held": "they still hold one",
    "down": "they are down, and need rescuing first",
    "exhausted": "they must wake first",
}


@dataclass(frozen=True, slots=True)
class _WholeRest:
    """A rest, with all that was told of its characters."""

    rested: Rested
    shortfalls: Sequence[FellShort] = ()
    treatments: Sequence[Treated | Untreatable] = ()
    newly_hungry: frozenset[str] = frozenset()


def by_character(steps: Sequence[object]) -> list[object]:
    """Gathers a rest's shortfalls and treatments into it, and leaves out the fatigue that it went on to clear."""
    rested = next((step for step in steps if isinstance(step, Rested)), None)
    if rested is None:
        return list(steps)
    whole_rest = _WholeRest(
        rested,
        shortfalls=[step for step in steps if isinstance(step, FellShort)],
        treatments=[step for step in steps if isinstance(step, Treated | Untreatable)],
        newly_hungry=frozenset(name for step in steps if isinstance(step, WentWithout) for name in step.names),
    )
    refreshed = {recovery.name for recovery in rested.recoveries if recovery.fatigue_cleared}
    told: list[object] = []
    for step in steps:
        is_gathered = isinstance(step, FellShort | Treated | Untreatable)
        is_cleared = isinstance(step, Tired) and step.name in refreshed
        if step is rested:
            told.append(whole_rest)
        elif not (is_gathered or is_cleared):
            told.append(step)
    return told


@describe.register
def _(step: Rested) -> list[str]:
    return describe(_WholeRest(step))


@describe.register
def _(step: FellShort) -> list[str]:
    return _shortfalls([step])


@describe.register
def _(rest: _WholeRest) -> list[str]:
    step = rest.rested
    return [
        _headline(step),
        text.small(dotted(_hours(step), _setting(step.camp))),
        _still_to_go(step),
        *_tension(step),
        *(line for recovery in step.recoveries for line in _one_character(recovery, rest)),
        *_shortfalls(rest.shortfalls),
        f"👁️ Sitting it out: {text.names(step.sat_out)}" if step.sat_out else "",
        "⏳ The Tension Pool is emptied" if step.pool_emptied else "",
        _going_hungry(rest),
        *_who_can_treat(rest),
    ]


def settled_pause(step: Rested, *, by_an_import: bool) -> str:
    """The headline of a paused rest, once its card no longer waits."""
    end = "An import has replaced that." if by_an_import else "That is settled."
    return f"☑️ A complication interrupted the rest {_when(step)}. {end}"


def _when(step: Rested) -> str:
    """How far a rest had got, such as `on night 2 of 7 after 4 of 8 h`."""
    camp = step.camp
    if step.hours_rested:
        time = f"after {step.hours_rested} of {camp.hours_of(step.night)} h"
    elif camp.nights:
        time = "as it begins"
    else:
        time = "before anyone has slept"
    return f"on night {step.night} of {camp.nights} {time}" if camp.nights else time


def _headline(step: Rested) -> str:
    camp = step.camp
    match step.ending:
        case "paused":
            return f"⚠️ **A complication!** The rest pauses {_when(step)}"
        case "broken":
            return f"🎒 **Camp is broken** {_when(step)}"
        case "stopped":
            night = f" on night {step.night} of {camp.nights}" if camp.nights else ""
            left = f", with {span(step.minutes_left)} still to go" if step.minutes_left and not camp.journey else ""
            return f"🛑 **The rest is cut short**{night}{left}"
        case "called off":
            early = f"{span(step.minutes_left)} before nightfall" if step.minutes_left else "at nightfall"
            if camp.journey:
                camps = text.count(step.night - 1, "night")
                return f"🛑 **The journey is cut short** at {step.end}, after {camps} in camp"
            if step.night == 1:
                return f"🛑 **The rest never begins**: the clock stopped {early}"
            return f"🛑 **Downtime is cut short** after {step.night - 1} of {camp.nights} nights, {early}"
    if camp.journey:
        return f"🕰️ **{step.end}** · after {text.count(camp.nights or 1, 'night')} in camp"
    if camp.nights:
        return f"🛏️ **{text.count(camp.nights, 'night')} of downtime**"
    return f"🏕️ **The party rests for {camp.hours} h**"


def _still_to_go(step: Rested) -> str:
    """How much of a journey has not passed, and whether it will."""
    if not step.minutes_to_arrival:
        return ""
    left = span(step.minutes_to_arrival)
    if step.ending == "paused":
        return f"The journey has {left} to go."
    why = "The clock stopped for a collapse" if step.ending == "finished" else "The journey stops here"
    return f"{why}, with {left} still to go."


@describe.register
def _(step: JourneyRolled) -> list[str]:
    return [text.small(f"Its length was rolled: {text.roll(step.rolled)}")]


@describe.register
def _(step: MissedTheRest) -> list[str]:
    return [f"💤 Away, and so missing it: {text.names(step.names)}"]


def _tension(step: Rested) -> list[str]:
    """The last few Tension Rolls of a rest, and the chance that it ran of a complication."""
    if not step.rolls:
        return []
    shown = ", ".join(_tension_roll(roll, step.camp) for roll in step.rolls[-_ROLLS_SHOWN:])
    earlier = len(step.rolls) - _ROLLS_SHOWN
    if earlier > 0:
        shown = f"{text.count(earlier, 'quiet roll')}, then {shown}"
    chance = text.percent(odds.any_of(*step.complication_odds, step.dice))
    return [f"🎲 {shown}", f"-# {chance} chance of a complication on {text.count(step.dice, 'die', 'dice')}"]


def _tension_roll(roll: RestRoll, camp: Camp) -> str:
    night = f"night {roll.night} " if camp.nights else ""
    occasion = f"block {roll.block}" if roll.block else "pool"
    return f"{night}{occasion} {faces(roll.dice)}"


def _hours(step: Rested) -> str:
    was_continued = step.hours_before_the_pause and step.ending != "broken"
    return dotted(
        f"{step.start} → {step.end}" if step.start != step.end else str(step.end),
        step.minutes_waited and f"after waiting {span(step.minutes_waited)} for nightfall",
        was_continued and f"counting the {step.hours_before_the_pause} h before the pause",
    )


def _setting(camp: Camp) -> str:
    return dotted(
        camp.inn and "at an inn",
        camp.danger and f"danger {camp.danger}",
        "safe" if camp.safe else "unsafe",
        camp.help and f"+{camp.help} help",
    )


def _one_character(recovery: Recovery, rest: _WholeRest) -> list[str]:
    """What a rest did for one character: their gains, and then their wounds."""
    gains = dotted(_gains(recovery, rest.rested), _why_no_more_healing(recovery, rest))
    treatments = [treatment for treatment in rest.treatments if treatment.name == recovery.name]
    return [
        f"{bold(recovery.name)} {gains}" if gains else "",
        *wounds.over_downtime(recovery.name, treatments, recovery.wounds),
    ]


def _why_no_more_healing(recovery: Recovery, rest: _WholeRest) -> str:
    """Why someone healed no further, unless a shortfall says so.

    A pause tells no shortfalls, and downtime only those of its last night.
    """
    if any(shortfall.name == recovery.name and shortfall.of == "healing" for shortfall in rest.shortfalls):
        return ""
    is_down = not recovery.after.hp
    is_hurt = recovery.after.hp < recovery.after.max_hp
    return dotted(
        is_down and "down, so nothing heals",
        is_hurt and recovery.hours_used_up and "no more healing today",
    )


def _gains(recovery: Recovery, step: Rested) -> str:
    before = recovery.before
    after = recovery.after
    blocks = f" ({recovery.blocks} × {step.percent}%)" if recovery.blocks else ""
    return dotted(
        before.hp != after.hp and f"HP {before.hp} → {after.hp}/{after.max_hp}{blocks}",
        before.thp != after.thp and f"THP {before.thp} → {after.thp}",
        recovery.fatigue_cleared and f"fatigue {text.number(recovery.fatigue_cleared)} → 0",
    )


def _shortfalls(steps: Sequence[FellShort]) -> list[str]:
    """Why the rest did no more, with one line for all who fell short in the same way."""
    alike: dict[FellShort, list[str]] = {}
    for step in steps:
        alike.setdefault(msgspec.structs.replace(step, name=""), []).append(step.name)
    lines = []
    for step, names in alike.items():
        what = _SHORT_OF[step.of].format(
            s="s" if len(names) == 1 else "",
            further=" more" if "used_up" in step.because else "",
        )
        why = text.listed(_BECAUSE[reason].format(hours=step.hours_needed) for reason in step.because)
        lines.append(f"⏭️ {text.names(names)} {what}: {why}")
    return lines


def _going_hungry(rest: _WholeRest) -> str:
    """Names those who are hungry, unless another line has said so."""
    already_told = set(rest.newly_hungry)
    for shortfall in rest.shortfalls:
        if "hungry" in shortfall.because or "unfed" in shortfall.because:
            already_told.add(shortfall.name)
    hungry = [each.name for each in rest.rested.recoveries if each.hungry and each.name not in already_told]
    return f"🍞 Going hungry: {text.names(hungry)}" if hungry else ""


def _who_can_treat(rest: _WholeRest) -> list[str]:
    """Who has an attempt to use, with one line for all who have the same help."""
    if rest.rested.ending == "paused":
        return []
    out_of_reach = {treatment.name for treatment in rest.treatments if isinstance(treatment, Untreatable)}
    names_by_help: dict[int, list[str]] = {}
    for recovery in rest.rested.recoveries:
        if recovery.may_treat and recovery.name not in out_of_reach:
            names_by_help.setdefault(recovery.help, []).append(recovery.name)
    lines = []
    for help, names in names_by_help.items():
        with_help = f", with +{help} help" if help else ""
        lines.append(f"🩹 {text.names(names)} can treat a wound{with_help}")
    return lines
