"""Changing the party's ruleset."""

from bot.actions.base import GameAction
from bot.campaign.permissions import Actor, Who
from bot.errors import Refusal
from bot.rules import overrides
from bot.rules.overrides import Overrides
from bot.rules.play import Play
from bot.rules.state import Party
from bot.rules.table import house_rules


class AdoptRules(GameAction, frozen=True, tag="adopt_rules"):
    who = Who.GM

    overrides: Overrides
    """The values to change, by keys such as `rest.block_hours`."""
    reset: bool = False
    """Whether they are laid over the standard rules, instead of over the party's own."""

    def permit(self, actor: Actor) -> None:
        """Refuses a file that stops all healing by a slip. A party that has such rules already keeps them."""
        earlier = {} if self.reset else actor.party.scene.house_rules
        old = actor.party.rules.rest
        new = overrides.ruleset(overrides.checked(earlier | self.overrides)).rest
        no_block_fits_in_a_day = 0 < new.healing_hours_a_day < new.block_hours
        hours_change = new.healing_hours_a_day != old.healing_hours_a_day or new.block_hours != old.block_hours
        if no_block_fits_in_a_day and hours_change:
            raise Refusal(
                f"rest.block_hours is {new.block_hours} and rest.healing_hours_a_day only {new.healing_hours_a_day}, "
                "so no rest could heal. Raise the hours a day to at least one block, or set them to 0 if that is meant."
            )

    def holds_a_secret(self, party: Party) -> bool:
        return "tension.complications" in self.overrides

    def apply(self, play: Play) -> None:
        house_rules.adopt(play, self.overrides, reset=self.reset)
