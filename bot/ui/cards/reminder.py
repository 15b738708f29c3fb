"""The one message that chases whoever is awaited. The last of them reaches the GM too."""

from collections.abc import Sequence

from bot.rules.table.waiting import Wait
from bot.service.timers import reminders
from bot.service.views.subjects import ReminderCard
from bot.service.views.view import View
from bot.ui.cards import waits
from bot.ui.kit import buttons
from bot.ui.kit.controls import Button, ButtonAction, Route
from bot.ui.kit.message import Live, Message
from bot.ui.kit.text import escape


def draw(view: View, card: ReminderCard) -> Message:
    """A reminder, with those of its waits that are open still."""
    due = reminders.shown_on(card.id, view.party, view.reminders)
    if not due:
        return Message("☑️ This reminder is over.", live=Live.of(view, card, is_open=False))
    lines = [f"### 🔔 {escape(view.name)} is waiting for", *(waits.line(view, wait) for wait in due)]
    row = [buttons.catch_up(view)]
    with_orders = reminders.orders_for(view.party, due)
    if with_orders:
        row.append(buttons.act_for_them(view, card.id, card))
    if reminders.silent(view.reminders, due):
        choices = "act for them, or mark them away" if with_orders else "mark them away"
        lines.append(f"GM: this is the last reminder. You can {choices}.")
        row.append(Button("Mark away", Route(ButtonAction.MARK_AWAY, view.id, (card.id,), card)))
    lines.append("-# `/me reminders` turns these off.")
    return Message("\n".join(lines), [row], mentions=_to_ping(view, due), live=Live.of(view, card, is_open=True))


def _to_ping(view: View, due: Sequence[Wait]) -> list[int]:
    users = []
    for wait in due:
        users += view.to_ping(wait.characters, gms=wait.gm or reminders.is_last(view.reminders, wait))
    return list(dict.fromkeys(users))
