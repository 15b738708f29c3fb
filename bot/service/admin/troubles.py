"""Telling a GM, once, what keeps the bot from posting or editing its messages."""

from collections.abc import Collection, Sequence

from bot.campaign.document import Campaign

_KEPT = 10


def update(campaign: Campaign, *, new: Sequence[str] = (), mended: Collection[str] = ()) -> None:
    """What is new reaches the next GM who acts. What is mended will be news again if it comes back."""
    news = [trouble for trouble in dict.fromkeys(new) if trouble not in campaign.troubles]
    campaign.troubles = [each for each in (*campaign.troubles, *news) if each not in mended][-_KEPT:]
    campaign.notice = "\n".join(
        [each for each in (*campaign.notice.splitlines(), *news) if each not in mended][-_KEPT:]
    )


def told(campaign: Campaign) -> None:
    campaign.notice = ""


def in_channels(campaign: Campaign, channels: Collection[int]) -> set[str]:
    return {trouble for trouble in campaign.troubles if any(f"<#{channel}>" in trouble for channel in channels)}
