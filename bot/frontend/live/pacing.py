"""The quotas within which the bot edits and posts unasked."""

import asyncio
from collections import Counter, deque
from collections.abc import Awaitable
from math import ceil
from typing import TypeVar

import discord

from bot.frontend import channels, clock
from bot.frontend.command_sync import command_ids
from bot.frontend.live.queue import Queued
from bot.store.live_messages import LiveMessage
from bot.ui.kit.message import Message, to_edit

T = TypeVar("T")

# Discord rations edits to messages that are over an hour old. This leaves a margin.
_SECONDS_UNTIL_OLD = 55 * 60


class Quota:
    """Allows each key so many uses in so many seconds."""

    def __init__(self, uses: int, seconds: float) -> None:
        self._uses = uses
        self._seconds = seconds
        self._recent: deque[tuple[float, int]] = deque()
        """The time and the key of each use that still counts, oldest first."""

    def wait(self, key: int = 0, *, sparing: int = 0) -> int:
        """The seconds until the next use is allowed, if it must leave so many uses spare."""
        now = clock.exact()
        self._drop_expired(now)
        times = [time for time, used_key in self._recent if used_key == key]
        allowed = self._uses - sparing
        if len(times) < allowed:
            return 0
        return ceil(times[-allowed] + self._seconds - now)

    def use(self, key: int = 0) -> None:
        self._recent.append((clock.exact(), key))

    def _drop_expired(self, now: float) -> None:
        """Forgets the uses that are too old to count, and any that a clock set back has left in the future."""
        while self._recent:
            oldest, _ = self._recent[0]
            if 0 <= now - oldest < self._seconds:
                return
            self._recent.popleft()


class Pacing:
    """The quotas that all parties share."""

    def __init__(self) -> None:
        # Discord allows 50 calls a second in all, and in a channel about 3 edits of old messages in 6 s.
        self.calls = Quota(20, seconds=1)
        self._old_edits = Quota(3, seconds=6.1)
        self._edits_of_a_message = Quota(1, seconds=4)
        self._older_copies = Quota(2, seconds=5)
        # By the id of a message that could not be deleted, or of a channel that would not take a card.
        self.refusals = Quota(1, seconds=60)
        self.answering: Counter[int] = Counter()
        """How many answers each party has on their way. One may hold the card that its round seems to lack."""
        # Calls pile up while a global limit lasts, and must not all go at once when it ends.
        self._in_flight = asyncio.Semaphore(25)

    @property
    def is_backed_up(self) -> bool:
        """Whether there is no room to spare beyond what the parties in play need."""
        return self._in_flight.locked() or bool(self.calls.wait(sparing=5))

    def wait_to_edit(self, queued: Queued, *, merging: bool) -> int:
        """The seconds until a message may be edited. With `merging`, changes that follow closely share one edit."""
        posted = queued.row
        kept_for_cards = 1 if queued.is_minor else 0
        return max(
            self._edits_of_a_message.wait(posted.id) if merging else 0,
            self._old_edits.wait(posted.channel, sparing=kept_for_cards) if _is_old(posted) else 0,
            self._older_copies.wait(posted.channel) if queued.is_older_copy else 0,
        )

    async def edit(self, client: discord.Client, queued: Queued, message: Message) -> None:
        """Edits a message, and counts that against its quotas. The caller asks `wait_to_edit` first."""
        posted = queued.row
        self._edits_of_a_message.use(posted.id)
        if queued.is_older_copy:
            self._older_copies.use(posted.channel)
        try:
            arguments = await to_edit(message, command_ids(client))
            await self.call(channels.message_at(client, posted.channel, posted.id).edit(**arguments))
        finally:
            # Counted from its end, which is no earlier than Discord counts it from.
            if _is_old(posted):
                self._old_edits.use(posted.channel)

    async def call(self, request: Awaitable[T]) -> T:
        """Makes a call, and waits for as long as Discord says. Only its own party's task waits with it."""
        self.calls.use()
        async with self._in_flight:
            return await request


def _is_old(message: LiveMessage) -> bool:
    posted_at = discord.utils.snowflake_time(message.id).timestamp()
    return clock.exact() - posted_at > _SECONDS_UNTIL_OLD
