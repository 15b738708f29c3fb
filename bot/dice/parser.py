"""Reads dice as people type them: all of the expression, or none of it.

    roll   = sum [words] ["#" comment]
    sum    = terms joined by + - * /, as signs or as words
    term   = (die | number | "(" sum ")") [label]

A label is `[anything]`, or plain words that have a sign and another term after them. `bot.dice.words` decides
whether words are only words.
"""

import re
import unicodedata
from dataclasses import replace
from functools import lru_cache
from typing import NoReturn

from bot import limits
from bot.dice import words
from bot.dice.expression import TOO_MANY_DICE, Dice, Die, Node, Operation
from bot.errors import Refusal

_SIGNS = dict(zip("−–—‐➖×✕✖∗·÷➗➕\ufe0f", "-----*****//+ ", strict=True))
_SIGN_WORDS = {"plus": "+", "minus": "-", "times": "*", "x": "*", "divided by": "/"}
_FLAGS = re.ASCII | re.IGNORECASE
_DIE = re.compile(r"\s*(\d*)\s*[dw]\s*(\d+|%)(!?)", _FLAGS)
_CHOICE = re.compile(r"(?:\s*(kh|kl|k|dh|dl)|(d)(?=\d))(\d*)(?![a-z])", _FLAGS)
_END = r"(?:the )?(highest|lowest|high|low|best|worst)"
_CHOICE_IN_WORDS = re.compile(rf",? (keep|drop)(?:p?ing)?(?: {_END}(?: (\d+))?|(?: the)? (\d+)(?: {_END})?)\b", _FLAGS)
_NUMBER = re.compile(r"\s*(\d+)", _FLAGS)
_PLUS_OR_MINUS = re.compile(r"\s*([-+]|(?:plus|minus)(?![a-z]))", _FLAGS)
# “6 times 3d6” asks for six rolls, so only a plain number may follow the word.
_TIMES_OR_DIVIDE = re.compile(r"\s*(\*|/(?!/)|x(?=\s*[\d(])|divided by|times(?= \d+\b(?! ?[dw]\d)))", _FLAGS)
_OPEN, _CLOSE = re.compile(r"\s*\("), re.compile(r"\s*\)")
_BRACKETED_LABEL = re.compile(r"\s*\[([^\[\]]*)\]")
_LABEL_IN_WORDS = re.compile(
    r" (?!(?:plus|minus)\b)(\([^\d()]+\)|[^-+*/#\d()\[\]]+?)"
    r"(?=(?: ?\+| -| plus| minus) ?(?:\(* ?(?:\d|[dw][\d%]))| ?\))",
    re.IGNORECASE,
)
_COMMENT_MARK = re.compile(r"#|(?<!:)//")


@lru_cache(maxsize=256)
def parse(typed: str) -> Dice:
    typed = " ".join(typed.split())
    if len(typed) > limits.DICE_LENGTH:
        raise Refusal(f"That is too long. Dice may be up to {limits.DICE_LENGTH} characters.")
    return _Reader(typed).roll()


def _plain(character: str) -> str:
    """One character for one, so that a position means the same in both texts."""
    if "！" <= character <= "～":
        return unicodedata.normalize("NFKC", character)
    return str(unicodedata.decimal(character)) if character.isdecimal() else _SIGNS.get(character, character)


