"""The one worker that keeps boards, cards and receipts in step with the state.

An action marks its party in the same transaction, so a restart finishes the job. This module decides when each
party is redrawn, and `redrawing` does it.
"""

import asyncio
import logging
from collections.abc import Iterable, Sequence
from contextlib import suppress
from weakref import WeakValueDictionary

import discord
from discord.ext import tasks

from bot.frontend.answer.responder import Shown
from bot.frontend.live.pacing import Pacing
from bot.frontend.live.redrawing import Redrawing, Report
from bot.service.load.loading import NoParty
from bot.service.run.outcome import Outcome
from bot.service.run.runner import Runner
from bot.service.views.subjects import Receipt, RoundCard
from bot.store import live_messages as rows
from bot.store.database import StoreError

log = logging.getLogger(__name__)

_PARTIES_AT_ONCE = 40
_SECONDS_BEFORE_RETRIES = (8, 15, 30, 60, 120, 300, 600, 1200, 3600, 3600)


class LiveMessages:
    def __init__(self, client: discord.Client, runner: Runner) -> None:
        self._client, self._runner = client, runner
        self.pacing = Pacing()
        self._changed: dict[int, int] = {}
        """Parties to redraw, each with the second from which it may be."""
        self._backlog: list[int] = []
        """Parties that were stale at the start. They give way to those in play."""
        self._under_way: dict[int, asyncio.Task[None]] = {}
        self._retries: dict[int, tuple[int, asyncio.Task[None]]] = {}
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._stopped = False

    async def follow(self, outcome: Outcome | None, shown: Sequence[Shown], *, overtaken: bool = False) -> None:
        """Remembers the messages that an answer posted or redrew, and sees to the others.

        A receipt with nothing open is found through its entry if that is ever undone, and costs no write now.
        With `overtaken`, an undo may have come before the receipt was posted, so it is checked all the same.
        """
        statements, parties = [], {outcome.view.id} if outcome and outcome.messages_stale else set()
        for each in shown:
            live = each.live
            if outcome and outcome.entry and each.is_new and isinstance(live.subject, Receipt | RoundCard):
                self._note_receipt(outcome.view.id, outcome.entry.seq, each, shown)
            if live.is_open or overtaken or not each.is_new:
                row = rows.LiveMessage(each.id, each.channel, str(live.subject), each.digest)
                statements += [rows.remembering(live.party, live.version, row), rows.marking_stale(live.party)]
                parties.add(live.party)
        if statements:
            await self._runner.db.write(statements)
        for party in parties:
            self.touch(party)

    def touch(self, party: int) -> None:
        self._changed[party] = 0
        self._start_what_is_due()

    def catch_up(self, parties: Iterable[int]) -> None:
        self._backlog = list(parties)
        self._start_what_is_due()

    async def redraw_now(self, party: int) -> Report:
        """For someone who is waiting to see the result. It never raises: a stale message is no reason to fail."""
        return await self._redraw(party, urgent=True)

    def stop(self) -> None:
        self._stopped = True
        self._each_second.cancel()
        for task in (*self._under_way.values(), *(task for _, task in self._retries.values())):
            task.cancel()

    def _note_receipt(self, party: int, seq: int, message: Shown, shown: Sequence[Shown]) -> None:
        """A new round's card stands for its receipt, if it has none."""
        has_receipt = any(each.is_new and each.live.subject == Receipt(seq) for each in shown)
        if isinstance(message.live.subject, Receipt) or not has_receipt:
            self._runner.message_ids.note(party, seq, message.id)

    @tasks.loop(seconds=1)
    async def _each_second(self) -> None:
        if self._each_second.current_loop:
            self.pacing.next_second()
            self._start_what_is_due()
        if not (self._changed or self._backlog or self.pacing.is_holding_back):
            self._each_second.stop()

    def _start_what_is_due(self) -> None:
        """Each party has a task of its own, so one that Discord has slowed down holds up no other."""
        if self._stopped:
            return
        due = [party for party, second in self._changed.items() if second <= self.pacing.second]
        due = [party for party in due if party not in self._under_way]
        while (due or self._backlog) and len(self._under_way) < _PARTIES_AT_ONCE:
            if self.pacing.calls_left <= (0 if due else Pacing.KEPT_FOR_PLAY + len(self._under_way)):
                break
            party = due.pop(0) if due else self._backlog.pop()
            self._changed.pop(party, None)
            if party not in self._under_way:
                self._under_way[party] = asyncio.create_task(self._work_on(party))
        self._keep_time()

    def _keep_time(self) -> None:
        if not (self._changed or self._backlog or self.pacing.is_holding_back) or self._stopped:
            return
        if not self._each_second.is_running():
            self._each_second.start()

    async def _work_on(self, party: int) -> None:
        try:
            await self._redraw(party, urgent=False)
        finally:
            del self._under_way[party]
        self._start_what_is_due()

    async def _redraw(self, party: int, *, urgent: bool) -> Report:
        report = Report()
        try:
            async with self._locks.setdefault(party, asyncio.Lock()):
                with suppress(NoParty):
                    report = await Redrawing(self._client, self._runner, self.pacing, party, urgent=urgent).run()
        except StoreError as error:
            log.warning("The messages of party %s wait for the database: %s", party, error)
            report.failed = True
        except Exception:
            log.exception("The messages of party %s could not be drawn", party)
        if report.again_at is not None:
            self._changed.setdefault(party, report.again_at)
        self._retry(party, failed=report.failed)
        self._keep_time()
        return report

    def _retry(self, party: int, *, failed: bool) -> None:
        """Backs off while Discord fails. After the last try, the party waits for its next change or a restart."""
        tries, waiting = self._retries.pop(party, (0, None))
        if waiting and failed and not waiting.done():
            self._retries[party] = tries, waiting
        elif failed and tries < len(_SECONDS_BEFORE_RETRIES) and not self._stopped:
            self._retries[party] = tries + 1, asyncio.create_task(self._after(_SECONDS_BEFORE_RETRIES[tries], party))
        elif waiting:
            waiting.cancel()

    async def _after(self, seconds: int, party: int) -> None:
        await asyncio.sleep(seconds)
        self.touch(party)
