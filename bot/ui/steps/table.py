"""The table: rolls, checks, Flux hands, rounds, enemies that come and go, and the Tension Pool."""

from bot.rules.combat.battle import BattleEnded, DidNotAct, Finished, RoundBegan
from bot.rules.combat.enemies_turn import EnemiesTurnBegan
from bot.rules.combat.reserves import Revealed, StayedOut
from bot.rules.health.checks import Checked, DiceRolled, RolledInSecret
from bot.rules.health.hands import FocusRolled, Spent
from bot.rules.play import JoinedTheFight
from bot.rules.survival.tension import ComplicationDrawn, PoolChanged, PoolRolled, TensionDice
from bot.rules.table.sheets import Withdrew
from bot.ui.kit import text
from bot.ui.kit.text import bold, dotted, escape
from bot.ui.steps.describe import describe


@describe.register
def _(step: DiceRolled) -> list[str]:
    total = text.number(step.rolled.total)
    working = text.roll(step.rolled)
    return [
        dotted(f"🎲 **{total}**", escape(step.comment), step.secret and "secret"),
        text.small(working) if working != total else "",
    ]


@describe.register
def _(step: RolledInSecret) -> list[str]:
    return ["🤫 A secret roll was made"]


@describe.register
def _(step: Checked) -> list[str]:
    outcome = _outcome(step)
    if step.is_a_test and step.succeeded and not step.fumble:
        # A passed test is only a footnote to what the skill went on to do.
        return [text.small(dotted(outcome.replace("**", ""), working(step)))]
    headline = dotted(outcome, step.fumble and "💥 **Fumble!**", step.secret and "secret")
    if step.in_a_group:
        return [dotted(headline, working(step))]
    return [headline, text.small(working(step))]


def _outcome(check: Checked) -> str:
    """How a check went: passed or failed, or else its total, or else only that it was rolled."""
    name = bold(check.name)
    what = f"{escape(check.attribute)} {_kind(check)}".strip()
    has_a_verdict = check.difficulty is not None or check.passed is not None
    if has_a_verdict:
        return f"✅ {name} passes the {what}" if check.succeeded else f"❌ {name} fails the {what}"
    if check.face:
        return f"🎲 {name} rolls **{text.number(check.total)}** on the {what}"
    return f"🎲 {name} rolls for the {what}"


def _kind(check: Checked) -> str:
    if check.against:
        return f"save against {escape(check.against)}"
    if check.is_a_save:
        return "save"
    return "test" if check.is_a_test else "check"


def working(check: Checked) -> str:
    """A check's arithmetic, as far as its reader may know it."""
    if not check.face:
        return ""
    roll = f"d{check.die} ({check.face}){text.modifiers(check.modifiers)} = {text.number(check.total)}"
    if check.difficulty is None:
        return roll
    roll += f" against {text.number(check.difficulty)}"
    if check.is_a_save or check.is_a_test:
        return roll
    return dotted(roll, f"{text.percent(check.chance)} chance")


@describe.register
def _(step: FocusRolled) -> list[str]:
    dice = text.flux_counted(step.dice) or "no dice, at Focus 0"
    return [dotted(f"🎲 {bold(step.name)} rolls {dice}", step.just_woken and "just woken")]


@describe.register
def _(step: Spent) -> list[str]:
    left = f"holds {text.flux_dice(step.left)}" if step.left else "no dice left"
    return [dotted(f"✋ {bold(step.name)} spends {text.flux_counted(step.dice)}", left)]


@describe.register
def _(step: RoundBegan) -> list[str]:
    if step.round != 1:
        return [f"⚔️ **Round {step.round}** begins"]
    against = f" against {text.few(step.against, most=8)}" if step.against else ""
    return [f"⚔️ **The battle begins**{against}"]


@describe.register
def _(step: EnemiesTurnBegan) -> list[str]:
    return ["👹 **They have all fallen before their turn**" if step.have_all_fallen else "👹 **The enemies’ turn**"]


@describe.register
def _(step: DidNotAct) -> list[str]:
    return [f"⏭️ {text.few(step.names)} did not act"]


@describe.register
def _(step: JoinedTheFight) -> list[str]:
    return [f"⚔️ {bold(step.name)} joins the fight"]


@describe.register
def _(step: Finished) -> list[str]:
    return [f"✅ {bold(step.name)} is done"]


@describe.register
def _(step: BattleEnded) -> list[str]:
    to_keep = "To keep them, press Undo, and then use `/battle end keep:True`."
    return [
        f"🏁 **The battle is over** after {text.count(step.rounds, 'round')}",
        f"Still at large: {text.names(step.kept)}" if step.kept else "",
        f"Removed undefeated: {text.names(step.removed)}. {to_keep}" if step.removed else "",
    ]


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
    return [f"🃏 The complication: {escape(step.text)}"]


def faces(dice: TensionDice) -> str:
    """The faces of a Tension Roll, in brackets. If it brought a complication, the lowest is in bold."""
    worst = min(dice.faces) if dice.complication else None
    shown = [f"**{face}**" if face == worst else str(face) for face in dice.faces]
    return f"({', '.join(shown)})"


@describe.register
def _(step: Revealed) -> list[str]:
    appears = "appears" if len(step.names) == 1 else "appear"
    return [f"👹 **{text.names(step.names)}** {appears}"]


@describe.register
def _(step: StayedOut) -> list[str]:
    stays = "stays" if len(step.names) == 1 else "stay"
    return [f"👣 **{text.few(step.names)}** {stays} out of this battle", "`/enemy reveal` brings an enemy in."]


@describe.register
def _(step: Withdrew) -> list[str]:
    return [f"👣 {bold(step.name)} leaves the scene"]
