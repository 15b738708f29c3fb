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
_CHALLENGE = re.compile(r"(?P<before>[^-+\d]*)(?P<difficulty>\d{1,7})\+?(?P<after>[^-+\d]*)")


def read(options: Mapping[str, Any], rules: Ruleset) -> tuple[SkillParts, list[str]]:
    """The parts that the options of /skill add or /item add give, and remarks on any words that count for nothing.

    An option that is None was not given, and `none` clears a part. One that has no reader is a part as it stands.
    """
    given = {option: typed for option, typed in options.items() if typed not in (None, "")}
    parts = _name_and_duration(given.pop("condition", ""), given.pop("lasts", None), rules)
    for option, typed in given.items():
        parts |= _READERS[option](typed) if option in _READERS else {option: typed}
    return parts, _remarks(given)


def challenge(typed: str | None) -> Challenge | None:
    """A test or a save, such as `DEX 12` or `DC 12 Dexterity`."""
    if not _is_given(typed):
        return None
    found = _CHALLENGE.fullmatch(_AROUND_A_CHALLENGE.sub(" ", text.plain_signs(typed)))
    words = [each.strip() for each in (found["before"], found["after"]) if each.strip()] if found else []
    if not found or len(words) != 1:
        raise Refusal(f"I can’t read {text.quoted(typed)} as a check. Give an attribute and the total to meet: DEX 12.")
    return Challenge(sheets.attribute(words[0]), int(found["difficulty"]))


def _is_given(typed: str | None) -> TypeGuard[str]:
    return not text.is_none(typed or "")


def _name_and_duration(condition: str, lasts: str | None, rules: Ruleset) -> SkillParts:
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


def _round_healing_parts(typed: str) -> SkillParts:
    amount = _healing(typed)
    return {"round_heal": amount.dice, "round_pool": amount.pool}


def _cure(typed: str) -> str:
    if "," in typed:
        raise Refusal("A skill or item cures one condition. Give one name, and define another for the next.")
    return text.name(typed) if _is_given(typed) else ""


def _remarks(given: Mapping[str, Any]) -> list[str]:
    readers = {"damage": _damage, "heal": _healing, "round_damage": _damage, "round_heal": _healing}
    remarks = []
    for option, read_amount in readers.items():
        amount = read_amount(given.get(option, ""))
        if amount.note:
            remarks += amount.remarks or [
                f"{text.quoted(amount.note)} after the dice changes nothing, so I left it out."
            ]
    return remarks


_READERS: dict[str, Callable[[str], SkillParts]] = {
    "cost": lambda typed: {"cost": flux.cost(typed)},
    "test": lambda typed: {"test": challenge(typed)},
    "save": lambda typed: {"save": challenge(typed)},
    "damage": _damage_parts,
    "heal": _healing_parts,
    "cures": lambda typed: {"cures": _cure(typed)},
    "round_damage": lambda typed: {"round_damage": _damage(typed).skill if _is_given(typed) else None},
    "round_heal": _round_healing_parts,
}
