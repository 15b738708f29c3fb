"""Builds a ruleset from the defaults and a party's overrides.

Overrides are flat, such as `{"rest.heal_percent": 15}`, and hold only what differs from the defaults.
"""

import re
import tomllib
from difflib import get_close_matches
from fractions import Fraction
from functools import lru_cache
from importlib.resources import files
from typing import Any

import msgspec

from bot.errors import Refusal, slash
from bot.rules.ruleset import Ruleset

Overrides = dict[str, Any]

DEFAULT_TOML = files(__package__).joinpath("default.toml").read_text(encoding="utf-8")
# Bounded as text first: Fraction("1e5000000") takes seconds, and Fraction("1/0") raises.
_NUMBER = re.compile(r"\d{1,4}(\.\d{1,4}|/[1-9]\d{0,3})?", re.ASCII)
_OPEN_TABLE = "wounds.categories"
_DICE = ("rescue.hp", "falls.damage")
_JARGON = {
    "`int`": "a whole number",
    "`str`": "text",
    "`bool`": "true or false",
    "`array`": "a list",
    "`object`": "a table",
    "`float`": "a decimal",
    ">=": "of at least",
    "<=": "of at most",
    "Expected": "expected",
    "Invalid enum value": "there is no choice called",
}


def flatten(table: dict[str, Any], prefix: str = "") -> Overrides:
    flat: Overrides = {}
    for key, value in table.items():
        if isinstance(value, dict) and prefix + key != _OPEN_TABLE:
            flat |= flatten(value, f"{prefix}{key}.")
        else:
            flat[prefix + key] = value
    return flat


def values_of(rules: Ruleset) -> Overrides:
    """Every value of a ruleset, as it would come back from JSON."""
    return flatten(msgspec.json.decode(msgspec.json.encode(rules, enc_hook=_fraction_as_written)))


def ruleset(overrides: Overrides) -> Ruleset:
    return _cached(msgspec.json.encode(overrides)) if overrides else DEFAULT


def checked(overrides: Overrides) -> Overrides:
    """The overrides in their stored form, or a refusal that names what is wrong with them."""
    if unknown := [key for key in overrides if key not in _DEFAULT_VALUES]:
        lines = [f"There is no rule “{key[:80]}”. The nearest is {_nearest(key)}." for key in unknown[:10]]
        raise Refusal("\n".join([*lines, f"{slash('party rules')} with no file lists them all."]))
    try:
        values = values_of(_build(overrides | {key: _as_text(overrides[key]) for key in _DICE if key in overrides}))
    except msgspec.ValidationError as error:
        raise Refusal(_explain(str(error))) from None
    return {key: value for key, value in values.items() if value != _DEFAULT_VALUES[key]}


@lru_cache(maxsize=256)
def _cached(overrides: bytes) -> Ruleset:
    return _build(msgspec.json.decode(overrides))


def _as_text(dice: object) -> object:
    """A plain number is dice too."""
    if isinstance(dice, list):
        return list(map(_as_text, dice))
    return str(dice) if type(dice) is int else dice


def _build(overrides: Overrides) -> Ruleset:
    nested: dict[str, Any] = {}
    for path, value in (_WRITTEN | overrides).items():
        *sections, key = path.split(".")
        table = nested
        for section in sections:
            table = table.setdefault(section, {})
        table[key] = value
    return msgspec.convert(nested, Ruleset, strict=False, dec_hook=_fraction)


def _fraction(_: type, value: object) -> Fraction:
    if not _NUMBER.fullmatch(str(value)):
        raise ValueError('expected a number from 0 to 9999, such as 2, 1.5 or "1/3"')
    return Fraction(str(value))


def _fraction_as_written(value: Fraction) -> int | str:
    if value.denominator == 1:
        return value.numerator
    if 10_000 % value.denominator:
        return str(value)
    whole, decimals = divmod(int(value * 10_000), 10_000)
    return f"{whole}.{decimals:04}".rstrip("0")


def _nearest(key: str) -> str:
    in_another_section = [known for known in _DEFAULT_VALUES if known.endswith("." + key.split(".")[-1])]
    return get_close_matches(key[:80], in_another_section or _DEFAULT_VALUES, n=1, cutoff=0)[0]


def _explain(error: str) -> str:
    problem, _, place = error.rpartition(" - at ")
    key = place.rpartition("$.")[2].partition("[")[0].rstrip("`")
    problem = problem.partition(", got ")[0]
    for jargon, words in _JARGON.items():
        problem = problem.replace(jargon, words)
    section, _, name = key.partition(".")
    comment = re.search(rf"^\[{section}\]$.*?^# ([^\n]*)\n{name} = ", DEFAULT_TOML, re.MULTILINE | re.DOTALL)
    return f"Impossible value in {key}: {problem[:300].rstrip('.')}.\n{comment[1] if comment else ''}".strip()


_WRITTEN = flatten(tomllib.loads(DEFAULT_TOML, parse_float=str))
DEFAULT = _build({})
_DEFAULT_VALUES = values_of(DEFAULT)
