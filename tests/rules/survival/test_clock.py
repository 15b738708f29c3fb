import random

import pytest

from bot.actions.clock import PassUntil
from bot.errors import Refusal
from bot.rules import healing, stats
from bot.rules.health.death import Died
from bot.rules.overrides import DEFAULT
from bot.rules.state import Camp, Condition, Duration, Rest
from bot.rules.survival import clock
from bot.rules.survival.fatigue import Exhausted
from bot.rules.terms import Pool
from tests.rules.survival.camping import DAY, HOUR, at, exhausted, starving
from tests.rules.tabletop import Tabletop, flat, foe, hero


def lost_in_the_desert(**fields):
    return Tabletop(hero(without_food=True, without_sleep=True, **fields))


def ward(minutes):
    return Condition(name="Ward", lasts=Duration(minutes=minutes))


@pytest.mark.parametrize(
    ("minutes", "shown"),
    [
        (0, "Day 1, 08:00"),
        (16 * HOUR, "Night 1, 00:00"),
        (22 * HOUR - 1, "Night 1, 05:59"),
        (22 * HOUR, "Day 2, 06:00"),
        (41 * HOUR, "Night 2, 01:00"),
        (365 * DAY, "Day 366, 08:00"),
    ],
)
def test_the_day_turns_at_six(minutes, shown):
    table = Tabletop()
    clock.pass_time(table, minutes)
    assert str(table.scene.clock) == shown


def test_a_house_rule_turns_the_day_at_midnight():
    table = Tabletop(house_rules={"clock.day_turns_at": 0})
    clock.pass_time(table, 16 * HOUR)
    assert str(table.scene.clock) == "Day 2, 00:00"


def test_the_time_that_passed_is_told_before_what_it_did():
    table = Tabletop(hero(fhp=5))
    clock.pass_time(table, 30 * HOUR, flat(30))
    assert table.scene.clock == at(2, 14)
    passed, faded = table.steps
    assert (passed.start, passed.end, passed.minutes, passed.minutes_left) == (at(1, 8), at(2, 14), 1800, 0)
    assert passed.rolled.total == 30
    assert (faded.name, faded.lost, faded.at) == ("Kael", 5, at(2, 8))


@pytest.mark.parametrize(("hour", "then"), [(18, at(1, 18)), (2, at(1, 2)), (6, at(2, 6)), (8, at(2, 8))])
def test_passing_time_until_an_hour_goes_to_the_next_time_the_clock_shows_it(hour, then):
    table = Tabletop()
    PassUntil(hour * HOUR).apply(table)
    assert table.scene.clock == then


@pytest.mark.parametrize(
    ("hour", "days_ahead", "hours"),
    [(6, 0, 15), (20, 0, 1), (21, 0, 0), (2, 0, 0), (5, 0, 0), (8, 1, 37), (2, 1, 19), (22, 2, 47)],
)
def test_night_falls_at_nine(hour, days_ahead, hours):
    assert clock.minutes_to_nightfall(at(1, hour), DEFAULT, days_ahead) == hours * HOUR


def test_setting_the_clock_has_no_effect_on_anyone():
    table = lost_in_the_desert(fhp=5)
    before = table.party.characters
    clock.set_clock(table, 40, 0)
    assert (table.scene.clock, table.party.characters) == (at(40, 0), before)
    (step,) = table.steps
    assert (step.before, step.after) == (at(1, 8), at(40, 0))


def test_no_more_than_a_year_passes_at_once():
    with pytest.raises(Refusal, match="365 days"):
        clock.pass_time(Tabletop(), 365 * DAY + 1)


def test_the_calendar_has_a_first_day_and_a_last():
    table = Tabletop(clock=at(10**12, 8))
    clock.pass_time(table, 22 * HOUR - 1)
    assert table.scene.clock == at(10**12, 5, 59)
    with pytest.raises(Refusal, match="calendar ends"):
        clock.pass_time(table, 1)
    with pytest.raises(Refusal, match="from 1"):
        clock.set_clock(table, 0, 0)


@pytest.mark.parametrize(("move", "to"), [(clock.pass_time, [60]), (clock.set_clock, [2, 0])])
def test_a_paused_rest_holds_the_clock(move, to):
    with pytest.raises(Refusal, match="paused"):
        move(Tabletop(rest=Rest(camp=Camp(hours=9), day=1)), *to)


