"""The whole state of play as one JSON file, and files as actions that bring it back.

An export holds no ids, so two exports of one state are the same.
"""

from dataclasses import replace
from typing import Any

import msgspec

from bot import limits
from bot.actions.imports import ImportParty
from bot.actions.rosters import ImportRoster
from bot.campaign.members import Members
from bot.parsing.exports import FORMAT, Export
from bot.parsing.roster import Roster, Row
from bot.rules import overrides, references, stats
from bot.rules.state import Reference
from bot.service.load.loading import LoadedParty

LARGE_EXPORT_BEGINS = b'{"format":'


def export(loaded: LoadedParty) -> bytes:
    """The party as a file, indented for people to edit unless that would make it large."""

    def with_its_name_now(reference: Reference) -> Reference:
        creature = loaded.party.creature(reference.id)
        return creature.reference if creature else reference

    party = references.relinked(loaded.party, with_its_name_now)
    scene, users = party.scene, loaded.actor.members.users
    characters = [
        _without_ids(character)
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
        "battle": _without_ids(scene.battle),
        "rest": _without_ids(scene.rest),
        "house_rules": overrides.still_readable(scene.house_rules),
        "characters": characters,
        "enemies": _without_ids(party.enemies),
        "pending": _without_ids(party.pending),
        "remembered_enemies": _without_ids(party.remembered_enemies),
        "remembered_conditions": _without_ids(party.remembered_conditions),
    }
    compact = msgspec.json.encode(document)
    indented = msgspec.json.format(compact) + b"\n"
    return indented if len(indented) <= limits.FILE_BYTES else compact


def import_action(file: Export | Roster, members: Members) -> ImportParty | ImportRoster:
    """The action for a file that has been read, with member ids in place of its Discord ids."""
    if isinstance(file, Roster):
        rows = [
            Row(row.line, row.sheet | {"player": members.enrol(row.user)}) if row.user else row for row in file.rows
        ]
        return ImportRoster(replace(file, rows=rows))
    characters = (replace(each, player=each.player and members.enrol(each.player)) for each in file.party.characters)
    return ImportParty(file.name, replace(file.party, characters=tuple(characters)), file.remarks)


def _without_ids(value: object) -> Any:
    def stripped(built: object) -> object:
        if isinstance(built, dict):
            return {key: stripped(item) for key, item in built.items() if key != "id"}
        return [stripped(item) for item in built] if isinstance(built, list | tuple) else built

    return stripped(msgspec.to_builtins(value))
