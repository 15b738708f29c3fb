"""Playing entries again from an earlier state, with what each of them meant and the dice that it rolled.

No snapshots are needed, since each entry holds the values that it replaced. Its action holds what its names meant, and
its draws are kept by purpose and creature, so nothing can come to mean something else when the past changes.
"""

from collections.abc import Mapping, Sequence, Set
from contextlib import suppress
from dataclasses import dataclass, field

from msgspec.structs import replace

from bot import limits
from bot.actions.base import GameAction, characters_in
from bot.campaign.document import Ending
from bot.dice import Roll
from bot.errors import Refusal
from bot.rules.health import hands
from bot.rules.health.hands import FocusRolled
from bot.rules.play import Play, Step
from bot.rules.purposes import OF_AN_EVENT, Purpose
from bot.rules.state import Party
from bot.service.journal.encoding import encode
from bot.service.journal.entries import Entry, Opened, moves_the_scene
from bot.service.journal.previous_values import PreviousValues
from bot.service.journal.results import endings_between
from bot.service.revise import swaps
from bot.service.revise.history import History

Draws = dict[str, list[int]]
"""The faces of an entry's dice and its new ids, by a key such as `rescue of 1` that says what they were for."""

_MOST_PASSES = 3


class OutOfReach(Exception):
    """Some entries cannot be played again. Its words say why, and follow “since”."""


TOO_LARGE = f"what follows it is over {limits.BYTES_CORRECTED // 10**6} MB of log, which is the limit"


@dataclass(slots=True)
class NewDraws:
    """The dice and ids that a revision needs and its entries never had. A preview keeps them for its confirmation."""

    roll: Roll
    last_id: int
    by_entry: dict[int, Draws] = field(default_factory=dict)

    def draw(self, sides: int | None) -> int:
        """Rolls a die or, with no sides, gives out an id."""
        if sides:
            return self.roll(sides)
        self.last_id += 1
        return self.last_id


@dataclass(slots=True)
class Replay(History):
    """The history that playing a script again has made.

    An entry that the rules refused is in it too. It is marked as `dropped`, and keeps the steps that it had.
    """

    endings: dict[int, Ending] = field(default_factory=dict)
    new_dice: int = 0
    new_ids: set[int] = field(default_factory=set)
    events: set[str] = field(default_factory=set)
    """The keys of the draws that belong to an event or a round, and not to their entry."""
    removed: Entry | None = None
    """The entry that is undone, with the draws that are left to it."""


def play_again(original: History, script: Sequence[Entry], new_draws: NewDraws, gone: Set[int]) -> Replay:
    """Plays a script in place of a history. Whatever answered an entry in `gone` is dropped.

    If an event such as a collapse has moved to another entry, the two entries swap its draws and the script is played
    once more. So the event keeps its cards and its picked effect, and the same swap takes the revision back exactly.

    Say Kael, whose id is 1, has 10 HP. Entry 5 hits him for 12, so he goes down, and his rescue gets the id 40, which
    the buttons of its card hold. Entry 6 hits him for 8. Then the GM corrects entry 5 to 4, so that it is entry 6 that
    brings him down. Under the key `rescue of 1`, the two entries hold:

                        entry 5         entry 6
        as played       [40]            nothing
        first pass      [40], unused    [42], drawn anew
        second pass     []              [40]

    The first pass would leave the card dead, since there is no rescue 40 in it. But it shows that entry 5 has stopped
    using the key and entry 6 has begun to, which gives the swap `("rescue of 1", 5, 6)`. The second pass starts from
    the stored draws with that swap made. It finds the same swap and no other, so it is the last. Undoing the correction
    moves the collapse from entry 6 to entry 5, and hands the 40 back in the same way.

    Swapped dice can move a further event, which is why there may be a third pass.
    """
    entries = {entry.seq: entry for entry in (*original.entries, *script)}
    swaps_made: list[swaps.Swap] = []
    for _ in range(_MOST_PASSES):
        swapped = swaps.made(swaps_made, entries)
        swapped_script = [swapped.pop(entry.seq) for entry in script]
        replay = play_once(original.states[0], swapped_script, new_draws, gone)
        # Only an entry that is being undone is in the history and not in the script.
        replay.removed = next(iter(swapped.values()), None)

        swaps_needed = swaps.needed(replay.events, original, replay)
        if swaps_needed == swaps_made:
            break
        swaps_made = swaps_needed
    return replay


