"""Checks a database against its own journal."""

from contextlib import asynccontextmanager

import msgspec

from bot.actions.attacks import Use
from bot.campaign.document import Campaign
from bot.rules.healing import Healed
from bot.rules.health.damage import Hit
from bot.service.journal.reader import Journal
from bot.store.drivers import database_at
from bot.store.journal import Filter


@asynccontextmanager
async def opened(location):
    db = database_at(location)
    try:
        await db.open()
        yield db
    finally:
        await db.close()


async def hits_in(db):
    """The note of every hit, once each party's state has been shown to equal its journal."""
    notes = []
    for party, document in await db.fetch("SELECT id, campaign FROM parties"):
        campaign = msgspec.json.decode(document, type=Campaign)
        entries = [entry async for entry in Journal(db, party).walk(Filter())]
        assert [entry.seq for entry in entries] == list(range(1, campaign.last_entry + 1))
        replayed = {character.name: character.max_hp for character in campaign.party.characters}
        for entry in entries:
            for change in (step for step in entry.steps if isinstance(step, Hit | Healed)):
                assert change.before.hp == replayed[change.name]
                replayed[change.name] = change.after.hp
                if isinstance(change, Hit) and not isinstance(entry.action, Use):
                    notes.append(entry.note)
        assert replayed == {character.name: character.hp for character in campaign.party.characters}
    return notes
