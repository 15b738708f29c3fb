"""When standing orders act on each open wait."""

from bot.actions.orders import FollowOrders
from bot.campaign.document import Campaign, Unposted
from bot.errors import Stale
from bot.rules.state import Party
from bot.rules.survival.nights import Rested
from bot.rules.table import orders
from bot.rules.table.waiting import waits
from bot.service.journal.entries import Entry

_WAITS_REMEMBERED = 100
_HOUR = 3600
_HOURS_OF_GRACE = 24
# The first two are short enough for Discord to drop a repeat by its nonce, if an earlier try did arrive.
_SECONDS_BEFORE_POSTING_AGAIN = (90, 90, 600, 3600, 6 * 3600)


def schedule(campaign: Campaign, now: int) -> list[int]:
    """Brings the deadlines in line with the state of play, and returns every time at which something is due."""
    earlier = campaign.waits_began
    campaign.waits_began = {key: earlier.get(key, now) for key in _waits_with_a_deadline(campaign)}
    receipts_due = [receipt.due for receipt in campaign.unposted.values()]
    return [*times(campaign).values(), *receipts_due]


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
    due = tuple(key for key, time in times(campaign).items() if 0 <= now - time <= _HOUR)
    if not due:
        raise Stale("No deadline has passed.")
    return FollowOrders(due, at_deadline=True, settings=campaign.settings)


def note_orders(campaign: Campaign, entry: Entry) -> None:
    """Notes the waits that orders have acted on. Undo leaves this alone, so undone orders do not act again."""
    action = entry.action
    if isinstance(action, FollowOrders):
        campaign.orders_followed = [*campaign.orders_followed, *action.waits][-_WAITS_REMEMBERED:]
        if action.at_deadline:
            campaign.unposted[entry.seq] = Unposted(entry.at)
    elif entry.has(Rested):
        # A character's next attempt at treatment has the same key as their last, and would count as acted on.
        campaign.orders_followed = [key for key in campaign.orders_followed if not key.startswith("treatment")]


def note_hand_over(campaign: Campaign, entry: Entry) -> None:
    """Has a receipt posted if the bot, other than by following orders, has left the table waiting for the GM."""
    if entry.by is not None or isinstance(entry.action, FollowOrders):
        return
    party_before = entry.before.restored_in(campaign.party)
    if _waits_for_the_gm(campaign.party) - _waits_for_the_gm(party_before):
        campaign.unposted[entry.seq] = Unposted(entry.at)


def claim_receipts(campaign: Campaign, now: int) -> list[int]:
    """Claims the receipts that are due to be posted, and returns the numbers of their entries.

    The claim is saved before they are posted, so that only one process posts each. It lists each again for a later
    try, so that a crash does not lose it.
    """
    claimed = [seq for seq, receipt in campaign.unposted.items() if receipt.due <= now]
    for seq in claimed:
        tries = campaign.unposted.pop(seq).tries
        if tries < len(_SECONDS_BEFORE_POSTING_AGAIN):
            campaign.unposted[seq] = Unposted(now + _SECONDS_BEFORE_POSTING_AGAIN[tries], tries + 1)
    return claimed


def _waits_with_a_deadline(campaign: Campaign) -> list[str]:
    """The keys of the open waits that standing orders cover, and have not acted on already."""
    if not campaign.settings.deadline:
        return []
    covered = [wait.key for wait in waits(campaign.party) if orders.can_settle(campaign.party, wait)]
    return [key for key in covered if key not in campaign.orders_followed]


def _waits_for_the_gm(party: Party) -> set[str]:
    return {wait.key for wait in waits(party) if wait.gm}
