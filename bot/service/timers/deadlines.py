"""When standing orders act on each open wait."""

from bot.actions.orders import FollowOrders
from bot.campaign.document import Campaign, Unposted
from bot.errors import Stale
from bot.rules.survival.nights import Rested
from bot.rules.table import orders
from bot.rules.table.waiting import waits
from bot.service.journal.entries import Entry

_WAITS_REMEMBERED = 100
_HOUR = 3600
_HOURS_OF_GRACE = 24
# Short enough for Discord to drop a repeat by its nonce, if the first try did arrive.
_SECONDS_BEFORE_POSTING_AGAIN = (90, 90, 600, 3600, 6 * 3600)


def schedule(campaign: Campaign, now: int) -> list[int]:
    """Brings the deadlines in line with the state of play, and returns every time at which something is due."""
    party, earlier = campaign.party, campaign.waits_began
    timed = [wait.key for wait in waits(party) if orders.cover(party, wait)] if campaign.settings.deadline else []
    campaign.waits_began = {key: earlier.get(key, now) for key in timed if key not in campaign.orders_followed}
    return [*times(campaign).values(), *(each.due for each in campaign.unposted.values())]


def times(campaign: Campaign) -> dict[str, int]:
    """When standing orders act, by the key of the wait."""
    return {key: began + campaign.settings.deadline * _HOUR for key, began in campaign.waits_began.items()}


def grant_grace(campaign: Campaign, now: int) -> list[str]:
    """Puts off the deadlines that are over an hour overdue, and returns the keys of their waits.

    The bot has been down, and so nobody could have pressed a button.
    """
    overdue = [key for key, time in times(campaign).items() if now - time > _HOUR]
    hours_gone = max(0, campaign.settings.deadline - _HOURS_OF_GRACE)
    for key in overdue:
        campaign.waits_began[key] = now - hours_gone * _HOUR
    return overdue


def orders_due(campaign: Campaign, now: int) -> FollowOrders:
    """The orders for the deadlines that have passed, but for those that `grant_grace` will put off."""
    if not (due := tuple(key for key, time in times(campaign).items() if 0 <= now - time <= _HOUR)):
        raise Stale("No deadline has passed.")
    return FollowOrders(due, at_deadline=True, settings=campaign.settings)


def note_orders(campaign: Campaign, entry: Entry) -> None:
    """Notes the waits that orders have acted on. Undo leaves this alone, so undone orders do not act again."""
    if isinstance(action := entry.action, FollowOrders):
        campaign.orders_followed = [*campaign.orders_followed, *action.waits][-_WAITS_REMEMBERED:]
        if action.at_deadline:
            campaign.unposted[entry.seq] = Unposted(entry.at)
    elif entry.has(Rested):
        # A character's next attempt has the key of their last.
        campaign.orders_followed = [key for key in campaign.orders_followed if not key.startswith("treatment")]


def note_hand_over(campaign: Campaign, entry: Entry) -> None:
    """Has a receipt posted if something else that the bot did has left the table waiting for the GM."""
    if entry.by is None and not isinstance(entry.action, FollowOrders):
        before = {wait.key for wait in waits(entry.before.restored_in(campaign.party)) if wait.gm}
        if any(wait.gm and wait.key not in before for wait in waits(campaign.party)):
            campaign.unposted[entry.seq] = Unposted(entry.at)


def claim_receipts(campaign: Campaign, now: int) -> list[int]:
    """The entries whose receipts are to be posted now. Each stays listed, for a later try, until it is."""
    claimed = [seq for seq, each in campaign.unposted.items() if each.due <= now]
    for seq in claimed:
        tries = campaign.unposted.pop(seq).tries
        if tries < len(_SECONDS_BEFORE_POSTING_AGAIN):
            campaign.unposted[seq] = Unposted(now + _SECONDS_BEFORE_POSTING_AGAIN[tries], tries + 1)
    return claimed
