from fractions import Fraction

import pytest

from bot.errors import Refusal
from bot.rules import battle, clock, rest, stats, tension, treatment
from bot.rules.nights import Rested
from bot.rules.state import Clock, Exhaustion
from bot.rules.terms import Effect
from tests.rules.tabletop import Tabletop, hero, wound

DAY = 24 * 60


def hurt(**fields):
    return hero(**{"hp": 5, "max_hp": 25} | fields)


def camp(table, *, tonight=False, without=(), **options):
    wait = clock.minutes_to_nightfall(table.scene.clock, table.rules) if tonight or "nights" in options else 0
    rest.begin(table, rest.plan(table.rules, **options), [table[name].id for name in without], wait)
    return table.told(Rested)[-1]


@pytest.mark.parametrize(
    ("options", "hp"),
    [
        ({"hours": 9}, 12),
        ({"hours": 8}, 10),
        ({"hours": 3}, 7),
        ({"hours": 2}, 5),
        ({"hours": 12}, 12),
        ({"hours": 24}, 12),
        ({"hours": 9, "inn": True}, 20),
    ],
)
def test_resting_at_5_of_25_hp(options, hp):
    table = Tabletop(hurt(max_fhp=5))
    camp(table, **options)
    assert table.pools() == (0, 0, hp)
    assert table.scene.clock == clock.later(Clock(1, 8 * 60), options["hours"] * 60, table.rules)


def test_only_nine_hours_a_day_heal_and_a_rest_counts_toward_the_day_it_begins():
    table = Tabletop(hurt())
    camp(table, hours=3)
    camp(table, tonight=True)
    assert (table["Kael"].hp, table.scene.clock) == (12, Clock(2, 6 * 60))
    camp(table)
    assert table["Kael"].hp == 19


def test_a_block_gives_at_least_one_and_uses_the_wounded_maximum():
    halved = hurt(name="Mira", hp=2, max_hp=40, wounds=(wound("critical", Effect.MAX_HP),))
    table = Tabletop(hurt(hp=1, max_hp=5), halved, hurt(name="Oren", hp=19, max_hp=40, wounds=halved.wounds))
    camp(table)
    assert [character.hp for character in table.party.characters] == [4, 8, 20]


def test_the_downed_the_away_and_those_who_sit_out_do_not_heal():
    table = Tabletop(hurt(), hurt(name="Down", hp=0), hurt(name="Away", away=True), hurt(name="Watch"))
    camp(table, thp=4, without=["Watch"])
    assert [(c.hp, c.thp) for c in table.party.characters] == [(12, 4), (0, 0), (5, 0), (5, 0)]


def test_nine_hours_at_danger_2_with_three_dice_in_the_pool_rolls_nine_d6():
    table = Tabletop(hurt(), tension=3, dice=[6] * 9)
    night = camp(table, danger=2)
    assert (table.dice.rolled, night.dice, table.scene.tension) == ([6] * 9, 9, 3)
    assert round(tension.chance(night.dice, table.rules), 3) == Fraction("0.806")


def paused_in_the_second_block():
    table = Tabletop(hurt(), tension=3, dice=[6, 6, 6, 6, 6, 6, 1, 6, 6])
    assert camp(table, danger=2, thp=3).ending == "paused"
    return table


def test_breaking_camp_keeps_the_finished_blocks():
    table = paused_in_the_second_block()
    rest.break_camp(table, table.scene.rest)
    assert (table.pools(), table.scene.clock, table.scene.rest) == ((0, 0, 7), Clock(1, 11 * 60), None)


def test_continuing_does_not_roll_that_block_again():
    table = paused_in_the_second_block()
    rest.resume(table, table.scene.rest)
    assert (table.pools(), len(table.dice.rolled), table.scene.clock) == ((3, 0, 12), 9, Clock(1, 17 * 60))


def test_a_paused_rest_holds_the_clock_and_a_battle_holds_the_rest():
    table = paused_in_the_second_block()
    with pytest.raises(Refusal, match="paused"):
        clock.pass_time(table, 60)
    with pytest.raises(Refusal, match="paused"):
        camp(table)
    battle.start(table)
    with pytest.raises(Refusal, match="battle"):
        rest.resume(table, table.scene.rest)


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
    table = Tabletop(hero(wounds=(wound("minor"),), sleepless_minutes=2 * DAY), tension=1, dice=[6] * 4)
    camp(table, **options)
    kael = table["Kael"]
    assert (kael.attempts, table.scene.tension, stats.fatigue(kael, table.rules)) == (attempts, pool, fatigue)


