"""How many calls the bot makes unasked, and how often it edits one message."""

from collections import deque
from math import ceil

from bot.frontend import clock


class Quota:
    """Allows each key so many uses in so many seconds."""

    def __init__(self, uses: int, seconds: float) -> None:
        self._uses, self._seconds = uses, seconds
        self._recent: deque[tuple[float, int]] = deque()

    def wait(self, key: int = 0) -> int:
        """The seconds until the next use is allowed."""
        now = clock.exact()
        while self._recent and not 0 <= now - self._recent[0][0] < self._seconds:
            self._recent.popleft()
        times = [time for time, used in self._recent if used == key]
        return ceil(times[-self._uses] + self._seconds - now) if len(times) >= self._uses else 0

    def use(self, key: int = 0) -> None:
        self._recent.append((clock.exact(), key))


class Pacing:
    """The quotas that all parties share. Discord allows 50 calls a second in all, and rations edits."""

    def __init__(self) -> None:
        self.calls = Quota(20, seconds=1)
        self.edits_of_a_message = Quota(1, seconds=4)
