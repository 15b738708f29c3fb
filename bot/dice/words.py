"""Tells whether the words among and after dice are only words, and refuses any that may change the roll."""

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
    r"(?:\b(?:with|at|w/) ?)?(?<![\w-])(?:(?P<dis>dis(?:adv|ad|advantage)?)|adv(?:antage)?)(?![\w-])\.?", re.IGNORECASE
)
"""`adv`, `with advantage`, `at disadvantage`, `w/ dis.`"""
_DIE = r"(?<![^\W\d])\d* ?(?<![^\W\d])[dw](?:\d+|%|f\b)"
"""A die that is no part of a word: `2d6`, `d%`, `4dF`."""
_NUMBER_WORD = r"(?:one|two|three|four|five|six|seven|eight|nine|ten)\b"
_MODIFIER = r"(?:e|ie|x|xo|r|ro|rr|ra|ir|k|kh|kl|dh|dl|p|ph|pl|t|f|b|mi|ma|cs|cf|min|max)"
"""The letters that other dice tools put after dice, such as the `ro` of `2d6ro1`."""


def _table(*rows: tuple[str, str]) -> list[tuple[re.Pattern[str], str]]:
    """Compiles rows of a pattern, and what is wrong with words that match it. The first to match is told."""
    return [(re.compile(pattern, re.IGNORECASE), problem) for pattern, problem in rows]


_ANYWHERE = _table(
    # “then 1d4”, “3 times”, “twice”
    (rf"(?:[&;|]|\btimes\b|\bthen\b) ?{_DIE}\S*|\d+ times\b|\b(?:twice|thrice|repeat(?:ed)?)\b", SEVERAL_ROLLS),
    # “4dF”
    (r"\d* ?(?<![^\W\d])df\b", _UNSUPPORTED),
    # “>= 15”, “^2”
    (r"[<>=≤≥≠^%]+ ?-?\d+", _UNSUPPORTED),
    # “ro1”, “cs>4”
    (rf"(?<![\w'’]){_MODIFIER}[<>=]*\d+\b", _UNSUPPORTED),
    # “+2”, “+ STR”, “minus armor”
    (r"[-+*/] ?\d\S*|[+*] ?[^\W\d]+|\b(?:plus|minus|divided|multiplied)\b.*", _UNCLEAR),
    # “1d4”, “and 3”, “bonus 2”
    (rf"{_DIE}\S*|(?:[,;&|]|\b(?:and|add|less|subtract|extra|bonus|mod)\b) ?\d+\b", _NO_SIGN),
    # “keep three”, “dropping the lowest”
    (rf"\b(?:keep|drop)(?:p?ing)? (?:the )?(?:\d+|{_NUMBER_WORD}|(?:high|low)(?:est|er)?\b|best\b|worst\b)", _UNCLEAR),
    # “take the higher”
    (r"\b(?:take|pick|use) (?:the )?(?:higher|highest|lower|lowest|better|best|worse|worst)\b", _UNSUPPORTED),
    # “reroll ones”, “halved”
    (r"\b(?:re-?roll\w*|explod(?:e|es|ing)$|doubled|tripled|halved|squared|maximi[sz]ed)\b", _UNSUPPORTED),
    # “no advantage”, “elven adv”
    (r"\b(?:no|not|without|double|triple|super|elven) (?:dis)?adv(?:antage)?\b", _UNSUPPORTED),
)
_AT_THE_START = _table(
    # “3”, “.5”, “½”
    (r"[\d.]*[\d¼-¾²³¹⁰-⁹⅐-⅞]\S*", _NO_SIGN),
    # “(7)”
    (r"\( ?\d\S*", _NO_SIGN),
    # “times three”
    (r"times\b.*", SEVERAL_ROLLS),
    # “per level”
    (r"(?:per|for each|for every) \w+", _UNSUPPORTED),
    # “!!”, “>”, a stray bracket, or a lone full stop
    (r"[!%^<>=)\[{]\S*|\.$", _UNSUPPORTED),
    # “rr1”, but not “dc15”
    (r"(?!(?:dc|ac|hp|lvl?|vs)\d)[a-z]{1,3}[<>=]*\d+\b", _UNSUPPORTED),
    # “ro”, “s”
    (rf"(?:{_MODIFIER}|s|sa|sd|u|ul|d|w)(?:$| )", _UNSUPPORTED),
    # “highest”, “best of three”, “explodes on 6”
    (r"(?:keep|drop|(?:high|low)est|best|worst|sort(?:ed)?|average|avg|explod\w+)(?:$| \d+| on\b| of\b)", _UNSUPPORTED),
    # “half”, “max damage”, “crit 19”
    (r"(?:half|double|triple|max(?:imum)?|min(?:imum)?|crit(?:ical)?)(?:$| \d+| (?:damage|dmg|dice)\b)", _UNSUPPORTED),
)


def check(words: str, refuse: Refuse, *, follows_the_dice: bool) -> None:
    """Refuses words that could be meant to change the roll.

    Other dice tools put their modifiers straight after the dice, so more is suspect there.
    """
    words = words.strip()
    if follows_the_dice:
        for pattern, problem in _AT_THE_START:
            if suspect := pattern.match(words):
                refuse(suspect[0], problem)
    for pattern, problem in _ANYWHERE:
        if suspect := pattern.search(words):
            refuse(suspect[0], problem)


def asks_for_advantage(words: str) -> bool:
    """Whether the words begin by asking for advantage or disadvantage."""
    return bool(_ADVANTAGE.match(words))


def advantage(labels: Sequence[str], refuse: Refuse) -> bool | None:
    """What the labels ask for: True for advantage, False for disadvantage, and None for neither."""
    requests = [request for label in labels for request in _ADVANTAGE.finditer(label)]
    if not requests:
        return None
    if len(requests) > 1:
        refuse(" ".join(request[0] for request in requests), "asks for advantage or disadvantage more than once")
    return requests[0]["dis"] is None


def without_advantage(label: str) -> str:
    """The label without its request for advantage, or the brackets and commas that went with that."""
    remaining = _ADVANTAGE.sub("", label).replace("()", "")
    return " ".join(remaining.split()).strip(" ,")
