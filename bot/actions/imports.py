"""Replacing the whole state of play with that of an export."""

from collections.abc import Sequence
from dataclasses import replace

import msgspec

from bot.actions.base import CampaignEdit, GameAction, PartyAction
from bot.campaign.document import AskedImport, Losses
from bot.campaign.permissions import Who
from bot.parsing import targets
from bot.parsing.exports import Export
from bot.rules import names, references
from bot.rules.health import conditions
from bot.rules.play import Play, Step
from bot.rules.state import Character, Clock, Party, Rescue
from bot.rules.survival import fatigue
from bot.rules.table import sheets


class Imported(Step, frozen=True, tag="imported"):
    source: str
    characters: int
    clock: Clock
    removed: tuple[str, ...] = ()
    removed_enemies: tuple[str, ...] = ()
    remarks: tuple[str, ...] = ()

    def for_players(self) -> Step:
        return msgspec.structs.replace(self, removed_enemies=()) if self.removed_enemies else self


class ImportParty(GameAction, frozen=True, tag="import_party"):
    """Its rescues, wounds, rounds and pauses get new ids, so no card posted before it can act on them."""

    who = Who.GM
    is_import = True

    source: str
    saved: Party
    remarks: tuple[str, ...] = ()

    def holds_a_secret(self, party: Party) -> bool:
        return True

    def apply(self, play: Play) -> None:
        before = play.party
        scene = self.saved.scene
        battle = replace(scene.battle, id=play.new_id()) if scene.battle else None
        rest = replace(scene.rest, id=play.new_id()) if scene.rest else None
        play.party = Party(scene=replace(scene, battle=battle, rest=rest))
        for saved, id in zip(self.saved.characters, _identities(self.saved.characters, before.characters), strict=True):
            character = _with_new_ids(play, saved, id or play.new_id())
            sheets.check_sheet(play, character)
            fatigue.settle(play, character)
        for enemy in self.saved.enemies:
            sheets.check_sheet(play, play.put(replace(enemy, id=play.new_id())))
        names.check_party(play.party)
        _bring_in_the_rest(play, self.saved)
        gone = (
            tuple(each.name for each in before.characters if not play.party.character(each.id)),
            tuple(each.name for each in before.enemies if not targets.exact(each.name, play.party.enemies)),
        )
        # Whoever the file leaves exhausted did not collapse just now, so that is not told.
        play.steps.clear()
        play.tell(Imported(self.source, len(self.saved.characters), scene.clock, *gone, self.remarks))


class AskBeforeImporting(PartyAction, frozen=True, tag="ask_before_importing"):
    """Keeps an export until the GM confirms what it removes. It tells no step, and so makes no journal entry."""

    who = Who.GM

    file: Export
    losses: Losses

    def apply(self, party: CampaignEdit) -> None:
        party.campaign.asked_import = AskedImport(party.campaign.new_id(), self.file, self.losses)


def _bring_in_the_rest(play: Play, saved: Party) -> None:
    for enemy in saved.remembered_enemies:
        sheets.check_sheet(play, enemy)
    for each in saved.remembered_conditions:
        conditions.check(each.condition)
    party = replace(
        play.party,
        pending=tuple(replace(each, id=play.new_id()) for each in saved.pending),
        remembered_enemies=tuple(replace(each, id=play.new_id()) for each in saved.remembered_enemies),
        remembered_conditions=tuple(replace(each, id=play.new_id()) for each in saved.remembered_conditions),
    )
    ids = {names.key(creature.name): creature.id for creature in party.creatures}
    play.party = references.relinked(party, lambda each: replace(each, id=ids.get(names.key(each.name), 0)))


def _identities(saved: Sequence[Character], present: Sequence[Character]) -> list[int | None]:
    """Who each character of the file is in the party: their namesake, or else whoever they were before a rename."""
    known = [targets.exact(character.name, present) for character in saved]
    for position, (character, in_that_place) in enumerate(zip(saved, present, strict=False)):
        renamed = character.player == in_that_place.player and character.affinities == in_that_place.affinities
        if known[position] is None and in_that_place not in known and renamed and character.player is not None:
            known[position] = in_that_place
    return [each.id if each and each not in known[:position] else None for position, each in enumerate(known)]


def _with_new_ids(play: Play, saved: Character, id: int) -> Character:
    return replace(
        saved,
        id=id,
        rescue=None if saved.hp or saved.dead else replace(saved.rescue or Rescue(), id=play.new_id()),
        exhaustion=replace(saved.exhaustion, id=play.new_id()) if saved.exhaustion else None,
        wounds=tuple(replace(wound, id=play.new_id()) for wound in saved.wounds),
        out_of_rations=saved.out_of_rations and saved.without_food and play.scene.rations is not None,
        sits_out=saved.sits_out and play.scene.battle is not None,
        blocks_this_rest=saved.blocks_this_rest if play.scene.rest else None,
    )
