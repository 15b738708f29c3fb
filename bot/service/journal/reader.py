"""Reading one party's journal, in pieces small enough to hold up no other party."""

import asyncio
from collections.abc import AsyncIterator, Collection
from dataclasses import dataclass
from functools import partial

import msgspec

from bot.actions.checks import GroupCheck
from bot.service.journal.entries import Entry, decode
from bot.service.threads import LARGE, off_the_loop
from bot.store import journal as rows
from bot.store.database import Database
from bot.store.journal import END, Filter

_ENTRIES_AT_ONCE = 100
OUTLINES_AT_ONCE = 10_000
_CHARACTERS_OF_THE_LATEST = 4_000_000


@dataclass(frozen=True, slots=True)
class Outline:
    changed: frozenset[int]
    answers: int | None
    entries: list[int]


@dataclass(frozen=True, slots=True)
class Journal:
    db: Database
    party: int

    async def entry(self, seq: int) -> Entry | None:
        return (await self.entries([seq])).get(seq) if 0 < seq < END else None

    async def entries(self, seqs: Collection[int]) -> dict[int, Entry]:
        return {entry.seq: entry for entry in await self.read(Filter(among=seqs), limit=len(seqs))} if seqs else {}

    async def read(
        self, only: Filter, *, after: int = 0, before: int = END, limit: int = 1, newest: bool = True
    ) -> list[Entry]:
        return [entry async for entry in self.walk(only, after=after, before=before, limit=limit, newest=newest)]

    async def latest(self, only: Filter, *, after: int = 0, before: int = END, most: int) -> list[Entry]:
        """Newest first. Among huge entries it stops sooner."""
        found, size = [], 0
        async for entry in self.walk(only, after=after, before=before, limit=most, newest=True):
            found.append(entry)
            if (size := size + entry.size) > _CHARACTERS_OF_THE_LATEST:
                break
        return found

    async def walk(
        self, only: Filter, *, after: int = 0, before: int = END, limit: int = END, newest: bool = False
    ) -> AsyncIterator[Entry]:
        while (wanted := min(limit, _ENTRIES_AT_ONCE)) > 0:
            batch = await rows.read(self.db, self.party, only, (after, before), wanted, newest=newest, up_to=LARGE)
            size = 0
            for row in batch:
                if (size := size + row.size) > LARGE:
                    size = await asyncio.sleep(0, result=0)
                yield await self._with_whom_answered(await self._decoded(row))
            if len(batch) < wanted:
                return
            limit -= wanted
            after, before = (after, batch[-1].seq) if newest else (batch[-1].seq, before)

    async def outline(self, only: Filter, *, after: int) -> list[Outline]:
        """The numbers of the entries, grouped by what they changed and the entry that they answer."""
        found: list[Outline] = []
        while batch := await rows.outline(self.db, self.party, only, after=after, limit=OUTLINES_AT_ONCE):
            found += (
                Outline(rows.ids_in(ids), answers, msgspec.json.decode(f"[{seqs}]")) for ids, answers, seqs in batch
            )
            after = max(max(each.entries) for each in found[-len(batch) :])
        return found

    async def first_changes(self, *, after: int, until: int) -> dict[int, int]:
        """For each id that has changed since an entry, the first entry that changed it."""
        first: dict[int, int] = {}
        for start in range(after, until, OUTLINES_AT_ONCE):
            for changed, seq in await rows.first_of_each_change(self.db, self.party, start, start + OUTLINES_AT_ONCE):
                first = dict.fromkeys(rows.ids_in(changed), seq) | first
        return first

    async def _decoded(self, row: rows.Row) -> Entry:
        """A large entry is fetched by itself, so that only one is in memory at a time."""
        if row.entry is not None:
            return _entry(row)
        (whole,) = await rows.read(self.db, self.party, Filter(), (row.seq - 1, row.seq + 1), 1)
        return await off_the_loop(partial(_entry, whole))

    async def _with_whom_answered(self, entry: Entry) -> Entry:
        if not (entry.answered and isinstance(entry.action, GroupCheck)):
            return entry
        answers = await self.outline(Filter(standing=True, answers=entry.seq), after=entry.seq)
        wounded = frozenset(id for each in answers for id in each.changed)
        return msgspec.structs.replace(entry, answered=False, answered_for=wounded)


def _entry(row: rows.Row) -> Entry:
    """The entry as it now stands."""
    assert row.entry is not None
    first = decode(row.entry)
    now, earlier = (decode(row.replayed), first) if row.replayed else (first, None)
    return msgspec.structs.replace(
        now, first=earlier, undone_by=row.undone_by, message=row.message, answered=bool(row.answered), size=row.size
    )
