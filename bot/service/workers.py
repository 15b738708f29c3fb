"""Threads for work that could hold up the event loop, and with it every other party."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from bot.dice.expression import Roll

T = TypeVar("T")

LARGE = 20_000
"""The characters in a stored document or entry from which working on it may take more than a few milliseconds."""

# Not the loop's default pool, which also looks up Discord's address.
_POOL = ThreadPoolExecutor(4, "fluxward-worker")


async def off_the_loop(work: Callable[[], T], *, when: bool = True) -> T:
    """The trip to a thread costs more than an ordinary hit does, so `when` can spare it."""
    return await asyncio.get_running_loop().run_in_executor(_POOL, work) if when else work()


def one_at_a_time(roll: Roll) -> Roll:
    """A program's own `roll` need not be safe in two threads at once."""
    lock = threading.Lock()

    def locked(sides: int) -> int:
        with lock:
            return roll(sides)

    return locked
