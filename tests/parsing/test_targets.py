"""Finding one creature by its name."""

import pytest

from bot.errors import Refusal
from bot.parsing import targets
from tests.rules.tabletop import hero

PARTY = [hero(name) for name in ("Ka'el", "Zoë", "Кира", "Dan", "Daniel", "Old Marrow")]


@pytest.mark.parametrize(
    ("spellings", "name"),
    [
        (["Ka’el", "ka'el", "  ka'el ", "ka"], "Ka'el"),
        (["zoe", "ZOË", "Zoe\u0308"], "Zoë"),
        (["Кира", "кира"], "Кира"),
        (["Dan", "dan"], "Dan"),
        (["marrow", "old  marrow", "mar"], "Old Marrow"),
    ],
)
def test_each_spelling_finds_the_same_creature(spellings, name):
    assert [targets.find(typed, PARTY).name for typed in spellings] == [name] * len(spellings)


@pytest.mark.parametrize(
    ("name", "typed"),
    [("Zoë", "zoe"), ("Nguyễn", "nguyen"), ("Алёна", "алена"), ("Ελένη", "ελενη"), ("ガイ", "ｶﾞｲ"), ("דָּוִד", "דוד")],
)
def test_an_accent_may_be_left_out(name, typed):
    assert targets.find(typed, [hero("Kael"), hero(name)]).name == name


@pytest.mark.parametrize(("one", "other"), [("ガイ", "カイ"), ("Майя", "Маия"), ("ไม้", "ไม่"), ("पर्त", "परत")])
def test_a_mark_that_makes_another_letter_makes_another_name(one, other):
    both = [hero(one), hero(other)]
    assert [targets.find(typed, both).name for typed in (one, other)] == [one, other]


@pytest.mark.parametrize(("typed", "cause"), [("Da", "Dan or Daniel"), ("arrow", "nobody called")])
def test_a_refusal_names_the_cause(typed, cause):
    with pytest.raises(Refusal, match=cause):
        targets.find(typed, PARTY)
