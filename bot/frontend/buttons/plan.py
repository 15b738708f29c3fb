"""The enemies' turn: showing a GM the plan, changing it, and making its attacks or skipping them."""

from collections.abc import Callable
from dataclasses import replace

from bot.actions.battle import EnemiesAttack, NextRound
from bot.campaign.permissions import Who
from bot.errors import Refusal
from bot.frontend.buttons.battle import require_round
from bot.frontend.buttons.press import Press, handles
from bot.rules.combat import named_skills, sides, skills
from bot.rules.combat.enemies_turn import Choice
from bot.rules.state import Party, Skill
from bot.service.load.loading import LoadedParty
from bot.service.load.lookup import Lookup
from bot.service.threads import in_thread
from bot.service.views import rounds, secrets
from bot.ui import replies
from bot.ui.cards import panel, plan
from bot.ui.kit.controls import ButtonAction
from bot.ui.kit.message import Message, Reply


class _PlanChanged(Refusal):
    """The plan is no longer the one that the GM was shown."""


class _TurnNotTaken(Refusal):
    """The next round would skip the enemies' turn."""


@handles(ButtonAction.PLAN)
@handles(ButtonAction.PLAN_ENEMY, is_an_answer=True)
async def show_plan(press: Press, round_id: int) -> Reply:
    """Shows a GM the plan. If an enemy was chosen from its menu, that enemy's part is open for changing."""
    find = Lookup(await press.load_for_reading(Who.GM))
    require_round(find, round_id)
    editing = int(press.values[0]) if press.values else 0
    return press.ask(await in_thread(plan.draw, find.loaded, round_id, editing))


@handles(ButtonAction.PLAN_SKILL, is_an_answer=True)
async def choose_skill(press: Press, round_id: int, enemy_id: int) -> Reply:
    """Changes what an enemy will use. It keeps its targets, unless the new skill is for the other side."""

    def change(party: Party, choice: Choice) -> Choice:
        chosen = press.values[0]
        enemy = party.creature(enemy_id)
        if chosen == plan.LEFT_OUT or not enemy:
            return Choice(left_out=True)
        old = skills.called(enemy, choice.skill)
        old = old and named_skills.linked(enemy, old)
        new = next((skill for skill in named_skills.usable_alone(enemy) if str(panel.code_of(skill)) == chosen), None)
        targets = choice.targets if _is_for_foes(party, old) == _is_for_foes(party, new) else ()
        return Choice(new.name if new else "", targets, default=new is None)

    return await _change_plan(press, round_id, enemy_id, change)


@handles(ButtonAction.PLAN_TARGETS, is_an_answer=True)
async def choose_targets(press: Press, round_id: int, enemy_id: int) -> Reply:
    def change(party: Party, choice: Choice) -> Choice:
        targets: list[int] = []
        if plan.WHOLE_PARTY in press.values:
            targets.extend(character.id for character in party.characters if character.is_standing)
        targets.extend(int(value) for value in press.values if value != plan.WHOLE_PARTY)
        return replace(choice, targets=tuple(targets))

    return await _change_plan(press, round_id, enemy_id, change)


@handles(ButtonAction.ATTACK_AS_PLANNED, is_an_answer=True)
async def attack_as_planned(press: Press, round_id: int, mark: int) -> Reply:
    """Makes the enemies' attacks.

    The plan is worked out afresh, and `mark` is a checksum of the one on the message. So a press does what its message
    showed, or nothing.
    """

    def action(find: Lookup) -> EnemiesAttack:
        require_round(find, round_id)
        planned = plan.current_plan(find.loaded.campaign)
        if not plan.is_as_shown(planned, mark):
            raise _PlanChanged("That plan was out of date, so nobody attacked now. It shows what is left to do.")
        choices = find.loaded.campaign.plans.get(round_id, {})
        aimed_by_the_gm = tuple(enemy_id for enemy_id, choice in choices.items() if choice.targets)
        return EnemiesAttack(planned, aimed_by_the_gm)

    try:
        reply = await press.run(EnemiesAttack, action)
    except _PlanChanged as refusal:
        reply = replies.refusal(refusal)
        reply.redraw = await press.after_the_commit(lambda loaded: plan.draw(loaded, round_id))
        return reply
    # The GM's numbers take the plan's place, so that no blow is told a third time.
    numbers = _numbers_for_the_gm(reply)
    reply.redraw = numbers or Message("☑️ The enemies have attacked.")
    reply.messages = [message for message in reply.messages if message is not numbers]
    return reply


@handles(ButtonAction.NEXT_ROUND, spends=(ButtonAction.NEXT_ROUND,))
async def next_round(press: Press, round_id: int) -> Reply:
    """Starts the next round. If that would skip the enemies' turn, it shows their plan instead."""

    async def action(find: Lookup) -> NextRound:
        require_round(find, round_id)
        if await rounds.overlooked_enemies(find.loaded):
            raise _TurnNotTaken
        return NextRound()

    try:
        return await press.run(NextRound, action)
    except _TurnNotTaken:
        loaded = await press.load_for_reading(Who.GM)
        return press.ask(plan.before_the_next_round(await in_thread(plan.draw, loaded, round_id)))


@handles(ButtonAction.SKIP_THEIR_TURN, is_an_answer=True)
async def skip_their_turn(press: Press, round_id: int) -> Reply:
    async def action(find: Lookup) -> NextRound:
        require_round(find, round_id)
        return NextRound(await rounds.overlooked_enemies(find.loaded))

    return await press.run(NextRound, action)


def _numbers_for_the_gm(reply: Reply) -> Message | None:
    """The private message with what the public receipt hides, if it hides anything."""
    entry = reply.outcome.entry if reply.outcome else None
    if not entry or not secrets.has_secrets(entry):
        return None
    return next((message for message in reply.messages if message.private), None)


def _is_for_foes(party: Party, skill: Skill | None) -> bool:
    """Whether an enemy aims this at its foes. With no skill chosen it attacks, and so it does."""
    return skill is None or sides.is_for_foes(skill, party.rules)


async def _change_plan(press: Press, round_id: int, enemy_id: int, change: Callable[[Party, Choice], Choice]) -> Reply:
    """Saves a change to the GM's choice for one enemy, and shows the plan again."""

    def note(loaded: LoadedParty) -> Reply:
        loaded.actor.require(Who.GM)
        require_round(Lookup(loaded), round_id)
        choices = loaded.campaign.plans.setdefault(round_id, {})
        choices[enemy_id] = change(loaded.party, choices.get(enemy_id, Choice()))
        return press.ask(plan.draw(loaded, round_id, enemy_id))

    return await press.dispatcher.runner.update_campaign(press.request, note)
