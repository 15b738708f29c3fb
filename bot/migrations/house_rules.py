"""House rules as earlier formats stored them."""

from bot import dice, limits
from bot.errors import Refusal
from bot.migrations import Json


def upgrade(house_rules: Json) -> None:
    """Marks as a comment the words after dice that format 1 took for one, and that are refused now.

    Formats 2 and 3 left such values as they were, so any format before 4 may hold them.
    """
    if "rescue.hp" in house_rules:
        house_rules["rescue.hp"] = _commented(house_rules["rescue.hp"])
    if isinstance(house_rules.get("falls.damage"), list):
        house_rules["falls.damage"] = [_commented(typed) for typed in house_rules["falls.damage"]]


def _commented(typed: object) -> object:
    """The dice with a # before their words, such as `1d4 # or 2`, if they can't be read without one."""
    if not isinstance(typed, str) or _dice_or_none(typed):
        return typed
    words = typed.split()[: limits.DICE_LENGTH]
    # The longest start that is dice and nothing else.
    for length in range(len(words) - 1, 0, -1):
        start = " ".join(words[:length])
        expression = _dice_or_none(start)
        if expression and not expression.comment:
            comment = " ".join(words[length:])
            return f"{start} # {comment}"[: limits.DICE_LENGTH]
    return typed


def _dice_or_none(typed: str) -> dice.Dice | None:
    try:
        return dice.parse(typed)
    except Refusal:
        return None
