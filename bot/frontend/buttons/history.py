"""Undo and its kin, catching up, and the pages of the log."""

from bot.actions.revisions import Correct, Redo, Undo
from bot.campaign.permissions import Who
from bot.errors import Refusal
from bot.frontend.buttons.press import Press, handles
from bot.rules.terms import DamageType, Pool
from bot.service.load.loading import LoadedParty, Request
from bot.service.load.lookup import Lookup
from bot.service.revise import revisable, typed
from bot.service.revise.typed import TypedCorrection
from bot.service.run.runner import Runner
from bot.service.threads import in_thread
from bot.service.views import history, recaps
from bot.service.views.view import View
from bot.ui.cards import correction_form
from bot.ui.kit.controls import ButtonAction
from bot.ui.kit.message import Reply
from bot.ui.screens import log, recap


@handles(ButtonAction.UNDO)
async def undo_entry(press: Press, seq: int) -> Reply:
    return await press.run(Undo, lambda find: revisable.undo_of(find.loaded, seq, by_button=True))


@handles(ButtonAction.REDO)
async def redo_entry(press: Press, seq: int) -> Reply:
    return await press.run(Redo, lambda _: Redo(entry=seq))


@handles(ButtonAction.CORRECT_FORM)
async def correct(press: Press, seq: int, mark: int) -> Reply:
    """Corrects an entry by the fields of its form that were changed."""

    async def action(find: Lookup) -> Correct:
        _, said, attackers = await typed.form_values(find, seq)
        shown = correction_form.as_shown(said, attackers)
        if mark != correction_form.mark_of(shown):
            raise Refusal(f"Entry {seq} was corrected since that form opened, so nothing changed now. Open it again.")
        sent = {field: press.field(field).strip() for field in shown}
        changed = {field: value for field, value in sent.items() if value != shown[field]}
        # "by" only says whose blow is meant, and corrects nothing.
        if all(field == "by" for field in changed):
            raise Refusal("That is what it says already. Change what was wrong before you send the form.")
        return await _correction_of(changed).of_entry(find, seq)

    return await press.run(Correct, action)


@handles(ButtonAction.CATCH_UP)
async def show_recap(press: Press) -> Reply:
    return await catch_up(press.dispatcher.runner, press.request)


@handles(ButtonAction.RECAP_AGAIN)
async def show_recap_again(press: Press, after: int) -> Reply:
    loaded = await press.load_for_reading(Who.MEMBER)
    view = View.of(loaded)
    missed = await recaps.since(loaded, after)
    return Reply([await in_thread(recap.draw, view, missed)])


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


def _correction_of(changed: dict[str, str]) -> TypedCorrection:
    """Reads the changed fields of a form. If the one for who takes half was emptied, nobody does."""
    half = changed.get("half")
    return TypedCorrection(
        amount=changed.get("amount"),
        target=changed.get("target"),
        type=DamageType(changed["type"]) if changed.get("type") else None,
        flux=changed.get("flux"),
        half="none" if half == "" else half,
        pool=Pool(changed["pool"]) if changed.get("pool") else None,
        by=changed.get("by"),
    )
