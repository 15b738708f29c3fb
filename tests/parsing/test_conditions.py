"""A condition's name, which may say how long it lasts, and its amounts, which may not."""

import pytest

from bot.errors import Refusal
from bot.parsing import conditions
from bot.rules.overrides import DEFAULT
from bot.rules.state import Duration


@pytest.mark.parametrize(
    ("name", "duration"),
    [
        ("Stunned (2 rounds)", Duration(rounds=2)),
        ("Stunned (2 rounds).", Duration(rounds=2)),
        ("Stunned two rounds", Duration(rounds=2)),
        ("Stunned — 2 rounds", Duration(rounds=2)),
        ("Stunned for three rounds", Duration(rounds=3)),
        ("Stunned this round", Duration(rounds=1)),
        ("Stunned - until noon", Duration(until=12 * 60)),
        ("Stunned til noon", Duration(until=12 * 60)),
        ("Stunned (twenty-four hours)", Duration(minutes=24 * 60)),
    ],
)
def test_a_duration_is_taken_from_the_end_of_a_name(name, duration):
    assert conditions.name_and_duration(name, None, DEFAULT) == ("Stunned", duration)


@pytest.mark.parametrize("name", ["Post-battle", "All-round", "Ready for battle", "Poison 2", "Burning (1d6/round)"])
def test_a_name_that_gives_no_duration_stays_whole(name):
    assert conditions.name_and_duration(name, None, DEFAULT) == (name, None)


@pytest.mark.parametrize(
    "name",
    [
        "Stunned (2 rouds)",
        "Stunned ten minuets",
        "Stunned 1-4 rounds",
        "Stunned 1 – 4 rounds",
        "Stunned 2 or 3 rounds",
        "Stunned (2 rounds, if hit)",
        "Stunned (DC 12, 2 rounds)",
        "Aura 10m",
    ],
)
def test_a_name_that_may_give_a_duration_needs_the_option(name):
    with pytest.raises(Refusal, match="in the lasts option"):
        conditions.name_and_duration(name, None, DEFAULT)
    assert conditions.name_and_duration(name, "3 h", DEFAULT) == (name, Duration(minutes=180))


@pytest.mark.parametrize(("typed", "dice"), [("1d6+2 slashing", "1d6+2"), ("2 per round", "2"), ("1d4/round", "1d4")])
def test_damage_reads_as_a_hit_does_and_may_say_each_round(typed, dice):
    assert conditions.condition("Hex", 0, 0, 0, damage=typed, heal=None, pool=None).damage.dice == dice


@pytest.mark.parametrize(("damage", "heal"), [("2 for 3 rounds", None), (None, "2 every other round")])
def test_an_amount_cannot_say_when(damage, heal):
    with pytest.raises(Refusal, match="can’t say when"):
        conditions.condition("Hex", 0, 0, 0, damage, heal, pool=None)
