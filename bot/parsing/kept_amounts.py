"""Amounts that are kept in a skill, a condition or an enemy's sheet.

Those keep no note. So a word after their dice is refused unless it can only be a flourish: whoever wrote
`2d6 to all enemies` meant it to count.
"""

import re

from bot.errors import Refusal
from bot.parsing import amounts, text
from bot.parsing.amounts import Amount

_EACH_ROUND = re.compile(
    r"\b(?:persistent|ongoing|over time|(?:each|every|per|a) (?:round|turn))\b|/ ?(?:round|rn?d|turn)\b", re.IGNORECASE
)
_A_SHARE = re.compile(r"(?:full|max|all|half|the damage|damage dealt)\b|\d+ ?%", re.IGNORECASE)
_FLOURISH = re.compile(
    r"\b(?:slashing|bludgeoning|crushing|blunt|physical|magic|magical|arcane|cold|ice|frost|acid|poison|necrotic"
    r"|psychic|force|thunder|sonic|holy|unholy|earth|air|wind|melee|ranged|damage|dmg|points?|of|hp|mod|modifier)\b",
    re.IGNORECASE,
)
"""Other games' kinds of damage, and the like."""


def damage(typed: str) -> Amount:
    """Reads the damage of a skill."""
    _refuse_each_round(typed, "round_damage")
    return _with_no_loose_words(amounts.attack(typed), typed)


def healing(typed: str) -> Amount:
    """Reads the healing of a skill."""
    _refuse_each_round(typed, "round_heal")
    if _A_SHARE.match(text.one_line(typed)):
        raise Refusal(
            f"A skill heals a number or dice, and can’t work out {text.quoted(typed)}. Write the likes of 2d6 HP. "
            "For all of it, 999 HP stops at the maximum."
        )
    amount = amounts.healing(typed, attributes=True)
    body, _ = text.split_comment(typed)
    if re.search(r"\b(?:damage|dmg)\b", body, re.IGNORECASE):
        raise Refusal(f"Does {text.quoted(typed)} heal, or hurt? Write {amount.dice} HP, or use the damage option.")
    return _with_no_loose_words(amount, typed)


def damage_each_round(typed: str) -> Amount:
    return _with_no_loose_words(amounts.damage(_without_each_round(typed), attributes=True), typed)


def healing_each_round(typed: str) -> Amount:
    return _with_no_loose_words(amounts.healing(_without_each_round(typed), attributes=True), typed)


def enemys_attack(typed: str) -> Amount:
    """Reads an enemy's default attack. A weapon may follow dice, but a plain number may be counting it."""
    amount = amounts.attack(typed)
    if amount.dice.isdigit() and _meant_to_count(amount):
        raise Refusal(
            f"Is the {amount.dice} of {text.quoted(typed)} its damage, or how many? Give the damage of one attack, "
            f"such as 1d6+2. For just {amount.dice} damage, write {amount.dice} alone."
        )
    return amount


def _refuse_each_round(typed: str, option: str) -> None:
    body, _ = text.split_comment(typed)
    if each_round := _EACH_ROUND.search(body):
        raise Refusal(
            f"For {text.quoted(each_round[0])}, give the amount in {option}, and how long in lasts. "
            "If it happens only once, leave that out."
        )


def _without_each_round(typed: str) -> str:
    return _EACH_ROUND.sub("", typed)


def _meant_to_count(amount: Amount) -> bool:
    return bool(re.search(r"\w", _FLOURISH.sub("", amount.loose_words)))


def _with_no_loose_words(amount: Amount, typed: str) -> Amount:
    if _meant_to_count(amount):
        raise Refusal(
            f"{text.quoted(amount.loose_words)} in {text.quoted(typed)} would do nothing. Whom it is for goes in "
            "targets, a check in save, and whatever lasts in condition. If it is only a comment, put a # before it."
        )
    return amount
