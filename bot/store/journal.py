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
    seq: int
    entry: str
    replayed: str | None
    undone_by: int | None
    message: int | None
    answered_by: int | None
    found: int
    """How many rows the query matched, of which a batch may hold fewer."""


class Outline(NamedTuple):
    seq: int
    changed: frozenset[int]
    answers: int | None


class NewEntry(Struct, frozen=True, kw_only=True):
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
    standing: bool = False
    in_script: bool = False
    """Standing, or dropped by a correction that may yet be taken back."""
    or_else: int = 0
    """An entry that counts as in the script, whether or not it stands."""
    public: bool = False
    about: int | None = None
    answers: int | None = None
    among: Collection[int] | None = None
    removals: bool = False
    weight: Weight | None = None


def insert(party: int, new: NewEntry) -> Statement:
    flags = map(int, (new.standing, new.public, new.removes, new.weight))
    lists = _listed(new.about), _listed(new.changed)
    return (
        "INSERT INTO journal"
        " (party_id, seq, interaction_id, standing, public, removes, weight, about, changed, answers, size, entry)"
        " VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12)",
        (party, new.seq, new.key, *flags, *lists, new.answers, len(new.entry), new.entry),
    )


async def set_message(db: Database, party: int, seq: int, message: int) -> bool:
    """Notes where an entry's receipt was posted, and returns whether the entry has been revised meanwhile."""
    sql = "UPDATE journal SET message_id = $3 WHERE party_id = $1 AND seq = $2 RETURNING undone_by, LENGTH(replayed)"
    return any(map(any, await db.fetch(sql, party, seq, message)))


async def set_entry(db: Database, party: int, seq: int, entry: str) -> None:
    await db.fetch("UPDATE journal SET entry = $3 WHERE party_id = $1 AND seq = $2", party, seq, entry)


async def with_a_receipt_after(db: Database, party: int, message: int, *, since: int, limit: int) -> list[int]:
    """The numbers of the latest entries whose receipts are newer than a message."""
    sql = "SELECT seq FROM journal WHERE party_id = $1 AND seq > $2 AND message_id > $3 ORDER BY seq DESC LIMIT $4"
    return [seq for (seq,) in await db.fetch(sql, party, since, message, limit)]


def set_undone(party: int, seq: int, by: int | None, *, standing: bool) -> Statement:
    sql = "UPDATE journal SET standing = $3, undone_by = $4 WHERE party_id = $1 AND seq = $2"
    return sql, (party, seq, int(standing), by)


def set_replayed(
    party: int, seq: int, entry: str, *, dropped: bool, public: Publicity, weight: Weight, about: Collection[int]
) -> Statement:
    """The entry as first written stays beside it."""
    return (
        "UPDATE journal SET replayed = $3, dropped = $4, public = $5, size = LENGTH(entry) + $7, weight = $8,"
        " about = CASE WHEN about = $6 THEN about ELSE about || $6 END WHERE party_id = $1 AND seq = $2",
        (party, seq, entry, int(dropped), int(public), _listed(about), len(entry), int(weight)),
    )


async def read(
    db: Database, party: int, only: Filter, between: tuple[int, int], limit: int, *, newest: bool = False
) -> list[Row]:
    """The next rows from either end. Among huge entries it stops short of `limit`."""
    order = f"ORDER BY seq {'DESC' if newest else 'ASC'}"
    matches = f"SELECT seq, size FROM journal WHERE {' AND '.join(_conditions(only))} {order} LIMIT $4"
    sized = f"SELECT seq, SUM(size) OVER ({order}) - size AS ahead, COUNT(*) OVER () AS found FROM ({matches}) AS m"
    # Without the `+ 0`, SQLite would look for the MAX by walking the whole journal backwards.
    found = await db.fetch(
        "SELECT seq, entry, replayed, undone_by, message_id, (SELECT MAX(later.seq + 0) FROM journal AS later"
        " WHERE later.party_id = $1 AND later.answers = journal.seq AND later.standing > later.dropped), found"
        f" FROM ({sized}) AS sized JOIN journal USING (seq)"
        f" WHERE party_id = $1 AND ahead < {_CHARACTERS_IN_A_BATCH} {order}",
        party,
        *between,
        limit,
    )
    return [Row(*row) for row in found]


async def first_changes(db: Database, party: int, after: int) -> dict[Part, int]:
    """For each part that has changed since an entry, the first entry that changed it."""
    sql = "SELECT changed, MIN(seq) FROM journal WHERE party_id = $1 AND seq > $2 GROUP BY 1 ORDER BY 2 DESC"
    return {part: seq for changed, seq in await db.fetch(sql, party, after) for part in _parts_in(changed)}


async def spans(db: Database, party: int) -> AsyncIterator[tuple[int, int]]:
    """The first and last numbers of runs of entries, each small enough to rewrite without holding up others."""
    sql, last = "SELECT seq, size FROM journal WHERE party_id = $1 AND seq > $2 ORDER BY seq LIMIT 1000", 0
    while found := await db.fetch(sql, party, last):
        fitting = bisect_right(list(accumulate(size for _, size in found)), _CHARACTERS_IN_A_BATCH)
        last = found[max(0, fitting - 1)][0]
        yield found[0][0], last


async def outline(db: Database, party: int, only: Filter, *, after: int) -> list[Outline]:
    changed = "CASE WHEN replayed IS NULL THEN changed ELSE changed || about END"
    sql = f"SELECT seq, {changed}, answers FROM journal WHERE {' AND '.join(_conditions(only))} ORDER BY seq LIMIT 1000"
    return [Outline(seq, ids_in(ids), answers) for seq, ids, answers in await db.fetch(sql, party, after, END)]


def ids_in(listed: str | None) -> frozenset[int]:
    return frozenset(part.id for part in _parts_in(listed))


def _parts_in(listed: str | None) -> Iterator[Part]:
    for written in filter(None, (listed or "").split(",")):
        id, _, field = written.partition(".")
        yield Part(int(id), field)


def _listed(items: Collection[int] | Collection[Part]) -> str:
    return f",{','.join(sorted(map(str, items)))},"


def _conditions(only: Filter) -> Iterator[str]:
    yield "party_id = $1 AND seq > $2 AND seq < $3"
    if only.standing:
        yield "standing = 1 AND dropped = 0"
    if only.in_script:
        yield f"(standing = 1 OR seq = {only.or_else:d})"
    if only.public:
        yield "public = 1" if only.about else "public > 0"
    if only.about:
        yield f"about LIKE '%,{only.about:d},%'"
    if only.answers:
        yield f"answers = {only.answers:d}"
    if only.among is not None:
        yield f"seq IN ({', '.join(f'{seq:d}' for seq in only.among) or 0})"
    if only.removals:
        yield "removes = 1"
    if only.weight:
        yield f"weight > 0 AND weight = {only.weight:d}"
