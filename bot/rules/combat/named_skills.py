"""Skills that name other skills of their owner, in `then` or `on_hit`."""

from dataclasses import replace

from bot import limits
from bot.errors import Refusal, slash
from bot.rules.combat import skills
from bot.rules.names import key, same_but_for_number
from bot.rules.state import Creature, Skill


def linked(owner: Creature, skill: Skill) -> Skill:
    """The skill with those that it names filled in, as its owner has them now."""
    skill = _with_its_on_hit(owner, skill)
    if not skill.then:
        return skill
    following = filter(None, (skills.called(owner, name) for name in skill.then))
    then_skills = tuple(_with_its_on_hit(owner, each) for each in following)
    return replace(skill, then_skills=then_skills)


def unlinked(skill: Skill) -> Skill:
    """The skill as a sheet keeps it."""
    return replace(skill, then_skills=(), on_hit_skill=None)


def usable_alone(owner: Creature) -> list[Skill]:
    """A creature's skills and items, linked, without those that only ride on another's hit."""
    riders = {key(each.on_hit) for each in owner.skills_and_items}
    return [linked(owner, each) for each in owner.skills_and_items if key(each.name) not in riders]


def with_whole_names(owner: Creature, skill: Skill) -> Skill:
    """The skill with each name that it gives spelled as on its owner's sheet."""

    def whole_name(typed: str) -> str:
        if key(typed) == key(skill.name):
            return skill.name
        in_any_number = (each for each in owner.skills if same_but_for_number(each.name, typed))
        known = skills.called(owner, typed) or next(in_any_number, None)
        return (known or skills.find(owner, typed, owner.skills, "skill")).name

    return replace(skill, then=tuple(map(whole_name, skill.then)), on_hit=skill.on_hit and whole_name(skill.on_hit))


def check(owner: Creature) -> None:
    """Refuses a sheet on which a skill names one that is not there, or may not be named."""
    for skill in filter(None, (*owner.skills_and_items, owner.latest_attack)):
        limits.within(f"The skills that follow {skill.title}", len(skill.then), 0, limits.SKILLS_IN_A_ROW)
        for name in skill.then:
            if _nameable(owner, skill, name).then:
                raise Refusal(f"{skill.name} names {name}, which has a then of its own. List them all in one skill.")
        if not skill.on_hit:
            continue
        rider = _nameable(owner, skill, skill.on_hit)
        if rider.then or rider.on_hit:
            raise Refusal(f"{rider.name} lands on a hit of {skill.name}, so it can’t name another skill itself.")
        if not skill.dice:
            raise Refusal(
                f"{skill.name} deals no damage, so it has no hit for {rider.name}. Give it damage, or use then."
            )


def with_part(skill: Skill, place: int, new: Skill) -> Skill:
    """A linked skill, with one part replaced.

    `place` counts through `skill.parts`: itself, its on-hit skill, and then the parts of each skill in its `then`.
    """
    if place == 0:
        return new
    if skill.on_hit_skill and place == 1:
        return replace(skill, on_hit_skill=new)
    first_place = 2 if skill.on_hit_skill else 1
    following = []
    for each in skill.then_skills:
        is_within = first_place <= place < first_place + len(each.parts)
        following.append(with_part(each, place - first_place, new) if is_within else each)
        first_place += len(each.parts)
    return replace(skill, then_skills=tuple(following))


def _with_its_on_hit(owner: Creature, skill: Skill) -> Skill:
    return replace(skill, on_hit_skill=skills.called(owner, skill.on_hit)) if skill.on_hit else skill


def _nameable(owner: Creature, skill: Skill, name: str) -> Skill:
    """The skill that another names. It refuses a loop, an item, a limit, and a name that nothing has."""
    if key(name) == key(skill.name):
        raise Refusal(
            f"{skill.name} can’t name itself. To use it twice, define another skill with then:{name}, {name}."
        )
    named = skills.called(owner, name)
    if named is None or named.is_item:
        raise Refusal(
            f"{skill.title} names {name}, so {owner.name} must have a skill called that. "
            f"{slash('skill add')} defines one, or changes what {skill.title} names."
        )
    if named.limit:
        raise Refusal(
            f"{named.name} can’t both have a limit of uses and be named by {skill.name}. Give {skill.name} the limit."
        )
    return named
