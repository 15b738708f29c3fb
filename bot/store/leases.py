"""Work that only one process should do at a time, without holding a lock on the database while it does."""

from bot.store.database import Database


async def take(db: Database, name: str, now: int, seconds: int) -> bool:
    """False while another process has it."""
    sql = (
        "INSERT INTO leases VALUES ($1, $3) ON CONFLICT (name) DO UPDATE SET expires_at = excluded.expires_at"
        " WHERE leases.expires_at <= $2 RETURNING name"
    )
    return bool(await db.fetch(sql, name, now, now + seconds))


async def release(db: Database, name: str) -> None:
    await db.fetch("DELETE FROM leases WHERE name = $1", name)
