"""Skills with a limit of uses, and how they come back."""

from collections.abc import Iterable
from dataclasses import replace

from bot.rules.play import C, Play, Step
from bot.rules.purposes import Purpose
from bot.rules.state import Character, Creature, Enemy, Limit, Skill

RECHARGE_DIE = 6
_COMES_BACK = {"day": "back tomorrow", "battle": "back when a battle starts or ends", "rest": "back after a rest"}


class Renewed(Step, frozen=True, tag="renewed"):
    """A character has all the uses of these skills again."""

    name: str
    skills: tuple[str, ...]


class RechargeRolled(Step, frozen=True, tag="recharge_rolled"):
    name: str
    skill: str
    face: int
    lowest_face: int
    enemy: bool = False

    def for_players(self) -> Step | None:
        return None if self.enemy else self


def renew(play: Play, creatures: Iterable[Creature], *occasions: str) -> None:
    """Gives back all uses of the skills whose limit is for one of these occasions, such as `day`."""
    for creature in map(play.current, creatures):
        due = due_on(creature, *occasions)
        if not due:
            continue
        play.put(with_all_uses(creature, due))
        if isinstance(creature, Character) and not creature.dead:
            play.tell(Renewed(creature.name, tuple(due)), creature)


def due_on(creature: Creature, *occasions: str) -> list[str]:
    """The names of the skills to which one of these occasions would give uses back."""
    return [each.name for each in creature.skills if each.limit and each.limit.per in occasions and _is_short(each)]


def roll_recharges(play: Play) -> None:
    """Rolls for each spent recharge of those in the battle, as a round starts."""
    fighters = [each for each in play.party.characters if each.in_the_scene]
    for creature in (*fighters, *play.party.standing_enemies):
        for skill in creature.skills:
            if not (skill.limit and skill.limit.per == "recharge" and _is_short(skill)):
                continue
            face = play.dice_for(Purpose.RECHARGE, creature.id, skill.name)(RECHARGE_DIE)
            if face >= skill.limit.lowest_face:
                play.put(with_all_uses(play.current(creature), [skill.name]))
            is_an_enemy = isinstance(creature, Enemy)
            play.tell(RechargeRolled(creature.name, skill.name, face, skill.limit.lowest_face, is_an_enemy), creature)


def with_all_uses(creature: C, names: Iterable[str]) -> C:
    """The creature with all the uses of these skills."""
    due = set(names)
    skills = (
        replace(each, uses_left=each.limit.uses) if each.limit and each.name in due else each
        for each in creature.skills
    )
    return replace(creature, skills=tuple(skills))


def limit_in_words(limit: Limit) -> str:
    """Such as `once a day`, `2 a battle` or `recharge 5–6`."""
    if limit.per == "recharge":
        return f"recharge {_faces(limit)}"
    return f"{'once' if limit.uses == 1 else limit.uses} a {limit.per}"


def what_is_left(skill: Skill) -> str:
    """Such as `2 left`, `ready`, or `spent, back after a rest`. It is empty for a skill with no limit."""
    limit = skill.limit
    if limit is None:
        return ""
    if skill.uses_left:
        return "ready" if limit.per == "recharge" else f"{skill.uses_left} left"
    comes_back = _COMES_BACK.get(limit.per) or f"back on a {_faces(limit)} as a round starts"
    return f"spent, {comes_back}"


def _faces(limit: Limit) -> str:
    return str(RECHARGE_DIE) if limit.lowest_face == RECHARGE_DIE else f"{limit.lowest_face}–{RECHARGE_DIE}"


def _is_short(skill: Skill) -> bool:
    return skill.limit is not None and skill.uses_left != skill.limit.uses
