"""The whole state of play as one JSON file, and files as actions that bring it back.

An export holds no ids, so two exports of one state are the same.
"""

from dataclasses import replace
from typing import Any

import msgspec

from bot.actions.imports import ImportParty
from bot.actions.rosters import ImportRoster
from bot.campaign.members import Members
from bot.parsing.exports import FORMAT, Export
from bot.parsing.roster import Roster, Row
from bot.rules import stats
from bot.service.loading import LoadedParty


def export(loaded: LoadedParty) -> bytes:
    party, scene, users = loaded.party, loaded.party.scene, loaded.actor.members.users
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
        "house_rules": scene.house_rules,
        "characters": characters,
        "enemies": _without_ids(party.enemies),
    }
    return msgspec.json.format(msgspec.json.encode(document)) + b"\n"


def importing(file: Export | Roster, members: Members) -> ImportParty | ImportRoster:
    """The action for a file that has been read, with member ids in place of its Discord ids."""
    if isinstance(file, Roster):
        rows = [
            Row(row.line, row.sheet | {"player": members.enrol(row.user)}) if row.user else row for row in file.rows
        ]
        return ImportRoster(replace(file, rows=rows))
    characters = (replace(each, player=each.player and members.enrol(each.player)) for each in file.party.characters)
    return ImportParty(file.name, replace(file.party, characters=tuple(characters)))


def _without_ids(value: object) -> Any:
    match built := msgspec.to_builtins(value):
        case dict():
            return {key: _without_ids(item) for key, item in built.items() if key != "id"}
        case list() | tuple():
            return [_without_ids(item) for item in built]
    return built
