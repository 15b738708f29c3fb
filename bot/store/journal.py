"""The journal's rows: one for each action, numbered within its party."""

from bisect import bisect_right
from collections.abc import AsyncIterator, Collection, Iterator
from dataclasses import dataclass
from enum import IntEnum
from itertools import accumulate
from typing import NamedTuple

from msgspec import Struct

from bot.store.database import Database, Statement

END = 2**62
"""A number beyond that of any entry."""
_CHARACTERS_IN_A_BATCH = 1_000_000


class Publicity(IntEnum):
    """How much of an entry players may find."""

    HIDDEN = 0
    PUBLIC = 1
    ANONYMOUS = 2
    """It is in the party's log, and in no character's."""


class Weight(IntEnum):
    """How much an entry matters to the story."""

    SMALL = 0
    TURNING_POINT = 1
    NOTE = 2


class Part(NamedTuple):
    """A part of a party: one field of the thing with an id or, with no field, all of that thing."""

    id: int
    field: str = ""

    def __str__(self) -> str:
        return f"{self.id}.{self.field}" if self.field else str(self.id)


class Row(NamedTuple):
    """An entry as first written and as last played again, with what has become of it since."""

    seq: int
    entry: str
    replayed: str | None
    undone_by: int | None
    message: int | None
    answered_by: int | None
    found: int
    """How many rows the query matched, of which a batch may hold fewer."""


class Outline(NamedTuple):
    """An entry without its text: the ids of what it changed, and the entry that it answers."""

    seq: int
    changed: frozenset[int]
    answers: int | None


class NewEntry(Struct, frozen=True, kw_only=True):
    """An entry that is about to be saved, with the columns by which it can be found."""

    seq: int
    key: int | None
    """What makes it count once, however often it is delivered."""
    standing: bool
    """Whether it is there to be undone."""
    public: Publicity
    about: Collection[int]
    changed: Collection[Part]
    answers: int | None
    removes: bool = False
    """Whether a creature left the party with it."""
    weight: Weight = Weight.SMALL
    entry: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Filter:
    """Which entries to read. An entry must meet every condition that is set."""

    standing: bool = False
    in_script: bool = False
    """Standing, or dropped by a correction that may yet be taken back."""
    also_seq: int = 0
    """An entry that counts as in the script, whether or not it stands."""
    public: bool = False
    about: int | None = None
    answers: int | None = None
    among: Collection[int] | None = None
    removals: bool = False
    weight: Weight | None = None


def insert(party: int, new: NewEntry) -> Statement:
    sql = (
        "INSERT INTO journal"
        " (party_id, seq, interaction_id, standing, public, removes, weight, about, changed, answers, size, entry)"
        " VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12)"
    )
    return sql, (
        party,
        new.seq,
        new.key,
        int(new.standing),
        int(new.public),
        int(new.removes),
        int(new.weight),
        _listed(new.about),
        _listed(new.changed),
        new.answers,
        len(new.entry),
        new.entry,
    )


async def interaction_of(db: Database, party: int, seq: int) -> int | None:
    """The id of the interaction that made an entry, if there is such an entry and anyone asked for it."""
    rows = await db.fetch("SELECT interaction_id FROM journal WHERE party_id = $1 AND seq = $2", party, seq)
    return rows[0][0] if rows else None


async def set_message(db: Database, party: int, seq: int, message: int) -> bool:
    """Notes where an entry's receipt was posted, and returns whether the entry has been revised meanwhile."""
    sql = "UPDATE journal SET message_id = $3 WHERE party_id = $1 AND seq = $2 RETURNING undone_by, LENGTH(replayed)"
    rows = await db.fetch(sql, party, seq, message)
    return any(undone_by or was_replayed for undone_by, was_replayed in rows)


async def set_entry(db: Database, party: int, seq: int, entry: str) -> None:
    """Replaces the text of an entry as first written."""
    await db.fetch("UPDATE journal SET entry = $3 WHERE party_id = $1 AND seq = $2", party, seq, entry)


async def with_a_receipt_after(db: Database, party: int, message: int, *, since: int, limit: int) -> list[int]:
    """The numbers of the latest entries whose receipts are newer than a message."""
    sql = "SELECT seq FROM journal WHERE party_id = $1 AND seq > $2 AND message_id > $3 ORDER BY seq DESC LIMIT $4"
    return [seq for (seq,) in await db.fetch(sql, party, since, message, limit)]


def set_undone(party: int, seq: int, by: int | None, *, standing: bool) -> Statement:
    """Notes which entry has undone this one, or with None that none has."""
    sql = "UPDATE journal SET standing = $3, undone_by = $4 WHERE party_id = $1 AND seq = $2"
    return sql, (party, seq, int(standing), by)


def set_replayed(
    party: int, seq: int, entry: str, *, dropped: bool, public: Publicity, weight: Weight, about: Collection[int]
) -> Statement:
    """Stores how an entry came out when it was played again. The entry as first written stays beside it."""
    return (
        "UPDATE journal SET replayed = $3, dropped = $4, public = $5, size = LENGTH(entry) + $7, weight = $8,"
        " about = CASE WHEN about = $6 THEN about ELSE about || $6 END WHERE party_id = $1 AND seq = $2",
        (party, seq, entry, int(dropped), int(public), _listed(about), len(entry), int(weight)),
    )


