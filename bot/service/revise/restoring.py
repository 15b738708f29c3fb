"""Undoing and redoing by earlier values alone, for when the entries can't be played again.

That is so if they are too many, or one of them is an import or holds no action. It is right only while nothing later
rests on the entry. Throughout, `why` is the reason that they can't be played, for a refusal to give.
"""

from collections.abc import Sequence

from bot.actions.revisions import Correct
from bot.errors import Refusal, slash
from bot.rules import names
from bot.rules.state import Party
from bot.service.journal.entries import BARRIER, Entry
from bot.service.journal.previous_values import PreviousValues
from bot.service.load.loading import LoadedParty
from bot.store.journal import Filter

_TOLD_IN_WORDS = 10


class Blocked(Refusal):
    """Later entries are in the way. `in_the_way` has all their numbers, and `latest` the last few of them."""

    def __init__(self, reason: str, in_the_way: Sequence[int], latest: Sequence[Entry]) -> None:
        super().__init__(reason)
        self.in_the_way = in_the_way
        self.latest = latest


async def undo(loaded: LoadedParty, entry: Entry, why: str) -> Party:
    """The party with the values that an entry replaced put back. It refuses if later entries are in the way."""
    if later := await _in_the_way(loaded, entry):
        raise await _blocked(loaded, f"Entry {entry.seq} can’t be undone yet, since {why}.", later)
    party = entry.before.restored_in(loaded.party)
    names.check_party(party)
    return party


async def redo(loaded: LoadedParty, entry: Entry, undo: Entry, why: str) -> Party:
    """The party with the values that an undo replaced put back.

    That is right only on the very state that the entry first met, so it refuses any other.
    """
    if later := await _in_the_way(loaded, entry):
        raise await _blocked(loaded, f"Entry {entry.seq} can’t be brought back yet, since {why}.", later)
    touched = entry.before.ids
    party_after_the_undo = await loaded.journal.party_after(undo.seq)
    changed_since = PreviousValues.changed(party_after_the_undo, loaded.party).ids
    if touched & changed_since or touched != undo.before.ids:
        raise Refusal(f"Something before entry {entry.seq} has been undone as well. Press Redo on that first.")
    if entry.is_import and any(member not in loaded.stored.users for member in entry.enrolled):
        raise Refusal("The players whom that import named were let go with it. Import the file again.")
    party = undo.before.restored_in(loaded.party)
    names.check_party(party)
    return party


async def out_of_reach(loaded: LoadedParty, entry: Entry, why: str) -> Refusal:
    """The refusal to correct an entry, or to take a correction of it back."""
    undo_command = slash(f"undo entry:{entry.seq}")
    reason = (
        f"Entry {entry.seq} can’t be played again, since {why}. "
        f"{slash('character edit')} and {slash('heal')} set things right by hand, "
        f"and {undo_command} takes it back without playing anything again."
    )
    return await _blocked(loaded, reason, await _in_the_way(loaded, entry))


async def release_members(loaded: LoadedParty, entry: Entry) -> None:
    """Lets go of the members whom only an undone import named, if they have done nothing since."""
    if not (entry.is_import and entry.enrolled):
        return
    campaign = loaded.campaign
    players = {character.player for character in entry.before.restored_in(loaded.party).characters}
    authors = {later.by async for later in loaded.journal.walk(Filter(), after=entry.seq)}
    staying = {*players, *authors, *campaign.gms}
    idle = [member for member in entry.enrolled if member in loaded.stored.users and member not in staying]
    for member in idle:
        del campaign.seats[member]
        del loaded.actor.members.users[member]


async def _blocked(loaded: LoadedParty, reason: str, later: Sequence[int]) -> Blocked:
    latest = await loaded.journal.latest(Filter(among=later[-_TOLD_IN_WORDS:]), most=_TOLD_IN_WORDS)
    return Blocked(reason, later, latest)


async def _in_the_way(loaded: LoadedParty, entry: Entry) -> list[int]:
    """The numbers of the later entries that still stand, and answered this one or changed what it did."""
    touched = entry.before.ids | {BARRIER}
    resting_on_it = []
    async for later in loaded.journal.outline(Filter(standing=True), after=entry.seq):
        answers_it = later.answers == entry.seq
        is_past_its_barrier = entry.barrier and later.changed
        if answers_it or is_past_its_barrier or touched & later.changed:
            resting_on_it.append(later)
    # A correction is in nobody's way: what it changed is written into the entries that it played again.
    answers = await loaded.journal.entries([later.seq for later in resting_on_it if later.answers])
    corrections = {seq for seq, answer in answers.items() if isinstance(answer.action, Correct)}
    return [later.seq for later in resting_on_it if later.seq not in corrections]
