"""Replacing the whole state of play with that of an export."""

from collections.abc import Sequence
from dataclasses import replace

import msgspec

from bot.actions.base import CampaignEdit, GameAction, PartyAction
from bot.campaign.document import AskedImport, Losses
from bot.campaign.permissions import Who
from bot.errors import Refusal
from bot.parsing import targets
from bot.parsing.exports import Export
from bot.rules import names, references
from bot.rules.health import conditions
from bot.rules.play import Play, Step
from bot.rules.state import Character, Clock, Creature, Party, Rescue
from bot.rules.survival import fatigue, rations
from bot.rules.table import orders, sheets


class Imported(Step, frozen=True, tag="imported"):
    source: str
    """The name of the party that the file was exported from."""
    characters: int
    """How many characters the file held."""
    clock: Clock
    removed: tuple[str, ...] = ()
    """The names of the characters who were in the party, and not in the file."""
    removed_enemies: tuple[str, ...] = ()
    remarks: tuple[str, ...] = ()
    """Notes on how the file was read, for the receipt."""

    def for_players(self) -> Step:
        return msgspec.structs.replace(self, removed_enemies=()) if self.removed_enemies else self


class ImportParty(GameAction, frozen=True, tag="import_party"):
    """Replaces the state of play with a saved one.

    Its rescues, wounds, rounds and pauses get new ids, so no card posted before it can act on them.
    """

    who = Who.GM
    is_import = True

    source: str
    """The name of the party that the file was exported from."""
    saved: Party
    """The party as the file has it."""
    remarks: tuple[str, ...] = ()
    """Notes on how the file was read, for the receipt."""

    def holds_a_secret(self, party: Party) -> bool:
        return True

    def apply(self, play: Play) -> None:
        before = play.party
        _start_from_the_scene(play, self.saved)
        remarks = _bring_in_characters(play, self.saved.characters, before.characters)
        fed, _ = rations.feed_the_hungry(play)
        if fed:
            remarks.append(f"There are rations, so these are fed at once: {', '.join(each.name for each in fed)}.")
        _bring_in_enemies(play, self.saved)
        names.check_party(play.party)
        _bring_in_pending_and_remembered(play, self.saved)
        _relink_by_name(play)
        # Whoever the file leaves exhausted did not collapse just now, so that is not told.
        play.steps.clear()
        play.tell(self._summary(before, play.party, remarks))

    def _summary(self, before: Party, after: Party, remarks: Sequence[str]) -> Imported:
        return Imported(
            source=self.source,
            characters=len(self.saved.characters),
            clock=self.saved.scene.clock,
            removed=tuple(each.name for each in before.characters if not after.character(each.id)),
            removed_enemies=tuple(each.name for each in before.enemies if not targets.exact(each.name, after.enemies)),
            remarks=(*self.remarks, *remarks),
        )


class AskBeforeImporting(PartyAction, frozen=True, tag="ask_before_importing"):
    """Keeps an export until the GM confirms what it removes. It tells no step, and so makes no journal entry."""

    who = Who.GM

    file: Export
    losses: Losses

    def apply(self, edit: CampaignEdit) -> None:
        edit.campaign.asked_import = AskedImport(edit.campaign.new_id(), self.file, self.losses)


def _start_from_the_scene(play: Play, saved: Party) -> None:
    """Replaces the party with one that has the saved scene, and nobody in it yet."""
    scene = saved.scene
    battle = replace(scene.battle, id=play.new_id()) if scene.battle else None
    rest = replace(scene.rest, id=play.new_id()) if scene.rest else None
    play.party = Party(scene=replace(scene, battle=battle, rest=rest))


def _bring_in_characters(play: Play, saved: Sequence[Character], present: Sequence[Character]) -> list[str]:
    """Adds the saved characters, and returns remarks. One who was in the party keeps their id, and so their log."""
    remarks: list[str] = []
    for from_the_file, kept_id in zip(saved, _kept_ids(saved, present), strict=True):
        character = _with_new_ids(play, from_the_file, kept_id or play.new_id())
        _check_sheet(play, character)
        fatigue.settle(play, character)
        remarks += _take_away_the_impossible(play, character)
    return remarks


