"""Replacing the whole state of play with that of an export."""

from dataclasses import replace

from bot.actions.base import GameAction
from bot.campaign.permissions import Who
from bot.parsing import targets
from bot.rules import fatigue, names, sheets
from bot.rules.play import Play, Step
from bot.rules.state import Character, Clock, Party, Rescue


class Imported(Step, frozen=True, tag="imported"):
    source: str
    characters: int
    clock: Clock


class ImportParty(GameAction, frozen=True, tag="import_party"):
    """Its rescues, wounds, rounds and pauses get new ids, so no card posted before it can act on them."""

    who = Who.GM
    is_import = True

    source: str
    saved: Party

    def apply(self, play: Play) -> None:
        before, scene, heading = play.party, self.saved.scene, len(play.steps)
        battle = replace(scene.battle, id=play.new_id()) if scene.battle else None
        rest = replace(scene.rest, id=play.new_id()) if scene.rest else None
        play.party = Party(scene=replace(scene, battle=battle, rest=rest))
        for character in self.saved.characters:
            character = _with_new_ids(play, character, _id_for(play, before, character))
            sheets.check_sheet(play, character)
            fatigue.settle(play, character)
        for enemy in self.saved.enemies:
            sheets.check_sheet(play, play.put(replace(enemy, id=play.new_id())))
        names.check_party(play.party)
        play.steps[heading:] = [Imported(self.source, len(self.saved.characters), scene.clock)]


def _id_for(play: Play, before: Party, character: Character) -> int:
    """Someone the party already has stays who they are in the log, if that keeps the file's order."""
    known = targets.exact(character.name, before.characters)
    in_order = known and all(earlier.id < known.id for earlier in play.party.characters)
    return known.id if known and in_order else play.new_id()


def _with_new_ids(play: Play, saved: Character, id: int) -> Character:
    return replace(
        saved,
        id=id,
        rescue=None if saved.hp or saved.dead else replace(saved.rescue or Rescue(), id=play.new_id()),
        exhaustion=replace(saved.exhaustion, id=play.new_id()) if saved.exhaustion else None,
        wounds=tuple(replace(wound, id=play.new_id()) for wound in saved.wounds),
        blocks_this_rest=saved.blocks_this_rest if play.scene.rest else None,
    )
