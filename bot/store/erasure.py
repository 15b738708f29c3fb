"""Removing a party, a person or a server for good. A long journal goes in pieces, so that no other party waits."""

import logging
import secrets

from bot.errors import StoreError
from bot.store import journal
from bot.store.database import Database, Statement
from bot.store.parties import ERASED

log = logging.getLogger(__name__)


async def delete_party(db: Database, party: int) -> None:
    """Hides a party at once, and then deletes it."""
    await db.write(_hiding(party))
    try:
        await finish(db)
    except StoreError as error:
        log.warning("Party %d is hidden, and the next start deletes what is left of it: %s", party, error)


async def delete_server(db: Database, guild: int) -> None:
    """Deletes a server's parties, and all else that is stored of it."""
    statements: list[Statement] = []
    for party in await _parties_in(db, guild):
        statements += _hiding(party)
    for table in ("mutes", "departures"):
        statements.append((f"DELETE FROM {table} WHERE guild_id = $1", (guild,)))
    await db.write(statements)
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
    """Removes a user from a server's parties.

    State and journal know people by member id alone, so deleting the member's row is nearly all of it. The user's own
    id remains only where someone typed a mention into a name or a note, and there it is replaced.
    """
    # Each person gets a number of their own, or two names made of mentions would become one name.
    stand_in = str(10**8 + secrets.randbelow(9 * 10**8))
    for party in await _parties_in(db, guild):
        await _forget_in_party(db, party, user, stand_in)
        await _replace_in_journal(db, party, str(user), stand_in)
    await db.fetch("DELETE FROM mutes WHERE guild_id = $1 AND user_id = $2", guild, user)
    await db.scrub()


async def _forget_in_party(db: Database, party: int, user: int, stand_in: str) -> None:
    replace_in_party = (
        "UPDATE parties SET version = version + 1, name = REPLACE(name, $2, $3),"
        " campaign = REPLACE(campaign, $2, $3), messages_stale = 1 WHERE id = $1"
    )
    replace_in_remembered = "UPDATE remembered SET document = REPLACE(document, $2, $3) WHERE party_id = $1"
    await db.write(
        [
            (replace_in_party, (party, str(user), stand_in)),
            (replace_in_remembered, (party, str(user), stand_in)),
            ("DELETE FROM members WHERE party_id = $1 AND user_id = $2", (party, user)),
        ]
    )


async def _replace_in_journal(db: Database, party: int, old: str, new: str) -> None:
    sql = (
        "UPDATE journal SET entry = REPLACE(entry, $2, $3), replayed = REPLACE(replayed, $2, $3)"
        " WHERE party_id = $1 AND seq BETWEEN $4 AND $5 AND (entry LIKE $6 OR replayed LIKE $6)"
    )
    async for first, last in journal.spans(db, party):
        await db.fetch(sql, party, old, new, first, last, f"%{old}%")


def _hiding(party: int) -> list[Statement]:
    """The statements after which nothing finds a party. They leave its journal and its emptied row to `finish`."""
    emptying = (
        "UPDATE parties SET guild_id = $2, version = version + 1, name = '', campaign = '', remind_at = NULL,"
        " messages_stale = 0 WHERE id = $1"
    )
    statements: list[Statement] = [(emptying, (party, ERASED))]
    for table in ("members", "links", "live_messages", "remembered"):
        statements.append((f"DELETE FROM {table} WHERE party_id = $1", (party,)))
    return statements


async def _parties_in(db: Database, guild: int) -> list[int]:
    return [party for (party,) in await db.fetch("SELECT id FROM parties WHERE guild_id = $1", guild)]
