"""Playing entries again from an earlier state, with what each of them meant and the dice that it rolled."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field

from msgspec.structs import replace

from bot import limits
from bot.actions.base import GameAction
from bot.campaign.document import Ending
from bot.dice import Roll
from bot.errors import Refusal
from bot.rules.play import Play, Step
from bot.rules.purposes import OF_AN_EVENT
from bot.rules.state import Party
from bot.service.journal.encoding import encode
from bot.service.journal.entries import Entry, Opened, moves_the_scene
from bot.service.journal.previous_values import PreviousValues
from bot.service.journal.results import endings_between

Draws = dict[str, list[int]]
Swap = tuple[str, int, int]
"""The key of some draws, and the two entries that exchange them."""
_MOST_PASSES = 3


class OutOfReach(Exception):
    """Some entries cannot be played again. Its words say why, and follow “since”."""


TOO_LARGE = f"what follows it is over {limits.BYTES_CORRECTED // 10**6} MB of log, which is the limit"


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
            states.insert(0, entry.before.restored_in(states[0]))
        return cls(list(entries), states)

    def __iter__(self) -> Iterator[tuple[Entry, Party, Party]]:
        """Each entry, with the state before it and after it."""
        return zip(self.entries, self.states, self.states[1:], strict=False)


@dataclass(slots=True)
class NewDraws:
    """The dice and ids that a revision needs and its entries never had. A preview keeps them for its confirmation."""

    roll: Roll
    last_id: int
    by_entry: dict[int, Draws] = field(default_factory=dict)


@dataclass(slots=True)
class Replay(History):
    """An entry that the rules refused is `dropped`, and keeps the steps that it had."""

    endings: dict[int, Ending] = field(default_factory=dict)
    new_dice: int = 0
    new_ids: set[int] = field(default_factory=set)
    events: set[str] = field(default_factory=set)
    """The keys of the draws that belong to events."""
    removed: Entry | None = None
    """The entry that is undone, with the draws that are left to it."""


def play_again(was: History, script: Sequence[Entry], new: NewDraws, gone: Set[int]) -> Replay:
    """Plays a script in place of a history. Whatever answered an entry in `gone` is dropped.

    If an event such as a collapse has moved to another entry, the two entries swap its draws and the script is played
    once more. So the event keeps its cards, and taking the revision back swaps them back.
    """
    entries = {entry.seq: entry for entry in (*was.entries, *script)}
    swaps: list[Swap] = []
    for _ in range(_MOST_PASSES):
        held = _swapped(entries, swaps)
        replay = play_once(was.states[0], [held.pop(entry.seq) for entry in script], new, set(gone))
        replay.removed = next(iter(held.values()), None)
        if swaps == (swaps := _moved_events(was, replay)):
            break
    return replay


def play_once(party: Party, script: Sequence[Entry], new: NewDraws, gone: set[int]) -> Replay:
    """Plays each entry of a script in turn, from a state, with the draws that it holds."""
    replay = Replay([], [party])
    size = 0
    played: dict[int, Sequence[Step]] = {}
    for entry in script:
        before = replay.states[-1]
        play = _PlayedAgain(before, entry, new)
        try:
            assert isinstance(entry.action, GameAction)
            answered = played.get(entry.action.follows() or 0)
            if entry.action.follows() in gone or (answered and not entry.action.still_answers(answered)):
                raise Refusal("What it answered is gone.")
            entry.action.apply(play)
        except Refusal as refusal:
            gone.add(entry.seq)
            after, unused = before, frozenset(entry.draws)
            entry = replace(entry, dropped=str(refusal))
        else:
            after, unused = play.party, frozenset(entry.draws.keys() - play.draws.keys())
            entry = replace(entry, steps=tuple(play.steps), draws=play.held, rolled_dice=play.rolled_dice, dropped="")
            replay.endings |= endings_between(before, after, steps=play.steps)
            replay.new_dice += play.new_dice
            replay.new_ids |= play.new_ids
            replay.events |= play.events
        changed, opened = PreviousValues.changed(before, after), Opened.between(before, after)
        entry = replace(entry, before=changed, opened=opened, barrier=moves_the_scene(before, after), unused=unused)
        if (size := size + len(encode(entry.as_stored()))) > limits.BYTES_CORRECTED:
            raise OutOfReach(TOO_LARGE)
        played[entry.seq] = entry.steps
        replay.entries.append(entry)
        replay.states.append(after)
    return replay


def _moved_events(was: History, now: Replay) -> list[Swap]:
    """Pairs, in order, the entries in which an event no longer happens with those in which it now does."""
    old, new = _users(was, now.events), _users(now, now.events)
    return [
        (key, *pair)
        for key in sorted(now.events)
        for pair in zip(sorted(old[key] - new[key]), sorted(new[key] - old[key]), strict=False)
    ]


def _users(history: History, keys: Set[str]) -> Mapping[str, set[int]]:
    users = defaultdict(set)
    for entry in history.entries:
        for key in (entry.draws.keys() & keys) - entry.unused:
            users[key].add(entry.seq)
    return users


def _swapped(entries: Mapping[int, Entry], swaps: Sequence[Swap]) -> dict[int, Entry]:
    held = dict(entries)
    for key, one, other in swaps:
        for seq, source in ((one, other), (other, one)):
            held[seq] = replace(held[seq], draws=held[seq].draws | {key: entries[source].draws.get(key, [])})
    return held


class _PlayedAgain(Play):
    """Shows the faces and gives out the ids that its entry holds for each purpose, and past those new ones."""

    def __init__(self, party: Party, entry: Entry, new: NewDraws) -> None:
        super().__init__(party, new.roll)
        self._entry, self._new_draws = entry, new
        self.held = {key: list(drawn) for key, drawn in entry.draws.items()}
        self.new_dice, self.new_ids, self.events = 0, set[int](), set[str]()

    def _draw(self, purpose: str, key: str, sides: int | None) -> int:
        if purpose in OF_AN_EVENT:
            self.events.add(key)
        held, used = self.held.setdefault(key, []), self.draws.setdefault(key, [])
        if len(used) == len(held):
            held.append(self._drawn_anew(key, sides, len(held) - len(self._entry.draws.get(key, ()))))
        used.append(held[len(used)])
        return used[-1]

    def _drawn_anew(self, key: str, sides: int | None, position: int) -> int:
        new = self._new_draws
        drawn = new.by_entry.setdefault(self._entry.seq, {}).setdefault(key, [])
        if position == len(drawn):
            new.last_id += not sides
            drawn.append(new.roll(sides) if sides else new.last_id)
        self.new_dice += bool(sides)
        self.new_ids |= set() if sides else {drawn[position]}
        return drawn[position]
