"""The panel: opening it for a rescue, changing its target, using a skill or item, and finishing the turn."""

from bot.actions.attacks import Use
from bot.actions.battle import FinishRound
from bot.campaign.permissions import Who
from bot.errors import Expired, Refusal, Stale, slash
from bot.frontend.buttons.battle import require_round
from bot.frontend.buttons.press import Press, handles
from bot.frontend.buttons.rescue import collapsed
from bot.rules.ability import require_able
from bot.rules.combat import named_skills
from bot.rules.table import waiting
from bot.service.load.loading import LoadedParty
from bot.service.load.lookup import Lookup
from bot.ui import replies
from bot.ui.cards import panel, panel_aims
from bot.ui.kit.controls import ButtonAction
from bot.ui.kit.message import Message, Reply


@handles(ButtonAction.PANEL)
async def open_panel(press: Press, creature_id: int) -> Reply:
    loaded = await press.load_for_reading(Who.MEMBER)
    return press.ask(panel.draw(loaded, creature_id))


@handles(ButtonAction.WAKE)
async def open_to_wake(press: Press, rescue_id: int) -> Reply:
    """Opens the panel of someone who could wake a downed character, aimed at that character."""
    find = Lookup(await press.load_for_reading(Who.MEMBER))
    downed = collapsed(find.party, rescue_id)
    able = waiting.wakers(find.party)
    user = find.presser(able, press.picked)
    if user not in able:
        require_able(user)
        raise Refusal(f"{user.name} has nothing that could wake {downed.name} now. Press Give to offer a die.")
    return press.ask(panel.draw(find.loaded, user.id, [downed.id]))


@handles(ButtonAction.AIM, is_an_answer=True)
async def aim(press: Press, creature_id: int) -> Reply:
    """Draws the panel again, aimed at the targets that were chosen."""
    loaded = await press.load_for_reading(Who.MEMBER)
    return press.ask(panel.draw(loaded, creature_id, [int(value) for value in press.values]))


@handles(ButtonAction.USE)
async def use(press: Press, creature_id: int, mark: int, first_pick: int, *more: int) -> Reply:
    """Uses a skill or item, and draws the panel again whether or not that was refused.

    `mark` tells a panel that is out of date. The picks are the targets that are ticked in its menu. After the first,
    a button's id has the codes of the skill and of its aim, and then any more picks. A menu has those two codes in the
    chosen value, as `skill.aim`.
    """
    if press.values:
        more = (*map(int, press.values[0].split(".")), *more)
    skill_code, aim_code, *more_picks = more
    picks = [pick for pick in (first_pick, *more_picks) if pick]

    def action(find: Lookup) -> Use:
        user = panel.user_of(find.loaded, creature_id)
        skill = next((each for each in named_skills.usable_alone(user) if panel.code_of(each) == skill_code), None)
        if skill is None or not panel.is_up_to_date(find.party, user, mark):
            raise Refusal("That panel was out of date, so nothing more was spent. It is up to date now.")
        if not aim_code:
            raise Refusal(
                f"{skill.name} had no target, so nothing was spent. Pick one from the menu, or use {slash('use')}."
            )
        targets = panel_aims.targets_as_shown(find.party, user, skill, picks, aim_code)
        if not targets:
            raise Refusal(
                f"{skill.name} had no target in play, so nothing was spent. The panel shows where it would go now."
            )
        return Use(tuple(each.id for each in targets), attackers=(user.id,), name=skill.name).asked_by(find.actor)

    def after_the_use(loaded: LoadedParty) -> Message:
        user = panel.user_of(loaded, creature_id)
        return panel.draw(loaded, creature_id, panel_aims.without_allies(loaded.party, user, picks))

    try:
        reply = await press.run(Use, action)
    except Expired:
        raise
    except Refusal as refusal:
        reply = replies.refusal(refusal)
        reply.redraw = await press.after_the_commit(lambda loaded: panel.draw(loaded, creature_id, picks))
    else:
        reply.redraw = await press.after_the_commit(after_the_use)
    return reply


@handles(ButtonAction.DONE_ON_PANEL, is_an_answer=True)
async def finish(press: Press, round_id: int, character_id: int) -> Reply:
    def action(find: Lookup) -> FinishRound:
        require_round(find, round_id)
        character = find.presser((), character_id)
        return FinishRound(character.id)

    try:
        return await press.run(FinishRound, action)
    except Stale:
        reply = replies.refusal(Refusal("That panel was of a round that is over, so nothing changed."))
        reply.redraw = await press.after_the_commit(lambda loaded: panel.draw(loaded, character_id))
        return reply
