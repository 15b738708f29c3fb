"""Counting the party's food."""

from bot.actions.base import GameAction
from bot.campaign.permissions import Who
from bot.rules.play import Play
from bot.rules.survival import rations


class AddRations(GameAction, frozen=True, tag="add_rations"):
    who = Who.GM
    noun = "a change of rations"

    more: int
    """How many to add. A negative number takes some away."""

    def apply(self, play: Play) -> None:
        rations.add(play, self.more)


class SetRations(GameAction, frozen=True, tag="set_rations"):
    who = Who.GM
    noun = "a change of rations"

    rations: int | None
    """How many there are. None stops the count."""

    def apply(self, play: Play) -> None:
        rations.restock(play, self.rations)