async def read(
    db: Database, party: int, only: Filter, between: tuple[int, int], limit: int, *, newest: bool = False
) -> list[Row]:
    """Reads a batch of the entries that lie strictly between two numbers, from the oldest or from the newest.

    Among huge entries it stops short of `limit`: a row is left out once the rows ahead of it fill a batch.
    """
    order = "ORDER BY seq DESC" if newest else "ORDER BY seq ASC"
    matches = f"SELECT seq, size FROM journal WHERE {_where(only)} {order} LIMIT $4"
    sized = f"SELECT seq, SUM(size) OVER ({order}) - size AS ahead, COUNT(*) OVER () AS found FROM ({matches}) AS m"
    # Without the `+ 0`, SQLite would look for the MAX by walking the whole journal backwards.
    answered_by = (
        "SELECT MAX(later.seq + 0) FROM journal AS later"
        " WHERE later.party_id = $1 AND later.answers = journal.seq AND later.standing > later.dropped"
    )
    rows = await db.fetch(
        f"SELECT seq, entry, replayed, undone_by, message_id, ({answered_by}), found"
        f" FROM ({sized}) AS sized JOIN journal USING (seq)"
        f" WHERE party_id = $1 AND ahead < {_CHARACTERS_IN_A_BATCH} {order}",
        party,
        *between,
        limit,
    )
    return [Row(*row) for row in rows]


async def first_changes(db: Database, party: int, after: int) -> dict[Part, int]:
    """For each part that has changed since an entry, the first entry that changed it."""
    sql = "SELECT changed, MIN(seq) FROM journal WHERE party_id = $1 AND seq > $2 GROUP BY 1 ORDER BY 2 DESC"
    # The latest come first, so that for each part the earliest overwrites them.
    return {part: seq for changed, seq in await db.fetch(sql, party, after) for part in _parts_in(changed)}


async def spans(db: Database, party: int) -> AsyncIterator[tuple[int, int]]:
    """The first and last numbers of runs of entries, each small enough to rewrite without holding up others."""
    sql = "SELECT seq, size FROM journal WHERE party_id = $1 AND seq > $2 ORDER BY seq LIMIT 1000"
    last = 0
    while rows := await db.fetch(sql, party, last):
        seqs = [seq for seq, _ in rows]
        running_sizes = list(accumulate(size for _, size in rows))
        # An entry that is larger than a batch makes a run by itself.
        fitting = max(1, bisect_right(running_sizes, _CHARACTERS_IN_A_BATCH))
        last = seqs[fitting - 1]
        yield seqs[0], last


async def outline(db: Database, party: int, only: Filter, *, after: int) -> list[Outline]:
    """The outlines of up to 1,000 entries after a given one, oldest first."""
    changed = "CASE WHEN replayed IS NULL THEN changed ELSE changed || about END"
    sql = f"SELECT seq, {changed}, answers FROM journal WHERE {_where(only)} ORDER BY seq LIMIT 1000"
    return [Outline(seq, ids_in(ids), answers) for seq, ids, answers in await db.fetch(sql, party, after, END)]


def ids_in(listed: str | None) -> frozenset[int]:
    """The ids in a list with commas: 3 and 7, in `,3.hp,7,`."""
    return frozenset(part.id for part in _parts_in(listed))


def _parts_in(listed: str | None) -> Iterator[Part]:
    for written in filter(None, (listed or "").split(",")):
        id, _, field = written.partition(".")
        yield Part(int(id), field)


def _listed(items: Collection[int] | Collection[Part]) -> str:
    """Writes a list such as `,3,7,`. With a comma at each end, LIKE can find any one item."""
    joined = ",".join(sorted(str(item) for item in items))
    return f",{joined},"


def _where(only: Filter) -> str:
    """A filter as SQL. `$1` is the party, and `$2` and `$3` are the numbers between which to look."""
    return " AND ".join(_conditions(only))


def _conditions(only: Filter) -> Iterator[str]:
    """The conditions that a filter sets."""
    yield "party_id = $1 AND seq > $2 AND seq < $3"
    if only.standing:
        # The column stays 1 for an entry that a correction has dropped.
        yield "standing = 1 AND dropped = 0"
    if only.in_script:
        yield f"(standing = 1 OR seq = {only.also_seq:d})"
    if only.public:
        # What is anonymous, like a secret roll, is in the party's log and in no character's.
        yield f"public = {Publicity.PUBLIC:d}" if only.about else f"public > {Publicity.HIDDEN:d}"
    if only.about:
        yield f"about LIKE '%,{only.about:d},%'"
    if only.answers:
        yield f"answers = {only.answers:d}"
    if only.among is not None:
        # PostgreSQL takes no empty list, and no entry has the number 0.
        seqs = ", ".join(f"{seq:d}" for seq in only.among) or "0"
        yield f"seq IN ({seqs})"
    if only.removals:
        yield "removes = 1"
    if only.weight:
        # The first test repeats the condition of a partial index, which lets SQLite use it.
        yield f"weight > 0 AND weight = {only.weight:d}"
