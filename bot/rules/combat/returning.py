"""Giving back what a use cost, when a GM dismisses it or it reaches nobody."""

from collections import Counter
from dataclasses import replace

from bot.rules.combat import costs, sides
from bot.rules.play import Play, Step
from bot.rules.state import Blow, Character, Creature, Enemy
from bot.rules.terms import Flux, Status


class Returned(Step, frozen=True, tag="returned", kw_only=True):
    """A use came to nothing, or took more of an item than it needed. This is what its user has back."""

    is_an_aside = True

    name: str
    skill: str
    dice: tuple[Flux, ...] = ()
    items: int = 0
    limited_use: bool = False
    may_attack: bool = False
    """Whether they are left with no attack made in this round."""
    enemy: bool = False

    def for_players(self) -> Step | None:
        return None if self.enemy else self


def give_back(play: Play, blow: Blow, pending: int) -> None:
    """Gives back all that a use cost. If it was an attack, it no longer counts as one."""
    user = play.party.creature(blow.attacker.id)
    if user is None:
        return
    skill = blow.skill
    if skill.is_used_up:
        costs.change_count(play, user, skill, blow.used_up)
    if skill.limit:
        costs.change_uses(play, user, skill, 1)
    returned = Returned(
        name=user.name,
        skill=skill.title,
        dice=_return_dice(play, play.current(user), blow.paid),
        items=blow.used_up if skill.is_used_up else 0,
        limited_use=bool(skill.limit),
        may_attack=_take_back_the_attack(play, play.current(user), blow, pending),
        enemy=isinstance(user, Enemy),
    )
    play.tell(returned, user)


def give_back_spare_items(play: Play, blow: Blow, reached: int) -> None:
    """Gives back the items that were set aside for targets whom a use did not reach."""
    user = play.party.creature(blow.attacker.id)
    spare = blow.used_up - costs.items_needed(blow.skill, reached, play.rules)
    if user and blow.skill.is_used_up and spare > 0:
        costs.change_count(play, user, blow.skill, spare)
        play.tell(Returned(name=user.name, skill=blow.skill.title, items=spare, enemy=isinstance(user, Enemy)), user)


def _return_dice(play: Play, user: Creature, paid: tuple[Flux, ...]) -> tuple[Flux, ...]:
    """Puts dice back into the hand that spent them, and returns them. Someone who has since fallen has lost it."""
    if not isinstance(user, Character) or user.status is not Status.OK or not user.hand.rolled:
        return ()
    spent = Counter(user.hand.spent)
    if not Counter(paid) <= spent:
        return ()
    still_spent = tuple((spent - Counter(paid)).elements())
    play.put(replace(user, hand=replace(user.hand, dice=(*user.hand.dice, *paid), spent=still_spent)))
    return paid


def _take_back_the_attack(play: Play, user: Creature, blow: Blow, pending: int) -> bool:
    """Takes an attack off a character's count for the round, and returns whether that leaves none."""
    battle = play.scene.battle
    if not (battle and isinstance(user, Character) and user.hand.attacked):
        return False
    was_made_before_the_battle = 0 < pending < battle.id
    if was_made_before_the_battle or blow.skill.is_a_bare_condition or not sides.is_for_foes(blow.skill, play.rules):
        return False
    hand = user.hand.counting_attacks(-1, free=blow.skill.is_free)
    play.put(replace(user, hand=hand))
    return not hand.attacked
