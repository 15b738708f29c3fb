"""How long a condition lasts, and what ends it."""

import random

import pytest

from bot.rules.combat import battle
from bot.rules.health import conditions, death, round_end
from bot.rules.health.conditions import ConditionAdded, ConditionEnded
from bot.rules.state import Battle, Clock, Condition, Duration, Skill
from bot.rules.survival import clock
from tests.rules.tabletop import Tabletop, foe, hero

HOUR, DAY = 60, 24 * 60
NOON = Clock(1, 12 * HOUR)
UNTIL_REMOVED = Duration()
THE_BATTLE = Duration(battle=True)


def bleeding(lasts, name="Bleeding"):
    return Condition(name=name, damage=Skill(dice="1"), lasts=lasts)


def bleeding_for(lasts, **options):
    table = Tabletop(hero(), **options)
    conditions.add(table, [table["Kael"]], bleeding(lasts))
    return table


def left(table, name="Kael"):
    """What remains of their one condition, or None if it has ended."""
    return next((each.lasts for each in table[name].conditions), None)


@pytest.mark.parametrize(
    ("lasts", "after"),
    [
        (Duration(rounds=3), Duration(rounds=2)),
        (Duration(rounds=2), Duration(rounds=1)),
        (Duration(rounds=1), None),
        (Duration(minutes=1), Duration(minutes=1)),
        (THE_BATTLE, THE_BATTLE),
        (UNTIL_REMOVED, UNTIL_REMOVED),
    ],
)
def test_at_a_rounds_end_a_condition_acts_and_loses_a_round(lasts, after):
    table = bleeding_for(lasts, battle=Battle())
    round_end.end_round(table)
    assert (left(table), table["Kael"].hp) == (after, 19)
    assert len(table.told(ConditionEnded)) == (after is None)


@pytest.mark.parametrize(
    ("lasts", "after"),
    [
        (Duration(rounds=9), None),
        (THE_BATTLE, None),
        (Duration(minutes=1), None),
        (Duration(minutes=10), None),
        (Duration(minutes=11), Duration(minutes=11)),
        (UNTIL_REMOVED, UNTIL_REMOVED),
    ],
)
def test_a_battles_end_removes_the_short_ones_without_their_acting_again(lasts, after):
    table = bleeding_for(lasts, battle=Battle())
    conditions.end_battle(table)
    assert (left(table), table["Kael"].hp) == (after, 20)


def test_a_battles_end_passes_a_reserve_by():
    held = (bleeding(THE_BATTLE),)
    table = Tabletop(foe(conditions=held), foe("Rat", group="Cellar", conditions=held), battle=Battle())
    conditions.end_battle(table)
    assert (left(table, "Ogre"), left(table, "Rat")) == (None, THE_BATTLE)


@pytest.mark.parametrize(
    ("lasts", "fight", "minutes", "after"),
    [
        (Duration(minutes=30), None, 29, Duration(minutes=1)),
        (Duration(minutes=30), None, 30, None),
        (Duration(minutes=30), Battle(), 31, None),
        (Duration(rounds=2), None, 59, Duration(rounds=2, waited=59)),
        (Duration(rounds=2), None, 60, None),
        (Duration(rounds=2, waited=40), None, 19, Duration(rounds=2, waited=59)),
        (Duration(rounds=2, waited=40), None, 20, None),
        (Duration(rounds=2), Battle(), DAY, Duration(rounds=2)),
        (THE_BATTLE, None, DAY, THE_BATTLE),
        (UNTIL_REMOVED, None, DAY, UNTIL_REMOVED),
    ],
)
def test_game_time_runs_out_minutes_and_rounds_that_wait_an_hour_for_a_battle(lasts, fight, minutes, after):
    table = bleeding_for(lasts, battle=fight)
    conditions.wear_off(table, table["Kael"], minutes, NOON)
    assert (left(table), table["Kael"].hp) == (after, 20)
    assert [step.at for step in table.told(ConditionEnded)] == ([] if after else [NOON])


