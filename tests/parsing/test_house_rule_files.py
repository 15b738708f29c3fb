"""Reading and writing a GM's file of house rules."""

import re

import pytest

from bot.errors import Refusal
from bot.parsing import house_rules
from bot.rules import overrides


def read(toml):
    return overrides.checked(house_rules.read(toml))


def test_a_file_holds_tables_dotted_keys_decimals_and_numbers_as_dice():
    toml = 'attacks.half = 0.25\nfalls.damage = [1, 2, 3, "4d4"]\n[rescue]\nhp = 5'
    assert read(toml) == {"attacks.half": "0.25", "falls.damage": ["1", "2", "3", "4d4"], "rescue.hp": "5"}


def test_the_file_for_the_default_rules_is_the_default_file():
    assert house_rules.write(overrides.DEFAULT) == overrides.DEFAULT_TOML


@pytest.mark.parametrize(
    "line",
    [
        "half = 0.0001",
        'wava = [2, "1/3", 0.25, 1, 0.5, 2]',
        'categories = {physical = ["str", "dex"], mental = [], "sleight of hand" = ["dex"]}',
        r'complications = ["1.5", "A “Storm” \\ \"Wolves\""]',
        'injury_attribute = "1.50"',
    ],
)
def test_a_file_is_written_back_as_it_was_sent(line):
    key = line.partition(" = ")[0]
    sent = re.sub(rf"^{key} = .*", lambda _: line, overrides.DEFAULT_TOML, flags=re.MULTILINE)
    assert line in sent
    assert house_rules.write(overrides.ruleset(read(sent))) == sent


@pytest.mark.parametrize(
    ("toml", "reason"),
    [
        ("rest.heal_percent = 12.5", "expected a whole number"),
        ("flux.table.wava = [1, 1, 1, 1, 1, -1]", "flux.table.wava"),
        ("rescue.fhp_share = 1e5000000", "rescue.fhp_share"),
        ("rescue.fhp_share = nan", "rescue.fhp_share"),
        ('rescue.hp = "1d6 r1"', "“r1” is not supported"),
        ('falls.damage = ["1d6 ivris", "2", "3", "4"]', "Ivris after the dice"),
        ("rescue.dice = " + "9" * 9000, "too long"),
        ("rescue.dice = " + "[" * 9000, "nested too deeply"),
        ("a." * 9000 + "a = 1", "far more in it"),
        ("[rest]\nheal_percent = ", "not valid TOML"),
        ("", "sets no rule"),
    ],
    ids=lambda text: text[:30],
)
def test_a_bad_file_is_refused_with_its_cause(toml, reason):
    with pytest.raises(Refusal, match=reason):
        read(toml)
