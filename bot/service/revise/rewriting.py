"""The statements with which a revision changes the journal's past, and has its receipts drawn again."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from bot.actions.revisions import Correct, Revision
from bot.service.journal import milestones
from bot.service.journal.encoding import encode
from bot.service.journal.entries import Entry
from bot.service.journal.previous_values import SCENE
from bot.service.load.loading import LoadedParty
from bot.service.revise.plans import Plan, corrections_of
from bot.service.views import secrets
from bot.service.views.subjects import Receipt
from bot.store import journal as rows
from bot.store import live_messages
from bot.store.database import Statement


async def marks(loaded: LoadedParty, action: Revision, plan: Plan) -> list[Statement]:
    """Which entries now stand, and the receipts that must say so."""
    party, seq, revised = loaded.stored.id, loaded.campaign.last_entry + 1, plan.revised
    receipts = list(_redraw_receipts(party, [plan.undo or revised, revised, plan.game_entry]))
    if isinstance(action, Correct):
        return receipts
    stands = plan.undo is not None
    marked = [rows.set_undone(party, revised.seq, None if stands else seq, standing=stands)]
    if plan.undo:
        marked.append(rows.set_undone(party, plan.undo.seq, seq, standing=False))
    # A correction is there to be undone only while its entry is.
    corrections = await corrections_of(loaded, revised)
    return marked + [rows.set_undone(party, each.seq, None, standing=stands) for each in corrections] + receipts


def replayed(loaded: LoadedParty, stored: Sequence[Entry], now: Sequence[Entry]) -> list[Statement]:
    """Saves each entry that has come out differently, beside its first version."""
    party, seq = loaded.stored.id, loaded.campaign.last_entry + 1
    was, statements, reads_differently = {entry.seq: entry for entry in stored}, [], []
    for entry in now:
        if entry == (old := was[entry.seq]):
            continue
        if (entry.steps, entry.dropped, entry.opened) != (old.steps, old.dropped, old.opened):
            reads_differently.append(entry := replace(entry, revised_by=seq))
        about = (entry.before.ids - {SCENE}) | set(entry.action.about() if entry.action else ())
        public, text = secrets.publicity(replace(entry, first=entry.first or old)), encode(entry.as_stored())
        is_dropped, weight = bool(entry.dropped), milestones.weight(entry)
        statements.append(
            rows.set_replayed(party, entry.seq, text, dropped=is_dropped, public=public, weight=weight, about=about)
        )
    return [*statements, *(_redraw_receipts(party, reads_differently) if reads_differently else ())]


def _redraw_receipts(party: int, entries: Sequence[Entry]) -> Iterator[Statement]:
    """Brings back into play the receipts of revised entries, and every message that has closed since them."""
    yield live_messages.reopen(party, since=min(entry.seq for entry in entries))
    for entry in entries:
        yield live_messages.adopt_receipt(party, entry.seq, entry.channel, str(Receipt(entry.seq)))
