"""What carrying out an action comes to before any of it is saved, and how the things that it closed ended."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from msgspec import Struct

from bot.campaign.document import Campaign, Ending
from bot.rules.combat.pending_attacks import AttackDismissed
from bot.rules.health import wounds
from bot.rules.play import Skipped, Step
from bot.rules.state import Character, Party
from bot.service.journal.entries import Entry, Opened
from bot.store.rewrites import Rewrites

_ENDINGS_KEPT = 120


def endings_between(
    before: Party, after: Party, because: Literal["undone", "imported"] | None = None, steps: Sequence[Step] = ()
) -> dict[int, Ending]:
    """What a change has ended, by id. `because` is the cause of it all, if the change replaced the state."""
    ended = {}
    for old in before.characters:
        if (was_open := open_ids(old)) and (new := after.character(old.id)) is not old:
            for id in was_open - (open_ids(new) if new else set()):
                ended[id] = Ending(old.name, because) if because else _ending(id, old, new, after)
    for id in {attack.id for attack in before.pending} - {attack.id for attack in after.pending}:
        dismissed = any(isinstance(step, AttackDismissed) and step.attack.id == id for step in steps)
        skipped = any(isinstance(step, Skipped) and step.attack == id for step in steps)
        ended[id] = Ending("", because or ("dismissed" if dismissed else "skipped" if skipped else "applied"))
    if because == "imported" and before.scene.rest:
        ended[before.scene.rest.id] = Ending("", because)
    return ended


def keep_endings(campaign: Campaign, ended: Mapping[int, Ending]) -> None:
    if ended:
        earlier = [(id, ending) for id, ending in campaign.endings.items() if id not in ended]
        campaign.endings = dict([*earlier, *ended.items()][-_ENDINGS_KEPT:])


def open_ids(character: Character) -> set[int]:
    """The ids of all that a card could still ask about this character."""
    if character.dead:
        return set()
    collapses = {each.id for each in (character.rescue, character.exhaustion) if each}
    return collapses | {wound.id for wound in character.wounds if wound.effect is None}


def _ending(id: int, old: Character, new: Character | None, party: Party) -> Ending:
    if new is None or new.dead:
        return Ending(old.name, "died" if new else "left")
    if old.rescue and old.rescue.id == id:
        return Ending(new.name, "rescued")
    if old.exhaustion and old.exhaustion.id == id:
        return Ending(new.name, "came round")
    wound = next((wound for wound in new.wounds if wound.id == id), None)
    return Ending(new.name, "picked", wounds.suffering(wound, party.rules)) if wound else Ending(new.name, "healed")


@dataclass(frozen=True, slots=True)
class Preview:
    """What an undo or a correction would tell, if it were confirmed."""

    id: int
    steps: tuple[Step, ...]
    revised_steps: tuple[Step, ...]
    is_afresh: bool
    is_a_double_tap: bool = False


class Result(Struct, frozen=True, kw_only=True):
    party: Party
    steps: Sequence[Step]
    """What happened. With no steps, no journal entry is made."""
    draws: dict[str, list[int]] = {}
    rolled_dice: bool = False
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
