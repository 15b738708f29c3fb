"""Bringing back someone who is down."""

from bot.actions.base import CharacterAction, TargetedAction, character_in
from bot.campaign.document import PlayersHeal
from bot.campaign.permissions import Actor, Who
from bot.rules.health import rescue
from bot.rules.play import Play
from bot.rules.terms import Flux


class GiveDie(CharacterAction, frozen=True, tag="give_die"):
    """A character gives one Flux Die to someone who is down."""

    noun = "gift"

    downed: int
    """The id of the character who is down."""
    flux: Flux
    """The type of die to give. If the hand has none, another that matches is given."""
    by_gm: bool = False
    """Whether a GM asked, which lets a die pass between one player's own characters."""

    def about(self) -> tuple[int, ...]:
        return self.character, self.downed

    def apply(self, play: Play) -> None:
        rescue.give(play, self.doer(play), character_in(play.party, self.downed), self.flux, by_gm=self.by_gm)


class Stabilize(TargetedAction, frozen=True, tag="stabilize"):
    """Wakes those who are down at once, with no dice given."""

    who = Who.MEMBER
    noun = "a waking"

    by: str
    """What wakes them, as it was typed. It is no skill or item that the asker could have used."""

    def permit(self, actor: Actor) -> None:
        actor.require_someone_able()
        if actor.settings.players_heal is PlayersHeal.NOTHING:
            actor.require_gm("wake someone with no dice, skill or item")

    def apply(self, play: Play) -> None:
        self.each_character(play, lambda patient: rescue.wake(play, patient, self.by))
        play.tell(rescue.NothingSpent())
