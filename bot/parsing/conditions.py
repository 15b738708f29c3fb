"""What is typed about a condition."""

import re

from bot import limits
from bot.errors import Refusal
from bot.parsing import amounts, durations, slips, text
from bot.rules.ruleset import Ruleset
from bot.rules.state import Condition, Duration
from bot.rules.terms import Pool

# A hyphen inside a word is no mark, and nor is the “for” of “Ready for battle”.
_WHERE_A_DURATION_MAY_BEGIN = re.compile(
    r" ?[(\[,:;–—] ?| - ?|- |-(?=\d)|(?<=[a-z])/(?=\d)"
    rf"| (?=for (?:\d|\S+ )|{durations.UNTIL} |this |\d|{durations.IN_WORDS})",
    re.IGNORECASE,
)
_A_LENGTH_OF_TIME = re.compile(
    rf"(?:\d|{durations.IN_WORDS}|\bother) ?(?:rounds?|rn?ds?|turns?|sec(?:ond)?s?|min(?:ute)?s?|h(?:ou)?rs?|days?)\b",
    re.IGNORECASE,
)
_AFTER_A_NUMBER = re.compile(rf"(?:\d|{durations.IN_WORDS}) ?([a-z]+)")
_UNITS = ("round", "rounds", "turns", "minute", "minutes", "hours")
_UNFINISHED = re.compile(rf"[(\[][^)\]]*$|(?:\d|{durations.IN_WORDS})(?: to| or| and)$", re.IGNORECASE)
_BETWEEN_NUMBERS = re.compile(r"\d(?: ?[-–—] ?|[,:])\d")
_METRES_OR_MINUTES = re.compile(r"[\d.,]+ ?m", re.IGNORECASE)


def name_and_duration(name: str, lasts: str | None, rules: Ruleset) -> tuple[str, Duration | None]:
    """Reads a name that may end in how long it lasts, as `Stunned (2 rounds)` does."""
    name, duration = text.one_line(name), durations.read(lasts, rules) if lasts else None
    is_doubtful = bool(_A_LENGTH_OF_TIME.search(name)) or _has_a_slip_of_a_unit(name)
    for mark in _WHERE_A_DURATION_MAY_BEGIN.finditer(name, 1, 2 * limits.NAME_LENGTH):
        start, end = name[: mark.start()], name[mark.end() :].rstrip(")].")
        try:
            in_the_name = durations.read(end, rules)
        except Refusal:
            continue
        is_only_a_part = _UNFINISHED.search(start) or _BETWEEN_NUMBERS.match(name, mark.start() - 1)
        if is_only_a_part or _A_LENGTH_OF_TIME.search(start) or _METRES_OR_MINUTES.fullmatch(end):
            is_doubtful = True
            break
        if duration not in (None, in_the_name):
            raise Refusal(f"The name {text.quoted(name)} and the lasts option say different things. Give one of them.")
        return text.name(start), in_the_name
    if is_doubtful and duration is None:
        raise Refusal(
            f"Does the name {text.quoted(name)} say how long it lasts? Give that in the lasts option, such as "
            "2 rounds, 10 min or until removed."
        )
    return text.name(name), duration


def condition(
    name: str,
    defense: int,
    evade: int,
    checks: int,
    damage: str | None,
    heal: str | None,
    pool: Pool | None,
) -> Condition:
    healing, harm = amounts.healing(heal, pool) if heal else None, amounts.damage(damage) if damage else None
    for typed in filter(None, (damage, heal)):
        if _A_LENGTH_OF_TIME.search(typed.partition("#")[0]):
            raise Refusal(
                f"A condition acts every round, so {text.quoted(typed)} can’t say when. Give the amount alone, "
                "and how long it lasts in the lasts option."
            )
    return Condition(
        name=name,
        defense=defense,
        evade=evade,
        checks=checks,
        damage=harm.skill if harm else None,
        heal=healing.dice if healing else "",
        pool=healing.pool if healing else pool,
    )


def _has_a_slip_of_a_unit(name: str) -> bool:
    return any(slips.is_one_slip(word, unit) for word in _AFTER_A_NUMBER.findall(name.lower()) for unit in _UNITS)
