"""The buttons that settle a channel or an erasure."""

from bot.actions.party import TakeChannelBack
from bot.campaign.permissions import Who
from bot.errors import Stale, slash
from bot.frontend.buttons.press import Press, handles
from bot.service.admin import places, privacy
from bot.service.load.lookup import Lookup
from bot.ui.cards import prompts
from bot.ui.kit.controls import ButtonAction
from bot.ui.kit.message import Message, Reply
from bot.ui.kit.text import bold


@handles(ButtonAction.DELETE_FORM)
async def delete_party(press: Press) -> Reply:
    """Deletes the party, if the GM has typed its name into the form."""
    loaded = await press.load_for_reading(Who.GM)
    privacy.require_name(loaded, press.field("name"))
    async with press.dispatcher.live_messages.closed_after(loaded):
        await privacy.delete_party(press.dispatcher.runner.db, loaded)
    gone = Message(f"🗑️ {bold(loaded.campaign.name)} is deleted, with its whole log. `/party create` starts anew.")
    return Reply([gone], fallback=gone)


@handles(ButtonAction.GIVE_BACK, spends=(ButtonAction.GIVE_BACK,))
async def give_channel_back(press: Press, taken_by: int) -> Reply:
    """Links this channel to its earlier party again, if the party that took it still has it."""

    async def action(_: Lookup) -> TakeChannelBack:
        holder = await places.party_at(press.dispatcher.runner.db, press.request)
        if holder != taken_by:
            raise Stale(f"This channel has changed hands since. {slash('party link')} gives it to a party.")
        return TakeChannelBack(press.request.channel)

    return await press.run(TakeChannelBack, action)


@handles(ButtonAction.FORGET)
async def forget(press: Press) -> Reply:
    """Removes the presser from every party of the server."""
    for party in await privacy.forget(press.dispatcher.runner, press.request):
        press.dispatcher.live_messages.redraw_soon(party)
    press.dispatcher.scheduler.wake_at(press.request.now)
    return Reply(redraw=prompts.forgotten())
