"""Undo puts back the parts that an entry replaced, so no rule needs an inverse."""

from collections.abc import Sequence

from msgspec import Struct

from bot.errors import Refusal, Stale
from bot.rules import names, stats
from bot.rules.play import Step
from bot.rules.state import Clock, Party
from bot.service.journal import Entry, has_secrets, undoable
from bot.service.table import Table, Who
from bot.store.journal import Filter

_MOST_NAMED = 10


class Restored(Struct, frozen=True):
    name: str
    before: stats.Pools
    after: stats.Pools


class Undone(Step, frozen=True, tag="undone"):
    undoable = False

    seq: int
    restored: tuple[Restored, ...] = ()
    clock: Clock | None = None


class Blocked(Refusal):
    def __init__(self, entry: Entry, later: Sequence[Entry]) -> None:
        more = ", among others" if len(later) == _MOST_NAMED else ""
        super().__init__(f"Entry {entry.seq} can’t be undone yet. Undo these later entries first{more}:")
        self.later = later


async def undo(table: Table, seq: int | None = None) -> None:
    """Someone who has just removed their only character is no member, but may still take that back."""
    if table.member is None:
        table.require(Who.MEMBER)
    entry = await _chosen(table, seq)
    if not table.is_gm:
        await _require_own_slip(table, entry)
    if seq is not None and (later := await _in_the_way(table, entry)):
        raise Blocked(entry, later)
    before, after = table.party, entry.before.restored_in(table.party)
    names.check_party(after)
    table.play.party, table.undoes = after, entry
    clock = after.scene.clock if after.scene.clock != before.scene.clock else None
    table.play.tell(Undone(entry.seq, _restored(before, after), clock))


async def _chosen(table: Table, seq: int | None) -> Entry:
    if seq is None:
        latest = await table.journal.read(Filter(standing=True))
        if not latest:
            raise Refusal("There is nothing to undo.")
        return latest[0]
    entry = await table.journal.entry(seq)
    if entry is None:
        raise Refusal(f"There is no entry {seq}. /log shows the numbers.")
    if entry.undone_by:
        raise Stale(f"That was already undone, by entry {entry.undone_by}.")
    if not undoable(entry):
        raise Refusal(f"Entry {seq} can’t be undone: undo covers play, not rolls, settings or other undos.")
    return entry


async def _require_own_slip(table: Table, entry: Entry) -> None:
    if entry.by != table.member or await table.journal.read(Filter(standing=True), after=entry.seq):
        raise Refusal("You can undo only the party’s latest action, and only if it is yours. Ask a GM.")
    if entry.rolled_dice:
        raise Refusal("Dice were rolled for that, so only a GM can undo it. Ask one.")
    if has_secrets(entry) or entry.before.enemies:
        raise Refusal("That touched an enemy, so only a GM can undo it. Ask one.")


async def _in_the_way(table: Table, entry: Entry) -> list[Entry]:
    """The later entries that still stand, and answered this one or changed what it did."""
    parts = entry.before.ids
    answers = await table.journal.read(Filter(standing=True, answers=entry.seq), after=entry.seq)
    found = []
    async for later in table.journal.walk(Filter(standing=True), after=entry.seq):
        changed = later.before.ids
        if later in answers or later.barrier or (entry.barrier and changed) or parts & changed:
            found.append(later)
            if len(found) == _MOST_NAMED:
                break
    return found[::-1]


def _restored(before: Party, after: Party) -> tuple[Restored, ...]:
    pairs = ((before.character(character.id), character) for character in after.characters)
    changes = (
        Restored(new.name, stats.pools(old, before.rules), stats.pools(new, after.rules))
        for old, new in pairs
        if old and old is not new
    )
    return tuple(change for change in changes if change.before != change.after)
