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
    """One party's journal. Wherever a method takes `after` or `before`, those entries themselves are left out."""

    db: Database
    party: int
    present: Party = field(default_factory=Party)
    """The state of play that the journal leads up to."""

    async def entry(self, seq: int) -> Entry | None:
        """The entry with this number, if there is one."""
        if not 0 < seq < END:
            return None
        entries = await self.entries([seq])
        return entries.get(seq)

    async def was_asked_for_after(self, seq: int, snowflake: int) -> bool:
        """Whether an entry's interaction is later than this moment of Discord's."""
        interaction = await rows.interaction_of(self.db, self.party, seq) if 0 < seq < END else None
        return interaction is not None and interaction > snowflake

    async def entries(self, seqs: Collection[int]) -> dict[int, Entry]:
        """Those of these entries that exist, by their numbers."""
        if not seqs:
            return {}
        entries = await self.read(Filter(among=seqs), limit=len(seqs))
        return {entry.seq: entry for entry in entries}

    async def read(
        self, only: Filter, *, after: int = 0, before: int = END, limit: int = 1, newest: bool = True
    ) -> list[Entry]:
        """A list of the entries that match. By default it holds only the newest one."""
        return [entry async for entry in self.walk(only, after=after, before=before, limit=limit, newest=newest)]

    async def latest(self, only: Filter, *, after: int = 0, before: int = END, most: int) -> list[Entry]:
        """The newest entries, newest first. Among huge ones it stops short of `most`."""
        entries = []
        size = 0
        async for entry in self.walk(only, after=after, before=before, limit=most, newest=True):
            entries.append(entry)
            size += entry.size
            if size > _CHARACTERS_OF_THE_LATEST:
                break
        return entries

    async def walk(
        self, only: Filter, *, after: int = 0, before: int = END, limit: int = END, newest: bool = False
    ) -> AsyncIterator[Entry]:
        """Each entry that matches, from the oldest, or with `newest` from the newest."""
        async for batch in self.batches(only, after=after, before=before, limit=limit, newest=newest):
            for entry in batch:
                yield entry

    async def batches(
        self, only: Filter, *, after: int = 0, before: int = END, limit: int = END, newest: bool = False
    ) -> AsyncIterator[list[Entry]]:
        """The same entries as `walk`, in a list for each read of the database."""
        while limit > 0:
            wanted = min(limit, _ENTRIES_AT_ONCE)
            batch = await rows.read(self.db, self.party, only, (after, before), wanted, newest=newest)
            if not batch:
                return
            entries = await in_thread(self._entries, batch)
            yield [await self._with_its_answers(entry) for entry in entries]

            # A batch of huge entries holds fewer than matched, so being short does not make it the last.
            matched = batch[0].found
            if matched < wanted and len(batch) == matched:
                return
            limit -= len(batch)
            if newest:
                before = batch[-1].seq
            else:
                after = batch[-1].seq

    async def outline(self, only: Filter, *, after: int) -> AsyncIterator[rows.Outline]:
        """What each later entry changed and answered, without reading the entries themselves."""
        while batch := await rows.outline(self.db, self.party, only, after=after):
            for each in batch:
                yield each
            after = batch[-1].seq

    async def party_after(self, seq: int) -> Party:
        """The party as it was once an entry was made.

        The first later entry to change a part holds the value that the part had then, so only those entries are read.
        """
        first_changes = await rows.first_changes(self.db, self.party, seq)
        still_there = {SCENE, *(creature.id for creature in self.present.creatures)}
        wanted = {first for part, first in first_changes.items() if part.id in still_there}
        of_what_has_gone = {first for part, first in first_changes.items() if part.id > SCENE} - wanted
        wanted.update(sorted(of_what_has_gone)[:_ENTRIES_FOR_WHAT_HAS_GONE])

        party = self.present
        async for entry in self.walk(Filter(among=wanted), newest=True):
            party = entry.as_first_written.before.restored_in(party)
        return party

    async def note_channel(self, entry: Entry, channel: int) -> None:
        """Notes that an entry's receipt went to another channel than the one that it was made for."""
        moved = msgspec.structs.replace(entry.as_first_written.as_stored(), channel=channel)
        await rows.set_entry(self.db, self.party, entry.seq, encode(moved))

    async def _with_its_answers(self, entry: Entry) -> Entry:
        """Tells apart the answers to an entry that can have several: each Fumble's wound, and its correction."""
        if not entry.answered_by:
            return entry
        can_have_several = isinstance(entry.action, GroupCheck | Correctable) and entry.has(Checked)
        if not can_have_several:
            return entry
        answers = await self.read(Filter(standing=True, answers=entry.seq), after=entry.seq, limit=END)
        wounded: set[int] = set()
        for answer in answers:
            if isinstance(answer.action, WoundForFumble):
                wounded.update(answer.action.targets)
        corrected_by = next((answer.seq for answer in answers if isinstance(answer.action, Correct)), None)
        return msgspec.structs.replace(
            entry, answered_by=None, answered_for=frozenset(wounded), corrected_by=corrected_by
        )

    def _entries(self, batch: list[rows.Row]) -> list[Entry]:
        return [self._entry(row) for row in batch]

    def _entry(self, row: rows.Row) -> Entry:
        """A row's entry as it was last played, with the fields that come from the row's other columns."""
        stored = row.replayed or row.entry
        entry = self._decoded(stored)
        return msgspec.structs.replace(
            entry,
            first=self._decoded(row.entry) if row.replayed else None,
            undone_by=row.undone_by,
            message=row.message,
            answered_by=row.answered_by,
            corrected_by=row.answered_by if isinstance(entry.action, Correctable) else None,
            size=len(stored),
        )

    def _decoded(self, stored: str) -> Entry:
        if not earlier_entries.is_current(stored):
            ids_by_name = {creature.name: creature.id for creature in self.present.creatures}
            stored = earlier_entries.upgraded(stored, ids_by_name)
        return decode(stored)
