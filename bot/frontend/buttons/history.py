"""Undo and Redo, catching up, and the pages of the log."""

from bot.actions.revisions import Redo, Undo
from bot.campaign.permissions import Who
from bot.frontend.buttons.press import Press, handles
from bot.service.load.loading import LoadedParty, Request
from bot.service.revise import revisable
from bot.service.run.runner import Runner
from bot.service.threads import in_thread
from bot.service.views import history, recaps
from bot.service.views.view import View
from bot.ui.kit.controls import ButtonAction
from bot.ui.kit.message import Reply
from bot.ui.screens import log, recap, recap_pages


@handles(ButtonAction.UNDO)
async def undo_entry(press: Press, seq: int) -> Reply:
    return await press.run(Undo, lambda find: revisable.undo_of(find.loaded, seq))


@handles(ButtonAction.REDO)
async def redo_entry(press: Press, seq: int) -> Reply:
    return await press.run(Redo, lambda _: Redo(entry=seq))


@handles(ButtonAction.CATCH_UP)
async def show_recap(press: Press) -> Reply:
    return await catch_up(press.dispatcher.runner, press.request)


@handles(ButtonAction.RECAP_AGAIN)
async def show_recap_again(press: Press, after: int) -> Reply:
    loaded = await press.load_for_reading(Who.MEMBER)
    view = View.of(loaded)
    missed = await recaps.since(loaded, after)
    return Reply([await in_thread(recap.draw, view, missed)])


@handles(ButtonAction.EARLIER)
async def show_earlier(press: Press, start: int, part: int, before: int) -> Reply:
    """Shows the lines of a recap that came before those on the pressed message, which stays."""
    loaded = await press.load_for_reading(Who.MEMBER)
    missed = await recaps.since(loaded, start)
    return Reply([await in_thread(recap_pages.earlier_page, View.of(loaded), missed, recap_pages.Part(part), before)])


@handles(ButtonAction.LOG)
async def turn_page(press: Press, character_id: int, before: int, after: int) -> Reply:
    loaded = await press.load_for_reading(Who.MEMBER)
    about = await history.creature_with_id(loaded, character_id)
    page = await history.page(loaded, about, before=before, after=after)
    return Reply(redraw=await in_thread(log.page, View.of(loaded), page))


async def catch_up(runner: Runner, request: Request) -> Reply:
    """Shows someone what they have missed, and notes that they have read it. `/recap` asks for this too."""

    async def read(loaded: LoadedParty) -> Reply:
        loaded.actor.require(Who.MEMBER)
        view = View.of(loaded)
        missed = await recaps.catch_up(loaded)
        return Reply([await in_thread(recap.draw, view, missed)])

    return await runner.update_campaign(request, read)
