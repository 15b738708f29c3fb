"""The clock, fatigue, falls and checks."""

from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.errors import Refusal
from bot.rules import checks, clock, falls, fatigue, healing, rescue, stats
from bot.rules.fatigue import Marks
from bot.rules.state import Clock
from bot.rules.terms import Effect, Flux, Pool
from tests.rules.tabletop import Tabletop, flat, hero, wound

HOUR, DAY = 60, 24 * 60


def lost_in_the_desert(*others, **fields):
    return Tabletop(hero(**{"without_food": True, "without_sleep": True} | fields), *others)


def penalty(table):
    return stats.fatigue(table["Kael"], table.rules)


@pytest.mark.parametrize(
    ("minutes", "shown"),
    [
        (16 * HOUR, "Night 1, 00:00"),
        (22 * HOUR - 1, "Night 1, 05:59"),
        (22 * HOUR, "Day 2, 06:00"),
        (365 * DAY, "Day 366, 08:00"),
    ],
)
def test_the_day_turns_at_six(minutes, shown):
    table = Tabletop()
    clock.pass_time(table, minutes)
    assert str(table.scene.clock) == shown


@pytest.mark.parametrize(
    ("minutes", "sheet", "fhp"),
    [(DAY - 1, {}, 5), (DAY, {}, 0), (9 * DAY, {"refreshes_fhp": True}, 5), (9 * DAY, {"away": True}, 5)],
)
def test_fhp_fades_after_a_day(minutes, sheet, fhp):
    table = Tabletop(hero(fhp=5, **sheet))
    clock.pass_time(table, minutes)
    assert table["Kael"].fhp == fhp


@pytest.mark.parametrize(("refill", "fhp"), [(1, 5), (0, 0)])
def test_a_refill_of_one_restarts_the_day_even_at_full(refill, fhp):
    table = Tabletop(hero(fhp=5))
    clock.pass_time(table, 20 * HOUR)
    healing.heal(table, [table["Kael"]], Pool.FHP, flat(refill))
    clock.pass_time(table, 20 * HOUR)
    assert table["Kael"].fhp == fhp


@pytest.mark.parametrize(
    ("minutes", "expected", "status"),
    [
        (DAY - 1, 0, "ok"),
        (DAY, -2, "ok"),
        (48 * HOUR, -4, "ok"),
        (71 * HOUR, -4, "ok"),
        (72 * HOUR, -6, "ok"),
        (120 * HOUR - 1, -8, "ok"),
        (120 * HOUR, -10, "exhausted"),
    ],
)
def test_going_without_food_and_sleep(minutes, expected, status):
    table = lost_in_the_desert()
    clock.pass_time(table, minutes)
    assert (penalty(table), table["Kael"].status, table["Kael"].hp, table["Kael"].wounds) == (expected, status, 20, ())


@pytest.mark.parametrize(("days", "status"), [(9, "ok"), (10, "exhausted")])
def test_exhaustion_comes_at_minus_ten(days, status):
    table = Tabletop(hero())
    fatigue.mark(table, table["Kael"], Marks(hungry_days=days))
    assert (penalty(table), table["Kael"].status) == (-days, status)


@pytest.mark.parametrize(("hours", "status"), [(71, "exhausted"), (72, "dead")])
def test_the_clock_stops_for_a_collapse_and_death_comes_three_days_on(hours, status):
    table = lost_in_the_desert()
    clock.pass_time(table, 200 * HOUR)
    assert (table.scene.clock, table.steps[0].minutes_left) == (Clock(6, 8 * HOUR), 80 * HOUR)
    clock.pass_time(table, hours * HOUR)
    assert (table["Kael"].status, penalty(table)) == (status, -10)


@pytest.mark.parametrize("care", [Marks(care=True), Marks(food=True)])
def test_care_stops_and_resets_the_count_until_it_is_withdrawn(care):
    table = lost_in_the_desert()
    clock.pass_time(table, 120 * HOUR)
    clock.pass_time(table, 71 * HOUR)
    fatigue.mark(table, table["Kael"], care)
    clock.pass_time(table, 30 * DAY)
    fatigue.mark(table, table["Kael"], Marks(care=False))
    assert fatigue.minutes_to_live(table["Kael"], table.rules) == 72 * HOUR


