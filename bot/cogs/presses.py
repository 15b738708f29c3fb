"""What each button, menu and form does. They are routed by id alone, so all of them outlive restarts."""

from collections.abc import Awaitable, Callable

from discord import Interaction, InteractionType
from discord.ext.commands import Cog

from bot.cogs.desk import Commands
from bot.cogs.looking import catch_up
from bot.cogs.press import Press
from bot.cogs.responder import custom_id
from bot.errors import Refusal, Stale
from bot.rules import rest, treatment
from bot.rules.names import key
from bot.rules.terms import DamageType, Flux
from bot.service import health, history, resting, rounds, undo
from bot.service.table import Table, Who
from bot.store import erasure
from bot.store.journal import END
from bot.ui import cards, log, status
from bot.ui.cards import collapse, prompts
from bot.ui.cards.round import spend_menu
from bot.ui.controls import Do, Route
from bot.ui.message import Message, Reply
from bot.ui.text import bold


class Presses(Commands):
    @Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type not in (InteractionType.component, InteractionType.modal_submit):
            return

        async def work() -> Reply:
            try:
                route = Route.parse(custom_id(interaction))
            except ValueError:
                raise Refusal("I don’t know that button. /recap has the ones that work now.") from None
            press = Press(self.desk, interaction, route)
            return await press.handle(_HANDLERS[route.do](press, *route.ids))

        await self.desk.answer(interaction, work)


async def _undo(press: Press, seq: int) -> Reply:
    return await press.act(Who.ANYONE, lambda table: undo.undo(table, seq))


async def _give(press: Press, rescue_id: int, flux: int) -> Reply:
    return await press.act(Who.MEMBER, lambda table: health.give_die(table, rescue_id, list(Flux)[flux], press.picked))


async def _care(press: Press, exhaustion_id: int) -> Reply:
    return await press.act(Who.MEMBER, lambda table: health.give_care(table, exhaustion_id, press.picked))


async def _leave_behind(press: Press, collapse_id: int) -> Reply:
    return await press.act(Who.GM, lambda table: health.leave_behind(table, collapse_id))


async def _pick_effect(press: Press, wound_id: int) -> Reply:
    choices = collapse.chosen_effect(press.values[0])
    return await press.act(Who.GM, lambda table: health.pick_effect(table, wound_id, choices))


async def _open_card(press: Press) -> Reply:
    table = await press.look(Who.MEMBER)
    character = table.party.character(int(press.values[0]))
    if character is None or not collapse.open_ids(character):
        raise Stale("That menu was out of date: they need no help any more.")
    return Reply([cards.draw(table.view, collapse.just_for(character))], table=table)


async def _continue_rest(press: Press, pause_id: int) -> Reply:
    return await press.act(Who.GM, lambda table: rest.resume(table.play, resting.paused(table, pause_id)))


async def _break_camp(press: Press, pause_id: int) -> Reply:
    return await press.act(Who.GM, lambda table: rest.break_camp(table.play, resting.paused(table, pause_id)))


async def _confirm_rest(press: Press, asked_id: int) -> Reply:
    tomorrow = press.route.do is Do.REST_TOMORROW
    return await press.act(Who.GM, lambda table: resting.confirm(table, asked_id, tomorrow=tomorrow))


async def _ask_which_wound(press: Press, character_id: int | None = None) -> Reply:
    table = await press.look(Who.MEMBER)
    able = [character for character in table.party.characters if treatment.may_treat(table.party, character)]
    patient = table.presser(able, character_id or press.picked)
    treatment.require_attempt(table.party, patient)
    help = int(press.values[0]) if press.route.do is Do.TREAT_HELP else patient.help_on_hand
    return press.ask(prompts.which_wound(table.view, patient, help))


async def _treat(press: Press, character_id: int, wound_id: int, help: int) -> Reply:
    return await press.act(Who.MEMBER, lambda table: health.treat_wound(table, character_id, wound_id, help))


async def _roll_flux(press: Press, round_id: int) -> Reply:
    return await press.act(Who.MEMBER, lambda table: rounds.roll_flux(table, round_id, press.picked))


