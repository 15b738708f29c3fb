"""Real time, read through discord.py so that a simulator can move it."""

import asyncio

import discord
from discord.ext import tasks


def exact() -> float:
    return discord.utils.utcnow().timestamp()


def now() -> int:
    return int(exact())


async def sleep(seconds: float) -> None:
    """Sleeps as a task loop does, which a simulator skips where it would sit out a short `asyncio.sleep`."""

    @tasks.loop(seconds=max(0, seconds), count=1)
    async def once() -> None:
        pass

    await (once.start() if seconds > 0 else asyncio.sleep(0))
