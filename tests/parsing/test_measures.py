"""Heights and hours of the day."""

from fractions import Fraction

import pytest

from bot.errors import Refusal
from bot.parsing import measures
from bot.rules.overrides import DEFAULT


@pytest.mark.parametrize(
    ("spellings", "metres"),
    [
        (["8", "8m", "8 metres", "8 M", " 8 meters "], 8),
        (["7.5", "7,5", "7.50 m"], Fraction(15, 2)),
        (["30 ft", "30ft", "30 feet", "30'"], Fraction("9.144")),
    ],
)
def test_each_spelling_gives_the_same_height(spellings, metres):
    assert [measures.height(typed).metres for typed in spellings] == [metres] * len(spellings)


@pytest.mark.parametrize(
    ("typed", "cause"), [("high", "as a height"), ("-3", "as a height"), ("1,500", "could be 1500 or 1.500")]
)
def test_an_unclear_height_is_refused(typed, cause):
    with pytest.raises(Refusal, match=cause):
        measures.height(typed)


@pytest.mark.parametrize(
    ("spellings", "time"),
    [
        (["midnight", "12am", "0", "24:00"], (0, 0)),
        (["dawn", "Morning", "6am", "06:00"], (6, 0)),
        (["noon", "12pm", "12"], (12, 0)),
        (["18:00", "6pm", "6 PM", "18", "dusk", "18.00", "1800"], (18, 0)),
        (["nightfall"], (21, 0)),
        (["23:59", "11:59pm"], (23, 59)),
    ],
)
def test_each_spelling_gives_the_same_hour(spellings, time):
    assert [divmod(measures.hour(typed, DEFAULT), 60) for typed in spellings] == [time] * len(spellings)


@pytest.mark.parametrize("typed", ["25:00", "13pm"])
def test_an_hour_that_no_clock_shows_is_refused(typed):
    with pytest.raises(Refusal, match="as an hour"):
        measures.hour(typed, DEFAULT)
