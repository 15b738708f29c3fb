"""Attacks that miss or wait, conditions, and enemies that come and go."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import msgspec

from bot.rules.combat.attacks import AttackedAgain, AttackSaved
from bot.rules.combat.effects import in_words
from bot.rules.combat.landing import Evaded
from bot.rules.combat.pending_attacks import AttackDismissed, AttackRolled
from bot.rules.combat.reserves import Revealed, StayedOut
from bot.rules.health.checks import Checked
from bot.rules.health.conditions import ConditionAdded, ConditionEnded
from bot.rules.state import Blow, Condition, PendingAttack
from bot.rules.summaries import effects, lasting, span
from bot.rules.table.sheets import Withdrew
from bot.rules.terms import DamageType, Pool
from bot.ui.kit import text
from bot.ui.kit.text import bold, dotted, escape
from bot.ui.steps.describe import describe


def attack_in_brief(attack: PendingAttack) -> str:
    """A pending attack in a few words, such as `Kael attacks Ogre for 9`."""
    attackers = text.names(blow.attacker.name for blow in attack.blows)
    targets, first, s = (
        text.names(each.name for each in attack.targets),
        attack.blows[0],
        "s" * (len(attack.blows) == 1),
    )
    if not first.skill.dice:
        healing = f" for **{first.healing.total} {(first.skill.pool or Pool.FHP).label}**" if first.healing else ""
        return (
            f"**{attackers}** {'use' if first.skill.name else 'put'}{s} {bold(first.skill.title)} on {targets}{healing}"
        )
    totals = text.listed(text.number(blow.rolled.total) for blow in attack.blows)
    condition = f" and {escape(first.skill.condition.name)}" if first.skill.condition else ""
    name = f" with {escape(first.skill.name)}" if first.skill.name and s else ""
    return f"**{attackers}** attack{s} {targets}{name} for **{totals}**{condition}"


def condition_in_brief(condition: Condition) -> str:
    """A condition's name and time left, such as `Ward (2 rounds)`."""
    return escape(condition.name) + (f" ({lasts})" if (lasts := lasting(condition.lasts)) else "")


def condition_in_full(condition: Condition) -> str:
    return dotted(condition_in_brief(condition), *_effects(condition))


def conditions_line(conditions: Sequence[Condition]) -> str:
    return f"🏷️ {', '.join(map(condition_in_brief, conditions))}" if conditions else ""


@dataclass(frozen=True, slots=True)
class Shared:
    """A condition that begins or ends for several creatures at once."""

    step: ConditionAdded | ConditionEnded
    names: list[str]


def with_conditions_shared(steps: Sequence[object]) -> list[object]:
    groups: dict[object, Shared] = {}
    told: list[object] = []
    for step in steps:
        if not isinstance(step, ConditionAdded | ConditionEnded):
            told.append(step)
            continue
        if (same := msgspec.structs.replace(step, name="")) not in groups:
            told.append(groups.setdefault(same, Shared(step, [])))
        elif isinstance(save := told[-1], Checked) and save.is_a_save:
            # It is told after the last save that let it through.
            told = [*(each for each in told if each is not groups[same]), groups[same]]
        groups[same].names.append(step.name)
    return told


@describe.register
def _(shared: Shared) -> list[str]:
    step, who, one = shared.step, f"**{text.names(shared.names)}**", len(shared.names) == 1
    if isinstance(step, ConditionEnded):
        when = f"{step.at}: " if step.at else ""
        return [f"🏷️ {when}{escape(step.condition)} {'is removed from' if step.removed else 'ends for'} {who}"]
    lasts = lasting(step.condition.lasts) or "until removed"
    if step.waits:
        lasts = "to the end of the next battle" if step.condition.lasts.battle else f"{lasts} of the next battle"
    is_only_a_name = not (step.enemy or _effects(step.condition))
    return [
        dotted(f"🏷️ {who} {'has' if one else 'have'} {bold(step.condition.name)}", lasts),
        dotted(*_effects(step.condition)),
        text.small(
            dotted(
                step.rolled and f"Lasts {text.roll(step.rolled)}",
                step.is_brief and "Rounds don’t move the clock, so the end of a battle ends it",
                step.waits_minutes and f"It ends if {span(step.waits_minutes)} passes first",
            )
        ),
        text.small(
            dotted(
                step.replaces and "It replaces the old one", is_only_a_name and "Only a reminder: it changes no number"
            )
        ),
    ]


@describe.register
def _(step: ConditionAdded | ConditionEnded) -> list[str]:
    return describe(Shared(step, [step.name]))


@describe.register
def _(step: Evaded) -> list[str]:
    working = dotted(
        step.roll and text.evade_roll(step.roll), not step.source.was_pending and f"avoids {text.amount(step.rolled)}"
    )
    return [f"💨 {bold(step.name)} evades {text.source(step.source)}", text.small(working)]


@describe.register
def _(step: AttackedAgain) -> list[str]:
    already = "was already done with" if step.was_done else "had already attacked in"
    return [text.small(f"⚠️ GM: {escape(step.name)} {already} this round")]


@describe.register
def _(step: AttackSaved) -> list[str]:
    return [text.small(f"💾 Saved for {escape(step.name)}: {escape(f'{step.skill.name} ({in_words(step.skill)})')}")]


@describe.register
def _(step: AttackRolled) -> list[str]:
    attack = step.attack
    half = f"Half for {text.names(each.name for each in attack.half)}" if attack.half else ""
    return [f"🎯 {attack_in_brief(attack)}", *map(text.small, map(_working, attack.blows)), text.small(half)]


def _working(blow: Blow) -> str:
    """A pending blow's rolls, and all else that applying it would do."""
    skill = blow.skill
    return dotted(
        blow.rolled.expression != str(blow.rolled.total) and text.amount(blow.rolled),
        skill.flux and text.flux(skill.flux),
        skill.type is not DamageType.NORMAL and skill.type,
        blow.healing
        and (skill.dice or blow.healing.expression != str(blow.healing.total))
        and f"heals {text.amount(blow.healing)} {(skill.pool or Pool.FHP).label}",
        escape(in_words(replace(skill, cost=(), test=None, dice="", heal=""))),
    )


@describe.register
def _(step: AttackDismissed) -> list[str]:
    return [f"🙅 Dismissed: {attack_in_brief(step.attack)}"]


@describe.register
def _(step: Revealed) -> list[str]:
    return [f"👹 **{text.names(step.names)}** {'appears' if len(step.names) == 1 else 'appear'}"]


@describe.register
def _(step: StayedOut) -> list[str]:
    stays = "stays" if len(step.names) == 1 else "stay"
    return [f"👣 **{text.few(step.names)}** {stays} out of this battle", "`/enemy reveal` brings an enemy in."]


@describe.register
def _(step: Withdrew) -> list[str]:
    return [f"👣 {bold(step.name)} leaves the scene"]


def _effects(condition: Condition) -> list[str]:
    return list(map(escape, effects(condition)))
