"""What a posted message is about, so that it can be drawn again from the state of any later moment.

A subject is written `kind.number.number`, in the database and in the ids of the message's buttons.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, fields
from typing import ClassVar

from bot.service.journal.entries import Entry
from bot.service.load.loading import LoadedParty
from bot.service.views import secrets
from bot.service.views.view import View
from bot.store import live_messages
from bot.store.database import Statement


@dataclass(frozen=True, slots=True)
class Subject:
    kind: ClassVar[str]

    def __str__(self) -> str:
        return ".".join(map(str, (self.kind, *(getattr(self, each.name) for each in fields(self)))))


@dataclass(frozen=True, slots=True)
class CollapseCard(Subject):
    """Shows the rescues, exhaustions and wounds whose ids are in a range."""

    kind = "collapse"
    lowest_id: int
    highest_id: int

    def shows(self, id: int) -> bool:
        return self.lowest_id <= id <= self.highest_id


@dataclass(frozen=True, slots=True)
class RoundCard(Subject):
    kind = "round"
    round_id: int
    entry: int
    """The entry that began the round, or 0 if an undo brought it back."""


@dataclass(frozen=True, slots=True)
class Receipt(Subject):
    kind = "receipt"
    entry: int


@dataclass(frozen=True, slots=True)
class PausedRest(Subject):
    """The receipt of a paused rest in format 1, whose entries do not say what they opened."""

    kind = "pause"
    pause_id: int
    entry: int


@dataclass(frozen=True, slots=True)
class PinnedBoard(Subject):
    kind = "board"
    put_up_by: int


@dataclass(frozen=True, slots=True)
class ReminderCard(Subject):
    kind = "reminder"

    id: int


@dataclass(frozen=True, slots=True)
class StatusCard(Subject):
    """An answer to /status that has buttons."""

    kind = "status"

    posted_after: int


_KINDS = {
    each.kind: each for each in (CollapseCard, RoundCard, Receipt, PausedRest, PinnedBoard, ReminderCard, StatusCard)
}


@dataclass(frozen=True, slots=True)
class Facts:
    """All that some subjects are drawn from."""

    view: View
    entries: Mapping[int, Entry]
    """Those that the subjects name, and the party's latest."""
    is_large: bool = False


def parse(written: str) -> Subject | None:
    """None for an empty text, and for a subject that this version does not know."""
    kind, *numbers = written.split(".")
    known = _KINDS.get(kind)
    return known(*map(int, numbers)) if known and len(numbers) == len(fields(known)) else None


async def facts_for(loaded: LoadedParty, subjects: Iterable[Subject], *, with_secrets: bool = False) -> Facts:
    named = {each.entry for each in subjects if isinstance(each, RoundCard | Receipt | PausedRest)}
    entries = await loaded.journal.entries(named | {loaded.campaign.last_entry})
    seen = [await secrets.as_seen(entry, by_gm=with_secrets and entry.seq in named) for entry in entries.values()]
    return Facts(loaded.view, {entry.seq: entry for entry in seen if entry}, loaded.is_large(entries.values()))


def redrawing(party: int, revised: Iterable[Entry]) -> Iterator[Statement]:
    """Brings back into play the receipts of revised entries, and every message that has closed since them."""
    entries = list(revised)
    yield live_messages.reopening(party, since=min(entry.seq for entry in entries))
    for entry in entries:
        if entry.message:
            yield live_messages.adopting(party, entry.message, entry.channel, str(Receipt(entry.seq)))
