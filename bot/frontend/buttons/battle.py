"""The buttons of a round card, each bound to its own round, and applying a roll as damage."""

from bot.actions.battle import EndBattle, FinishRound, NextRound, RollFlux, SpendFlux
from bot.actions.damage import ApplyRoll
from bot.actions.enemies import RevealEnemies
from bot.campaign.permissions import Who
from bot.errors import Refusal, Stale, slash
from bot.frontend.buttons.press import Press, handles
from bot.rules.ability import require_able, takes_part
from bot.rules.combat import battle, reserves
from bot.rules.health.checks import DiceRolled
from bot.rules.state import Character
from bot.rules.terms import DamageType, Flux
from bot.service.load.lookup import ChooseCharacter, Lookup
from bot.service.views.view import View
from bot.ui.cards import panel, prompts, round
from bot.ui.kit.controls import ButtonAction
from bot.ui.kit.message import Reply


@handles(ButtonAction.ROLL_FLUX)
async def roll_flux(press: Press, round_id: int) -> Reply:
    """Rolls if that is due, and opens the panel of someone who has a skill or item."""
    find = Lookup(await press.load_for_reading(Who.MEMBER))
    theirs = [each for each in fighters(find, round_id) if find.actor.is_gm or find.actor.owns(each)]
    is_tracked = find.party.rules.flux.dice == "tracked"
    due = [each for each in theirs if is_tracked and not each.hand.rolled]
    try:
        character = find.presser(due or [each for each in theirs if each.skills_and_items], press.picked)
    except ChooseCharacter as choice:
        in_mid_turn = [each for each in theirs if each.skills_and_items and not each.hand.done]
        raise ChooseCharacter([each for each in theirs if each in (*choice.candidates, *in_mid_turn)]) from None
    if not is_tracked or (character.skills_and_items and character.hand.rolled):
        return press.ask(panel.draw(find.loaded, character.id))

    def action(find: Lookup) -> RollFlux:
        require_round(find, round_id)
        return RollFlux(character.id)

    reply = await press.run(RollFlux, action)
    if character.skills_and_items and (
        opened := await press.after_the_commit(lambda now: panel.draw(now, character.id))
    ):
        asked = press.ask(opened)
        reply.redraw, reply.messages = asked.redraw or reply.redraw, [*reply.messages, *asked.messages]
    return reply


@handles(ButtonAction.SPEND)
async def ask_which_dice(press: Press, round_id: int) -> Reply:
    find = Lookup(await press.load_for_reading(Who.MEMBER))
    return press.ask(round.spend_menu(View.of(find.loaded), round_id, _spender(find, round_id, press.picked)))


@handles(ButtonAction.SPEND_DICE, is_an_answer=True)
async def spend(press: Press, round_id: int, character_id: int, hand_mark: int) -> Reply:
    def action(find: Lookup) -> SpendFlux:
        character = _spender(find, round_id, character_id)
        if round.mark_of(character.hand) != hand_mark:
            raise Refusal(f"{character.name}’s hand has changed since that menu opened. Press Spend again.")
        return SpendFlux(character.id, tuple(character.hand.dice[int(position)] for position in press.values))

    return await press.run(SpendFlux, action)


@handles(ButtonAction.DONE)
async def finish(press: Press, round_id: int) -> Reply:
    def action(find: Lookup) -> FinishRound:
        require_round(find, round_id)
        return FinishRound(find.presser(battle.unfinished(find.party), press.picked).id)

    return await press.run(FinishRound, action)


@handles(ButtonAction.NEXT_ROUND, spends=(ButtonAction.NEXT_ROUND,))
async def next_round(press: Press, round_id: int) -> Reply:
    def action(find: Lookup) -> NextRound:
        require_round(find, round_id)
        return NextRound()

    return await press.run(NextRound, action)


@handles(ButtonAction.END_BATTLE, spends=(ButtonAction.END_BATTLE, ButtonAction.NEXT_ROUND))
async def end_battle(press: Press, round_id: int) -> Reply:
    def action(find: Lookup) -> EndBattle:
        require_round(find, round_id)
        if not find.party.is_victorious:
            raise Stale(f"That card was out of date: an enemy is standing. {slash('battle end')} ends it all the same.")
        return EndBattle()

    return await press.run(EndBattle, action)


@handles(ButtonAction.REVEAL, is_an_answer=True)
async def bring_in(press: Press, enemy_id: int) -> Reply:
    def action(find: Lookup) -> RevealEnemies:
        if not (group := next((each.group for each in find.reserves if each.id == enemy_id), "")):
            raise Stale(f"That group is no longer in reserve. {slash('enemy list')} shows who is.")
        return RevealEnemies(tuple(each.id for each in reserves.in_group(find.party, group)))

    return await press.run(RevealEnemies, action)


@handles(ButtonAction.APPLY)
async def ask_how_to_apply(press: Press, seq: int) -> Reply:
    find = Lookup(await press.load_for_reading(ApplyRoll.who))
    roll = await _open_roll(find, seq)
    targets = [enemy for enemy in find.visible_enemies if enemy.hp]
    characters = [character for character in find.party.characters if character.present and find.actor.is_gm]
    if not (targets or characters):
        raise Refusal("No enemy is standing, so there is nobody to apply it to.")
    return Reply(form=prompts.how_to_apply(press.route, roll, [*targets, *characters]))


@handles(ButtonAction.APPLY_FORM, spends=(ButtonAction.APPLY,))
async def apply_roll(press: Press, seq: int) -> Reply:
    target, type, flux = (press.field(name) for name in ("target", "type", "flux"))

    async def action(find: Lookup) -> ApplyRoll:
        roll = await _open_roll(find, seq)
        return ApplyRoll(
            find.targets(target),
            str(roll.rolled.total),
            DamageType(type or "normal"),
            Flux(flux) if flux else None,
            note="" if roll.secret else roll.comment,
            entry=seq,
            roll=roll.rolled,
            secret=roll.secret,
        )

    return await press.run(ApplyRoll, action)


def require_round(find: Lookup, round_id: int) -> None:
    current = find.party.scene.battle
    if current is None or current.id != round_id:
        raise Stale(
            f"That card was out of date: its round is over, or was replaced. {slash('status')} has the buttons for now."
        )


def fighters(find: Lookup, round_id: int) -> list[Character]:
    require_round(find, round_id)
    return [character for character in find.party.characters if takes_part(character)]


def _spender(find: Lookup, round_id: int, picked: int | None) -> Character:
    character = find.presser([each for each in fighters(find, round_id) if each.hand.dice], picked)
    require_able(character)
    if not character.hand.dice:
        way_on = "The next round brings more." if character.hand.rolled else "Press Roll Flux first."
        raise Refusal(f"{character.name} holds no dice. {way_on}")
    return character


async def _open_roll(find: Lookup, seq: int) -> DiceRolled:
    """The roll of an entry, if nothing that stands has applied it."""
    entry = await find.loaded.journal.entry(seq)
    if not (entry and entry.by == find.actor.member and find.actor.settings.players_damage):
        find.actor.require_gm("apply a roll as damage")
    roll = next((step for step in entry.steps if isinstance(step, DiceRolled)), None) if entry else None
    if entry is None or roll is None:
        raise Stale(f"That roll is no longer in the log. Use {slash('damage')}.")
    if entry.answered_by:
        raise Stale(f"That roll has already been applied. {slash('undo')} takes it back.")
    return roll
