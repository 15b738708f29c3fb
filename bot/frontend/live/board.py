"""Pinning a party's board, and taking it down."""

from contextlib import suppress

import discord

from bot.campaign.document import Trouble
from bot.frontend import channels
from bot.frontend.channels import DISCORD_FAILURES
from bot.store.live_messages import LiveMessage

_PINS_FULL = 30003


async def pin(client: discord.Client, channel: int, message: int) -> list[Trouble]:
    """Pins the board, and returns what went wrong. Only a pin that waits for a permission is tried again."""
    if isinstance(client.get_channel(channel), discord.VoiceChannel | discord.StageChannel):
        words = "The board is not pinned, since a voice channel’s chat has no pins. It still follows every change."
        return [Trouble(words)]
    if channels.lacks(client, channel, "pin_messages"):
        words = f"The board is not pinned: I need the **Pin Messages** permission in <#{channel}>."
        return [Trouble(words, channel, is_missing_pin_permission=True)]
    try:
        await channels.message_at(client, channel, message).pin()
    except DISCORD_FAILURES as error:
        if channels.code_of(error) == _PINS_FULL:
            return [Trouble("The board is not pinned: its channel has no room for another pin.")]
        why = "I need the **Pin Messages** permission" if isinstance(error, discord.Forbidden) else "Discord failed"
        return [Trouble(f"The board is not pinned: {why}. `/party board` tries again.")]
    return []


async def take_down(client: discord.Client, posted: LiveMessage) -> None:
    """Deletes a board or a card, unless it is gone already. In a thread that is locked, Discord refuses."""
    with suppress(discord.NotFound):
        await channels.message_at(client, posted.channel, posted.id).delete()
