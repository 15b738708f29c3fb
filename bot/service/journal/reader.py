"""Reading one party's journal, in batches small enough to hold up no other party."""

from collections.abc import AsyncIterator, Collection
from dataclasses import dataclass, field

import msgspec

from bot.actions.checks import GroupCheck
from bot.actions.revisions import Correct, Correctable
from bot.actions.wounds import WoundForFumble
from bot.migrations import entries as earlier_entries
from bot.rules.health.checks import Checked
from bot.rules.state import Party
from bot.service.journal.encoding import decode, encode
from bot.service.journal.entries import Entry
from bot.service.journal.previous_values import SCENE
from bot.service.threads import in_thread
from bot.store import journal as rows
from bot.store.database import Database
from bot.store.journal import END, Filter

_ENTRIES_AT_ONCE = 100
_ENTRIES_FOR_WHAT_HAS_GONE = 300
_CHARACTERS_OF_THE_LATEST = 4_000_000


@dataclass(frozen=True, slots=True)
class Journal:
    db: Database
    party: int
    present: Party = field(default_factory=Party)
    """The state of play that the journal leads up to."""

    async def entry(self, seq: int) -> Entry | None:
        return (await self.entries([seq])).get(seq) if 0 < seq < END else None

    async def entries(self, seqs: Collection[int]) -> dict[int, Entry]:
        return {entry.seq: entry for entry in await self.read(Filter(among=seqs), limit=len(seqs))} if seqs else {}

    async def read(
        self, only: Filter, *, after: int = 0, before: int = END, limit: int = 1, newest: bool = True
    ) -> list[Entry]:
        return [entry async for entry in self.walk(only, after=after, before=before, limit=limit, newest=newest)]

    async def latest(self, only: Filter, *, after: int = 0, before: int = END, most: int) -> list[Entry]:
        """The newest entries, newest first. Among huge ones it stops short of `most`."""
        found, size = [], 0
        async for entry in self.walk(only, after=after, before=before, limit=most, newest=True):
            found.append(entry)
            if (size := size + entry.size) > _CHARACTERS_OF_THE_LATEST:
                break
        return found

    async def walk(
        self, only: Filter, *, after: int = 0, before: int = END, limit: int = END, newest: bool = False
    ) -> AsyncIterator[Entry]:
        async for batch in self.batches(only, after=after, before=before, limit=limit, newest=newest):
            for entry in batch:
                yield entry

    async def batches(
        self, only: Filter, *, after: int = 0, before: int = END, limit: int = END, newest: bool = False
    ) -> AsyncIterator[list[Entry]]:
        while (wanted := min(limit, _ENTRIES_AT_ONCE)) > 0:
            if batch := await rows.read(self.db, self.party, only, (after, before), wanted, newest=newest):
                yield [await self._with_whom_answered(entry) for entry in await in_thread(self._entries, batch)]
            if not batch or len(batch) == batch[0].found < wanted:
                return
            limit -= len(batch)
            after, before = (after, batch[-1].seq) if newest else (batch[-1].seq, before)

    async def outline(self, only: Filter, *, after: int) -> AsyncIterator[rows.Outline]:
        """What each later entry changed and answered, without reading the entries themselves."""
        while batch := await rows.outline(self.db, self.party, only, after=after):
            for each in batch:
                yield each
            after = batch[-1].seq

    async def party_after(self, seq: int) -> Party:
        """The party as it was once an entry was made: each part as the first later entry to change it found it."""
        first_changes = await rows.first_changes(self.db, self.party, seq)
        still_there = {SCENE, *(creature.id for creature in self.present.creatures)}
        wanted = {first for part, first in first_changes.items() if part.id in still_there}
        of_what_has_gone = sorted({first for part, first in first_changes.items() if part.id > SCENE} - wanted)
        wanted.update(of_what_has_gone[:_ENTRIES_FOR_WHAT_HAS_GONE])
        party = self.present
        async for entry in self.walk(Filter(among=wanted), newest=True):
            party = (entry.first or entry).before.restored_in(party)
        return party

    async def note_channel(self, entry: Entry, channel: int) -> None:
        """Notes that an entry's receipt went to another channel than the one that it was made for."""
        moved = msgspec.structs.replace((entry.first or entry).as_stored(), channel=channel)
        await rows.set_entry(self.db, self.party, entry.seq, encode(moved))

    async def _with_whom_answered(self, entry: Entry) -> Entry:
        """Tells apart the answers to an entry that can have several: each Fumble's wound, and its correction."""
        if not (entry.answered_by and isinstance(entry.action, GroupCheck | Correctable) and entry.has(Checked)):
            return entry
        answers = await self.read(Filter(standing=True, answers=entry.seq), after=entry.seq, limit=END)
        wounded = frozenset(
            id for each in answers if isinstance(each.action, WoundForFumble) for id in each.action.targets
        )
        corrected_by = next((each.seq for each in answers if isinstance(each.action, Correct)), None)
        return msgspec.structs.replace(entry, answered_by=None, answered_for=wounded, corrected_by=corrected_by)

    def _entries(self, batch: list[rows.Row]) -> list[Entry]:
        return [self._entry(row) for row in batch]

    def _entry(self, row: rows.Row) -> Entry:
        """The entry as it now stands."""
        entry = self._decoded(row.replayed or row.entry)
        return msgspec.structs.replace(
            entry,
            first=self._decoded(row.entry) if row.replayed else None,
            undone_by=row.undone_by,
            message=row.message,
            answered_by=row.answered_by,
            corrected_by=row.answered_by if isinstance(entry.action, Correctable) else None,
            size=len(row.replayed or row.entry),
        )

    def _decoded(self, stored: str) -> Entry:
        if not earlier_entries.is_current(stored):
            stored = earlier_entries.upgraded(stored, {each.name: each.id for each in self.present.creatures})
        return decode(stored)
