"""Reads dice as people type them: all of the expression, or none of it."""

import re
from functools import lru_cache
from typing import NoReturn

from bot import limits
from bot.dice.expression import TOO_MANY_DICE, Dice, Die, Node, Operation
from bot.errors import Refusal

_PLAIN_SIGNS = str.maketrans("−–—‐×✕∗·÷＋", "----****/+")
_FLAGS = re.ASCII | re.IGNORECASE
_DIE = re.compile(r"\s*(\d*)\s*[dw]\s*(\d+|%)(!?)(?:\s*(kh|kl|k|dh|dl)(\d*)(?![a-z]))?", _FLAGS)
_NUMBER = re.compile(r"\s*(\d+)", _FLAGS)
_PLUS_OR_MINUS = re.compile(r"\s*([-+])")
_TIMES_OR_DIVIDE = re.compile(r"\s*([*/]|x(?=\s*[\d(]))", _FLAGS)
_OPEN = re.compile(r"\s*\(")
_CLOSE = re.compile(r"\s*\)")
# Taking these for a comment would silently drop part of the roll: “2d6 3”, “1d6 fire + 1d4 cold”.
_MORE_ARITHMETIC = re.compile(r"^[\d()!.]|^[dw](\d|%|$)|[-+*/]\s*\d*[dw]\d|[-+*/]\s*\d+$", _FLAGS)


@lru_cache(maxsize=256)
def parse(typed: str) -> Dice:
    typed = " ".join(typed.split())
    if len(typed) > limits.DICE_LENGTH:
        raise Refusal(f"That is too long. Dice may be up to {limits.DICE_LENGTH} characters.")
    reader = _Reader(typed)
    tree = reader.sum(depth=0)
    text = reader.text[: reader.position].replace(" ", "").lower().replace("w", "d").replace("x", "*")
    return Dice(text, tree, reader.comment())


class _Reader:
    def __init__(self, typed: str) -> None:
        self.typed = typed
        self.text = typed.translate(_PLAIN_SIGNS)
        self.position = 0
        self.dice = 0

    def sum(self, depth: int) -> Node:
        node = self._product(depth)
        while sign := self._take(_PLUS_OR_MINUS):
            node = Operation(node, sign[1], self._product(depth))
        return node

    def comment(self) -> str:
        rest = self.typed[self.position :]
        if not rest or rest.lstrip().startswith("#"):
            return rest.lstrip().removeprefix("#").strip()
        if rest in ("d", "D", "w", "W"):
            self.position += 1
            self._fail("the number of sides is missing")
        if not rest.startswith(" ") or _MORE_ARITHMETIC.search(self.text[self.position + 1 :]):
            self._fail("a sign such as + is missing, or a # before the comment")
        return rest.strip()

    def _product(self, depth: int) -> Node:
        node = self._signed(depth)
        while sign := self._take(_TIMES_OR_DIVIDE):
            divides, right = sign[1] == "/", self._signed(depth)
            if divides and right == 0:
                self._fail("nothing divides by 0")
            node = Operation(node, "/" if divides else "*", right)
        return node

    def _signed(self, depth: int) -> Node:
        sign = self._take(_PLUS_OR_MINUS)
        node = self._term(depth)
        return Operation(0, "-", node) if sign and sign[1] == "-" else node

    def _term(self, depth: int) -> Node:
        if die := self._take(_DIE):
            return self._die(*die.groups())
        if number := self._take(_NUMBER):
            return limits.within("A number", int(number[1]))
        if not self._take(_OPEN):
            self._fail("a number or a die is missing")
        if depth == limits.DICE_BRACKETS:
            raise Refusal(f"Brackets may go {limits.DICE_BRACKETS} levels deep, and these go deeper.")
        node = self.sum(depth + 1)
        if not self._take(_CLOSE):
            self._fail("a closing bracket is missing")
        return node

    def _die(self, how_many: str, faces: str, explodes: str, choice: str | None, chosen: str | None) -> Die:
        count, sides = int(how_many or 1), 100 if faces == "%" else int(faces)
        self.dice += count
        if self.dice > limits.DICE_ROLLED:
            raise Refusal(TOO_MANY_DICE)
        if count == 0 or sides == 0:
            self._fail("it takes at least one die, with at least one side")
        limits.within("A die’s sides", sides, 1)
        if explodes and sides == 1:
            self._fail("a one-sided die would explode for ever")
        if choice is None:
            return Die(count, sides, bool(explodes))
        choice, number = choice.lower(), int(chosen or 1)
        keep = number if choice.startswith("k") else count - number
        if not 1 <= keep <= count:
            self._fail(f"that must keep from 1 to {count} dice")
        return Die(count, sides, bool(explodes), keep, keep_highest=choice in ("k", "kh", "dl"))

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self.text, self.position):
            self.position = found.end()
        return found

    def _fail(self, problem: str) -> NoReturn:
        place = f"after “{self.typed[: self.position]}”" if self.position else "at the start"
        raise Refusal(f"I can’t read “{self.typed}” as dice: {place}, {problem}. Try 2d6+3, or 7.")
