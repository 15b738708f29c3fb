"""Defining a skill or item, paying for one, and the saves against one."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.rules import renewals
from bot.rules.combat.costs import Used
from bot.rules.combat.definitions import SkillChanged
from bot.rules.combat.giving import ItemGiven
from bot.rules.combat.pending_attacks import AttackRolled
from bot.rules.combat.reaching import Evaded
from bot.rules.combat.wording import in_words
from bot.rules.healing import Healed, Mended
from bot.rules.health.checks import Checked
from bot.rules.health.hands import FocusRolled
from bot.rules.health.rescue import Woke
from bot.rules.play import Skipped
from bot.rules.renewals import RechargeRolled, Renewed
from bot.rules.state import Skill
from bot.ui.kit import text
from bot.ui.kit.text import bold, dotted, escape
from bot.ui.steps import health, table
from bot.ui.steps.describe import describe


@dataclass(frozen=True, slots=True)
class _Cost:
    """A use, told under what came of it."""

    used: Used
    is_named_above: bool
    """Whether an earlier line has said which skill it was."""


@dataclass(frozen=True, slots=True)
class _FirstRoll:
    """A Focus roll that was made only to pay for a skill."""

    rolled: FocusRolled


@dataclass(frozen=True, slots=True)
class _Saved:
    """A hit, with the save that was made against it."""

    save: Checked
    hit: object


def line(skill: Skill) -> str:
    """A skill or an item, as a sheet lists it."""
    heading = f"🎒 {bold(skill.name)} ×{skill.count:,}" if skill.is_item else f"✨ {bold(skill.name)}"
    return dotted(heading, escape(in_words(skill)), renewals.what_is_left(skill))


def with_saves_joined(steps: Sequence[object]) -> list[object]:
    """Makes each save a part of the hit that follows it."""
    told: list[object] = []
    for step in steps:
        save = told[-1] if told else None
        if isinstance(save, Checked) and save.is_a_save and not save.against and health.who_is_hit(step) == save.name:
            told[-1] = _Saved(save, step)
        else:
            told.append(step)
    return told


def with_costs_as_footnotes(steps: Sequence[object]) -> Sequence[object]:
    """Makes a footnote of each cost, and of a Focus roll that was made to pay it, if anything came of the use."""
    is_paid_for = any(isinstance(step, Used) for step in steps)
    has_an_outcome = not all(isinstance(step, Used | FocusRolled | Skipped) for step in steps)
    if not (is_paid_for and has_an_outcome):
        return steps
    is_named = any(map(_names_its_skill, steps))

    def as_a_footnote(step: object) -> object:
        if isinstance(step, Used):
            return _Cost(step, is_named)
        return _FirstRoll(step) if isinstance(step, FocusRolled) else step

    return [as_a_footnote(step) for step in steps]


def _names_its_skill(step: object) -> bool:
    """Whether a step's own line says which skill caused it."""
    return bool(health.who_is_hit(step)) or isinstance(step, _Saved | AttackRolled | Evaded | Healed | Mended | Woke)


@describe.register
def _(step: SkillChanged) -> list[str]:
    who = bold(step.name)
    old = step.before
    new = step.after
    if new is None:
        assert old
        return [f"🗑️ {who} no longer has {bold(old.name)}"]
    lines = [_gained_or_changed(who, old, new), escape(step.sentence or in_words(new))]
    if old and in_words(old) != in_words(new):
        lines.append(text.small(f"It was: {escape(in_words(old) or 'no effect')}"))
    return lines


def _gained_or_changed(who: str, old: Skill | None, new: Skill) -> str:
    if new.is_item:
        carries = f"🎒 {who} carries {bold(new.name)} ×{new.count:,}"
        if old and old.count != new.count:
            return dotted(carries, f"had {old.count:,}")
        return carries
    if old:
        return f"✨ {who}’s {bold(new.name)} is changed"
    return f"✨ {who} has a new skill: {bold(new.name)}"


@describe.register
def _(step: ItemGiven) -> list[str]:
    what = f"{bold(step.item)} ×{step.count:,}"
    receiver = bold(step.receiver)
    headline = f"🎒 {bold(step.giver)} gives {what} to {receiver}" if step.giver else f"🎒 {receiver} gets {what}"
    left = step.left is not None and f"{escape(step.giver)} has {step.left:,} left"
    return [headline, text.small(dotted(f"{escape(step.receiver)} carries {step.holds:,}", left))]


@describe.register
def _(step: Renewed) -> list[str]:
    return [f"🔋 {bold(step.name)} can use {text.names(step.skills)} again"]


@describe.register
def _(step: RechargeRolled) -> list[str]:
    outcome = "is back" if step.face >= step.lowest_face else "is still spent"
    roll = f"d{renewals.RECHARGE_DIE} ({step.face}), needing {step.lowest_face}"
    return [dotted(f"🔋 {bold(step.name)}’s {escape(step.skill)} {outcome}", roll)]


@describe.register
def _(step: Used) -> list[str]:
    return [f"✨ {bold(step.name)} uses {bold(step.skill)}", text.small(_paid(step))]


@describe.register
def _(cost: _Cost) -> list[str]:
    who = escape(cost.used.name)
    skill = escape(cost.used.skill)
    paid = _paid(cost.used)
    if not cost.is_named_above:
        return [text.small(dotted(f"✋ {who} uses {skill}", paid))]
    if not paid:
        return []
    if cost.used.paid:
        return [text.small(f"✋ {who} {paid}")]
    return [text.small(f"✋ {who}’s {skill}: {paid}")]


@describe.register
def _(step: _FirstRoll) -> list[str]:
    return [text.small(line.replace("**", "")) for line in describe(step.rolled)]


@describe.register
def _(step: _Saved) -> list[str]:
    headline, *rest = describe(step.hit)
    verdict = "passes the save" if step.save.succeeded else "fails the save"
    return [
        dotted(headline, verdict, step.save.fumble and "💥 **Fumble!**"),
        text.small(table.working(step.save)),
        *rest,
    ]


def _paid(step: Used) -> str:
    """What a use cost: how many of an item are left, or the dice paid for a skill. Empty if it was free."""
    if step.left is not None:
        return f"{step.left:,} left" if step.left else "none left"
    if not step.paid:
        return step.uses_left
    holds = f"holds {text.flux_dice(step.holds)}" if step.holds else "no dice left"
    return dotted(f"pays {text.flux_counted(step.paid)}", holds, step.uses_left)
