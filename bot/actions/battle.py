"""The rounds of a battle."""

from bot.actions.base import CharacterAction, GameAction
from bot.campaign.permissions import Who
from bot.rules import battle
from bot.rules.play import Play


class StartBattle(GameAction, frozen=True, tag="start_battle"):
    who = Who.GM

    groups: tuple[str, ...] = ()

    def apply(self, play: Play) -> None:
        battle.start(play, self.groups)


class NextRound(GameAction, frozen=True, tag="next_round"):
    who = Who.GM

    def apply(self, play: Play) -> None:
        battle.next_round(play)


class EndBattle(GameAction, frozen=True, tag="end_battle"):
    who = Who.GM

    keep: bool = False

    def apply(self, play: Play) -> None:
        battle.end(play, keep=self.keep)


class FinishRound(CharacterAction, frozen=True, tag="finish_round"):
    def apply(self, play: Play) -> None:
        battle.finish(play, self.doer(play))
