"""Party documents, their members and their links to channels."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from bot.store import journal
from bot.store.database import Database, Statement


@dataclass(frozen=True, slots=True)
class StoredParty:
    id: int
    guild: int
    version: int = 0
    """0 until it is first saved."""
    document: str = ""
    users: dict[int, int] = field(default_factory=dict)
    """Discord's id for each member id."""
    muted: frozenset[int] = frozenset()
    applied_as: int | None = None
    """The journal entry that the interaction in hand has already made, if it has."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Update:
    name: str
    document: str
    remind_at: int | None
    board_stale: bool
    new_users: dict[int, int]
    links: dict[int, bool]
    """Channels to link (True) or to unlink."""
    entry: journal.NewEntry | None
    message_ids: Sequence[Statement] = ()


async def linked(db: Database, guild: int, places: Sequence[int]) -> int | None:
    """The party at the first of these channels that has one."""
    slots = ", ".join(f"${number}" for number in range(2, len(places) + 2))
    rows = await db.fetch(
        "SELECT channel_id, party_id FROM links JOIN parties ON parties.id = party_id"
        f" WHERE channel_id IN ({slots}) AND guild_id + 0 = $1",
        guild,
        *places,
    )
    found: dict[int, int] = dict(rows)
    return next((found[place] for place in places if place in found), None)


async def names_in(db: Database, guild: int) -> list[str]:
    return [row[0] for row in await db.fetch("SELECT name FROM parties WHERE guild_id = $1", guild)]


async def known_to(db: Database, guild: int, user: int) -> list[int]:
    """The parties of a server in which this user has ever had a part."""
    rows = await db.fetch(
        "SELECT party_id FROM members JOIN parties ON parties.id = party_id"
        " WHERE user_id = $1 AND guild_id = $2 ORDER BY party_id",
        user,
        guild,
    )
    return [row[0] for row in rows]


async def load(db: Database, party: int, interaction: int = 0) -> StoredParty | None:
    # One statement, so that the document and its members come from one moment.
    rows = await db.fetch(
        "SELECT guild_id, version, (SELECT seq FROM journal WHERE interaction_id = $2), document"
        " FROM parties WHERE id = $1"
        " UNION ALL SELECT members.id, members.user_id, mutes.user_id, NULL"
        " FROM members JOIN parties ON parties.id = party_id"
        " LEFT JOIN mutes ON mutes.guild_id = parties.guild_id AND mutes.user_id = members.user_id"
        " WHERE party_id = $1",
        party,
        interaction,
    )
    members = [row for row in rows if row[3] is None]
    for guild, version, applied_as, document in rows:
        if document is not None:
            users = {member: user for member, user, _, _ in members}
            muted = frozenset(member for member, _, mute, _ in members if mute)
            return StoredParty(party, guild, version, document, users, muted, applied_as)
    return None


async def save(db: Database, stored: StoredParty, update: Update) -> int:
    """Writes all of an action or none of it, and returns the party's id. Overtaken, it is a Conflict."""
    if not stored.version:
        return await _create(db, stored.guild, update)
    guard = (
        "UPDATE parties SET version = version + 1, document = $3, remind_at = $4, board_stale = board_stale | $5"
        " WHERE id = $1 AND version = $2 RETURNING id",
        (stored.id, stored.version, update.document, update.remind_at, int(update.board_stale)),
    )
    await db.write_if(guard, list(_statements(stored.id, update)))
    return stored.id


async def mark_board_drawn(db: Database, party: int, version: int) -> None:
    await db.fetch("UPDATE parties SET board_stale = 0 WHERE id = $1 AND version = $2", party, version)


async def _create(db: Database, guild: int, update: Update) -> int:
    async with db.transaction() as fetch:
        insert = "INSERT INTO parties (guild_id, name, version, document) VALUES ($1, $2, 1, $3) RETURNING id"
        ((party,),) = await fetch(insert, guild, update.name, update.document)
        for sql, args in _statements(party, update):
            await fetch(sql, *args)
    return int(party)


def _statements(party: int, update: Update) -> Iterator[Statement]:
    for member, user in update.new_users.items():
        yield "INSERT INTO members (party_id, id, user_id) VALUES ($1, $2, $3)", (party, member, user)
    for channel, link in update.links.items():
        yield "DELETE FROM links WHERE channel_id = $1", (channel,)
        if link:
            yield "INSERT INTO links (channel_id, party_id) VALUES ($1, $2)", (channel, party)
    if update.entry:
        yield from journal.appending(party, update.entry)
    yield from update.message_ids
