"""Reads dice as people type them: all of the expression, or none of it.

    roll    = sum [words] ["#" comment]
    sum     = products joined by + or -, as signs or as words
    product = terms joined by * or /, as signs or as words
    term    = [+ or -] (die | number | attribute | "(" sum ")") [label]

A label is `[anything]`, or plain words that have a sign and another term after them. `bot.dice.words` decides
whether words are only words.

The parser is our own, and no library's, so that the dice come from the caller's `roll` function, a huge roll is
refused before any of it is rolled, and half an expression is never taken for the whole.
"""

import re
from dataclasses import replace
from functools import lru_cache
from typing import NoReturn

from bot import limits
from bot.dice import tokens, words
from bot.dice.expression import TOO_MANY_DICE, Dice, Die, Node, Operation
from bot.errors import Refusal

_THE_WORD_PLUS = re.compile(r"\bplus\b", re.IGNORECASE)
_WHOLLY_IN_BRACKETS = re.compile(r"\([^()]*\)")
"""`(fire)`, but not `(fire) or (ice)`."""


@lru_cache(maxsize=256)
def parse(typed: str, *, attributes: bool = False) -> Dice:
    """Reads an expression such as `2d6+3 # sword`, or refuses it and says where it goes wrong.

    With `attributes`, a word after a sign is the name of one. The caller checks that its roller has it.
    """
    typed = " ".join(typed.split())
    if len(typed) > limits.DICE_LENGTH:
        raise Refusal(f"That is too long. Dice may be up to {limits.DICE_LENGTH} characters.")
    return _Reader(typed, takes_attributes=attributes).read()


