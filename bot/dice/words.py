"""Whether the words among and after dice are only words. What could be meant to change the roll never is."""

import re
from collections.abc import Callable, Sequence
from typing import NoReturn

Refuse = Callable[[str, str], NoReturn]
"""Takes the part that can't be read, and what is wrong with it."""

SEVERAL_ROLLS = "asks for another roll, and I make one roll at a time"
_UNSUPPORTED = "is not supported"
_NO_SIGN = "needs a sign such as + before it"
_UNCLEAR = "might be meant to change the roll, and is not supported there"

_ADVANTAGE = re.compile(
    r"(?:\b(?:with|at|w/) ?)?(?<![\w-])(?:(dis(?:adv|ad|advantage)?)|adv(?:antage)?)(?![\w-])\.?", re.IGNORECASE
)
_DIE = r"(?<![^\W\d])\d* ?(?<![^\W\d])[dw](?:\d+|%|f\b)"
_NUMBER_WORD = r"(?:one|two|three|four|five|six|seven|eight|nine|ten)\b"
_MODIFIER = r"(?:e|ie|x|xo|r|ro|rr|ra|ir|k|kh|kl|dh|dl|p|ph|pl|t|f|b|mi|ma|cs|cf|min|max)"


def _table(*rows: tuple[str, str]) -> list[tuple[re.Pattern[str], str]]:
    return [(re.compile(pattern, re.IGNORECASE), problem) for pattern, problem in rows]


_ANYWHERE = _table(
    (rf"(?:[&;|]|\btimes\b|\bthen\b) ?{_DIE}\S*|\d+ times\b|\b(?:twice|thrice|repeat(?:ed)?)\b", SEVERAL_ROLLS),
    (r"\d* ?(?<![^\W\d])df\b", _UNSUPPORTED),
    (r"[<>=≤≥≠^%]+ ?-?\d+", _UNSUPPORTED),
    (rf"(?<![\w'’]){_MODIFIER}[<>=]*\d+\b", _UNSUPPORTED),
    (r"[-+*/] ?\d\S*|[+*] ?[^\W\d]+|\b(?:plus|minus|divided|multiplied)\b.*", _UNCLEAR),
    (rf"{_DIE}\S*|(?:[,;&|]|\b(?:and|add|less|subtract|extra|bonus|mod)\b) ?\d+\b", _NO_SIGN),
    (rf"\b(?:keep|drop)(?:p?ing)? (?:the )?(?:\d+|{_NUMBER_WORD}|(?:high|low)(?:est|er)?\b|best\b|worst\b)", _UNCLEAR),
    (r"\b(?:take|pick|use) (?:the )?(?:higher|highest|lower|lowest|better|best|worse|worst)\b", _UNSUPPORTED),
    (r"\b(?:re-?roll\w*|explod(?:e|es|ing)$|doubled|tripled|halved|squared|maximi[sz]ed)\b", _UNSUPPORTED),
    (r"\b(?:no|not|without|double|triple|super|elven) (?:dis)?adv(?:antage)?\b", _UNSUPPORTED),
)
_AT_THE_START = _table(
    (r"[\d.]*[\d¼-¾²³¹⁰-⁹⅐-⅞]\S*", _NO_SIGN),
    (r"\( ?\d\S*", _NO_SIGN),
    (r"times\b.*", SEVERAL_ROLLS),
    (r"(?:per|for each|for every) \w+", _UNSUPPORTED),
    (r"[!%^<>=)\[{]\S*|\.$", _UNSUPPORTED),
    (r"(?!(?:dc|ac|hp|lvl?|vs)\d)[a-z]{1,3}[<>=]*\d+\b", _UNSUPPORTED),
    (rf"(?:{_MODIFIER}|s|sa|sd|u|ul|d|w)(?:$| )", _UNSUPPORTED),
    (r"(?:keep|drop|(?:high|low)est|best|worst|sort(?:ed)?|average|avg|explod\w+)(?:$| \d+| on\b| of\b)", _UNSUPPORTED),
    (r"(?:half|double|triple|max(?:imum)?|min(?:imum)?|crit(?:ical)?)(?:$| \d+| (?:damage|dmg|dice)\b)", _UNSUPPORTED),
)


def check(words: str, refuse: Refuse, *, follows_the_dice: bool) -> None:
    """Other dice tools put their modifiers straight after the dice, so more is suspect there."""
    words = words.strip()
    for pattern, problem in _AT_THE_START if follows_the_dice else ():
        if found := pattern.match(words):
            refuse(found[0], problem)
    for pattern, problem in _ANYWHERE:
        if found := pattern.search(words):
            refuse(found[0], problem)


def asks_for_advantage(words: str) -> bool:
    return bool(_ADVANTAGE.match(words))


def advantage(labels: Sequence[str], refuse: Refuse) -> bool | None:
    """True for advantage, False for disadvantage, and None for neither."""
    asked = [found for label in labels for found in _ADVANTAGE.finditer(label)]
    if len(asked) > 1:
        refuse(" ".join(found[0] for found in asked), "asks for advantage or disadvantage more than once")
    return not asked[0][1] if asked else None


def without_advantage(label: str) -> str:
    return " ".join(_ADVANTAGE.sub("", label).replace("()", "").split()).strip(" ,")
