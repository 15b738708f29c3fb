"""Founding parties, and linking them to channels, forums and categories."""

import asyncio
from collections.abc import Mapping, Sequence
from contextlib import suppress

from msgspec.structs import replace

from bot import limits
from bot.actions.party import FoundParty
from bot.campaign.document import Campaign
from bot.campaign.permissions import Who
from bot.errors import Conflict, Refusal, slash
from bot.parsing import text
from bot.rules.names import key
from bot.service.load import loading
from bot.service.load.loading import LoadedParty, Request
from bot.service.run import saving
from bot.service.run.outcome import Outcome
from bot.service.run.runner import TRIES, Runner, apply, enrolled
from bot.service.views.view import View
from bot.store import parties
from bot.store.database import Database
from bot.store.parties import StoredParty, Update


async def create_party(runner: Runner, request: Request, typed_name: str) -> Outcome:
    """Creates a party, with the asker as its GM, linked to the channel."""
    name = text.name(typed_name)
    if not key(name):
        raise Refusal("A party’s name can’t be blank.")
    db = runner.db
    async with runner.locks.setdefault(request.guild, asyncio.Lock()):
        for _ in range(TRIES):
            taken = await parties.names_in(db, request.guild)
            _require_room_for(name, taken)
            await require_free(db, request, request.places)
            outcome, update = _prepare_founding(runner, request, name)
            await request.raise_if_expired()
            with suppress(Conflict):
                party = await parties.create(db, request.guild, name, taken, update)
                return _with_party_id(outcome, party)
    raise Conflict(f"server {request.guild} kept changing in another process")


async def party_to_link(db: Database, request: Request, name: str | None, where: tuple[int, ...]) -> int:
    """The id of the party to link to `where`, which is a channel and then its parents. The asker must run it.

    It is the one that they name, or else the one that plays here, or else their only one.
    """
    theirs = await loading.parties_of(db, request)
    names_by_id = {loaded.stored.id: loaded.campaign.name for loaded in theirs if loaded.actor.is_gm}
    if not names_by_id:
        raise Refusal(
            f"Only a GM can link a party, and you run none in this server. {slash('party create')} starts one."
        )
    party = _party_meant(names_by_id, name, here=await party_at(db, request))
    if await parties.linked(db, request.guild, where[:1]) == party:
        raise Refusal(f"{names_by_id[party]} already plays there. To link another party, use the party option.")
    await require_free(db, request, where)
    return party


async def party_at(db: Database, request: Request) -> int | None:
    """The id of the party that is linked to where the request was made, if any is."""
    return await parties.linked(db, request.guild, request.places)


async def playing_at(db: Database, request: Request) -> View | None:
    """A view of the party that is linked to where the request was made, if any is."""
    party = await party_at(db, request)
    if not party:
        return None
    return View.of(await loading.load(db, request, party))


async def party_to_unlink(runner: Runner, request: Request, channel: int) -> int:
    """The id of the party that is linked to this very channel, and not just to its parent or category."""
    if party := await parties.linked(runner.db, request.guild, (channel,)):
        return party
    loaded = await runner.load_for_reading(request, Who.ANYONE)
    loaded.actor.require_gm("unlink its channels")
    if not loaded.stored.places:
        raise Refusal(f"{loaded.campaign.name} has no linked place. {slash('party link')} gives it one.")
    raise Refusal("That channel has no link of its own. Name the parent channel or category that has one.")


async def require_free(db: Database, request: Request, places: tuple[int, ...]) -> None:
    """Refuses to take a place from its party, unless the asker is that party's GM or has Manage Server."""
    party = await parties.linked(db, request.guild, places)
    if party and not request.manages_server:
        loaded = await loading.load(db, request, party)
        loaded.actor.require_gm("give its channel to another party")


def _require_room_for(name: str, taken: Sequence[str]) -> None:
    """Refuses a new party if the server has all that it may hold, or one of that name."""
    if len(taken) >= limits.PARTIES:
        raise Refusal(f"A server holds up to {limits.PARTIES} parties. {slash('party delete')} makes room.")
    if any(key(other) == key(name) for other in taken):
        raise Refusal(f"This server has a party called {name}. Choose another name, or {slash('party link')} it.")


def _prepare_founding(runner: Runner, request: Request, name: str) -> tuple[Outcome, Update]:
    """What to show and what to write for a new party. Its id is 0 until the database gives it one."""
    unsaved = StoredParty(0, request.guild)
    loaded = enrolled(LoadedParty.of(runner.db, request, unsaved, Campaign(name, request.channel)))
    action = FoundParty(request.channel)
    return saving.prepare(loaded, action, apply(loaded, action, runner.roll))


def _with_party_id(outcome: Outcome, party: int) -> Outcome:
    view = replace(outcome.view, id=party)
    return replace(outcome, public=replace(outcome.public, view=view))


def _party_meant(names_by_id: Mapping[int, str], name: str | None, here: int | None) -> int:
    if name:
        candidates = [party for party, its_name in names_by_id.items() if key(its_name) == key(name)]
    elif here and here in names_by_id:
        candidates = [here]
    else:
        candidates = list(names_by_id)
    if len(candidates) != 1:
        names = ", ".join(names_by_id.values())
        raise Refusal(f"Say which party to link, with the party option. You run {names}.")
    return candidates[0]
