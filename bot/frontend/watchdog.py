"""Tells the host when background work has stopped getting anywhere."""

import asyncio
import logging

from bot.frontend import clock

log = logging.getLogger(__name__)

_MINUTES_OF_PATIENCE = 5
_NO_ANSWER = "a call to Discord or the database has not returned, as under a long rate limit"


class Watchdog:
    """Watches one kind of work, each piece from when it begins until it succeeds."""

    def __init__(self, work: str) -> None:
        self._work = work
        self._alarms: dict[str, asyncio.TimerHandle] = {}
        self._causes: dict[str, str] = {}
        self._logged_at = 0

    def began(self, piece: str) -> None:
        """Sets an alarm for a piece of work. Another try at the same piece keeps the first one's alarm."""
        if piece not in self._alarms:
            loop = asyncio.get_running_loop()
            self._alarms[piece] = loop.call_later(_MINUTES_OF_PATIENCE * 60, self._bark, piece)

    def ended(self, piece: str, failure: str = "") -> None:
        """Calls off a piece's alarm. A failure is no progress, so it leaves the alarm set, and is kept as the cause."""
        if failure:
            self._causes[piece] = failure
        elif alarm := self._alarms.pop(piece, None):
            alarm.cancel()
            self._causes.pop(piece, None)

    def stop(self) -> None:
        for piece in list(self._alarms):
            self.ended(piece)

    def _bark(self, piece: str) -> None:
        # When Discord is down for everyone, one line a minute is enough.
        if abs(clock.now() - self._logged_at) >= 60:
            self._logged_at = clock.now()
            cause = self._causes.get(piece, _NO_ANSWER)
            words = "%s has made no progress for %d minutes in %s, one of %d with work waiting: %s"
            log.error(words, self._work, _MINUTES_OF_PATIENCE, piece, len(self._alarms), cause)
        self.ended(piece)
