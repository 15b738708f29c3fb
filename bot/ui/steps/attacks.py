"""Attacks that miss or wait, conditions, and enemies that come and go."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import msgspec

from bot.dice import Rolled
from bot.rules.combat.arriving import WentOn
from bot.rules.combat.attacks import AttackedAgain, AttackSaved
from bot.rules.combat.effects import Affliction
from bot.rules.combat.pending_attacks import AttackDismissed, AttackRolled
from bot.rules.combat.reaching import Evaded
from bot.rules.combat.reserves import Revealed, StayedOut
from bot.rules.combat.returning import Returned
from bot.rules.combat.wording import in_words
from bot.rules.health.checks import Checked
from bot.rules.health.conditions import ConditionAdded, ConditionEnded
from bot.rules.play import Doing, Group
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


def condition_in_brief(condition: Condition) -> str:
    """A condition's name and time left, such as `Ward (2 rounds)`."""
    name = escape(condition.name)
    time_left = lasting(condition.lasts)
    return f"{name} ({time_left})" if time_left else name


def condition_in_full(condition: Condition) -> str:
    """A condition's name, time left and effects."""
    return dotted(condition_in_brief(condition), *_effects(condition))


def conditions_line(conditions: Sequence[Condition]) -> str:
    """All of a creature's conditions in brief, or nothing if it has none."""
    return f"🏷️ {', '.join(map(condition_in_brief, conditions))}" if conditions else ""


@dataclass(frozen=True, slots=True)
class Shared:
    """A condition that begins or ends for several creatures at once."""

    step: ConditionAdded | ConditionEnded
    names: list[str]


def with_conditions_shared(steps: Sequence[object]) -> list[object]:
    """Joins the steps in which the same condition begins, or ends, for several creatures."""
    shared_by_event: dict[object, Shared] = {}
    told: list[object] = []
    for step in steps:
        if not isinstance(step, ConditionAdded | ConditionEnded):
            told.append(step)
            continue
        event = msgspec.structs.replace(step, name="")
        shared = shared_by_event.get(event)
        if shared is None:
            shared = Shared(step, [])
            shared_by_event[event] = shared
            told.append(shared)
        elif isinstance(told[-1], Checked) and told[-1].is_a_save:
            # It is told after the last save that let it through.
            told = [part for part in told if part is not shared]
            told.append(shared)
        shared.names.append(step.name)
    return told


@describe.register
def _(shared: Shared) -> list[str]:
    who = f"**{text.names(shared.names)}**"
    if isinstance(shared.step, ConditionEnded):
        return [_condition_ended(shared.step, who)]
    return _condition_added(shared.step, who, is_one=len(shared.names) == 1)


def _condition_ended(step: ConditionEnded, who: str) -> str:
    when = f"{step.at}: " if step.at else ""
    ends_for = "is removed from" if step.removed else "ends for"
    return f"🏷️ {when}{escape(step.condition)} {ends_for} {who}"


def _condition_added(step: ConditionAdded, who: str, *, is_one: bool) -> list[str]:
    have = "has" if is_one else "have"
    its_effects = _effects(step.condition)
    is_only_a_name = not (step.enemy or its_effects)
    notes_on_time = dotted(
        step.rolled and f"Lasts {text.roll(step.rolled)}",
        step.is_brief and "Rounds don’t move the clock, so the end of a battle ends it",
        step.waits_minutes and f"It ends if {span(step.waits_minutes)} passes first",
    )
    other_notes = dotted(
        step.replaces and "It replaces the old one",
        is_only_a_name and "Only a reminder: it changes no number",
    )
    return [
        dotted(f"🏷️ {who} {have} {bold(step.condition.name)}", _how_long(step)),
        dotted(*its_effects),
        text.small(notes_on_time),
        text.small(other_notes),
    ]


def _how_long(step: ConditionAdded) -> str:
    duration = lasting(step.condition.lasts) or "until removed"
    if step.condition.counts_from_next_round:
        return f"{duration}, from the next round"
    if not step.waits:
        return duration
    if step.condition.lasts.battle:
        return "to the end of the next battle"
    return f"{duration} of the next battle"


@describe.register
def _(step: ConditionAdded | ConditionEnded) -> list[str]:
    return describe(Shared(step, [step.name]))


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


def _effects(condition: Condition) -> list[str]:
    return list(map(escape, effects(condition)))
