"""Dice as stat blocks and other games write them. What the dice grammar would misread is put right, or refused."""

import re

from bot import dice, limits
from bot.dice import Dice
from bot.dice.expression import Node, Operation, extremes
from bot.errors import Refusal
from bot.parsing.text import one_line, plain_signs, quoted, split_comment

_DICE = r"(?P<dice>\d* ?d\d+(?: ?[-+] ?\d*d?\d+)*)"
"""A die, and any dice and numbers that are added to it or taken off: `2d6 + 1d4 - 1`."""
_AVERAGE = r"(?P<average>\d{1,7})"
_WORDS = r"(?P<words>(?: [a-z]+)*)"
_AVERAGE_FIRST = re.compile(rf"(?:\bhit: ?)?(?<![\w.]){_AVERAGE} ?[(\[] ?{_DICE}{_WORDS} ?[)\]]", re.IGNORECASE)
"""A stat block's damage: `10 (2d6 + 3)`, `Hit: 7 (2d6 piercing)`."""
_AVERAGE_LAST = re.compile(rf"^{_DICE} ?\( ?{_AVERAGE}{_WORDS} ?\)", re.IGNORECASE)
"""The same the other way round: `2d6+3 (10)`."""
_BEFORE_A_BONUS = re.compile(r"d\d+ ?[-+] ?$", re.IGNORECASE)
"""The end of `1d8 + `, after which a number may be a bonus."""
_TIMES_OR_DIVIDE = r"(?:[*/×÷]|(?<![a-z])(?:x|times|divided by)(?![a-z]))"
"""`*`, `÷`, `x`, `divided by`."""
_BINDS_WHAT_FOLLOWS = re.compile(rf"(?:{_TIMES_OR_DIVIDE}|-|\bminus) ?$", re.IGNORECASE)
"""The end of `2 * ` or `20 - `, after which a sum needs brackets."""
_BINDS_WHAT_PRECEDES = re.compile(rf" ?{_TIMES_OR_DIVIDE} ?[\d(]", re.IGNORECASE)
"""` x 2` or `/2`, before which a sum needs brackets."""

_PER_ROUND = re.compile(r" ?(?:/ ?|\bper )(?:round|rn?d|turn)\b", re.IGNORECASE)
"""`/round` or ` per turn`, which is no arithmetic."""
_DOUBLE_SLASH = re.compile(r"(?<!:)// ?\d+(?!\w)")
"""The `//2` of `2d6//2`, which is a division in some tools and a comment in others."""
_RANGE = re.compile(
    r"\(?(?P<low>\d{1,7}) ?(?:[-~…]|to|\.{2,3}) ?(?P<high>\d{1,7})(?!\)? ?[*/+]|\d| ?[dw]\d)\)?", re.IGNORECASE
)
"""`2-12`, `(1 to 6)`, `1..6`. Not `2-3+4` or `2-3d6`, which are sums."""
_THREAT_RANGE = re.compile(r"/1\d-20\b")
"""The `/19-20` with which other games write a weapon's critical hits."""
_DICE_OR_DICE = re.compile(r"d\d+/\d*d")
"""The middle of `1d8/1d10`, a weapon's dice in one hand and in two."""

_TYPED_FACTOR_FIRST = re.compile(r"\d+ ?[x×]", re.IGNORECASE)
"""The `2x` of `2x 1d6+3`, which reads as though it were for all that follows."""
_FACTOR_THEN_SUM = re.compile(r"(?P<factor>\d+\*)(?P<sum>\d*d\d+[-+][^()]+)")
"""`2*1d6+3`, in the standard spelling."""
_TYPED_FACTOR_LAST = re.compile(r"(?:[x×÷]|times|divided by| [*/]) ?\d+(?![\d)])", re.IGNORECASE)
"""The `x2` or ` / 2` of `1d6+3 x2` or `1d6+3 / 2`, which reads as though it were for all that precedes."""
_SUM_THEN_FACTOR = re.compile(r"(?P<sum>.*[^)])(?P<factor>[*/]\d+)")
"""`1d6+3*2`, in the standard spelling."""


def read(typed: str, *, attributes: bool = False) -> Dice:
    """Reads any typed roll. With `attributes`, it may name its roller's, as `1d10+STR` does."""
    if len(typed) > 2 * limits.DICE_LENGTH:
        # The patterns here are slow on long text, and the parser has the refusal for it.
        return dice.parse(typed)
    _refuse_a_double_slash(one_line(typed).partition("#")[0], typed)
    body, comment = split_comment(one_line(typed))
    body = _without_averages(body)
    _refuse_a_range(body)
    expression = dice.parse(_PER_ROUND.sub(" each round", body) + comment, attributes=attributes)
    _refuse_a_slash_that_is_no_division(expression)
    _refuse_an_unclear_factor(expression, body)
    return expression


