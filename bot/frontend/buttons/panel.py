"""The panel: opening it for a rescue, changing its target, using a skill or item, and finishing the turn."""

from bot.actions.attacks import Use
from bot.actions.battle import FinishRound
from bot.campaign.permissions import Who
from bot.errors import Expired, Refusal, Stale, slash
from bot.frontend.buttons.battle import require_round
from bot.frontend.buttons.press import Press, handles
from bot.frontend.buttons.rescue import collapsed
from bot.rules.ability import require_able
from bot.rules.table import waiting
from bot.service.load.lookup import Lookup
from bot.ui import replies
from bot.ui.cards import panel
from bot.ui.kit.controls import ButtonAction
from bot.ui.kit.message import Reply


@handles(ButtonAction.PANEL)
async def open_panel(press: Press, user_id: int) -> Reply:
    loaded = await press.load_for_reading(Who.MEMBER)
    return press.ask(panel.draw(loaded, user_id))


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
    return press.ask(panel.draw(find.loaded, user.id, downed.id))


@handles(ButtonAction.AIM, is_an_answer=True)
async def aim(press: Press, user_id: int) -> Reply:
    """Draws the panel again, aimed at the target that was chosen."""
    loaded = await press.load_for_reading(Who.MEMBER)
    return press.ask(panel.draw(loaded, user_id, int(press.values[0])))


@handles(ButtonAction.USE)
async def use(press: Press, user_id: int, mark: int, picked: int, *code_and_target: int) -> Reply:
    """Uses a skill or item, and draws the panel again whether or not that was refused.

    A button has the skill's code and its target in its id. A menu has them in the chosen value, as `code.target`.
    """
    if code_and_target:
        code, target = code_and_target
    else:
        code, target = map(int, press.values[0].split("."))

    def action(find: Lookup) -> Use:
        user = panel.user_of(find.loaded, user_id)
        skill = next((each for each in user.skills_and_items if panel.code_of(each) == code), None)
        if skill is None or panel.mark_of(find.party, user) != mark:
            raise Refusal("That panel was out of date, so nothing more was spent. It is up to date now.")
        if not target:
            raise Refusal(
                f"{skill.name} had no target, so nothing was spent. Pick one from the menu, or use {slash('use')}."
            )
        target_ids = tuple(creature.id for creature in panel.targets_of(find.party, user, target))
        if not target_ids:
            raise Refusal(
                f"{skill.name} had no target in play, so nothing was spent. The panel shows where it would go now."
            )
        return Use(target_ids, attackers=(user.id,), name=skill.name).asked_by(find.actor)

    try:
        reply = await press.run(Use, action)
    except Expired:
        raise
    except Refusal as refusal:
        reply = replies.refusal(refusal)
    reply.redraw = await press.after_the_commit(lambda loaded: panel.draw(loaded, user_id, picked))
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
