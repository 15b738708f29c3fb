"""Picking a wound's effect, answering a Fumble, and treating a wound."""

from bot.actions.wounds import PickEffect, Treat, WoundForFumble
from bot.campaign.permissions import Who
from bot.errors import Refusal, Stale, slash
from bot.frontend.buttons.press import Press, handles
from bot.rules.survival import treatment
from bot.service.journal.results import open_ids
from bot.service.load.lookup import Lookup
from bot.service.views.view import View
from bot.ui.cards import collapse, prompts
from bot.ui.kit.controls import ButtonAction
from bot.ui.kit.message import Reply


@handles(ButtonAction.EFFECT, spends=(ButtonAction.EFFECT,))
async def pick_effect(press: Press, wound_id: int) -> Reply:
    def action(find: Lookup) -> PickEffect:
        for patient in find.party.characters:
            if wound_id in open_ids(patient):
                return PickEffect((patient.id,), wound_id, collapse.chosen_effect(press.values[0]))
        raise Stale(f"That wound is gone, or has its effect already. {slash('wound edit')} changes one.")

    return await press.run(PickEffect, action)


@handles(ButtonAction.FUMBLE, spends=(ButtonAction.FUMBLE,))
async def wound_for_fumble(press: Press, seq: int, character_id: int) -> Reply:
    """Gives a character the wound for a check that they fumbled, once."""

    async def action(find: Lookup) -> WoundForFumble:
        check = await find.loaded.journal.entry(seq)
        if check is None or not check.counts:
            raise Stale("That roll was undone.")
        if check.answered_by or character_id in check.answered_for:
            raise Stale(f"That Fumble has had its wound already. {slash('wound add')} gives another.")
        if find.party.character(character_id) is None:
            raise Stale("That character has left the party.")
        return WoundForFumble((character_id,), seq)

    return await press.run(WoundForFumble, action)


@handles(ButtonAction.TREAT)
@handles(ButtonAction.TREAT_HELP, is_an_answer=True)
async def ask_which_wound(press: Press, character_id: int | None = None) -> Reply:
    """Asks which wound to treat. Choosing the help from its menu asks again, with that help."""
    find = Lookup(await press.load_for_reading(Who.MEMBER))
    able = [character for character in find.party.characters if treatment.may_treat(find.party, character)]
    patient = find.presser(able, character_id or press.picked)
    treatment.require_attempt(find.party, patient)
    has_chosen_help = press.route.action is ButtonAction.TREAT_HELP
    help = int(press.values[0]) if has_chosen_help else patient.help_on_hand
    return press.ask(prompts.which_wound(View.of(find.loaded), patient, help))


@handles(ButtonAction.TREAT_WOUND, is_an_answer=True)
async def treat(press: Press, character_id: int, wound_id: int, help: int) -> Reply:
    def action(find: Lookup) -> Treat:
        patient = find.presser((), character_id)
        for wound in patient.wounds:
            if wound.id == wound_id:
                return Treat(character_id, wound.severity, help)
        raise Refusal(f"That wound is gone. {slash('character sheet')} shows the others.")

    return await press.run(Treat, action)