def _take_away_the_impossible(play: Play, character: Character) -> list[str]:
    """Takes away attempts past the house rules' limit, and orders that can't be followed, and says so.

    Play can lead to either, if a rule or a skill changed afterwards, so neither is a reason to refuse the file.
    """
    remarks = []
    most = play.rules.treatment.attempts_held
    if character.attempts > most:
        play.put(replace(play.current(character), attempts=most))
        remarks.append(
            f"{character.name} keeps {most} of {character.attempts:,} treatment attempts, which is the limit."
        )
    orders.drop_if_impossible(play, character)
    if play.current(character).orders != character.orders:
        remarks.append(f"{character.name} has no attack called {character.orders.attack}, so their orders make none.")
    return remarks


def _check_sheet(play: Play, creature: Creature) -> None:
    """Checks a sheet as an edit would. A file has many, so a refusal says whose it is."""
    try:
        sheets.check_sheet(play, creature)
    except Refusal as refusal:
        raise Refusal(f"Nothing was imported, because of {creature.name}’s sheet. {refusal}") from None


def _bring_in_enemies(play: Play, saved: Party) -> None:
    for from_the_file in saved.enemies:
        enemy = play.put(replace(from_the_file, id=play.new_id()))
        _check_sheet(play, enemy)


def _bring_in_pending_and_remembered(play: Play, saved: Party) -> None:
    for enemy in saved.remembered_enemies:
        _check_sheet(play, enemy)
    for remembered in saved.remembered_conditions:
        conditions.check(remembered.condition)
    play.party = replace(
        play.party,
        pending=tuple(replace(each, id=play.new_id()) for each in saved.pending),
        remembered_enemies=tuple(replace(each, id=play.new_id()) for each in saved.remembered_enemies),
        remembered_conditions=tuple(replace(each, id=play.new_id()) for each in saved.remembered_conditions),
    )


def _relink_by_name(play: Play) -> None:
    """Gives each reference to a creature the id of whoever has that name, or 0 if nobody has."""
    ids = {names.key(creature.name): creature.id for creature in play.party.creatures}
    play.party = references.relinked(
        play.party, lambda reference: replace(reference, id=ids.get(names.key(reference.name), 0))
    )


def _kept_ids(saved: Sequence[Character], present: Sequence[Character]) -> list[int | None]:
    """The id that each saved character has in the party, or None for one who is new to it.

    A character is matched with their namesake, or else with whoever they seem to be under another name. Say the
    party has Kael and Mira, and the file Kael, Myra and Oren. Kael is Kael. Myra is Mira if they have one player and
    the same affinities, since both come second and nobody else is Mira. Oren is new.
    """
    matches = [targets.exact(character.name, present) for character in saved]
    for position, (character, in_that_place) in enumerate(zip(saved, present, strict=False)):
        are_both_unmatched = matches[position] is None and in_that_place not in matches
        if are_both_unmatched and _could_be_renamed(character, in_that_place):
            matches[position] = in_that_place

    ids: list[int | None] = []
    for match in matches:
        if match is None or match.id in ids:
            ids.append(None)
        else:
            ids.append(match.id)
    return ids


def _could_be_renamed(saved: Character, present: Character) -> bool:
    return saved.player is not None and saved.player == present.player and saved.affinities == present.affinities


def _with_new_ids(play: Play, saved: Character, id: int) -> Character:
    """The character under this id, with new ids for all they suffer, and no mark that the scene gives no cause for."""
    is_down = not saved.hp and not saved.dead
    rescue = replace(saved.rescue or Rescue(), id=play.new_id()) if is_down else None
    return replace(
        saved,
        id=id,
        rescue=rescue,
        exhaustion=replace(saved.exhaustion, id=play.new_id()) if saved.exhaustion else None,
        wounds=tuple(replace(wound, id=play.new_id()) for wound in saved.wounds),
        out_of_rations=saved.out_of_rations and saved.without_food and play.scene.rations is not None,
        sits_out=saved.sits_out and play.scene.battle is not None,
        blocks_this_rest=saved.blocks_this_rest if play.scene.rest else None,
    )
