"""Removing a party, a person or a server for good."""

from bot.store.database import Database

_IN_SERVER = "party_id IN (SELECT id FROM parties WHERE guild_id = $1)"


async def delete_party(db: Database, party: int) -> None:
    async with db.transaction() as fetch:
        await fetch("DELETE FROM parties WHERE id = $1", party)
    await db.scrub()


async def forget(db: Database, guild: int, user: int) -> None:
    """Also blanks the id wherever someone typed a mention of it into a name or a note."""
    typed = str(user)
    async with db.transaction() as fetch:
        await fetch(
            "UPDATE parties SET version = version + 1, name = REPLACE(name, $2, '0'),"
            " document = REPLACE(document, $2, '0') WHERE guild_id = $1",
            guild,
            typed,
        )
        await fetch(
            f"UPDATE journal SET entry = REPLACE(entry, $2, '0') WHERE {_IN_SERVER} AND entry LIKE $3",
            guild,
            typed,
            f"%{typed}%",
        )
        await fetch(f"DELETE FROM members WHERE {_IN_SERVER} AND user_id = $2", guild, user)
        await fetch("DELETE FROM mutes WHERE guild_id = $1 AND user_id = $2", guild, user)
    await db.scrub()


async def delete_server(db: Database, guild: int) -> None:
    async with db.transaction() as fetch:
        for table in ("parties", "mutes", "departures"):
            await fetch(f"DELETE FROM {table} WHERE guild_id = $1", guild)
    await db.scrub()
