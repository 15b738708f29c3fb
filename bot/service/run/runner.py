"""The one way that a party changes: lock it, load it, permit the action, apply it, and commit."""

import asyncio
from collections.abc import Awaitable, Callable
from inspect import isawaitable
from typing import TypeVar
from weakref import WeakValueDictionary

import msgspec
from msgspec.structs import replace

from bot.actions.base import Action, CampaignEdit, GameAction, PartyAction
from bot.actions.imports import ImportParty
from bot.actions.revisions import Revision
from bot.campaign.permissions import Who
from bot.dice import Roll
from bot.errors import Conflict, Refusal, slash
from bot.rules.play import Play, Step
from bot.service.journal import encoding, results
from bot.service.journal.results import Result
from bot.service.load import loading
from bot.service.load.loading import LoadedParty, Request
from bot.service.load.lookup import Lookup
from bot.service.revise import revising
from bot.service.run import saving
from bot.service.run.outcome import Outcome
from bot.service.threads import in_thread, thread_safe_roll
from bot.service.views import differences
from bot.store import parties
from bot.store.database import Database
from bot.store.parties import Update

T = TypeVar("T")
Build = Callable[[Lookup], Action | Awaitable[Action]]
"""Resolves typed names, or a button's ids, against the party as it stands under its lock."""
TRIES = 25
# In characters of JSON. Whatever a smaller party and action can do takes a few milliseconds, and needs no thread.
# The runner goes by size alone, so that no action has to declare itself slow.
_SMALL = 10_000


class AlreadyApplied(Refusal):
    """The same interaction has arrived a second time."""

    def __init__(self, seq: int) -> None:
        super().__init__(f"That reached me twice, and counted once. It is entry {seq} in {slash('log')}.")


class Runner:
    """Carries out actions, one at a time for each party."""

    def __init__(self, db: Database, roll: Roll) -> None:
        # A mistake in a tag stops the bot from starting, and not an entry from being read weeks later.
        for stored in (Action, Step):
            encoding.tagged_types(stored)
        self.db = db
        self.roll = thread_safe_roll(roll)
        self.locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def load_for_reading(self, request: Request, who: Who) -> LoadedParty:
        """The request's party, if the asker is at least `who`."""
        loaded = await loading.find(self.db, request)
        loaded.actor.require(who)
        return loaded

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
            find = Lookup(loaded)
            action = await _permitted_action(loaded, build, find)
            revised = None
            if isinstance(action, Revision):
                action, revised = await revising.revise(loaded, action, self.roll)

            def carry_out() -> tuple[T, Update]:
                result = revised or replace(apply(loaded, action, self.roll), named_groups=tuple(find.named_groups))
                outcome, update = saving.prepare(loaded, action, result)
                is_secret = action.holds_a_secret(outcome.party) or find.named_a_secret(outcome.party)
                outcome = replace(outcome, remarks=find.remarks, options_are_secret=is_secret)
                return render(outcome), update

            if revised:
                return await in_thread(carry_out)
            size = len(loaded.stored.document) + len(msgspec.json.encode(action))
            return await _in_thread_if_large(carry_out, size)

        return await self._commit(request, attempt)

    async def update_campaign(self, request: Request, change: Callable[[LoadedParty], T | Awaitable[T]]) -> T:
        """Changes what the campaign notes about itself, such as a reminder sent. It makes no journal entry."""

        async def attempt(loaded: LoadedParty) -> tuple[T, Update]:
            changed = change(loaded)
            result = await changed if isawaitable(changed) else changed
            return result, saving.campaign_update(loaded)

        return await self._commit(request, attempt)

    async def _commit(self, request: Request, attempt: Callable[[LoadedParty], Awaitable[tuple[T, Update]]]) -> T:
        """Makes an attempt under the party's lock, and saves it. If another process saved first, it starts over."""
        loaded = await loading.find(self.db, request)
        party = loaded.stored.id
        lock = self.locks.setdefault(party, asyncio.Lock())
        # Whoever holds the lock is about to change what was just loaded.
        is_stale = lock.locked()
        async with lock:
            for _ in range(TRIES):
                if is_stale:
                    loaded = await loading.load(self.db, request, party)
                result, update = await attempt(loaded)
                try:
                    if update.document != loaded.stored.document:
                        await request.raise_if_expired()
                        await parties.save(self.db, loaded.stored, update)
                except Conflict:
                    is_stale = True
                    continue
                return result
        raise Conflict(f"party {party} kept changing in another process")


def enrolled(loaded: LoadedParty) -> LoadedParty:
    """Gives a newcomer the member id by which their action will know them."""
    if loaded.actor.member is not None or loaded.request.user is None:
        return loaded
    member = loaded.actor.members.enrol(loaded.request.user)
    return replace(loaded, actor=replace(loaded.actor, member=member))


def apply(loaded: LoadedParty, action: Action, roll: Roll) -> Result:
    """Applies an action that is no revision, and saves nothing."""
    if isinstance(action, PartyAction):
        edit = CampaignEdit(loaded.campaign, loaded.actor.members, loaded.actor.member)
        action.apply(edit)
        return Result(party=loaded.party, steps=edit.steps, links=edit.links)

    assert isinstance(action, GameAction)
    play = Play(loaded.party, roll, loaded.campaign.last_id)
    action.apply(play)
    loaded.campaign.last_id = play.last_id
    if isinstance(action, ImportParty):
        for step in differences.of_an_import(loaded.party, play.party):
            play.tell(step)
    endings = results.endings_between(loaded.party, play.party, because="imported" if action.is_import else None)
    return Result(party=play.party, steps=play.steps, draws=play.draws, rolled_dice=play.rolled_dice, endings=endings)


async def _permitted_action(loaded: LoadedParty, build: Build, find: Lookup) -> Action:
    """Builds the action, writes into it what its names mean, and refuses it unless the asker may do it."""
    built = await _in_thread_if_large(lambda: build(find), len(loaded.stored.document))
    action = await built if isawaitable(built) else built
    loaded.actor.require(action.who)
    if isinstance(action, GameAction):
        action = action.resolved(loaded.party)
    action.permit(loaded.actor)
    return action


async def _in_thread_if_large(work: Callable[[], T], size: int) -> T:
    return work() if size < _SMALL else await in_thread(work)
