"""The blows in an entry: whose they were, whom they reached, and which of them a revision has changed."""

from collections import Counter
from collections.abc import Collection, Hashable, Mapping, Sequence

from bot.actions import intents
from bot.actions.attacks import Attack, DismissAttacks
from bot.actions.base import GameAction
from bot.actions.damage import Damage, Fall
from bot.actions.healing import Heal
from bot.actions.revisions import Correctable
from bot.rules.combat.attacks import Intent
from bot.rules.combat.pending_attacks import AttackRolled
from bot.rules.combat.reaching import Evaded
from bot.rules.healing import Healed, Mended
from bot.rules.health.checks import Checked
from bot.rules.health.conditions import ConditionAdded, ConditionEnded
from bot.rules.health.damage import Hit, Struck
from bot.rules.health.falls import Landed
from bot.rules.health.rescue import Woke
from bot.rules.play import Step
from bot.rules.state import Party, PendingAttack
from bot.rules.survival.nights import Rested
from bot.rules.terms import Pool
from bot.service.journal.entries import Entry


def attackers(entry: Entry) -> tuple[int, ...]:
    """The ids of those who rolled a blow in an entry."""
    if isinstance(entry.action, Attack):
        return entry.action.attackers
    if isinstance(entry.action, Correctable):
        return entry.action.attackers_in(entry.steps)
    return ()


def intents_in(entry: Entry) -> Mapping[int, Intent]:
    """What each of an entry's attackers meant to use, by their id."""
    return entry.action.intents_by_attacker() if isinstance(entry.action, Correctable) else {}


def has_a_use_of_several(entry: Entry) -> bool:
    """Whether any of its attackers used a skill that names others."""
    return any(len(intent.skill.parts) > 1 for intent in intents_in(entry).values())


def labelled(entry: Entry, party: Party) -> dict[str, tuple[int, int]]:
    """The blows of each use in an entry that has several, such as `Bear’s Claw 2`, with their attacker and place."""
    blows: dict[str, tuple[int, int]] = {}
    for id, intent in intents_in(entry).items():
        attacker = party.creature(id)
        if attacker and id in attackers(entry) and len(intent.skill.parts) > 1:
            places = intents.labels(intent.skill)
            blows |= {f"{attacker.name}’s {label}": (id, place) for label, place in places.items()}
    return blows


def landed_in(entry: Entry) -> tuple[PendingAttack, ...]:
    """The attacks that were rolled earlier, and landed in an entry."""
    if not isinstance(entry.action, GameAction):
        return ()
    only_removes_them = isinstance(entry.action, DismissAttacks) or entry.is_import
    return () if only_removes_them else entry.before.pending


def has_an_amount(entry: Entry) -> bool:
    """Whether an entry changed a pool, or rolled or named damage or healing, even if nothing came of that."""
    if isinstance(entry.action, Damage | Heal | Fall) or _changed_a_pool(entry):
        return True
    meant = intents_in(entry)
    used = [meant[id].as_corrected for id in attackers(entry) if id in meant]
    used += [blow.skill for attack in landed_in(entry) for blow in attack.blows]
    return any(part.dice or part.heal for skill in used for part in skill.parts)


def _changed_a_pool(entry: Entry) -> bool:
    """Whether an entry changed anyone's HP, FHP or THP."""
    edits_a_pool = any(pool in fields for fields in entry.before.edited.values() for pool in Pool)
    # Entries from before format 4 keep whole creatures, so their steps are asked too.
    return edits_a_pool or entry.has(Hit, Healed, Landed, Woke, Rested)


def targets(entry: Entry, by: Collection[int]) -> tuple[int, ...]:
    """The ids of those whom the attackers in `by` went for. An empty `by` means all of the entry's attackers."""
    reached: list[int] = []
    for step in entry.steps:
        if isinstance(step, AttackRolled):
            reached += _targets_of_pending(step.attack, by)
        elif _reaches_a_target(step) and step.doer in (by or attackers(entry)) and not step.pending:
            reached += () if _is_its_users_share(step, entry.steps) else step.about
    return tuple(dict.fromkeys(reached))


def that_changed(first: Sequence[Step], now: Sequence[Step]) -> list[Step]:
    """The blows among the `first` steps that are gone from those of `now`, or have come out differently.

    A blow has not changed just because its target had more or less HP when it landed.
    """
    unmatched = Counter(map(_gist, now))
    changed = []
    for step in first:
        gist = _gist(step)
        if unmatched[gist]:
            unmatched[gist] -= 1
        elif gist:
            changed.append(step)
    return changed


def _targets_of_pending(attack: PendingAttack, by: Collection[int]) -> list[int]:
    ids: list[int] = []
    for blow in attack.blows:
        if not by or blow.attacker.id in by:
            ids += [target.id for target in blow.targets or attack.targets]
    return ids


def _is_its_users_share(step: Step, steps: Sequence[Step]) -> bool:
    """Whether it is what an attack gave its own user, as a life drain does."""
    helps_its_doer = isinstance(step, Healed | ConditionAdded) and step.about == (step.doer,)
    return helps_its_doer and any(isinstance(each, Hit) and each.doer == step.doer for each in steps)


def _reaches_a_target(step: Step) -> bool:
    if isinstance(step, Checked):
        return step.is_a_save
    return isinstance(step, Hit | Evaded | Woke | Healed | ConditionAdded | ConditionEnded)


def _gist(step: Step) -> Hashable:
    """What a blow did, without the state that it met. It is None for a step that is no blow."""
    match step:
        case Hit():
            return Hit, step.name, step.source, step.rolled.total, step.damage, step.type, step.flux
        case Struck():
            return Struck, step.name, step.source, step.rolled and step.rolled.total, step.flux, step.half
        case Evaded():
            return Evaded, step.name, step.source, step.rolled.total
        case Healed():
            return Healed, step.name, step.source, step.rolled and step.rolled.total, step.pool
        case Mended():
            return Mended, step.name, step.source, step.pool
        case Woke():
            return Woke, step.name, step.by
        case ConditionAdded():
            return ConditionAdded, step.name, step.condition.name
        case Landed():
            return Landed, step.name
        case AttackRolled():
            return step.attack
    return None
