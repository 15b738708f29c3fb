"""Reading one party's journal."""

from collections.abc import AsyncIterator, Collection
from dataclasses import dataclass

import msgspec

from bot.actions.checks import GroupCheck
from bot.service.entries import Entry, decode
from bot.store import journal as rows
from bot.store.database import Database
from bot.store.journal import END, Filter

_ENTRIES_AT_ONCE = 100
_OUTLINES_AT_ONCE = 10_000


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
        found = await rows.read(self.db, self.party, only, after=after, before=before, limit=limit, newest=newest)
        return [await self._with_whom_answered(_entry(*row)) for row in found]

    async def walk(self, only: Filter, *, after: int = 0, before: int = END) -> AsyncIterator[Entry]:
        """Oldest first, a batch at a time, so that a long history holds up nobody else."""
        while batch := await self.read(only, after=after, before=before, limit=_ENTRIES_AT_ONCE, newest=False):
            for entry in batch:
                yield entry
            if len(batch) < _ENTRIES_AT_ONCE:
                return
            after = batch[-1].seq

    async def outline(self, only: Filter, *, after: int) -> list[Outline]:
        """The numbers of the entries, grouped by what they changed and the entry that they answer."""
        groups: dict[tuple[str, int | None], list[int]] = {}
        while batch := await rows.outline(self.db, self.party, only, after=after, limit=_OUTLINES_AT_ONCE):
            for seq, changed, answers in batch:
                groups.setdefault((changed, answers), []).append(seq)
            if len(batch) < _OUTLINES_AT_ONCE:
                break
            after = batch[-1][0]
        return [Outline(rows.ids_in(changed), answers, seqs) for (changed, answers), seqs in groups.items()]

    async def _with_whom_answered(self, entry: Entry) -> Entry:
        if not (entry.answered and isinstance(entry.action, GroupCheck)):
            return entry
        answers = await self.outline(Filter(standing=True, answers=entry.seq), after=entry.seq)
        wounded = frozenset(id for each in answers for id in each.changed)
        return msgspec.structs.replace(entry, answered=False, answered_for=wounded)


def _entry(text: str, replayed: str | None, undone_by: int | None, message: int | None, answered: int) -> Entry:
    """The entry as it now stands."""
    first = decode(text)
    now, earlier = (decode(replayed), first) if replayed else (first, None)
    return msgspec.structs.replace(now, first=earlier, undone_by=undone_by, message=message, answered=bool(answered))
