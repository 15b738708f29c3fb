"""Changing a party's rules in the middle of a campaign."""

import pytest

from bot.errors import Refusal
from bot.rules.state import Clock, Exhaustion
from bot.rules.table import house_rules
from bot.rules.terms import Effect
from tests.rules.tabletop import Tabletop, hero, wound

HOUR, DAY = 60, 24 * 60


def listed(step):
    return [(change.key, change.before, change.after) for change in step.changes]


@pytest.mark.parametrize(
    ("new", "reset", "kept", "changes"),
    [
        ({"rescue.dice": 3}, False, {"rescue.dice": 3, "rest.heal_percent": 15}, [("rescue.dice", 2, 3)]),
        ({"rest.heal_percent": 30}, False, {"rest.heal_percent": 30}, [("rest.heal_percent", 15, 30)]),
        ({"rest.heal_percent": 10}, False, {}, [("rest.heal_percent", 15, 10)]),
        ({}, True, {}, [("rest.heal_percent", 15, 10)]),
        ({"rescue.dice": 3}, True, {"rescue.dice": 3}, [("rescue.dice", 2, 3), ("rest.heal_percent", 15, 10)]),
    ],
)
def test_new_rules_are_laid_over_the_partys_or_after_a_reset_over_the_standard_ones(new, reset, kept, changes):
    table = Tabletop(house_rules={"rest.heal_percent": 15})
    house_rules.adopt(table, new, reset=reset)
    assert table.scene.house_rules == kept
    (step,) = table.steps
    assert listed(step) == listed(step.for_players()) == changes


@pytest.mark.parametrize(
    ("new", "reason"),
    [({}, "nothing changed"), ({"rescue.dice": 2}, "nothing changed"), ({"rescue.dice": 0}, "at least 1")],
)
def test_rules_that_change_nothing_or_hold_a_mistake_are_refused(new, reason):
    table = Tabletop()
    with pytest.raises(Refusal, match=reason):
        house_rules.adopt(table, new)
    assert (table.scene.house_rules, table.steps) == ({}, [])


@pytest.mark.parametrize(("other", "shown"), [({}, []), ({"rescue.dice": 3}, [("rescue.dice", 2, 3)])])
def test_players_learn_how_many_complications_there_are_and_not_which(other, shown):
    table = Tabletop(house_rules={"tension.complications": ["Rain"]})
    house_rules.adopt(table, other | {"tension.complications": ["Wolves", "A storm"]})
    (step,) = table.steps
    assert listed(step) == [*shown, ("tension.complications", ["Rain"], ["Wolves", "A storm"])]
    assert listed(step.for_players()) == [*shown, ("tension.complications", "1 hidden", "2 hidden")]


@pytest.mark.parametrize(
    ("before", "after"), [(Clock(1, 8 * HOUR), Clock(40, 15 * HOUR)), (Clock(1, 8 * HOUR + 1), Clock(1, 8 * HOUR + 1))]
)
def test_a_new_start_applies_until_the_clock_first_moves(before, after):
    table = Tabletop(clock=before)
    house_rules.adopt(table, {"clock.start_day": 40, "clock.start_hour": 15})
    assert table.scene.clock == after


def test_the_clock_reads_by_the_new_turn_of_the_day():
    table = Tabletop(clock=Clock(3, 5 * HOUR))
    house_rules.adopt(table, {"clock.day_turns_at": 4})
    assert str(table.scene.clock) == "Day 3, 05:00"


@pytest.mark.parametrize(("before", "after"), [(1, 1), (2, 2), (3, 2), (5, 2)])
def test_a_smaller_tension_pool_is_left_short_of_full(before, after):
    table = Tabletop(tension=before)
    house_rules.adopt(table, {"tension.pool_size": 3})
    assert (table.scene.tension, table.dice.rolled) == (after, [])


def test_harsher_wounds_trim_a_pool_and_milder_ones_do_not_give_it_back():
    table = Tabletop(hero(hp=18, wounds=(wound("minor", Effect.MAX_HP),)))
    house_rules.adopt(table, {"wounds.max_hp_loss_percent": [50, 60, 70, 80]})
    assert table["Kael"].hp == 10
    house_rules.adopt(table, {}, reset=True)
    assert table["Kael"].hp == 10


@pytest.mark.parametrize(
    ("exhausted_at", "statuses"),
    [(4, ["exhausted", "exhausted"]), (5, ["ok", "exhausted"]), (11, ["ok", "ok"])],
)
def test_a_new_point_of_exhaustion_applies_at_once(exhausted_at, statuses):
    table = Tabletop(hero(hungry_minutes=4 * DAY), hero("Mira", hungry_minutes=10 * DAY, exhaustion=Exhaustion()))
    house_rules.adopt(table, {"fatigue.exhausted_at": exhausted_at})
    assert [each.status for each in table.party.characters] == statuses
