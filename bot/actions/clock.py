"""Moving the game clock."""

from bot.actions.base import GameAction
from bot.campaign.permissions import Who
from bot.rules import clock
from bot.rules.play import Play


class PassTime(GameAction, frozen=True, tag="pass_time"):
    who = Who.GM
    noun = "passing time"

    minutes: int

    def apply(self, play: Play) -> None:
        clock.pass_time(play, self.minutes)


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
