"""Who is there after a revision, and was passed over by a later action on their whole group.

An action keeps to the targets that it had. So the GM is told, and can decide whether they should have been among them.
"""

from bot.actions.battle import EnemiesAttack
from bot.actions.revisions import Correctable
from bot.rules.names import without_its_number
from bot.rules.state import Character, Creature, Enemy, Party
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
    groups = set(entry.named_groups)
    if isinstance(entry.action, EnemiesAttack):
        groups.add("enemies")
    intents = entry.action.intents_by_attacker() if isinstance(entry.action, Correctable) else {}
    for id, intent in intents.items():
        reach = intent.skill.targets
        if reach and reach.side != "me" and reach.most is None:
            is_for_the_party = bool(party.character(id)) == (reach.side == "allies")
            groups.add("party" if is_for_the_party else "enemies")
    return groups


def _groups_of(creature: Creature) -> set[str]:
    if isinstance(creature, Character):
        return {"party"}
    kind, _ = without_its_number(creature.name)
    return {"enemies", kind}


def _presence(creature: Creature | None) -> int:
    """0 for one who is not in the scene, 1 for one who lies there, and 2 for one who stands."""
    if isinstance(creature, Character) and creature.in_the_scene:
        return 2 if creature.is_standing else 1
    return 2 if isinstance(creature, Enemy) and creature.hp and not creature.in_reserve else 0
