"""Adding, editing and removing enemies."""

from bot.actions.base import GameAction, TargetedAction
from bot.campaign.permissions import Who
from bot.rules import sheets
from bot.rules.play import Play
from bot.rules.sheets import Sheet


class AddEnemies(GameAction, frozen=True, tag="add_enemies"):
    who = Who.GM

    sheet: Sheet
    count: int = 1

    def apply(self, play: Play) -> None:
        sheets.add_enemies(play, self.sheet, self.count)


class EditEnemies(TargetedAction, frozen=True, tag="edit_enemies"):
    who = Who.GM

    sheet: Sheet

    def apply(self, play: Play) -> None:
        for enemy in self.creatures(play.party):
            sheets.edit(play, enemy, self.sheet)


class RemoveEnemies(TargetedAction, frozen=True, tag="remove_enemies"):
    who = Who.GM

    def apply(self, play: Play) -> None:
        for enemy in self.creatures(play.party):
            sheets.remove(play, enemy)
