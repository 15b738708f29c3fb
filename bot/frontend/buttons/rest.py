"""The buttons of a paused rest, and of the questions before a rest or a journey."""

from msgspec.structs import replace

from bot.actions.clock import Travel, travel_of
from bot.actions.rest import BreakCamp, ContinueRest, MakeCamp
from bot.errors import Stale, slash
from bot.frontend.buttons.press import Press, handles
from bot.service.load.lookup import Lookup
from bot.ui.kit.controls import ButtonAction
from bot.ui.kit.message import Reply


@handles(ButtonAction.CONTINUE, ButtonAction.BREAK, spends=(ButtonAction.CONTINUE, ButtonAction.BREAK))
async def settle_pause(press: Press, pause_id: int) -> Reply:
    """Goes on with a paused rest, or breaks camp."""
    kind = ContinueRest if press.route.action is ButtonAction.CONTINUE else BreakCamp

    def action(find: Lookup) -> ContinueRest | BreakCamp:
        paused = find.party.scene.rest
        if paused is None or paused.id != pause_id:
            raise Stale(
                f"That card was out of date: the rest has moved on. {slash('status')} shows where things stand."
            )
        return kind()

    return await press.run(kind, action)


@handles(ButtonAction.REST_NOW, ButtonAction.REST_TOMORROW, is_an_answer=True)
async def confirm_rest(press: Press, asked_id: int) -> Reply:
    """Begins the rest that a GM was asked about, either as they first meant it or tomorrow night."""

    def action(find: Lookup) -> MakeCamp:
        asked = find.loaded.campaign.asked_rest
        if asked is None or asked.id != asked_id or asked.clock != find.party.scene.clock:
            raise Stale(
                f"That question is out of date: it was answered, or time has moved on. Use {slash('rest')} again."
            )
        if press.route.action is ButtonAction.REST_TOMORROW:
            days_ahead = 1
        elif asked.tonight:
            days_ahead = 0
        else:
            days_ahead = None
        return MakeCamp(asked.camp, asked.without, days_ahead=days_ahead, note=asked.note)

    return await press.run(MakeCamp, action)


@handles(ButtonAction.SPEND_THE_NIGHTS, is_an_answer=True)
async def spend_the_nights(press: Press, asked_id: int, danger: int | None = None) -> Reply:
    """Passes the time that a GM was asked about, with camps at this danger, or with none."""

    def action(find: Lookup) -> Travel:
        asked = find.loaded.campaign.asked_journey
        if asked is None or asked.id != asked_id or asked.clock != find.party.scene.clock:
            raise Stale(
                f"That question is out of date: it was answered, or time has moved on. Use {slash('time pass')} again."
            )
        find.loaded.campaign.asked_journey = None
        return replace(travel_of(asked), danger=danger)

    return await press.run(Travel, action)
