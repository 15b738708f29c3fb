"""Undo and its kin, catching up, and the pages of the log."""

from bot.actions.revisions import Correct, Redo, Undo
from bot.campaign.permissions import Who
from bot.frontend.buttons.routing import handles
from bot.frontend.catching_up import catch_up
from bot.frontend.press import Press
from bot.service import history, previews, revisable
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


@handles(ButtonAction.LOG)
async def turn_page(press: Press, character_id: int, before: int, after: int) -> Reply:
    loaded = await press.look(Who.MEMBER)
    page = await history.page(loaded, loaded.party.character(character_id), before=before or END, after=after)
    return Reply(redraw=log.page(loaded.view, page))