def test_rounds_that_have_waited_longer_than_a_new_house_rule_allows_end_in_a_minute():
    table = Tabletop(house_rules={"conditions.rounds_wait_minutes": 20})
    assert conditions.minutes_left(table, Duration(rounds=2, waited=45)) == 1


@pytest.mark.parametrize(("until", "minutes"), [(18 * HOUR, 10 * HOUR), (8 * HOUR + 1, 1), (8 * HOUR, DAY), (0, 960)])
def test_until_an_hour_means_the_next_time_that_it_comes_after_08_00(until, minutes):
    assert left(bleeding_for(Duration(until=until))) == Duration(minutes=minutes)


@pytest.mark.parametrize(
    ("lasts", "face", "begun"),
    [
        (Duration(rounds=1, dice="1d4+1"), 3, Duration(rounds=4)),
        (Duration(minutes=HOUR, dice="1d4"), 3, Duration(minutes=3 * HOUR)),
        (Duration(rounds=1, dice="1d4-3"), 1, Duration(rounds=1)),
        (Duration(rounds=1, dice="1d2000"), 1001, Duration(rounds=1000)),
        (Duration(minutes=DAY, dice="1d400"), 366, Duration(minutes=365 * DAY)),
    ],
)
def test_dice_for_a_duration_are_rolled_once_for_all_targets_and_kept_within_bounds(lasts, face, begun):
    table = Tabletop(hero(), hero("Mira"), dice=[face])
    conditions.add(table, table.party.characters, bleeding(lasts))
    assert (left(table), left(table, "Mira"), len(table.dice.rolled)) == (begun, begun, 1)
    assert table.told(ConditionAdded)[0].rolled.throws[0].faces == (face,)


@pytest.mark.parametrize(
    ("lasts", "fight", "waits", "waits_minutes", "is_brief"),
    [
        (Duration(rounds=2), None, True, 60, False),
        (Duration(rounds=2), Battle(), False, 0, False),
        (THE_BATTLE, None, True, 0, False),
        (Duration(minutes=10), Battle(), False, 0, True),
        (Duration(minutes=11), None, False, 0, False),
        (UNTIL_REMOVED, None, False, 0, False),
    ],
)
def test_adding_one_tells_whether_it_waits_for_a_battle_or_ends_with_one(lasts, fight, waits, waits_minutes, is_brief):
    (added,) = bleeding_for(lasts, battle=fight).told(ConditionAdded)
    assert (added.waits, added.waits_minutes, added.is_brief) == (waits, waits_minutes, is_brief)


def test_the_clock_a_battle_and_death_each_end_their_own_kinds():
    held = (
        bleeding(Duration(rounds=9), "rounds"),
        bleeding(THE_BATTLE, "battle"),
        bleeding(Duration(minutes=180), "hours"),
        bleeding(UNTIL_REMOVED, "ever"),
    )
    table = Tabletop(hero(conditions=held))
    clock.pass_time(table, 169)
    assert [each.name for each in table["Kael"].conditions] == ["battle", "hours", "ever"]
    battle.start(table)
    battle.end(table)
    assert [each.name for each in table["Kael"].conditions] == ["hours", "ever"]
    clock.pass_time(table, 11)
    assert ([each.name for each in table["Kael"].conditions], table["Kael"].hp) == (["ever"], 20)
    death.kill(table, table["Kael"])
    assert table["Kael"].conditions == ()


def test_how_time_is_divided_makes_no_difference_to_what_is_left():
    chance = random.Random(6)
    for _ in range(40):
        lasts = chance.choice([Duration(rounds=2), Duration(minutes=chance.randint(1, 120))])
        stretches = [chance.randint(1, 30) for _ in range(4)]
        divided, whole = bleeding_for(lasts), bleeding_for(lasts)
        for minutes in stretches:
            conditions.wear_off(divided, divided["Kael"], minutes, NOON)
        conditions.wear_off(whole, whole["Kael"], sum(stretches), NOON)
        assert left(divided) == left(whole), (lasts, stretches)
