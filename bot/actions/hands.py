"""Rolling and spending Flux Dice."""

from bot.actions.base import CharacterAction
from bot.rules import hands
from bot.rules.play import Play
from bot.rules.terms import Flux


class RollFlux(CharacterAction, frozen=True, tag="roll_flux"):
    def apply(self, play: Play) -> None:
        hands.roll_focus(play, self.doer(play))


class SpendFlux(CharacterAction, frozen=True, tag="spend_flux"):
    dice: tuple[Flux, ...]

    def apply(self, play: Play) -> None:
        hands.spend(play, self.doer(play), self.dice)