@pytest.mark.parametrize(
    ("minutes", "sheet", "fhp"),
    [
        (DAY - 1, {}, 5),
        (DAY, {}, 0),
        (4 * HOUR - 1, {"fhp_age_minutes": 20 * HOUR}, 5),
        (4 * HOUR, {"fhp_age_minutes": 20 * HOUR}, 0),
        (9 * DAY, {"refreshes_fhp": True}, 5),
        (9 * DAY, {"away": True}, 5),
    ],
)
def test_fhp_fades_after_a_day_and_thp_does_not(minutes, sheet, fhp):
    table = Tabletop(hero(fhp=5, thp=3, **sheet))
    clock.pass_time(table, minutes)
    assert table.pools() == (3, fhp, 20)


@pytest.mark.parametrize(("refill", "fhp"), [(1, 5), (0, 0)])
def test_a_refill_of_one_restarts_the_day_even_at_full(refill, fhp):
    table = Tabletop(hero(fhp=5))
    clock.pass_time(table, 20 * HOUR)
    healing.heal(table, [table["Kael"]], Pool.FHP, flat(refill))
    clock.pass_time(table, 20 * HOUR)
    assert table["Kael"].fhp == fhp


@pytest.mark.parametrize(
    ("sheet", "minutes"),
    [
        ({"fhp": 5}, 120),
        ({"fhp": 5, "fhp_age_minutes": 45}, 75),
        ({"fhp": 5, "fhp_age_minutes": 500}, 0),
        ({"fhp": 5, "refreshes_fhp": True}, None),
        ({"fhp": 0}, None),
    ],
)
def test_the_minutes_left_to_fhp_that_a_house_rule_fades_in_two_hours(sheet, minutes):
    rules = Tabletop(house_rules={"characters.fhp_fades_after_hours": 2}).rules
    assert clock.minutes_to_fade(hero(**sheet), rules) == minutes


def test_time_passes_over_the_away_and_the_dead():
    hungry = {"without_food": True, "conditions": (ward(30),)}
    table = Tabletop(hero(away=True, **hungry), hero("Mira", hp=0, dead=True, without_food=True))
    before = table.party.characters
    clock.pass_time(table, 20 * DAY)
    assert table.party.characters == before


def test_conditions_run_out_with_the_clock_and_an_enemy_keeps_its_fhp():
    table = Tabletop(hero(conditions=(ward(DAY + 1),)), foe(fhp=5, conditions=(ward(DAY),)))
    clock.pass_time(table, DAY)
    assert (table["Ogre"].conditions, table["Ogre"].fhp) == ((), 5)
    assert table["Kael"].conditions == (ward(1),)


