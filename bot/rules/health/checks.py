"""Checks, and rolls that are just dice."""

from fractions import Fraction

from msgspec.structs import replace

from bot import limits
from bot.dice import Dice, Rolled, odds
from bot.dice.expression import Roll
from bot.rules import stats
from bot.rules.ability import require_alive
from bot.rules.play import Play, Step, is_secret, require_awake
from bot.rules.purposes import Purpose
from bot.rules.state import Character, Creature, Enemy


class RolledInSecret(Step, frozen=True, tag="rolled_in_secret"):
    """A secret roll or check, as everyone else sees it."""


class DiceRolled(Step, frozen=True, tag="dice_rolled"):
    undoable = False

    rolled: Rolled
    comment: str = ""
    secret: bool = False

    def for_players(self) -> Step:
        return RolledInSecret() if self.secret else self


class Checked(Step, frozen=True, tag="checked", kw_only=True):
    name: str
    attribute: str = ""
    die: int
    face: int
    modifiers: tuple[stats.Modifier, ...]
    difficulty: int | None = None
    fumble: bool = False
    secret: bool = False
    in_a_group: bool = False
    is_a_save: bool = False
    is_a_test: bool = False
    enemy: bool = False
    hidden: bool = False
    """Players don't know the enemy that made it."""
    difficulty_is_secret: bool = False
    passed: bool | None = None
    """The verdict, in a copy for players that lacks the numbers behind it."""

    @property
    def total(self) -> int:
        return self.face + stats.total(self.modifiers)

    @property
    def succeeded(self) -> bool:
        return self.passed or (self.difficulty is not None and self.total >= self.difficulty)

    @property
    def chance(self) -> Fraction:
        return odds.at_least((self.difficulty or 0) - stats.total(self.modifiers), self.die)

    def for_players(self) -> Step | None:
        if self.secret or self.hidden:
            return RolledInSecret() if self.secret else None
        if not (self.enemy or self.difficulty_is_secret):
            return self
        seen = replace(self, difficulty=None, passed=None if self.difficulty is None else self.succeeded)
        return replace(seen, face=0, modifiers=(), fumble=False) if self.enemy else seen


def roll_dice(play: Play, dice: Dice, *, secret: bool = False) -> None:
    play.tell(DiceRolled(dice.roll(play.roll), dice.comment, secret))


def check(
    play: Play,
    character: Creature,
    attribute: str | None = None,
    difficulty: int | None = None,
    bonus: int = 0,
    *,
    secret: bool = False,
    in_a_group: bool = False,
) -> None:
    character = play.current(character)
    require_alive(character)
    if isinstance(character, Character):
        require_awake(character)
    if difficulty is not None:
        limits.within("Difficulty", difficulty, -limits.STAT)
    stats.require_one_attribute(character, attribute or "")
    limits.within("Bonus", bonus, -limits.STAT)
    checked = rolled_check(
        play, character, attribute or "", difficulty, play.dice_for(Purpose.CHECK, character.id), bonus
    )
    play.tell(replace(checked, secret=secret, in_a_group=in_a_group), character)


def rolled_check(
    play: Play, who: Creature, attribute: str, difficulty: int | None, roll: Roll, bonus: int = 0
) -> Checked:
    """Rolls a check, and leaves telling it to the caller."""
    face = roll(play.rules.checks.die)
    return Checked(
        name=who.name,
        attribute=attribute.upper(),
        die=play.rules.checks.die,
        face=face,
        modifiers=(*stats.modifiers(who, attribute, play.rules), *([stats.Modifier("bonus", bonus)] if bonus else [])),
        difficulty=difficulty,
        fumble=face <= play.rules.checks.fumble_on,
        enemy=isinstance(who, Enemy),
        hidden=is_secret(who),
    )
