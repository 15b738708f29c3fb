"""What is typed about a condition."""

import re

from bot import limits
from bot.errors import Refusal
from bot.parsing import amounts, durations, text
from bot.rules.ruleset import Ruleset
from bot.rules.state import Condition, Duration
from bot.rules.terms import Pool

_WHERE_A_DURATION_MAY_BEGIN = re.compile(r" ?[(\[,:–-] ?(?=\S)| (?=for |until |till |\d)", re.IGNORECASE)


def name_and_duration(name: str, lasts: str | None, rules: Ruleset) -> tuple[str, Duration | None]:
    """Reads a name that may end in how long it lasts, as `Stunned (2 rounds)` does."""
    name, duration = text.one_line(name), durations.read(lasts, rules) if lasts else None
    for mark in _WHERE_A_DURATION_MAY_BEGIN.finditer(name, 1, 2 * limits.NAME_LENGTH):
        try:
            in_the_name = durations.read(name[mark.end() :].rstrip(")]"), rules)
        except Refusal:
            continue
        if duration not in (None, in_the_name):
            raise Refusal(f"The name {text.quoted(name)} and the lasts option say different things. Give one of them.")
        return text.name(name[: mark.start()]), in_the_name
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
    healing = amounts.healing(heal, pool) if heal else None
    return Condition(
        name=name,
        defense=defense,
        evade=evade,
        checks=checks,
        damage=amounts.damage(damage).move if damage else None,
        heal=healing.dice if healing else "",
        pool=healing.pool if healing else pool,
    )
