"""Undo, catching up, and the pages of the log."""

from bot.actions.revisions import Undo
from bot.campaign.permissions import Who
from bot.frontend.buttons.routing import handles
from bot.frontend.catching_up import catch_up
from bot.frontend.press import Press
from bot.service import history, undo
from bot.store.journal import END
from bot.ui import log
from bot.ui.controls import ButtonAction
from bot.ui.message import Reply


@handles(ButtonAction.UNDO)
async def undo_entry(press: Press, seq: int) -> Reply:
    return await press.run(Undo, lambda find: undo.latest_or(find, seq))


@handles(ButtonAction.CATCH_UP)
async def show_recap(press: Press) -> Reply:
    return await catch_up(press.dispatcher.runner, press.request)


@handles(ButtonAction.LOG)
async def turn_page(press: Press, character_id: int, before: int, after: int) -> Reply:
    loaded = await press.look(Who.MEMBER)
    page = await history.page(loaded, loaded.party.character(character_id), before=before or END, after=after)
    return Reply(redraw=log.page(loaded.view, page))
