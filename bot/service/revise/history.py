"""A run of entries, with the state of play before and after each."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bot.rules.state import Party
from bot.service.journal.entries import Entry


@dataclass(slots=True)
class History:
    """Entries, and the states between them: the one before each, and last of all the present."""

    entries: list[Entry]
    states: list[Party]

    @classmethod
    def rewound(cls, party: Party, entries: Sequence[Entry]) -> "History":
        """Works back from the present through these entries, which must be all that stand since the first."""
        states = [party]
        for entry in reversed(entries):
            states.append(entry.before.restored_in(states[-1]))
        states.reverse()
        return cls(list(entries), states)

    def __iter__(self) -> Iterator[tuple[Entry, Party, Party]]:
        """Each entry, with the state before it and after it."""
        return zip(self.entries, self.states, self.states[1:], strict=False)
