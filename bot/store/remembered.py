"""The enemies and conditions that a party remembers. They are kept apart, so that a hit reads and writes none."""

from bot.store.database import Database, Statement


async def load(db: Database, party: int) -> str | None:
    rows = await db.fetch("SELECT document FROM remembered WHERE party_id = $1", party)
    return rows[0][0] if rows else None


def saving(party: int, document: str) -> Statement:
    sql = "INSERT INTO remembered VALUES ($1, $2) ON CONFLICT (party_id) DO UPDATE SET document = excluded.document"
    return sql, (party, document)
