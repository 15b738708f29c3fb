"""Every place where the state of play points at a creature. An export has no ids, and links them by name."""

from collections.abc import Callable
from dataclasses import replace

from bot.rules.play import C
from bot.rules.state import Blow, Character, Condition, Enemy, Party, PendingAttack, Reference

Relink = Callable[[Reference], Reference]


def relinked(party: Party, relink: Relink) -> Party:
    """The party, with each of its references replaced by what `relink` makes of it."""
    return replace(
        party,
        characters=tuple(_creature(each, relink) for each in party.characters),
        enemies=tuple(_creature(each, relink) for each in party.enemies),
        pending=tuple(_attack(each, relink) for each in party.pending),
    )


def _creature(creature: C, relink: Relink) -> C:
    creature = replace(creature, conditions=tuple(_condition(each, relink) for each in creature.conditions))
    if isinstance(creature, Character) and creature.last_target:
        return replace(creature, last_target=relink(creature.last_target))
    if isinstance(creature, Enemy) and creature.last_attacker:
        return replace(creature, last_attacker=relink(creature.last_attacker))
    return creature


def _condition(condition: Condition, relink: Relink) -> Condition:
    if condition.added_by is None:
        return condition
    return replace(condition, added_by=relink(condition.added_by))


def _attack(attack: PendingAttack, relink: Relink) -> PendingAttack:
    return replace(
        attack,
        blows=tuple(_blow(blow, relink) for blow in attack.blows),
        targets=tuple(map(relink, attack.targets)),
        half=tuple(map(relink, attack.half)),
    )


def _blow(blow: Blow, relink: Relink) -> Blow:
    half = None if blow.half is None else tuple(map(relink, blow.half))
    return replace(
        blow,
        attacker=relink(blow.attacker),
        targets=tuple(map(relink, blow.targets)),
        half=half,
        on_hit=blow.on_hit and _blow(blow.on_hit, relink),
        then=tuple(_blow(each, relink) for each in blow.then),
    )
