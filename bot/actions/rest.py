"""Making camp, asking first if it would heal nobody, and settling a paused rest."""

from bot.actions.base import CampaignEdit, GameAction, PartyAction
from bot.campaign.document import AskedRest
from bot.campaign.permissions import Who
from bot.errors import Refusal
from bot.rules.combat import pending_attacks
from bot.rules.play import Play
from bot.rules.state import Camp, Party, Rest
from bot.rules.survival import clock, rest


class MakeCamp(GameAction, frozen=True, tag="make_camp"):
    """Begins a rest."""

    who = Who.GM
    noun = "a rest"

    camp: Camp
    without: tuple[int, ...] = ()
    """The ids of the characters who sit it out."""
    days_ahead: int | None = None
    """Which night to wait for, with 0 for tonight. None starts now."""
    note: str = ""

    def remark(self) -> str:
        return self.note

    def apply(self, play: Play) -> None:
        pending_attacks.apply_before_time_passes(play)
        minutes_to_wait = 0
        if self.days_ahead is not None:
            minutes_to_wait = clock.minutes_to_nightfall(play.scene.clock, play.rules, self.days_ahead)
        rest.begin(play, self.camp, self.without, minutes_to_wait)

    def or_ask_first(self, party: Party) -> "MakeCamp | AskBeforeResting":
        """This rest, or a question for the GM if everyone who is hurt has had today's healing hours."""
        if self.camp.nights or not rest.hours_are_used(party, self.camp, self.without):
            return self
        return AskBeforeResting(self.camp, self.without, tonight=self.days_ahead == 0, note=self.note)


class AskBeforeResting(PartyAction, frozen=True, tag="ask_before_resting"):
    """Keeps a rest until the GM confirms it. It tells no step, and so makes no journal entry."""

    who = Who.GM

    camp: Camp
    without: tuple[int, ...]
    """The ids of the characters who sit it out."""
    tonight: bool
    """Whether the rest was to wait for nightfall."""
    note: str = ""

    def apply(self, edit: CampaignEdit) -> None:
        campaign = edit.campaign
        now = campaign.party.scene.clock
        campaign.asked_rest = AskedRest(campaign.new_id(), self.camp, self.without, self.tonight, now, self.note)


class ContinueRest(GameAction, frozen=True, tag="continue_rest"):
    """Goes on with a rest that is paused."""

    who = Who.GM
    noun = "continuing a rest"

    def apply(self, play: Play) -> None:
        pending_attacks.apply_before_time_passes(play)
        rest.resume(play, _paused(play))


class BreakCamp(GameAction, frozen=True, tag="break_camp"):
    """Ends a rest that is paused."""

    who = Who.GM
    noun = "breaking camp"

    def apply(self, play: Play) -> None:
        rest.break_camp(play, _paused(play))


def _paused(play: Play) -> Rest:
    if play.scene.rest is None:
        raise Refusal("No rest is paused.")
    return play.scene.rest
