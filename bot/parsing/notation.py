"""Dice as stat blocks and other games write them. What the dice grammar would misread is put right, or refused."""

import re
from operator import add, mul, sub

from bot import dice, limits
from bot.dice import Dice
from bot.dice.expression import Node, Operation
from bot.errors import Refusal
from bot.parsing.text import one_line, plain_signs, quoted

_DICE = r"\d* ?d\d+(?: ?[-+] ?\d*d?\d+)*"
_AVERAGE, _WORDS = r"(?P<average>\d{1,7})", r"(?P<words>(?: [a-z]+)*)"
_AVERAGE_FIRST = re.compile(
    rf"(?:\bhit: ?)?(?<![\w.]){_AVERAGE} ?[(\[] ?(?P<dice>{_DICE}){_WORDS} ?[)\]]", re.IGNORECASE
)
_AVERAGE_LAST = re.compile(rf"^(?P<dice>{_DICE}) ?\( ?{_AVERAGE}{_WORDS} ?\)", re.IGNORECASE)
_BEFORE_A_BONUS = re.compile(r"d\d+ ?[-+] ?$", re.IGNORECASE)
_SCALES = r"(?:[*/×÷]|(?<![a-z])(?:x|times|divided by)(?![a-z]))"
_BINDS_WHAT_FOLLOWS = re.compile(rf"(?:{_SCALES}|-|\bminus) ?$", re.IGNORECASE)
_BINDS_WHAT_PRECEDES = re.compile(rf" ?{_SCALES} ?[\d(]", re.IGNORECASE)
_EACH_ROUND = re.compile(r" ?(?:/ ?|\bper )(?:round|rn?d|turn)\b", re.IGNORECASE)
_RANGE = re.compile(r"\(?(\d{1,7}) ?(?:[-~…]|to|\.{2,3}) ?(\d{1,7})(?!\)? ?[*/+]|\d| ?[dw]\d)\)?", re.IGNORECASE)
_THREAT_RANGE = re.compile(r"/1\d-20\b")
_DICE_OR_DICE = re.compile(r"d\d+/\d*d")
_FACTOR_FOR_ALL = re.compile(r"(?:[x×÷]|times|divided by| [*/]) ?\d+(?![\d)])", re.IGNORECASE)
_FACTOR_FIRST = re.compile(r"\d+ ?[x×]", re.IGNORECASE)


def read(typed: str) -> Dice:
    """Reads any typed roll."""
    if len(typed) > 2 * limits.DICE_LENGTH:
        return dice.parse(typed)
    body, *comment = re.split(r"(#.*)", one_line(typed), maxsplit=1)
    if found := re.search(r"(?<!:)// ?\d+(?!\w)", body):
        raise Refusal(
            f"In {quoted(typed)}, is {quoted(found[0])} a division? Write it with one /. A # starts a comment."
        )
    if _AVERAGE_FIRST.search(plain := plain_signs(body)) or _AVERAGE_LAST.search(plain):
        body = _AVERAGE_LAST.sub(_without_the_average, _AVERAGE_FIRST.sub(_without_the_average, plain)) + " "
    if (found := _RANGE.match(plain_signs(body))) and (low := int(found[1])) < (high := int(found[2])):
        raise Refusal(f"{quoted(found[0])} looks like a range, and I need dice. Write {_dice_for(low, high)}.")
    expression = dice.parse(_EACH_ROUND.sub(" each round", body) + "".join(comment))
    _check_arithmetic(expression, body)
    return expression


def _without_the_average(found: re.Match[str]) -> str:
    before, after = found.string[: found.start()], found.string[found.end() :]
    if _BEFORE_A_BONUS.search(before):
        raise Refusal(
            f"In {quoted(found.string)}, is {found['average']} a bonus, or the average of {found['dice']}? "
            "Write only the dice and bonuses that count, with + between them."
        )
    low, high = _extremes(dice.parse(found["dice"]).tree)
    if abs(2 * int(found["average"]) - low - high) > 2:
        raise Refusal(
            f"In {quoted(found[0])}, {found['average']} is not the average of the dice. Write the one that counts, "
            "or put + or * between them."
        )
    needs_brackets = _BINDS_WHAT_FOLLOWS.search(before) or _BINDS_WHAT_PRECEDES.match(after)
    return (f"({found['dice']})" if needs_brackets else found["dice"]) + found["words"]


def _dice_for(low: int, high: int) -> str:
    return f"{low}d{high // low}" if low and high % low == 0 else f"1d{high - low + 1}{low - 1:+}"


def _check_arithmetic(expression: Dice, typed: str) -> None:
    text, tree = expression.text, expression.tree
    if _THREAT_RANGE.search(text) or (expression.count and _divides_to_nothing(tree)):
        before, _, after = text.partition("/")
        advice = f"For the damage alone, write {before}."
        if after.isdigit() and "(" not in before and int(after) <= _extremes(dice.parse(before).tree)[1]:
            advice += f" To divide all of it, write ({before})/{after}."
        raise Refusal(f"The / in {quoted(text)} can’t be a division. {advice}")
    if _DICE_OR_DICE.search(text):
        raise Refusal(
            f"Is the / in {quoted(text)} a choice of dice? Write the ones that count. To divide by dice, put "
            "brackets round them."
        )
    if _FACTOR_FIRST.match(typed) and (found := re.fullmatch(r"(\d+\*)(\d*d\d+[-+][^()]+)", text)):
        raise Refusal(
            f"Is the {found[1]} in {quoted(text)} for all of it? Then write {found[1]}({found[2]}). "
            f"For the first part alone, write {text}."
        )
    ends_in_a_factor = isinstance(tree, Operation) and tree.sign in "+-" and isinstance(tree.right, Operation)
    if ends_in_a_factor and _FACTOR_FOR_ALL.search(typed) and (found := re.fullmatch(r"(.*[^)])([*/]\d+)", text)):
        raise Refusal(
            f"Is the {found[2]} in {quoted(text)} for all of it? Then write ({found[1]}){found[2]}. "
            f"For the last part alone, write {text} with no spaces."
        )


def _divides_to_nothing(node: Node) -> bool:
    if not isinstance(node, Operation):
        return False
    is_nothing = node.sign == "/" and 0 < _extremes(node.left)[1] < _extremes(node.right)[1]
    return is_nothing or _divides_to_nothing(node.left) or _divides_to_nothing(node.right)


def _extremes(node: Node) -> tuple[int, int]:
    """What a part comes to with every die at 1, and with every die at its highest."""
    if not isinstance(node, Operation):
        return (
            (node, node) if isinstance(node, int) else (node.keep or node.count, (node.keep or node.count) * node.sides)
        )
    operate = {"+": add, "-": sub, "*": mul, "/": lambda left, right: left // (right or 1)}[node.sign]
    low, high = map(operate, _extremes(node.left), _extremes(node.right))
    return low, high
