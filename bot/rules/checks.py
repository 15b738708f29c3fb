"""Checks, and rolls that are just dice."""

from fractions import Fraction

from bot import limits
from bot.dice import Dice, Rolled, odds
from bot.rules import stats
from bot.rules.play import CreatureStep, Play, Step, require_awake
from bot.rules.purposes import Purpose
from bot.rules.state import Character


class RolledInSecret(Step, frozen=True, tag="rolled_in_secret"):
    """A secret roll or check, as everyone else sees it."""


class DiceRolled(Step, frozen=True, tag="dice_rolled"):
    undoable = False

    rolled: Rolled
    comment: str = ""
    secret: bool = False

    def for_players(self) -> Step:
        return RolledInSecret() if self.secret else self


class Checked(CreatureStep, frozen=True, tag="checked", kw_only=True):
    name: str
    attribute: str = ""
    die: int
    face: int
    modifiers: tuple[stats.Modifier, ...]
    difficulty: int | None = None
    fumble: bool = False
    secret: bool = False
    in_a_group: bool = False

    @property
    def total(self) -> int:
        return self.face + stats.total(self.modifiers)

    @property
    def succeeded(self) -> bool:
        return self.difficulty is not None and self.total >= self.difficulty

    @property
    def chance(self) -> Fraction:
        return odds.at_least((self.difficulty or 0) - stats.total(self.modifiers), self.die)

    def for_players(self) -> Step:
        return RolledInSecret() if self.secret else self


def roll_dice(play: Play, dice: Dice, *, secret: bool = False) -> None:
    play.tell(DiceRolled(dice.roll(play.roll), dice.comment, secret))


def check(
    play: Play,
    character: Character,
    attribute: str | None = None,
    difficulty: int | None = None,
    bonus: int = 0,
    *,
    secret: bool = False,
    in_a_group: bool = False,
) -> None:
    character = play.current(character)
    require_awake(character)
    if difficulty is not None:
        limits.within("Difficulty", difficulty, -limits.STAT)
    stats.require_one_attribute(character, attribute or "")
    modifiers = stats.modifiers(character, attribute, play.rules)
    if limits.within("Bonus", bonus, -limits.STAT):
        modifiers.append(stats.Modifier("bonus", bonus))
    face = play.dice_for(Purpose.CHECK, character.id)(play.rules.checks.die)
    play.tell(
        Checked(
            name=character.name,
            attribute=(attribute or "").upper(),
            die=play.rules.checks.die,
            face=face,
            modifiers=tuple(modifiers),
            difficulty=difficulty,
            fumble=face <= play.rules.checks.fumble_on,
            secret=secret,
            in_a_group=in_a_group,
        )
    )
