"""The board's buttons, and the form that deletes a party."""

from bot.campaign.permissions import Who
from bot.frontend import board
from bot.frontend.buttons.routing import handles
from bot.frontend.press import Press
from bot.service import privacy, subjects
from bot.service.lookup import Lookup
from bot.service.subjects import PinnedBoard
from bot.store import live_messages
from bot.ui import status
from bot.ui.controls import ButtonAction
from bot.ui.message import Message, Reply
from bot.ui.text import bold


@handles(ButtonAction.SHEET)
async def my_sheet(press: Press) -> Reply:
    find = Lookup(await press.look(Who.MEMBER))
    own = find.actor.characters
    return press.ask(
        status.sheet(find.loaded.view, own[0] if own else find.presser(find.party.characters, press.picked))
    )


@handles(ButtonAction.DELETE_FORM)
async def delete_party(press: Press) -> Reply:
    loaded, db = await press.look(Who.GM), press.dispatcher.runner.db
    privacy.require_name(loaded, press.field("name"))
    posted = await live_messages.open_in(db, loaded.stored.id)
    await privacy.delete_party(db, loaded)
    for each in posted:
        if isinstance(subjects.parse(each.subject), PinnedBoard):
            await board.take_down(press.client, each)
    gone = Message(f"🗑️ {bold(loaded.campaign.name)} is deleted, with its whole log. `/party create` starts anew.")
    return Reply([gone], fallback=gone)
