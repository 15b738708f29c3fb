"""Lengths of time: rounds, game time, until an hour, or the battle."""

import re
from dataclasses import replace
from fractions import Fraction

from bot import limits
from bot.errors import Refusal
from bot.parsing import notation
from bot.parsing.measures import NUMBER, decimal, hour
from bot.parsing.text import plain_signs, quoted
from bot.rules.ruleset import Ruleset
from bot.rules.state import Duration

_MINUTES_IN = {
    **dict.fromkeys(("m", "min", "mins", "minute", "minutes"), 1),
    **dict.fromkeys(("h", "hr", "hrs", "hour", "hours"), 60),
    **dict.fromkeys(("d", "day", "days"), 24 * 60),
    **dict.fromkeys(("w", "wk", "wks", "week", "weeks"), 7 * 24 * 60),
    **dict.fromkeys(("y", "year", "years"), 365 * 24 * 60),
}
_FOR_EVER = ("removed", "cured", "dispelled", "forever", "ever", "permanent", "permanently", "indefinitely", "none")
_USUAL_SIDES = ("2", "3", "4", "6", "8", "10", "12", "20", "100")

_ONES = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_TEENS = ("ten", "eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen")
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_VALUE_OF = {
    **dict(zip(_ONES, range(1, 10), strict=True)),
    **dict(zip(_TEENS, range(10, 20), strict=True)),
    **dict(zip(_TENS, range(20, 100, 10), strict=True)),
}
NUMBER_IN_WORDS = rf"\b(?:(?:{'|'.join(_TENS)})[- ](?:{'|'.join(_ONES)})|{'|'.join(_VALUE_OF)})\b"
"""A number from 1 to 99: `three`, `forty-five`, `twenty one`."""
UNTIL = "(?:un|['‘’])?till?"
"""`until`, `till`, `’til`."""

_HALVES = (
    (r"\b(\d+) and a half\b", r"\1.5"),  # 2 and a half hours → 2.5 hours
    (r"\b([a-z]+) and a half$", r"\1 0.5 \1"),  # an hour and a half → an hour 0.5 hour
    (r"(?:\b(?:a )?half|^1/2|^½)[- ](?:an? )?", "0.5 "),  # half an hour → 0.5 hour
)
_AFTER_A_PREPOSITION = re.compile(f"(?P<preposition>for|{UNTIL}|to) (?P<rest>.*)")
"""`for 2 rounds`, `until dawn`."""
_SAVE_ENDS = re.compile(
    rf"[ ,;(]*(?:\bor )?(?<!\w)(?:(?:a )?save ends(?: it)?|{UNTIL} (?:they |it |a )?save[sd]?(?: ends it)?)\)?"
    r"(?: or |, )?"
)
"""`save ends`, or the end of `3 rounds or until they save`."""
_UP_TO = re.compile(r"^(?:concentration,? )?(?:for )?up to |,? \(?concentration\)?$")
"""The start of `Concentration, up to 1 minute`, or the end of `1 minute (concentration)`."""
_START_OF_THE_NEXT_TURN = re.compile(r"(?:the )?(?:start|beginning) of (?:\w+ )?next (?:turn|round)")
_ROUND = r"(?:r|rds?|rnds?|rounds?|turns?)\.?"
"""A round as a unit: `r`, `rds.`, `turns`."""
_TO_THE_END_OF = r"(?:(?:the )?(?:end|rest|remainder) of )?(?:the |this |current |its |his |her |their |my |your )*"
"""What may come before `round` or `battle`: `the end of their `, `this `, or nothing."""
_ROUNDS = re.compile(
    rf"(?:(?P<count>\d{{1,9}})|a) ?(?:more )?{_ROUND}|{_TO_THE_END_OF}(?P<next>next )?(?:round|turn)(?: ends)?"
)
"""`3 rounds`, `a turn`, `this round`, `the end of their next turn`."""
_BATTLE = re.compile(rf"{_TO_THE_END_OF}(?:whole |entire )?(?:battle|fight|combat|encounter)(?: ends| is over)?")
"""`battle`, `the rest of the fight`, `combat ends`."""
_ROLLED = re.compile(
    r"(?P<dice>(?=.*(?:d\d|\d ?(?:-|to) ?\d))(?:[\dd()x×*+ -]|to)*[\d)])"
    rf"(?: (?P<unit>[a-z]+)| ?(?P<round>{_ROUND}))\.?"
)
"""Dice and a unit: `2d4 hours`, `1d4+1r`. A range such as `1 to 4 rounds` matches too, to be refused with advice.

`2d4h` does not match: it is two days and four hours.
"""
_DAYS_OR_DICE = re.compile(r"(?P<days>\d+d)(?P<number>\d+) (?P<unit>[hm][a-z]*)\.?")
"""`2d4 h` or `2d30 min`, which could be dice, or two days and a little more."""
_SPAN = re.compile(rf"(?:(?P<number>{NUMBER}) ?|an? )(?P<unit>[a-z]+)\.?(?:[ ,+&]|and )*")
"""One number and its unit, with whatever joins it to the next: `2 days, `, `an hour and `, `30m`."""
_MINUTES_AFTER_HOURS = re.compile(r"(\dh) ?(\d\d)$")
"""`1h30`, whose minutes have no unit."""


