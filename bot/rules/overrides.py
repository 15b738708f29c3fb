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
"""A table whose keys are the party's own, so it counts as one value."""
_KEYS_OF_DICE = ("rescue.hp", "falls.damage")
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
    """Turns nested tables into one with dotted keys: `{"rest": {"block_hours": 2}}` is `{"rest.block_hours": 2}`."""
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
    """The defaults with these overrides laid over them."""
    return _cached(msgspec.json.encode(overrides)) if overrides else DEFAULT


def checked(overrides: Overrides) -> Overrides:
    """The overrides in their stored form, or a refusal that names what is wrong with them."""
    _refuse_unknown_keys(overrides)
    dice_as_text = {key: _as_text(overrides[key]) for key in _KEYS_OF_DICE if key in overrides}
    try:
        values = values_of(_build(overrides | dice_as_text))
    except msgspec.ValidationError as error:
        raise Refusal(_explain(str(error))) from None
    return {key: value for key, value in values.items() if value != _DEFAULT_VALUES[key]}


def _refuse_unknown_keys(overrides: Overrides) -> None:
    unknown = [key for key in overrides if key not in _DEFAULT_VALUES]
    if unknown:
        lines = [f"There is no rule “{key[:80]}”. The nearest is {_nearest(key)}." for key in unknown[:10]]
        lines.append(f"{slash('party rules')} with no file lists them all.")
        raise Refusal("\n".join(lines))


@lru_cache(maxsize=256)
def _cached(overrides: bytes) -> Ruleset:
    return _build(msgspec.json.decode(overrides))


def _as_text(dice: object) -> object:
    """Dice, or a list of them, as text. A plain number counts as dice too."""
    if isinstance(dice, list):
        return list(map(_as_text, dice))
    return str(dice) if type(dice) is int else dice


def _build(overrides: Overrides) -> Ruleset:
    nested: dict[str, Any] = {}
    values = _DEFAULTS_AS_WRITTEN | overrides
    if isinstance(values[_OPEN_TABLE], dict):
        values[_OPEN_TABLE] = _DEFAULTS_AS_WRITTEN[_OPEN_TABLE] | values[_OPEN_TABLE]
    for path, value in values.items():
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
    """A fraction as someone would type it: 2, `1.5`, or `1/3` where four decimals would not be exact."""
    if value.denominator == 1:
        return value.numerator
    has_exact_decimals = 10_000 % value.denominator == 0
    if not has_exact_decimals:
        return str(value)
    whole, decimals = divmod(int(value * 10_000), 10_000)
    return f"{whole}.{decimals:04}".rstrip("0")


def _nearest(key: str) -> str:
    """The rule that an unknown key most likely means. One of the same name in another section comes first."""
    name = key.split(".")[-1]
    in_another_section = [known for known in _DEFAULT_VALUES if known.endswith(f".{name}")]
    return get_close_matches(key[:80], in_another_section or _DEFAULT_VALUES, n=1, cutoff=0)[0]


def _explain(error: str) -> str:
    """Puts an error of msgspec's into a GM's words, followed by what default.toml says of the rule.

    "Expected `int` <= 100 - at `$.rest.heal_percent`" becomes
    "Impossible value in rest.heal_percent: expected a whole number of at most 100."
    """
    problem, _, place = error.rpartition(" - at ")
    path = place.rpartition("$.")[2]
    key = path.partition("[")[0].rstrip("`")
    problem = problem.partition(", got ")[0]
    for jargon, words in _JARGON.items():
        problem = problem.replace(jargon, words)
    return f"Impossible value in {key}: {problem[:300].rstrip('.')}.\n{_comment_on(key)}".strip()


def _comment_on(key: str) -> str:
    """The line of comment above a rule in default.toml, if it has one.

    For `rest.heal_percent`, that is the first `# …` after `[rest]` whose next line begins `heal_percent = `.
    """
    section, _, name = key.partition(".")
    comment = re.search(rf"^\[{section}\]$.*?^# ([^\n]*)\n{name} = ", DEFAULT_TOML, re.MULTILINE | re.DOTALL)
    return comment[1] if comment else ""


_DEFAULTS_AS_WRITTEN = flatten(tomllib.loads(DEFAULT_TOML, parse_float=str))
DEFAULT = _build({})
_DEFAULT_VALUES = values_of(DEFAULT)
