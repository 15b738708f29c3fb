"""Paying for a skill with Flux Dice, or for an item with one of it."""

from collections import Counter
from dataclasses import replace

from bot.errors import Refusal, slash
from bot.rules.combat import skills
from bot.rules.health import hands
from bot.rules.play import Play, Step
from bot.rules.state import Blow, Character, Creature, Enemy, Party, Skill
from bot.rules.terms import Flux, Status


class Used(Step, frozen=True, tag="used"):
    name: str
    skill: str
    paid: tuple[Flux, ...] = ()
    holds: tuple[Flux, ...] = ()
    left: int | None = None
    """Of an item."""
    enemy: bool = False

    def for_players(self) -> Step:
        return Used(self.name, self.skill) if self.enemy and self.left is not None else self


def is_charged(party: Party, user: Creature, skill: Skill) -> bool:
    """Whether its Flux Dice are to be paid. They are only in battle, from a hand that the bot keeps."""
    return (
        bool(skill.cost and party.scene.battle) and isinstance(user, Character) and party.rules.flux.dice == "tracked"
    )


def shortfall(party: Party, user: Creature, skill: Skill) -> str:
    """What they lack for it, such as `2 more Wava`. It is empty if they can pay, or have yet to roll."""
    if skill.is_item:
        held = skills.called(user, skill.name)
        return "" if held and held.count else "none left"
    if not (isinstance(user, Character) and is_charged(party, user, skill) and user.hand.rolled):
        return ""
    missing = Counter(filter(None, skill.cost)) - Counter(user.hand.dice)
    of_any = len(skill.cost) - len(user.hand.dice) - missing.total()
    lacks = [
        *(f"{count} more {flux.label}" for flux, count in missing.items()),
        *([f"{of_any} more of any type"] if of_any > 0 else []),
    ]
    return f"needs {' and '.join(lacks)}" if lacks else ""


def pay(play: Play, user: Creature, skill: Skill) -> Used | None:
    """Takes the cost. If a Focus roll was due and falls short, that roll stands, and the result is None."""
    user = play.current(user)
    rolls_first = isinstance(user, Character) and is_charged(play.party, user, skill) and not user.hand.rolled
    if rolls_first and isinstance(user, Character):
        user = hands.roll_focus(play, user)
    if lack := shortfall(play.party, user, skill):
        reason = f"{user.name} can’t use {skill.name}: {'there is' if skill.is_item else 'it'} {lack}."
        if not rolls_first:
            if skill.is_item:
                raise Refusal(f"{reason} {slash('item add')} gives more.")
            raise Refusal(f"{reason} {slash('use')} shows what they can pay for.")
        play.skip(user, reason)
        return None
    if skill.is_item:
        return Used(user.name, skill.name, left=_count_on(play, user, skill, -1), enemy=isinstance(user, Enemy))
    if not (isinstance(user, Character) and is_charged(play.party, user, skill)):
        return Used(user.name, skill.name)
    paid = _dice_for(play.party, user, skill)
    return Used(user.name, skill.name, paid, hands.take(play, user, paid).hand.dice)


def refund(play: Play, blow: Blow) -> None:
    """Gives back what a dismissed use cost. Someone who has since fallen has no hand to take dice."""
    user = play.party.creature(blow.attacker.id)
    if user and blow.skill.is_item:
        _count_on(play, user, blow.skill, 1)
    elif isinstance(user, Character) and user.status is Status.OK and not Counter(blow.paid) - Counter(user.hand.spent):
        spent = tuple((Counter(user.hand.spent) - Counter(blow.paid)).elements())
        play.put(replace(user, hand=replace(user.hand, dice=(*user.hand.dice, *blow.paid), spent=spent)))


def _count_on(play: Play, user: Creature, item: Skill, change: int) -> int:
    if (held := skills.called(user, item.name)) is None or held.count is None:
        return 0
    play.put(skills.with_skill(play, user, held, replace(held, count=held.count + change)))
    return held.count + change


def _dice_for(party: Party, user: Character, skill: Skill) -> tuple[Flux, ...]:
    """The dice that pay. For `any`, those that a downed ally or another skill could use go last."""
    named = tuple(filter(None, skill.cost))
    for_allies = {flux for each in party.characters if each.rescue for flux in each.affinities}
    for_skills = {flux for each in user.skills if each.name != skill.name for flux in each.cost}
    spare = (Counter(user.hand.dice) - Counter(named)).elements()
    return (
        *named,
        *sorted(spare, key=lambda die: (die in for_allies, die in for_skills))[: len(skill.cost) - len(named)],
    )
