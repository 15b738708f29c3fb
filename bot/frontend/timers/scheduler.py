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
"""Returns why it did not get done, if it did not."""

_STARTED_IN_A_SECOND = 20
_AT_ONCE = 100
_SECONDS_BEFORE_A_RETRY = 60
_SECONDS_BEFORE_RETRYING_A_DAMAGED_PARTY = 3600


class Scheduler:
    def __init__(self, client: discord.AutoShardedClient, runner: Runner, live_messages: LiveMessages) -> None:
        self._client, self._runner, self._live_messages = client, runner, live_messages
        self._due: int | None = None
        self._task: asyncio.Task[None] | None = None
        self._is_looking = self._stopped = False
        self._watchdog = Watchdog("Timed work")
        self._under_way: dict[str, asyncio.Task[None]] = {}

    @property
    def schedule(self) -> Schedule:
        count = self._client.shard_count or 1
        return Schedule(self._runner.db, count, self._client.shard_ids or range(count))

    def wake_at(self, due: int | None) -> None:
        if due is None or self._stopped or (self._due is not None and self._due <= due):
            return
        self._due = due
        if not self._is_looking:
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
            self._due, self._is_looking = None, True
            try:
                self.wake_at(await self._start_what_is_due(now()))
            except StoreError as error:
                log.error("Deadlines and reminders wait for the database: %s", error)
                self.wake_at(now() + _SECONDS_BEFORE_A_RETRY)
            self._is_looking = False

    async def _start_what_is_due(self, moment: int) -> int | None:
        """Starts a task for each thing that is due, and returns when to look again."""
        schedule, most = self.schedule, _AT_ONCE + _STARTED_IN_A_SECOND
        jobs = {f"party {id}": partial(self._run_party, id) for id in await schedule.parties_due(moment, most)}
        jobs |= {f"server {id}": partial(self._erase, id) for id in await schedule.erasures_due(moment)}
        waiting = [name for name in jobs if name not in self._under_way]
        starting = waiting[: min(_STARTED_IN_A_SECOND, _AT_ONCE - len(self._under_way))]
        for name in starting:
            self._under_way[name] = asyncio.create_task(self._run_job(name, jobs[name]))
        return moment + 1 if starting != waiting else await schedule.next_due(after=moment)

    async def _run_job(self, name: str, job: Job) -> None:
        self._watchdog.began(name)
        try:
            self._watchdog.ended(name, await job())
            # Whatever fell due in its party meanwhile was passed over.
            due = await self.schedule.next_due()
            self.wake_at(due and max(due, now() + 1))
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
        await (self.schedule.cancel_erasure(guild) if is_back else erasure.delete_server(self._runner.db, guild))
        return ""
