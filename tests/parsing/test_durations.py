"""Lengths of time."""

import re

import pytest

from bot.errors import Refusal
from bot.parsing import durations
from bot.rules.overrides import DEFAULT
from bot.rules.state import Duration

SPELLINGS = {
    Duration(rounds=1): ["end of round"],
    Duration(rounds=2): ["two rounds", "until the end of the next round", "until the end of its next turn"],
    Duration(battle=True): ["rest of the fight"],
    Duration(minutes=30): ["half an hour", "a half-hour"],
    Duration(minutes=45): ["forty-five minutes"],
    Duration(minutes=90): ["90 min", "1.5 hours", "1,5 h", "1h30", "1 hour and 30 minutes", "an hour and a half"],
    Duration(minutes=120): ["two hours"],
    Duration(minutes=150): ["two and a half hours"],
    Duration(minutes=180): ["3h", "3 H", "3 hours", "180m"],
    Duration(minutes=28 * 60): ["1d 4 h", "1d4h"],
    Duration(minutes=52 * 60): ["2d 4h", "2 days, 4 hours", "2d4h"],
    Duration(minutes=7 * 24 * 60): ["1 week", "a week", "7d"],
    Duration(until=6 * 60): ["until dawn"],
    Duration(until=12 * 60): ["until noon", "’til noon"],
    Duration(dice="1d4", rounds=1): ["1d4 rounds"],
    Duration(dice="1d4", minutes=60): ["1d4 hours"],
    Duration(dice="(1d4)", minutes=60): ["(1d4) h"],
    Duration(dice="1d6*10", minutes=1): ["1d6 x 10 min"],
}


@pytest.mark.parametrize(("duration", "spellings"), SPELLINGS.items())
def test_each_spelling_gives_the_same_duration(duration, spellings):
    assert [durations.read(typed, DEFAULT) for typed in spellings] == [duration] * len(spellings)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("3", "Add a unit"),
        ("2d 4", "length of time"),
        ("0h", "less than a minute"),
        ("1d4 h", "Write (1d4) h, or 1d 4 h"),
        ("2d30 min", "dice, or days"),
        ("1-4 hours", "Write 1d4"),
        ("until healed", "until removed"),
    ],
)
def test_a_refusal_names_the_cause(typed, cause):
    with pytest.raises(Refusal, match=re.escape(cause)):
        durations.read(typed, DEFAULT)
