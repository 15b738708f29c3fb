"""What is typed about a condition."""

import re

from bot import limits
from bot.errors import Refusal
from bot.parsing import amounts, durations, notation, slips, text
from bot.parsing.durations import NUMBER_IN_WORDS, UNTIL
from bot.rules.ruleset import Ruleset
from bot.rules.state import Condition, Duration
from bot.rules.terms import Pool

_WHERE_A_DURATION_MAY_BEGIN = re.compile(
    r" ?[(\[,:;–—] ?| - ?|- |-(?=\d)|(?<=[a-z])/(?=\d)"
    rf"| (?=for (?:\d|\S+ )|{UNTIL} |this |\d|{NUMBER_IN_WORDS})",
    re.IGNORECASE,
)
"""What follows the name in `Stunned (2 rounds)`, `Stunned - 1 min` or `Stunned until dawn`: a mark, or just the space.

A hyphen inside a word is no mark, and nor is the “for” of “Ready for battle”.
"""
_A_LENGTH_OF_TIME = re.compile(
    rf"(?:\d|{NUMBER_IN_WORDS}|\bother) ?"
    r"(?:rounds?|rn?ds?|turns?|sec(?:ond)?s?|min(?:ute)?s?|h(?:ou)?rs?|days?)\b",
    re.IGNORECASE,
)
"""A number and a unit of time: `2 rounds`, `ten min`, or the end of `every other turn`."""

_WHAT_ENDS_IT = re.compile(rf"(?<!\w)(?:{UNTIL}|saves?)\b", re.IGNORECASE)
"""The telling word of `until dawn` or `save ends`."""
_WORD_AFTER_A_NUMBER = re.compile(rf"(?:\d|{NUMBER_IN_WORDS}) ?([a-z]+)")
"""Captures the `ruonds` of `2 ruonds`."""
_UNFINISHED = re.compile(rf"[(\[][^)\]]*$|(?:\d|{NUMBER_IN_WORDS})(?: to| or| and)$", re.IGNORECASE)
"""The end of a text that stops inside brackets or inside a range: `Hex (strong`, `Hex 2 to`."""
_BETWEEN_NUMBERS = re.compile(r"\d(?: ?[-–—] ?|[,:])\d")
"""A mark with a digit on each side: `2-3`, `1,5`, `1:3`."""
_METRES_OR_MINUTES = re.compile(r"[\d.,]+ ?m", re.IGNORECASE)
"""The `10 m` of `Darkvision 10 m`, which could be either."""
_UNTIL_SOMETHING = re.compile(rf"[ (]{UNTIL} \w|\bnext (?:turn|round)\b", re.IGNORECASE)
"""The end of `Marked until it dies`, which no duration can say."""
_EITHER_END_OF_A_TURN = re.compile(rf"{UNTIL} (?:\w+ )?next (?:turn|round)", re.IGNORECASE)
"""`until my next turn`, which may mean its start or its end."""
_UNITS = ("round", "rounds", "turns", "minute", "minutes", "hours")


def name_and_duration(name: str, lasts: str | None, rules: Ruleset) -> tuple[str, Duration | None]:
    """Reads a name that may end in how long it lasts, as `Stunned (2 rounds)` does.

    A name that may or may not say so is refused, unless the `lasts` option settles it.
    """
    name = text.one_line(name)
    in_the_option = durations.read(lasts, rules) if lasts else None
    is_doubtful = bool(_A_LENGTH_OF_TIME.search(name) or _UNTIL_SOMETHING.search(name)) or _has_a_slip_of_a_unit(name)

    for mark in _WHERE_A_DURATION_MAY_BEGIN.finditer(name, 1, 2 * limits.NAME_LENGTH):
        ending = name[mark.end() :].rstrip(")].")
        try:
            in_the_name = durations.read(ending, rules)
        except Refusal:
            continue
        is_ambiguous = _METRES_OR_MINUTES.fullmatch(ending) or _EITHER_END_OF_A_TURN.fullmatch(ending)
        if is_ambiguous or _cuts_a_duration_in_two(name, mark.start()):
            is_doubtful = True
            break
        if in_the_option is not None and in_the_option != in_the_name:
            raise Refusal(f"The name {text.quoted(name)} and the lasts option say different things. Give one of them.")
        return text.name(name[: mark.start()]), in_the_name

    if is_doubtful and in_the_option is None:
        raise Refusal(
            f"Does the name {text.quoted(name)} say how long it lasts? Give that in the lasts option, such as "
            "2 rounds, 10 min or until removed."
        )
    return text.name(name), in_the_option


def condition(
    name: str,
    defense: int,
    evade: int,
    checks: int,
    damage: str | None,
    heal: str | None,
    pool: Pool | None,
) -> Condition:
    """Makes a condition from a command's options. `damage` and `heal` are what it does each round."""
    healing = amounts.healing(heal, pool) if heal else None
    harm = amounts.damage(damage) if damage else None
    for typed in (damage, heal):
        if typed:
            _refuse_a_length_of_time(typed)
    return Condition(
        name=name,
        defense=defense,
        evade=evade,
        checks=checks,
        damage=harm.skill if harm else None,
        heal=healing.dice if healing else "",
        pool=healing.pool if healing else pool,
    )


def bonus(typed: str | None) -> str:
    """Reads the bonus of a condition that is given by hand, and so has no user whose attribute it could name."""
    dice = amounts.bonus(typed or "")
    return dice and notation.read(dice).text


def _cuts_a_duration_in_two(name: str, position: int) -> bool:
    """Whether what comes before the position may belong to the duration too, as the `2` of `Hex 2-3 rounds` does."""
    before = name[:position]
    return bool(
        _UNFINISHED.search(before) or _BETWEEN_NUMBERS.match(name, position - 1) or _A_LENGTH_OF_TIME.search(before)
    )


def _has_a_slip_of_a_unit(name: str) -> bool:
    words = _WORD_AFTER_A_NUMBER.findall(name.lower())
    return any(slips.is_one_slip(word, unit) for word in words for unit in _UNITS)


def _refuse_a_length_of_time(amount: str) -> None:
    body, _ = text.split_comment(amount)
    if _A_LENGTH_OF_TIME.search(body) or _WHAT_ENDS_IT.search(body):
        raise Refusal(
            f"A condition acts every round, so {text.quoted(amount)} can’t say when. Give the amount alone, "
            "and how long it lasts in the lasts option."
        )
