"""Heights and hours of the day."""

import re
from fractions import Fraction

from bot import limits
from bot.errors import Refusal
from bot.parsing.text import plain_signs, quoted
from bot.rules.health.falls import Height
from bot.rules.ruleset import Ruleset

NUMBER = r"\d{1,12}(?:[.,]\d{1,6})?|[.,]\d{1,6}"
_THOUSANDS_OR_DECIMALS = re.compile(r"[1-9]\d{0,2},\d{3}")
_HEIGHT = re.compile(rf"({NUMBER}) ?(?:m|met(?:er|re)s?|(ft|feet|foot|'|’|′))?\.?")
_METRES_IN_A_FOOT = Fraction("0.3048")

_HOUR = re.compile(r"(\d{1,2})(?:[:.h]?(\d{2})(?::00)?)? ?(?:h|([ap])\.?m?\.?)?")


def height(typed: str) -> Height:
    found = _HEIGHT.fullmatch(plain_signs(typed).lower())
    if not found:
        raise Refusal(f"I can’t read {quoted(typed)} as a height. Try 8, 7.5 m or 30 ft.")
    number = decimal(found[1])
    if number > limits.STAT:
        raise Refusal(f"A height may be up to {limits.STAT:,}.")
    return Height(number * _METRES_IN_A_FOOT, feet=number) if found[2] else Height(number)


def hour(typed: str, rules: Ruleset) -> int:
    """In minutes past midnight."""
    text = plain_signs(typed).lower()
    named = {"noon": 12, "midday": 12, "midnight": 0}
    named |= dict.fromkeys(("dawn", "sunrise", "daybreak", "sunup"), rules.clock.dawn)
    named |= dict.fromkeys(("dusk", "sunset", "sundown", "evening"), rules.clock.dusk)
    named |= dict.fromkeys(("nightfall", "night", "tonight", "bedtime"), rules.clock.night_starts_at)
    named |= dict.fromkeys(("morning", "tomorrow", "tomorrow morning"), rules.clock.day_turns_at)
    if (text := text.removeprefix("the ")) in named:
        return named[text] * 60
    if found := _HOUR.fullmatch(text):
        hours, minutes, half = int(found[1]), int(found[2] or 0), found[3]
        if minutes < 60 and half and 1 <= hours <= 12:
            return (hours % 12 + (12 if half == "p" else 0)) * 60 + minutes
        if minutes < 60 and not half and hours * 60 + minutes <= 24 * 60:
            return hours % 24 * 60 + minutes
    raise Refusal(f"I can’t read {quoted(typed)} as an hour. Try 18:00, 6pm, morning, noon, dusk or nightfall.")


def decimal(text: str) -> Fraction:
    if _THOUSANDS_OR_DECIMALS.fullmatch(text):
        either, other = text.replace(",", ""), text.replace(",", ".")
        raise Refusal(f"“{text}” could be {either} or {other}. Write the one you mean.")
    return Fraction(text.replace(",", "."))
