"""What carrying out an action comes to before any of it is saved, and how the things that it closed ended."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from msgspec import Struct

from bot.campaign.document import Campaign, Ending
from bot.rules.health import wounds
from bot.rules.play import Step
from bot.rules.state import Character, Party
from bot.service.journal.entries import Entry, Opened
from bot.store.rewrites import Rewrites

_ENDINGS_KEPT = 120


def endings_between(
    before: Party, after: Party, because: Literal["undone", "imported"] | None = None
) -> dict[int, Ending]:
    """How each thing that a change has closed came to its end, by its id.

    `because` is the cause of them all, if the change replaced the state.
    """
    endings = {}
    for old in before.characters:
        was_open = open_ids(old)
        if not was_open:
            continue
        new = after.character(old.id)
        if new is old:
            continue
        still_open = open_ids(new) if new else set()
        for id in was_open - still_open:
            endings[id] = Ending(old.name, because) if because else _ending_for_a_character(id, old, new, after)
    # An import replaces even a paused rest, whose receipt must then say what ended it.
    if because == "imported" and before.scene.rest:
        endings[before.scene.rest.id] = Ending("", because)
    return endings


def keep_endings(campaign: Campaign, ended: Mapping[int, Ending]) -> None:
    """Adds endings to those that the campaign keeps for its cards, and forgets the oldest beyond the limit."""
    if not ended:
        return
    earlier = [(id, ending) for id, ending in campaign.endings.items() if id not in ended]
    oldest_first = [*earlier, *ended.items()]
    campaign.endings = dict(oldest_first[-_ENDINGS_KEPT:])


def open_ids(character: Character) -> set[int]:
    """The ids of all that a card could still ask about this character."""
    if character.dead:
        return set()
    collapses = {each.id for each in (character.rescue, character.exhaustion) if each}
    return collapses | {wound.id for wound in character.wounds if wound.effect is None}


def _ending_for_a_character(id: int, old: Character, new: Character | None, party: Party) -> Ending:
    """How a character's rescue, exhaustion or wait for a wound's effect ended."""
    if new is None:
        return Ending(old.name, "left")
    if new.dead:
        return Ending(old.name, "died")
    if old.rescue and old.rescue.id == id:
        return Ending(new.name, "rescued")
    if old.exhaustion and old.exhaustion.id == id:
        return Ending(new.name, "came round")
    for wound in new.wounds:
        if wound.id == id:
            return Ending(new.name, "picked", wounds.suffering(wound, party.rules))
    return Ending(new.name, "healed")


@dataclass(frozen=True, slots=True)
class Preview:
    """What an undo or a correction would tell, if it were confirmed."""

    id: int
    steps: tuple[Step, ...]
    revised_steps: tuple[Step, ...]
    is_afresh: bool
    """Whether it replaces a preview that was confirmed after play had moved on."""
    is_a_double_tap: bool = False
    """Whether its button was pressed so soon after the press that brought it that this may be a slip."""


class Result(Struct, frozen=True, kw_only=True):
    """What an action did, before it is saved."""

    party: Party
    steps: Sequence[Step]
    """What happened. With no steps, no journal entry is made."""
    draws: dict[str, list[int]] = {}
    rolled_dice: bool = False
    named_groups: tuple[str, ...] = ()
    opened: Opened | None = None
    """What needs a new card, if not all that has opened."""
    endings: Mapping[int, Ending] = {}
    links: dict[int, bool] = {}
    """Channels to link (True) or to unlink."""
    revises: Entry | None = None
    """The earlier entry that it takes back, brings back or corrects."""
    rewrites: Rewrites | None = None
    """What that changes in the journal, and among the posted messages."""
    preview: Preview | None = None
