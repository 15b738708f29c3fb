"""Telling a GM, once, what keeps the bot from posting or editing its messages."""

from collections.abc import Collection, Sequence

from bot.campaign.document import Campaign, Trouble

_KEPT = 10


def update(campaign: Campaign, *, new: Sequence[Trouble] = (), mended: Collection[Trouble] = ()) -> None:
    """Puts new troubles in the notice for the next GM who acts, and forgets those that are mended."""
    untold = [trouble for trouble in dict.fromkeys(new) if trouble not in campaign.known_troubles]
    unmended = [trouble for trouble in (*campaign.known_troubles, *untold) if trouble not in mended]
    campaign.known_troubles = unmended[-_KEPT:]

    lines = campaign.notice.splitlines() + [trouble.words for trouble in untold]
    mended_lines = {trouble.words for trouble in mended}
    still_true = [line for line in lines if line not in mended_lines]
    campaign.notice = "\n".join(still_true[-_KEPT:])
