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
    """A channel, forum or category, and the name of the party that plays there."""

    party: str
    guild: int
    channel: int


class StoredParty(Struct, frozen=True):
    """A party as it was read from the database, all at one moment."""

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
    """The ids of the members who are not to be pinged."""
    applied_as: int | None = None
    """The journal entry that the key in hand has already made, if it has."""
    has_live_messages: bool = False
    places: frozenset[int] = frozenset()
    """The channels, forums and categories that are linked to it."""


class Update(Struct, frozen=True, kw_only=True):
    """All that one commit writes for a party."""

    document: str
    remembered: str = _NOTHING_REMEMBERED
    due: int | None
    """When its next deadline or reminder falls due."""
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
    # The + 0 keeps SQLite off the index of servers, so that it starts from the few links.
    rows = await db.fetch(
        "SELECT channel_id, party_id FROM links JOIN parties ON parties.id = party_id"
        f" WHERE channel_id IN ({slots}) AND guild_id + 0 = $1",
        guild,
        *places,
    )
    party_at: dict[int, int] = dict(rows)
    return next((party_at[place] for place in places if place in party_at), None)


async def links(db: Database) -> list[Link]:
    """Every link, in all servers."""
    sql = "SELECT name, guild_id, channel_id FROM links JOIN parties ON parties.id = party_id ORDER BY party_id"
    return [Link(*row) for row in await db.fetch(sql)]


async def names_in(db: Database, guild: int) -> list[str]:
    """The names of a server's parties."""
    return [name for (name,) in await db.fetch("SELECT name FROM parties WHERE guild_id = $1", guild)]


async def known_to(db: Database, guild: int, user: int) -> list[int]:
    """The parties of a server in which this user has ever had a part."""
    rows = await db.fetch(
        "SELECT party_id FROM members JOIN parties ON parties.id = party_id"
        " WHERE user_id = $1 AND guild_id = $2 ORDER BY party_id",
        user,
        guild,
    )
    return [party for (party,) in rows]


async def load(db: Database, party: int, key: int | None = None) -> StoredParty | None:
    """Reads a party by its id. Given an interaction's `key`, it also finds the entry that this has already made."""
    return await _load(db, "$2", key, party)


async def load_at(db: Database, guild: int, places: Sequence[int], key: int | None) -> StoredParty | None:
    """Reads the party at the first of these channels that has one, in one trip to the database."""
    lookups = (f"(SELECT party_id FROM links WHERE channel_id = ${number})" for number in range(2, len(places) + 2))
    first_linked = f"COALESCE({', '.join(lookups)}, 0)"
    stored = await _load(db, first_linked, key, *places)
    return stored if stored and stored.guild == guild else None


async def save(db: Database, stored: StoredParty, update: Update) -> None:
    """Writes all of an update or none of it. It raises Conflict if the party has been saved since it was loaded.

    The version is all that keeps processes in step, so they need share nothing but the database.
    """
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
    """Saves a new party, and returns its id.

    `beside` names the server's parties that the caller knows of. If there is any other, it raises Conflict.
    """
    async with db.transaction(exclusive=True) as fetch:
        rows = await fetch("SELECT name FROM parties WHERE guild_id = $1", guild)
        if any(existing not in beside for (existing,) in rows):
            raise Conflict("another process created a party first")
        insert = "INSERT INTO parties (guild_id, name, version, campaign) VALUES ($1, $2, 1, $3) RETURNING id"
        ((party,),) = await fetch(insert, guild, name, update.document)
        for sql, args in _statements(party, update):
            await fetch(sql, *args)
    return int(party)


async def set_muted(db: Database, guild: int, user: int, muted: bool) -> None:
    if muted:
        await db.fetch("INSERT INTO mutes (guild_id, user_id) VALUES ($1, $2) ON CONFLICT DO NOTHING", guild, user)
    else:
        await db.fetch("DELETE FROM mutes WHERE guild_id = $1 AND user_id = $2", guild, user)


async def _load(db: Database, id_sql: str, key: int | None, *args: int) -> StoredParty | None:
    """Reads a party in one statement, so that the document and its members come from one moment.

    `id_sql` is an expression for the party's id. Its parameters are `args`, numbered from `$2`.
    """
    rows = await db.fetch(
        "SELECT id, guild_id, version, campaign,"
        f" COALESCE((SELECT document FROM remembered WHERE party_id = parties.id), '{_NOTHING_REMEMBERED}'),"
        " (SELECT seq FROM journal WHERE interaction_id = $1),"
        " EXISTS (SELECT 1 FROM live_messages WHERE party_id = parties.id AND closed_at IS NULL),"
        f" (SELECT {db.concatenate}('' || channel_id, ',') FROM links WHERE party_id = parties.id),"
        f" (SELECT {db.concatenate}(members.id || ':' || members.user_id || ':' || COALESCE(mutes.user_id, 0), ',')"
        " FROM members LEFT JOIN mutes ON mutes.guild_id = parties.guild_id AND mutes.user_id = members.user_id"
        f" WHERE party_id = parties.id) FROM parties WHERE id = {id_sql} AND guild_id <> {ERASED}",
        key,
        *args,
    )
    if not rows:
        return None
    party, guild, version, document, remembered, applied_as, has_live_messages, places, members = rows[0]
    users, muted = _read_members(members)
    return StoredParty(
        id=party,
        guild=guild,
        version=version,
        document=document,
        remembered=remembered,
        users=users,
        muted=muted,
        applied_as=applied_as,
        has_live_messages=bool(has_live_messages),
        places=journal.ids_in(places),
    )


def _read_members(listed: str | None) -> tuple[dict[int, int], frozenset[int]]:
    """Reads the members that `_load` lists, as each one's user id and the set of those who are muted.

    In `1:500:0,2:600:600`, member 1 is user 500, and member 2 is user 600, who is muted.
    """
    if not listed:
        return {}, frozenset()
    users = {}
    muted = set()
    for written in listed.split(","):
        member, user, muted_user = map(int, written.split(":"))
        users[member] = user
        if muted_user:
            muted.add(member)
    return users, frozenset(muted)


def _statements(party: int, update: Update) -> Iterator[Statement]:
    """The statements that write an update's members, links and journal."""
    for member, user in update.new_users.items():
        yield "INSERT INTO members (party_id, id, user_id) VALUES ($1, $2, $3)", (party, member, user)
    for channel, is_linked in update.links.items():
        yield "DELETE FROM links WHERE channel_id = $1", (channel,)
        if is_linked:
            yield "INSERT INTO links (channel_id, party_id) VALUES ($1, $2)", (channel, party)
    if update.entry:
        yield journal.insert(party, update.entry)
    for member in update.former_members:
        yield "DELETE FROM members WHERE party_id = $1 AND id = $2", (party, member)
    if update.rewrites:
        yield from update.rewrites.statements(party)
