"""Telling a GM, once, what keeps the bot from posting or editing its messages."""

from collections.abc import Collection, Sequence

from bot.campaign.document import Campaign, Trouble

_KEPT = 10


def update(campaign: Campaign, *, new: Sequence[Trouble] = (), mended: Collection[Trouble] = ()) -> None:
    """Puts new troubles in the notice for the next GM who acts, and forgets those that are mended."""
    news = [trouble for trouble in dict.fromkeys(new) if trouble not in campaign.known_troubles]
    campaign.known_troubles = [each for each in (*campaign.known_troubles, *news) if each not in mended][-_KEPT:]
    lines, over = (*campaign.notice.splitlines(), *(each.words for each in news)), {each.words for each in mended}
    campaign.notice = "\n".join([line for line in lines if line not in over][-_KEPT:])