class _Reader:
    def __init__(self, typed: str) -> None:
        self.typed, self.text = typed, "".join(map(_plain, typed))
        self.position = 0
        self.pieces: list[str] = []
        """The expression in its standard spelling."""
        self.dice: dict[int, Die] = {}
        """By their places among the pieces."""
        self.labels: list[str] = []
        self.labelled: set[int] = set()

    def _note_label(self, label: str, first_piece: int) -> None:
        """A label is for the dice of the term before it, or if that has none for the latest."""
        self.labels.append(_unwrapped(label))
        self.labelled.update([place for place in self.dice if place >= first_piece] or list(self.dice)[-1:])

    def roll(self) -> Dice:
        tree = self._sum(depth=0)
        comment = self._what_follows()
        if (keeps_highest := words.advantage(self.labels, self._refuse)) is not None:
            self._roll_twice(keeps_highest)
            tree = parse("".join(self.pieces)).tree
        labels = tuple(filter(None, map(words.without_advantage, self.labels)))
        return Dice(
            "".join(self.pieces),
            tree,
            ", ".join(filter(None, [*labels, comment])),
            labels,
            bool(labels) and self.labelled != set(self.dice),
        )

    def _what_follows(self) -> str:
        """Takes the last words as a label, and returns the comment that is marked as one."""
        mark = _COMMENT_MARK.search(self.text, self.position)
        end = mark.start() if mark else len(self.text)
        rest = self.text[self.position : end]
        if rest.lower() in ("d", "w"):
            self.position += 1
            self._fail("the number of sides is missing")
        if mark and not self.dice and not rest.strip() and _DIE.match(self.text, mark.end()):
            self._refuse(self.typed[: mark.end()], words.SEVERAL_ROLLS)
        words.check(rest, self._refuse, follows_the_dice=True)
        if rest[:1].isalnum() and rest.isascii() and not words.asks_for_advantage(rest):
            self._fail("a sign such as + is missing, or a # before the comment")
        is_for_all = not (self.labels or re.search(r"\bplus\b", self.text[: self.position], re.IGNORECASE))
        if rest.strip():
            self._note_label(self.typed[self.position : end], 0 if is_for_all else len(self.pieces))
        return self.typed[mark.end() :].strip() if mark else ""

    def _roll_twice(self, keeps_highest: bool) -> None:
        twenties = {place: die for place, die in self.dice.items() if die.sides == 20} or self.dice
        place, die = next(iter(twenties.items()), (0, Die(0, 0)))
        if len(twenties) != 1 or die not in (Die(1, die.sides), Die(2, 20)):
            self._refuse("advantage" if keeps_highest else "disadvantage", "needs one plain d20 to roll twice")
        self.pieces[place] = f"2d{die.sides}k{'h' if keeps_highest else 'l'}1"

    def _sum(self, depth: int) -> Node:
        node = self._product(depth)
        while sign := self._sign(_PLUS_OR_MINUS):
            node = Operation(node, sign, self._product(depth))
        return node

    def _product(self, depth: int) -> Node:
        node = self._signed(depth)
        while sign := self._sign(_TIMES_OR_DIVIDE):
            right = self._signed(depth)
            if sign == "/" and right == 0:
                self._fail("nothing divides by 0")
            node = Operation(node, sign, right)
        return node

    def _signed(self, depth: int) -> Node:
        first_piece, sign, node = len(self.pieces), self._sign(_PLUS_OR_MINUS), self._term(depth)
        while label := self._take(_BRACKETED_LABEL) or self._label_in_words(depth):
            words.check(label[1], self._refuse, follows_the_dice=label[0].lstrip()[0] != "[")
            self._note_label(self.typed[label.start(1) : label.end(1)], first_piece)
        return Operation(0, "-", node) if sign == "-" else node

    def _label_in_words(self, depth: int) -> re.Match[str] | None:
        label = _LABEL_IN_WORDS.match(self.text, self.position)
        if not label or not label[1].strip() or (depth == 0 and _CLOSE.match(self.text, label.end())):
            return None
        return self._take(_LABEL_IN_WORDS)

    def _term(self, depth: int) -> Node:
        if die := self._take(_DIE):
            return self._die(*die.groups())
        if number := self._take(_NUMBER):
            self.pieces.append(number[1])
            return limits.within("A number", int(number[1]))
        if not self._take(_OPEN):
            self._fail("a number or a die is missing")
        if depth == limits.DICE_BRACKETS:
            raise Refusal(f"Brackets may go {limits.DICE_BRACKETS} levels deep, and these go deeper.")
        self.pieces.append("(")
        node = self._sum(depth + 1)
        if not self._take(_CLOSE):
            self._fail("a closing bracket is missing")
        self.pieces.append(")")
        return node

    def _die(self, how_many: str, faces: str, explodes: str) -> Die:
        die = Die(int(how_many or 1), 100 if faces == "%" else int(faces), bool(explodes))
        if sum(each.count for each in (*self.dice.values(), die)) > limits.DICE_ROLLED:
            raise Refusal(TOO_MANY_DICE)
        if die.count == 0 or die.sides == 0:
            self._fail("it takes at least one die, with at least one side")
        limits.within("A die’s sides", die.sides, 1)
        if explodes and die.sides == 1:
            self._fail("a one-sided die would explode for ever")
        choice, chosen = self._choice()
        if choice:
            drop = int(chosen or 1) if choice.startswith("d") else None
            keep = int(chosen or 1) if drop is None else die.count - drop
            if not 1 <= keep <= die.count:
                self._fail(f"that must keep from 1 to {die.count} dice")
            die = replace(die, keep=keep, keep_highest=choice in ("k", "kh", "dl"), drop=drop)
        self.dice[len(self.pieces)] = die
        self.pieces.append(f"{how_many}d{faces}{explodes}{choice}{chosen}")
        return die

    def _choice(self) -> tuple[str, str]:
        """Which dice to keep or drop, such as `dl`, and how many."""
        if short := self._take(_CHOICE):
            return (short[1] or "dl").lower(), short[3]
        if not (long := self._take(_CHOICE_IN_WORDS)):
            return "", ""
        verb = long[1][0].lower()
        end = (long[2] or long[5] or ("high" if verb == "k" else "low")).lower()
        return verb + ("h" if end.startswith(("high", "best")) else "l"), long[3] or long[4] or "1"

    def _sign(self, pattern: re.Pattern[str]) -> str:
        if not (found := self._take(pattern)):
            return ""
        self.pieces.append(_SIGN_WORDS.get(found[1].lower(), found[1]))
        return self.pieces[-1]

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self.text, self.position):
            self.position = found.end()
        return found

    def _fail(self, problem: str) -> NoReturn:
        place = f"after “{self.typed[: self.position]}”" if self.position else "at the start"
        raise Refusal(
            f"I can’t read “{self.typed}” as dice: {place}, {problem}. Try 2d6+3, or 7. A # starts a comment."
        )

    def _refuse(self, part: str, problem: str) -> NoReturn:
        raise Refusal(
            f"I can’t read “{self.typed}” as dice: “{part.strip()}” {problem}. "
            "If that is only a comment, put a # before it."
        )


def _unwrapped(label: str) -> str:
    label = label.strip(" ,;:\ufe0f")
    return label[1:-1].strip() if re.fullmatch(r"\([^()]*\)", label) else label
