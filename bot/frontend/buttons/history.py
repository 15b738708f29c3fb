"""Undo and its kin, catching up, and the pages of the log."""

from functools import partial

from bot.actions.revisions import Correct, Redo, Undo
from bot.campaign.permissions import Who
from bot.frontend.answer.catching_up import catch_up, show_again
from bot.frontend.buttons.press import Press
from bot.frontend.buttons.routing import handles
from bot.service.revise import previews, revisable
from bot.service.threads import off_the_loop
from bot.service.views import history
from bot.store.journal import END
from bot.ui import log
from bot.ui.controls import ButtonAction
from bot.ui.message import Reply


@handles(ButtonAction.UNDO)
async def undo_entry(press: Press, seq: int) -> Reply:
    return await press.run(Undo, lambda find: revisable.undo_of(find.loaded, seq))


@handles(ButtonAction.REDO)
async def redo_entry(press: Press, seq: int) -> Reply:
    return await press.run(Redo, lambda _: Redo(entry=seq))


@handles(ButtonAction.CONFIRM)
async def confirm(press: Press, preview_id: int) -> Reply:
    return await press.run(Correct, lambda find: previews.confirmation(find.loaded, preview_id))


@handles(ButtonAction.CATCH_UP)
async def show_recap(press: Press) -> Reply:
    return await catch_up(press.dispatcher.runner, press.request)


@handles(ButtonAction.RECAP_AGAIN)
async def show_recap_again(press: Press, after: int) -> Reply:
    return await show_again(press.dispatcher.runner, press.request, after)


@handles(ButtonAction.LOG)
async def turn_page(press: Press, character_id: int, before: int, after: int) -> Reply:
    loaded = await press.look(Who.MEMBER)
    about = await history.creature_with_id(loaded, character_id)
    page = await history.page(loaded, about, before=before or END, after=after)
    return Reply(redraw=await off_the_loop(partial(log.page, loaded.view, page), when=loaded.is_large(page.entries)))
