"""Playing entries again from an earlier state, on the same creatures and with the dice that they rolled."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from bot.actions.base import GameAction
from bot.campaign.document import Ending
from bot.dice import Roll
from bot.errors import Refusal
from bot.rules.play import Play
from bot.rules.purposes import Purpose
from bot.rules.state import Party
from bot.service.journal import results
from bot.service.journal.entries import Entry, Opened, moves_the_scene
from bot.service.journal.previous_values import PreviousValues

_OF_A_COLLAPSE = (Purpose.RESCUE, Purpose.EXHAUSTION, Purpose.COLLAPSE_WOUND)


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
    for entry in reversed(entries):
        party = entry.before.restored_in(party)
    return party


def play_again(party: Party, entries: Sequence[Entry], last_id: int, roll: Roll, gone: set[int]) -> Replay:
    """Plays entries from a rewound party. Whatever answered an entry in `gone` is dropped."""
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
            again = replace(entry, before=PreviousValues(), opened=Opened(), barrier=False, dropped=str(refusal))
        else:
            replay.party = after = play.party
            replay.endings |= results.endings_between(before, after, steps=play.steps)
            again = replace(
                entry,
                steps=tuple(play.steps),
                before=PreviousValues.changed(before, after),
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

    def _next_id(self, purpose: str, key: str) -> int:
        own, used = self._all_ids[self._position].setdefault(key, []), len(self.ids.get(key, ()))
        if used == len(own):
            own.append((purpose in _OF_A_COLLAPSE and self._from_a_later_entry(key)) or super()._next_id(purpose, key))
        return own[used]

    def _from_a_later_entry(self, key: str) -> int | None:
        """Takes the id of a later collapse, so that someone who now collapses sooner keeps their rescue and wound."""
        return next((later[key].pop(0) for later in self._all_ids[self._position + 1 :] if later.get(key)), None)
