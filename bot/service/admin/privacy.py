"""What people may ask about their own pings and data. None of it is journalled."""

from bot.errors import Refusal
from bot.rules.names import key
from bot.service.load import loading
from bot.service.load.loading import LoadedParty
from bot.service.load.request import Request
from bot.service.views.view import View
from bot.store import erasure, mutes
from bot.store.database import Database


async def set_muted(db: Database, request: Request, *, muted: bool) -> None:
    assert request.user is not None
    await request.require_still_awaited()
    await mutes.set_muted(db, request.guild, request.user, muted)


async def forget(db: Database, request: Request) -> None:
    assert request.user is not None
    await request.require_still_awaited()
    await erasure.forget(db, request.guild, request.user)


def require_name(loaded: LoadedParty, typed: str) -> None:
    if key(typed) != key(loaded.campaign.name):
        raise Refusal(f"That is not the party’s name, so nothing was deleted. It is called {loaded.campaign.name}.")


async def delete_party(db: Database, loaded: LoadedParty) -> None:
    await loaded.request.require_still_awaited()
    await erasure.delete_party(db, loaded.stored.id)


async def left_without_a_gm(db: Database, request: Request) -> list[View]:
    """The parties whose only GM is the asker."""
    theirs = await loading.parties_of(db, request)
    return [loaded.view for loaded in theirs if loaded.actor.members.gm_users == [request.user]]
