"""The Tension Pool."""

from bot.actions.base import GameAction
from bot.campaign.permissions import Who
from bot.rules.play import Play
from bot.rules.survival import tension


class AddTension(GameAction, frozen=True, tag="add_tension"):
    who = Who.GM

    count: int = 1
    """How many dice go into the pool."""

    def apply(self, play: Play) -> None:
        tension.add(play, self.count)


class RollTension(GameAction, frozen=True, tag="roll_tension"):
    who = Who.GM

    def apply(self, play: Play) -> None:
        tension.roll_pool(play)


class ClearTension(GameAction, frozen=True, tag="clear_tension"):
    who = Who.GM
    noun = "clearing the pool"

    def apply(self, play: Play) -> None:
        tension.clear(play)
