"""Threads for drawing, decoding and large actions, so that no party holds up the event loop."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import ContextVar
from typing import TypeVar, TypeVarTuple
from weakref import WeakValueDictionary

from bot.dice import Roll

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

# Not the loop's default pool, which also looks up Discord's address.
_POOL = ThreadPoolExecutor(4, "fluxward-worker")
_party: ContextVar[int] = ContextVar("party", default=0)
_turns: WeakValueDictionary[object, asyncio.Lock] = WeakValueDictionary()


def set_current_party(party: int) -> None:
    """Makes this task take turns with the party's other tasks, so that no party fills the pool."""
    _party.set(party)


async def in_thread(work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
    """Runs `work` on a worker thread, once the current party's earlier pieces of work are done."""
    loop = asyncio.get_running_loop()
    async with _turns.setdefault((loop, _party.get()), asyncio.Lock()):
        return await loop.run_in_executor(_POOL, work, *arguments)


def thread_safe_roll(roll: Roll) -> Roll:
    """Puts a lock around `roll`, since a program's own need not be safe in two threads at once."""
    lock = threading.Lock()

    def locked(sides: int) -> int:
        with lock:
            return roll(sides)

    return locked
