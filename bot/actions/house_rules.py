"""Changing the party's ruleset."""

from bot.actions.base import GameAction
from bot.campaign.permissions import Who
from bot.rules import house_rules
from bot.rules.overrides import Overrides
from bot.rules.play import Play


class AdoptRules(GameAction, frozen=True, tag="adopt_rules"):
    who = Who.GM

    overrides: Overrides
    reset: bool = False

    def apply(self, play: Play) -> None:
        house_rules.adopt(play, self.overrides, reset=self.reset)
