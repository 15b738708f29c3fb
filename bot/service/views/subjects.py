"""What a posted message is about, so that it can be drawn again from the state of any later moment.

A subject is written `kind.number.number`, in the database and in the ids of the message's buttons.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from msgspec import Struct
from msgspec.structs import astuple

from bot.service.journal.encoding import tagged_types
from bot.service.journal.entries import Entry
from bot.service.load.loading import LoadedParty
from bot.service.views import secrets
from bot.service.views.view import View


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
    return Facts(View.of(loaded), entries)
