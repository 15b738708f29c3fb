import random

import pytest

from bot.errors import Refusal
from bot.rules.survival import clock, rations
from bot.rules.survival.rations import RationsChanged, RationsEaten, WentWithout
from tests.rules.survival.camping import DAY, HOUR, at, exhausted
from tests.rules.tabletop import Tabletop, hero

TWO_A_DAY = {"fatigue.rations_a_day": 2}
UNFED = {"without_food": True, "out_of_rations": True}


def unfed(name="Kael", hours=0, **fields):
    """Left without a ration so many hours ago."""
    return hero(name, hungry_minutes=hours * HOUR, **UNFED | fields)


def hungry(table):
    return [each.name for each in table.party.characters if each.without_food]


def test_food_is_not_counted_until_it_has_a_number():
    table = Tabletop(hero())
    clock.pass_time(table, 9 * DAY)
    assert (table.scene.rations, hungry(table)) == (None, [])


@pytest.mark.parametrize(
    ("hours", "left", "without"), [(21, 4, []), (22, 2, []), (46, 0, []), (69, 0, []), (70, 0, ["Kael", "Mira"])]
)
def test_two_with_four_rations_eat_on_days_2_and_3_and_go_hungry_on_day_4(hours, left, without):
    table = Tabletop(hero(), hero("Mira"), rations=4)
    clock.pass_time(table, hours * HOUR)
    assert (table.scene.rations, hungry(table)) == (left, without)


def test_a_journey_tells_once_what_was_eaten_and_once_who_went_without():
    table = Tabletop(hero(), hero("Mira"), rations=4)
    clock.pass_time(table, 5 * DAY)
    assert [(each.out_of_rations, each.hungry_minutes) for each in table.party.characters] == [(True, 50 * HOUR)] * 2
    assert [(step.eaten, step.left) for step in table.told(RationsEaten)] == [(4, 0)]
    assert [(table.who(step), step.at) for step in table.told(WentWithout)] == [(("Kael", "Mira"), at(4, 6))]


@pytest.mark.parametrize(
    ("character", "left"),
    [
        (hero(), 4),
        (hero(hp=0), 4),
        (hero(npc=True), 4),
        (exhausted(), 4),
        (unfed(), 4),
        (hero(away=True), 5),
        (hero(hp=0, dead=True), 5),
        (hero(without_food=True), 5),
    ],
)
def test_everyone_takes_a_ration_but_the_away_the_dead_and_those_whom_a_gm_marked(character, left):
    table = Tabletop(character, rations=5)
    rations.start_the_day(table)
    assert table.scene.rations == left
    assert [(step.eaten, step.left) for step in table.steps] == ([(1, 4)] if left == 4 else [])


@pytest.mark.parametrize(
    ("stock", "without"), [(0, ["Kael", "Mira", "Oren"]), (1, ["Kael", "Mira"]), (2, ["Kael"]), (3, [])]
)
def test_the_hungriest_are_served_first(stock, without):
    table = Tabletop(hero(), unfed("Mira"), unfed("Oren", hours=30), rations=stock)
    rations.start_the_day(table)
    assert (table.scene.rations, hungry(table)) == (0, without)


def test_less_than_a_days_share_feeds_nobody():
    table = Tabletop(hero(), hero("Mira"), hero("Oren"), rations=5, house_rules=TWO_A_DAY)
    rations.start_the_day(table)
    assert (table.scene.rations, hungry(table)) == (1, ["Oren"])
    eaten, went_without = table.steps
    assert (eaten.eaten, eaten.left, went_without.names, went_without.left) == (4, 1, ("Oren",), 1)


@pytest.mark.parametrize(
    ("stock", "house_rules", "days"),
    [(None, {}, None), (0, {}, 0), (1, {}, 0), (4, {}, 2), (13, {}, 6), (13, TWO_A_DAY, 3), (3, TWO_A_DAY, 0)],
)
def test_the_days_that_rations_will_last_two_who_eat(stock, house_rules, days):
    others = hero("Away", away=True), hero("Fasting", without_food=True)
    table = Tabletop(hero(), unfed("Mira"), *others, rations=stock, house_rules=house_rules)
    assert rations.days_left(table.party) == days


def test_rations_that_nobody_eats_last_no_number_of_days():
    assert rations.days_left(Tabletop(hero(away=True), rations=5).party) is None


