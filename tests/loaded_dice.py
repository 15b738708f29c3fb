"""Dice that show what a test asks for."""

import random
from collections import deque

IVRIS, WAVA, VOLTIK, FENIL, NIRUM, LUMIR = range(1, 7)


class LoadedDice:
    """Shows the faces it was given, in order, and after them seeded random ones."""

    def __init__(self, *faces, seed=0):
        self.faces = deque(faces)
        self.rolled = []
        self.source = None
        """Another function to take the faces from."""
        self._random = random.Random(seed)

    def __call__(self, sides):
        if self.source:
            return self.source(sides)
        face = self.faces.popleft() if self.faces else self._random.randint(1, sides)
        assert 1 <= face <= sides, f"a d{sides} cannot show {face}"
        self.rolled.append(sides)
        return face

    def show(self, *faces):
        self.faces.extend(faces)
