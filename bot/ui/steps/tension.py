"""The Tension Pool."""

from bot.rules.tension import ComplicationDrawn, PoolChanged, PoolRolled, TensionDice
from bot.ui import text
from bot.ui.steps.describe import describe
from bot.ui.text import dotted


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
        dotted(f"{cause} {faces(step.dice)}", f"{text.percent(step.chance)} chance"),
    ]


@describe.register
def _(step: ComplicationDrawn) -> list[str]:
    return [f"🃏 The complication: {text.escape(step.text)}"]


def faces(dice: TensionDice) -> str:
    worst = min(dice.faces) if dice.complication else None
    return f"({', '.join(f'**{face}**' if face == worst else str(face) for face in dice.faces)})"
