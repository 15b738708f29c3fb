"""Reading a file that a GM has attached to a command."""

from collections.abc import Callable
from typing import TypeVar

import discord

from bot import limits
from bot.campaign.permissions import Who
from bot.errors import Refusal
from bot.frontend import calls
from bot.frontend.channels import DISCORD_FAILURES
from bot.parsing import text
from bot.service.load.loading import Request
from bot.service.run.runner import Runner
from bot.service.threads import in_thread

T = TypeVar("T")

_SECONDS_FOR_A_DOWNLOAD = 60


async def read_upload(
    runner: Runner, request: Request, file: discord.Attachment, read: Callable[[str], T], *, export: bool = False
) -> T:
    """Downloads a GM's file and reads it. With `export`, it may be as large as any that /party export writes."""
    await runner.load_for_reading(request, Who.GM)
    most_bytes = limits.EXPORT_BYTES if export else limits.FILE_BYTES
    if file.size > most_bytes:
        raise Refusal(
            f"That file has {file.size:,} bytes, and the limit is {most_bytes // 2**20} MiB. Send a smaller one."
        )
    try:
        data = await calls.wait_for(file.read(), _SECONDS_FOR_A_DOWNLOAD)
    except DISCORD_FAILURES:
        raise Refusal("Discord would not hand me that file. Send it again.") from None
    return await in_thread(lambda: read(text.file_text(data)))
