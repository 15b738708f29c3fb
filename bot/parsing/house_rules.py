"""House rules as TOML: reading a GM's file, and writing one for them to edit.

A decimal is kept as text, such as `"0.5"`, so that it stays exact.
"""

import json
import re
import tomllib
from typing import Any

import tomlkit

from bot.errors import Refusal, slash
from bot.parsing import amounts, file_kinds
from bot.parsing.text import one_line
from bot.rules.overrides import DEFAULT, DEFAULT_TOML, Overrides, flatten, values_of
from bot.rules.ruleset import Ruleset
from bot.rules.terms import Term

# The whole ruleset is a fraction of this. tomllib is slow on long files, and quadratic on dotted keys.
_MOST_CHARACTERS = 40_000
_MOST_DOTS = 1_000
_DEEPEST = 6
_MOST_FALLS_CHECKED = 100
_FREE_TEXTS = ("complications", "stunning")
"""The keys whose values are the GM's own words, which keep their case and are never numbers."""
_DECIMAL = re.compile(r"\d+\.\d+")


def read(text: str) -> Overrides:
    """Reads the rules that a file sets. `overrides.checked` then says whether they exist and are in bounds."""
    file_kinds.refuse_an_export(text)
    overrides = flatten(_table_in_lower_case(_parse(text), _DEEPEST))
    if not overrides:
        raise Refusal(f"That file sets no rule. {slash('party rules')} with no file gives you one to edit.")
    _check_fall_damage(overrides)
    return overrides


def write(rules: Ruleset) -> str:
    """The default file, comments and all, with this party's values."""
    document = tomlkit.parse(DEFAULT_TOML)
    for path, value in values_of(rules).items():
        *sections, key = path.split(".")
        table: Any = document
        for section in sections:
            table = table[section]
        table[key] = value if key in _FREE_TEXTS else _for_the_file(value)
    return tomlkit.dumps(document)


def as_toml(value: object, *, decimals: bool = True) -> str:
    """A rule's value as receipts and logs word it: `15`, `[0.5, "1/3"]`, `{"physical" = ["str"]}`.

    With `decimals`, text that is a decimal has no quotes.
    """
    if isinstance(value, dict):
        pairs = [f"{as_toml(key, decimals=False)} = {as_toml(item, decimals=False)}" for key, item in value.items()]
        return "{" + ", ".join(pairs) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(as_toml(item, decimals=decimals) for item in value) + "]"
    if decimals and isinstance(value, str) and _DECIMAL.fullmatch(value):
        return value
    return json.dumps(value, ensure_ascii=False)


def _for_the_file(value: object) -> object:
    """A value as tomlkit should write it: a table on one line, and a decimal with no quotes."""
    if isinstance(value, dict):
        table = tomlkit.inline_table()
        table.update(value)
        return table
    if isinstance(value, list):
        return [_for_the_file(item) for item in value]
    # Text such as “1.50” stays text, since as a number it would not be read back the same.
    if isinstance(value, str) and _DECIMAL.fullmatch(value) and str(float(value)) == value:
        return float(value)
    return value


def _parse(text: str) -> dict[str, object]:
    # Comments don't count towards the limits. Their lines stay, so that an error names the right one.
    lines = ["" if _is_blank_or_a_comment(line) else line for line in text.splitlines()]
    settings = "".join(lines)
    if len(settings) > _MOST_CHARACTERS or settings.count(".") > _MOST_DOTS:
        raise Refusal(
            f"That file has far more in it than the whole ruleset. Start from the one {slash('party rules')} gives."
        )
    try:
        return tomllib.loads("\n".join(lines).rstrip(), parse_float=str)
    except tomllib.TOMLDecodeError as error:
        raise _not_toml(str(error)) from None
    except (RecursionError, ValueError):
        raise _not_toml("a value is too long or nested too deeply") from None


def _is_blank_or_a_comment(line: str) -> bool:
    return not line.strip() or line.lstrip().startswith("#")


def _not_toml(problem: str) -> Refusal:
    return Refusal(f"That file is not valid TOML: {problem[:200]}. {slash('party rules')} gives one to edit.")


def _table_in_lower_case(table: dict[str, object], levels_left: int) -> dict[str, object]:
    """The table with its keys and words in lower case. It refuses what is far too deep or too large."""
    lowered: dict[str, object] = {}
    for key, value in table.items():
        if key.lower() in _FREE_TEXTS:
            lowered[key.lower()] = _free_texts(value)
        else:
            lowered[key.lower()] = _value_in_lower_case(value, levels_left)
    return lowered


def _value_in_lower_case(value: object, levels_left: int) -> object:
    if levels_left == 0:
        raise Refusal(f"That file is nested more deeply than any rule is. {slash('party rules')} gives one to edit.")
    if isinstance(value, dict):
        return _table_in_lower_case(value, levels_left - 1)
    if isinstance(value, list):
        return [_value_in_lower_case(item, levels_left - 1) for item in value]
    if isinstance(value, int) and value.bit_length() > 63:
        raise Refusal("That file has a number far beyond what any rule allows.")
    return value.strip().lower() if isinstance(value, str) else value


def _free_texts(value: object) -> list[str | None]:
    """One text or a list of them, each on one line. Whatever is no text becomes None, for the ruleset to refuse."""
    texts = value if isinstance(value, list) else [value]
    return [one_line(text) if isinstance(text, str) else None for text in texts]


def _check_fall_damage(overrides: Overrides) -> None:
    """Refuses a type or a Flux after the dice of a fall. It would count in /damage, and here would be lost."""
    dice_by_height = overrides.get("falls.damage")
    if not isinstance(dice_by_height, list):
        return
    damage_type = overrides.get("falls.damage_type", DEFAULT.falls.damage_type)
    for dice in dice_by_height[:_MOST_FALLS_CHECKED]:
        try:
            amount = amounts.damage(str(dice))
        except Refusal as refusal:
            raise Refusal(f"Impossible value in falls.damage: damage must be dice. {refusal}") from None
        if amount.flux:
            raise _not_for_a_fall(amount.flux)
        if amount.type and amount.type != damage_type:
            raise _not_for_a_fall(amount.type)


def _not_for_a_fall(term: Term) -> Refusal:
    return Refusal(
        f"In falls.damage, {term.label} after the dice is not supported: falls.damage_type is for every "
        "fall, and a fall has no Flux. If that is only a comment, put a # before it."
    )