def test_care_is_only_for_the_exhausted_and_flux_dice_do_not_wake_them():
    table = lost_in_the_desert(hero("Mira"))
    with pytest.raises(Refusal, match="not exhausted"):
        fatigue.give_care(table, table["Mira"], table["Kael"])
    clock.pass_time(table, 120 * HOUR)
    with pytest.raises(Refusal, match="Exhaustion takes food"):
        rescue.give(table, table["Mira"], table["Kael"], Flux.FENIL)


def test_lifting_a_mark_drops_the_unfinished_day():
    table = lost_in_the_desert(without_sleep=False)
    clock.pass_time(table, 47 * HOUR)
    fatigue.mark(table, table["Kael"], Marks(food=True))
    fatigue.mark(table, table["Kael"], Marks(food=False))
    clock.pass_time(table, 23 * HOUR)
    assert penalty(table) == -1


def test_setting_the_clock_has_no_effect_on_anyone():
    table = lost_in_the_desert(fhp=5)
    before = table.party.characters
    clock.set_clock(table, 40, 0)
    assert (table.scene.clock, table.party.characters) == (Clock(40, 0), before)


travellers = st.builds(
    hero,
    fhp=st.integers(0, 5),
    fhp_age_minutes=st.integers(0, DAY - 1),
    without_food=st.booleans(),
    without_sleep=st.booleans(),
    hungry_minutes=st.integers(0, 5 * DAY - 1),
    sleepless_minutes=st.integers(0, 5 * DAY - 1),
    away=st.booleans(),
)


@given(st.lists(travellers, min_size=1, max_size=4), st.lists(st.integers(1, 4 * DAY), min_size=2, max_size=8))
def test_time_split_any_way_gives_the_same_state(party, stretches):
    def after(spans):
        table = Tabletop(*(replace(each, name=f"Hero {number}") for number, each in enumerate(party)))
        for minutes in spans:
            while minutes:
                minutes = clock.run(table, minutes)
        return table.party

    assert after(stretches) == after([sum(stretches)])


@pytest.mark.parametrize(
    ("metres", "dice", "status"),
    [
        ("1.99", 0, "ok"),
        ("2", 1, "ok"),
        ("3.99", 1, "ok"),
        ("4", 2, "ok"),
        ("5.99", 2, "ok"),
        ("6", 3, "ok"),
        ("7.99", 3, "ok"),
        ("8", 4, "ok"),
        ("9.99", 4, "ok"),
        ("10", 0, "down"),
        ("11.99", 0, "down"),
        ("12", 0, "dead"),
    ],
)
def test_a_fall(metres, dice, status):
    table = Tabletop(hero(hp=30, defense=9), dice=[2] * 4)
    falls.fall(table, [table["Kael"]], falls.Height(Fraction(metres)))
    assert (table.dice.rolled, table["Kael"].status) == ([6] * dice, status)
    assert table["Kael"].hp == (30 - 2 * dice if status == "ok" else 0)


def test_each_faller_has_a_roll_of_their_own():
    table = Tabletop(hero(), hero("Mira"), dice=[1, 6])
    falls.fall(table, table.party.characters, falls.Height(Fraction(2)))
    assert (table["Kael"].hp, table["Mira"].hp) == (19, 14)


def test_a_ten_metre_fall_leaves_thp_and_fhp_and_wounds_only_those_still_standing():
    table = Tabletop(hero(fhp=5, thp=3), hero("Mira", hp=0))
    falls.fall(table, table.party.characters, falls.Height(Fraction(10)))
    assert (table.pools(), len(table["Kael"].wounds), table["Mira"].wounds) == ((3, 5, 0), 1, ())


@pytest.mark.parametrize(
    ("face", "succeeded", "fumble"), [(1, False, True), (2, False, False), (11, False, False), (12, True, False)]
)
def test_a_check_adds_attribute_and_bonus_and_loses_fatigue_and_wounds(face, succeeded, fumble):
    sprained = wound("minor", Effect.ATTRIBUTE, "DEX")
    table = Tabletop(hero(attributes={"DEX": 3}, wounds=(sprained,), hungry_minutes=2 * DAY), dice=[face])
    checks.check(table, table["Kael"], "dex", difficulty=12, bonus=1)
    (check,) = table.steps
    assert (check.total, check.succeeded, check.fumble) == (face, succeeded, fumble)
    assert len(table["Kael"].wounds) == 1
