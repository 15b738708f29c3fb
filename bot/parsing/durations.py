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
_NUMBER_WORDS = "one two three four five six seven eight nine ten eleven twelve"
_IN_FIGURES = {word: str(number) for number, word in enumerate(_NUMBER_WORDS.split(), 1)} | {
    "fifteen": "15",
    "twenty": "20",
    "thirty": "30",
    "half an": "0.5",
    "half a": "0.5",
}
_IN_WORDS = re.compile(rf"\b(?:{'|'.join(_IN_FIGURES)})\b")
_ROUND = r"(?:r|rds?|rnds?|rounds?|turns?)\.?"
_TO_THE_END_OF = r"(?:(?:the )?(?:end|rest|remainder) of )?(?:the |this |current )*"
_ROUNDS = re.compile(rf"(?:(\d{{1,9}})|a) ?(?:more )?{_ROUND}|{_TO_THE_END_OF}(next )?(?:round|turn)(?: ends)?")
_BATTLE = re.compile(rf"{_TO_THE_END_OF}(?:whole |entire )?(?:battle|fight|combat|encounter)(?: ends| is over)?")
# “2d4h” is two days and four hours, and “2d4 hours” is dice.
_ROLLED = re.compile(rf"(\d*d\d+(?: ?[-+] ?\d+)?)(?: ([a-z]{{2,}})| ?({_ROUND}))\.?")
_FOR_EVER = ("removed", "cured", "dispelled", "forever", "ever", "permanent", "permanently", "indefinitely", "none")


def read(typed: str, rules: Ruleset) -> Duration:
    """The one reader of every length of time."""
    words = _IN_WORDS.sub(lambda found: _IN_FIGURES[found[0]], plain_signs(typed).lower()).rstrip(".")
    lead, words = (
        (found[1], found[2]) if (found := re.fullmatch("(for|until|till|til|to) (.*)", words)) else ("", words)
    )
    if words in _FOR_EVER:
        return Duration()
    if _BATTLE.fullmatch(words):
        return Duration(battle=True)
    if found := _ROUNDS.fullmatch(words):
        rounds = 2 if found[2] else int(found[1] or 1)
        return Duration(rounds=limits.within("The rounds", rounds, 1, limits.CONDITION_ROUNDS))
    if lead not in ("", "for"):
        return Duration(until=hour(words, rules))
    if (found := _ROLLED.fullmatch(words)) and (unit := found[2] or found[3]):
        one = Duration(rounds=1) if re.fullmatch(_ROUND, unit) else Duration(minutes=_minutes(f"1 {unit}", typed))
        return replace(one, dice=notation.read(found[1]).text)
    return Duration(minutes=_minutes(words, typed))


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
