"""Reading a file that a GM has attached to a command."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

import discord

from bot import limits
from bot.campaign.permissions import Who
from bot.errors import Refusal
from bot.frontend.answer.responder import DISCORD_FAILURES
from bot.parsing import text
from bot.service.admin import exports
from bot.service.load.request import Request
from bot.service.run.runner import Runner
from bot.service.threads import off_the_loop

T = TypeVar("T")


async def read_upload(
    runner: Runner, request: Request, file: discord.Attachment, read: Callable[[str], T], *, export: bool = False
) -> T:
    """With `export`, a file may be as large as the largest that /party export writes."""
    await runner.look(request, Who.GM)
    too_large = Refusal(f"That file has {file.size:,} bytes, and the limit is 1 MiB. Send a smaller one.")
    if file.size > (limits.EXPORT_BYTES if export else limits.FILE_BYTES):
        raise too_large
    try:
        async with asyncio.timeout(60):
            data = await file.read()
    except DISCORD_FAILURES:
        raise Refusal("Discord would not hand me that file. Send it again.") from None
    if len(data) > limits.FILE_BYTES and not data.startswith(exports.LARGE_EXPORT_BEGINS):
        raise too_large
    return await off_the_loop(lambda: read(text.file_text(data)))
