"""Joining what a party remembers to its state, for the few actions that need it, and parting them again."""

from dataclasses import replace

import msgspec

from bot.rules.state import Enemy, Party, RememberedCondition
from bot.service.load.loading import LoadedParty
from bot.store import remembered as rows
from bot.store.database import Statement

_DOCUMENT = msgspec.json.Decoder(tuple[tuple[Enemy, ...], tuple[RememberedCondition, ...]])


async def load_into(loaded: LoadedParty) -> None:
    if document := await rows.load(loaded.journal.db, loaded.stored.id):
        enemies, conditions = _DOCUMENT.decode(document)
        loaded.campaign.party = replace(loaded.party, remembered_enemies=enemies, remembered_conditions=conditions)


def left_out_of(party: Party) -> Party:
    return replace(party, remembered_enemies=(), remembered_conditions=()) if any(_of(party)) else party


def saving(id: int, before: Party, after: Party) -> list[Statement]:
    return [rows.saving(id, msgspec.json.encode(_of(after)).decode())] if _of(before) != _of(after) else []


def _of(party: Party) -> tuple[tuple[Enemy, ...], tuple[RememberedCondition, ...]]:
    return party.remembered_enemies, party.remembered_conditions
