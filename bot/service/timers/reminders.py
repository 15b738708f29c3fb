"""When each open wait is due a reminder."""

from collections.abc import Mapping, Sequence

from bot.campaign.document import Campaign, Reminder
from bot.rules.state import Character, Party
from bot.rules.table import orders
from bot.rules.table.waiting import Wait, waits

_MOST_FOR_ONE_WAIT = 2
_HOUR = 3600


def schedule(campaign: Campaign, now: int) -> list[int]:
    """Brings the reminders in line with the state of play, and returns when each is due."""
    earlier = campaign.reminders
    campaign.reminders = {}
    for wait in _worth_a_reminder(campaign):
        reminder = earlier.get(wait.key, Reminder())
        if _is_chased(campaign, wait) and _somebody_to_remind(wait):
            reminder.since = reminder.since or now
        else:
            reminder.since = None
        campaign.reminders[wait.key] = reminder
    return list(_times(campaign).values())


def claim(campaign: Campaign, now: int, also: Sequence[str]) -> int:
    """Counts the reminders that are due as sent, and returns the id of their card, or 0 if there are none.

    The claim is saved before the card is posted. So a crash may lose a reminder, but none is ever sent twice.
    The waits whose keys are in `also` are on the card too, even if reminders are off or they have had their last.
    """
    due = [key for key, time in _times(campaign).items() if time <= now]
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
    """The waits on one reminder's card that are still open, and that no later card has taken over."""
    on_the_card = {key for key, reminder in sent.items() if reminder.card == card}
    return [wait for wait in waits(party) if wait.key in on_the_card and _somebody_to_remind(wait)]


def is_last(sent: Mapping[str, Reminder], wait: Wait) -> bool:
    """Whether a wait has had its last reminder."""
    return sent[wait.key].sent >= _MOST_FOR_ONE_WAIT


def silent(sent: Mapping[str, Reminder], due: Sequence[Wait]) -> list[Character]:
    """The characters who have had their last reminder."""
    last_reminded = [wait for wait in due if is_last(sent, wait)]
    by_id = {character.id: character for wait in last_reminded for character in wait.characters}
    return list(by_id.values())


def orders_for(party: Party, due: Sequence[Wait]) -> tuple[str, ...]:
    """The keys of the waits whose orders would settle these. In battle, a rescue is settled by the round's."""
    keys = {wait.key for wait in due}
    with_round = any(wait.kind == "rescue" for wait in due)
    meant = (wait for wait in waits(party) if wait.key in keys or (with_round and wait.kind == "round"))
    return tuple(wait.key for wait in meant if orders.can_settle(party, wait))


def _worth_a_reminder(campaign: Campaign) -> list[Wait]:
    """The waits that may be reminded of, which include all that have a deadline."""
    if not campaign.settings.chases_players:
        return []
    return [wait for wait in waits(campaign.party) if wait.key in campaign.waits_began or _is_chased(campaign, wait)]


def _is_chased(campaign: Campaign, wait: Wait) -> bool:
    """Whether the party wants reminders of a wait.

    Care is not urgent while the clock stands still, unless nobody but the GM can move at all.
    """
    return bool(campaign.settings.remind_after) and (wait.kind != "care" or wait.gm)


def _somebody_to_remind(wait: Wait) -> bool:
    """Whether anyone is chased for a wait. The GM is pinged once for a finished round, and no more."""
    return bool(wait.characters) if wait.kind == "round" else wait.active


def _times(campaign: Campaign) -> dict[str, int]:
    """When the next reminder is due, by the key of each wait that is to have another."""
    return {
        key: reminder.since + campaign.settings.remind_after * _HOUR
        for key, reminder in campaign.reminders.items()
        if reminder.since is not None and reminder.sent < _MOST_FOR_ONE_WAIT
    }
