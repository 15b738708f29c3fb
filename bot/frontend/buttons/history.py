"""Undo and its kin, catching up, and the pages of the log."""

from bot.actions.revisions import Redo, Undo
from bot.campaign.permissions import Who
from bot.frontend.buttons.press import Press, handles
from bot.service.load.loading import LoadedParty, Request
from bot.service.revise import previews, revisable
from bot.service.run.runner import Runner
from bot.service.threads import in_thread
from bot.service.views import history, recaps
from bot.service.views.view import View
from bot.ui import log, recap
from bot.ui.controls import ButtonAction
from bot.ui.message import Reply


@handles(ButtonAction.UNDO)
async def undo_entry(press: Press, seq: int) -> Reply:
    return await press.run(Undo, lambda find: revisable.undo_of(find.loaded, seq, by_button=True))


@handles(ButtonAction.REDO)
async def redo_entry(press: Press, seq: int) -> Reply:
    return await press.run(Redo, lambda _: Redo(entry=seq))


@handles(ButtonAction.CONFIRM, is_an_answer=True)
async def confirm(press: Press, preview_id: int) -> Reply:
    return await press.run(Undo, lambda find: previews.confirmation(find.loaded, preview_id))


@handles(ButtonAction.CATCH_UP)
async def show_recap(press: Press) -> Reply:
    return await catch_up(press.dispatcher.runner, press.request)


@handles(ButtonAction.RECAP_AGAIN)
async def show_recap_again(press: Press, after: int) -> Reply:
    loaded = await press.load_for_reading(Who.MEMBER)
    return Reply([await in_thread(recap.draw, View.of(loaded), await recaps.since(loaded, after))])


@handles(ButtonAction.LOG)
async def turn_page(press: Press, character_id: int, before: int, after: int) -> Reply:
    loaded = await press.load_for_reading(Who.MEMBER)
    about = await history.creature_with_id(loaded, character_id)
    page = await history.page(loaded, about, before=before, after=after)
    return Reply(redraw=await in_thread(log.page, View.of(loaded), page))


async def catch_up(runner: Runner, request: Request) -> Reply:
    """The recap, which `/recap` asks for too."""

    async def read(loaded: LoadedParty) -> Reply:
        loaded.actor.require(Who.MEMBER)
        return Reply([await in_thread(recap.draw, View.of(loaded), await recaps.catch_up(loaded))])

    return await runner.update_campaign(request, read)