def test_one_attempt_is_earned_a_day_and_one_is_held_even_by_the_downed():
    table = Tabletop(hero(wounds=(wound("minor"),)), hero("Mira", hp=0, wounds=(wound("minor"),)), dice=[1])
    camp(table)
    treatment.treat(table, table["Kael"])
    camp(table)
    assert table["Kael"].attempts == 0
    camp(table, tonight=True)
    camp(table, tonight=True)
    assert (table["Kael"].attempts, table["Mira"].attempts) == (1, 1)


@pytest.mark.parametrize(("inn", "fatigue", "hungry"), [(False, -3, True), (True, 0, False)])
def test_an_inn_feeds_its_guests_and_any_other_rest_names_the_hungry(inn, fatigue, hungry):
    table = Tabletop(hero(without_food=True, without_sleep=True, hungry_minutes=DAY + 20 * 60, sleepless_minutes=DAY))
    night = camp(table, inn=inn)
    assert (stats.fatigue(table["Kael"], table.rules), night.recoveries[0].hungry) == (fatigue, hungry)
    assert not table["Kael"].without_sleep


def test_the_sleepless_count_pauses_during_a_nap():
    table = Tabletop(hero(without_sleep=True, sleepless_minutes=DAY - 1))
    camp(table, hours=7)
    assert (table["Kael"].sleepless_minutes, table["Kael"].without_sleep) == (DAY - 1, True)


@pytest.mark.parametrize(("without_food", "status"), [(False, "ok"), (True, "dead")])
def test_a_rest_saves_the_exhausted_only_if_they_eat(without_food, status):
    dying = Exhaustion(uncared_minutes=71 * 60)
    table = Tabletop(hero(sleepless_minutes=10 * DAY, exhaustion=dying, without_food=without_food))
    camp(table)
    assert table["Kael"].status == status


def test_downtime_treats_the_wound_with_the_best_odds_each_night():
    table = Tabletop(hurt(wounds=(wound("minor"), wound("major"))), dice=[13, 14, 18, 14])
    week = camp(table, nights=7, inn=True, help=4)
    assert [(each.severity, each.succeeded) for each in table.told(treatment.Treated)] == [
        ("minor", False),
        ("minor", True),
        ("major", True),
        ("major", True),
    ]
    assert (week.start, week.end, table["Kael"].hp) == (Clock(1, 21 * 60), Clock(8, 6 * 60), 25)


@pytest.mark.parametrize(("hour", "first_night"), [(20, 21), (21, 21), (2, 2), (5, 5), (6, 21)])
def test_downtime_starts_at_once_at_night_and_otherwise_at_nightfall(hour, first_night):
    assert camp(Tabletop(hero(), clock=Clock(1, hour * 60)), nights=2).start == Clock(1, first_night * 60)


def test_a_complication_pauses_downtime_and_it_goes_on_from_there():
    table = Tabletop(hurt(), dice=[6, 6, 6, 6, 1, 6, 6, 6, 6])
    assert camp(table, nights=3, danger=1).night == 2
    rest.resume(table, table.scene.rest)
    assert (table.scene.clock, len(table.dice.rolled), table["Kael"].hp) == (Clock(4, 6 * 60), 9, 25)


def test_a_collapse_ends_downtime():
    table = Tabletop(hero(without_food=True, hungry_minutes=8 * DAY))
    assert camp(table, nights=7).ending == "called off"
    assert (table["Kael"].status, table.scene.clock) == ("exhausted", Clock(3, 8 * 60))


@pytest.mark.parametrize(
    ("pool", "added", "rolled", "pool_after"), [(0, 5, 0, 5), (5, 1, 6, 0), (4, 5, 6, 3), (0, 13, 12, 1)]
)
def test_the_sixth_tension_die_rolls_and_empties_the_pool(pool, added, rolled, pool_after):
    table = Tabletop(tension=pool)
    tension.add(table, added)
    assert (len(table.dice.rolled), table.scene.tension) == (rolled, pool_after)


@pytest.mark.parametrize(("pool", "faces", "complication"), [(0, [1], True), (3, [2, 6, 3], False), (2, [5, 1], True)])
def test_rolling_the_pool_puts_its_dice_back(pool, faces, complication):
    table = Tabletop(tension=pool, dice=faces)
    tension.roll_pool(table)
    assert (table.steps[0].dice, table.scene.tension) == (tension.TensionDice(tuple(faces), complication), pool)
