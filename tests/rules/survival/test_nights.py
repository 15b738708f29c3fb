import random

import pytest

from bot.rules import stats
from bot.rules.state import Camp, Rest
from bot.rules.survival import nights, rest, treatment
from bot.rules.survival.nights import Rested
from bot.rules.survival.recovery import FellShort
from bot.rules.survival.tension import ComplicationDrawn
from tests.rules.survival.camping import DAY, HOUR, at, camp, exhausted, hurt, starving
from tests.rules.tabletop import Tabletop, hero, wound

MINOR = (wound("minor"),)


@pytest.mark.parametrize(
    ("options", "hp", "end"),
    [
        ({"hours": 2}, 5, at(1, 10)),
        ({"hours": 3}, 7, at(1, 11)),
        ({"hours": 8}, 10, at(1, 16)),
        ({"hours": 9}, 12, at(1, 17)),
        ({"hours": 12}, 12, at(1, 20)),
        ({"hours": 24}, 12, at(2, 8)),
        ({"hours": 9, "inn": True}, 20, at(1, 17)),
    ],
)
def test_resting_at_5_of_25_hp_restores_no_fhp(options, hp, end):
    table = Tabletop(hurt(max_fhp=5))
    assert camp(table, **options).ending == "finished"
    assert (table.pools(), table.scene.clock, table.dice.rolled) == ((0, 0, hp), end, [])


def test_only_nine_hours_a_day_heal_and_a_rest_counts_toward_the_day_it_begins():
    table = Tabletop(hurt())
    camp(table, hours=3)
    (kael,) = camp(table, tonight=True).recoveries
    assert (table["Kael"].hp, table.scene.clock, kael.blocks, kael.hours_used_up) == (12, at(2, 6), 2, True)
    camp(table)
    assert table["Kael"].hp == 19


def test_a_rest_that_runs_into_the_next_day_uses_none_of_its_hours():
    table = Tabletop(hurt(), clock=at(1, 5))
    camp(table)
    camp(table)
    assert table["Kael"].hp == 19


def test_the_downed_the_away_and_those_who_sit_out_neither_heal_nor_gain_thp():
    table = Tabletop(hurt(), hurt("Warded", thp=6), hurt("Down", hp=0), hurt("Away", away=True), hurt("Watch"))
    report = camp(table, thp=4, without=["Watch"])
    assert [(each.hp, each.thp) for each in table.party.characters] == [(12, 4), (12, 6), (0, 0), (5, 0), (5, 0)]
    assert [each.name for each in report.recoveries] == ["Kael", "Warded", "Down"]
    assert "Watch" in report.sat_out
    assert "Kael" not in report.sat_out


def test_the_report_of_a_night_at_an_inn():
    table = Tabletop(hurt(hp=18, wounds=MINOR, hungry_minutes=2 * DAY), hero("Mira"), tension=2, dice=[6, 6])
    report = camp(table, tonight=True, inn=True, help=4)
    assert (table["Kael"].hp, table["Kael"].blocks_this_rest, table.scene.tension) == (25, None, 0)
    assert (report.start, report.end, report.minutes_waited, report.hours_rested) == (at(1, 21), at(2, 6), 13 * HOUR, 9)
    assert (report.percent, report.dice, report.complication_odds, report.pool_emptied) == (20, 2, (1, 6), True)
    kael, mira = report.recoveries
    assert (kael.before.hp, kael.after.hp, kael.blocks, kael.hours_used_up) == (18, 25, 2, False)
    assert (kael.fatigue_cleared, kael.may_treat, kael.help, kael.wounds) == (-2, True, 4, ())
    assert (mira.blocks, mira.fatigue_cleared, mira.may_treat, mira.help) == (0, 0, False, 0)


def test_the_pool_is_rolled_first_and_then_a_die_for_each_level_of_danger_even_past_the_daily_limit():
    table = Tabletop(hurt(), tension=3, dice=[6] * 11)
    report = camp(table, hours=14, danger=2)
    assert (table.dice.rolled, table.scene.tension, report.dice, report.pool_emptied) == ([6] * 11, 3, 11, False)
    assert [(roll.block, len(roll.dice.faces)) for roll in report.rolls] == [(0, 3), (1, 2), (2, 2), (3, 2), (4, 2)]


