"""When each open wait is due a reminder. It is saved with the action that opens or settles the wait."""

from bot.campaign.document import Campaign, Reminder
from bot.rules.waiting import Wait, waits

MOST = 2


def schedule(campaign: Campaign, now: int) -> int | None:
    """Brings the reminders in line with the state of play, and returns when the next is due."""
    earlier, campaign.reminders = campaign.reminders, {}
    for wait in _worth_a_reminder(campaign):
        reminder = campaign.reminders[wait.key] = earlier.get(wait.key, Reminder())
        reminder.since = (reminder.since or now) if _somebody_to_remind(wait) else None
    return min(filter(None, (_due(campaign, reminder) for reminder in campaign.reminders.values())), default=None)


def claim(campaign: Campaign, now: int) -> list[Wait]:
    """Counts the reminders that are due as sent. Saving that before sending is what sends each once."""
    claimed = []
    for wait in _worth_a_reminder(campaign):
        reminder = campaign.reminders.get(wait.key)
        if reminder and (due := _due(campaign, reminder)) and due <= now:
            reminder.since, reminder.sent = now, reminder.sent + 1
            claimed.append(wait)
    return claimed


def _worth_a_reminder(campaign: Campaign) -> list[Wait]:
    return [wait for wait in waits(campaign.party) if wait.kind != "care"] if campaign.settings.remind_after else []


def _somebody_to_remind(wait: Wait) -> bool:
    """The GM is pinged once when a round is finished, and is not chased for it."""
    return bool(wait.characters) if wait.kind == "round" else wait.active


def _due(campaign: Campaign, reminder: Reminder) -> int | None:
    if reminder.since is None or reminder.sent >= MOST:
        return None
    return reminder.since + campaign.settings.remind_after * 3600