def _without_averages(body: str) -> str:
    """Turns `10 (2d6 + 3)` into `2d6 + 3`."""
    plain = plain_signs(body)
    if not (_AVERAGE_FIRST.search(plain) or _AVERAGE_LAST.search(plain)):
        return body
    plain = _AVERAGE_FIRST.sub(_only_the_dice, plain)
    plain = _AVERAGE_LAST.sub(_only_the_dice, plain)
    return plain + " "


def _only_the_dice(match: re.Match[str]) -> str:
    """What stands in place of dice and their average. A number that may be no average is refused."""
    before = match.string[: match.start()]
    after = match.string[match.end() :]
    if _BEFORE_A_BONUS.search(before):
        raise Refusal(
            f"In {quoted(match.string)}, is {match['average']} a bonus, or the average of {match['dice']}? "
            "Write only the dice and bonuses that count, with + between them."
        )
    low, high = extremes(dice.parse(match["dice"]).tree)
    is_within_one_of_the_average = abs(2 * int(match["average"]) - (low + high)) <= 2
    if not is_within_one_of_the_average:
        raise Refusal(
            f"In {quoted(match[0])}, {match['average']} is not the average of the dice. Write the one that counts, "
            "or put + or * between them."
        )
    if _BINDS_WHAT_FOLLOWS.search(before) or _BINDS_WHAT_PRECEDES.match(after):
        return f"({match['dice']}){match['words']}"
    return match["dice"] + match["words"]


def _refuse_a_double_slash(body: str, typed: str) -> None:
    if slashes := _DOUBLE_SLASH.search(body):
        raise Refusal(
            f"In {quoted(typed)}, is {quoted(slashes[0])} a division? Write it with one /. A # starts a comment."
        )


def _refuse_a_range(body: str) -> None:
    match = _RANGE.match(plain_signs(body))
    if not match:
        return
    low = int(match["low"])
    high = int(match["high"])
    if low < high:
        raise Refusal(f"{quoted(match[0])} looks like a range, and I need dice. Write {_dice_for_range(low, high)}.")


def _dice_for_range(low: int, high: int) -> str:
    """`2d6` for 2 to 12, and `1d5+2` for 3 to 7."""
    if low > 0 and high % low == 0:
        return f"{low}d{high // low}"
    return f"1d{high - low + 1}{low - 1:+}"


def _refuse_a_slash_that_is_no_division(expression: Dice) -> None:
    """Refuses the likes of `1d8/19-20`, `1d6/20` and `1d8/1d10`."""
    text = expression.text
    if _THREAT_RANGE.search(text) or (expression.count > 0 and _divides_to_nothing(expression.tree)):
        before, _, after = text.partition("/")
        advice = f"For the damage alone, write {before}."
        if after.isdigit() and "(" not in before and int(after) <= _highest(dice.parse(before, attributes=True).tree):
            advice += f" To divide all of it, write ({before})/{after}."
        raise Refusal(f"The / in {quoted(text)} can’t be a division. {advice}")
    if _DICE_OR_DICE.search(text):
        raise Refusal(
            f"Is the / in {quoted(text)} a choice of dice? Write the ones that count. To divide by dice, put "
            "brackets round them."
        )


def _refuse_an_unclear_factor(expression: Dice, typed: str) -> None:
    """Refuses `2x 1d6+3` and `1d6+3 x2`. Arithmetic gives the factor to one part, and people mean it for all."""
    text = expression.text
    leading = _FACTOR_THEN_SUM.fullmatch(text)
    if leading and _TYPED_FACTOR_FIRST.match(typed):
        factor = leading["factor"]
        raise Refusal(
            f"Is the {factor} in {quoted(text)} for all of it? Then write {factor}({leading['sum']}). "
            f"For the first part alone, write {text}."
        )

    tree = expression.tree
    ends_in_a_product = isinstance(tree, Operation) and tree.sign in "+-" and isinstance(tree.right, Operation)
    trailing = _SUM_THEN_FACTOR.fullmatch(text)
    if ends_in_a_product and trailing and _TYPED_FACTOR_LAST.search(typed):
        factor = trailing["factor"]
        raise Refusal(
            f"Is the {factor} in {quoted(text)} for all of it? Then write ({trailing['sum']}){factor}. "
            f"For the last part alone, write {text} with no spaces."
        )


def _divides_to_nothing(node: Node) -> bool:
    """Whether some part is divided by more than it can reach, as in `1d6/20`."""
    if not isinstance(node, Operation):
        return False
    if node.sign == "/" and 0 < _highest(node.left) < _highest(node.right):
        return True
    return _divides_to_nothing(node.left) or _divides_to_nothing(node.right)


def _highest(node: Node) -> int:
    return extremes(node)[1]
