"""Draws any live message afresh. None of them holds state of its own."""

from bot.rules.health.checks import RolledInSecret
from bot.service.views.subjects import (
    CollapseCard,
    Facts,
    PinnedBoard,
    Receipt,
    ReminderCard,
    RoundCard,
    StatusCard,
    Subject,
)
from bot.ui import receipts
from bot.ui.cards import collapse, reminder, round
from bot.ui.kit import people
from bot.ui.kit.message import Live, Message
from bot.ui.screens import status


def draw(subject: Subject, facts: Facts) -> Message | None:
    """A subject's message, or None for the receipt of an entry that the reader may know nothing of."""
    view = facts.view
    latest = facts.entries.get(view.last_entry)
    match subject:
        case CollapseCard():
            return collapse.draw(view, subject, latest)
        case RoundCard():
            return round.draw(view, subject, facts.entries.get(subject.entry), latest)
        case PinnedBoard():
            return status.board(view, subject)
        case StatusCard():
            return status.as_it_now_stands(view, subject)
        case ReminderCard():
            return reminder.draw(view, subject)
        case Receipt() if subject.entry in facts.entries:
            return receipts.draw(view, facts.entries[subject.entry], facts.settled_in)
    return None


def draw_older_copy(subject: Subject, facts: Facts) -> Message:
    """What a card says while a newer copy of it is live. It never changes, and so costs no more edits."""
    if isinstance(subject, StatusCard):
        return status.outdated(facts.view, subject)
    # It stays open, to take over again if the newer card is deleted.
    live = Live.of(facts.view, subject, is_open=True)
    # Only a round's first card stays as its heading, and not a `MovedRoundCard`.
    if type(subject) is RoundCard and subject.entry in facts.entries:
        return Message(round.heading(facts.entries[subject.entry]), live=live)
    return Message("⏬ This card has been posted again, further on.", live=live)


def draw_after_deletion(subject: Subject, facts: Facts) -> Message:
    """What is left of a message once its party is gone. A receipt keeps what happened, and waits for nothing."""
    if not isinstance(subject, Receipt):
        return Message("🗑️ This party has been deleted.")
    entry = facts.entries.get(subject.entry)
    if entry is None or not entry.counts or entry.has(RolledInSecret):
        return Message(None)
    return Message(f"{people.mentioned(facts.view, receipts.told(entry))}\n-# 🗑️ This party has been deleted.")
