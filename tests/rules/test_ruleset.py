"""The standard ruleset's tables, and the bounds within which house rules may change it."""

from fractions import Fraction

import pytest

from bot.errors import Refusal
from bot.rules import overrides
from bot.rules.overrides import DEFAULT
from bot.rules.terms import Flux, WoundKind

IVRIS, WAVA, VOLTIK, FENIL, NIRUM, LUMIR = Flux


@pytest.mark.parametrize(
    ("attack", "doubled", "even"),
    [
        (IVRIS, {FENIL, NIRUM}, VOLTIK),
        (WAVA, {IVRIS, LUMIR}, FENIL),
        (VOLTIK, {WAVA, NIRUM}, IVRIS),
        (FENIL, {VOLTIK, LUMIR}, WAVA),
        (NIRUM, {WAVA, FENIL}, LUMIR),
        (LUMIR, {IVRIS, VOLTIK}, NIRUM),
    ],
)
def test_each_type_is_strong_against_two_even_with_one_and_weak_against_the_rest(attack, doubled, even):
    expected = dict.fromkeys(Flux, Fraction(1, 2)) | dict.fromkeys(doubled, 2) | {even: 1}
    assert {target: DEFAULT.flux.multiplier(attack, target) for target in Flux} == expected


def test_con_treats_an_injury_and_int_a_trauma():
    assert {kind: DEFAULT.treatment.attribute(kind) for kind in WoundKind} == {"injury": "con", "trauma": "int"}


@pytest.mark.parametrize(
    ("key", "fits", "does_not", "reason"),
    [
        ("characters.default_focus", 50, 51, "at most 50"),
        ("characters.revived_hp", 1, 0, "at least 1"),
        ("flux.faces", [*Flux, "wava"], ["wava", *list(Flux)[1:]], "each of the six"),
        ("flux.dice", "declared", "thrown", "no choice"),
        ("wounds.treatments", [4, 4, 4, 4], [1, 2, 3, 5], "at most 4"),
        ("wounds.treatments", [1, 1, 1, 1], [0, 2, 3, 4], "at least 1"),
        ("rescue.hp", "3", "1d", "must be dice"),
        ("rescue.hp", "1d6-9", "6/(1d2-1)", "must be dice"),
        ("rescue.hp", "1d6*166666", "1d6*250000", "must be dice"),
        ("rescue.fhp_share", 1, "1.01", "from 0 to 1"),
        ("rescue.focus_share", 1, "1.01", "from 0 to 1"),
        ("rescue.speed_share", 0, "4/3", "from 0 to 1"),
        ("clock.dawn", 23, 24, "at most 23"),
        ("clock.night_starts_at", 7, 6, "must differ"),
        ("tension.complication_on", 6, 7, "a face of the die"),
        ("tension.complications", ["Wolves"] * 100, ["Wolves"] * 101, "at most 100"),
        ("rest.default_hours", 24, 25, "at most 24"),
        ("rest.block_hours", 1, 0, "at least 1"),
        ("rest.heal_percent", 100, 101, "at most 100"),
        ("treatment.difficulty", [1, 2, 3, 4], [1, 2], "length 4"),
        ("checks.fumble_on", 20, 21, "a face of the die"),
        ("checks.fumble_on", 0, -1, "at least 0"),
        ("falls.heights", [2, 4, 6, "6.5"], [2, 4, 6, 6], "must rise"),
        ("falls.heights", [1, 2, 3, 4], [2, 4, 6], "one length"),
        ("falls.damage", ["1", "2", "3", "4"], ["1", "2", "3", "ouch"], "must be dice"),
        ("falls.down_from", 12, "12.5", "above death_from"),
        ("enemies.hurt_above", 1, "1.1", "hurt_above"),
        ("enemies.hurt_above", "0.25", "0.24", "hurt_above"),
        ("attacks.highest_evade", 20, 21, "at most 20"),
        ("attacks.saved", 20, 21, "at most 20"),
        ("orders.rescue_rolls", 20, 21, "at most 20"),
        ("skills.kept", 20, 21, "at most 20"),
        ("skills.items_kept", 20, 21, "at most 20"),
    ],
)
def test_a_value_that_fits_and_one_that_does_not(key, fits, does_not, reason):
    overrides.checked({key: fits})
    with pytest.raises(Refusal, match=reason):
        overrides.checked({key: does_not})


def test_dice_may_come_to_less_than_0_but_not_to_less_than_any_stat():
    assert overrides.checked({"rescue.hp": "1d2-1000000-1"}) == {"rescue.hp": "1d2-1000000-1"}
    with pytest.raises(Refusal, match="must be dice"):
        overrides.checked({"rescue.hp": "1d2-1000000-2"})
