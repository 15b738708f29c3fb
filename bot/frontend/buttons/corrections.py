"""The Correct form: sending it, and opening it again after a slip."""

from bot.actions.revisions import Correct
from bot.campaign.permissions import NeedsGm, Who
from bot.errors import Expired, Refusal, Stale
from bot.frontend.buttons.press import Press, handles
from bot.rules.terms import DamageType, Pool
from bot.service.load.loading import LoadedParty, NoParty
from bot.service.load.lookup import Lookup
from bot.service.revise import typed
from bot.service.revise.typed import TypedCorrection
from bot.service.views.view import View
from bot.ui import replies
from bot.ui.cards import correction_form
from bot.ui.kit.controls import ButtonAction
from bot.ui.kit.message import Reply


@handles(ButtonAction.CORRECT_FORM)
async def correct(press: Press, seq: int, mark: int, opened_after: int = 0) -> Reply:
    """Corrects an entry by the fields of its form that were changed. If that is refused, they are kept."""
    changed: dict[str, str] = {}

    async def action(find: Lookup) -> Correct:
        shown = await _as_it_opened(find, seq, opened_after)
        sent = {field: press.field(field).strip() for field in shown}
        if mark != correction_form.mark_of(shown):
            raise Refusal(f"Entry {seq} was corrected since that form opened, so nothing changed now. Open it again.")
        changed.update({field: value for field, value in sent.items() if value != shown[field]})
        # "by" only says whose blow is meant, and corrects nothing.
        if all(field == "by" for field in changed):
            raise Refusal("That is what it says already. Change what was wrong before you send the form.")
        return await _correction_of(changed).of_entry(find, seq)

    def keep_the_draft(loaded: LoadedParty) -> None:
        loaded.campaign.seats[loaded.actor.member or 0].correction_drafts = {seq: changed}

    try:
        return await press.run(Correct, action)
    except (Expired, NoParty, NeedsGm, Stale):
        # These are no mistakes in what was typed.
        raise
    except Refusal as refusal:
        if changed:
            await press.dispatcher.runner.update_campaign(press.request, keep_the_draft)
            (answer,) = replies.refusal(refusal).messages
            return Reply([correction_form.another_try(answer, press.route.party, seq)])
        raise


@handles(ButtonAction.CORRECT_AGAIN)
async def open_again(press: Press, seq: int) -> Reply:
    loaded = await press.load_for_reading(Who.GM)
    draft = loaded.campaign.seats[loaded.actor.member or 0].correction_drafts.get(seq, {})
    said = await typed.form_values(Lookup(loaded), seq)
    return Reply(form=correction_form.draw(View.of(loaded), *said, draft))


async def _as_it_opened(find: Lookup, seq: int, opened_after: int) -> dict[str, str]:
    """The form's fields, in the names that creatures had when it opened."""
    party_then = await find.loaded.journal.party_after(opened_after) if opened_after else find.party
    _, said, attackers = await typed.form_values(find.within(party_then), seq)
    return correction_form.as_shown(said, attackers)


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