def play_once(party: Party, script: Sequence[Entry], new_draws: NewDraws, gone: Set[int]) -> Replay:
    """Plays each entry of a script in turn, from a state, with the draws that it holds."""
    replay = Replay(entries=[], states=[party])
    not_standing = set(gone)
    steps_by_entry: dict[int, Sequence[Step]] = {}
    size = 0
    for entry in script:
        assert isinstance(entry.action, GameAction)
        play = _PlayedAgain(replay.states[-1], entry, new_draws)
        try:
            _require_what_it_answered(entry.action, not_standing, steps_by_entry)
            entry.action.apply(play)
        except Refusal as refusal:
            not_standing.add(entry.seq)
            _add_dropped(replay, entry, str(refusal), new_draws)
        else:
            _add_played(replay, entry, play)

        played_again = replay.entries[-1]
        steps_by_entry[entry.seq] = played_again.steps
        size += len(encode(played_again.as_stored()))
        if size > limits.BYTES_CORRECTED:
            raise OutOfReach(TOO_LARGE)
    return replay


def _require_what_it_answered(
    action: GameAction, not_standing: Set[int], steps_by_entry: Mapping[int, Sequence[Step]]
) -> None:
    """Refuses an action that answers an entry, as a wound does a Fumble, if that entry or its Fumble is gone."""
    answered = action.answered_entry()
    its_steps = steps_by_entry.get(answered or 0)
    if answered in not_standing or (its_steps and not action.still_answers(its_steps)):
        raise Refusal("What it answered is gone.")


def _add_dropped(replay: Replay, entry: Entry, reason: str, new_draws: NewDraws) -> None:
    """Adds an entry that the rules have refused. Only a Focus roll that it made stands, since that is the round's."""
    play = _PlayedAgain(replay.states[-1], entry, new_draws)
    roller_ids = [id for step in entry.steps if isinstance(step, FocusRolled) for id in step.about]
    for roller in characters_in(play.party, roller_ids if play.scene.battle else ()):
        with suppress(Refusal):
            hands.roll_focus(play, roller)
    _note_draws(replay, play)
    unused = frozenset(entry.draws.keys() - play.draws.keys())
    _add(replay, replace(entry, dropped=reason, draws=play.held, unused=unused), after=play.party)


def _note_draws(replay: Replay, play: "_PlayedAgain") -> None:
    replay.new_dice += play.new_dice
    replay.new_ids |= play.new_ids
    replay.events |= play.events


def _add_played(replay: Replay, entry: Entry, play: "_PlayedAgain") -> None:
    """Adds an entry as it has come out this time."""
    replay.endings |= endings_between(replay.states[-1], play.party)
    _note_draws(replay, play)
    played = replace(
        entry,
        steps=tuple(play.steps),
        draws=play.held,
        unused=frozenset(entry.draws.keys() - play.draws.keys()),
        rolled_dice=play.rolled_dice,
        dropped="",
    )
    _add(replay, played, after=play.party)


def _add(replay: Replay, entry: Entry, after: Party) -> None:
    """Adds an entry and the state after it, and notes in the entry what it has changed."""
    before = replay.states[-1]
    entry = replace(
        entry,
        before=PreviousValues.changed(before, after),
        opened=Opened.between(before, after),
        barrier=moves_the_scene(before, after),
    )
    replay.entries.append(entry)
    replay.states.append(after)


class _PlayedAgain(Play):
    """A play whose dice and ids are those that its entry holds for each purpose. Past those, it draws new ones."""

    def __init__(self, party: Party, entry: Entry, new_draws: NewDraws) -> None:
        super().__init__(party, new_draws.roll)
        self._entry = entry
        self._new_draws = new_draws
        self.held = {key: list(drawn) for key, drawn in entry.draws.items()}
        """All of the entry's draws, old and new. `draws` has only those that have been used."""
        self.new_dice = 0
        self.new_ids: set[int] = set()
        self.events: set[str] = set()

    def _draw(self, purpose: str, key: str, sides: int | None) -> int:
        if purpose in OF_AN_EVENT or purpose == Purpose.FOCUS:
            self.events.add(key)
        held = self.held.setdefault(key, [])
        used = self.draws.setdefault(key, [])
        if len(used) == len(held):
            new_so_far = len(held) - len(self._entry.draws.get(key, ()))
            held.append(self._drawn_anew(key, sides, position=new_so_far))
        drawn = held[len(used)]
        used.append(drawn)
        return drawn

    def _drawn_anew(self, key: str, sides: int | None, position: int) -> int:
        """A face or an id that the entry never had. If an earlier pass or a preview drew it, it is the same again."""
        drawn_for_the_entry = self._new_draws.by_entry.setdefault(self._entry.seq, {})
        drawn = drawn_for_the_entry.setdefault(key, [])
        if position == len(drawn):
            drawn.append(self._new_draws.draw(sides))
        if sides:
            self.new_dice += 1
        else:
            self.new_ids.add(drawn[position])
        return drawn[position]
