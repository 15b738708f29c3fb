"""Exact chances, as fractions."""

from fractions import Fraction


def at_least(needed: int, sides: int) -> Fraction:
    """The chance that one die shows `needed` or more."""
    faces_that_succeed = max(0, min(sides, sides - needed + 1))
    return Fraction(faces_that_succeed, sides)


def any_of(faces: int, sides: int, dice: int) -> Fraction:
    """The chance that at least one of the dice lands on one of so many faces."""
    one_misses = Fraction(sides - faces, sides)
    return 1 - one_misses**dice
