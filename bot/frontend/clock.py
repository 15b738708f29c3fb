"""Real time, read through discord.py so that a simulator can move it."""

import asyncio

import discord
from discord.ext import tasks


def exact() -> float:
    """The Unix time, with its fraction of a second."""
    return discord.utils.utcnow().timestamp()


def now() -> int:
    """The Unix time, in whole seconds."""
    return int(exact())


async def sleep(seconds: float) -> None:
    """Sleeps by way of a task loop. A simulator skips such a wait, where it would sit out a short `asyncio.sleep`."""
    if seconds <= 0:
        await asyncio.sleep(0)
        return

    @tasks.loop(seconds=seconds, count=1)
    async def once() -> None:
        pass

    await once.start()
