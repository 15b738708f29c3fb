"""Dice expressions: read them, roll them, and give exact odds. Start with `parser.py`."""

from bot.dice.expression import Dice, Die, Roll, Rolled, Throw
from bot.dice.parser import parse

__all__ = ["Dice", "Die", "Roll", "Rolled", "Throw", "parse"]