@pytest.mark.parametrize(
    ("minutes", "penalty", "status"),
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
def test_going_without_food_and_sleep_costs_neither_hp_nor_a_wound(minutes, penalty, status):
    table = lost_in_the_desert()
    clock.pass_time(table, minutes)
    kael = table["Kael"]
    assert (stats.fatigue(kael, DEFAULT), kael.status, kael.hp, kael.wounds) == (penalty, status, 20, ())


def test_each_point_of_fatigue_is_told_in_the_order_of_time():
    table = Tabletop(hero(without_food=True), hero("Mira", without_sleep=True, sleepless_minutes=20 * HOUR))
    clock.pass_time(table, 30 * HOUR)
    assert (table["Kael"].hungry_minutes, table["Mira"].sleepless_minutes) == (30 * HOUR, 50 * HOUR)
    assert [(step.name, step.penalty, step.at) for step in table.told(clock.Tired)] == [
        ("Mira", -1, at(1, 12)),
        ("Kael", -1, at(2, 8)),
        ("Mira", -2, at(2, 12)),
    ]


def test_a_collapse_halts_the_clock_for_everyone_and_tells_the_time_that_remains():
    table = Tabletop(hero("Mira", without_food=True), starving(collapses_in=2 * HOUR), hero("Oren", fhp=5))
    clock.pass_time(table, 30 * HOUR)
    assert (table["Kael"].status, table.scene.clock) == ("exhausted", at(1, 10))
    assert (table["Mira"].hungry_minutes, table["Oren"].fhp_age_minutes) == (2 * HOUR, 2 * HOUR)
    passed, collapse = table.steps
    assert (passed.minutes, passed.minutes_left, collapse.at) == (2 * HOUR, 28 * HOUR, at(1, 10))


def test_two_who_are_due_to_collapse_at_once_both_do():
    table = Tabletop(starving(collapses_in=HOUR), starving("Mira", collapses_in=HOUR))
    assert clock.run(table, 3 * HOUR) == 2 * HOUR
    assert [step.name for step in table.told(Exhausted)] == ["Kael", "Mira"]


@pytest.mark.parametrize(("minutes", "status"), [(72 * HOUR - 1, "exhausted"), (72 * HOUR, "dead")])
def test_death_comes_three_days_after_a_collapse_and_the_days_without_stop_counting(minutes, status):
    table = lost_in_the_desert()
    clock.pass_time(table, 200 * HOUR)
    assert table.scene.clock == at(6, 8)
    clock.pass_time(table, minutes)
    kael = table["Kael"]
    assert (kael.status, kael.hungry_minutes, kael.sleepless_minutes) == (status, 5 * DAY, 5 * DAY)


@pytest.mark.parametrize(("options", "then"), [({}, at(1, 13)), ({"stop_at_death": True}, at(1, 9))])
def test_a_death_halts_the_clock_only_if_it_is_asked_to(options, then):
    table = Tabletop(exhausted(uncared=71 * HOUR))
    clock.run(table, 5 * HOUR, **options)
    assert (table["Kael"].status, table.scene.clock) == ("dead", then)
    assert [step.at for step in table.told(Died)] == [at(1, 9)]


@pytest.mark.parametrize(("resting", "sleepless"), [(True, 0), (False, HOUR)])
def test_sleeplessness_pauses_only_for_those_who_rest(resting, sleepless):
    table = Tabletop(hero(without_sleep=True, blocks_this_rest=0), hero("Watch", without_sleep=True))
    clock.run(table, HOUR, resting=resting)
    assert (table["Kael"].sleepless_minutes, table["Watch"].sleepless_minutes) == (sleepless, HOUR)


@pytest.mark.parametrize(
    ("at_an_inn", "blocks", "left", "cared_for"), [(True, 0, 0, True), (True, None, 60, False), (False, 0, 60, False)]
)
def test_only_a_guest_at_an_inn_collapses_without_halting_the_clock(at_an_inn, blocks, left, cared_for):
    table = Tabletop(hero(without_sleep=True, sleepless_minutes=10 * DAY - HOUR, blocks_this_rest=blocks))
    assert clock.run(table, 2 * HOUR, at_an_inn=at_an_inn) == left
    assert table["Kael"].exhaustion.cared_for is cared_for


@pytest.mark.parametrize(("minutes", "rations"), [(22 * HOUR - 1, 9), (22 * HOUR, 8), (3 * DAY, 6)])
def test_a_ration_is_eaten_as_each_day_starts(minutes, rations):
    table = Tabletop(hero(), rations=9)
    clock.pass_time(table, minutes)
    assert table.scene.rations == rations


@pytest.mark.parametrize(("collapses_in", "rations"), [(22 * HOUR - 1, 9), (22 * HOUR, 8)])
def test_a_collapse_that_halts_the_clock_before_the_day_starts_puts_off_the_meal(collapses_in, rations):
    table = Tabletop(hero("Mira"), starving(collapses_in=collapses_in), rations=9)
    clock.pass_time(table, 3 * DAY)
    assert table.scene.rations == rations


def traveller(chance, name):
    return hero(
        name,
        fhp=chance.randint(0, 5),
        fhp_age_minutes=chance.randrange(DAY),
        without_food=chance.random() < 0.5,
        without_sleep=chance.random() < 0.5,
        hungry_minutes=chance.randrange(5 * DAY),
        sleepless_minutes=chance.randrange(5 * DAY),
        away=chance.random() < 0.2,
        conditions=(ward(chance.randint(1, 9 * DAY)),),
    )


@pytest.mark.parametrize("seed", range(20))
def test_how_time_is_divided_makes_no_difference(seed):
    chance = random.Random(seed)
    party = [traveller(chance, name) for name in ("Kael", "Mira", "Oren")]
    rations = chance.choice([None, 0, 4, 9])
    stretches = [chance.randint(1, 4 * DAY) for _ in range(chance.randint(2, 6))]

    def after(spans):
        table = Tabletop(*party, rations=rations)
        for minutes in spans:
            while minutes:
                minutes = clock.run(table, minutes)
        return table.party

    assert after(stretches) == after([sum(stretches)])
