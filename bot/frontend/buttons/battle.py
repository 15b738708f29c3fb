"""The buttons of a round card, each bound to its own round, and applying a roll as damage."""

from bot.actions.battle import EndBattle, FinishRound, RollFlux, SpendFlux
from bot.actions.damage import ApplyRoll
from bot.actions.enemies import RevealEnemies
from bot.campaign.permissions import Who
from bot.errors import Refusal, Stale, slash
from bot.frontend.buttons.press import Press, handles
from bot.rules.ability import require_able, takes_part
from bot.rules.combat import battle, reserves
from bot.rules.health.checks import DiceRolled
from bot.rules.state import Character, Creature
from bot.rules.terms import DamageType, Flux
from bot.service.load.lookup import ChooseCharacter, Lookup
from bot.service.views.view import View
from bot.ui.cards import panel, prompts, round
from bot.ui.kit.controls import ButtonAction
from bot.ui.kit.message import Reply


@handles(ButtonAction.ROLL_FLUX)
async def roll_flux(press: Press, round_id: int) -> Reply:
    """Rolls a character's Flux if that is due, and opens their panel if they have a skill or item."""
    find = Lookup(await press.load_for_reading(Who.MEMBER))
    dice_are_tracked = find.party.rules.flux.dice == "tracked"
    character = _roller(find, round_id, press.picked, dice_are_tracked=dice_are_tracked)
    has_a_panel = bool(panel.offered(find.party, character))
    if not dice_are_tracked or (has_a_panel and character.hand.rolled):
        return press.ask(panel.draw(find.loaded, character.id))

    def action(find: Lookup) -> RollFlux:
        require_round(find, round_id)
        return RollFlux(character.id)

    reply = await press.run(RollFlux, action)
    if has_a_panel:
        await _add_panel(press, reply, character)
    return reply


@handles(ButtonAction.SPEND)
async def ask_which_dice(press: Press, round_id: int) -> Reply:
    find = Lookup(await press.load_for_reading(Who.MEMBER))
    character = _spender(find, round_id, press.picked)
    return press.ask(round.spend_menu(View.of(find.loaded), round_id, character))


@handles(ButtonAction.SPEND_DICE, is_an_answer=True)
async def spend(press: Press, round_id: int, character_id: int, hand_mark: int) -> Reply:
    """Spends the dice that were chosen. The menu gives them by position, so the hand must be as it showed it."""

    def action(find: Lookup) -> SpendFlux:
        character = _spender(find, round_id, character_id)
        if round.mark_of(character.hand) != hand_mark:
            raise Refusal(f"{character.name}’s hand has changed since that menu opened. Press Spend again.")
        chosen = tuple(character.hand.dice[int(position)] for position in press.values)
        return SpendFlux(character.id, chosen)

    return await press.run(SpendFlux, action)


@handles(ButtonAction.DONE)
async def finish(press: Press, round_id: int) -> Reply:
    def action(find: Lookup) -> FinishRound:
        require_round(find, round_id)
        character = find.presser(battle.unfinished(find.party), press.picked)
        return FinishRound(character.id)

    return await press.run(FinishRound, action)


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
    """Reveals the whole group of reserves to which an enemy belongs."""

    def action(find: Lookup) -> RevealEnemies:
        group = next((enemy.group for enemy in find.reserves if enemy.id == enemy_id), "")
        if not group:
            raise Stale(f"That group is no longer in reserve. {slash('enemy list')} shows who is.")
        return RevealEnemies(tuple(enemy.id for enemy in reserves.in_group(find.party, group)))

    return await press.run(RevealEnemies, action)


@handles(ButtonAction.APPLY)
async def ask_how_to_apply(press: Press, seq: int) -> Reply:
    find = Lookup(await press.load_for_reading(ApplyRoll.who))
    roll = await _open_roll(find, seq)
    targets: list[Creature] = [enemy for enemy in find.visible_enemies if enemy.hp]
    if find.actor.is_gm:
        targets.extend(character for character in find.party.characters if character.present)
    if not targets:
        raise Refusal("No enemy is standing, so there is nobody to apply it to.")
    return Reply(form=prompts.how_to_apply(press.route, roll, targets))


