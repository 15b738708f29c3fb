"""Deciding when each party is redrawn. An action marks its party in its own commit, so a restart finishes the job."""

import asyncio
import logging
from collections import Counter
from collections.abc import AsyncIterator, Coroutine, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager, suppress
from dataclasses import dataclass
from typing import NamedTuple
from weakref import WeakValueDictionary

import discord

from bot.errors import StoreError
from bot.frontend import calls, clock
from bot.frontend.live import closing
from bot.frontend.live.pacing import Pacing
from bot.frontend.live.redrawing import Redrawing, RedrawReport
from bot.frontend.watchdog import Watchdog
from bot.service.load.loading import LoadedParty, NoParty
from bot.service.run.outcome import Outcome
from bot.service.run.runner import Runner
from bot.service.views.subjects import MovedRoundCard, Receipt, RoundCard, Subject
from bot.store import journal
from bot.store import live_messages as rows
from bot.store.schedule import Schedule
from bot.ui.kit.message import Live, Message, digest

log = logging.getLogger(__name__)

# Fewer than the calls of one second, so that catching up leaves room for the parties in play.
_CAUGHT_UP_IN_A_SECOND = 15
_SECONDS_BEFORE_RETRIES = (8, 15, 30, 60, 120, 300, 600, 1200, 3600, 3600)
_SECONDS_THAT_SOMEONE_WAITS = 10


@dataclass(frozen=True, slots=True)
class Shown:
    """A live message that has reached Discord."""

    message: Message
    channel: int
    id: int
    is_new: bool


class _PlannedPass(NamedTuple):
    due: float
    task: asyncio.Task[None]


