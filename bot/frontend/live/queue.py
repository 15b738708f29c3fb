"""The order in which a party's live messages are brought up to date, and which are only older copies."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

from bot.rules.state import Party
from bot.service.journal.entries import Opened
from bot.service.views import subjects
from bot.service.views.subjects import CollapseCard, PinnedBoard, RoundCard, StatusCard, Subject
from bot.store.live_messages import LiveMessage


@dataclass(frozen=True, slots=True)
class Queued:
    row: LiveMessage
    subject: Subject | None
    is_older_copy: bool

    @property
    def is_minor(self) -> bool:
        """Whether it gives way to the board and the cards."""
        return self.is_older_copy or not isinstance(self.subject, PinnedBoard | RoundCard | CollapseCard)


def in_order(newest_first: Sequence[LiveMessage], party: Party) -> list[Queued]:
    """The board, the cards, the newest status and the receipts, and last the copies that a newer one has replaced."""
    queue, shown, still_open = [], set[Hashable](), Opened.within(party)
    for row in newest_first:
        subject = subjects.parse(row.subject)
        shows = _shows(subject, still_open)
        queue.append(Queued(row, subject, is_older_copy=bool(shows) and shows <= shown))
        shown |= shows
    return sorted(
        queue, key=lambda each: (each.is_older_copy, each.is_minor, not isinstance(each.subject, PinnedBoard))
    )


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