def test_a_complication_from_the_pool_pauses_the_rest_before_any_time_passes():
    table = Tabletop(hurt(), tension=2, dice=[1, 6, 6, 6, 6], house_rules={"tension.complications": ["Wolves"]})
    assert camp(table, danger=1).ending == "paused"
    assert (table["Kael"].hp, table.scene.clock) == (5, at(1, 8))
    rest.resume(table, table.scene.rest)
    assert (table["Kael"].hp, len(table.dice.rolled)) == (12, 5)
    assert [step.text for step in table.told(ComplicationDrawn)] == ["Wolves"]


@pytest.mark.parametrize(
    ("plan", "progress", "house_rules", "dice"),
    [
        ({"danger": 2, "safe": False}, None, {}, 9),
        ({"danger": 2, "safe": False}, None, {"tension.roll": "whole pool"}, 21),
        ({"danger": 2, "safe": False}, {}, {}, 6),
        ({"danger": 2, "safe": False}, {"blocks_done": 1, "block_rolled": True}, {}, 2),
        ({"nights": 3}, None, {}, 3),
        ({"nights": 3}, None, {"tension.safe_rest_empties": False}, 9),
        ({"nights": 3, "danger": 2, "safe": False}, None, {}, 27),
        ({"nights": 3, "danger": 2, "safe": False}, {"night": 2}, {"tension.roll": "whole pool"}, 39),
    ],
)
def test_the_dice_ahead_of_nine_hours_with_three_in_the_pool(plan, progress, house_rules, dice):
    under_way = Rest(camp=Camp(hours=9, **plan), day=1, **progress or {})
    table = Tabletop(tension=3, rest=None if progress is None else under_way, house_rules=house_rules)
    assert nights.dice_ahead(table.party, under_way) == dice


@pytest.mark.parametrize(
    ("options", "attempts", "pool", "fatigue"),
    [
        ({"hours": 9}, 1, 0, 0),
        ({"hours": 8}, 0, 0, 0),
        ({"hours": 7}, 0, 0, -2),
        ({"hours": 9, "danger": 1}, 0, 1, -2),
        ({"hours": 9, "danger": 1, "safe": True}, 1, 0, 0),
        ({"hours": 9, "safe": False}, 0, 1, -2),
    ],
)
def test_what_a_safe_rest_grants(options, attempts, pool, fatigue):
    table = Tabletop(hero(wounds=MINOR, sleepless_minutes=2 * DAY), tension=1, dice=[6] * 4)
    camp(table, **options)
    kael = table["Kael"]
    assert (kael.attempts, table.scene.tension, stats.fatigue(kael, table.rules)) == (attempts, pool, fatigue)


def test_a_house_rule_keeps_the_pool_through_a_safe_rest():
    table = Tabletop(hero(), tension=1, dice=[6], house_rules={"tension.safe_rest_empties": False})
    camp(table)
    assert table.scene.tension == 1


def test_the_downed_earn_an_attempt_and_are_told_that_they_cannot_use_it_yet():
    table = Tabletop(hero(wounds=MINOR), hero("Mira", hp=0, wounds=MINOR))
    camp(table)
    assert (table["Kael"].attempts, table["Mira"].attempts) == (1, 1)
    assert [(step.name, step.of, step.because) for step in table.told(FellShort)] == [
        ("Mira", "healing", ("down",)),
        ("Mira", "treatment", ("down",)),
    ]


@pytest.mark.parametrize(("inn", "fatigue", "hungry", "cleared"), [(False, -3, True, 0), (True, 0, False, -2)])
def test_an_inn_feeds_its_guests_and_any_other_rest_names_the_hungry(inn, fatigue, hungry, cleared):
    table = Tabletop(hero(without_food=True, without_sleep=True, hungry_minutes=44 * HOUR, sleepless_minutes=DAY))
    (kael,) = camp(table, inn=inn).recoveries
    assert (stats.fatigue(table["Kael"], table.rules), table["Kael"].without_sleep) == (fatigue, False)
    assert (kael.hungry, kael.fatigue_cleared) == (hungry, cleared)


