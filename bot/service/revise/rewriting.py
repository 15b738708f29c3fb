"""How a revision changes the journal's past: which entries stand, how they now read, and whose receipts are stale."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.actions.revisions import Correct, Revision
from bot.service.journal import milestones
from bot.service.journal.encoding import encode
from bot.service.journal.entries import Entry
from bot.service.journal.previous_values import SCENE
from bot.service.load.loading import LoadedParty
from bot.service.revise.plans import Plan, corrections_of
from bot.service.threads import in_thread
from bot.service.views import secrets
from bot.service.views.subjects import Receipt
from bot.store.rewrites import Replayed, Rewrites, StaleReceipt, Standing


async def of_a_revision(
    loaded: LoadedParty, action: Revision, plan: Plan, stored: Sequence[Entry] = (), played_again: Sequence[Entry] = ()
) -> Rewrites:
    """All that a revision rewrites. `stored` holds the entries that were `played_again`, as the journal has them."""
    revision = loaded.campaign.last_entry + 1
    rows, reading_differently = await in_thread(_changed_entries, revision, stored, played_again)
    stale = [plan.undo or plan.revised, plan.revised, plan.game_entry, *reading_differently]
    return Rewrites(
        standings=[] if isinstance(action, Correct) else await _standings(loaded, plan, revision),
        replayed=rows,
        stale_receipts=[StaleReceipt(entry.seq, entry.channel, str(Receipt(entry.seq))) for entry in stale],
    )


async def _standings(loaded: LoadedParty, plan: Plan, revision: int) -> list[Standing]:
    """Which entries an undo or a redo leaves standing. `revision` is the number that its own entry will have."""
    if plan.undo:
        standings = [
            Standing(plan.revised.seq, stands=True, undone_by=None),
            Standing(plan.undo.seq, stands=False, undone_by=revision),
        ]
    else:
        standings = [Standing(plan.revised.seq, stands=False, undone_by=revision)]
    # A correction is there to be undone only while its entry is.
    is_a_redo = plan.undo is not None
    for correction in await corrections_of(loaded, plan.revised):
        standings.append(Standing(correction.seq, stands=is_a_redo))
    return standings


def _changed_entries(
    revision: int, stored: Sequence[Entry], played_again: Sequence[Entry]
) -> tuple[list[Replayed], list[Entry]]:
    """The new row of each entry that has changed at all, and those of the entries whose receipts would show it."""
    stored_by_seq = {entry.seq: entry for entry in stored}
    rows = []
    reading_differently = []
    for entry in played_again:
        old = stored_by_seq[entry.seq]
        if entry == old:
            continue
        if (entry.steps, entry.dropped, entry.opened) != (old.steps, old.dropped, old.opened):
            entry = replace(entry, revised_by=revision)
            reading_differently.append(entry)
        rows.append(_row(entry, first=entry.first or old))
    return rows, reading_differently


def _row(entry: Entry, first: Entry) -> Replayed:
    named = entry.action.about() if entry.action else ()
    return Replayed(
        seq=entry.seq,
        entry=encode(entry.as_stored()),
        dropped=bool(entry.dropped),
        public=secrets.publicity(replace(entry, first=first)),
        weight=milestones.weight(entry),
        about=(entry.before.ids - {SCENE}).union(named),
    )
