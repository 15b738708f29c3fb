"""The attributes of a sheet."""

import pytest

from bot.errors import Refusal
from bot.parsing import sheets


@pytest.mark.parametrize("typed", ["DEX +3, STR -1", "dex 3 str −1", "Str: -1; Dex: +3"])
def test_each_spelling_gives_the_same_attributes(typed):
    assert sheets.attributes(typed) == {"DEX": 3, "STR": -1}


@pytest.mark.parametrize(
    ("typed", "changes"), [("STR +2, DEX none", {"STR": 2, "DEX": None}), ("dex: None", {"DEX": None}), ("none", {})]
)
def test_none_removes_one_attribute_or_all(typed, changes):
    assert sheets.attributes(typed) == changes


@pytest.mark.parametrize(("typed", "cause"), [("DEX", "as attributes"), ("DEX 1, dex 2", "twice")])
def test_a_refusal_names_the_cause(typed, cause):
    with pytest.raises(Refusal, match=cause):
        sheets.attributes(typed)