@pytest.mark.parametrize(("tonight", "sleepless"), [(False, 0), (True, 13 * HOUR)])
def test_sleeplessness_grows_while_waiting_for_night_and_not_during_a_nap(tonight, sleepless):
    table = Tabletop(hero(without_sleep=True))
    camp(table, hours=7, tonight=tonight)
    assert (table["Kael"].sleepless_minutes, table["Kael"].without_sleep) == (sleepless, True)


@pytest.mark.parametrize(("hours", "fatigue"), [(9, 0), (10, -2)])
def test_whoever_finds_no_ration_just_as_the_night_ends_has_slept_it_fed(hours, fatigue):
    table = Tabletop(hero(sleepless_minutes=2 * DAY), rations=0)
    camp(table, tonight=True, hours=hours)
    assert (stats.fatigue(table["Kael"], table.rules), table["Kael"].without_food) == (fatigue, True)


@pytest.mark.parametrize(("inn", "rations"), [(True, 5), (False, 2)])
def test_days_that_start_at_an_inn_cost_its_guests_no_rations(inn, rations):
    table = Tabletop(hero(), rations=5)
    camp(table, nights=3, inn=inn)
    assert table.scene.rations == rations


@pytest.mark.parametrize(("without_food", "status"), [(False, "ok"), (True, "dead")])
def test_a_rest_saves_the_exhausted_only_if_they_eat_and_goes_on_either_way(without_food, status):
    table = Tabletop(exhausted(uncared=71 * HOUR, without_food=without_food))
    assert camp(table).ending == "finished"
    assert (table["Kael"].status, table.scene.clock) == (status, at(1, 17))


@pytest.mark.parametrize(
    ("hours", "collapse", "hp", "rested"), [(9, 1, 5, 0), (9, 3, 7, 3), (9, 4, 7, 3), (9, 8, 10, 6), (8, 7, 10, 6)]
)
def test_a_collapse_ends_the_rest_there_with_no_thp_and_the_pool_as_it_was(hours, collapse, hp, rested):
    table = Tabletop(hurt(), starving("Mira", collapses_in=collapse * HOUR), tension=1, dice=[6])
    report = camp(table, hours=hours, thp=4)
    assert (table.pools(), table.scene.tension, table.scene.rest) == ((0, 0, hp), 1, None)
    assert table.scene.clock == at(1, 8 + collapse)
    assert (report.ending, report.hours_rested, report.minutes_left) == ("stopped", rested, (hours - collapse) * HOUR)


def test_a_rest_that_a_collapse_ends_after_nine_hours_has_still_earned_an_attempt():
    table = Tabletop(hero(wounds=MINOR), starving("Mira", collapses_in=9 * HOUR), dice=[6] * 4)
    assert camp(table, hours=12, danger=1, safe=True).ending == "stopped"
    assert (table["Kael"].attempts, len(table.dice.rolled)) == (1, 3)


@pytest.mark.parametrize("hours", [8, 9])
def test_a_collapse_at_the_last_minute_takes_nothing_from_the_rest(hours):
    table = Tabletop(hero(), starving("Mira", collapses_in=hours * HOUR))
    assert camp(table, hours=hours, thp=4).ending == "finished"
    assert (table["Kael"].thp, table["Mira"].status) == (4, "exhausted")


@pytest.mark.parametrize(
    ("options", "ending", "end"),
    [
        ({"inn": True}, "finished", at(2, 6)),
        ({"inn": True, "without": ["Mira"]}, "called off", at(1, 9)),
        ({}, "called off", at(1, 9)),
    ],
)
def test_a_collapse_before_nightfall_calls_off_the_rest_unless_it_is_a_guests(options, ending, end):
    table = Tabletop(hero(), hero("Mira", without_sleep=True, sleepless_minutes=10 * DAY - HOUR))
    assert camp(table, tonight=True, **options).ending == ending
    assert table.scene.clock == end


