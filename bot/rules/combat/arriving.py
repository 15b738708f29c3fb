"""Whom a use finds as it lands. Its targets may have fallen, or ceased to need it, since it was aimed."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from bot.rules.combat import aiming, sides, uses
from bot.rules.combat.reaching import passing_over
from bot.rules.play import Play, Step
from bot.rules.state import Blow, Character, Creature, Enemy, Skill


class WentOn(Step, frozen=True, tag="went_on"):
    """An attack found its enemy fallen, and went on to another."""

    name: str
    skill: str
    fallen: str
    target: str


def targets_on_arrival(play: Play, blow: Blow, aimed_at: Sequence[Creature]) -> list[Creature]:
    """Those whom a use can still do something to, with another enemy for each that has fallen. It tells of the rest."""
    user = play.party.creature(blow.attacker.id)
    taken = {target.id for target in aimed_at}
    targets: list[Creature] = []
    for target in map(play.current, aimed_at):
        if isinstance(target, Enemy) and not target.hp:
            if another := _in_place_of(play, blow, target, taken):
                taken.add(another.id)
                targets.append(another)
            continue
        with passing_over(play, blow, target):
            uses.require_worthwhile(play, user or target, blow.skill, target)
            targets.append(target)
    return targets


def _in_place_of(play: Play, blow: Blow, fallen: Enemy, taken: Collection[int]) -> Creature | None:
    """The enemy that an attack goes on to, if it does. Either way, it tells what happens."""
    another = go_on(play, blow, fallen, taken)
    if another is None:
        play.skip(fallen, f"{fallen.name} fell before {blow.attacker.name}’s {blow.skill.title} could land.")
    return another


def go_on(play: Play, blow: Blow, fallen: Creature, taken: Collection[int] = ()) -> Creature | None:
    """Turns a character's attack from a fallen enemy to the next that is not `taken`, if it may, and returns that."""
    user = play.party.character(blow.attacker.id)
    if not (user and isinstance(fallen, Enemy) and _goes_on(play, blow.skill)):
        return None
    another = aiming.next_standing_foe(play.party, user, after=fallen.id, other_than=taken)
    if another:
        play.tell(WentOn(user.name, blow.skill.title, fallen.name, another.name), another)
        _keep_fighting(play, user, fallen, another)
    return another


def _goes_on(play: Play, skill: Skill) -> bool:
    """Whether it is an attack that is not too scarce to spend on an enemy whom its user did not choose."""
    is_scarce = skill.is_used_up or skill.limit
    return sides.is_for_foes(skill, play.rules) and not (is_scarce or skill.is_a_bare_condition)


def _keep_fighting(play: Play, user: Character, fallen: Enemy, another: Creature) -> None:
    """Makes the new enemy the one that their next attack goes to."""
    if user.last_target and user.last_target.id == fallen.id:
        play.put(replace(user, last_target=another.reference))
