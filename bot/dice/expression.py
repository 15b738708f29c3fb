"""A dice expression as a tree, and what rolling it gives."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from msgspec import Struct

from bot import limits
from bot.errors import Refusal

Roll = Callable[[int], int]
"""Rolls one die: `roll(sides)` is a number from 1 to `sides`."""

TOO_MANY_DICE = f"That is too many dice. One roll may use up to {limits.DICE_ROLLED:,}."


class Throw(Struct, frozen=True, omit_defaults=True, gc=False):
    """The faces of one group of dice, and the positions of those that did not count."""

    faces: tuple[int, ...]
    dropped: tuple[int, ...] = ()


class Rolled(Struct, frozen=True, omit_defaults=True, gc=False):
    """An expression that has been rolled: its faces, with a throw for each group of dice, and its total."""

    expression: str
    throws: tuple[Throw, ...]
    total: int
    attributes: tuple[tuple[str, int], ...] = ()
    """Each attribute that the expression names, with the value that it had."""

    @classmethod
    def plain(cls, total: int) -> "Rolled":
        return cls(str(total), (), total)

    def only_its_total(self) -> "Rolled":
        """The result as a plain number, which shows nothing of the dice."""
        return self.plain(self.total)


@dataclass(frozen=True, slots=True)
class Die:
    """A group of like dice, such as `4d6kh3`."""

    count: int
    sides: int
    explodes: bool = False
    """Whether each die that shows its highest face adds another."""
    keep: int | None = None
    """How many of the dice count. None means all."""
    keep_highest: bool = True
    drop: int | None = None
    """How many are dropped, if that is what was typed. The dice that explosions add are then kept too."""


@dataclass(frozen=True, slots=True)
class Operation:
    """Two parts joined by `+`, `-`, `*` or `/`. Division rounds down."""

    left: "Node"
    sign: str
    right: "Node"


Node = int | str | Die | Operation
"""A `str` is the name of an attribute, such as STR."""


@dataclass(frozen=True, slots=True)
class Dice:
    """An expression that has been read, and can be rolled any number of times."""

    text: str
    """The expression in its standard spelling, without its words."""
    tree: Node
    comment: str = ""
    """All its words: the labels, and what follows a #."""
    labels: tuple[str, ...] = ()
    is_partly_labelled: bool = False
    """Whether its labels belong to some of its dice and not to the others."""
    attributes: tuple[tuple[str, int], ...] = ()
    """Each attribute that it names, with its value. That is 0 until `with_attributes` gives one."""

    def with_attributes(self, value_of: Callable[[str], int]) -> "Dice":
        """The same dice, with a value for each attribute that they name."""
        return replace(self, attributes=tuple((name, value_of(name)) for name, _ in self.attributes))

    @property
    def in_figures(self) -> str:
        """Its text with each attribute as a number: `1d4+STR` may become `1d4+3`, or `1d4-1`."""
        text = self.text
        for name, value in self.attributes:
            text = re.sub(rf"\b{name}\b", str(value), text)
        return text.replace("+-", "-").replace("--", "+")

    @property
    def extremes(self) -> tuple[int, int]:
        """The lower and the higher of its totals with all dice low and all high. An attribute counts as 1."""
        ends = extremes(self.tree)
        return min(ends), max(ends)

    @property
    def count(self) -> int:
        """The dice that it rolls if none explodes."""
        return _count(self.tree)

    def roll(self, roll: Roll) -> Rolled:
        """Rolls the dice from left to right, with one call of `roll` for each."""
        throws: list[Throw] = []
        total = self._value(self.tree, roll, throws)
        if abs(total) > limits.DICE_TOTAL:
            raise Refusal(f"The result of “{self.text}” is past the limit of {limits.DICE_TOTAL:,}.")
        return Rolled(self.text, tuple(throws), total, self.attributes)

    def _value(self, node: Node, roll: Roll, throws: list[Throw]) -> int:
        """Works out one part, and appends what it rolls to `throws`."""
        if isinstance(node, int):
            return node
        if isinstance(node, str):
            return dict(self.attributes)[node]
        if isinstance(node, Die):
            throw = _throw(node, roll, throws)
            throws.append(throw)
            return sum(throw.faces) - sum(throw.faces[position] for position in throw.dropped)
        left = self._value(node.left, roll, throws)
        right = self._value(node.right, roll, throws)
        match node.sign:
            case "+":
                return left + right
            case "-":
                return left - right
            case "*":
                return left * right
        if right == 0:
            raise Refusal(f"In “{self.text}”, the part after the / came to 0, and nothing divides by 0.")
        return left // right


def _count(node: Node) -> int:
    if isinstance(node, Operation):
        return _count(node.left) + _count(node.right)
    return node.count if isinstance(node, Die) else 0


def extremes(node: Node) -> tuple[int, int]:
    """What a part comes to with every die at 1, and with every die at its highest."""
    if isinstance(node, int):
        return node, node
    if isinstance(node, str):
        return 1, 1
    if isinstance(node, Die):
        counted = node.keep or node.count
        return counted, counted * node.sides
    left_low, left_high = extremes(node.left)
    right_low, right_high = extremes(node.right)
    match node.sign:
        case "+":
            return left_low + right_low, left_high + right_high
        case "-":
            return left_low - right_low, left_high - right_high
        case "*":
            return left_low * right_low, left_high * right_high
    return left_low // (right_low or 1), left_high // (right_high or 1)


def _throw(die: Die, roll: Roll, earlier: list[Throw]) -> Throw:
    """Rolls one group of dice. With its explosions and the `earlier` throws, it must stay within the limit."""
    allowed = limits.DICE_ROLLED - sum(len(throw.faces) for throw in earlier)
    faces: list[int] = []
    wanted = die.count
    while len(faces) < wanted:
        if wanted > allowed:
            raise Refusal(TOO_MANY_DICE)
        faces.append(roll(die.sides))
        if die.explodes and faces[-1] == die.sides:
            wanted += 1
    if die.keep is None:
        return Throw(tuple(faces))
    best_first = sorted(range(len(faces)), key=faces.__getitem__, reverse=die.keep_highest)
    kept = die.keep if die.drop is None else len(faces) - die.drop
    return Throw(tuple(faces), dropped=tuple(sorted(best_first[kept:])))
