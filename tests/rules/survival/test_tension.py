import random
from fractions import Fraction

import pytest

from bot.errors import Refusal
from bot.rules.overrides import DEFAULT
from bot.rules.survival import tension
from bot.rules.survival.tension import ComplicationDrawn, PoolChanged, PoolRolled
from tests.rules.tabletop import Tabletop


@pytest.mark.parametrize(
    ("pool", "added", "rolled", "pool_after"),
    [(0, 1, 0, 1), (0, 5, 0, 5), (5, 1, 6, 0), (4, 5, 6, 3), (0, 13, 12, 1), (0, 100, 96, 4)],
)
def test_the_sixth_die_rolls_and_empties_the_pool(pool, added, rolled, pool_after):
    table = Tabletop(tension=pool)
    tension.add(table, added)
    assert (table.dice.rolled, table.scene.tension) == ([6] * rolled, pool_after)


def test_filling_the_pool_tells_its_roll_and_the_odds_of_the_next():
    table = Tabletop(tension=5, dice=[6, 5, 4, 3, 2, 1])
    tension.add(table, 3)
    assert table.scene.tension == 2
    rolled, changed = table.steps
    assert (rolled.filled, rolled.dice.complication, rolled.chance) == (True, True, "31031/46656")
    assert (changed.before, changed.after, changed.size, changed.chance) == (5, 2, 6, "11/36")


@pytest.mark.parametrize("count", [0, 101])
def test_from_1_to_100_dice_are_added_at_once(count):
    with pytest.raises(Refusal, match="from 1 to 100"):
        tension.add(Tabletop(), count)


@pytest.mark.parametrize("seed", range(5))
def test_adding_dice_one_by_one_is_the_same_as_all_at_once(seed):
    count = random.Random(seed).randint(2, 30)
    at_once, one_by_one = Tabletop(seed=seed), Tabletop(seed=seed)
    tension.add(at_once, count)
    for _ in range(count):
        tension.add(one_by_one, 1)
    assert one_by_one.scene.tension == at_once.scene.tension
    assert [step.dice for step in one_by_one.told(PoolRolled)] == [step.dice for step in at_once.told(PoolRolled)]


@pytest.mark.parametrize(
    ("pool", "faces", "complication"), [(0, (1,), True), (0, (2,), False), (3, (2, 6, 3), False), (2, (5, 1), True)]
)
def test_rolling_the_pool_keeps_its_dice_and_any_1_is_a_complication(pool, faces, complication):
    table = Tabletop(tension=pool, dice=faces)
    tension.roll_pool(table)
    assert table.scene.tension == pool
    (step,) = table.steps
    assert (step.dice.faces, step.dice.complication, step.filled) == (faces, complication, False)


def test_clearing_empties_the_pool_with_no_roll_and_is_refused_if_it_is_empty():
    table = Tabletop(tension=4)
    tension.clear(table)
    assert (table.scene.tension, table.dice.rolled) == (0, [])
    assert [(step.before, step.after) for step in table.told(PoolChanged)] == [(4, 0)]
    with pytest.raises(Refusal, match="already empty"):
        tension.clear(table)


@pytest.mark.parametrize(("pool", "chance"), [(0, "1/6"), (1, "1/6"), (2, "11/36"), (3, "91/216")])
def test_the_chance_of_a_complication_from_the_pool(pool, chance):
    assert tension.pool_chance(pool, DEFAULT) == Fraction(chance)


@pytest.mark.parametrize(("dice", "chance"), [(0, "0"), (9, "0.806")])
def test_the_chance_of_a_complication_among_the_dice_of_a_rest(dice, chance):
    assert round(tension.chance(dice, DEFAULT), 3) == Fraction(chance)


@pytest.mark.parametrize(("face", "complication"), [(2, True), (3, False)])
def test_house_rules_change_the_pool_its_die_and_what_is_a_complication(face, complication):
    house_rules = {"tension.pool_size": 2, "tension.die": 8, "tension.complication_on": 2}
    table = Tabletop(dice=[8, face], house_rules=house_rules)
    tension.add(table, 2)
    assert (table.dice.rolled, table.scene.tension) == ([8, 8], 0)
    assert [(step.dice.complication, step.chance) for step in table.told(PoolRolled)] == [(complication, "7/16")]


@pytest.mark.parametrize(
    ("house_rules", "pool", "dice"),
    [
        ({}, 0, 1),
        ({}, 4, 1),
        ({"tension.roll": "whole pool"}, 4, 4),
        ({"tension.roll": "whole pool"}, 0, 1),
        ({"tension.roll": "whole pool", "tension.dice_when_empty": 2}, 0, 2),
    ],
)
def test_a_tension_roll_is_one_die_unless_a_house_rule_makes_it_the_pool(house_rules, pool, dice):
    assert tension.dice_in_a_tension_roll(pool, Tabletop(house_rules=house_rules).rules) == dice


@pytest.mark.parametrize(
    ("texts", "faces", "sides", "drawn"),
    [
        (["Wolves", "A storm", "Thieves"], [1, 1], [6, 3], ["Wolves"]),
        (["Wolves", "A storm"], [1, 2], [6, 2], ["A storm"]),
        (["Wolves"], [1], [6], ["Wolves"]),
        (["Wolves"], [2], [6], []),
        ([], [1], [6], []),
    ],
)
def test_a_complication_is_drawn_from_the_partys_own_table(texts, faces, sides, drawn):
    table = Tabletop(dice=faces, house_rules={"tension.complications": texts})
    tension.roll_pool(table)
    assert (table.dice.rolled, [step.text for step in table.told(ComplicationDrawn)]) == (sides, drawn)


def test_players_see_the_roll_and_not_the_complication_that_was_drawn():
    table = Tabletop(dice=[1], house_rules={"tension.complications": ["Wolves"]})
    tension.roll_pool(table)
    rolled, drawn = table.steps
    assert (rolled.for_players().dice.faces, drawn.for_players()) == ((1,), None)
