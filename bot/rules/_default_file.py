"""Reading default.toml, which both the shape of a ruleset and a party's overrides start from."""

import re
import tomllib
from fractions import Fraction
from importlib.resources import files
from typing import Any, TypeVar

import msgspec

T = TypeVar("T")

DEFAULT_TOML = files(__package__).joinpath("default.toml").read_text(encoding="utf-8")
TABLES = tomllib.loads(DEFAULT_TOML, parse_float=str)
# Bounded as text first: Fraction("1e5000000") takes seconds, and Fraction("1/0") raises.
_NUMBER = re.compile(r"\d{1,4}(\.\d{1,4}|/[1-9]\d{0,3})?", re.ASCII)


def convert(table: dict[str, Any], shape: type[T]) -> T:
    return msgspec.convert(table, shape, strict=False, dec_hook=_fraction)


def _fraction(_: type, value: object) -> Fraction:
    if not _NUMBER.fullmatch(str(value)):
        raise ValueError('expected a number from 0 to 9999, such as 2, 1.5 or "1/3"')
    return Fraction(str(value))
