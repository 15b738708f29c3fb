"""The one way that a party changes: lock it, load it, permit the action, apply it, and commit."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from inspect import isawaitable
from typing import TypeVar
from weakref import WeakValueDictionary

from msgspec.structs import replace

from bot.actions.base import Action
from bot.actions.revisions import Revision
from bot.campaign.permissions import Who
from bot.dice import Roll
from bot.errors import Refusal
from bot.service import remembered
from bot.service.journal import results as effects
from bot.service.load import loading
from bot.service.load.loading import LoadedParty
from bot.service.load.lookup import Lookup
from bot.service.load.request import Request
from bot.service.revise import revising as corrections
from bot.service.run import saving
from bot.service.run.outcome import Outcome
from bot.service.threads import off_the_loop, one_at_a_time
from bot.store import parties
from bot.store.database import Conflict, Database
from bot.store.journal import MessageIds
from bot.store.parties import Update

T = TypeVar("T")
Build = Callable[[Lookup], Action | Awaitable[Action]]
"""Resolves typed names, or a button's ids, against the party as it stands under its lock."""
TRIES = 25


class AlreadyApplied(Refusal):
    def __init__(self, seq: int) -> None:
        super().__init__(f"That reached me twice, and counted once. It is entry {seq} in /log.")


class Runner:
    def __init__(self, db: Database, roll: Roll) -> None:
        self.db, self.roll = db, one_at_a_time(roll)
        self.message_ids = MessageIds(db)
        self.revisions = 0
        """How often this process has been asked to change a journal's past."""
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def look(self, request: Request, who: Who) -> LoadedParty:
        return await loading.look(self.db, request, who)

    async def run(self, request: Request, kind: type[Action], build: Build, render: Callable[[Outcome], T]) -> T:
        """Carries out an action, and returns its outcome as rendered.

        The `kind` of action is known before its names are read, so that a stranger learns none of them.
        Rendering comes before the commit, so that an action which cannot be shown does not happen.
        """

        async def attempt(loaded: LoadedParty) -> tuple[T, Update]:
            if loaded.stored.applied_as:
                raise AlreadyApplied(loaded.stored.applied_as)
            loaded.actor.require(kind.who)
            loaded = enrolled(loaded)
            if kind.remembers:
                await remembered.load_into(loaded)
            is_slow = loaded.is_large() or not kind.is_quick
            built = await off_the_loop(partial(build, Lookup(loaded)), when=loaded.is_large())
            action = await built if isawaitable(built) else built
            loaded.actor.require(action.who)
            action.permit(loaded.actor)
            revised = await corrections.revise(loaded, action, self.roll) if isinstance(action, Revision) else None

            def carry_out() -> tuple[T, Update]:
                outcome, update = saving.prepare(loaded, action, revised or effects.of(loaded, action, self.roll))
                return render(outcome), update

            return await off_the_loop(carry_out, when=is_slow)

        if issubclass(kind, Revision):
            self.revisions += 1
            await self.message_ids.save()
        return await self._commit(request, attempt)

    async def keep_books(self, request: Request, change: Callable[[LoadedParty], T | Awaitable[T]]) -> T:
        """Changes what the campaign notes about itself, such as a reminder sent. It makes no journal entry."""

        async def attempt(loaded: LoadedParty) -> tuple[T, Update]:
            changed = change(loaded)
            result = await changed if isawaitable(changed) else changed
            return result, saving.bookkeeping(loaded)

        return await self._commit(request, attempt)

    def lock(self, id: int) -> asyncio.Lock:
        return self._locks.setdefault(id, asyncio.Lock())

    async def _commit(self, request: Request, attempt: Callable[[LoadedParty], Awaitable[tuple[T, Update]]]) -> T:
        """If another process saves the party first, it all runs again from the load."""
        loaded = await loading.find(self.db, request)
        lock = self.lock(party := loaded.stored.id)
        is_stale = lock.locked()
        async with lock:
            for tries in range(TRIES):
                loaded = await loading.load(self.db, request, party) if is_stale or tries else loaded
                result, update = await attempt(loaded)
                try:
                    if update.document != loaded.stored.document:
                        await request.require_still_awaited()
                        update = replace(update, also=[*self.message_ids.take(), *update.also])
                        await parties.save(self.db, loaded.stored, update)
                except Conflict:
                    continue
                return result
        raise Conflict(f"party {party} kept changing in another process")


def enrolled(loaded: LoadedParty) -> LoadedParty:
    """Gives a newcomer the member id by which their action will know them."""
    if loaded.actor.member is not None or loaded.request.user is None:
        return loaded
    return replace(loaded, actor=replace(loaded.actor, member=loaded.actor.members.enrol(loaded.request.user)))
