"""Moving the game clock."""

import msgspec

from bot import dice
from bot.actions.base import CampaignEdit, GameAction, PartyAction
from bot.campaign.document import AskedJourney
from bot.campaign.permissions import Who
from bot.rules.combat import pending_attacks
from bot.rules.play import Play
from bot.rules.state import DAY, Party
from bot.rules.survival import clock, journeys


class Travel(GameAction, frozen=True, kw_only=True):
    """Lets time pass."""

    who = Who.GM
    noun = "passing time"

    note: str = ""
    danger: int | None = None
    """The danger at which its nights are spent in camp. With None, nobody rests."""

    def remark(self) -> str:
        return self.note

    def longest(self, party: Party) -> int:
        """The most minutes that it may come to."""
        raise NotImplementedError

    def or_ask_first(self, party: Party) -> "Travel | AskAboutTheNights":
        """This action, or a question for the GM if its nights could be camps that help someone."""
        nights = journeys.nights_to_ask_about(party, self.longest(party))
        return AskAboutTheNights(msgspec.json.encode(self).decode(), nights) if nights else self


class PassTime(Travel, frozen=True, tag="pass_time"):
    minutes: int
    times: str = ""
    """Dice by which the minutes are multiplied: `1d4 hours` is 60 minutes times `1d4`."""

    def longest(self, party: Party) -> int:
        _, highest = dice.parse(self.times or "1").extremes
        return self.minutes * max(1, highest)

    def apply(self, play: Play) -> None:
        pending_attacks.apply_before_time_passes(play)
        rolled = dice.parse(self.times).roll(play.roll) if self.times else None
        minutes = self.minutes * max(1, rolled.total) if rolled else self.minutes
        journeys.travel(play, minutes, rolled, danger=self.danger)


class PassUntil(Travel, frozen=True, tag="pass_until"):
    """Lets time pass until the clock next shows a time of day. If it shows it already, a whole day passes."""

    minute: int
    """The time of day, in minutes after midnight."""

    def longest(self, party: Party) -> int:
        return party.scene.clock.minutes_until(self.minute) or DAY

    def apply(self, play: Play) -> None:
        pending_attacks.apply_before_time_passes(play)
        journeys.travel(play, self.longest(play.party), danger=self.danger)


class AskAboutTheNights(PartyAction, frozen=True, tag="ask_about_the_nights"):
    """Keeps time from passing until the GM says how its nights are spent. It makes no journal entry."""

    who = Who.GM

    travel: str
    """The action that passes the time, as JSON."""
    nights: int

    def apply(self, edit: CampaignEdit) -> None:
        campaign = edit.campaign
        campaign.asked_journey = AskedJourney(campaign.new_id(), self.travel, self.nights, campaign.party.scene.clock)


def travel_of(asked: AskedJourney) -> PassTime | PassUntil:
    """The action that a question was asked about."""
    travel: PassTime | PassUntil = _TRAVEL.decode(asked.travel)
    return travel


_TRAVEL = msgspec.json.Decoder(PassTime | PassUntil)


class SetClock(GameAction, frozen=True, tag="set_clock"):
    """Corrects the clock. No time passes for anyone."""

    who = Who.GM

    day: int
    minute: int
    """The time of day, in minutes after midnight."""

    def apply(self, play: Play) -> None:
        clock.set_clock(play, self.day, self.minute)
