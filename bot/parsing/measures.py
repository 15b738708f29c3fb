"""Heights and hours of the day."""

import re
from fractions import Fraction

from bot import limits
from bot.errors import Refusal
from bot.parsing.text import plain_signs, quoted
from bot.rules.health.falls import Height
from bot.rules.ruleset import Ruleset

NUMBER = r"\d{1,12}(?:[.,]\d{1,6})?|[.,]\d{1,6}"
"""A number with a point or a comma before any decimals: `8`, `7.5`, `7,5`, `.5`."""
_THOUSANDS_OR_DECIMALS = re.compile(r"[1-9]\d{0,2},\d{3}")
"""`1,500`, which is 1500 in some countries and 1.5 in others."""
_HEIGHT = re.compile(rf"(?P<number>{NUMBER}) ?(?:m|met(?:er|re)s?|(?P<feet>ft|feet|foot|'|’|′))?\.?")
"""`8`, `7.5 m`, `30 ft.`, `30'`."""
_TIME_OF_DAY = re.compile(r"(?P<hours>\d{1,2})(?:[:.h]?(?P<minutes>\d{2})(?::00)?)? ?(?:h|(?P<am_or_pm>[ap])\.?m?\.?)?")
"""`18`, `18:30`, `18h30`, `1830`, `6pm`, `6.30 a.m.`"""
_METRES_IN_A_FOOT = Fraction("0.3048")


def height(typed: str) -> Height:
    """Reads the height of a fall, which is in metres unless it says feet."""
    match = _HEIGHT.fullmatch(plain_signs(typed).lower())
    if not match:
        raise Refusal(f"I can’t read {quoted(typed)} as a height. Try 8, 7.5 m or 30 ft.")
    number = decimal(match["number"])
    if number > limits.STAT:
        raise Refusal(f"A height may be up to {limits.STAT:,}.")
    if match["feet"]:
        return Height(number * _METRES_IN_A_FOOT, feet=number)
    return Height(number)


def hour(typed: str, rules: Ruleset) -> int:
    """Reads a time of day, such as `18:30`, `6pm` or `dusk`, as minutes past midnight."""
    words = plain_signs(typed).lower().removeprefix("the ")
    named_hours = _named_hours(rules)
    if words in named_hours:
        return named_hours[words] * 60
    minutes = _minutes_past_midnight(words)
    if minutes is None:
        raise Refusal(f"I can’t read {quoted(typed)} as an hour. Try 18:00, 6pm, morning, noon, dusk or nightfall.")
    return minutes


def decimal(number: str) -> Fraction:
    """The exact value of text that matches `NUMBER`. One that could be read in two ways is refused."""
    with_a_point = number.replace(",", ".")
    if _THOUSANDS_OR_DECIMALS.fullmatch(number):
        as_thousands = number.replace(",", "")
        raise Refusal(f"“{number}” could be {as_thousands} or {with_a_point}. Write the one you mean.")
    return Fraction(with_a_point)


def _named_hours(rules: Ruleset) -> dict[str, int]:
    return {
        **dict.fromkeys(("noon", "midday"), 12),
        "midnight": 0,
        **dict.fromkeys(("dawn", "sunrise", "daybreak", "sunup"), rules.clock.dawn),
        **dict.fromkeys(("dusk", "sunset", "sundown", "evening"), rules.clock.dusk),
        **dict.fromkeys(("nightfall", "night", "tonight", "bedtime"), rules.clock.night_starts_at),
        **dict.fromkeys(("morning", "tomorrow", "tomorrow morning"), rules.clock.day_turns_at),
    }


def _minutes_past_midnight(words: str) -> int | None:
    """Reads a time in figures. None if no clock shows it."""
    match = _TIME_OF_DAY.fullmatch(words)
    if not match:
        return None
    hours = int(match["hours"])
    minutes = int(match["minutes"] or 0)
    if minutes >= 60:
        return None
    if match["am_or_pm"]:
        if not 1 <= hours <= 12:
            return None
        hours %= 12
        if match["am_or_pm"] == "p":
            hours += 12
    elif hours * 60 + minutes > 24 * 60:
        return None
    return hours % 24 * 60 + minutes
