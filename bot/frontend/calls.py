"""The one way to stop waiting for a call to Discord."""

import asyncio
from collections.abc import Awaitable
from typing import Any, TypeVar

T = TypeVar("T")

# asyncio holds tasks only weakly, so one that nobody waits for has to be kept here.
_under_way: set[asyncio.Future[Any]] = set()


async def wait_for(call: Awaitable[T], seconds: float) -> T:
    """Returns a call's result, or raises TimeoutError and lets the call run on.

    A call is never cancelled. If discord.py is cancelled while it sits out a rate limit, it keeps the lock that it
    holds, and after a global limit no other call is ever made.
    """
    task = asyncio.ensure_future(call)
    _under_way.add(task)
    task.add_done_callback(_forget)
    finished, _ = await asyncio.wait([task], timeout=seconds)
    if not finished:
        raise TimeoutError
    return task.result()


def _forget(task: asyncio.Future[Any]) -> None:
    _under_way.discard(task)
    if not task.cancelled():
        # Whoever still waits gets the error. Otherwise asyncio would log it, and it can hold an interaction's token.
        task.exception()
