"""Removing a party, a person or a server for good. A long journal goes in pieces, so that no other party waits."""

import logging
import secrets

from bot.store import journal
from bot.store.database import Database, Statement
from bot.store.parties import ERASED

log = logging.getLogger(__name__)


async def delete_party(db: Database, party: int) -> None:
    await db.write(_hiding(party))
    await finish(db)


async def delete_server(db: Database, guild: int) -> None:
    hiding = [statement for party in await _parties_in(db, guild) for statement in _hiding(party)]
    await db.write(
        [*hiding, *((f"DELETE FROM {each} WHERE guild_id = $1", (guild,)) for each in ("mutes", "departures"))]
    )
    log.warning("Server %d was erased, having removed the bot", guild)
    await finish(db)
    await db.scrub()


async def finish(db: Database) -> None:
    """Deletes what is left of hidden parties. Each start calls it too, in case a crash cut that short."""
    for party in await _parties_in(db, ERASED):
        async for first, last in journal.spans(db, party):
            await db.fetch("DELETE FROM journal WHERE party_id = $1 AND seq BETWEEN $2 AND $3", party, first, last)
        await db.fetch("DELETE FROM parties WHERE id = $1", party)
        await db.scrub()


async def forget(db: Database, guild: int, user: int) -> None:
    """Also blanks the id wherever someone typed a mention of it into a name or a note."""
    # Each person gets a number of their own, or two names made of mentions would become one name.
    typed, blank = str(user), str(10**8 + secrets.randbelow(9 * 10**8))
    for party in await _parties_in(db, guild):
        await db.write(
            [
                (
                    "UPDATE parties SET version = version + 1, name = REPLACE(name, $2, $3),"
                    " campaign = REPLACE(campaign, $2, $3), messages_stale = 1 WHERE id = $1",
                    (party, typed, blank),
                ),
                (
                    "UPDATE remembered SET document = REPLACE(document, $2, $3) WHERE party_id = $1",
                    (party, typed, blank),
                ),
                ("DELETE FROM members WHERE party_id = $1 AND user_id = $2", (party, user)),
            ]
        )
        async for first, last in journal.spans(db, party):
            await db.fetch(
                "UPDATE journal SET entry = REPLACE(entry, $2, $3), replayed = REPLACE(replayed, $2, $3)"
                " WHERE party_id = $1 AND seq BETWEEN $4 AND $5 AND (entry LIKE $6 OR replayed LIKE $6)",
                *(party, typed, blank, first, last, f"%{typed}%"),
            )
    await db.fetch("DELETE FROM mutes WHERE guild_id = $1 AND user_id = $2", guild, user)
    await db.scrub()


def _hiding(party: int) -> list[Statement]:
    """After these, nothing finds the party."""
    emptying = (
        "UPDATE parties SET guild_id = $2, version = version + 1, name = '', campaign = '', remind_at = NULL,"
        " messages_stale = 0 WHERE id = $1"
    )
    tables = ("members", "links", "live_messages", "remembered")
    return [(emptying, (party, ERASED)), *((f"DELETE FROM {each} WHERE party_id = $1", (party,)) for each in tables)]


async def _parties_in(db: Database, guild: int) -> list[int]:
    return [row[0] for row in await db.fetch("SELECT id FROM parties WHERE guild_id = $1", guild)]
