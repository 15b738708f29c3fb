"""The journal's rows: one for each action, numbered within its party."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass

from bot.store.database import Database, Rows, Statement, StoreError

END = 2**62


@dataclass(frozen=True, slots=True, kw_only=True)
class NewEntry:
    seq: int
    key: int | None
    """What makes it count once, however often it is delivered."""
    standing: bool
    """Whether it is there to be undone."""
    public: bool
    about: Collection[int]
    changed: Collection[int]
    answers: int | None
    entry: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Filter:
    standing: bool = False
    in_script: bool = False
    """Standing, or dropped by a correction that may yet be taken back."""
    public: bool = False
    about: int | None = None
    answers: int | None = None
    among: Collection[int] | None = None
    unindexed: bool = False


def appending(party: int, new: NewEntry) -> Statement:
    flags, lists = (int(new.standing), int(new.public)), (_listed(new.about), _listed(new.changed))
    return (
        "INSERT INTO journal (party_id, seq, interaction_id, standing, public, about, changed, answers, entry)"
        " VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)",
        (party, new.seq, new.key, *flags, *lists, new.answers, new.entry),
    )


def marking_undone(party: int, seq: int, by: int | None, *, standing: bool) -> Statement:
    sql = "UPDATE journal SET standing = $3, undone_by = $4 WHERE party_id = $1 AND seq = $2"
    return sql, (party, seq, int(standing), by)


def replaying(party: int, seq: int, entry: str, *, dropped: bool, public: bool, about: Collection[int]) -> Statement:
    """The entry as first written stays beside it."""
    return (
        "UPDATE journal SET replayed = $3, dropped = $4, public = $5,"
        " about = CASE WHEN about = $6 THEN about ELSE about || $6 END WHERE party_id = $1 AND seq = $2",
        (party, seq, entry, int(dropped), int(public), _listed(about)),
    )


def indexing(party: int, seq: int, about: Collection[int], changed: Collection[int]) -> Statement:
    sql = "UPDATE journal SET about = about || $3, changed = $4 WHERE party_id = $1 AND seq = $2"
    return sql, (party, seq, _listed(about), _listed(changed))


async def read(
    db: Database, party: int, only: Filter, *, after: int = 0, before: int = END, limit: int, newest: bool
) -> Rows:
    """Rows of (entry, replayed, undone_by, message_id, whether a standing entry answers it), from either end."""
    return await db.fetch(
        "SELECT entry, replayed, undone_by, message_id, EXISTS (SELECT 1 FROM journal AS later"
        " WHERE later.party_id = $1 AND later.answers = journal.seq AND later.standing > later.dropped)"
        f" FROM journal WHERE {' AND '.join(_conditions(only))} ORDER BY seq {'DESC' if newest else 'ASC'} LIMIT $4",
        party,
        after,
        before,
        limit,
    )


async def outline(db: Database, party: int, only: Filter, *, after: int, limit: int) -> Rows:
    """Rows of (seq, changed, answers), oldest first. They are far cheaper than the entries."""
    changed = "CASE WHEN replayed IS NULL THEN changed ELSE changed || about END"
    sql = f"SELECT seq, {changed}, answers FROM journal WHERE {' AND '.join(_conditions(only))} ORDER BY seq LIMIT $4"
    return await db.fetch(sql, party, after, END, limit)


async def parties_unindexed(db: Database) -> list[int]:
    return [row[0] for row in await db.fetch("SELECT DISTINCT party_id FROM journal WHERE changed IS NULL")]


def ids_in(listed: str | None) -> frozenset[int]:
    return frozenset(map(int, filter(None, (listed or "").split(","))))


def _listed(ids: Collection[int]) -> str:
    return f",{','.join(map(str, sorted(ids)))},"


def _conditions(only: Filter) -> Iterator[str]:
    yield "party_id = $1 AND seq > $2 AND seq < $3"
    if only.standing:
        yield "standing = 1 AND dropped = 0"
    if only.in_script:
        yield "standing = 1"
    if only.public:
        yield "public = 1"
    if only.about:
        yield f"about LIKE '%,{only.about:d},%'"
    if only.answers:
        yield f"answers = {only.answers:d}"
    if only.among is not None:
        yield f"seq IN ({', '.join(f'{seq:d}' for seq in only.among) or 0})"
    if only.unindexed:
        yield "changed IS NULL"


class MessageIds:
    """Where each entry's receipt was posted, which is known only after its commit.

    They ride along with the next write, which halves the commits. A crash loses at most the latest few. Such
    a receipt has no link in /recap, and is struck out only once its own Undo is pressed.
    """

    def __init__(self, db: Database) -> None:
        self._db = db
        self._unsaved: list[Statement] = []

    def note(self, party: int, seq: int, message: int) -> None:
        sql = "UPDATE journal SET message_id = $3 WHERE party_id = $1 AND seq = $2"
        self._unsaved.append((sql, (party, seq, message)))

    def take(self) -> list[Statement]:
        unsaved, self._unsaved = self._unsaved, []
        return unsaved

    async def save(self) -> None:
        if unsaved := self.take():
            with suppress(StoreError):
                await self._db.write(unsaved)
