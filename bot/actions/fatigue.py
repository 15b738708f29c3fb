"""Going without food or sleep, and caring for the exhausted."""

from bot.actions.base import CharacterAction, TargetedAction, character_in
from bot.campaign.permissions import Who
from bot.rules.play import Play
from bot.rules.survival import fatigue


class MarkNeeds(TargetedAction, frozen=True, tag="mark_needs"):
    """A GM says who goes without food or sleep, or who is cared for."""

    who = Who.GM
    noun = "a mark for food or sleep"

    marks: fatigue.Marks

    def apply(self, play: Play) -> None:
        self.each_character(play, lambda character: fatigue.mark(play, character, self.marks))


class GiveCare(CharacterAction, frozen=True, tag="give_care"):
    """A character keeps someone who is exhausted alive."""

    noun = "care"

    patient: int
    """The id of the exhausted character."""

    def apply(self, play: Play) -> None:
        fatigue.give_care(play, self.doer(play), character_in(play.party, self.patient))
