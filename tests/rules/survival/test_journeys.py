"""Nights on the road."""

import pytest

from bot.rules.state import Battle, Clock, Limit, Skill
from bot.rules.survival import journeys, rest
from bot.rules.survival.nights import MissedTheRest, Rested
from bot.rules.table import house_rules
from tests.rules.tabletop import Tabletop, hero, wound

HOUR, DAY = 60, 24 * 60


@pytest.mark.parametrize(
    ("hour", "hours", "wait", "camps"),
    [
        (8, 15, 13, []),
        (8, 16, 13, [3]),
        (8, 24, 13, [9]),
        (8, 42, 13, [9, 5]),
        (8, 42.5, 13, [9, 5]),
        (8, 72, 13, [9, 9, 9]),
        (23, 24, 0, [9]),
        (3, 3, 0, [3]),
        (4, 12, 17, []),
        (4, 24, 17, [7]),
    ],
)
def test_a_night_counts_if_a_block_of_it_is_covered(hour, hours, wait, camps):
    assert journeys.nights_within(Clock(1, hour * HOUR), hours * HOUR, Tabletop().rules) == (wait * HOUR, camps)


@pytest.mark.parametrize(
    ("fields", "nights"),
    [
        ({}, 0),
        ({"hp": 4}, 3),
        ({"hp": 0}, 0),
        ({"wounds": (wound("minor"),), "attempts": 1}, 3),
        ({"wounds": (wound("critical"),)}, 3),
        ({"hp": 4, "away": True}, 0),
        ({"hp": 4, "without_sleep": True}, 0),
        ({"wounds": (wound("minor"),)}, 3),
        ({"wounds": (wound("critical"),), "attempts": 1}, 0),
        ({"hungry_minutes": DAY}, 3),
        ({"hungry_minutes": DAY, "without_food": True}, 0),
        ({"knows": (Skill(name="Nova", dice="1", limit=Limit("rest"), uses_left=0),)}, 3),
        ({"knows": (Skill(name="Nova", dice="1", limit=Limit("day"), uses_left=0),)}, 0),
    ],
)
def test_the_gm_is_asked_only_if_a_rest_would_help_someone(fields, nights):
    assert journeys.nights_to_ask_about(Tabletop(hero(**fields)).party, 3 * DAY) == nights
    assert journeys.nights_to_ask_about(Tabletop(hero(**fields), battle=Battle()).party, 3 * DAY) == 0


@pytest.mark.parametrize(
    ("hours", "hp", "clock"),
    [(72, 18, Clock(4, 8 * HOUR)), (42, 4 + 5 + 1, Clock(2, 2 * HOUR)), (66, 4 + 5 + 5 + 1, Clock(3, 2 * HOUR))],
)
def test_camps_heal_and_the_time_left_over_passes(hours, hp, clock):
    table = Tabletop(hero("Oren", hp=4, max_hp=18), hero(hp=4, without_sleep=True), hero("Mira", hp=4, away=True))
    journeys.travel(table, hours * HOUR, danger=0)
    assert (table["Oren"].hp, table["Kael"].hp, table["Mira"].hp, table.scene.clock) == (hp, 4, 4, clock)
    assert table["Kael"].sleepless_minutes == hours * HOUR
    assert [step.names for step in table.told(MissedTheRest)] == [("Mira",)]


def test_a_complication_pauses_a_journey_which_then_arrives_on_time():
    table = Tabletop(hero(hp=4), dice=[2, 2, 2, 2, 1, *[2] * 4])
    journeys.travel(table, 3 * DAY, danger=1)
    assert (table.scene.clock, table["Kael"].hp) == (Clock(2, 0), 12)
    rest.resume(table, table.scene.rest)
    assert (table.scene.clock, table.scene.rest, table["Kael"].hp) == (Clock(4, 8 * HOUR), None, 20)
    assert [(step.dice, step.minutes_to_arrival) for step in table.told(Rested)] == [(9, 32 * HOUR), (4, 0)]


def test_past_thirty_nights_only_the_first_thirty_are_camps():
    table = Tabletop(hero(hp=1, max_hp=1000), house_rules={"rest.heal_percent": 1})
    journeys.travel(table, 40 * DAY, danger=0)
    assert (table["Kael"].hp, table.scene.clock) == (1 + 30 * 30, Clock(41, 8 * HOUR))


def test_an_inn_feeds_only_its_guests():
    table = Tabletop(hero(), hero("Mira"), hero("Oren"), rations=5)
    rest.begin(table, rest.plan(table.rules, inn=True, nights=3), [table["Mira"].id, table["Oren"].id], 13 * HOUR)
    assert table.scene.rations == 0
    assert [each.without_food for each in table.party.characters] == [False, False, True]


def test_a_paused_night_ends_on_time_though_the_length_of_a_block_has_changed():
    table = Tabletop(hero(hp=4), dice=[2, 2, 1, 2, 2, 2, 2, 2, 2])
    rest.begin(table, rest.plan(table.rules, danger=1))
    house_rules.adopt(table, {"rest.block_hours": 1})
    rest.resume(table, table.scene.rest)
    assert table.scene.clock == Clock(1, 17 * HOUR)
