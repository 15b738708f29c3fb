"""What an undo or a correction changes in the journal's past, and among the posted messages."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from msgspec import Struct

from bot.store import journal, live_messages
from bot.store.database import Statement


class Standing(NamedTuple):
    """Whether an entry is there to be undone, and which entry has undone it."""

    seq: int
    stands: bool
    undone_by: int | None = None


class Replayed(Struct, frozen=True, kw_only=True):
    """An entry as it came out when it was played again."""

    seq: int
    entry: str
    dropped: bool
    public: journal.Publicity
    weight: journal.Weight
    about: Collection[int]


class StaleReceipt(NamedTuple):
    """The receipt of an entry that a revision has changed."""

    seq: int
    channel: int
    subject: str


class Rewrites(Struct, frozen=True, kw_only=True):
    """All that one revision changes in rows that were written earlier."""

    standings: Sequence[Standing] = ()
    replayed: Sequence[Replayed] = ()
    stale_receipts: Sequence[StaleReceipt] = ()
    """These are drawn again, and so is every message that has closed since the first of them."""

    def statements(self, party: int) -> Iterator[Statement]:
        for standing in self.standings:
            yield journal.set_undone(party, standing.seq, standing.undone_by, standing=standing.stands)
        for replayed in self.replayed:
            yield journal.set_replayed(
                party,
                replayed.seq,
                replayed.entry,
                dropped=replayed.dropped,
                public=replayed.public,
                weight=replayed.weight,
                about=replayed.about,
            )
        if self.stale_receipts:
            yield live_messages.reopen(party, since=min(receipt.seq for receipt in self.stale_receipts))
        for receipt in self.stale_receipts:
            yield live_messages.adopt_receipt(party, receipt.seq, receipt.channel, receipt.subject)
