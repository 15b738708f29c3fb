"""What people may ask about their own pings and data. None of it is journalled."""

from contextlib import suppress

from bot.actions.sheets import EditCharacter
from bot.errors import Refusal
from bot.rules.names import key
from bot.service.load import loading
from bot.service.load.loading import LoadedParty, Request
from bot.service.run.runner import Runner
from bot.store import erasure, parties
from bot.store.database import Database


async def forget(runner: Runner, request: Request) -> list[int]:
    """Erases the asker's id, and returns their parties. Their characters become NPCs, for whom no round waits."""
    assert request.user is not None
    await request.raise_if_expired()
    theirs = await loading.parties_of(runner.db, request)
    for loaded in theirs:
        for character in (each for each in loaded.actor.characters if not each.npc):
            await _make_an_npc(runner, Request.by_the_bot(loaded.stored.id, request.now), character.id)
    await erasure.forget(runner.db, request.guild, request.user)
    return [loaded.stored.id for loaded in theirs]


async def set_muted(db: Database, request: Request, *, muted: bool) -> None:
    await request.raise_if_expired()
    await parties.set_muted(db, request.guild, request.user or 0, muted)


def require_name(loaded: LoadedParty, typed: str) -> None:
    if key(typed) != key(loaded.campaign.name):
        raise Refusal(f"That is not the party’s name, so nothing was deleted. It is called {loaded.campaign.name}.")


async def delete_party(db: Database, loaded: LoadedParty) -> None:
    await loaded.request.raise_if_expired()
    await erasure.delete_party(db, loaded.stored.id)


async def _make_an_npc(runner: Runner, request: Request, character: int) -> None:
    with suppress(Refusal):
        await runner.run(request, EditCharacter, lambda _: EditCharacter(character, {"npc": True}), lambda _: None)
