"""What is typed about a skill or an item."""

import re
from collections.abc import Callable, Mapping
from typing import Any, TypeGuard

from bot.errors import Refusal
from bot.parsing import amounts, conditions, flux, sheets, text
from bot.parsing.amounts import Amount
from bot.rules.combat.skills import SkillParts
from bot.rules.ruleset import Ruleset
from bot.rules.state import Challenge

_AROUND_A_CHALLENGE = re.compile(
    r"\b(?:dc|difficulty|save|saving|throw|check|test|vs|against)(?![a-z])\.?|[:=,()]", re.IGNORECASE
)
"""The words and marks of `DC 12 (DEX saving throw)` that are neither its attribute nor its difficulty."""
_CHALLENGE = re.compile(r"(?P<before>[^-+\d]*)(?P<difficulty>\d{1,7})\+?(?P<after>[^-+\d]*)")
"""One number, with any words on either side: `DEX 12`, `12+ Dexterity`."""


def read(options: Mapping[str, Any], rules: Ruleset) -> tuple[SkillParts, list[str]]:
    """Reads the options of /skill add or /item add as parts of a skill, with remarks on words that count for nothing.

    An option that is None was not given, and `none` clears a part. One that has no reader is a part as it stands.
    """
    given = {option: typed for option, typed in options.items() if typed not in (None, "")}
    condition = given.pop("condition", "")
    lasts = given.pop("lasts", None)
    parts = _condition_parts(condition, lasts, rules)
    for option, typed in given.items():
        read_option = _READERS.get(option)
        parts |= read_option(typed) if read_option else {option: typed}
    return parts, _remarks(given)


def challenge(typed: str | None) -> Challenge | None:
    """Reads a test or a save, such as `DEX 12` or `DC 12 Dexterity`."""
    if not _is_given(typed):
        return None
    if match := _CHALLENGE.fullmatch(_AROUND_A_CHALLENGE.sub(" ", text.plain_signs(typed))):
        attributes = [words.strip() for words in (match["before"], match["after"]) if words.strip()]
        if len(attributes) == 1:
            return Challenge(sheets.attribute(attributes[0]), int(match["difficulty"]))
    raise Refusal(f"I can’t read {text.quoted(typed)} as a check. Give an attribute and the total to meet: DEX 12.")


def _is_given(typed: str | None) -> TypeGuard[str]:
    """Whether the option has a value, and is neither blank nor `none`."""
    return not text.is_none(typed or "")


def _condition_parts(condition: str, lasts: str | None, rules: Ruleset) -> SkillParts:
    name, duration = conditions.name_and_duration(condition, lasts, rules)
    parts: SkillParts = {}
    if condition:
        parts["condition"] = name if _is_given(name) else ""
    if duration:
        parts["lasts"] = duration
    return parts


def _damage(typed: str) -> Amount:
    return amounts.damage(typed) if _is_given(typed) else Amount("", "")


def _healing(typed: str) -> Amount:
    return amounts.healing(typed) if _is_given(typed) else Amount("", "")


def _damage_parts(typed: str) -> SkillParts:
    amount = _damage(typed)
    return {"dice": amount.dice, "type": amount.type, "flux": amount.flux}


def _healing_parts(typed: str) -> SkillParts:
    amount = _healing(typed)
    return {"heal": amount.dice, "pool": amount.pool}


def _round_damage_parts(typed: str) -> SkillParts:
    return {"round_damage": amounts.damage(typed).skill if _is_given(typed) else None}


def _round_healing_parts(typed: str) -> SkillParts:
    amount = _healing(typed)
    return {"round_heal": amount.dice, "round_pool": amount.pool}


def _cure(typed: str) -> str:
    if "," in typed:
        raise Refusal("A skill or item cures one condition. Give one name, and define another for the next.")
    return text.name(typed) if _is_given(typed) else ""


def _remarks(given: Mapping[str, Any]) -> list[str]:
    """Tells of any note after dice, since a skill keeps none."""
    readers = {"damage": _damage, "heal": _healing, "round_damage": _damage, "round_heal": _healing}
    remarks = []
    for option, read_amount in readers.items():
        amount = read_amount(given.get(option, ""))
        if amount.remarks:
            remarks += amount.remarks
        elif amount.note:
            remarks.append(f"{text.quoted(amount.note)} after the dice changes nothing, so I left it out.")
    return remarks


_READERS: dict[str, Callable[[str], SkillParts]] = {
    "cost": lambda typed: {"cost": flux.cost(typed)},
    "test": lambda typed: {"test": challenge(typed)},
    "save": lambda typed: {"save": challenge(typed)},
    "damage": _damage_parts,
    "heal": _healing_parts,
    "cures": lambda typed: {"cures": _cure(typed)},
    "round_damage": _round_damage_parts,
    "round_heal": _round_healing_parts,
}
"""For each option whose text must be read, what turns it into parts."""
