"""Heights, durations and hours of the day."""

import re
from fractions import Fraction

from bot import limits
from bot.errors import Refusal
from bot.parsing.text import plain_signs, quoted
from bot.rules.falls import Height
from bot.rules.ruleset import Ruleset

_NUMBER = r"\d{1,12}(?:[.,]\d{1,6})?|[.,]\d{1,6}"
_THOUSANDS_OR_DECIMALS = re.compile(r"[1-9]\d{0,2},\d{3}")
_HEIGHT = re.compile(rf"({_NUMBER}) ?(?:m|met(?:er|re)s?|(ft|feet|foot|'|’|′))?\.?")
_METRES_IN_A_FOOT = Fraction("0.3048")

_SPAN = re.compile(rf"(?:({_NUMBER}) ?|an? )([a-z]+)\.?(?:[ ,+&]|and )*")
_MINUTES_IN = {
    **dict.fromkeys(("m", "min", "mins", "minute", "minutes"), 1),
    **dict.fromkeys(("h", "hr", "hrs", "hour", "hours"), 60),
    **dict.fromkeys(("d", "day", "days"), 24 * 60),
    **dict.fromkeys(("w", "wk", "wks", "week", "weeks"), 7 * 24 * 60),
    **dict.fromkeys(("y", "year", "years"), 365 * 24 * 60),
}
_HOUR = re.compile(r"(\d{1,2})(?:[:.h]?(\d{2})(?::00)?)? ?(?:h|([ap])\.?m?\.?)?")


def height(typed: str) -> Height:
    found = _HEIGHT.fullmatch(plain_signs(typed).lower())
    if not found:
        raise Refusal(f"I can’t read {quoted(typed)} as a height. Try 8, 7.5 m or 30 ft.")
    number = _decimal(found[1])
    if number > limits.STAT:
        raise Refusal(f"A height may be up to {limits.STAT:,}.")
    return Height(number * _METRES_IN_A_FOOT, feet=number) if found[2] else Height(number)


def duration(typed: str) -> int:
    """In whole minutes."""
    text = re.sub(r"(\dh) ?(\d\d)$", r"\1 \2m", plain_signs(typed).lower())
    if re.fullmatch(_NUMBER, text):
        raise Refusal(f"{text} what? Add a unit: {text} min, {text} hours or {text} days.")
    minutes, position = Fraction(0), 0
    while position < len(text):
        span = _SPAN.match(text, position)
        if not span or span[2] not in _MINUTES_IN:
            raise Refusal(f"I can’t read {quoted(typed)} as a length of time. Try 90 min, 3h, 2d 4h or 1 week.")
        minutes += _decimal(span[1] or "1") * _MINUTES_IN[span[2]]
        position = span.end()
    if minutes < 1:
        raise Refusal("That is less than a minute. Try 10 min or 3h.")
    return int(minutes)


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


def _decimal(text: str) -> Fraction:
    if _THOUSANDS_OR_DECIMALS.fullmatch(text):
        either, other = text.replace(",", ""), text.replace(",", ".")
        raise Refusal(f"“{text}” could be {either} or {other}. Write the one you mean.")
    return Fraction(text.replace(",", "."))
