"""What is asked of a use: that its targets are ones it may take, and would be changed by it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from bot import dice, limits
from bot.errors import Refusal
from bot.rules import stats
from bot.rules.ability import require_in_play
from bot.rules.combat import effects
from bot.rules.health import conditions
from bot.rules.play import Doing, Play
from bot.rules.ruleset import Ruleset
from bot.rules.state import Condition, Creature, Enemy, Skill


def by(user: Creature, skill: Skill) -> Skill:
    """The skill as this user makes it now. It refuses dice that name an attribute which they lack.

    A condition outlasts the use, so its dice get the attributes as plain numbers.
    """
    for text in filter(None, (skill.dice, skill.heal)):
        stats.dice_of(user, text)
    if len(skill.parts) > 1:
        following = tuple(by(user, each) for each in skill.then_skills)
        skill = replace(skill, then_skills=following, on_hit_skill=skill.on_hit_skill and by(user, skill.on_hit_skill))
    if skill.condition is None:
        return skill
    condition = conditions.in_figures(skill.condition, lambda text: stats.dice_of(user, text).in_figures)
    return replace(skill, condition=condition)


def bonuses(user: Creature, skill: Skill) -> tuple[Condition, ...]:
    """The user's conditions that change this skill's damage, each with only its name and its bonus."""
    changing = [each for each in user.conditions if each.bonus and skill.dice]
    return tuple(Condition(name=each.name, bonus=each.bonus) for each in changing)


def require_room(user: Creature, skill: Skill, targets: Sequence[Creature]) -> None:
    """Refuses more targets than one use may take, and one who is named twice for one payment."""
    reach = skill.targets
    if reach and reach.side == "me" and any(target.id != user.id for target in targets):
        raise Refusal(f"{skill.title} is only for {user.name}. Leave the target out.")
    if reach and reach.most and len(targets) > reach.most:
        raise Refusal(f"{skill.title} takes up to {reach.most} at a time, and that is {len(targets)}. Name fewer.")
    twice = [name for name, times in Counter(target.name for target in targets).items() if times > 1]
    if twice and (skill.cost or skill.limit or skill.is_item):
        raise Refusal(f"One {skill.title} reaches {twice[0]} only once. Name them once, and use it again for more.")


def refuse_too_many_dice(users_and_skills: Sequence[tuple[Creature, Skill]], hits: int) -> None:
    """Refuses an attack that would roll past the limit. A bonus is rolled for each of the `hits` of one user."""
    count = 0
    for user, skill in ((user, part) for user, whole in users_and_skills for part in whole.parts):
        count += sum(dice.parse(text, attributes=True).count for text in (skill.dice, skill.heal) if text)
        count += hits * sum(dice.parse(each.bonus).count for each in bonuses(user, skill))
    if count > limits.DICE_IN_AN_ATTACK:
        raise Refusal(
            f"All the attackers together may roll up to {limits.DICE_IN_AN_ATTACK:,} dice. Send fewer at once."
        )


def worth_using_on(play: Play, user: Creature, skill: Skill, targets: Sequence[Creature]) -> list[Creature]:
    """The targets to whom a skill could do something. The others are passed over, and it refuses if that is all."""
    affected: list[Creature] = []

    def aim_at(target: Creature) -> None:
        target = play.current(target)
        require_worthwhile(play, user, skill, target)
        affected.append(target)

    with play.group(Doing.USE, user.id):
        play.each(targets, aim_at)
    return affected


def require_worthwhile(play: Play, user: Creature, skill: Skill, target: Creature) -> None:
    """Refuses a target that nothing can reach, or for whom the skill would do nothing."""
    require_in_play(target)
    reasons = _reasons_against(skill, user, target, play.rules)
    refuse_if_all_stopped(skill, target, reasons, by_an_enemy=isinstance(user, Enemy))


def why_needless(skill: Skill, user: Creature, target: Creature, rules: Ruleset) -> str:
    """Why a skill would do nothing for a target, such as `Mira is at full HP`. It is empty if it might do something."""
    return _all_stopped(target, _reasons_against(skill, user, target, rules))


def refuse_if_all_stopped(skill: Skill, target: Creature, reasons: Sequence[str], *, by_an_enemy: bool) -> None:
    """Refuses a skill if there is a reason against each of its effects."""
    if why := _all_stopped(target, reasons):
        raise Refusal(f"{why}, so {skill.name} would do nothing.", is_for_players=not by_an_enemy)


def _reasons_against(skill: Skill, user: Creature, target: Creature, rules: Ruleset) -> list[str]:
    if skill.then:
        return []
    return [effect.why_needless(skill, user, target, rules) for effect in effects.for_targets(skill)]


def _all_stopped(target: Creature, reasons: Sequence[str]) -> str:
    return f"{target.name} {' and '.join(reasons)}" if reasons and all(reasons) else ""
