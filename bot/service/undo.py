"""Undo puts back the parts that an entry replaced, so no rule needs an inverse."""

from collections.abc import Sequence

from bot.actions.revisions import Restored, Revision, Undo, Undone
from bot.campaign.permissions import Who
from bot.errors import Refusal, Stale
from bot.rules import names, stats
from bot.rules.state import Party
from bot.service import endings, secrets, subjects
from bot.service.effects import Effects
from bot.service.entries import BARRIER, Entry, undoable
from bot.service.loading import LoadedParty
from bot.service.lookup import Lookup
from bot.store import journal as rows
from bot.store.journal import Filter

_MOST_TOLD = 10


class Blocked(Refusal):
    def __init__(self, entry: Entry, later: Sequence[Entry]) -> None:
        more = ", among others" if len(later) == _MOST_TOLD else ""
        super().__init__(f"Entry {entry.seq} can’t be undone yet. Undo these later entries first{more}:")
        self.later = later


async def latest_or(find: Lookup, seq: int | None) -> Undo:
    if find.actor.member not in find.loaded.stored.users:
        find.actor.require(Who.MEMBER)
    if seq is None and not (latest := await find.loaded.journal.read(Filter(standing=True))):
        raise Refusal("There is nothing to undo.")
    return Undo(latest[0].seq if seq is None else seq)


async def undo(loaded: LoadedParty, action: Revision) -> Effects:
    entry, party = await _chosen(loaded, action.entry), loaded.stored.id
    if not loaded.actor.is_gm:
        await _require_own_slip(loaded, entry)
    if later := await _in_the_way(loaded, entry):
        raise Blocked(entry, list((await loaded.journal.entries(later[:_MOST_TOLD])).values()))
    before, after = loaded.party, entry.before.restored_in(loaded.party)
    names.check_party(after)
    clock = after.scene.clock if after.scene.clock != before.scene.clock else None
    return Effects(
        party=after,
        steps=[Undone(entry.seq, _restored(before, after), clock)],
        endings=endings.between(before, after, "undone"),
        revises=entry,
        rewrites=[
            rows.marking_undone(party, entry.seq, loaded.campaign.last_entry + 1, standing=False),
            *subjects.redrawing(party, [entry]),
        ],
    )


async def _chosen(loaded: LoadedParty, seq: int) -> Entry:
    entry = await loaded.journal.entry(seq)
    if entry is None:
        raise Refusal(f"There is no entry {seq}. /log shows the numbers.")
    if entry.undone_by:
        raise Stale(f"That was already undone, by entry {entry.undone_by}.")
    if not undoable(entry):
        raise Refusal(f"Entry {seq} can’t be undone: undo covers play, not rolls, settings or other undos.")
    return entry


async def _require_own_slip(loaded: LoadedParty, entry: Entry) -> None:
    if entry.by != loaded.actor.member or await loaded.journal.read(Filter(standing=True), after=entry.seq):
        raise Refusal("You can undo only the party’s latest action, and only if it is yours. Ask a GM.")
    if entry.rolled_dice:
        raise Refusal("Dice were rolled for that, so only a GM can undo it. Ask one.")
    if secrets.has_secrets(entry) or entry.before.enemies:
        raise Refusal("That touched an enemy, so only a GM can undo it. Ask one.")


async def _in_the_way(loaded: LoadedParty, entry: Entry) -> list[int]:
    """The later entries that still stand, and answered this one or changed what it did."""
    parts = entry.before.ids | {BARRIER}
    later = await loaded.journal.outline(Filter(standing=True), after=entry.seq)
    return sorted(
        seq
        for (changed, answers), seqs in later.items()
        if answers == entry.seq or (entry.barrier and changed) or parts & changed
        for seq in seqs
    )


def _restored(before: Party, after: Party) -> tuple[Restored, ...]:
    pairs = ((before.character(character.id), character) for character in after.characters)
    changes = (
        Restored(new.name, stats.pools(old, before.rules), stats.pools(new, after.rules))
        for old, new in pairs
        if old and old is not new
    )
    return tuple(change for change in changes if change.before != change.after)
