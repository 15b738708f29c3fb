"""The enemies' turn: showing a GM the plan, changing it, and making its attacks."""

from collections.abc import Callable
from dataclasses import replace

from bot.actions.battle import EnemiesAttack
from bot.campaign.permissions import Who
from bot.errors import Refusal
from bot.frontend.buttons.battle import require_round
from bot.frontend.buttons.press import Press, handles
from bot.rules.combat import effects, skills
from bot.rules.combat.enemies_turn import Choice
from bot.rules.state import Party
from bot.service.load.loading import LoadedParty
from bot.service.load.lookup import Lookup
from bot.service.threads import in_thread
from bot.service.views import secrets
from bot.ui import replies
from bot.ui.cards import panel, plan
from bot.ui.kit.controls import ButtonAction
from bot.ui.kit.message import Message, Reply


@handles(ButtonAction.PLAN)
@handles(ButtonAction.PLAN_ENEMY, is_an_answer=True)
async def show_plan(press: Press, round_id: int) -> Reply:
    find = Lookup(await press.load_for_reading(Who.GM))
    require_round(find, round_id)
    editing = int(press.values[0]) if press.values else 0
    return press.ask(await in_thread(plan.draw, find.loaded, round_id, editing))


@handles(ButtonAction.PLAN_SKILL, is_an_answer=True)
async def choose_skill(press: Press, round_id: int, enemy_id: int) -> Reply:
    def change(party: Party, choice: Choice) -> Choice:
        if press.values[0] == plan.LEFT_OUT or not (enemy := party.creature(enemy_id)):
            return Choice(left_out=True)
        old = skills.called(enemy, choice.skill)
        new = next((each for each in enemy.skills_and_items if str(panel.code_of(each)) == press.values[0]), None)
        is_for_the_same_side = (not old or effects.harms(old)) == (not new or effects.harms(new))
        return Choice(new.name if new else "", choice.targets if is_for_the_same_side else ())

    return await _changed(press, round_id, enemy_id, change)


@handles(ButtonAction.PLAN_TARGETS, is_an_answer=True)
async def choose_targets(press: Press, round_id: int, enemy_id: int) -> Reply:
    def change(party: Party, choice: Choice) -> Choice:
        everyone = (
            [each.id for each in party.characters if each.is_standing] if plan.WHOLE_PARTY in press.values else []
        )
        return replace(choice, targets=(*everyone, *(int(each) for each in press.values if each != plan.WHOLE_PARTY)))

    return await _changed(press, round_id, enemy_id, change)


@handles(ButtonAction.ATTACK_AS_PLANNED, is_an_answer=True)
async def attack_as_planned(press: Press, round_id: int, mark: int) -> Reply:
    def action(find: Lookup) -> EnemiesAttack:
        require_round(find, round_id)
        planned = plan.current_plan(find.loaded.campaign)
        if not plan.is_as_shown(planned, mark):
            raise _PlanChanged("That plan was out of date, so nobody attacked now. It shows what is left to do.")
        choices = find.loaded.campaign.plans.get(round_id, {})
        return EnemiesAttack(planned, tuple(id for id, choice in choices.items() if choice.targets))

    try:
        reply = await press.run(EnemiesAttack, action)
    except _PlanChanged as refusal:
        reply = replies.refusal(refusal)
        reply.redraw = await press.after_the_commit(lambda loaded: plan.draw(loaded, round_id))
        return reply
    # The GM's numbers take the plan's place, so that no blow is told a third time.
    has_numbers = reply.outcome and reply.outcome.entry and secrets.has_secrets(reply.outcome.entry)
    numbers = next((each for each in reply.messages if each.private), None) if has_numbers else None
    reply.redraw = numbers or Message("☑️ The enemies have attacked.")
    reply.messages = [each for each in reply.messages if each is not numbers]
    return reply


class _PlanChanged(Refusal):
    """The plan is no longer the one that the GM was shown."""


async def _changed(press: Press, round_id: int, enemy_id: int, change: Callable[[Party, Choice], Choice]) -> Reply:
    def note(loaded: LoadedParty) -> Reply:
        loaded.actor.require(Who.GM)
        require_round(Lookup(loaded), round_id)
        choices = loaded.campaign.plans.setdefault(round_id, {})
        choices[enemy_id] = change(loaded.party, choices.get(enemy_id, Choice()))
        return press.ask(plan.draw(loaded, round_id, enemy_id))

    return await press.dispatcher.runner.update_campaign(press.request, note)
