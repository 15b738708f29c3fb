"""Rests: what they did for each character, and why they did no more."""

from collections.abc import Sequence
from dataclasses import dataclass

import msgspec

from bot.dice import odds
from bot.rules.state import Camp
from bot.rules.summaries import span
from bot.rules.survival.clock import Tired
from bot.rules.survival.nights import Recovery, Rested, RestRoll
from bot.rules.survival.rations import WentWithout
from bot.rules.survival.recovery import FellShort
from bot.rules.survival.treatment import Treated, Untreatable
from bot.ui.kit import text
from bot.ui.kit.text import bold, dotted
from bot.ui.steps import wounds
from bot.ui.steps.describe import describe
from bot.ui.steps.table import faces

_ROLLS_SHOWN = 4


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
class _Told:
    """A rest, with all that was told of its characters."""

    rested: Rested
    shortfalls: Sequence[FellShort] = ()
    treatments: Sequence[Treated | Untreatable] = ()
    newly_hungry: frozenset[str] = frozenset()


def by_character(steps: Sequence[object]) -> list[object]:
    """Gathers what belongs to a rest, and leaves out the fatigue that it went on to clear."""
    rested = next((step for step in steps if isinstance(step, Rested)), None)
    if rested is None:
        return list(steps)
    cleared = {each.name for each in rested.recoveries if each.fatigue_cleared}
    treatments = [step for step in steps if isinstance(step, Treated | Untreatable)]
    hungry = frozenset(name for step in steps if isinstance(step, WentWithout) for name in step.names)
    told = _Told(rested, [step for step in steps if isinstance(step, FellShort)], treatments, hungry)
    others = (step for step in steps if not isinstance(step, FellShort | Treated | Untreatable))
    return [
        told if step is rested else step for step in others if not (isinstance(step, Tired) and step.name in cleared)
    ]


@describe.register
def _(step: Rested) -> list[str]:
    return describe(_Told(step))


@describe.register
def _(step: FellShort) -> list[str]:
    return _shortfalls([step])


@describe.register
def _(told: _Told) -> list[str]:
    step, camp = told.rested, told.rested.camp
    explained = {each.name for each in told.shortfalls if {"hungry", "unfed"} & set(each.because)}
    explained |= told.newly_hungry
    hungry = [each.name for each in step.recoveries if each.hungry and each.name not in explained]
    return [
        _headline(step),
        text.small(dotted(_hours(step), *_setting(camp))),
        *_tension(step),
        *(line for each in step.recoveries for line in _block(each, told)),
        *_shortfalls(told.shortfalls),
        f"👁️ Sitting it out: {text.names(step.sat_out)}" if step.sat_out else "",
        "⏳ The Tension Pool is emptied" if step.pool_emptied else "",
        f"🍞 Going hungry: {text.names(hungry)}" if hungry else "",
        *_who_can_treat(told),
    ]


def settled_pause(step: Rested, *, by_an_import: bool) -> str:
    """The headline of a paused rest, once its card no longer waits."""
    end = "An import has replaced that." if by_an_import else "That is settled."
    return f"☑️ A complication interrupted the rest {_when(step)}. {end}"


def _when(step: Rested) -> str:
    camp = step.camp
    at_once = "as it begins" if camp.nights else "before anyone has slept"
    night = f"on night {step.night} of {camp.nights} " if camp.nights else ""
    return night + (f"after {step.hours_rested} of {camp.hours} h" if step.hours_rested else at_once)


def _headline(step: Rested) -> str:
    camp = step.camp
    night = f" on night {step.night} of {camp.nights}" if camp.nights else ""
    match step.ending:
        case "paused":
            return f"⚠️ **A complication!** The rest pauses {_when(step)}"
        case "broken":
            return f"🎒 **Camp is broken** {_when(step)}"
        case "stopped":
            left = f", with {span(step.minutes_left)} still to go" if step.minutes_left else ""
            return f"🛑 **The rest is cut short**{night}{left}"
        case "called off":
            early = f"{span(step.minutes_left)} before nightfall" if step.minutes_left else "at nightfall"
            if step.night == 1:
                return f"🛑 **The rest never begins**: the clock stopped {early}"
            return f"🛑 **Downtime is cut short** after {step.night - 1} of {camp.nights} nights, {early}"
    if camp.nights:
        return f"🛏️ **{text.count(camp.nights, 'night')} of downtime**"
    return f"🏕️ **The party rests for {camp.hours} h**"


def _tension(step: Rested) -> list[str]:
    if not step.rolls:
        return []
    shown = ", ".join(_roll(roll, step) for roll in step.rolls[-_ROLLS_SHOWN:])
    if earlier := len(step.rolls[:-_ROLLS_SHOWN]):
        shown = f"{text.count(earlier, 'quiet roll')}, then {shown}"
    chance = text.percent(odds.any_of(*step.complication_odds, step.dice))
    return [f"🎲 {shown}", f"-# {chance} chance of a complication on {text.count(step.dice, 'die', 'dice')}"]


def _roll(roll: RestRoll, step: Rested) -> str:
    night = f"night {roll.night} " if step.camp.nights else ""
    return f"{night}{f'block {roll.block}' if roll.block else 'pool'} {faces(roll.dice)}"


def _hours(step: Rested) -> str:
    return dotted(
        f"{step.start} → {step.end}" if step.start != step.end else str(step.end),
        step.minutes_waited and f"after waiting {span(step.minutes_waited)} for nightfall",
        step.hours_before_the_pause
        and step.ending != "broken"
        and f"counting the {step.hours_before_the_pause} h before the pause",
    )


def _setting(camp: Camp) -> list[object]:
    danger, help = camp.danger and f"danger {camp.danger}", camp.help and f"+{camp.help} help"
    return [camp.inn and "at an inn", danger, "safe" if camp.safe else "unsafe", help]


def _block(recovery: Recovery, told: _Told) -> list[str]:
    theirs = [each for each in told.treatments if each.name == recovery.name]
    # A pause tells no shortfalls, and downtime only those of its last night.
    noted = not any(each.name == recovery.name and each.of == "healing" for each in told.shortfalls)
    down, used_up = not recovery.after.hp, recovery.hours_used_up and recovery.after.hp < recovery.after.max_hp
    why = dotted(down and "down, so nothing heals", used_up and "no more healing today") if noted else ""
    gains = dotted(_gains(recovery, told.rested), why)
    courses = wounds.over_downtime(recovery.name, theirs, recovery.wounds)
    return [f"{bold(recovery.name)} {gains}" if gains else "", *courses]


def recovered(recovery: Recovery, step: Rested) -> str:
    return f"{bold(recovery.name)} {gains}" if (gains := _gains(recovery, step)) else ""


def _gains(recovery: Recovery, step: Rested) -> str:
    before, after = recovery.before, recovery.after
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
        what = _SHORT_OF[step.of].format(s="s" * (len(names) == 1), further=" more" * ("used_up" in step.because))
        why = text.listed(_BECAUSE[reason].format(hours=step.hours_needed) for reason in step.because)
        lines.append(f"⏭️ {text.names(names)} {what}: {why}")
    return lines


def _who_can_treat(told: _Told) -> list[str]:
    out_of_reach = {each.name for each in told.treatments if isinstance(each, Untreatable)}
    by_help: dict[int, list[str]] = {}
    for each in told.rested.recoveries:
        if each.may_treat and each.name not in out_of_reach and told.rested.ending != "paused":
            by_help.setdefault(each.help, []).append(each.name)
    return [
        f"🩹 {text.names(names)} can treat a wound{f', with +{help} help' if help else ''}"
        for help, names in by_help.items()
    ]
