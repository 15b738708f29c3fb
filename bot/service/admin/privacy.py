"""What people may ask about their own pings and data. None of it is journalled."""

from bot.errors import Refusal
from bot.rules.names import key
from bot.service.load import loading
from bot.service.load.loading import LoadedParty, Request
from bot.service.views.view import View
from bot.store import erasure, parties
from bot.store.database import Database


async def forget(db: Database, request: Request) -> None:
    assert request.user is not None
    await request.raise_if_expired()
    await erasure.forget(db, request.guild, request.user)


async def set_muted(db: Database, request: Request, *, muted: bool) -> None:
    await request.raise_if_expired()
    await parties.set_muted(db, request.guild, request.user or 0, muted)


def require_name(loaded: LoadedParty, typed: str) -> None:
    if key(typed) != key(loaded.campaign.name):
        raise Refusal(f"That is not the party’s name, so nothing was deleted. It is called {loaded.campaign.name}.")


async def delete_party(db: Database, loaded: LoadedParty) -> None:
    await loaded.request.raise_if_expired()
    await erasure.delete_party(db, loaded.stored.id)


async def left_without_a_gm(db: Database, request: Request) -> list[View]:
    """The parties whose only GM is the asker."""
    theirs = await loading.parties_of(db, request)
    return [View.of(loaded) for loaded in theirs if loaded.actor.members.gm_users == [request.user]]
