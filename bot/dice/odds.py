"""Exact chances, as fractions."""

from fractions import Fraction


def at_least(needed: int, sides: int) -> Fraction:
    """The chance that one die shows `needed` or more."""
    return Fraction(max(0, min(sides, sides - needed + 1)), sides)


def any_of(faces: int, sides: int, dice: int) -> Fraction:
    """The chance that at least one of the dice lands on one of so many faces."""
    return 1 - Fraction(sides - faces, sides) ** dice
