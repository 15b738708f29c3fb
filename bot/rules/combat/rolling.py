"""Rolling a skill that has been paid for, with every skill that it names."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from msgspec import structs

from bot import limits
from bot.rules import stats
from bot.rules.combat import named_skills, uses
from bot.rules.combat.landing import still_present
from bot.rules.health import checks
from bot.rules.play import Play
from bot.rules.purposes import Purpose
from bot.rules.state import Blow, Challenge, Creature, Skill, mark_of_part


def roll(play: Play, user: Creature, skill: Skill, aimed: Mapping[int, Sequence[int]], part: int = 0) -> Blow | None:
    """A linked skill's blow, with those that follow it. It is None if its user fails its test.

    `aimed` has the targets that a correction has given to some parts, by their places.
    """
    mark = mark_of_part(part)
    if skill.test and not _passes_its_test(play, user, skill.test, mark):
        return None
    rolled = stats.dice_of(user, skill.dice or "0").roll(play.dice_for(Purpose.BLOW, user.id, *mark))
    limits.within("Damage", max(0, rolled.total))
    healing = None
    if skill.heal:
        healing = stats.dice_of(user, skill.heal).roll(play.dice_for(Purpose.HEALING, user.id, *mark))

    next_part = part + 1
    on_hit = None
    if skill.on_hit_skill:
        on_hit = roll(play, user, skill.on_hit_skill, aimed, next_part)
        next_part += 1
    following = []
    for each in skill.then_skills:
        following.append(roll(play, user, each, aimed, next_part))
        next_part += len(each.parts)

    return Blow(
        attacker=user.reference,
        skill=skill if part == 0 else named_skills.unlinked(skill),
        rolled=rolled,
        targets=tuple(each.reference for each in still_present(play, aimed.get(part, ()))),
        healing=healing,
        bonuses=uses.bonuses(user, skill),
        part=part,
        # It is part of the hit that it rides on, which has had the bonuses.
        on_hit=on_hit and replace(on_hit, bonuses=()),
        then=tuple(filter(None, following)),
    )


def _passes_its_test(play: Play, user: Creature, test: Challenge, mark: Sequence[str]) -> bool:
    """Rolls the check that a skill asks of its user, and tells of it."""
    dice = play.dice_for(Purpose.TEST, user.id, *mark)
    checked = checks.rolled_check(play, play.current(user), test.attribute, test.difficulty, dice)
    play.tell(structs.replace(checked, is_a_test=True), user)
    return checked.succeeded
