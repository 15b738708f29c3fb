"""What a GM can do about someone who is silent."""

from bot.actions.orders import FollowOrders
from bot.actions.sheets import EditCharacter
from bot.errors import Stale
from bot.frontend.buttons.press import Press, handles
from bot.rules.table.waiting import waits
from bot.service.load.lookup import ChooseCharacter, Lookup
from bot.service.timers import reminders
from bot.ui.kit.controls import ButtonAction
from bot.ui.kit.message import Reply


@handles(ButtonAction.ACT_FOR_THEM)
async def act_for_them(press: Press, round_or_reminder_id: int) -> Reply:
    """Follows the standing orders of those whom a round or a reminder still waits for."""

    def action(find: Lookup) -> FollowOrders:
        campaign = find.loaded.campaign
        party = find.party
        awaited = [wait for wait in waits(party) if wait.key == f"round:{round_or_reminder_id}"]
        if not awaited:
            awaited = reminders.shown_on(round_or_reminder_id, party, campaign.reminders)
        return FollowOrders(reminders.orders_for(party, awaited), settings=campaign.settings)

    return await press.run(FollowOrders, action)


@handles(ButtonAction.MARK_AWAY)
async def mark_away(press: Press, reminder_id: int) -> Reply:
    """Marks a character away who has not answered their last reminder."""

    def action(find: Lookup) -> EditCharacter:
        find.actor.require_gm("mark someone away from a reminder")
        sent = find.loaded.campaign.reminders
        silent = reminders.silent(sent, reminders.shown_on(reminder_id, find.party, sent))
        if press.picked is not None:
            silent = [character for character in silent if character.id == press.picked]
        if not silent:
            raise Stale("That reminder was out of date: the table no longer waits for them.")
        if len(silent) > 1:
            raise ChooseCharacter(silent)
        return EditCharacter(silent[0].id, {"away": True})

    return await press.run(EditCharacter, action)
