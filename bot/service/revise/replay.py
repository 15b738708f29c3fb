"""Playing entries again from an earlier state, on the same creatures and with the dice that they rolled."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from bot.actions.base import GameAction
from bot.campaign.document import Ending
from bot.dice import Roll
from bot.errors import Refusal
from bot.rules.play import Play
from bot.rules.state import Party
from bot.service.journal import endings
from bot.service.journal.entries import Entry, Opened, moves_the_scene
from bot.service.journal.previous_values import Parts


class Tape:
    """Shows the faces that it was given, in order for each kind of die, and after them rolls new ones."""

    def __init__(self, faces: Mapping[int, Sequence[int]], roll: Roll) -> None:
        self.faces = {sides: list(shown) for sides, shown in faces.items()}
        self._shown: dict[int, int] = {}
        self._roll = roll

    def __call__(self, sides: int) -> int:
        faces, position = self.faces.setdefault(sides, []), self._shown.get(sides, 0)
        if position == len(faces):
            faces.append(self._roll(sides))
        self._shown[sides] = position + 1
        return faces[position]


@dataclass(slots=True)
class Replay:
    party: Party
    last_id: int
    entries: list[Entry] = field(default_factory=list)
    """Each as it now reads. One that the rules refused is `dropped`, and keeps the steps that it had."""
    endings: dict[int, Ending] = field(default_factory=dict)


def rewound(party: Party, entries: Sequence[Entry]) -> Party:
    """The party as it was before these entries, which must be all that stand since then."""
    restored: set[int] = set()
    for entry in entries:
        if not (ids := entry.before.ids) <= restored:
            party = entry.before.restored_in(party, but_for=restored)
            restored |= ids
    return party


def play_again(party: Party, entries: Sequence[Entry], last_id: int, roll: Roll, gone: set[int]) -> Replay:
    """`gone` are entries that no longer stand. Whatever answered one of them is dropped."""
    replay, gone = Replay(party, last_id), set(gone)
    ids = [{purpose: list(given) for purpose, given in entry.ids.items()} for entry in entries]
    for position, entry in enumerate(entries):
        assert isinstance(entry.action, GameAction)
        before, tape = replay.party, Tape(entry.faces, roll)
        play = _PlayedAgain(before, tape, replay.last_id, ids, position)
        try:
            if entry.action.follows() in gone:
                raise Refusal("What it answered is gone.")
            entry.action.apply(play)
        except Refusal as refusal:
            gone.add(entry.seq)
            again = replace(entry, before=Parts(), opened=Opened(), barrier=False, dropped=str(refusal))
        else:
            replay.party = after = play.party
            replay.endings |= endings.between(before, after, steps=play.steps)
            again = replace(
                entry,
                steps=tuple(play.steps),
                before=Parts.changed(before, after),
                opened=Opened.between(before, after),
                barrier=moves_the_scene(before, after),
                rolled_dice=play.rolled_dice,
                dropped="",
            )
        # Dice and ids that went unused are kept, since taking the correction back will need them.
        replay.entries.append(replace(again, faces=tape.faces, ids=ids[position]))
        replay.last_id = play.last_id
    return replay


class _PlayedAgain(Play):
    """Gives out the ids that its entry gave, so that the buttons of whatever survives keep working."""

    def __init__(self, party: Party, roll: Roll, last_id: int, ids: list[dict[str, list[int]]], position: int) -> None:
        super().__init__(party, roll, last_id)
        self._all_ids, self._position = ids, position

    def _next_id(self, purpose: str) -> int:
        own, used = self._all_ids[self._position].setdefault(purpose, []), len(self.ids.get(purpose, ()))
        if used == len(own):
            own.append(self._from_a_later_collapse(purpose) or super()._next_id(purpose))
        return own[used]

    def _from_a_later_collapse(self, purpose: str) -> int | None:
        """Someone who now collapses sooner keeps the rescue, and the wound, that they had."""
        if purpose.startswith(("rescue of", "exhaustion of", "wound of a collapse of")):
            for later in self._all_ids[self._position + 1 :]:
                if later.get(purpose):
                    return later[purpose].pop(0)
        return None
