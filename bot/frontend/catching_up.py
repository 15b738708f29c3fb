"""The recap, which a command and a button both ask for."""

from bot.campaign.permissions import Who
from bot.service import history
from bot.service.loading import LoadedParty
from bot.service.request import Request
from bot.service.runner import Runner
from bot.ui import recap
from bot.ui.message import Reply


async def catch_up(runner: Runner, request: Request) -> Reply:
    async def read(loaded: LoadedParty) -> Reply:
        actor = loaded.actor
        actor.require(Who.MEMBER)
        return Reply([recap.recap(loaded.view, await history.recap(loaded), actor.characters, is_gm=actor.is_gm)])

    await runner.message_ids.save()
    return await runner.keep_books(request, read)
