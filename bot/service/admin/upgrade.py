"""The part of the migration from format 1 that SQL cannot do, since it has to read documents and entries.

It runs at each start, finds nothing to do once it has finished, and may be interrupted anywhere.
"""

import logging
from typing import Any

import msgspec

from bot.campaign.document import Campaign
from bot.rules.checks import DiceRolled
from bot.service.journal.reader import Journal
from bot.service.views import secrets
from bot.service.views.subjects import PinnedBoard
from bot.store import journal as rows
from bot.store import live_messages, parties
from bot.store.database import Database, Statement
from bot.store.journal import Filter

log = logging.getLogger(__name__)
_ENTRIES_AT_ONCE = 200


async def finish_migrating(db: Database) -> None:
    for party in await rows.parties_unindexed(db):
        try:
            if stored := await parties.load(db, party):
                await db.write(_adopt_posted_messages(party, msgspec.json.decode(stored.document)))
                await _index_entries(db, party, msgspec.json.decode(stored.document, type=Campaign))
        except msgspec.DecodeError:
            log.exception("Party %s is damaged, and was left as it is", party)


def _adopt_posted_messages(party: int, document: dict[str, Any]) -> list[Statement]:
    """Moves the board and the latest cards, which format 1 kept in the document, into their table."""
    posted = [
        (each["message"], each["channel"], "{kind}.{first}.{second}".format(**each["card"]))
        for each in document.get("latest_cards", {}).values()
    ]
    if (board := document.get("board")) and board.get("message"):
        posted.append((board["message"], board["channel"], str(PinnedBoard(0))))
    adopted = [live_messages.adopt(party, *each) for each in posted]
    return [*adopted, live_messages.mark_stale(party)] if adopted else []


async def _index_entries(db: Database, party: int, campaign: Campaign) -> None:
    """Notes what each entry changed, and puts each roll in the logs of its roller's characters."""
    while entries := await Journal(db, party).read(Filter(unindexed=True), limit=_ENTRIES_AT_ONCE, newest=False):
        statements = []
        for entry in entries:
            rolled = any(isinstance(step, DiceRolled) for step in entry.steps)
            rollers = [each.id for each in campaign.party.characters if rolled and each.player == entry.by]
            statements.append(rows.set_index(party, entry.seq, rollers, entry.changed, secrets.publicity(entry)))
        await db.write(statements)
