"""Adding, editing, revealing and removing enemies."""

from typing import Self

from msgspec.structs import replace

from bot.actions.base import GameAction, TargetedAction
from bot.actions.sheets import without_attack
from bot.campaign.permissions import Who
from bot.rules.combat import remembering, reserves
from bot.rules.play import Play, is_secret
from bot.rules.state import Enemy, Party
from bot.rules.table import edits, sheets
from bot.rules.table.sheets import Sheet


class AddEnemies(GameAction, frozen=True, tag="add_enemies"):
    who = Who.GM

    sheet: Sheet
    """The fields that were typed."""
    count: int = 1
    remembered: Enemy | None = None
    """The remembered enemy of that name, if any. `resolved` fills it in."""

    def resolved(self, party: Party) -> Self:
        if self.remembered:
            return self
        return replace(self, remembered=remembering.enemy(party, self.sheet["name"]))

    def apply(self, play: Play) -> None:
        sheets.add_enemies(play, self.sheet, self.count, self.remembered)


class EditEnemies(TargetedAction, frozen=True, tag="edit_enemies"):
    who = Who.GM
    noun = "an enemy’s edit"

    sheet: Sheet
    """The fields to change."""
    forget_attack: str = ""
    """The name of a saved attack to forget, if any."""

    def apply(self, play: Play) -> None:
        for enemy in self.creatures(play.party):
            edits.edit(play, enemy, without_attack(enemy, self.forget_attack) | self.sheet)


class RemoveEnemies(TargetedAction, frozen=True, tag="remove_enemies"):
    who = Who.GM

    def apply(self, play: Play) -> None:
        for enemy in self.creatures(play.party):
            sheets.remove(play, enemy)
            is_seen_leaving = play.scene.battle and enemy.hp and not is_secret(enemy)
            if is_seen_leaving:
                play.tell(sheets.Withdrew(enemy.name), enemy)


class RevealEnemies(TargetedAction, frozen=True, tag="reveal_enemies"):
    """Brings enemies out of reserve, and makes them known to the players."""

    who = Who.GM
    noun = "an enemy’s entrance"

    def holds_a_secret(self, party: Party) -> bool:
        return True

    def apply(self, play: Play) -> None:
        enemies = [creature for creature in self.creatures(play.party) if isinstance(creature, Enemy)]
        reserves.reveal(play, enemies)
