"""Moving the game clock."""

from bot import dice
from bot.actions.base import GameAction
from bot.campaign.permissions import Who
from bot.rules.play import Play
from bot.rules.survival import clock


class PassTime(GameAction, frozen=True, tag="pass_time"):
    who = Who.GM
    noun = "passing time"

    minutes: int
    times: str = ""
    """Dice by which the minutes are multiplied."""

    def apply(self, play: Play) -> None:
        rolled = dice.parse(self.times).roll(play.roll) if self.times else None
        clock.pass_time(play, self.minutes * max(1, rolled.total if rolled else 1), rolled)


class PassUntil(GameAction, frozen=True, tag="pass_until"):
    who = Who.GM
    noun = "passing time"

    minute: int

    def apply(self, play: Play) -> None:
        clock.pass_until(play, self.minute)


class SetClock(GameAction, frozen=True, tag="set_clock"):
    who = Who.GM

    day: int
    minute: int

    def apply(self, play: Play) -> None:
        clock.set_clock(play, self.day, self.minute)
