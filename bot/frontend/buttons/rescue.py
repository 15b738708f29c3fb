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
async def give(press: Press, rescue_id: int, flux: int) -> Reply:
    def action(find: Lookup) -> GiveDie:
        downed, by_gm = collapsed(find.party, rescue_id), find.actor.is_gm
        helper = find.presser(rescue.helpers(find.party, downed, by_gm=by_gm), press.picked)
        return GiveDie(helper.id, downed.id, list(Flux)[flux], by_gm)

    return await press.run(GiveDie, action)


@handles(ButtonAction.CARE)
async def care(press: Press, exhaustion_id: int) -> Reply:
    def action(find: Lookup) -> GiveCare | MarkNeeds:
        patient = collapsed(find.party, exhaustion_id)
        if patient.exhaustion and patient.exhaustion.cared_for:
            raise Stale(f"{patient.name} is already being cared for.")
        able = [character for character in find.party.characters if can_act(character)]
        if find.actor.is_gm and not able:
            return MarkNeeds((patient.id,), Marks(care=True))
        return GiveCare(find.presser(able, press.picked).id, patient.id)

    return await press.run(GiveCare, action)


@handles(ButtonAction.LEAVE)
async def leave_behind(press: Press, collapse_id: int) -> Reply:
    return await press.run(LeaveBehind, lambda find: LeaveBehind((collapsed(find.party, collapse_id).id,)))


@handles(ButtonAction.OPEN)
async def open_card(press: Press) -> Reply:
    view = View.of(await press.load_for_reading(Who.MEMBER))
    character = view.party.character(int(press.values[0]))
    if character is None or not open_ids(character):
        raise Stale("That menu was out of date: they need no help any more.")
    return Reply([collapse.draw(view, collapse.only_for(character), None)])


def collapsed(party: Party, id: int) -> Character:
    for character in party.characters:
        if collapse.collapse_id(character, id.__eq__):
            return character
    raise Stale("That card was out of date: what it asked for is over. Nothing was spent.")
