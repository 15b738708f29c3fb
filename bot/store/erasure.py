"""Removing a party, a person or a server for good."""

import secrets

from bot.store.database import Database

_IN_SERVER = "party_id IN (SELECT id FROM parties WHERE guild_id = $1)"


async def delete_party(db: Database, party: int) -> None:
    async with db.transaction() as fetch:
        await fetch("DELETE FROM parties WHERE id = $1", party)
    await db.scrub()


async def forget(db: Database, guild: int, user: int) -> None:
    """Also blanks the id wherever someone typed a mention of it into a name or a note."""
    # Each person gets a number of their own, or two names made of mentions would become one name.
    typed, blank = str(user), str(10**8 + secrets.randbelow(9 * 10**8))
    async with db.transaction() as fetch:
        await fetch(
            "UPDATE parties SET version = version + 1, name = REPLACE(name, $2, $3),"
            " document = REPLACE(document, $2, $3), messages_stale = 1 WHERE guild_id = $1",
            guild,
            typed,
            blank,
        )
        for table, column in (("journal", "entry"), ("journal", "replayed"), ("remembered", "document")):
            blanking = (
                f"UPDATE {table} SET {column} = REPLACE({column}, $2, $4) WHERE {_IN_SERVER} AND {column} LIKE $3"
            )
            await fetch(blanking, guild, typed, f"%{typed}%", blank)
        await fetch(f"DELETE FROM members WHERE {_IN_SERVER} AND user_id = $2", guild, user)
        await fetch("DELETE FROM mutes WHERE guild_id = $1 AND user_id = $2", guild, user)
    await db.scrub()


async def delete_server(db: Database, guild: int) -> None:
    async with db.transaction() as fetch:
        for table in ("parties", "mutes", "departures"):
            await fetch(f"DELETE FROM {table} WHERE guild_id = $1", guild)
    await db.scrub()
