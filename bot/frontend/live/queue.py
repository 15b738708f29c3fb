"""The order in which a party's live messages are brought up to date, and which are only older copies.

Only the newest copy of anything stays live, so a hit costs the same few edits however many people typed `/status`.
"""

from collections.abc import AsyncIterator, Hashable, Sequence
from dataclasses import dataclass

from bot.campaign.document import Campaign
from bot.service.journal.entries import Opened
from bot.service.load.loading import LoadedParty
from bot.service.threads import in_thread
from bot.service.views import subjects
from bot.service.views.subjects import CollapseCard, Facts, PinnedBoard, Receipt, RoundCard, StatusCard, Subject
from bot.store.live_messages import LiveMessage
from bot.ui import subjects as drawings
from bot.ui.kit.message import Message

_DRAWN_AT_ONCE = 20


@dataclass(frozen=True, slots=True)
class Queued:
    """A live message that waits for its turn to be brought up to date."""

    row: LiveMessage
    subject: Subject | None
    is_older_copy: bool
    """Whether newer messages show all that it shows."""

    @property
    def is_minor(self) -> bool:
        """Whether it gives way to the board and the cards."""
        return self.is_older_copy or not isinstance(self.subject, PinnedBoard | RoundCard | CollapseCard)


def in_order(newest_first: Sequence[LiveMessage], campaign: Campaign) -> list[Queued]:
    """Queues messages: the board, the cards, a revised receipt, the status and other receipts, and the older copies."""
    still_open = Opened.within(campaign.party)
    shown_by_newer: set[Hashable] = set()
    queue = []
    for row in newest_first:
        subject = subjects.parse(row.subject)
        shows = _shows(subject, still_open)
        is_older_copy = bool(shows) and shows.issubset(shown_by_newer)
        queue.append(Queued(row, subject, is_older_copy))
        shown_by_newer |= shows
    return sorted(queue, key=lambda queued: _rank(queued, revised=Receipt(campaign.last_revised)))


async def with_drawings(loaded: LoadedParty, queue: Sequence[Queued]) -> AsyncIterator[tuple[Queued, Message | None]]:
    """Yields each message with how it should look. They are drawn in batches, since a pass may stop early."""
    for start in range(0, len(queue), _DRAWN_AT_ONCE):
        batch = queue[start : start + _DRAWN_AT_ONCE]
        facts = await subjects.facts_for(loaded, [queued.subject for queued in batch if queued.subject])
        messages = await in_thread(_draw_all, batch, facts)
        for queued, message in zip(batch, messages, strict=True):
            yield queued, message


def _draw_all(batch: Sequence[Queued], facts: Facts) -> list[Message | None]:
    return [_draw(queued, facts) for queued in batch]


def _draw(queued: Queued, facts: Facts) -> Message | None:
    if not queued.subject:
        return None
    if queued.is_older_copy:
        return drawings.draw_older_copy(queued.subject, facts)
    return drawings.draw(queued.subject, facts)


def _rank(queued: Queued, revised: Receipt) -> tuple[bool, ...]:
    """The key to sort by, in which False comes first."""
    is_the_board = isinstance(queued.subject, PinnedBoard)
    return queued.is_older_copy, queued.is_minor, not is_the_board, queued.subject != revised


def _shows(subject: Subject | None, still_open: Opened) -> set[Hashable]:
    """The open things of which a message is a copy."""
    match subject:
        case PinnedBoard():
            return {subject}
        case StatusCard():
            return {StatusCard}
        case RoundCard():
            return {subject.round_id} if subject.round_id == still_open.round else set()
        case CollapseCard():
            return {id for id in still_open.collapses if subject.shows(id)}
    return set()
