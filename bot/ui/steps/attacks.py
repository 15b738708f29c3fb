"""Attacks that miss, wait, go on or are returned."""

from collections.abc import Sequence
from dataclasses import replace

from bot.dice import Rolled
from bot.rules.combat.arriving import WentOn
from bot.rules.combat.attacks import AttackedAgain, AttackSaved
from bot.rules.combat.effects import Affliction
from bot.rules.combat.pending_attacks import AttackDismissed, AttackRolled
from bot.rules.combat.reaching import Evaded
from bot.rules.combat.returning import Returned
from bot.rules.combat.wording import in_words
from bot.rules.play import Doing, Group
from bot.rules.state import Blow, PendingAttack
from bot.rules.terms import DamageType, Pool
from bot.ui.kit import text
from bot.ui.kit.text import bold, dotted, escape
from bot.ui.steps.describe import describe


def attack_in_brief(attack: PendingAttack) -> str:
    """A pending attack in a few words, such as `Kael attacks Ogre for 9`."""
    attackers = text.names(blow.attacker.name for blow in attack.blows)
    targets = text.names(target.name for target in attack.targets)
    if attack.blows[0].skill.dice:
        return f"**{attackers}** {_attacking(attack.blows, targets)}"
    return f"**{attackers}** {_using(attack.blows, targets)}"


def _attacking(blows: Sequence[Blow], targets: str) -> str:
    """What blows that deal damage do: `attacks Ogre with Cleave for 9`."""
    skill = blows[0].skill
    is_one = len(blows) == 1
    words = f"attacks {targets}" if is_one else f"attack {targets}"
    if is_one and skill.name:
        words += f" with {escape(skill.name)}"
    totals = text.listed(text.number(blow.rolled.total) for blow in blows)
    words += f" for **{totals}**"
    if skill.condition and not Affliction().goes_to_its_user(skill):
        words += f" and {escape(skill.condition.name)}"
    return words


def _using(blows: Sequence[Blow], targets: str) -> str:
    """What blows that deal no damage do: `uses Mend on Mira for 5 FHP`, or `puts Ward on Mira`."""
    first = blows[0]
    verb = "use" if first.skill.name else "put"
    if len(blows) == 1:
        verb += "s"
    words = f"{verb} {bold(first.skill.title)} on {targets}"
    if first.healing:
        words += f" for **{first.healing.total} {_pool_healed(first)}**"
    return words


def _pool_healed(blow: Blow) -> str:
    return (blow.skill.pool or Pool.FHP).label


@describe.register
def _(step: Evaded) -> list[str]:
    working = dotted(
        step.roll and text.evade_roll(step.roll),
        not step.source.was_pending and f"avoids {text.amount(step.rolled)}",
    )
    return [f"💨 {bold(step.name)} evades {text.source(step.source)}", text.small(working)]


@describe.register
def _(step: AttackedAgain) -> list[str]:
    already = "was already done with" if step.was_done else "had already attacked in"
    return [text.small(f"⚠️ GM: {escape(step.name)} {already} this round")]


@describe.register
def _(step: AttackSaved) -> list[str]:
    attack = f"{step.skill.name} ({in_words(step.skill)})"
    return [text.small(f"💾 Saved for {escape(step.name)}: {escape(attack)}")]


@describe.register
def _(step: AttackRolled) -> list[str]:
    attack = step.attack
    lines = [f"🎯 {attack_in_brief(attack)}"]
    for blow in attack.blows:
        lines.append(text.small(_working(blow)))
        lines += [text.small(_later_part(part)) for part in blow.parts[1:]]
    if attack.half:
        lines.append(text.small(f"Half for {text.names(target.name for target in attack.half)}"))
    return lines


def _later_part(blow: Blow) -> str:
    """A skill that a pending use names, such as `Claw: 1d4 (3) = 3`."""
    plain_damage = blow.skill.dice and _is_a_plain_number(blow.rolled) and text.amount(blow.rolled)
    return f"{escape(blow.skill.name)}: {dotted(plain_damage, _working(blow))}"


def _working(blow: Blow) -> str:
    """A pending blow's rolls, and all else that applying it would do."""
    skill = blow.skill
    parts = []
    if not _is_a_plain_number(blow.rolled):
        parts.append(text.amount(blow.rolled))
    if skill.flux:
        parts.append(text.flux(skill.flux))
    if skill.type and skill.type is not DamageType.NORMAL:
        parts.append(skill.type)
    # Where the skill deals no damage, the headline already has the total of its healing.
    if blow.healing and (skill.dice or not _is_a_plain_number(blow.healing)):
        whom = f"{escape(blow.attacker.name)} " if skill.dice else ""
        parts.append(f"heals {whom}{text.amount(blow.healing)} {_pool_healed(blow)}")
    parts += [escape(f"{bonus.bonus} {bonus.name}") for bonus in blow.bonuses]
    other_effects = replace(
        skill, cost=(), test=None, dice="", heal="", targets=None, reusable=False, limit=None, then=()
    )
    return dotted(*parts, escape(in_words(other_effects)))


def _is_a_plain_number(rolled: Rolled) -> bool:
    return rolled.expression == str(rolled.total)


@describe.register
def _(step: AttackDismissed) -> list[str]:
    return [f"🙅 Dismissed: {attack_in_brief(step.attack)}"]


@describe.register
def _(step: WentOn) -> list[str]:
    its_use = f"{escape(step.name)}’s {escape(step.skill)}"
    return [text.small(f"↪️ {escape(step.fallen)} had fallen, so {its_use} went on to {escape(step.target)}")]


@describe.register
def _(step: Returned) -> list[str]:
    may_attack = step.may_attack and Group(Doing.ROUND) not in step.groups
    if what := what_is_returned(step):
        return [dotted(f"↩️ {bold(step.name)} gets back {what}", may_attack and "has not attacked")]
    return [f"↩️ {bold(step.name)} has not attacked"] if may_attack else []


def what_is_returned(step: Returned) -> str:
    """Such as `Potion ×2`, or `🔥 Ivris and the use of Blast`. It is empty for a use that cost nothing."""
    parts = [
        text.flux_counted(step.dice),
        f"{escape(step.skill)} ×{step.items}" if step.items else "",
        f"the use of {escape(step.skill)}" if step.limited_use else "",
    ]
    return " and ".join(filter(None, parts))
