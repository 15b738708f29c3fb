"""Posted messages that follow the state, each with a digest of what it shows."""

import secrets
from typing import NamedTuple

from bot.store.database import Database, Statement

_UNKNOWN = "?"
# A drawing counts only if the party is still as it was drawn. Otherwise an older edit may have arrived last.
_DIGEST_IF_CURRENT = "CASE WHEN (SELECT version FROM parties WHERE id = $2) = $3 THEN $4 ELSE $5 END"


class LiveMessage(NamedTuple):
    """A posted message: where it is, the subject from which it is drawn, and a digest of what it shows."""

    id: int
    channel: int
    subject: str
    digest: str


async def open_in(db: Database, party: int) -> list[LiveMessage]:
    """A party's messages that still follow its state, newest first."""
    rows = await db.fetch(
        "SELECT message_id, channel_id, subject, digest FROM live_messages"
        " WHERE party_id = $1 AND closed_at IS NULL ORDER BY message_id DESC",
        party,
    )
    return [LiveMessage(*row) for row in rows]


async def ids_after(db: Database, party: int, channel: int, message: int) -> list[int]:
    """The ids of the later messages in a channel, open or closed."""
    sql = "SELECT message_id FROM live_messages WHERE party_id = $1 AND channel_id = $2 AND message_id > $3"
    return [id for (id,) in await db.fetch(sql, party, channel, message)]


def upsert(party: int, version: int, drawn: LiveMessage) -> Statement:
    """Remembers a message that was just posted or pressed, as drawn from that version of the party."""
    return (
        "INSERT INTO live_messages (message_id, party_id, digest, channel_id, subject)"
        f" SELECT $1, id, {_DIGEST_IF_CURRENT}, $6, $7 FROM parties WHERE id = $2"
        " ON CONFLICT (message_id) DO UPDATE SET subject = excluded.subject, closed_at = NULL,"
        f" digest = CASE WHEN live_messages.digest LIKE '{_UNKNOWN}%' THEN $5 ELSE excluded.digest END",
        (drawn.id, party, version, drawn.digest, unknown_digest(), drawn.channel, drawn.subject),
    )


def adopt(party: int, id: int, channel: int, subject: str) -> Statement:
    """Remembers a message whose content is not known. One that is remembered already keeps its subject."""
    return (
        "INSERT INTO live_messages (message_id, party_id, digest, channel_id, subject)"
        " SELECT $1, id, $3, $4, $5 FROM parties WHERE id = $2 ON CONFLICT (message_id) DO UPDATE SET closed_at = NULL",
        (id, party, unknown_digest(), channel, subject),
    )


def adopt_receipt(party: int, seq: int, channel: int, subject: str) -> Statement:
    """As `adopt`, for the receipt that the journal has noted for an entry by the time that this runs."""
    return (
        "INSERT INTO live_messages (message_id, party_id, digest, channel_id, subject)"
        " SELECT message_id, party_id, $3, $4, $5 FROM journal WHERE party_id = $1 AND seq = $2 AND message_id > 0"
        " ON CONFLICT (message_id) DO UPDATE SET closed_at = NULL",
        (party, seq, unknown_digest(), channel, subject),
    )


def set_digest(party: int, version: int, as_read: LiveMessage, digest: str) -> Statement:
    """Notes what a message shows after an edit, unless another writer has changed its row since it was read."""
    sql = f"UPDATE live_messages SET digest = {_DIGEST_IF_CURRENT} WHERE message_id = $1 AND digest = $6"
    return sql, (as_read.id, party, version, digest, unknown_digest(), as_read.digest)


def close(party: int, version: int, id: int, digest: str, seq: int) -> Statement:
    """Stops drawing a message, until an undo reaches back past entry `seq`."""
    return (
        "UPDATE live_messages SET closed_at = $5 WHERE message_id = $1 AND digest = $4"
        " AND (SELECT version FROM parties WHERE id = $2) = $3",
        (id, party, version, digest, seq),
    )


def reopen(party: int, since: int) -> Statement:
    """Goes back to drawing the messages that were closed at entry `since` or later."""
    return "UPDATE live_messages SET closed_at = NULL WHERE party_id = $1 AND closed_at >= $2", (party, since)


def delete(id: int) -> Statement:
    return "DELETE FROM live_messages WHERE message_id = $1", (id,)


def delete_closed(party: int, reach: int) -> Statement:
    """Forgets the closed messages that are more than so many standing entries back."""
    oldest = "SELECT seq FROM journal WHERE party_id = $1 AND standing = 1 ORDER BY seq DESC LIMIT 1 OFFSET $2"
    return f"DELETE FROM live_messages WHERE party_id = $1 AND closed_at < ({oldest})", (party, reach)


def mark_stale(party: int) -> Statement:
    """Notes that a party's messages need redrawing."""
    return "UPDATE parties SET messages_stale = 1 WHERE id = $1", (party,)


def mark_current(party: int, version: int) -> Statement:
    """Notes that a party's messages are up to date, unless it has changed since that version."""
    return "UPDATE parties SET messages_stale = 0 WHERE id = $1 AND version = $2", (party, version)


def unknown_digest() -> str:
    """A digest that matches no drawing, and that a slower writer cannot mistake for the one it read."""
    return _UNKNOWN + secrets.token_hex(4)


def is_unknown(digest: str) -> bool:
    """Whether a digest is one from `unknown_digest`, which says nothing of what its message shows."""
    return digest.startswith(_UNKNOWN)
