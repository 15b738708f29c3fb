"""Who is there after a revision, and was passed over by a later action on their whole group.

An action keeps to the targets that it had. So the GM is told, and can decide whether they should have been among them.
"""

from bot.actions.base import TargetedAction
from bot.actions.battle import EnemiesAttack
from bot.rules.names import without_its_number
from bot.rules.state import Character, Creature, Enemy, Party
from bot.service.journal import blows
from bot.service.journal.entries import Entry


def in_entry(entry: Entry, party_then: Party, party_now: Party) -> list[Creature]:
    """Those of the entry's groups whom it left out, and whom the revision has brought back."""
    groups = _groups(entry, party_now)
    if not (groups and entry.action):
        return []
    members = (each for each in party_now.creatures if groups & _groups_of(each))
    left_out = (each for each in members if each.id not in entry.action.about())
    return [each for each in left_out if _presence(each) > _presence(party_then.creature(each.id))]


def _groups(entry: Entry, party: Party) -> set[str]:
    """The groups that were named, and the sides that its skills are for as a whole."""
    groups = set() if _has_other_targets_now(entry) else set(entry.named_groups)
    if isinstance(entry.action, EnemiesAttack):
        groups.add("enemies")
    for id, intent in blows.intents_in(entry).items():
        reach = intent.skill.targets
        if reach and reach.side != "me" and reach.most is None:
            is_for_the_party = bool(party.character(id)) == (reach.side == "allies")
            groups.add("party" if is_for_the_party else "enemies")
    return groups


def _has_other_targets_now(entry: Entry) -> bool:
    """Whether a correction has replaced the targets that were typed."""
    first = entry.as_first_written.action
    now = entry.action
    return isinstance(first, TargetedAction) and isinstance(now, TargetedAction) and first.targets != now.targets


def _groups_of(creature: Creature) -> set[str]:
    if isinstance(creature, Character):
        return {"party"}
    kind, _ = without_its_number(creature.name)
    return {"enemies", kind}


def _presence(creature: Creature | None) -> int:
    """2 for one who stands in the scene, 1 for a character who lies there, and 0 for anyone else."""
    if isinstance(creature, Character) and creature.in_the_scene:
        return 2 if creature.is_standing else 1
    return 2 if isinstance(creature, Enemy) and creature.hp and not creature.in_reserve else 0
