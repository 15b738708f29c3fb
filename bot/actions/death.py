"""Dying, and coming back."""

from bot.actions.base import TargetedAction
from bot.campaign.permissions import Who
from bot.errors import Refusal
from bot.rules.health import death
from bot.rules.play import Play
from bot.rules.state import Character


class Kill(TargetedAction, frozen=True, tag="kill"):
    who = Who.GM
    noun = "a death"

    cause: str = ""

    def apply(self, play: Play) -> None:
        play.each(self.creatures(play.party), lambda victim: death.kill(play, victim, self.cause))


class LeaveBehind(TargetedAction, frozen=True, tag="leave_behind"):
    """The party abandons someone who is unconscious, and so they die."""

    who = Who.GM
    noun = "leaving someone behind"

    def apply(self, play: Play) -> None:
        def leave(character: Character) -> None:
            is_unconscious = character.rescue or character.exhaustion
            if not is_unconscious:
                raise Refusal(f"{character.name} is not unconscious, and can’t be left behind.")
            death.kill(play, character, "left behind")

        self.each_character(play, leave)


class Revive(TargetedAction, frozen=True, tag="revive"):
    who = Who.GM
    noun = "a revival"

    def apply(self, play: Play) -> None:
        self.each_character(play, lambda character: death.revive(play, character))
