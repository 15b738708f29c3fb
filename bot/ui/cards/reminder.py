"""The one message that chases whoever is awaited. The last of them reaches the GM too."""

from bot.service.timers import reminders
from bot.service.views.subjects import ReminderCard
from bot.service.views.view import View
from bot.ui.cards import waits
from bot.ui.kit import buttons
from bot.ui.kit.controls import Button, ButtonAction, Route
from bot.ui.kit.message import Live, Message
from bot.ui.kit.text import escape


def draw(view: View, card: ReminderCard) -> Message:
    if not (due := reminders.shown_on(card.id, view.party, view.reminders)):
        return Message("☑️ This reminder is over.", live=Live.of(view, card, is_open=False))
    lines = [f"### 🔔 {escape(view.name)} is waiting for", *(waits.line(view, wait) for wait in due)]
    row = [buttons.catch_up(view)]
    if has_orders := reminders.orders_for(view.party, due):
        row.append(buttons.act_for_them(view, card.id, card))
    if reminders.silent(view.reminders, due):
        lines.append(
            f"GM: this is the last reminder. You can {'act for them, or ' if has_orders else ''}mark them away."
        )
        row.append(Button("Mark away", Route(ButtonAction.MARK_AWAY, view.id, (card.id,), card)))
    lines.append("-# `/me reminders` turns these off.")
    heard = (view.to_ping(wait.characters, gms=wait.gm or reminders.is_last(view.reminders, wait)) for wait in due)
    mentions = list(dict.fromkeys(user for users in heard for user in users))
    return Message("\n".join(lines), [row], mentions=mentions, live=Live.of(view, card, is_open=True))
