"""When each open wait is due a reminder."""

from collections.abc import Mapping, Sequence

from bot.campaign.document import Campaign, Reminder
from bot.rules.state import Character, Party
from bot.rules.table import orders
from bot.rules.table.waiting import Wait, waits

MOST = 2


def schedule(campaign: Campaign, now: int) -> list[int]:
    """Brings the reminders in line with the state of play, and returns when each is due."""
    earlier, campaign.reminders = campaign.reminders, {}
    for wait in _worth_a_reminder(campaign):
        reminder = campaign.reminders[wait.key] = earlier.get(wait.key, Reminder())
        reminder.since = (reminder.since or now) if _is_chased(campaign, wait) and _somebody_to_remind(wait) else None
    return [due for reminder in campaign.reminders.values() if (due := _due(campaign, reminder))]


def claim(campaign: Campaign, now: int, also: Sequence[str]) -> int:
    """Counts those that are due as sent, and returns the id of their card. Saving that first sends each once.

    The waits whose keys are in `also` are on it too, even if reminders are off or they have had their last.
    """
    due = [key for key, each in campaign.reminders.items() if (time := _due(campaign, each)) and time <= now]
    if not (due or also):
        return 0
    card = campaign.new_id()
    for key in {*due, *also}:
        reminder = campaign.reminders.setdefault(key, Reminder())
        reminder.since = now
        reminder.sent += 1
        reminder.card = card
    return card


def shown_on(card: int, party: Party, sent: Mapping[str, Reminder]) -> list[Wait]:
    """The waits of one reminder that are still open, and that no later one has taken over."""
    return [
        wait for wait in waits(party) if _somebody_to_remind(wait) and wait.key in sent and sent[wait.key].card == card
    ]


def is_last(sent: Mapping[str, Reminder], wait: Wait) -> bool:
    return sent[wait.key].sent >= MOST


def silent(sent: Mapping[str, Reminder], due: Sequence[Wait]) -> list[Character]:
    """The characters who have had their last reminder."""
    return list({each.id: each for wait in due if is_last(sent, wait) for each in wait.characters}.values())


def orders_for(party: Party, due: Sequence[Wait]) -> tuple[str, ...]:
    """The keys of the waits whose orders would settle these. In battle, a rescue is settled by the round's."""
    keys = {wait.key for wait in due}
    with_round = any(wait.kind == "rescue" for wait in due)
    meant = (wait for wait in waits(party) if wait.key in keys or (with_round and wait.kind == "round"))
    return tuple(wait.key for wait in meant if orders.cover(party, wait))


def _worth_a_reminder(campaign: Campaign) -> list[Wait]:
    """The waits that may be reminded of, which include all that have a deadline."""
    if not campaign.settings.chases_players:
        return []
    return [wait for wait in waits(campaign.party) if wait.key in campaign.waits_began or _is_chased(campaign, wait)]


def _is_chased(campaign: Campaign, wait: Wait) -> bool:
    """Care is not urgent while the clock stands still, unless nobody but the GM can move at all."""
    return bool(campaign.settings.remind_after) and (wait.kind != "care" or wait.gm)


def _somebody_to_remind(wait: Wait) -> bool:
    """Whether anyone is chased for a wait. The GM is pinged once for a finished round, and no more."""
    return bool(wait.characters) if wait.kind == "round" else wait.active


def _due(campaign: Campaign, reminder: Reminder) -> int | None:
    if reminder.since is None or reminder.sent >= MOST:
        return None
    return reminder.since + campaign.settings.remind_after * 3600
