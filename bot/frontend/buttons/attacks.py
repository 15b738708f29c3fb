"""Attacking from the round card, and settling pending attacks."""

from dataclasses import replace

from bot.actions.attacks import ApplyAttacks, Attack, DismissAttacks
from bot.campaign.permissions import Who
from bot.errors import Refusal, slash
from bot.frontend.buttons.battle import fighters, require_round
from bot.frontend.buttons.press import Press, handles
from bot.parsing import amounts, text
from bot.rules.ability import require_able
from bot.rules.combat import aiming
from bot.service.load.lookup import Lookup
from bot.ui.cards import prompts
from bot.ui.kit.controls import ButtonAction
from bot.ui.kit.message import Reply


@handles(ButtonAction.ATTACK)
async def ask_how_to_attack(press: Press, round_id: int) -> Reply:
    find = Lookup(await press.load_for_reading(Who.MEMBER))
    attacker = find.presser(fighters(find, round_id), press.picked)
    require_able(attacker)
    enemies = aiming.foes(find.party, attacker)
    usual = aiming.usual_foe(find.party, attacker)
    if not usual:
        raise Refusal(f"No enemy is standing. To attack someone else, use {slash('attack')}.")
    route = replace(press.route, action=ButtonAction.ATTACK_FORM, ids=(round_id, attacker.id, usual.id))
    return Reply(form=prompts.how_to_attack(route, attacker, enemies, usual))


@handles(ButtonAction.ATTACK_FORM)
async def attack(press: Press, round_id: int, character_id: int, usual_target: int) -> Reply:
    """Makes the attack on a form: the dice that were typed, or else the saved attack that was chosen."""
    target = press.field("target")
    saved_attack = press.field("attack")
    typed_dice = press.field("dice")
    new_name = press.field("name")

    def action(find: Lookup) -> Attack:
        require_round(find, round_id)
        if new_name and not typed_dice:
            raise Refusal("There are no dice to save under that name. Give dice too, or leave the name out.")
        amount = amounts.attack(typed_dice) if typed_dice else amounts.Amount("", "")
        targets = find.targets(target, repeats=True) if target else (usual_target,)
        attacker = find.presser((), character_id)
        name = text.name(new_name) if typed_dice else prompts.chosen_attack(saved_attack)
        return Attack(
            targets,
            attackers=(attacker.id,),
            amount=amount.dice or None,
            name=name,
            type=amount.type,
            flux=amount.flux,
            note=amount.note,
        ).asked_by(find.actor)

    return await press.run(Attack, action)


@handles(ButtonAction.APPLY_ATTACK)
async def apply_attack(press: Press, attack_id: int) -> Reply:
    return await press.run(ApplyAttacks, lambda _: ApplyAttacks((attack_id,)))


@handles(ButtonAction.DISMISS_ATTACK)
async def dismiss_attack(press: Press, attack_id: int = 0) -> Reply:
    """Dismisses the pending attack that a button names, or that was chosen from a menu."""

    def action(_: Lookup) -> DismissAttacks:
        dismissed = attack_id or int(press.values[0])
        return DismissAttacks((dismissed,))

    return await press.run(DismissAttacks, action)


@handles(ButtonAction.APPLY_ALL, spends=(ButtonAction.APPLY_ALL,))
async def apply_all(press: Press) -> Reply:
    def action(find: Lookup) -> ApplyAttacks:
        return ApplyAttacks(tuple(pending.id for pending in find.party.pending))

    return await press.run(ApplyAttacks, action)