def test_downtime_treats_the_wound_with_the_best_odds_each_night():
    table = Tabletop(hurt(wounds=(wound("minor"), wound("major"))), dice=[13, 14, 18, 14])
    week = camp(table, nights=7, inn=True, help=4)
    assert (table["Kael"].hp, table["Kael"].wounds) == (25, ())
    assert [(each.severity, each.succeeded) for each in table.told(treatment.Treated)] == [
        ("minor", False),
        ("minor", True),
        ("major", True),
        ("major", True),
    ]
    assert (week.start, week.end, week.night, week.minutes_waited) == (at(1, 21), at(8, 6), 7, 13 * HOUR)


def test_downtime_reports_the_wounds_that_are_left_and_all_the_fatigue_that_it_cleared():
    table = Tabletop(hurt(wounds=(wound("critical"),), hungry_minutes=3 * DAY))
    (kael,) = camp(table, nights=2).recoveries
    assert (table["Kael"].hp, table["Kael"].attempts) == (19, 1)
    assert ([each.wound.severity for each in kael.wounds], kael.fatigue_cleared, kael.blocks) == (["critical"], -3, 6)


@pytest.mark.parametrize(("hour", "first_night"), [(20, 21), (21, 21), (2, 2), (5, 5), (6, 21)])
def test_downtime_starts_at_once_at_night_and_otherwise_at_nightfall(hour, first_night):
    assert camp(Tabletop(hero(), clock=at(1, hour)), nights=2).start == at(1, first_night)


def test_a_complication_pauses_downtime_and_it_goes_on_from_there():
    table = Tabletop(hurt(), dice=[6, 6, 6, 6, 1, 6, 6, 6, 6])
    assert camp(table, nights=3, danger=1).night == 2
    assert (table.scene.clock, table["Kael"].hp) == (at(2, 0), 14)
    rest.resume(table, table.scene.rest)
    assert (table.scene.clock, len(table.dice.rolled), table["Kael"].hp) == (at(4, 6), 9, 25)


@pytest.mark.parametrize(
    ("mira", "status", "ending", "end"),
    [
        (starving("Mira", collapses_in=2 * DAY), "exhausted", "called off", at(3, 8)),
        (starving("Mira", collapses_in=22 * HOUR), "exhausted", "called off", at(2, 6)),
        (exhausted("Mira", without_food=True), "dead", "called off", at(4, 8)),
        (exhausted("Mira", without_food=True, uncared=58 * HOUR), "dead", "stopped", at(1, 22)),
        (exhausted("Mira", without_food=True, cared_for=True), "exhausted", "finished", at(5, 6)),
        (hero("Mira", hp=0, dead=True), "dead", "finished", at(5, 6)),
    ],
)
def test_a_new_collapse_or_death_ends_downtime(mira, status, ending, end):
    table = Tabletop(hero(), mira)
    assert camp(table, nights=4).ending == ending
    assert (table["Mira"].status, table.scene.clock) == (status, end)


@pytest.mark.parametrize("seed", range(15))
def test_a_rest_that_is_always_continued_ends_as_one_that_nothing_interrupts(seed):
    chance = random.Random(seed)
    party = hurt(max_hp=chance.randint(6, 60)), hero("Mira", fhp=5, without_sleep=True)
    pool = chance.randint(0, 5)
    options = {"hours": chance.randint(1, 14), "danger": chance.randint(1, 3), "thp": 2, "nights": chance.randint(1, 2)}
    quiet = Tabletop(*party, tension=pool, dice=[6] * 40)
    camp(quiet, **options)
    troubled = Tabletop(*party, tension=pool, seed=seed)
    camp(troubled, **options)
    while troubled.scene.rest:
        rest.resume(troubled, troubled.scene.rest)
    assert troubled.party == quiet.party
    assert len(troubled.dice.rolled) == troubled.told(Rested)[0].dice


def test_an_attempt_counts_for_the_day_on_which_its_rest_began():
    table = Tabletop(hero(wounds=MINOR), clock=at(1, 22), house_rules={"treatment.attempts_held": 2})
    camp(table)
    camp(table)
    assert (table.scene.clock, table["Kael"].attempts) == (at(2, 16), 2)
