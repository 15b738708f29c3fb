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
    heals: bool = False
    """Whether its comment calls it healing, so that it is not offered as damage."""

    def for_players(self) -> Step:
        return RolledInSecret() if self.secret else self


class Checked(Step, frozen=True, tag="checked", kw_only=True):
    """A die rolled with a creature's modifiers: a plain check, a save against a skill, or a skill's own test."""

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
    against: str = ""
    """The condition that this save may end."""

    @property
    def total(self) -> int:
        return self.face + stats.total(self.modifiers)

    @property
    def succeeded(self) -> bool:
        if self.passed:
            return True
        return self.difficulty is not None and self.total >= self.difficulty

    @property
    def chance(self) -> Fraction:
        return odds.at_least((self.difficulty or 0) - stats.total(self.modifiers), self.die)

    def for_players(self) -> Step | None:
        if self.secret:
            return RolledInSecret()
        if self.hidden:
            return None
        if not (self.enemy or self.difficulty_is_secret):
            return self
        verdict = None if self.difficulty is None else self.succeeded
        seen = replace(self, difficulty=None, passed=verdict)
        return replace(seen, face=0, modifiers=(), fumble=False) if self.enemy else seen


def roll_dice(play: Play, dice: Dice, *, secret: bool = False, heals: bool = False) -> None:
    play.tell(DiceRolled(dice.roll(play.roll), dice.comment, secret, heals))


def check(
    play: Play,
    creature: Creature,
    attribute: str | None = None,
    difficulty: int | None = None,
    bonus: int = 0,
    *,
    secret: bool = False,
    in_a_group: bool = False,
) -> None:
    """Rolls a check for a creature, and tells of it. With no difficulty, it neither passes nor fails."""
    creature = play.current(creature)
    require_alive(creature)
    if isinstance(creature, Character):
        require_awake(creature)
    if difficulty is not None:
        limits.within("Difficulty", difficulty, -limits.STAT)
    stats.require_one_attribute(creature, attribute or "")
    limits.within("Bonus", bonus, -limits.STAT)
    roll = play.dice_for(Purpose.CHECK, creature.id)
    checked = rolled_check(play, creature, attribute or "", difficulty, roll, bonus)
    play.tell(replace(checked, secret=secret, in_a_group=in_a_group), creature)


def rolled_check(
    play: Play, creature: Creature, attribute: str, difficulty: int | None, roll: Roll, bonus: int = 0
) -> Checked:
    """Rolls a check, and leaves telling it to the caller."""
    face = roll(play.rules.checks.die)
    modifiers = stats.modifiers(creature, attribute, play.rules)
    if bonus:
        modifiers.append(stats.Modifier("bonus", bonus))
    return Checked(
        name=creature.name,
        attribute=attribute.upper(),
        die=play.rules.checks.die,
        face=face,
        modifiers=tuple(modifiers),
        difficulty=difficulty,
        fumble=face <= play.rules.checks.fumble_on,
        enemy=isinstance(creature, Enemy),
        hidden=is_secret(creature),
    )
