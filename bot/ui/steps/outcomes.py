"""How a pending use came out, in a few words for the receipt that rolled it."""

from collections.abc import Sequence

from bot.rules.combat.pending_attacks import AttackDismissed
from bot.rules.combat.reaching import Evaded
from bot.rules.combat.returning import Returned
from bot.rules.healing import Healed, Mended
from bot.rules.health.checks import Checked
from bot.rules.health.conditions import ConditionAdded, ConditionEnded
from bot.rules.health.damage import Hit, Struck, with_bonuses
from bot.rules.health.death import Died
from bot.rules.health.rescue import WentDown, Woke
from bot.rules.health.wounds import Wounded
from bot.rules.play import Skipped, Step
from bot.rules.terms import Band, Pool
from bot.ui.kit import commands, text
from bot.ui.kit.text import dotted, escape
from bot.ui.steps.attacks import what_is_returned


def of_a_use(attack_id: int, settling: Sequence[Step]) -> str:
    """One line on a pending attack, from the steps of the entry that settled it. It is empty if they don't say."""
    its_steps = [step for step in settling if step.pending == attack_id]
    returned = [what_is_returned(step) for step in its_steps if isinstance(step, Returned)]
    given_back = any(returned) and f"given back: {text.listed(filter(None, returned))}"
    if any(isinstance(step, AttackDismissed) and step.attack.id == attack_id for step in settling):
        return dotted("🙅 Dismissed", given_back)
    if results := list(filter(None, map(_result, its_steps))):
        return dotted(f"☑️ {results[0]}", *results[1:], given_back)
    reasons = [commands.advice(step.reason) for step in its_steps if isinstance(step, Skipped)]
    if returned:
        return dotted("↩️ Returned, since it reached nobody", given_back)
    return f"☑️ It came to nothing. {reasons[0]}" if reasons else ""


def _result(step: Step) -> str:
    """What one step did to one creature, or nothing if it did not."""
    match step:
        case Struck():
            return _on_an_enemy(step)
        case Hit():
            return f"Hit {escape(step.name)} for **{step.damage} {step.type.unit}**"
        case Evaded():
            return f"{escape(step.name)} evaded"
        case Checked(is_a_save=True):
            return f"{escape(step.name)} {'passed' if step.succeeded else 'failed'} the save"
        case Healed():
            return _healing(step)
        case Mended():
            return f"{escape(step.name)} was healed"
        case ConditionAdded():
            return f"{escape(step.name)} got {escape(step.condition.name)}"
        case ConditionEnded():
            return f"{escape(step.name)} lost {escape(step.condition)}"
        case Woke() | WentDown() | Wounded() | Died():
            verbs = {Woke: "woke", WentDown: "went down", Wounded: "was wounded", Died: "died"}
            return f"{escape(step.name)} {verbs[type(step)]}"
    return ""


def _on_an_enemy(step: Struck) -> str:
    """Players learn the attack's total, and not what the enemy's defences left of it."""
    verb = "Defeated" if step.band is Band.DEFEATED else "Hit"
    words = f"{verb} {escape(step.name)}"
    if step.rolled:
        total = max(0, with_bonuses(step.rolled, step.bonuses))
        words += f" with **{total}**"
    if step.half:
        words += ", halved"
    return words if step.band is Band.DEFEATED else f"{words} ({step.band.label})"


def _healing(step: Healed) -> str:
    if step.pool is Pool.THP:
        return f"{escape(step.name)} had **{step.after.thp} THP**"
    gained = getattr(step.after, step.pool) - getattr(step.before, step.pool)
    if not gained:
        return f"{escape(step.name)} had no {step.pool.label} to regain"
    return f"{escape(step.name)} regained **{gained} {step.pool.label}**"
