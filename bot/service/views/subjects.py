"""What a posted message is about, so that it can be drawn again from the state of any later moment.

A subject is written `kind.number.number`, in the database and in the ids of the message's buttons.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from msgspec import Struct
from msgspec.structs import astuple

from bot.rules.combat.pending_attacks import AttackRolled
from bot.service.journal.encoding import tagged_types
from bot.service.journal.entries import Entry
from bot.service.load.loading import LoadedParty
from bot.service.views import secrets
from bot.service.views.view import View
from bot.store.journal import Filter


class Subject(Struct, frozen=True, tag_field="kind"):
    """What a posted message is about. Its `str` is its written form, such as `round.12.40`."""

    def __str__(self) -> str:
        parts = (self.__struct_config__.tag, *astuple(self))
        return ".".join(str(part) for part in parts)


class CollapseCard(Subject, frozen=True, tag="collapse"):
    """The card of the rescues, exhaustions and wounds whose ids are in a range."""

    lowest_id: int
    highest_id: int

    def shows(self, id: int) -> bool:
        return self.lowest_id <= id <= self.highest_id


class RoundCard(Subject, frozen=True, tag="round"):
    """The card of one round of a battle."""

    round_id: int
    entry: int
    """The entry that began the round, or 0 if an undo brought it back."""


class MovedRoundCard(RoundCard, frozen=True, tag="moved"):
    """A later copy of a round's card, nearer the foot of the channel. It is deleted when it is no longer needed."""


class Receipt(Subject, frozen=True, tag="receipt"):
    """The message that tells what happened in one entry."""

    entry: int


class PinnedBoard(Subject, frozen=True, tag="board"):
    put_up_by: int


class ReminderCard(Subject, frozen=True, tag="reminder"):
    id: int


class StatusCard(Subject, frozen=True, tag="status"):
    """An answer to /status that has buttons."""

    posted_after: int


@dataclass(frozen=True, slots=True)
class Facts:
    """All that some subjects are drawn from."""

    view: View
    entries: Mapping[int, Entry]
    """The entries that the subjects name, and the party's latest."""
    settled_in: Mapping[int, Entry]
    """The entry that landed or dismissed each attack that those left pending, by the attack's id."""


def parse(written: str) -> Subject | None:
    """The subject that a text stands for. An empty text has none, and nor has one from a later version."""
    tag, *numbers = written.split(".")
    kind: type[Subject] | None = tagged_types(Subject).get(tag)
    if kind is None or len(numbers) != len(kind.__struct_fields__):
        return None
    return kind(*map(int, numbers))


async def facts_for(loaded: LoadedParty, subjects: Iterable[Subject], *, with_secrets: bool = False) -> Facts:
    """Reads what the subjects are drawn from. `with_secrets` is for a GM's private copy of a receipt."""
    named = {subject.entry for subject in subjects if isinstance(subject, RoundCard | Receipt)}
    whole = await loaded.journal.entries(named | {loaded.campaign.last_entry})
    entries = {entry.seq: entry for entry in await secrets.as_seen(whole.values(), by_gm=False)}
    if with_secrets:
        entries |= {seq: entry for seq, entry in whole.items() if seq in named}
    return Facts(View.of(loaded), entries, await _settlements(loaded, [whole[seq] for seq in named & whole.keys()]))


async def _settlements(loaded: LoadedParty, entries: Iterable[Entry]) -> dict[int, Entry]:
    """The entry that settled each attack which these left pending, as players may see it."""
    still_pending = {attack.id for attack in loaded.party.pending}
    standing = [entry for entry in entries if entry.has(AttackRolled) and entry.counts]
    settlements = {}
    for entry in standing:
        for id in set(entry.opened.attacks) - still_pending:
            settling = await _entry_that_settled(loaded, id, after=entry.seq)
            if public := settling and secrets.public_entry(settling):
                settlements[id] = public
    return settlements


async def _entry_that_settled(loaded: LoadedParty, attack_id: int, *, after: int) -> Entry | None:
    async for entry in loaded.journal.walk(Filter(standing=True, about=attack_id), after=after):
        # What a correction changed is written into the entries that it played again.
        if not entry.undoes and any(attack.id == attack_id for attack in entry.before.pending):
            return entry
    return None
