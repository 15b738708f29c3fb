"""Moving the game clock."""

from bot import dice
from bot.actions.base import GameAction
from bot.campaign.permissions import Who
from bot.rules.combat import pending_attacks
from bot.rules.play import Play
from bot.rules.survival import clock


class PassTime(GameAction, frozen=True, tag="pass_time"):
    who = Who.GM
    noun = "passing time"

    minutes: int
    times: str = ""
    """Dice by which the minutes are multiplied: `1d4 hours` is 60 minutes times `1d4`."""
    note: str = ""

    def remark(self) -> str:
        return self.note

    def apply(self, play: Play) -> None:
        pending_attacks.apply_before_time_passes(play)
        if not self.times:
            clock.pass_time(play, self.minutes, None)
            return
        rolled = dice.parse(self.times).roll(play.roll)
        clock.pass_time(play, self.minutes * max(1, rolled.total), rolled)


class PassUntil(GameAction, frozen=True, tag="pass_until"):
    """Lets time pass until the clock next shows a time of day."""

    who = Who.GM
    noun = "passing time"

    minute: int
    """The time of day, in minutes after midnight."""
    note: str = ""

    def remark(self) -> str:
        return self.note

    def apply(self, play: Play) -> None:
        pending_attacks.apply_before_time_passes(play)
        clock.pass_until(play, self.minute)


class SetClock(GameAction, frozen=True, tag="set_clock"):
    """Corrects the clock. No time passes for anyone."""

    who = Who.GM

    day: int
    minute: int
    """The time of day, in minutes after midnight."""

    def apply(self, play: Play) -> None:
        clock.set_clock(play, self.day, self.minute)
