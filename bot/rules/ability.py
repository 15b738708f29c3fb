"""Whether a creature can act, and if not why."""

from enum import Enum, auto

from bot.errors import Refusal, slash
from bot.rules.state import Character, Creature, Enemy
from bot.rules.terms import Status


class Hindrance(Enum):
    DEAD = auto()
    DOWN = auto()
    EXHAUSTED = auto()
    DEFEATED = auto()
    IN_RESERVE = auto()
    STUNNED = auto()


_OF_A_STATUS = {Status.DEAD: Hindrance.DEAD, Status.DOWN: Hindrance.DOWN, Status.EXHAUSTED: Hindrance.EXHAUSTED}
_IN_WORDS = {
    Hindrance.DEAD: f"is dead. Nothing changes that but a GM’s {slash('revive')}.",
    Hindrance.DOWN: f"is down, and can’t act until rescued. {slash('stabilize')} shows how.",
    Hindrance.EXHAUSTED: "is exhausted, and can’t act until they have eaten and slept safely.",
    Hindrance.DEFEATED: f"is already defeated. A GM brings one back with {slash('enemy edit')} current_hp.",
    Hindrance.IN_RESERVE: f"is in reserve, where nothing reaches it. {slash('enemy reveal')} brings it in.",
}


def hindrance(creature: Creature) -> Hindrance | None:
    """What keeps a creature from acting. Of several things, it is the gravest."""
    if isinstance(creature, Character) and creature.status in _OF_A_STATUS:
        return _OF_A_STATUS[creature.status]
    if not creature.hp:
        return Hindrance.DEFEATED
    if isinstance(creature, Enemy) and creature.in_reserve:
        return Hindrance.IN_RESERVE
    return Hindrance.STUNNED if any(each.stuns for each in creature.conditions) else None


def is_stunned(creature: Creature) -> bool:
    """Whether a condition is all that keeps it from acting."""
    return hindrance(creature) is Hindrance.STUNNED


def why_stunned(creature: Creature) -> str:
    """Such as `Ogre is stunned by Hold, and can’t act.`"""
    condition = next(each for each in creature.conditions if each.stuns)
    cause = "" if condition.name.casefold() == "stunned" else f" by {condition.name}"
    return f"{creature.name} is stunned{cause}, and can’t act."


def can_act(creature: Creature) -> bool:
    return hindrance(creature) is None


def is_alive(creature: Creature) -> bool:
    return hindrance(creature) not in (Hindrance.DEAD, Hindrance.DEFEATED)


def is_helpless(creature: Creature) -> bool:
    """Whether it is a character who is not on their feet, and so neither evades nor saves."""
    return isinstance(creature, Character) and not creature.is_standing


def takes_part(character: Character) -> bool:
    """Whether the table counts on them: they can act, and are neither away nor sitting a battle out."""
    return character.in_the_scene and can_act(character)


def require_able(creature: Creature) -> None:
    """Refuses a creature that can't act, whatever the reason."""
    if hindrance(creature) is Hindrance.DEFEATED:
        raise Refusal(f"{creature.name} is defeated, and makes no attack.", is_for_players=True)
    refuse_if(creature, *Hindrance)


def require_alive(creature: Creature) -> None:
    refuse_if(creature, Hindrance.DEAD, Hindrance.DEFEATED)


def require_in_play(creature: Creature) -> None:
    """Refuses a creature that nothing can reach."""
    refuse_if(creature, Hindrance.DEAD, Hindrance.DEFEATED, Hindrance.IN_RESERVE)


def refuse_if(creature: Creature, *hindrances: Hindrance) -> None:
    """Refuses with the reason, if what hinders a creature is among these."""
    reason = hindrance(creature)
    if reason is Hindrance.STUNNED and reason in hindrances:
        raise Refusal(f"{why_stunned(creature)} That lasts until it ends, or is cured.", is_for_players=True)
    if reason and reason in hindrances:
        raise Refusal(f"{creature.name} {_IN_WORDS[reason]}", is_for_players=reason is not Hindrance.IN_RESERVE)
