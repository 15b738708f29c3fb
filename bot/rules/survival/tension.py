"""The Tension Pool, a mechanic by The Angry GM."""

from dataclasses import replace
from fractions import Fraction

from msgspec import Struct

from bot import limits
from bot.dice import odds
from bot.dice.expression import Roll
from bot.errors import Refusal, slash
from bot.rules.play import Play, Step
from bot.rules.purposes import Purpose
from bot.rules.ruleset import Ruleset


class TensionDice(Struct, frozen=True):
    faces: tuple[int, ...]
    complication: bool


class PoolRolled(Step, frozen=True, tag="pool_rolled"):
    dice: TensionDice
    chance: str
    filled: bool = False


class ComplicationDrawn(Step, frozen=True, tag="complication_drawn"):
    text: str

    def for_players(self) -> None:
        return None


class PoolChanged(Step, frozen=True, tag="pool_changed"):
    before: int
    after: int
    size: int
    chance: str
    """The chance of a complication, if the pool is rolled as it stands."""


def add(play: Play, count: int) -> None:
    """Adds dice to the pool. The die that fills it rolls and empties it, and further dice start the next pool."""
    limits.within("The dice added", count, 1, limits.TENSION_DICE_ADDED)
    size = play.rules.tension.pool_size
    fills, left = divmod(play.scene.tension + count, size)
    for _ in range(fills):
        _roll(play, size, filled=True)
    _set(play, left)


def roll_pool(play: Play) -> None:
    """Rolls the dice in the pool, and leaves them there."""
    _roll(play, dice_in_a_pool_roll(play.scene.tension, play.rules), filled=False)


def clear(play: Play) -> None:
    if not play.scene.tension:
        raise Refusal(f"The Tension Pool is already empty. {slash('tension add')} puts a die in.")
    _set(play, 0)


def roll_dice(play: Play, count: int, roll: Roll | None = None) -> TensionDice:
    """Rolls so many tension dice, and leaves telling of them to the caller."""
    roll = roll or play.roll
    faces = tuple(roll(play.rules.tension.die) for _ in range(count))
    return TensionDice(faces, complication=any(face <= play.rules.tension.complication_on for face in faces))


def draw_complication(play: Play) -> None:
    """Draws a complication from the party's own table, if it has one. A table of one row needs no die."""
    table = play.rules.tension.complications
    if not table:
        return
    row = play.dice_for(Purpose.COMPLICATION)(len(table)) if len(table) > 1 else 1
    play.tell(ComplicationDrawn(table[row - 1]))


def dice_in_a_pool_roll(pool: int, rules: Ruleset) -> int:
    return pool or rules.tension.dice_when_empty


def dice_in_a_tension_roll(pool: int, rules: Ruleset) -> int:
    return dice_in_a_pool_roll(pool, rules) if rules.tension.roll == "whole pool" else 1


def chance(dice: int, rules: Ruleset) -> Fraction:
    """The chance of a complication among so many dice."""
    return odds.any_of(rules.tension.complication_on, rules.tension.die, dice)


def pool_chance(pool: int, rules: Ruleset) -> Fraction:
    """The chance of a complication when a pool of this size is rolled."""
    return chance(dice_in_a_pool_roll(pool, rules), rules)


def _roll(play: Play, count: int, *, filled: bool) -> None:
    dice = roll_dice(play, count)
    play.tell(PoolRolled(dice, str(chance(count, play.rules)), filled))
    if dice.complication:
        draw_complication(play)


def _set(play: Play, pool: int) -> None:
    size = play.rules.tension.pool_size
    play.tell(PoolChanged(play.scene.tension, pool, size, str(pool_chance(pool, play.rules))))
    play.scene = replace(play.scene, tension=pool)
