"""Threads for work that could hold up the event loop, and with it every other party."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import ContextVar
from typing import TypeVar
from weakref import WeakValueDictionary

from bot.dice.expression import Roll

T = TypeVar("T")

LARGE = 20_000
"""The characters in a stored document or entry from which working on it may take more than a few milliseconds."""

# Not the loop's default pool, which also looks up Discord's address.
_POOL = ThreadPoolExecutor(4, "fluxward-worker")
_party: ContextVar[int] = ContextVar("party", default=0)
_turns: WeakValueDictionary[object, asyncio.Lock] = WeakValueDictionary()


def work_for(party: int) -> None:
    """From now on this task takes turns with the party's other tasks, so that no party fills the pool."""
    _party.set(party)


async def off_the_loop(work: Callable[[], T], *, when: bool = True) -> T:
    """The trip to a thread costs more than an ordinary hit does, so `when` can spare it."""
    if not when:
        return work()
    loop = asyncio.get_running_loop()
    async with _turns.setdefault((loop, _party.get()), asyncio.Lock()):
        return await loop.run_in_executor(_POOL, work)


def one_at_a_time(roll: Roll) -> Roll:
    """A program's own `roll` need not be safe in two threads at once."""
    lock = threading.Lock()

    def locked(sides: int) -> int:
        with lock:
            return roll(sides)

    return locked
