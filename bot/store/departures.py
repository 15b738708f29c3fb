"""Servers that have removed the bot, and when each is to be erased."""

from collections.abc import Iterable

from bot.store.database import Database


async def schedule(db: Database, guilds: Iterable[int], erase_at: int) -> None:
    """A server that is already counting down keeps its date."""
    insert = "INSERT INTO departures VALUES ($1, $2) ON CONFLICT DO NOTHING"
    await db.write([(insert, (guild, erase_at)) for guild in guilds])


async def cancel(db: Database, guild: int) -> None:
    await db.fetch("DELETE FROM departures WHERE guild_id = $1", guild)
