"""Attacking from the round card, and settling pending attacks."""

from dataclasses import replace

from bot.actions.attacks import ApplyAttacks, Attack, DismissAttacks
from bot.campaign.permissions import Who
from bot.errors import Refusal, slash
from bot.frontend.buttons.battle import fighters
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
    if not (usual := aiming.usual_foe(find.party, attacker)):
        raise Refusal(f"No enemy is standing. To attack someone else, use {slash('attack')}.")
    route = replace(press.route, action=ButtonAction.ATTACK_FORM, ids=(round_id, attacker.id, usual.id))
    return Reply(form=prompts.how_to_attack(route, attacker, enemies, usual))


@handles(ButtonAction.ATTACK_FORM)
async def attack(press: Press, round_id: int, character_id: int, usual_target: int) -> Reply:
    target, saved, typed, name = (press.field(each) for each in ("target", "attack", "dice", "name"))

    def action(find: Lookup) -> Attack:
        fighters(find, round_id)
        if name and not typed:
            raise Refusal("There are no dice to save under that name. Give dice too, or leave the name out.")
        amount = amounts.damage(typed) if typed else amounts.Amount("", "")
        find.remarks += amount.remarks
        return Attack(
            find.targets(target, repeats=True) if target else (usual_target,),
            attackers=(find.presser((), character_id).id,),
            amount=amount.dice or None,
            name=text.name(name) if typed else prompts.chosen_attack(saved),
            type=amount.type,
            flux=amount.flux,
            note=amount.note,
        ).asked_by(find.actor)

    return await press.run(Attack, action)


@handles(ButtonAction.APPLY_ATTACK)
async def apply_attack(press: Press, id: int) -> Reply:
    return await press.run(ApplyAttacks, lambda _: ApplyAttacks((id,)))


@handles(ButtonAction.DISMISS_ATTACK)
async def dismiss_attack(press: Press, id: int = 0) -> Reply:
    return await press.run(DismissAttacks, lambda _: DismissAttacks((id or int(press.values[0]),)))


@handles(ButtonAction.APPLY_ALL, spends=(ButtonAction.APPLY_ALL,))
async def apply_all(press: Press) -> Reply:
    return await press.run(ApplyAttacks, lambda find: ApplyAttacks(tuple(each.id for each in find.party.pending)))
