"""What each entry did to some characters, found by working back from the present.

Nothing is chosen. An entry is in their story if their health differs across it, or standing orders acted for them.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from bot.rules.combat.battle import Finished
from bot.rules.healing import Healed
from bot.rules.health.conditions import ConditionAdded
from bot.rules.health.damage import Hit
from bot.rules.health.hands import FocusRolled
from bot.rules.health.rescue import DieGiven, NoMatch, WentDown
from bot.rules.play import Doing, Group, Skipped, Step
from bot.rules.state import Character, Duration, Party
from bot.rules.survival.fatigue import CareChanged
from bot.rules.survival.treatment import Treated, Untreatable
from bot.rules.table.orders import OrdersFollowed
from bot.service.journal.entries import Entry
from bot.service.views import secrets


@dataclass(frozen=True, slots=True, kw_only=True)
class Chapter:
    """One entry, from one character's side."""

    entry: Entry | None
    """As players see it. None stands for the revisions of what the reader had seen already."""
    id: int
    before: Character | None
    after: Character | None
    by_orders: Sequence[Step] = ()
    """What standing orders did in their name."""
    revisions: Sequence[Entry] = ()
    """With no entry, the undos and corrections that it stands for, as far as they are known."""

    @property
    def character(self) -> Character:
        character = self.before or self.after
        assert character
        return character


def of(
    ids: Collection[int], present: Party, newest_first: Iterable[Entry], seen: Party | None, revisions: Sequence[Entry]
) -> list[Chapter]:
    """The chapters of these characters, oldest first. The entries must be all that stand and have changed them.

    `seen` is the party as the reader last saw it. The `revisions` of what they saw may have changed that since.
    """
    party = present.only_characters(ids)
    chapters: list[Chapter] = []
    for entry in newest_first:
        earlier = entry.before.restored_in(party).only_characters(ids)
        chapters += reversed(list(_in_entry(entry, ids, earlier, party)))
        party = earlier
    for id in ids:
        if seen and _health(seen.character(id)) != _health(party.character(id)):
            chapter = Chapter(entry=None, id=id, before=seen.character(id), after=party.character(id))
            chapters.append(replace(chapter, revisions=_that_concern(chapter.character, revisions)))
    return chapters[::-1]


def _in_entry(entry: Entry, ids: Collection[int], earlier: Party, later: Party) -> Iterator[Chapter]:
    public = secrets.public_entry(entry)
    if public is None:
        return
    for id in ids:
        before = earlier.character(id)
        after = later.character(id)
        by_orders = _done_by_orders(public, before) if before else []
        # Someone can be hurt and healed, or get a condition anew, and end the same entry as they began it.
        had_a_turn = any(id in step.about for step in public.steps if _changes_health(step))
        if _health(before) != _health(after) or by_orders or had_a_turn:
            yield Chapter(entry=public, id=id, before=before, after=after, by_orders=by_orders)


def _changes_health(step: Step) -> bool:
    if isinstance(step, Hit | Healed):
        return step.before != step.after
    return isinstance(step, WentDown | ConditionAdded)


def _that_concern(character: Character, revisions: Sequence[Entry]) -> list[Entry]:
    """The revisions that changed a character, or one of whose entries was about them, as players see them."""
    about_them = (
        entry
        for entry in revisions
        if character.id in entry.before.ids or any(character.id in step.about for step in entry.undone_steps)
    )
    return list(filter(None, map(secrets.public_entry, about_them)))


def _done_by_orders(entry: Entry, character: Character) -> list[Step]:
    """The steps of what standing orders did in a character's name."""
    if not any(isinstance(step, OrdersFollowed) and character.id in step.about for step in entry.steps):
        return []
    return [step for step in entry.steps if Group(Doing.ORDERS) in step.groups and _is_their_deed(step, character)]


def _is_their_deed(step: Step, character: Character) -> bool:
    match step:
        case DieGiven() | NoMatch():
            return step.helper == character.name
        case CareChanged():
            return step.carer == character.name
        case FocusRolled() | Finished() | Treated() | Untreatable() | Skipped():
            return character.id in step.about
    return step.doer == character.id


def _health(character: Character | None) -> object:
    """A character's pools, status, needs, wounds and conditions, without the time that those have left."""
    if character is None:
        return None
    pools = (character.hp, character.max_hp, character.fhp, character.max_fhp, character.thp)
    conditions = [replace(each, lasts=Duration(), counts_from_next_round=False) for each in character.conditions]
    wounds = [replace(each, id=0) for each in character.wounds]
    needs = (character.without_food, character.without_sleep, bool(character.exhaustion))
    return pools, character.status, needs, wounds, conditions