@handles(ButtonAction.APPLY_FORM, spends=(ButtonAction.APPLY,))
async def apply_roll(press: Press, seq: int) -> Reply:
    """Deals the total of an earlier roll as damage."""
    target = press.field("target")
    damage_type = press.field("type")
    flux = press.field("flux")

    async def action(find: Lookup) -> ApplyRoll:
        roll = await _open_roll(find, seq)
        return ApplyRoll(
            find.targets(target),
            str(roll.rolled.total),
            DamageType(damage_type or "normal"),
            Flux(flux) if flux else None,
            note="" if roll.secret else roll.comment,
            entry=seq,
            roll=roll.rolled,
            secret=roll.secret,
        )

    return await press.run(ApplyRoll, action)


def require_round(find: Lookup, round_id: int) -> None:
    """Raises Stale unless this is the round that is being played."""
    current = find.party.scene.battle
    if current is None or current.id != round_id:
        raise Stale(
            f"That card was out of date: its round is over, or was replaced. {slash('status')} has the buttons for now."
        )


def fighters(find: Lookup, round_id: int) -> list[Character]:
    """The characters who take part in a round. It raises Stale if that round is over."""
    require_round(find, round_id)
    return [character for character in find.party.characters if takes_part(character)]


def _roller(find: Lookup, round_id: int, picked: int | None, *, dice_are_tracked: bool) -> Character:
    """Whom Roll Flux is pressed for: someone who has yet to roll, or else someone with a panel to open."""
    theirs = [fighter for fighter in fighters(find, round_id) if find.actor.is_gm or find.actor.owns(fighter)]
    yet_to_roll = [fighter for fighter in theirs if dice_are_tracked and not fighter.hand.rolled]
    with_a_panel = [fighter for fighter in theirs if panel.offered(find.party, fighter)]
    try:
        return find.presser(yet_to_roll or with_a_panel, picked)
    except ChooseCharacter as choice:
        # Those who have rolled and are not done may want their panel again, so the menu has them too.
        in_mid_turn = [fighter for fighter in with_a_panel if not fighter.hand.done]
        offered = [fighter for fighter in theirs if fighter in choice.candidates or fighter in in_mid_turn]
        raise ChooseCharacter(offered) from None


async def _add_panel(press: Press, reply: Reply, character: Character) -> None:
    """Adds a character's panel to a reply, in place of the question that was answered or else as a new message."""
    drawn = await press.after_the_commit(lambda loaded: panel.draw(loaded, character.id))
    if not drawn:
        return
    with_the_panel = press.ask(drawn)
    reply.redraw = with_the_panel.redraw or reply.redraw
    reply.messages = [*reply.messages, *with_the_panel.messages]


def _spender(find: Lookup, round_id: int, picked: int | None) -> Character:
    """Whom Spend is pressed for. It refuses one who can't act, or who holds no dice."""
    holding_dice = [fighter for fighter in fighters(find, round_id) if fighter.hand.dice]
    character = find.presser(holding_dice, picked)
    require_able(character)
    if not character.hand.dice:
        way_on = "The next round brings more." if character.hand.rolled else "Press Roll Flux first."
        raise Refusal(f"{character.name} holds no dice. {way_on}")
    return character


async def _open_roll(find: Lookup, seq: int) -> DiceRolled:
    """The roll of an entry, if the presser may apply it and nothing that stands has applied it already."""
    entry = await find.loaded.journal.entry(seq)
    is_their_own = entry is not None and entry.by == find.actor.member
    if not (is_their_own and find.actor.settings.players_damage):
        find.actor.require_gm("apply a roll as damage")
    steps = entry.steps if entry else ()
    roll = next((step for step in steps if isinstance(step, DiceRolled)), None)
    if entry is None or roll is None:
        raise Stale(f"That roll is no longer in the log. Use {slash('damage')}.")
    if entry.answered_by:
        raise Stale(f"That roll has already been applied. {slash('undo')} takes it back.")
    return roll
