"""Laying a party's own values over the standard ruleset."""

import random
from fractions import Fraction

import pytest

from bot.errors import Refusal
from bot.rules import overrides
from bot.rules.overrides import DEFAULT


def refusal(values):
    with pytest.raises(Refusal) as refused:
        overrides.checked(values)
    return str(refused.value)


def test_tables_flatten_to_dotted_keys_but_for_the_categories_that_a_gm_names():
    nested = {"flux": {"dice": "declared", "table": {"wava": [1]}}, "wounds": {"categories": {"body": ["dex"]}}}
    assert overrides.flatten(nested) == {
        "flux.dice": "declared",
        "flux.table.wava": [1],
        "wounds.categories": {"body": ["dex"]},
    }


def test_a_ruleset_has_the_values_given_and_the_standard_ones_for_the_rest():
    rules = overrides.ruleset({"rest.heal_percent": 15, "wounds.categories": {"body": ["dex"]}})
    assert (rules.rest.heal_percent, rules.rest.inn_heal_percent) == (15, 20)
    assert rules.wounds.categories["body"] == ("dex",)
    assert overrides.ruleset({}).rest.heal_percent == 10


def test_only_the_values_that_differ_are_stored():
    given = {"rest.heal_percent": 15, "rest.inn_heal_percent": 20, "attacks.half": "1/2"}
    assert overrides.checked(given) == {"rest.heal_percent": 15}
    assert overrides.checked(overrides.values_of(DEFAULT)) == {}


@pytest.mark.parametrize(
    ("written", "stored", "value"),
    [
        (2, 2, 2),
        ("4/2", 2, 2),
        ("1.5", "1.5", Fraction(3, 2)),
        ("1/3", "1/3", Fraction(1, 3)),
        ("1/16", "0.0625", Fraction(1, 16)),
        ("1/32", "1/32", Fraction(1, 32)),
        ("9999", 9999, 9999),
    ],
)
def test_a_multiplier_is_a_decimal_or_a_fraction_and_stays_exact(written, stored, value):
    assert overrides.checked({"attacks.half": written}) == {"attacks.half": stored}
    assert overrides.ruleset({"attacks.half": stored}).attacks.half == value


def test_any_fraction_comes_back_from_its_stored_form():
    rng = random.Random(1)
    for _ in range(30):
        above, below = rng.randint(0, 9999), rng.choice([1, 3, 7, 8, 20, 64, 625, 9999])
        stored = overrides.checked({"attacks.half": f"{above}/{below}"})
        assert overrides.ruleset(stored).attacks.half == Fraction(above, below)
        assert overrides.checked(stored) == stored


@pytest.mark.parametrize("written", [-1, 10_000, "1/0", "1e5000000", "nan", "half", True])
def test_any_other_multiplier_is_refused(written):
    assert "attacks.half: expected a number" in refusal({"attacks.half": written})


def test_a_plain_number_is_dice_too():
    stored = overrides.checked({"rescue.hp": 3, "falls.damage": [1, "2d6", 3, 4]})
    assert stored == {"rescue.hp": "3", "falls.damage": ["1", "2d6", "3", "4"]}
    assert "expected text" in refusal({"rescue.hp": True})


@pytest.mark.parametrize(
    ("key", "nearest"),
    [
        ("rest.heal_percnt", "rest.heal_percent"),
        ("heal_percent", "rest.heal_percent"),
        ("rest.dawn", "clock.dawn"),
        ("flux.tables.wava", "flux.table.wava"),
        ("check.die", "checks.die"),
    ],
)
def test_an_unknown_rule_is_refused_with_the_nearest(key, nearest):
    assert f"nearest is {nearest}." in refusal({key: 3})


def test_ten_unknown_rules_are_named_at_most():
    assert refusal(dict.fromkeys("abcdefghijk", 1)).count("no rule") == 10


@pytest.mark.parametrize(
    ("key", "value", "problem", "comment"),
    [
        ("rest.heal_percent", 300, "a whole number of at most 100", "Percent of max HP"),
        ("checks.die", "big", "a whole number", "Sides of the check die"),
        ("flux.effectiveness", "maybe", "true or false", "affinities and typed armor"),
        ("tension.roll", "two dice", "no choice called", "one Tension Roll"),
        ("treatment.difficulty", 18, "a list", "The total to meet"),
        ("wounds.speed_loss", [1, 1, 2, -3], "at least 0", "Speed lost"),
    ],
)
def test_an_impossible_value_is_refused_with_its_key_its_fault_and_its_comment(key, value, problem, comment):
    fault, explanation = refusal({key: value}).splitlines()
    assert f"in {key}:" in fault
    assert problem in fault
    assert comment in explanation


def test_words_that_might_change_a_roll_are_refused():
    assert "must be dice" in refusal({"rescue.hp": "1d4 twice"})
