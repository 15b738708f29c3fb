"""Pinning a party's board, and taking it down."""

import asyncio
from contextlib import suppress

import discord

from bot.frontend import channels
from bot.frontend.answer.responder import DISCORD_FAILURES
from bot.store.live_messages import LiveMessage

_PINS_FULL = 30003
_SECONDS_FOR_A_CALL = 30


def not_allowed_to_pin(channel: int) -> str:
    return f"The board is not pinned: I need the **Pin Messages** permission in <#{channel}>."


async def pin(client: discord.Client, channel: int, message: int) -> list[str]:
    """Returns what went wrong. Only a pin that waits for a permission is ever tried again."""
    if isinstance(client.get_channel(channel), discord.VoiceChannel | discord.StageChannel):
        return ["The board is not pinned, since a voice channel’s chat has no pins. It still follows every change."]
    if channels.lacks(client, channel, "pin_messages"):
        return [not_allowed_to_pin(channel)]
    try:
        async with asyncio.timeout(_SECONDS_FOR_A_CALL):
            await channels.message_at(client, channel, message).pin()
    except (*DISCORD_FAILURES, TimeoutError) as error:
        if getattr(error, "code", 0) == _PINS_FULL:
            return ["The board is not pinned: its channel has no room for another pin."]
        why = "I need the **Pin Messages** permission" if isinstance(error, discord.Forbidden) else "Discord failed"
        return [f"The board is not pinned: {why}. `/party board` tries again."]
    return []


async def take_down(client: discord.Client, board: LiveMessage) -> None:
    with suppress(*DISCORD_FAILURES, TimeoutError):
        async with asyncio.timeout(_SECONDS_FOR_A_CALL):
            await channels.message_at(client, board.channel, board.id).delete()
