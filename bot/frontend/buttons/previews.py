"""Confirming or cancelling the preview of a revision or an import."""

from bot.actions.imports import ImportParty
from bot.actions.revisions import Undo
from bot.campaign.permissions import Who
from bot.errors import Stale
from bot.frontend.buttons.press import Press, handles
from bot.service.admin import imports
from bot.service.load.loading import LoadedParty
from bot.service.revise import previews
from bot.ui.kit.controls import ButtonAction
from bot.ui.kit.message import Message, Reply


@handles(ButtonAction.CONFIRM, is_an_answer=True)
async def confirm(press: Press, preview_id: int) -> Reply:
    """Carries out the undo, redo or correction that was previewed."""
    return await press.run(Undo, lambda find: previews.confirmation(find.loaded, preview_id))


@handles(ButtonAction.CONFIRM_IMPORT, is_an_answer=True)
async def confirm_import(press: Press, preview_id: int) -> Reply:
    return await press.run(ImportParty, lambda find: imports.confirmed(find.loaded, preview_id))


@handles(ButtonAction.CANCEL, is_an_answer=True)
async def cancel(press: Press, preview_id: int) -> Reply:
    def withdraw(loaded: LoadedParty) -> Reply:
        loaded.actor.require(Who.MEMBER)
        was_waiting = previews.withdraw(loaded, preview_id) or imports.withdraw(loaded, preview_id)
        if not was_waiting:
            raise Stale("That preview was answered already, or is out of date. Nothing changed now.")
        return Reply(redraw=Message("☑️ Cancelled. Nothing changed."))

    return await press.dispatcher.runner.update_campaign(press.request, withdraw)
