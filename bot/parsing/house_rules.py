"""House rules as TOML: reading a GM's file, and writing one for them to edit."""

import json
import re
import tomllib

from bot.errors import Refusal, slash
from bot.parsing import amounts
from bot.parsing.text import one_line
from bot.rules.overrides import DEFAULT, DEFAULT_TOML, Overrides, flatten, values_of
from bot.rules.ruleset import Ruleset

# The whole ruleset is a fraction of this. tomllib is slow on long files, and quadratic on dotted keys.
_MOST_CHARACTERS = 40_000
_MOST_DOTS = 1_000
_DEEPEST = 6
_TEXTS = "complications"


def read(text: str) -> Overrides:
    lines = [line if line.strip() and line.lstrip()[0] != "#" else "" for line in text.splitlines()]
    settings = "".join(lines)
    if len(settings) > _MOST_CHARACTERS or settings.count(".") > _MOST_DOTS:
        raise Refusal(
            f"That file has far more in it than the whole ruleset. Start from the one {slash('party rules')} gives."
        )
    try:
        table = tomllib.loads("\n".join(lines).rstrip(), parse_float=str)
    except (RecursionError, ValueError) as error:
        problem = error if isinstance(error, tomllib.TOMLDecodeError) else "a value is too long or nested too deeply"
        raise Refusal(
            f"That file is not valid TOML: {str(problem)[:200]}. {slash('party rules')} gives one to edit."
        ) from None
    if not (overrides := flatten(_lowered(table, _DEEPEST))):
        raise Refusal(f"That file sets no rule. {slash('party rules')} with no file gives you one to edit.")
    _check_fall_damage(overrides)
    return overrides


def write(rules: Ruleset) -> str:
    """The default file, comments and all, with this party's values."""
    values, section, lines = values_of(rules), "", []
    for line in DEFAULT_TOML.splitlines():
        if line.startswith("["):
            section = line.strip("[]")
        elif line and not line.startswith("#"):
            key = line.partition(" = ")[0]
            line = f"{key} = {as_toml(values[f'{section}.{key}'], decimals=key != _TEXTS)}"
        lines.append(line)
    return "\n".join(lines) + "\n"


def as_toml(value: object, *, decimals: bool = True) -> str:
    if isinstance(value, dict):
        pairs = (f"{as_toml(k, decimals=False)} = {as_toml(v, decimals=False)}" for k, v in value.items())
        return "{" + ", ".join(pairs) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(as_toml(item, decimals=decimals) for item in value) + "]"
    if decimals and isinstance(value, str) and re.fullmatch(r"\d+\.\d+", value):
        return value
    return json.dumps(value, ensure_ascii=False)


def _lowered(table: dict[str, object], depth: int) -> dict[str, object]:
    def lower(value: object, depth: int) -> object:
        if depth == 0:
            raise Refusal(
                f"That file is nested more deeply than any rule is. {slash('party rules')} gives one to edit."
            )
        if isinstance(value, dict):
            return _lowered(value, depth - 1)
        if isinstance(value, list):
            return [lower(item, depth - 1) for item in value]
        if isinstance(value, int) and value.bit_length() > 63:
            raise Refusal("That file has a number far beyond what any rule allows.")
        return value.strip().lower() if isinstance(value, str) else value

    return {
        key.lower(): _as_typed(value) if key.lower() == _TEXTS else lower(value, depth) for key, value in table.items()
    }


def _check_fall_damage(overrides: Overrides) -> None:
    """A type or a Flux after these dice would count in /damage, and here would be lost."""
    listed, type = overrides.get("falls.damage"), overrides.get("falls.damage_type", DEFAULT.falls.damage_type)
    for dice in listed[:100] if isinstance(listed, list) else ():
        try:
            amount = amounts.damage(str(dice))
        except Refusal as refusal:
            raise Refusal(f"Impossible value in falls.damage: damage must be dice. {refusal}") from None
        if term := amount.flux or (amount.type != type and amount.type):
            raise Refusal(
                f"In falls.damage, {term.label} after the dice is not supported: falls.damage_type is for every "
                "fall, and a fall has no Flux. If that is only a comment, put a # before it."
            )


def _as_typed(texts: object) -> object:
    listed = texts if isinstance(texts, list) else [texts]
    return [one_line(each) if isinstance(each, str) else None for each in listed]
