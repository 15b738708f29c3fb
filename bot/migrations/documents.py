"""A party's two documents as earlier formats stored them: its campaign, and what it remembers."""

import re
from typing import Any, NamedTuple

from bot.migrations import Json, state

_CHANNEL_MENTION = re.compile(r"<#(\d+)>")
"""A channel as Discord writes one: `<#123>`."""


class Posted(NamedTuple):
    """A message that follows the state."""

    message: int
    channel: int
    subject: str


def upgrade_campaign(campaign: Json) -> None:
    """Brings a campaign of any earlier format to format 4. Until then, none said which format it had."""
    state.upgrade_party(campaign.get("party", {}))
    for seat in campaign.get("seats", {}).values():
        # Formats 1 and 2 moved `seen` for someone who had never had a recap.
        if seat.get("recapped_after") is None:
            seat["seen"] = 0
    # How a pending attack ended is now read from the journal.
    endings = campaign.get("endings", {}).items()
    campaign["endings"] = {id: each for id, each in endings if each[1] not in ("applied", "dismissed", "skipped")}
    troubles = [_trouble(words) for words in campaign.pop("troubles", ())]
    campaign["known_troubles"] = [*campaign.get("known_troubles", ()), *troubles]


def upgrade_remembered(remembered: list[Any]) -> None:
    """Brings what a party remembers to format 4. Only its enemies have changed."""
    enemies, _conditions = remembered
    for enemy in enemies:
        state.upgrade_creature(enemy)


def take_posted_messages(campaign: Json) -> list[Posted]:
    """Takes out the board and the latest cards, which format 1 kept in the campaign and not in a table."""
    posted = []
    for latest in campaign.pop("latest_cards", {}).values():
        card = latest["card"]
        subject = f"{card['kind']}.{card['first']}.{card['second']}"
        posted.append(Posted(latest["message"], latest["channel"], subject))
    board = campaign.get("board") or {}
    if message := board.pop("message", None):
        posted.append(Posted(message, board["channel"], "board.0"))
    return posted


def _trouble(words: str) -> Json:
    """A trouble with its channel and its kind. Format 2 kept only its words."""
    channel = _CHANNEL_MENTION.search(words)
    return {
        "words": words,
        "channel": int(channel[1]) if channel else 0,
        "is_missing_pin_permission": "permission in" in words and "Pin" in words,
    }
