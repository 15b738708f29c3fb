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

_SPAN = re.compile(rf"(?:({NUMBER}) ?|an? )([a-z]+)\.?(?:[ ,+&]|and )*")
_MINUTES_IN = {
    **dict.fromkeys(("m", "min", "mins", "minute", "minutes"), 1),
    **dict.fromkeys(("h", "hr", "hrs", "hour", "hours"), 60),
    **dict.fromkeys(("d", "day", "days"), 24 * 60),
    **dict.fromkeys(("w", "wk", "wks", "week", "weeks"), 7 * 24 * 60),
    **dict.fromkeys(("y", "year", "years"), 365 * 24 * 60),
}
_UNITS = "one two three four five six seven eight nine"
_TEENS = "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_IN_FIGURES = {word: number for number, word in enumerate(f"{_UNITS} {_TEENS}".split(), 1)} | {
    word: 10 * number for number, word in enumerate(_TENS.split(), 2)
}
IN_WORDS = rf"\b(?:(?:{_TENS.replace(' ', '|')})[- ](?:{_UNITS.replace(' ', '|')})|{'|'.join(_IN_FIGURES)})\b"
_HALVES = (
    (r"\b(\d+) and a half\b", r"\1.5"),
    (r"\b([a-z]+) and a half$", r"\1 0.5 \1"),
    (r"(?:\b(?:a )?half|^1/2|^½)[- ](?:an? )?", "0.5 "),
)
_ROUND = r"(?:r|rds?|rnds?|rounds?|turns?)\.?"
_TO_THE_END_OF = r"(?:(?:the )?(?:end|rest|remainder) of )?(?:the |this |current |its |his |her |their |my |your )*"
_ROUNDS = re.compile(rf"(?:(\d{{1,9}})|a) ?(?:more )?{_ROUND}|{_TO_THE_END_OF}(next )?(?:round|turn)(?: ends)?")
_BATTLE = re.compile(rf"{_TO_THE_END_OF}(?:whole |entire )?(?:battle|fight|combat|encounter)(?: ends| is over)?")
# “2d4h” is two days and four hours, and “2d4 hours” is dice. “2d4 h” and “2d30 min” could be either.
_ROLLED = re.compile(rf"((?=.*(?:d\d|\d ?(?:-|to) ?\d))(?:[\dd()x×*+ -]|to)*[\d)])(?: ([a-z]+)| ?({_ROUND}))\.?")
_DAYS_OR_DICE = re.compile(r"(\d+d)(\d+) ([hm])([a-z]*)\.?")
_USUAL_SIDES = ("2", "3", "4", "6", "8", "10", "12", "20", "100")
UNTIL = "(?:un|['‘’])?till?"
_FOR_EVER = ("removed", "cured", "dispelled", "forever", "ever", "permanent", "permanently", "indefinitely", "none")


def read(typed: str, rules: Ruleset) -> Duration:
    """The one reader of every length of time."""
    words = _in_figures(plain_signs(typed).lower().rstrip("."))
    lead, words = (found[1], found[2]) if (found := re.fullmatch(f"(for|{UNTIL}|to) (.*)", words)) else ("", words)
    if words in _FOR_EVER:
        return Duration()
    if _BATTLE.fullmatch(words):
        return Duration(battle=True)
    if found := _ROUNDS.fullmatch(words):
        rounds = 2 if found[2] else int(found[1] or 1)
        return Duration(rounds=limits.within("The rounds", rounds, 1, limits.CONDITION_ROUNDS))
    if lead not in ("", "for"):
        try:
            return Duration(until=hour(words, rules))
        except Refusal as refusal:
            raise Refusal(f"{refusal} A condition may also last 2 rounds, battle or until removed.") from None
    if (found := _DAYS_OR_DICE.fullmatch(words)) and not (found[4] and found[2] in _USUAL_SIDES):
        days, number, unit = found[1], found[2], found[3] + found[4]
        raise Refusal(f"Is {quoted(typed)} dice, or days? Write ({days}{number}) {unit}, or {days} {number} {unit}.")
    if (found := _ROLLED.fullmatch(words)) and (unit := found[2] or found[3]):
        one = Duration(rounds=1) if re.fullmatch(_ROUND, unit) else Duration(minutes=_minutes(f"1 {unit}", typed))
        return replace(one, dice=notation.read(found[1]).text)
    return Duration(minutes=_minutes(words, typed))


def _in_figures(words: str) -> str:
    words = re.sub(IN_WORDS, lambda found: str(sum(_IN_FIGURES[word] for word in re.split("[- ]", found[0]))), words)
    for pattern, figures in _HALVES:
        words = re.sub(pattern, figures, words)
    return words


def _minutes(words: str, typed: str) -> int:
    text = re.sub(r"(\dh) ?(\d\d)$", r"\1 \2m", words)
    if re.fullmatch(NUMBER, text):
        raise Refusal(f"{text} what? Add a unit: {text} rounds, {text} min, {text} hours or {text} days.")
    minutes, position = Fraction(0), 0
    while position < len(text):
        span = _SPAN.match(text, position)
        if not span or span[2] not in _MINUTES_IN:
            raise Refusal(
                f"I can’t read {quoted(typed)} as a length of time. Try 90 min, 2d 4h, 1 week or until dawn, "
                "and for a condition 2 rounds, battle or until removed."
            )
        minutes += decimal(span[1] or "1") * _MINUTES_IN[span[2]]
        position = span.end()
    if minutes < 1:
        raise Refusal("That is less than a minute. Try 10 min or 3h.")
    return int(minutes)
