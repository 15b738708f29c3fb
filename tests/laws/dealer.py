"""Deals dice by script line, purpose and creature, so that a second party is shown the faces that the first rolled.

`roll(sides)` is told nothing else, so the dealer overhears the purpose that a rule gives to `Play.dice_for`.
"""

import random
from collections import Counter
from contextlib import contextmanager
from typing import NamedTuple

from bot.rules.play import Play
from bot.rules.purposes import Purpose
from tests.laws.table import HEROES

# Fumbles, and the Flux Dice of the party's affinities, are wanted more often than they would come.
LOADED = {Purpose.CHECK: (1,), Purpose.FOCUS: (2, 4, 6)}
# These dice belong to no creature. For any other purpose, a number is the id of something that has a handle.
OWNERLESS = {"", Purpose.TENSION, Purpose.COMPLICATION, Purpose.COUNT, Purpose.DURATION}


class Die(NamedTuple):
    occasion: object
    """The number of its line, or the handle of the event or pending attack that it goes with."""
    purpose: str
    owners: tuple
    """The handle of its creature, and whatever else sets it apart."""
    sides: int
    position: int


def fixed_face(sides):
    """What any die shows that was not rolled in first play."""
    return sides // 2 + 1


class Dealer:
    def __init__(self, seed, monkeypatch):
        self.faces = {}
        """What each `Die` of first play showed."""
        self.unrecorded = []
        """The dice that have shown their fixed face."""
        self._chance = random.Random(seed)
        self._table = self._line = None
        self._asked_for = "", ()
        self._counts = Counter()
        monkeypatch.setattr(Play, "dice_for", self._overhearing(Play.dice_for))

    def __call__(self, sides):
        if self._table is None:
            self.unrecorded.append(sides)
            return fixed_face(sides)
        die = self._next_die(sides)
        if not self._table.is_oracle:
            self.faces[die] = self._chance.choice(LOADED.get(die.purpose) or range(1, sides + 1))
        elif die not in self.faces:
            self.unrecorded.append(die)
        return self.faces.get(die, fixed_face(sides))

    @contextmanager
    def dealing(self, table, line):
        """Deals for one line of the script. Outside this, a die is rolled by a revision."""
        self._table, self._line, self._counts = table, line.number, Counter()
        try:
            yield
        finally:
            self._table = None

    def check_owners(self):
        """Fails if the rules left out whose a die is, since the replay and the oracle would then err alike."""
        for die in self.faces:
            if die.purpose not in OWNERLESS:
                assert die.owners and _is_a_creature(die.owners[0]), f"It belongs to nobody: {die}"
            if die.purpose in (Purpose.EVADE, Purpose.PENDING_EVADE, Purpose.CHECK):
                assert die.position == 1, f"Two rolls share a purpose and a creature: {die}"

    def _overhearing(self, dice_for):
        def overheard(play, purpose, *of):
            roll = dice_for(play, purpose, *of)

            def announced(sides):
                self._asked_for = purpose, of
                try:
                    return roll(sides)
                finally:
                    self._asked_for = "", ()

            return announced

        return overheard

    def _next_die(self, sides):
        purpose, owners = self._asked_for
        if purpose not in OWNERLESS:
            owners = tuple(self._table.handles[each] if isinstance(each, int) else each for each in owners if each)
        self._counts[purpose, owners, sides] += 1
        return Die(self._occasion(purpose, owners), purpose, owners, sides, self._counts[purpose, owners, sides])

    def _occasion(self, purpose, owners):
        """The line that a die is rolled on, unless it goes with an event or a pending attack wherever that lands."""
        match purpose:
            case Purpose.WAKING:
                return self._table.event(owners[0], "waking")
            case Purpose.COLLAPSE_EFFECT:
                return self._table.event(owners[0], "collapse")
            case Purpose.FOCUS if self._table.party.scene.battle:
                return self._table.focus_roll(owners[0])
            case Purpose.PENDING_EVADE:
                return owners[-1]
            case Purpose.PENDING_BONUS:
                return owners[-2]
        return self._line


def _is_a_creature(handle):
    return handle in HEROES or isinstance(handle, tuple)
