"""The board's buttons, and those that settle a sheet, a channel or an erasure."""

from bot.actions.healing import FillPools
from bot.actions.party import TakeChannelBack
from bot.actions.sheets import EditCharacter
from bot.campaign.permissions import Who
from bot.errors import Stale
from bot.frontend.buttons.press import Press, handles
from bot.rules import sheets
from bot.rules.sheets import Edited
from bot.service.admin import places, privacy
from bot.service.load.lookup import Lookup
from bot.service.revise import revisable
from bot.service.views import history
from bot.service.views.view import View
from bot.ui import status
from bot.ui.cards import prompts
from bot.ui.controls import ButtonAction
from bot.ui.message import Message, Reply
from bot.ui.text import bold


@handles(ButtonAction.SHEET)
async def my_sheet(press: Press) -> Reply:
    find = Lookup(await press.load_for_reading(Who.MEMBER))
    own = find.actor.characters
    return press.ask(
        status.sheet(View.of(find.loaded), own[0] if own else find.presser(find.party.characters, press.picked))
    )


@handles(ButtonAction.DELETE_FORM)
async def delete_party(press: Press) -> Reply:
    loaded = await press.load_for_reading(Who.GM)
    privacy.require_name(loaded, press.field("name"))
    async with press.dispatcher.live_messages.closed_after(loaded.stored.id):
        await privacy.delete_party(press.dispatcher.runner.db, loaded)
    gone = Message(f"🗑️ {bold(loaded.campaign.name)} is deleted, with its whole log. `/party create` starts anew.")
    return Reply([gone], fallback=gone)


@handles(ButtonAction.FILL)
async def fill_pools(press: Press, seq: int) -> Reply:
    async def action(find: Lookup) -> FillPools:
        entry = await revisable.entry_at(find.loaded, seq)
        edits = [step for step in entry.steps if isinstance(step, Edited) and sheets.is_as_edited(find.party, step)]
        pools = tuple((edit.creature, pool) for edit in edits for pool in edit.was_full)
        if entry.undone_by or entry.dropped or not pools:
            raise Stale("That offer is out of date: the pools have changed since. /heal fills one.")
        if await history.lowered_a_maximum(find.loaded, pools[0][0], before=seq):
            find.actor.require_gm("fill a pool whose maximum was lowered before")
        return FillPools(seq, pools)

    return await press.run(FillPools, action)


@handles(ButtonAction.KEEP_ATTRIBUTES)
async def keep_attributes(press: Press, seq: int) -> Reply:
    async def action(find: Lookup) -> EditCharacter:
        entry = await revisable.entry_at(find.loaded, seq)
        edit = entry.steps[0]
        if entry.undone_by or not (isinstance(edit, Edited) and (lost := sheets.still_lost(find.party, edit))):
            raise Stale("That offer is out of date: the sheet has changed since. /character edit sets attributes.")
        character = find.presser((), edit.creature)
        return EditCharacter(character.id, {"attributes": dict(sorted((lost | character.attributes).items()))})

    return await press.run(EditCharacter, action)


@handles(ButtonAction.GIVE_BACK, spends=(ButtonAction.GIVE_BACK,))
async def give_channel_back(press: Press, taken_by: int) -> Reply:
    async def action(_: Lookup) -> TakeChannelBack:
        if await places.party_at(press.dispatcher.runner.db, press.request) != taken_by:
            raise Stale("This channel has changed hands since. /party link gives it to a party.")
        return TakeChannelBack(press.request.channel)

    return await press.run(TakeChannelBack, action)


@handles(ButtonAction.FORGET)
async def forget(press: Press) -> Reply:
    for party in await privacy.forget(press.dispatcher.runner, press.request):
        press.dispatcher.live_messages.redraw_soon(party)
    press.dispatcher.scheduler.wake_at(press.request.now)
    return Reply(redraw=prompts.forgotten())
