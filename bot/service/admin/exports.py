"""The whole state of play as one JSON file.

An export holds no ids, so two exports of one state are the same.
"""

from typing import Any

import msgspec

from bot import limits
from bot.migrations import FORMAT
from bot.parsing.exports import BLOWS_SKILL
from bot.rules import references, stats
from bot.rules.state import Creature, PendingAttack, Reference, Skill
from bot.service.load.loading import LoadedParty

LARGE_EXPORT_BEGINS = b'{"format":'
# The parts that a skill lacks are left out, but for the four that every attack has.
_UNSET_PARTS = {
    key: value for key, value in msgspec.to_builtins(Skill()).items() if key not in ("name", "dice", "type", "flux")
}


def export(loaded: LoadedParty) -> bytes:
    """The party as a file, indented for people to edit unless that would make it large."""

    def with_its_name_now(reference: Reference) -> Reference:
        creature = loaded.party.creature(reference.id)
        return creature.reference if creature else reference

    party = references.relinked(loaded.party, with_its_name_now)
    scene, users = party.scene, loaded.actor.members.users
    characters = [
        _creature(character)
        | {
            "player": str(users[character.player]) if character.player in users else None,
            "status": character.status,
            "fatigue": stats.fatigue(character, party.rules),
        }
        for character in party.characters
    ]
    document = {
        "format": FORMAT,
        "name": loaded.campaign.name,
        "day": scene.clock.day,
        "time": scene.clock.time,
        "tension": scene.tension,
        "rations": scene.rations,
        "battle": _without_ids(scene.battle),
        "rest": _without_ids(scene.rest),
        "house_rules": scene.house_rules,
        "characters": characters,
        "enemies": list(map(_creature, party.enemies)),
        "pending": list(map(_pending, party.pending)),
        "remembered_enemies": list(map(_creature, party.remembered_enemies)),
        "remembered_conditions": _without_ids(party.remembered_conditions),
    }
    compact = msgspec.json.encode(document)
    indented = msgspec.json.format(compact) + b"\n"
    return indented if len(indented) <= limits.FILE_BYTES else compact


def _creature(creature: Creature) -> dict[str, Any]:
    fields: dict[str, Any] = _without_ids(creature)
    del fields["uses"]
    return fields


def _pending(attack: PendingAttack) -> dict[str, Any]:
    fields: dict[str, Any] = _without_ids(attack)
    for blow in fields["blows"]:
        blow[BLOWS_SKILL] = blow.pop("skill")
    return fields


def _without_ids(value: object) -> Any:
    def stripped(built: object) -> object:
        if isinstance(built, dict):
            unset = _UNSET_PARTS if built.keys() >= _UNSET_PARTS.keys() else {}
            return {
                key: stripped(item) for key, item in built.items() if key != "id" and (key, item) not in unset.items()
            }
        return [stripped(item) for item in built] if isinstance(built, list | tuple) else built

    return stripped(msgspec.to_builtins(value))
