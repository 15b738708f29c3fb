"""Muting one's pings, being forgotten, and deleting a party."""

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
    """Erases the asker's Discord id, and returns the ids of their parties.

    Their characters become NPCs, for whom no round waits. The state and the journal know people only by member ids, so
    the history stays as it is, but for any text in which the Discord id was typed.
    """
    assert request.user is not None
    await request.raise_if_expired()
    theirs = await loading.parties_of(runner.db, request)
    for loaded in theirs:
        by_the_bot = Request.by_the_bot(loaded.stored.id, request.now)
        for character in loaded.actor.characters:
            if not character.npc:
                await _make_an_npc(runner, by_the_bot, character.id)
    await erasure.forget(runner.db, request.guild, request.user)
    return [loaded.stored.id for loaded in theirs]


async def set_muted(db: Database, request: Request, *, muted: bool) -> None:
    """Turns the asker's pings in this server off, or on again."""
    await request.raise_if_expired()
    await parties.set_muted(db, request.guild, request.user or 0, muted)


def require_name(loaded: LoadedParty, typed: str) -> None:
    """Refuses unless the party's name was typed, which is how its deletion is confirmed."""
    if key(typed) != key(loaded.campaign.name):
        raise Refusal(f"That is not the party’s name, so nothing was deleted. It is called {loaded.campaign.name}.")


async def delete_party(db: Database, loaded: LoadedParty) -> None:
    await loaded.request.raise_if_expired()
    await erasure.delete_party(db, loaded.stored.id)


async def _make_an_npc(runner: Runner, request: Request, character: int) -> None:
    with suppress(Refusal):
        await runner.run(
            request, EditCharacter, build=lambda _: EditCharacter(character, {"npc": True}), render=lambda _: None
        )
