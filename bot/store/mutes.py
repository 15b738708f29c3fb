"""Who has asked not to be pinged, in which server."""

from bot.store.database import Database


async def set_muted(db: Database, guild: int, user: int, muted: bool) -> None:
    if muted:
        await db.fetch("INSERT INTO mutes (guild_id, user_id) VALUES ($1, $2) ON CONFLICT DO NOTHING", guild, user)
    else:
        await db.fetch("DELETE FROM mutes WHERE guild_id = $1 AND user_id = $2", guild, user)
