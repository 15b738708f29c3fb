"""Party documents, their members, who among them is muted, and their links to channels."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from msgspec import Struct

from bot.errors import Conflict
from bot.store import journal
from bot.store.database import Database, Statement
from bot.store.rewrites import Rewrites

ERASED = 0
"""The server of a party whose journal is still being deleted."""
_NOTHING_REMEMBERED = "[[],[]]"


class Link(NamedTuple):
    party: str
    guild: int
    channel: int


class StoredParty(Struct, frozen=True):
    id: int
    guild: int
    version: int = 0
    """0 until it is first saved."""
    document: str = ""
    remembered: str = _NOTHING_REMEMBERED
    """Its remembered enemies and conditions, which seldom change and so have a row of their own."""
    users: dict[int, int] = {}
    """Discord's id for each member id."""
    muted: frozenset[int] = frozenset()
    applied_as: int | None = None
    """The journal entry that the key in hand has already made, if it has."""
    has_live_messages: bool = False
    places: frozenset[int] = frozenset()
    """The channels, forums and categories that are linked to it."""


class Update(Struct, frozen=True, kw_only=True):
    document: str
    remembered: str = _NOTHING_REMEMBERED
    due: int | None
    messages_stale: bool = False
    new_users: dict[int, int] = {}
    links: dict[int, bool] = {}
    """Channels to link (True) or to unlink."""
    entry: journal.NewEntry | None = None
    former_members: Collection[int] = ()
    rewrites: Rewrites | None = None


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


async def links(db: Database) -> list[Link]:
    sql = "SELECT name, guild_id, channel_id FROM links JOIN parties ON parties.id = party_id ORDER BY party_id"
    return [Link(*row) for row in await db.fetch(sql)]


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


async def load(db: Database, party: int, key: int | None = None) -> StoredParty | None:
    return await _load(db, "$2", key, party)


async def load_at(db: Database, guild: int, places: Sequence[int], key: int | None) -> StoredParty | None:
    """The party at the first of these channels that has one, found and read in one trip."""
    links = (f"(SELECT party_id FROM links WHERE channel_id = ${number + 2})" for number in range(len(places)))
    stored = await _load(db, f"COALESCE({', '.join(links)}, 0)", key, *places)
    return stored if stored and stored.guild == guild else None


async def save(db: Database, stored: StoredParty, update: Update) -> None:
    """Writes all of an action or none of it. Overtaken, it is a Conflict."""
    guard = (
        "UPDATE parties SET version = version + 1, campaign = $3, remind_at = $4, messages_stale = messages_stale | $5"
        " WHERE id = $1 AND version = $2 RETURNING id",
        (stored.id, stored.version, update.document, update.due, int(update.messages_stale)),
    )
    statements = list(_statements(stored.id, update))
    if update.remembered != stored.remembered:
        sql = "INSERT INTO remembered VALUES ($1, $2) ON CONFLICT (party_id) DO UPDATE SET document = excluded.document"
        statements.append((sql, (stored.id, update.remembered)))
    await db.write(statements, guard=guard)


async def create(db: Database, guild: int, name: str, beside: Sequence[str], update: Update) -> int:
    """Returns the new party's id. It is a Conflict if the server's parties are no longer those `beside`."""
    async with db.transaction(exclusive=True) as fetch:
        if {row[0] for row in await fetch("SELECT name FROM parties WHERE guild_id = $1", guild)} - set(beside):
            raise Conflict("another process created a party first")
        insert = "INSERT INTO parties (guild_id, name, version, campaign) VALUES ($1, $2, 1, $3) RETURNING id"
        ((party,),) = await fetch(insert, guild, name, update.document)
        for sql, args in _statements(party, update):
            await fetch(sql, *args)
    return int(party)


async def _load(db: Database, id: str, key: int | None, *args: int) -> StoredParty | None:
    """One statement, so that the document and its members come from one moment. `id` is SQL."""
    rows = await db.fetch(
        "SELECT id, guild_id, version, campaign,"
        f" COALESCE((SELECT document FROM remembered WHERE party_id = parties.id), '{_NOTHING_REMEMBERED}'),"
        " (SELECT seq FROM journal WHERE interaction_id = $1),"
        " EXISTS (SELECT 1 FROM live_messages WHERE party_id = parties.id AND closed_at IS NULL),"
        f" (SELECT {db.concatenate}('' || channel_id, ',') FROM links WHERE party_id = parties.id),"
        f" (SELECT {db.concatenate}(members.id || ':' || members.user_id || ':' || COALESCE(mutes.user_id, 0), ',')"
        " FROM members LEFT JOIN mutes ON mutes.guild_id = parties.guild_id AND mutes.user_id = members.user_id"
        f" WHERE party_id = parties.id) FROM parties WHERE id = {id} AND guild_id <> {ERASED}",
        key,
        *args,
    )
    if not rows:
        return None
    party, guild, version, document, remembered, applied_as, has_live_messages, places, listed = rows[0]
    members = [tuple(map(int, each.split(":"))) for each in listed.split(",")] if listed else []
    users, muted = {id: user for id, user, _ in members}, frozenset(id for id, _, is_muted in members if is_muted)
    return StoredParty(
        party,
        guild,
        version,
        document,
        remembered,
        users,
        muted,
        applied_as,
        bool(has_live_messages),
        journal.ids_in(places),
    )


def _statements(party: int, update: Update) -> Iterator[Statement]:
    for member, user in update.new_users.items():
        yield "INSERT INTO members (party_id, id, user_id) VALUES ($1, $2, $3)", (party, member, user)
    for channel, link in update.links.items():
        yield "DELETE FROM links WHERE channel_id = $1", (channel,)
        if link:
            yield "INSERT INTO links (channel_id, party_id) VALUES ($1, $2)", (channel, party)
    if update.entry:
        yield journal.insert(party, update.entry)
    for member in update.former_members:
        yield "DELETE FROM members WHERE party_id = $1 AND id = $2", (party, member)
    if update.rewrites:
        yield from update.rewrites.statements(party)


async def set_muted(db: Database, guild: int, user: int, muted: bool) -> None:
    if muted:
        await db.fetch("INSERT INTO mutes (guild_id, user_id) VALUES ($1, $2) ON CONFLICT DO NOTHING", guild, user)
    else:
        await db.fetch("DELETE FROM mutes WHERE guild_id = $1 AND user_id = $2", guild, user)