class LiveMessages:
    """Remembers the live messages that are posted, and plans each party's passes of redrawing, one at a time."""

    def __init__(self, client: discord.Client, runner: Runner) -> None:
        self._client = client
        self._runner = runner
        self._pacing = Pacing()
        self._next_pass: dict[int, _PlannedPass] = {}
        self._failures: Counter[int] = Counter()
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._tasks: set[asyncio.Task[None]] = set()
        self._watchdog = Watchdog("Redrawing")
        self._stopped = False

    async def follow(self, outcome: Outcome | None, shown: Sequence[Shown]) -> None:
        """Remembers the messages that were just posted or redrawn, and has the party's others redrawn."""
        try:
            await self._remember(shown)
        except StoreError as error:
            log.warning("A posted message will be remembered once the database takes it: %s", error)
            self._start(self._remember_later(shown))
        if outcome and outcome.messages_stale:
            self.redraw_soon(outcome.view.id)

    @contextmanager
    def answering(self, outcome: Outcome | None) -> Iterator[None]:
        """Keeps a party's round card from being posted anew while an action's own messages are on their way."""
        parties = Counter([outcome.view.id] if outcome else [])
        self._pacing.answering += parties
        try:
            yield
        finally:
            self._pacing.answering -= parties

    async def adopt(self, party: int, message: int, channel: int, subject: Subject) -> None:
        """Starts to follow a message that was posted earlier."""
        with suppress(StoreError):
            await self._runner.db.write([rows.adopt(party, message, channel, str(subject))])

    @asynccontextmanager
    async def closed_after(self, loaded: LoadedParty) -> AsyncIterator[None]:
        """Closes the open messages of a party that is deleted inside this block."""
        last_words = await closing.last_words(loaded)
        yield
        self._start(self._close_for_good(loaded.stored.id, last_words))

    def redraw_soon(self, party: int, after: int = 0) -> None:
        """Plans a pass in so many seconds, unless one is planned sooner.

        Each party has a task of its own, so that one which Discord slows down holds up no other.
        """
        due = clock.exact() + after
        if planned := self._next_pass.get(party):
            if planned.due <= due:
                return
            planned.task.cancel()
        self._next_pass[party] = _PlannedPass(due, self._start(self._redraw_after(after, party)))

    def catch_up(self, schedule: Schedule) -> None:
        """Redraws the parties that were left stale when the bot last stopped."""
        self._start(self._work_through(schedule))

    async def redraw_now(self, party: int) -> RedrawReport:
        """Redraws a party for someone who is waiting. It never raises: a stale message is no reason to fail."""

        async def in_its_turn() -> RedrawReport:
            async with self._lock(party):
                return await self._redraw(party, urgent=True)

        try:
            return await calls.wait_for(in_its_turn(), _SECONDS_THAT_SOMEONE_WAITS)
        except TimeoutError:
            return RedrawReport(failure="Discord is slow")

    def stop(self) -> None:
        self._stopped = True
        self._watchdog.stop()
        for task in self._tasks:
            task.cancel()

    async def _remember(self, shown: Sequence[Shown]) -> None:
        """Writes the rows of live messages. A receipt with nothing open is only noted in its entry."""
        statements = []
        parties = set()
        for posted in shown:
            live = posted.message.live
            assert live
            if posted.is_new:
                is_revised = await self._note_receipt(live, posted.id, shown)
                if not live.is_open and not is_revised:
                    continue
            row = rows.LiveMessage(posted.id, posted.channel, str(live.subject), _digest_of(posted))
            statements.append(rows.upsert(live.party, live.version, row))
            statements.append(rows.mark_stale(live.party))
            parties.add(live.party)
        if statements:
            await self._runner.db.write(statements)
        for party in parties:
            self.redraw_soon(party)

    async def _remember_later(self, shown: Sequence[Shown]) -> None:
        for seconds in _SECONDS_BEFORE_RETRIES:
            await clock.sleep(seconds)
            with suppress(StoreError):
                await self._remember(shown)
                break

    async def _note_receipt(self, live: Live, id: int, shown: Sequence[Shown]) -> bool:
        """Notes a new receipt in its entry, and returns whether a revision came before it was posted."""
        if not isinstance(live.subject, Receipt | RoundCard) or isinstance(live.subject, MovedRoundCard):
            return False
        receipt = Receipt(live.subject.entry)
        subjects_shown = [posted.message.live.subject for posted in shown if posted.message.live]
        # A new round's card stands for its receipt only if it has none.
        if live.subject != receipt and receipt in subjects_shown:
            return False
        return await journal.set_message(self._runner.db, live.party, receipt.entry, id)

    def _start(self, work: Coroutine[None, None, None]) -> asyncio.Task[None]:
        """Runs work in a task that `stop` cancels."""
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        if self._stopped:
            task.cancel()
        return task

    def _lock(self, party: int) -> asyncio.Lock:
        return self._locks.setdefault(party, asyncio.Lock())

    async def _work_through(self, schedule: Schedule) -> None:
        """Has every stale party redrawn, a few each second."""
        try:
            parties = await schedule.stale_messages()
        except StoreError as error:
            log.error("Messages that are out of date wait for the database: %s", error)
            await clock.sleep(60)
            self.catch_up(schedule)
            return
        for number, party in enumerate(parties, 1):
            self.redraw_soon(party)
            if number % _CAUGHT_UP_IN_A_SECOND == 0:
                await clock.sleep(1)
                while self._pacing.is_backed_up:
                    await clock.sleep(1)

    async def _close_for_good(self, party: int, left: Sequence[closing.LastWords]) -> None:
        """Closes the messages of a deleted party, and keeps trying those that fail."""
        for seconds in (0, *_SECONDS_BEFORE_RETRIES):
            await clock.sleep(seconds)
            # A pass that is under way would open the cards again, and replace the board that it finds gone.
            async with self._lock(party):
                left = [each for each in left if not await closing.close(self._client, self._pacing, each)]
            if not left:
                break

    async def _redraw_after(self, seconds: int, party: int) -> None:
        await clock.sleep(seconds)
        async with self._lock(party):
            del self._next_pass[party]
            await self._redraw(party, urgent=False)

    async def _redraw(self, party: int, *, urgent: bool) -> RedrawReport:
        """Makes one pass, and plans the next."""
        report = RedrawReport()
        self._watchdog.began(f"party {party}")
        try:
            with suppress(NoParty):
                report = await Redrawing(self._client, self._runner, self._pacing, party, urgent=urgent).run()
        except StoreError as error:
            log.warning("The messages of party %s wait for the database: %s", party, error)
            report.failure = f"the database failed: {error}"
        except Exception:
            log.exception("The messages of party %s could not be drawn", party)
        self._watchdog.ended(f"party {party}", report.failure)
        self._plan_next_pass(party, report)
        return report

    def _plan_next_pass(self, party: int, report: RedrawReport) -> None:
        """Plans a retry, or a pass for what was held back. After the last retry, it takes a change or a restart."""
        failures = self._failures.pop(party, 0)
        if report.failure and failures < len(_SECONDS_BEFORE_RETRIES):
            self._failures[party] = failures + 1
            self.redraw_soon(party, _SECONDS_BEFORE_RETRIES[failures])
        elif report.again_in:
            self.redraw_soon(party, report.again_in)


def _digest_of(posted: Shown) -> str:
    """The digest to remember for a message. An unknown one makes the next pass edit it."""
    message = posted.message
    # Only an edit can mention people without a ping, so a card that was posted quietly needs one.
    lacks_mentions = posted.is_new and message.mentions and not message.notifies
    return rows.unknown_digest() if lacks_mentions else digest(message)
