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
    def __str__(self) -> str:
        return ".".join(map(str, (self.__struct_config__.tag, *astuple(self))))


class CollapseCard(Subject, frozen=True, tag="collapse"):
    """The card of the rescues, exhaustions and wounds whose ids are in a range."""

    lowest_id: int
    highest_id: int

    def shows(self, id: int) -> bool:
        return self.lowest_id <= id <= self.highest_id


class RoundCard(Subject, frozen=True, tag="round"):
    round_id: int
    entry: int
    """The entry that began the round, or 0 if an undo brought it back."""


class MovedRoundCard(RoundCard, frozen=True, tag="moved"):
    """A later copy of a round's card, nearer the foot of the channel. It is deleted when it is no longer needed."""


class Receipt(Subject, frozen=True, tag="receipt"):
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
    kind, *numbers = written.split(".")
    known = tagged_types(Subject).get(kind)
    return known(*map(int, numbers)) if known and len(numbers) == len(known.__struct_fields__) else None


async def facts_for(loaded: LoadedParty, subjects: Iterable[Subject], *, with_secrets: bool = False) -> Facts:
    """Reads what the subjects are drawn from. `with_secrets` is for a GM's private copy of a receipt."""
    named = {each.entry for each in subjects if isinstance(each, RoundCard | Receipt)}
    entries = await loaded.journal.entries(named | {loaded.campaign.last_entry})
    seen = {entry.seq: entry for entry in await secrets.as_seen(entries.values(), by_gm=False)}
    return Facts(View.of(loaded), seen | {seq: each for seq, each in entries.items() if with_secrets and seq in named})
