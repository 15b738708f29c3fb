"""The whole state of play as one JSON file.

An export holds players' Discord ids and none of the bot's own, so two exports of one state are the same.
"""

from typing import Any

import msgspec

from bot import limits
from bot.migrations import FORMAT
from bot.parsing.export_shape import BLOW_SKILL_KEY
from bot.rules import references, stats
from bot.rules.ruleset import Ruleset
from bot.rules.state import Character, Creature, Party, PendingAttack, Reference, Skill
from bot.service.load.loading import LoadedParty

# The parts that a skill lacks are left out, but for the four that every attack has.
_UNSET_PARTS = {
    key: value for key, value in msgspec.to_builtins(Skill()).items() if key not in ("name", "dice", "type", "flux")
}


def export(loaded: LoadedParty) -> bytes:
    """The party as a file, indented for people to edit unless that would make it large."""
    compact = msgspec.json.encode(_document(loaded))
    indented = msgspec.json.format(compact) + b"\n"
    return indented if len(indented) <= limits.FILE_BYTES else compact


def _document(loaded: LoadedParty) -> dict[str, Any]:
    party = _with_present_names(loaded.party)
    scene = party.scene
    users = loaded.actor.members.users
    return {
        "format": FORMAT,
        "name": loaded.campaign.name,
        "day": scene.clock.day,
        "time": scene.clock.time,
        "tension": scene.tension,
        "rations": scene.rations,
        "battle": _without_ids(scene.battle),
        "rest": _without_ids(scene.rest),
        "house_rules": scene.house_rules,
        "characters": [_character(character, party.rules, users) for character in party.characters],
        "enemies": [_creature(enemy) for enemy in party.enemies],
        "pending": [_pending(attack) for attack in party.pending],
        "remembered_enemies": [_creature(enemy) for enemy in party.remembered_enemies],
        "remembered_conditions": _without_ids(party.remembered_conditions),
    }


def _with_present_names(party: Party) -> Party:
    """Brings the name in each reference to a creature up to date, since in a file nothing else says who is meant."""

    def with_its_name_now(reference: Reference) -> Reference:
        creature = party.creature(reference.id)
        return creature.reference if creature else reference

    return references.relinked(party, with_its_name_now)


def _character(character: Character, rules: Ruleset, users: dict[int, int]) -> dict[str, Any]:
    fields = _creature(character)
    fields["player"] = str(users[character.player]) if character.player in users else None
    fields["status"] = character.status
    fields["fatigue"] = stats.fatigue(character, rules)
    return fields


def _creature(creature: Creature) -> dict[str, Any]:
    fields: dict[str, Any] = _without_ids(creature)
    del fields["uses"]
    return fields


def _pending(attack: PendingAttack) -> dict[str, Any]:
    fields: dict[str, Any] = _without_ids(attack)
    for blow in fields["blows"]:
        blow[BLOW_SKILL_KEY] = blow.pop("skill")
    return fields


def _without_ids(value: object) -> Any:
    """Any part of the state as plain dicts and lists, without its ids or the parts that its skills lack."""
    return _stripped(msgspec.to_builtins(value))


def _stripped(plain: object) -> object:
    if isinstance(plain, list | tuple):
        return [_stripped(item) for item in plain]
    if not isinstance(plain, dict):
        return plain
    is_a_skill = plain.keys() >= _UNSET_PARTS.keys()
    kept = {}
    for key, value in plain.items():
        is_unset = is_a_skill and (key, value) in _UNSET_PARTS.items()
        if key != "id" and not is_unset:
            kept[key] = _stripped(value)
    return kept
