"""The buttons of a paused rest, and of the question before one that would heal nobody."""

from bot.actions.rest import BreakCamp, ContinueRest, MakeCamp
from bot.errors import Stale, slash
from bot.frontend.buttons.press import Press, handles
from bot.service.load.lookup import Lookup
from bot.ui.kit.controls import ButtonAction
from bot.ui.kit.message import Reply


@handles(ButtonAction.CONTINUE, ButtonAction.BREAK, spends=(ButtonAction.CONTINUE, ButtonAction.BREAK))
async def settle_pause(press: Press, pause_id: int) -> Reply:
    kind = ContinueRest if press.route.action is ButtonAction.CONTINUE else BreakCamp

    def action(find: Lookup) -> ContinueRest | BreakCamp:
        if not ((paused := find.party.scene.rest) and paused.id == pause_id):
            raise Stale(
                f"That card was out of date: the rest has moved on. {slash('status')} shows where things stand."
            )
        return kind()

    return await press.run(kind, action)


@handles(ButtonAction.REST_NOW, ButtonAction.REST_TOMORROW, is_an_answer=True)
async def confirm_rest(press: Press, asked_id: int) -> Reply:
    def action(find: Lookup) -> MakeCamp:
        asked = find.loaded.campaign.asked_rest
        if asked is None or asked.id != asked_id or asked.clock != find.party.scene.clock:
            raise Stale(
                f"That question is out of date: it was answered, or time has moved on. Use {slash('rest')} again."
            )
        tomorrow = press.route.action is ButtonAction.REST_TOMORROW
        return MakeCamp(asked.camp, asked.without, days_ahead=1 if tomorrow else 0 if asked.tonight else None)

    return await press.run(MakeCamp, action)
