"""Paying for a skill with Flux Dice, or for an item with one of it."""

from collections import Counter
from dataclasses import replace

from msgspec import structs

from bot.errors import Refusal, slash
from bot.rules import renewals
from bot.rules.combat import sides, skills
from bot.rules.health import hands
from bot.rules.play import Play, Step
from bot.rules.ruleset import Ruleset
from bot.rules.state import Character, Creature, Enemy, Party, Skill
from bot.rules.terms import Flux


class Used(Step, frozen=True, tag="used"):
    """Someone used a skill or an item, and paid for it."""

    name: str
    skill: str
    paid: tuple[Flux, ...] = ()
    holds: tuple[Flux, ...] = ()
    left: int | None = None
    """How many of an item are left. It is None for a skill, and for an item that is not used up."""
    enemy: bool = False
    uses_left: str = ""
    """What is left of a skill with a limit, in words."""

    def for_players(self) -> Step:
        tells_what_an_enemy_has_left = self.enemy and (self.left is not None or self.uses_left)
        return Used(self.name, self.skill) if tells_what_an_enemy_has_left else self


def is_charged(party: Party, user: Creature, skill: Skill) -> bool:
    """Whether a skill's Flux Dice are to be paid. They are only in battle, from a hand that the bot keeps."""
    if not (skill.cost and party.scene.battle):
        return False
    return isinstance(user, Character) and party.rules.flux.dice == "tracked"


def items_needed(skill: Skill, targets: int, rules: Ruleset) -> int:
    """How many of an item one use takes. A bomb is one, however many it hits, but each drinker needs a potion."""
    is_one_each = skill.is_item and not (skill.reusable or skill.targets or sides.harms(skill, rules))
    return max(1, targets) if is_one_each else 1


def shortfall(party: Party, user: Creature, skill: Skill, items: int = 1) -> str:
    """What they lack for it, such as `2 more Wava`. It is empty if they can pay, or have yet to roll."""
    if skill.is_item:
        held = skills.called(user, skill.name)
        if not (held and held.count):
            return "none left"
        return f"only {held.count} left, and each of the {items} targets needs one" if held.count < items else ""
    held = skills.called(user, skill.name) if skill.limit else None
    if held and held.uses_left == 0:
        return f"is {renewals.what_is_left(held)}"
    if not (isinstance(user, Character) and is_charged(party, user, skill) and user.hand.rolled):
        return ""
    missing = Counter(filter(None, skill.cost)) - Counter(user.hand.dice)
    lacks = [f"{count} more {flux.label}" for flux, count in missing.items()]
    missing_of_any_type = len(skill.cost) - len(user.hand.dice) - missing.total()
    if missing_of_any_type > 0:
        lacks.append(f"{missing_of_any_type} more of any type")
    return f"needs {' and '.join(lacks)}" if lacks else ""


def pay(play: Play, user: Creature, skill: Skill, items: int = 1) -> Used | None:
    """Takes the cost of a skill or item, and returns the step for the caller to tell. It refuses whoever can't pay.

    A Focus roll that is due is made first. If that falls short, the roll stands, and the result is None.
    """
    user = play.current(user)
    has_just_rolled = False
    is_worth_a_roll = is_charged(play.party, user, skill) and not shortfall(play.party, user, skill)
    if isinstance(user, Character) and is_worth_a_roll and not user.hand.rolled:
        user = hands.roll_focus(play, user)
        has_just_rolled = True
    lack = shortfall(play.party, user, skill, items)
    if not lack:
        used = _take_the_cost(play, user, skill, items)
        if not skill.limit:
            return used
        return structs.replace(used, uses_left=change_uses(play, user, skill, -1), enemy=isinstance(user, Enemy))

    if skill.is_item:
        reason = f"{user.name} can’t use {skill.name}: there is {lack}."
        advice = f"{slash('item add')} gives more."
    else:
        reason = f"{user.name} can’t use {skill.name}: it {lack}."
        advice = f"{slash('use')} shows what they can pay for."
    if not has_just_rolled:
        raise Refusal(f"{reason} {advice}")
    play.skip(user, reason)
    return None


def change_uses(play: Play, user: Creature, skill: Skill, change: int) -> str:
    """Changes how many uses of a skill they have, up to its limit, and returns what is left in words."""
    user = play.current(user)
    held = skills.called(user, skill.name)
    if not (held and held.limit):
        return ""
    changed = replace(held, uses_left=min((held.uses_left or 0) + change, held.limit.uses))
    play.put(skills.with_skill(play, user, held, changed))
    return renewals.what_is_left(changed)


def _take_the_cost(play: Play, user: Creature, skill: Skill, items: int) -> Used:
    if skill.is_used_up:
        left = change_count(play, user, skill, -items)
        return Used(user.name, skill.name, left=left, enemy=isinstance(user, Enemy))
    if isinstance(user, Character) and is_charged(play.party, user, skill):
        paid = _dice_to_pay_with(play.party, user, skill)
        user = hands.take(play, user, paid)
        return Used(user.name, skill.name, paid, holds=user.hand.dice)
    return Used(user.name, skill.name)


def change_count(play: Play, user: Creature, item: Skill, change: int) -> int:
    """Changes how many of an item they have, and returns the new count. An item that is forgotten stays so."""
    held = skills.called(user, item.name)
    if held is None or held.count is None:
        return 0
    count = held.count + change
    play.put(skills.with_skill(play, user, held, replace(held, count=count)))
    return count


def _dice_to_pay_with(party: Party, user: Character, skill: Skill) -> tuple[Flux, ...]:
    """Picks the dice that pay for a skill. For `any`, those that a downed ally or another skill could use go last."""
    named = tuple(flux for flux in skill.cost if flux)
    for_allies = {flux for ally in party.characters if ally.rescue for flux in ally.affinities}
    for_skills = {flux for other in user.skills if other.name != skill.name for flux in other.cost}
    spare = (Counter(user.hand.dice) - Counter(named)).elements()
    least_useful_first = sorted(spare, key=lambda die: (die in for_allies, die in for_skills))
    of_any_type = len(skill.cost) - len(named)
    return (*named, *least_useful_first[:of_any_type])
