"""Checks, and rolls that are just dice."""

from dataclasses import replace

from bot import dice
from bot.actions.base import CharacterAction, GameAction, TargetedAction
from bot.campaign.permissions import Actor, Who
from bot.rules import stats
from bot.rules.health import checks
from bot.rules.play import Play
from bot.rules.state import Creature


class RollDice(GameAction, frozen=True, tag="roll"):
    """A `/roll`, which changes nothing and is kept for the log."""

    who = Who.MEMBER

    dice: str
    comment: str = ""
    """The words that were typed after the dice."""
    secret: bool = False
    """Whether other players see only that a roll was made."""
    character: int | None = None
    """The id of the roller's character, if they have one."""
    heals: bool = False
    """Whether its comment calls it healing."""

    def about(self) -> tuple[int, ...]:
        return (self.character,) if self.character else ()

    def apply(self, play: Play) -> None:
        roller = play.party.character(self.character or 0)
        expression = stats.dice_of(roller, self.dice) if roller else dice.parse(self.dice)
        checks.roll_dice(play, replace(expression, comment=self.comment), secret=self.secret, heals=self.heals)


class Check(CharacterAction, frozen=True, tag="check"):
    """A check by one character."""

    noun = "check"

    attribute: str = ""
    """Such as CON. Empty adds no attribute."""
    difficulty: int | None = None
    """The total to meet, if one was set."""
    bonus: int = 0
    secret: bool = False
    """Whether other players see only that a roll was made."""

    def apply(self, play: Play) -> None:
        checks.check(play, self.doer(play), self.attribute, self.difficulty, self.bonus, secret=self.secret)


class GroupCheck(TargetedAction, frozen=True, tag="group_check"):
    """The same check by several, or by an enemy. Its targets roll, and its other fields are as in `Check`."""

    who = Who.MEMBER
    noun = "a group’s check"

    attribute: str = ""
    difficulty: int | None = None
    bonus: int = 0
    secret: bool = False

    def permit(self, actor: Actor) -> None:
        for creature in self.creatures(actor.party):
            actor.require_control_of(creature)

    def apply(self, play: Play) -> None:
        def check(roller: Creature) -> None:
            checks.check(play, roller, self.attribute, self.difficulty, self.bonus, secret=self.secret, in_a_group=True)

        play.each(self.creatures(play.party), check, in_secret=self.secret)
