"""The journal's rows: one for each action, numbered within its party."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass

from bot.store.database import Database, Rows, Statement, StoreError

END = 2**62


@dataclass(frozen=True, slots=True, kw_only=True)
class NewEntry:
    seq: int
    interaction: int
    standing: bool
    """Whether it is there to be undone."""
    public: bool
    about: Collection[int]
    answers: int | None
    undoes: int
    entry: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Filter:
    standing: bool = False
    public: bool = False
    about: int | None = None
    answers: int | None = None


def appending(party: int, new: NewEntry) -> Iterator[Statement]:
    about = f",{','.join(map(str, new.about))},"
    yield (
        "INSERT INTO journal (party_id, seq, interaction_id, standing, public, about, answers, entry)"
        " VALUES ($1, $2, $3, $4, $5, $6, $7, $8)",
        (party, new.seq, new.interaction, int(new.standing), int(new.public), about, new.answers, new.entry),
    )
    if new.undoes:
        yield (
            "UPDATE journal SET standing = 0, undone_by = $3 WHERE party_id = $1 AND seq = $2",
            (party, new.undoes, new.seq),
        )


async def read(
    db: Database, party: int, only: Filter, *, after: int = 0, before: int = END, limit: int, newest: bool
) -> Rows:
    """Rows of (entry, undone_by, message_id), from the newest or the oldest end of a range."""
    conditions = ["party_id = $1 AND seq > $2 AND seq < $3"]
    if only.standing:
        conditions.append("standing = 1")
    if only.public:
        conditions.append("public = 1")
    if only.about:
        conditions.append(f"about LIKE '%,{only.about:d},%'")
    if only.answers:
        conditions.append(f"answers = {only.answers:d}")
    return await db.fetch(
        f"SELECT entry, undone_by, message_id FROM journal WHERE {' AND '.join(conditions)}"
        f" ORDER BY seq {'DESC' if newest else 'ASC'} LIMIT $4",
        party,
        after,
        before,
        limit,
    )


class MessageIds:
    """Where each entry's receipt was posted, which is known only after its commit.

    They ride along with the next write, which halves the commits. A crash loses at most a few links in /recap.
    """

    def __init__(self, db: Database) -> None:
        self._db = db
        self._unsaved: list[Statement] = []

    def note(self, interaction: int, message: int) -> None:
        self._unsaved.append(("UPDATE journal SET message_id = $2 WHERE interaction_id = $1", (interaction, message)))

    def take(self) -> list[Statement]:
        unsaved, self._unsaved = self._unsaved, []
        return unsaved

    async def save(self) -> None:
        with suppress(StoreError):
            for sql, args in self.take():
                await self._db.fetch(sql, *args)