def read(typed: str, rules: Ruleset) -> Duration:
    """Reads any length of time, such as `2 rounds`, `1d4 hours`, `until dawn` or `the rest of the battle`."""
    words = in_figures(plain_signs(typed).lower().rstrip("."))
    at_most, says_a_save_ends_it = _SAVE_ENDS.subn("", words)
    if says_a_save_ends_it:
        return replace(read(at_most, rules) if at_most else Duration(), save_ends=True)
    preposition, words = _split_preposition(_UP_TO.sub("", words))
    if words in _FOR_EVER:
        return Duration()
    if _BATTLE.fullmatch(words):
        return Duration(battle=True)
    if _START_OF_THE_NEXT_TURN.fullmatch(words):
        return Duration(rounds=1)
    if rounds := _ROUNDS.fullmatch(words):
        return _so_many_rounds(rounds)
    if preposition not in ("", "for"):
        return _until_an_hour(words, rules)
    _refuse_days_or_dice(words, typed)
    if rolled := _ROLLED.fullmatch(words):
        return _rolled(rolled["dice"], rolled["unit"] or rolled["round"], typed)
    return Duration(minutes=_minutes(words, typed))


def of_game_time(typed: str, rules: Ruleset) -> Duration:
    """Reads a length of time that moves the clock, which rounds and battles do not."""
    words = in_figures(plain_signs(typed).lower())
    if re.fullmatch(NUMBER, words):
        raise Refusal(f"{words} what? Add a unit: {words} min, {words} hours or {words} days.")
    duration = read(typed, rules)
    if not duration.minutes and duration.until is None:
        raise Refusal("That is no length of game time, and rounds don’t move the clock. Try 10 min or 3h.")
    return duration


def in_figures(words: str) -> str:
    """Turns `twenty-one days` into `21 days`, and `half an hour` into `0.5 hour`."""
    words = re.sub(NUMBER_IN_WORDS, _as_a_figure, words)
    for pattern, figures in _HALVES:
        words = re.sub(pattern, figures, words)
    return words


def _as_a_figure(number: re.Match[str]) -> str:
    return str(sum(_VALUE_OF[word] for word in re.split("[- ]", number[0])))


def _split_preposition(words: str) -> tuple[str, str]:
    if match := _AFTER_A_PREPOSITION.fullmatch(words):
        return match["preposition"], match["rest"]
    return "", words


def _so_many_rounds(match: re.Match[str]) -> Duration:
    # To the end of the next round is this round and that one.
    rounds = 2 if match["next"] else int(match["count"] or 1)
    return Duration(rounds=limits.within("The rounds", rounds, 1, limits.CONDITION_ROUNDS))


def _until_an_hour(words: str, rules: Ruleset) -> Duration:
    try:
        return Duration(until=hour(words, rules))
    except Refusal as refusal:
        raise Refusal(
            f"{refusal} A condition may also last 2 rounds, battle, or until removed, which is how to write any "
            "event that the GM watches for."
        ) from None


def _refuse_days_or_dice(words: str, typed: str) -> None:
    """Refuses `2d4 h` and `2d30 min`. A usual die before a unit of more than one letter, as in `2d4 hours`, is dice."""
    match = _DAYS_OR_DICE.fullmatch(words)
    if not match:
        return
    days, number, unit = match.groups()
    is_clearly_dice = len(unit) > 1 and number in _USUAL_SIDES
    if not is_clearly_dice:
        raise Refusal(f"Is {quoted(typed)} dice, or days? Write ({days}{number}) {unit}, or {days} {number} {unit}.")


def _rolled(dice: str, unit: str, typed: str) -> Duration:
    """One of the unit, and the dice that will multiply it."""
    if re.fullmatch(_ROUND, unit):
        return Duration(rounds=1, dice=notation.read(dice).text)
    return Duration(minutes=_minutes(f"1 {unit}", typed), dice=notation.read(dice).text)


def _minutes(words: str, typed: str) -> int:
    """Adds up spans such as `2 days, 4h and 30 min`."""
    words = _MINUTES_AFTER_HOURS.sub(r"\1 \2m", words)
    if re.fullmatch(NUMBER, words):
        raise Refusal(f"{words} what? Add a unit: {words} rounds, {words} min, {words} hours or {words} days.")
    minutes = Fraction(0)
    position = 0
    while position < len(words):
        span = _SPAN.match(words, position)
        if not span or span["unit"] not in _MINUTES_IN:
            raise Refusal(
                f"I can’t read {quoted(typed)} as a length of time. Try 90 min, 2d 4h, 1 week or until dawn, "
                "and for a condition 2 rounds, battle or until removed."
            )
        minutes += decimal(span["number"] or "1") * _MINUTES_IN[span["unit"]]
        position = span.end()
    if minutes < 1:
        raise Refusal("That is less than a minute. Try 10 min or 3h.")
    return int(minutes)