@pytest.mark.parametrize("seed", range(10))
def test_the_first_to_go_hungry_does_so_the_morning_after_the_days_that_were_promised(seed):
    chance = random.Random(seed)
    party = [hero(f"Hero {number}") for number in range(chance.randint(1, 4))]
    table = Tabletop(*party, rations=chance.randint(0, 15), house_rules={"fatigue.rations_a_day": chance.randint(1, 3)})
    clock.pass_time(table, rations.days_left(table.party) * DAY)
    assert not hungry(table)
    clock.pass_time(table, DAY)
    assert hungry(table)


@pytest.mark.parametrize(("had", "more", "has"), [(None, 3, 3), (None, 0, 0), (4, 3, 7), (4, -3, 1), (4, -4, 0)])
def test_adding_and_losing_rations(had, more, has):
    table = Tabletop(hero(), rations=had)
    rations.add(table, more)
    assert table.scene.rations == has
    (step,) = table.steps
    assert (step.before, step.after, step.left, step.days) == (had, has, has, has)


@pytest.mark.parametrize(
    ("had", "change", "number", "reason"),
    [
        (4, rations.add, -5, "only 4, .* lose 5"),
        (None, rations.add, -1, "only 0"),
        (4, rations.add, 0, "has 4 as it is"),
        (4, rations.restock, 4, "has 4 as it is"),
        (None, rations.restock, None, "not counted"),
        (4, rations.restock, -1, "from 0"),
        (4, rations.restock, 1_000_001, "to 1,000,000"),
    ],
)
def test_a_change_of_rations_that_is_refused(had, change, number, reason):
    with pytest.raises(Refusal, match=reason):
        change(Tabletop(rations=had), number)


def test_new_rations_feed_the_hungriest_straight_away_and_their_full_days_stay():
    table = Tabletop(unfed(hours=5), unfed("Mira", hours=30), hero("Oren"), rations=0)
    rations.add(table, 1)
    assert (table.scene.rations, hungry(table), table["Mira"].hungry_minutes) == (0, ["Kael"], DAY)
    (step,) = table.steps
    assert (step.after, step.fed, step.still_hungry, step.left, step.days) == (1, ("Mira",), ("Kael",), 0, 0)


@pytest.mark.parametrize(
    ("stock", "left", "without", "fed"),
    [(9, 8, ["Away", "Dead", "Fasting"], ("Kael",)), (None, None, ["Fasting"], ("Kael", "Away"))],
)
def test_new_rations_reach_only_those_present_and_an_end_to_counting_reaches_all(stock, left, without, fed):
    others = unfed("Away", away=True), unfed("Dead", hp=0, dead=True), hero("Fasting", without_food=True)
    table = Tabletop(unfed(), *others, rations=0)
    rations.restock(table, stock)
    assert (table.scene.rations, hungry(table)) == (left, without)
    assert table.steps[0].fed == fed


def test_a_ration_is_care_for_someone_who_has_starved():
    table = Tabletop(exhausted(uncared=70 * HOUR, **UNFED), rations=0)
    rations.add(table, 1)
    assert (table["Kael"].status, table["Kael"].exhaustion.cared_for) == ("exhausted", True)
    assert isinstance(table.steps[0], RationsChanged)


@pytest.mark.parametrize(("stock", "left"), [(3, 2), (1, 0)])
def test_someone_who_comes_back_hungry_eats_straight_away(stock, left):
    table = Tabletop(unfed(), rations=stock)
    rations.feed_on_return(table, table["Kael"])
    assert (table.scene.rations, hungry(table)) == (left, [])
    assert [(table.who(step), step.left) for step in table.steps] == [(("Kael",), left)]


@pytest.mark.parametrize(
    ("character", "stock"), [(unfed(), 0), (unfed(away=True), 3), (hero(), 3), (hero(without_food=True), 3)]
)
def test_nobody_eats_on_return_with_no_food_or_no_want_of_it(character, stock):
    table = Tabletop(character, rations=stock)
    before = table.party
    rations.feed_on_return(table, table["Kael"])
    assert (table.party, table.steps) == (before, [])


@pytest.mark.parametrize(("minutes", "just_now"), [(22 * HOUR, ["Mira"]), (22 * HOUR + 1, []), (46 * HOUR, ["Kael"])])
def test_someone_has_just_gone_without_only_as_their_first_hungry_day_starts(minutes, just_now):
    table = Tabletop(hero(), hero("Mira"), rations=1)
    clock.pass_time(table, minutes)
    assert [each.name for each in table.party.characters if rations.just_went_without(table, each)] == just_now


def test_the_hungriest_is_served_before_someone_who_only_has_the_mark():
    table = Tabletop(unfed(hours=24), hero("Mira", hungry_minutes=3 * DAY), rations=1)
    rations.start_the_day(table)
    assert hungry(table) == ["Kael"]
