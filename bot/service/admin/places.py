"""Founding parties, and linking them to channels, forums and categories."""

import asyncio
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
from bot.store.parties import StoredParty


async def found_party(runner: Runner, request: Request, typed_name: str) -> Outcome:
    """Creates a party, with the asker as its GM, linked to the channel."""
    name, db = text.name(typed_name), runner.db
    if not key(name):
        raise Refusal("A party’s name can’t be blank.")
    async with runner.locks.setdefault(request.guild, asyncio.Lock()):
        for _ in range(TRIES):
            taken = await parties.names_in(db, request.guild)
            if len(taken) >= limits.PARTIES:
                raise Refusal(f"A server holds up to {limits.PARTIES} parties. {slash('party delete')} makes room.")
            if key(name) in map(key, taken):
                raise Refusal(
                    f"This server has a party called {name}. Choose another name, or {slash('party link')} it."
                )
            await require_free(db, request, request.places)
            loaded = enrolled(
                LoadedParty.of(db, request, StoredParty(0, request.guild), Campaign(name, request.channel))
            )
            action = FoundParty(request.channel)
            outcome, update = saving.prepare(loaded, action, apply(loaded, action, runner.roll))
            await request.raise_if_expired()
            with suppress(Conflict):
                party = await parties.create(db, request.guild, name, taken, update)
                return replace(outcome, public=replace(outcome.public, view=replace(outcome.view, id=party)))
    raise Conflict(f"server {request.guild} kept changing in another process")


async def party_to_link(db: Database, request: Request, name: str | None, where: tuple[int, ...]) -> int:
    """The party that the asker runs: the one they name, or the one that plays here, or their only one."""
    run = {each.stored.id: each.campaign.name for each in await loading.parties_of(db, request) if each.actor.is_gm}
    if not run:
        raise Refusal(
            f"Only a GM can link a party, and you run none in this server. {slash('party create')} starts one."
        )
    here = await party_at(db, request)
    if name:
        chosen = [party for party, called in run.items() if key(called) == key(name)]
    else:
        chosen = [here] if here and here in run else list(run)
    if len(chosen) != 1:
        raise Refusal(f"Say which party to link, with the party option. You run {', '.join(run.values())}.")
    if await parties.linked(db, request.guild, where[:1]) == chosen[0]:
        raise Refusal(f"{run[chosen[0]]} already plays there. To link another party, use the party option.")
    await require_free(db, request, where)
    return chosen[0]


async def party_at(db: Database, request: Request) -> int | None:
    return await parties.linked(db, request.guild, request.places)


async def playing_at(db: Database, request: Request) -> View | None:
    party = await party_at(db, request)
    return View.of(await loading.load(db, request, party)) if party else None


async def party_to_unlink(runner: Runner, request: Request, channel: int) -> int:
    if party := await parties.linked(runner.db, request.guild, (channel,)):
        return party
    (await runner.load_for_reading(request, Who.ANYONE)).actor.require_gm("unlink its channels")
    raise Refusal("That channel has no link of its own. Name the parent channel or category that has one.")


async def require_free(db: Database, request: Request, places: tuple[int, ...]) -> None:
    """Refuses to take a place from its party, unless the asker is that party's GM or has Manage Server."""
    party = await parties.linked(db, request.guild, places)
    if party and not request.manages_server:
        (await loading.load(db, request, party)).actor.require_gm("give its channel to another party")