class _Reader:
    """Reads one expression from left to right, with a method for each line of the grammar."""

    def __init__(self, typed: str, *, takes_attributes: bool) -> None:
        self.typed = typed
        self.takes_attributes = takes_attributes
        self.attributes: dict[str, int] = {}
        self.text = tokens.in_plain_characters(typed)
        self.position = 0
        self.pieces: list[str] = []
        """The expression so far, in its standard spelling."""
        self.dice: dict[int, Die] = {}
        """The dice so far, by their places among the pieces."""
        self.labels: list[str] = []
        self.labelled: set[int] = set()
        """The places of the dice that have a label."""

    def read(self) -> Dice:
        tree = self._sum(depth=0)
        comment = self._last_words_and_comment()
        keeps_highest = words.advantage(self.labels, self._refuse)
        if keeps_highest is not None:
            self._roll_twice(keeps_highest)
            tree = parse("".join(self.pieces), attributes=self.takes_attributes).tree
        labels = tuple(filter(None, map(words.without_advantage, self.labels)))
        return Dice(
            text="".join(self.pieces),
            tree=tree,
            comment=", ".join(filter(None, [*labels, comment])),
            labels=labels,
            is_partly_labelled=bool(labels) and self.labelled != set(self.dice),
            attributes=tuple(self.attributes.items()),
        )

    def _sum(self, depth: int) -> Node:
        node = self._product(depth)
        while sign := self._sign(tokens.PLUS_OR_MINUS):
            node = Operation(node, sign, self._product(depth))
        return node

    def _product(self, depth: int) -> Node:
        node = self._term(depth)
        while sign := self._sign(tokens.TIMES_OR_DIVIDE):
            right = self._term(depth)
            if sign == "/" and right == 0:
                self._fail("nothing divides by 0")
            node = Operation(node, sign, right)
        return node

    def _term(self, depth: int) -> Node:
        first_piece = len(self.pieces)
        sign = self._sign(tokens.PLUS_OR_MINUS)
        node = self._attribute() or self._die_number_or_brackets(depth)
        while label := self._take(tokens.LABEL_IN_BRACKETS) or self._label_in_words(depth):
            words.check(label["label"], self._refuse, follows_the_dice=label.re is not tokens.LABEL_IN_BRACKETS)
            as_typed = self.typed[label.start("label") : label.end("label")]
            self._note_label(as_typed, first_piece)
        return Operation(0, "-", node) if sign == "-" else node

    def _attribute(self) -> str:
        """Takes the name of an attribute, and returns it in capitals. It is empty if none comes next."""
        if not self.takes_attributes or tokens.DIE.match(self.text, self.position):
            return ""
        word = self._take(tokens.ATTRIBUTE if self.pieces else tokens.ATTRIBUTE_BEFORE_A_SIGN)
        if not word:
            return ""
        name = word[1].upper()
        self.pieces.append(name)
        self.attributes[name] = 0
        return name

    def _die_number_or_brackets(self, depth: int) -> Node:
        if die := self._take(tokens.DIE):
            return self._die(die["count"], die["sides"], die["explodes"])
        if number := self._take(tokens.NUMBER):
            self.pieces.append(number[1])
            return limits.within("A number", int(number[1]))
        if not self._take(tokens.OPENING_BRACKET):
            self._fail("a number or a die is missing")
        if depth == limits.DICE_BRACKETS:
            raise Refusal(f"Brackets may go {limits.DICE_BRACKETS} levels deep, and these go deeper.")
        self.pieces.append("(")
        node = self._sum(depth + 1)
        if not self._take(tokens.CLOSING_BRACKET):
            self._fail("a closing bracket is missing")
        self.pieces.append(")")
        return node

    def _die(self, count: str, sides: str, explodes: str) -> Die:
        """Makes a die of its parts as they were typed, and of any keeping or dropping that follows."""
        die = Die(count=int(count or 1), sides=100 if sides == "%" else int(sides), explodes=bool(explodes))
        self._check_die(die)
        choice, how_many = self._keep_or_drop()
        if choice:
            die = self._with_choice(die, choice, int(how_many or 1))
        self.dice[len(self.pieces)] = die
        self.pieces.append(f"{count}d{sides}{explodes}{choice}{how_many}")
        return die

    def _check_die(self, die: Die) -> None:
        dice_so_far = sum(earlier.count for earlier in self.dice.values())
        if dice_so_far + die.count > limits.DICE_ROLLED:
            raise Refusal(TOO_MANY_DICE)
        if die.count == 0 or die.sides == 0:
            self._fail("it takes at least one die, with at least one side")
        limits.within("A die’s sides", die.sides, 1)
        if die.explodes and die.sides == 1:
            self._fail("a one-sided die would explode for ever")

    def _keep_or_drop(self) -> tuple[str, str]:
        """Which dice to keep or drop, such as `dl`, and how many. Either is empty if the text does not say."""
        if in_letters := self._take(tokens.KEEP_OR_DROP):
            # A bare d, as in 4d6d1, has no letters, and drops the lowest.
            return (in_letters["letters"] or "dl").lower(), in_letters["count"]
        in_words = self._take(tokens.KEEP_OR_DROP_IN_WORDS)
        if not in_words:
            return "", ""
        keeps = in_words["verb"].lower() == "keep"
        end = in_words["end_first"] or in_words["end_last"]
        # With no end named, it is the highest that are kept, or the lowest that are dropped.
        takes_the_highest = end.lower().startswith(("high", "best")) if end else keeps
        verb_letter = "k" if keeps else "d"
        end_letter = "h" if takes_the_highest else "l"
        return verb_letter + end_letter, in_words["count_last"] or in_words["count_first"] or "1"

    def _with_choice(self, die: Die, choice: str, how_many: int) -> Die:
        drops = choice.startswith("d")
        keep = die.count - how_many if drops else how_many
        if not 1 <= keep <= die.count:
            self._fail(f"that must keep from 1 to {die.count} dice")
        return replace(die, keep=keep, keep_highest=choice in ("k", "kh", "dl"), drop=how_many if drops else None)

    def _label_in_words(self, depth: int) -> re.Match[str] | None:
        label = tokens.LABEL_IN_WORDS.match(self.text, self.position)
        if not label and self.takes_attributes:
            label = tokens.LABEL_BEFORE_AN_ATTRIBUTE.match(self.text, self.position)
        if not label or not label["label"].strip():
            return None
        ends_at_a_stray_bracket = depth == 0 and tokens.CLOSING_BRACKET.match(self.text, label.end())
        if ends_at_a_stray_bracket:
            return None
        self.position = label.end()
        return label

    def _note_label(self, label: str, first_piece: int) -> None:
        """Keeps a label. It is for the dice from `first_piece` on, or if there are none, for the latest."""
        self.labels.append(_without_punctuation(label))
        places = [place for place in self.dice if place >= first_piece]
        if places:
            self.labelled.update(places)
        elif self.dice:
            self.labelled.add(max(self.dice))

    def _last_words_and_comment(self) -> str:
        """Takes the words after the sum as a label, and returns the comment that is marked as one."""
        comment_mark = tokens.COMMENT_MARK.search(self.text, self.position)
        end = comment_mark.start() if comment_mark else len(self.text)
        last_words = self.text[self.position : end]
        self._check_last_words(last_words, comment_mark)
        if last_words.strip():
            # “1d6+1d4 fire” is all fire, but “1d6 plus 1d4 fire” and “1d6 cold + 1d4 fire” are not.
            is_for_all = not self.labels and not _THE_WORD_PLUS.search(self.text[: self.position])
            first_piece = 0 if is_for_all else len(self.pieces)
            self._note_label(self.typed[self.position : end], first_piece)
        return self.typed[comment_mark.end() :].strip() if comment_mark else ""

    def _check_last_words(self, last_words: str, comment_mark: re.Match[str] | None) -> None:
        """Refuses words that are more likely the rest of the roll, as in `2d`, `3#1d6` or `2d6fire`."""
        # W is the German d, as in 2w6.
        if last_words.lower() in ("d", "w"):
            self.position += 1
            self._fail("the number of sides is missing")
        is_only_a_number = not self.dice and not last_words.strip()
        if comment_mark and is_only_a_number and tokens.DIE.match(self.text, comment_mark.end()):
            self._refuse(self.typed[: comment_mark.end()], words.SEVERAL_ROLLS)
        words.check(last_words, self._refuse, follows_the_dice=True)
        is_joined_to_the_sum = last_words[:1].isalnum() and last_words.isascii()
        if is_joined_to_the_sum and not words.asks_for_advantage(last_words):
            self._fail("a sign such as + is missing, or a # before the comment")

    def _roll_twice(self, keeps_highest: bool) -> None:
        """Spells out advantage or disadvantage: `1d20+5` becomes `2d20kh1+5`. With no d20, a lone die will do."""
        twenties = {place: die for place, die in self.dice.items() if die.sides == 20}
        candidates = twenties or self.dice
        if len(candidates) != 1 or not all(map(_can_be_rolled_twice, candidates.values())):
            asked_for = "advantage" if keeps_highest else "disadvantage"
            self._refuse(asked_for, "needs one plain d20 to roll twice")
        [(place, die)] = candidates.items()
        choice = "kh" if keeps_highest else "kl"
        self.pieces[place] = f"2d{die.sides}{choice}1"

    def _sign(self, pattern: re.Pattern[str]) -> str:
        """Takes a sign, and returns it in its standard spelling. It is empty if none comes next."""
        match = self._take(pattern)
        if not match:
            return ""
        sign = tokens.SIGN_WORDS.get(match[1].lower(), match[1])
        self.pieces.append(sign)
        return sign

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """Moves past the pattern, if it is what comes next."""
        match = pattern.match(self.text, self.position)
        if match:
            self.position = match.end()
        return match

    def _fail(self, problem: str) -> NoReturn:
        """Refuses the roll for a fault in its grammar, at the place that has been reached."""
        place = f"after “{self.typed[: self.position]}”" if self.position else "at the start"
        raise Refusal(
            f"I can’t read “{self.typed}” as dice: {place}, {problem}. Try 2d6+3, or 7. A # starts a comment."
        )

    def _refuse(self, part: str, problem: str) -> NoReturn:
        """Refuses the roll for words that may be meant to change it."""
        raise Refusal(
            f"I can’t read “{self.typed}” as dice: “{part.strip()}” {problem}. "
            "If that is only a comment, put a # before it."
        )


def _can_be_rolled_twice(die: Die) -> bool:
    """One plain die can, and `2d20` is taken to have been doubled already."""
    return die in (Die(1, die.sides), Die(2, 20))


def _without_punctuation(label: str) -> str:
    label = label.strip(" ,;:\ufe0f")
    if _WHOLLY_IN_BRACKETS.fullmatch(label):
        return label[1:-1].strip()
    return label
