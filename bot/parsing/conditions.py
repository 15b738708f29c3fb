"""What is typed about a condition."""

import re

from bot import limits
from bot.errors import Refusal
from bot.parsing import amounts, measures, text
from bot.rules.state import Condition, Duration
from bot.rules.terms import Pool

_ROUNDS = re.compile(r"(?:(\d{1,9})|a|one|this) ?(?:r|rds?|rnds?|rounds?|turns?)\.?")
_BATTLE = re.compile(r"(?:(?:until |to )?(?:the )?end of )?(?:the |this )?(?:battle|fight|combat|encounter)")
_FOR_EVER = ("until removed", "removed", "forever", "for ever", "permanent", "none")


def duration(typed: str) -> Duration:
    words = text.plain_signs(typed).lower()
    if words in _FOR_EVER:
        return Duration()
    words = words.removeprefix("for ")
    if rounds := _ROUNDS.fullmatch(words):
        return Duration(rounds=limits.within("A condition’s rounds", int(rounds[1] or 1), 1, limits.CONDITION_ROUNDS))
    if _BATTLE.fullmatch(words):
        return Duration(battle=True)
    try:
        return Duration(minutes=measures.duration(words))
    except Refusal:
        raise Refusal(
            f"I can’t read {text.quoted(typed)} as how long it lasts. Try 2 rounds, 3 h, battle or until removed."
        ) from None


def condition(
    name: str, defense: int, evade: int, checks: int, damage: str | None, heal: str | None, pool: Pool | None
) -> Condition:
    healing = amounts.healing(heal, pool) if heal else None
    return Condition(
        name=text.name(name),
        defense=defense,
        evade=evade,
        checks=checks,
        damage=amounts.move(damage) if damage else None,
        heal=amounts.without_a_note(healing).dice if healing else "",
        pool=healing.pool if healing else pool,
    )
