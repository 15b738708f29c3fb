"""Sleeps until the next deadline, reminder or erasure, and gives each a task of its own."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from functools import partial

import discord

from bot.errors import StoreError
from bot.frontend import clock
from bot.frontend.clock import now
from bot.frontend.live.worker import LiveMessages
from bot.frontend.timers.timed_work import TimedWork
from bot.frontend.watchdog import Watchdog
from bot.service.load.loading import NoParty, Request
from bot.service.run.runner import Runner
from bot.store import erasure
from bot.store.schedule import Schedule

log = logging.getLogger(__name__)

Job = Callable[[], Coroutine[None, None, str]]
"""A piece of timed work. It returns why it did not get done, or an empty text if it did."""

_STARTED_IN_A_SECOND = 20
_AT_ONCE = 100
_SECONDS_BEFORE_A_RETRY = 60
_SECONDS_BEFORE_RETRYING_A_DAMAGED_PARTY = 3600


class Scheduler:
    """Keeps one sleeping task, for whatever is due first. The database is asked only when that wakes."""

    def __init__(self, client: discord.AutoShardedClient, runner: Runner, live_messages: LiveMessages) -> None:
        self._client = client
        self._runner = runner
        self._live_messages = live_messages
        self._due: int | None = None
        self._task: asyncio.Task[None] | None = None
        self._is_looking = False
        self._stopped = False
        self._watchdog = Watchdog("Timed work")
        self._under_way: dict[str, asyncio.Task[None]] = {}

    @property
    def schedule(self) -> Schedule:
        """The schedule of the servers on this process's shards."""
        count = self._client.shard_count or 1
        return Schedule(self._runner.db, count, self._client.shard_ids or range(count))

    def wake_at(self, due: int | None) -> None:
        """Makes sure that the scheduler looks for work at that time, or sooner."""
        if due is None or self._stopped:
            return
        if self._due is not None and self._due <= due:
            return
        self._due = due
        if self._is_looking:
            # The task reads the new time when it has finished looking.
            return
        if self._task:
            self._task.cancel()
        self._task = asyncio.create_task(self._sleep_and_look())

    def stop(self) -> list[asyncio.Task[None]]:
        """Starts nothing more, and returns the work that is under way."""
        self._stopped = True
        self._watchdog.stop()
        if self._task:
            self._task.cancel()
        return list(self._under_way.values())

    async def _sleep_and_look(self) -> None:
        while self._due is not None:
            await clock.sleep(self._due - clock.exact())
            self._due = None
            self._is_looking = True
            try:
                self.wake_at(await self._start_what_is_due(now()))
            except StoreError as error:
                log.error("Deadlines and reminders wait for the database: %s", error)
                self.wake_at(now() + _SECONDS_BEFORE_A_RETRY)
            self._is_looking = False

    async def _start_what_is_due(self, moment: int) -> int | None:
        """Starts a task for each thing that is due, as far as there is room, and returns when to look again."""
        jobs = await self._jobs_due(moment)
        waiting = [name for name in jobs if name not in self._under_way]
        room = min(_STARTED_IN_A_SECOND, _AT_ONCE - len(self._under_way))
        for name in waiting[:room]:
            self._under_way[name] = asyncio.create_task(self._run_job(name, jobs[name]))
        if len(waiting) > room:
            return moment + 1
        return await self.schedule.next_due(after=moment)

    async def _jobs_due(self, moment: int) -> dict[str, Job]:
        """The jobs that are due, by their names in the log. Those that are under way may be among them."""
        schedule = self.schedule
        jobs: dict[str, Job] = {}
        for party in await schedule.parties_due(moment, most=_AT_ONCE + _STARTED_IN_A_SECOND):
            jobs[f"party {party}"] = partial(self._run_party, party)
        for guild in await schedule.erasures_due(moment):
            jobs[f"server {guild}"] = partial(self._erase, guild)
        return jobs

    async def _run_job(self, name: str, job: Job) -> None:
        self._watchdog.began(name)
        try:
            failure = await job()
            self._watchdog.ended(name, failure)
            # Whatever fell due in its party meanwhile was passed over.
            due = await self.schedule.next_due()
            if due:
                due = max(due, now() + 1)
            self.wake_at(due)
        except Exception:
            log.exception("The timed work of %s failed, and will be tried again", name)
            self._watchdog.ended(name)
            self.wake_at(now() + _SECONDS_BEFORE_A_RETRY)
        finally:
            del self._under_way[name]

    async def _run_party(self, party: int) -> str:
        work = TimedWork(self._client, self._runner, self._live_messages, Request.by_the_bot(party, now()))
        try:
            return await work.run()
        except NoParty:
            return ""
        except StoreError:
            raise
        except Exception:
            # Left due, enough damaged parties would fill every turn.
            await self.schedule.postpone(party, now() + _SECONDS_BEFORE_RETRYING_A_DAMAGED_PARTY)
            raise

    async def _erase(self, guild: int) -> str:
        is_back = self._client.get_guild(guild) is not None
        if is_back:
            await self.schedule.cancel_erasure(guild)
        else:
            await erasure.delete_server(self._runner.db, guild)
        return ""
