"""The rounds of a battle, and the Flux Dice that they are played with."""

from bot.actions.base import CharacterAction, GameAction
from bot.campaign.permissions import Who
from bot.rules import battle, hands
from bot.rules.play import Play
from bot.rules.terms import Flux


class StartBattle(GameAction, frozen=True, tag="start_battle"):
    who = Who.GM
    noun = "a battle’s start"

    groups: tuple[str, ...] = ()

    def apply(self, play: Play) -> None:
        battle.start(play, self.groups)


class NextRound(GameAction, frozen=True, tag="next_round"):
    who = Who.GM
    noun = "a round"

    def apply(self, play: Play) -> None:
        battle.next_round(play)


class EndBattle(GameAction, frozen=True, tag="end_battle"):
    who = Who.GM
    noun = "a battle’s end"

    keep: bool = False

    def apply(self, play: Play) -> None:
        battle.end(play, keep=self.keep)


class FinishRound(CharacterAction, frozen=True, tag="finish_round"):
    noun = "Done"

    def apply(self, play: Play) -> None:
        battle.finish(play, self.doer(play))


class RollFlux(CharacterAction, frozen=True, tag="roll_flux"):
    noun = "Flux roll"

    def apply(self, play: Play) -> None:
        hands.roll_focus(play, self.doer(play))


class SpendFlux(CharacterAction, frozen=True, tag="spend_flux"):
    noun = "spending"
    dice: tuple[Flux, ...]

    def apply(self, play: Play) -> None:
        hands.spend(play, self.doer(play), self.dice)
