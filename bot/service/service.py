"""Runs an action: lock the party, load it, apply, render, and save with its journal entry."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import replace
from inspect import isawaitable
from typing import TypeVar
from weakref import WeakValueDictionary

import msgspec

from bot import limits
from bot.dice import Roll
from bot.errors import Refusal
from bot.parsing import text
from bot.rules.names import key
from bot.service import reminders, running
from bot.service.campaign import Campaign
from bot.service.journal import SCENE, Entry, Journal, Parts, for_players, undoable
from bot.service.table import Request, Table, Who
from bot.store import parties
from bot.store.database import Conflict, Database
from bot.store.journal import MessageIds, NewEntry
from bot.store.parties import StoredParty, Update

T = TypeVar("T")
Action = Callable[[Table], Awaitable[object] | object]
ENTRY_VERSION = 1
_TRIES = 25
_CAMPAIGN = msgspec.json.Decoder(Campaign)


class NoParty(Refusal):
    """There is no telling which party is meant."""


class AlreadyApplied(Refusal):
    def __init__(self, seq: int) -> None:
        super().__init__(f"That reached me twice, and counted once. It is entry {seq} in /log.")


class Service:
    def __init__(self, db: Database, roll: Roll) -> None:
        self.db, self.roll = db, roll
        self.message_ids = MessageIds(db)
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def look(self, request: Request, who: Who) -> Table:
        table = await self._load(request, await self._find(request))
        table.require(who)
        return table

    async def change(self, request: Request, who: Who, action: Action, render: Callable[[Table], T]) -> T:
        """Rendering comes before the commit, so that an action which cannot be shown does not happen."""
        party = await self._find(request)
        async with self._lock(party):
            for _ in range(_TRIES):
                table = await self._load(request, party)
                if table.stored.applied_as:
                    raise AlreadyApplied(table.stored.applied_as)
                table.require(who)
                result = action(table)
                table.result = await result if isawaitable(result) else result
                try:
                    return await self._commit(table, render)
                except Conflict:
                    continue
        raise Conflict(f"party {party} kept changing in another process")

    async def amend(self, party: int, now: int, action: Action) -> Table:
        """The bot's own bookkeeping, such as where it posted a card. It makes no journal entry."""
        return await self.change(Request(now=now, party=party), Who.ANYONE, action, lambda table: table)

    async def create_party(self, request: Request, typed_name: str, render: Callable[[Table], T]) -> T:
        """Creates a party, with the asker as its GM, linked to the channel."""
        name = text.name(typed_name)
        if not key(name):
            raise Refusal("A party’s name can’t be blank.")
        async with self._lock(request.guild):
            taken = await parties.names_in(self.db, request.guild)
            if len(taken) >= limits.PARTIES:
                raise Refusal(f"A server holds up to {limits.PARTIES} parties. /party delete makes room.")
            if key(name) in map(key, taken):
                raise Refusal(f"This server has a party called {name}. Choose another name, or /party link it.")
            await self.require_free(request, request.places)
            campaign = Campaign(name, channel=request.channel)
            table = Table(request, StoredParty(0, request.guild), campaign, Journal(self.db, 0), self.roll)
            running.create(table)
            return await self._commit(table, render)

    async def require_free(self, request: Request, places: tuple[int, ...]) -> None:
        """A place that has a party is given to another only by that party's GM, or with Manage Server."""
        party = await parties.linked(self.db, request.guild, places)
        if party and not request.manages_server:
            (await self._load(request, party)).require(Who.GM, "give its channel to another party")

    async def parties_of(self, request: Request) -> list[Table]:
        """The parties of this server in which the asker plays or is a GM."""
        known = await parties.known_to(self.db, request.guild, request.user)
        return [table for party in known if (table := await self._load(request, party)).is_member]

    async def _find(self, request: Request) -> int:
        if request.party is not None:
            return request.party
        if party := await parties.linked(self.db, request.guild, request.places):
            return party
        theirs = await self.parties_of(request)
        if len(theirs) == 1:
            return theirs[0].stored.id
        if not theirs:
            raise NoParty("No party plays in this channel yet. A GM starts one with /party create.")
        names = ", ".join(table.campaign.name for table in theirs)
        raise NoParty(
            f"No party plays in this channel, and you are in several: {names}. "
            "Go to your party’s channel, or have its GM use /party link here."
        )

    async def _load(self, request: Request, party: int) -> Table:
        stored = await parties.load(self.db, party, request.interaction)
        if stored is None or (request.user and stored.guild != request.guild):
            raise NoParty("That party no longer exists. /party create starts a new one.")
        return Table(request, stored, _CAMPAIGN.decode(stored.document), Journal(self.db, party), self.roll)

    async def _commit(self, table: Table, render: Callable[[Table], T]) -> T:
        campaign = table.campaign
        row = _journalled(table) if table.steps else None
        campaign.party, campaign.last_id = table.party, table.play.last_id
        table.remind_at = reminders.schedule(campaign, table.request.now)
        result = render(table)
        document = msgspec.json.encode(campaign).decode()
        if document != table.stored.document:
            update = Update(
                name=campaign.name,
                document=document,
                remind_at=table.remind_at,
                board_stale=table.board_is_stale,
                new_users={m: user for m, user in table.users.items() if m not in table.stored.users},
                links=table.links,
                entry=row,
                message_ids=self.message_ids.take(),
            )
            await parties.save(self.db, table.stored, update)
        return result

    def _lock(self, id: int) -> asyncio.Lock:
        return self._locks.setdefault(id, asyncio.Lock())


def _journalled(table: Table) -> NewEntry:
    """Turns the action's steps into the party's next journal entry."""
    campaign, request = table.campaign, table.request
    before = Parts.changed(table.before, table.party)
    scene_moved = replace(table.before.scene, tension=table.party.scene.tension) != table.party.scene
    by = table.enrol(request.user)
    campaign.last_entry = table.seat.seen = campaign.last_entry + 1
    table.entry = entry = Entry(
        version=ENTRY_VERSION,
        seq=campaign.last_entry,
        at=request.now,
        channel=request.channel,
        by=by,
        steps=tuple(table.steps),
        undoes=table.undoes.seq if table.undoes else 0,
        undone_steps=table.undoes.steps if table.undoes else (),
        note=table.note,
        stand_in_for=table.stand_in_for,
        rolled_dice=table.play.rolled_dice,
        barrier=table.is_barrier or scene_moved,
        before=before,
    )
    public = for_players(entry) is not None
    if public and undoable(entry):
        campaign.channel = entry.channel
    if table.is_gm:
        table.notice, campaign.notice = campaign.notice, ""
    return NewEntry(
        seq=entry.seq,
        interaction=request.interaction,
        standing=undoable(entry),
        public=public,
        about=(before.ids - {SCENE}) | table.about,
        answers=table.answers,
        undoes=entry.undoes,
        entry=msgspec.json.encode(entry).decode(),
    )
