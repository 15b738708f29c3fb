"""Rests and the Tension Pool."""

from bot.dice import odds
from bot.rules.rest import Recovery, Rested, RestRoll
from bot.rules.tension import ComplicationDrawn, PoolChanged, PoolRolled, TensionDice
from bot.ui import text
from bot.ui.steps.describe import describe
from bot.ui.text import bold, dotted

_ROLLS_SHOWN = 4


@describe.register
def _(step: PoolChanged) -> list[str]:
    pool = "🎲" * step.after + "▫️" * (step.size - step.after)
    return [
        f"⏳ **Tension {step.before} → {step.after}** of {step.size} {pool}",
        f"If rolled now: {text.percent(step.chance)} chance of a complication",
    ]


@describe.register
def _(step: PoolRolled) -> list[str]:
    cause = "The pool is full: it rolls, and empties" if step.filled else "Tension Pool"
    return [
        "⚠️ **A complication!**" if step.dice.complication else "😮‍💨 **No complication**",
        dotted(f"{cause} {_faces(step.dice)}", f"{text.percent(step.chance)} chance"),
    ]


@describe.register
def _(step: ComplicationDrawn) -> list[str]:
    return [f"🃏 The complication: {text.escape(step.text)}"]


@describe.register
def _(step: Rested) -> list[str]:
    camp, recoveries = step.camp, step.recoveries
    hungry = [recovery.name for recovery in recoveries if recovery.hungry]
    patients = [recovery.name for recovery in recoveries if recovery.may_treat and step.ending != "paused"]
    setting = dotted(
        camp.inn and "at an inn", camp.danger and f"danger {camp.danger}", "safe" if camp.safe else "unsafe"
    )
    return [
        _headline(step),
        dotted(f"{step.start} → {step.end}" if step.start != step.end else str(step.end), setting),
        *_tension(step),
        *(_recovery(recovery, step) for recovery in recoveries),
        f"👁️ Sitting it out: {text.names(step.sat_out)}" if step.sat_out else "",
        "⏳ The Tension Pool is emptied" if step.pool_emptied else "",
        f"🍞 Going hungry: {text.names(hungry)}" if hungry else "",
        f"🩹 {text.names(patients)} can treat a wound" if patients else "",
    ]


def settled_pause(step: Rested) -> str:
    """The headline of a paused rest, once it has gone on or been broken."""
    return f"☑️ A complication interrupted the rest {_when(step)}. That is settled."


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
            left = f", with {text.span(step.minutes_left)} still to go" if step.minutes_left else ""
            return f"🛑 **The rest is cut short**{night}{left}"
        case "called off":
            early = f"{text.span(step.minutes_left)} before nightfall" if step.minutes_left else "at nightfall"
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
    return f"{night}{f'block {roll.block}' if roll.block else 'pool'} {_faces(roll.dice)}"


def _faces(dice: TensionDice) -> str:
    worst = min(dice.faces) if dice.complication else None
    return f"({', '.join(f'**{face}**' if face == worst else str(face) for face in dice.faces)})"


def _recovery(recovery: Recovery, step: Rested) -> str:
    before, after = recovery.before, recovery.after
    notes = [f"HP {before.hp} → {after.hp}/{after.max_hp}" if before.hp != after.hp else ""]
    if recovery.blocks:
        notes[0] += f" ({recovery.blocks} × {step.percent}%)"
    if not after.hp:
        notes.append("down, so nothing heals")
    if recovery.hours_used_up and after.hp < after.max_hp:
        notes.append("no more healing today")
    if after.thp != before.thp:
        notes.append(f"THP {before.thp} → {after.thp}")
    if recovery.fatigue_cleared:
        notes.append(f"fatigue {text.number(recovery.fatigue_cleared)} → 0")
    return f"{bold(recovery.name)} {dotted(*notes)}" if any(notes) else ""