async def _ask_which_dice(press: Press, round_id: int) -> Reply:
    table = await press.look(Who.MEMBER)
    return press.ask(spend_menu(table.view, round_id, rounds.spender(table, round_id, press.picked)))


async def _spend(press: Press, round_id: int, character_id: int, mark: int) -> Reply:
    positions = list(map(int, press.values))
    return await press.act(Who.MEMBER, lambda table: rounds.spend(table, round_id, character_id, mark, positions))


async def _done(press: Press, round_id: int) -> Reply:
    return await press.act(Who.MEMBER, lambda table: rounds.finish(table, round_id, press.picked))


async def _next_round(press: Press, round_id: int) -> Reply:
    return await press.act(Who.GM, lambda table: rounds.next_round(table, round_id))


async def _ask_how_to_apply(press: Press, seq: int) -> Reply:
    table = await press.look(Who.GM)
    roll = await health.open_roll(table, seq)
    targets = [*(enemy for enemy in table.party.enemies if enemy.hp), *(c for c in table.party.characters if c.present)]
    return Reply(form=prompts.how_to_apply(table.stored.id, seq, roll, targets))


async def _apply(press: Press, seq: int) -> Reply:
    target, type, flux = (press.field(name) for name in ("target", "type", "flux"))

    async def action(table: Table) -> None:
        await health.apply_roll(table, seq, target, DamageType(type or "normal"), Flux(flux) if flux else None)

    return await press.act(Who.GM, action)


async def _wound_for_fumble(press: Press, seq: int, character_id: int) -> Reply:
    return await press.act(Who.GM, lambda table: health.wound_for_fumble(table, seq, character_id))


async def _my_sheet(press: Press) -> Reply:
    table = await press.look(Who.MEMBER)
    own = table.characters_of(table.member)
    return press.ask(status.sheet(table.view, own[0] if own else table.presser(table.party.characters, press.picked)))


async def _catch_up(press: Press) -> Reply:
    return await catch_up(press.desk, press.request)


async def _turn_page(press: Press, character_id: int, before: int, after: int) -> Reply:
    table = await press.look(Who.MEMBER)
    page = await history.page(table, table.party.character(character_id), before=before or END, after=after)
    return Reply(redraw=log.page(table.view, page))


async def _delete_party(press: Press) -> Reply:
    table = await press.look(Who.GM)
    if key(press.field("name")) != key(table.campaign.name):
        raise Refusal(f"That is not the party’s name, so nothing was deleted. It is called {table.campaign.name}.")
    await erasure.delete_party(press.desk.service.db, table.stored.id)
    await press.desk.boards.take_down(table.campaign.board)
    gone = Message(f"🗑️ {bold(table.campaign.name)} is deleted, with its whole log. `/party create` starts anew.")
    return Reply([gone], fallback=gone)


_HANDLERS: dict[Do, Callable[..., Awaitable[Reply]]] = {
    Do.UNDO: _undo,
    Do.GIVE: _give,
    Do.CARE: _care,
    Do.LEAVE: _leave_behind,
    Do.EFFECT: _pick_effect,
    Do.OPEN: _open_card,
    Do.CONTINUE: _continue_rest,
    Do.BREAK: _break_camp,
    Do.REST_NOW: _confirm_rest,
    Do.REST_TOMORROW: _confirm_rest,
    Do.TREAT: _ask_which_wound,
    Do.TREAT_HELP: _ask_which_wound,
    Do.TREAT_WOUND: _treat,
    Do.ROLL_FLUX: _roll_flux,
    Do.SPEND: _ask_which_dice,
    Do.SPEND_DICE: _spend,
    Do.DONE: _done,
    Do.NEXT_ROUND: _next_round,
    Do.APPLY: _ask_how_to_apply,
    Do.APPLY_FORM: _apply,
    Do.FUMBLE: _wound_for_fumble,
    Do.SHEET: _my_sheet,
    Do.CATCH_UP: _catch_up,
    Do.LOG: _turn_page,
    Do.DELETE_FORM: _delete_party,
}
