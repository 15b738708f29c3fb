"""Dying, and coming back."""

from dataclasses import replace

from bot.errors import Refusal, slash
from bot.rules import stats
from bot.rules.ability import require_in_play
from bot.rules.play import Play, Step
from bot.rules.state import Character, Clock, Creature, Enemy


class Died(Step, frozen=True, tag="died"):
    name: str
    cause: str = ""
    at: Clock | None = None


class Defeated(Step, frozen=True, tag="defeated"):
    name: str
    cause: str = ""


class Revived(Step, frozen=True, tag="revived"):
    name: str
    pools: stats.Pools


def kill(play: Play, creature: Creature, cause: str = "", at: Clock | None = None) -> None:
    """Kills a character, or defeats an enemy."""
    creature = play.current(creature)
    require_in_play(creature)
    if isinstance(creature, Character):
        hand = replace(creature.hand, dice=())
        play.put(replace(creature, dead=True, hp=0, rescue=None, exhaustion=None, hand=hand, conditions=()))
        play.tell(Died(creature.name, cause, at), creature)
    elif isinstance(creature, Enemy):
        play.put(replace(creature, hp=0, known=True, conditions=()))
        play.tell(Defeated(creature.name, cause), creature)


def revive(play: Play, character: Character) -> None:
    """Brings a dead character back, free of hunger and sleeplessness. Their wounds stay."""
    character = play.current(character)
    if not character.dead:
        raise Refusal(f"{character.name} is not dead. For someone who is down, use {slash('stabilize')}.")
    revived = replace(
        character,
        dead=False,
        hp=min(play.rules.characters.revived_hp, stats.max_hp(character, play.rules)),
        without_food=False,
        out_of_rations=False,
        without_sleep=False,
        hungry_minutes=0,
        sleepless_minutes=0,
    )
    play.put(revived)
    play.tell(Revived(revived.name, stats.pools(revived, play.rules)), revived)
