"""The buttons of a collapse card."""

from bot.actions.death import LeaveBehind
from bot.actions.fatigue import GiveCare, MarkNeeds
from bot.actions.rescue import GiveDie
from bot.campaign.permissions import Who
from bot.errors import Stale
from bot.frontend.buttons.press import Press, handles
from bot.rules.ability import can_act
from bot.rules.health import rescue
from bot.rules.state import Character, Party
from bot.rules.survival.fatigue import Marks
from bot.rules.terms import Flux
from bot.service.journal.results import open_ids
from bot.service.load.lookup import Lookup
from bot.service.views.view import View
from bot.ui.cards import collapse
from bot.ui.kit.controls import ButtonAction
from bot.ui.kit.message import Reply


@handles(ButtonAction.GIVE)
async def give(press: Press, rescue_id: int, flux_index: int) -> Reply:
    """Gives a die toward the rescue of a downed character."""

    def action(find: Lookup) -> GiveDie:
        downed = collapsed(find.party, rescue_id)
        by_gm = find.actor.is_gm
        helper = find.presser(rescue.helpers(find.party, downed, by_gm=by_gm), press.picked)
        flux = list(Flux)[flux_index]
        return GiveDie(helper.id, downed.id, flux, by_gm)

    return await press.run(GiveDie, action)


@handles(ButtonAction.CARE)
async def care(press: Press, exhaustion_id: int) -> Reply:
    """Has someone care for an exhausted character. If nobody is able to, a GM's press marks the care as given."""

    def action(find: Lookup) -> GiveCare | MarkNeeds:
        patient = collapsed(find.party, exhaustion_id)
        if patient.exhaustion and patient.exhaustion.cared_for:
            raise Stale(f"{patient.name} is already being cared for.")
        able = [character for character in find.party.characters if can_act(character)]
        if find.actor.is_gm and not able:
            return MarkNeeds((patient.id,), Marks(care=True))
        carer = find.presser(able, press.picked)
        return GiveCare(carer.id, patient.id)

    return await press.run(GiveCare, action)


@handles(ButtonAction.LEAVE)
async def leave_behind(press: Press, collapse_id: int) -> Reply:
    def action(find: Lookup) -> LeaveBehind:
        character = collapsed(find.party, collapse_id)
        return LeaveBehind((character.id,))

    return await press.run(LeaveBehind, action)


@handles(ButtonAction.OPEN)
async def open_card(press: Press) -> Reply:
    """Posts a card for the one character who was chosen from a menu."""
    view = View.of(await press.load_for_reading(Who.MEMBER))
    character = view.party.character(int(press.values[0]))
    if character is None or not open_ids(character):
        raise Stale("That menu was out of date: they need no help any more.")
    return Reply([collapse.draw(view, collapse.only_for(character), None)])


def collapsed(party: Party, collapse_id: int) -> Character:
    """The character whose rescue or exhaustion has this id. It raises Stale if that is over."""
    for character in party.characters:
        if collapse.collapse_id(character, lambda id: id == collapse_id):
            return character
    raise Stale("That card was out of date: what it asked for is over. Nothing was spent.")
