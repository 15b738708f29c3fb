"""The recap, which a command and two buttons ask for."""

from functools import partial

from bot.campaign.permissions import Who
from bot.service.load.loading import LoadedParty
from bot.service.load.request import Request
from bot.service.run.runner import Runner
from bot.service.threads import off_the_loop
from bot.service.views import recaps
from bot.ui import recap
from bot.ui.message import Reply


async def catch_up(runner: Runner, request: Request) -> Reply:
    async def read(loaded: LoadedParty) -> Reply:
        loaded.actor.require(Who.MEMBER)
        return await _drawn(loaded, await recaps.catch_up(loaded))

    await runner.message_ids.save()
    return await runner.keep_books(request, read)


async def show_again(runner: Runner, request: Request, after: int) -> Reply:
    loaded = await runner.look(request, Who.MEMBER)
    return await _drawn(loaded, await recaps.since(loaded, after))


async def _drawn(loaded: LoadedParty, news: recaps.Recap) -> Reply:
    return Reply([await off_the_loop(partial(recap.draw, loaded.view, news), when=loaded.is_large(news.entries))])
