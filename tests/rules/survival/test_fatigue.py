import pytest

from bot.errors import Refusal
from bot.rules import stats
from bot.rules.health import rescue
from bot.rules.overrides import DEFAULT
from bot.rules.play import Skipped
from bot.rules.state import Hand
from bot.rules.survival import clock, fatigue
from bot.rules.survival.fatigue import CameRound, CareChanged, Exhausted, Marked, Marks
from bot.rules.terms import Flux
from tests.rules.survival.camping import DAY, HOUR, exhausted
from tests.rules.tabletop import Tabletop, hero

GOING_WITHOUT = {"without_food": True, "without_sleep": True}


def marked(character, house_rules=None, **marks):
    table = Tabletop(character, house_rules=house_rules)
    fatigue.mark(table, table["Kael"], Marks(**marks))
    return table


def care_of(character):
    return character.exhaustion.cared_for, character.exhaustion.uncared_minutes


def test_everyone_eats_and_sleeps_until_they_are_marked():
    kael = fatigue.endure(hero(), 9 * DAY, DEFAULT, resting=False)
    assert (kael.hungry_minutes, kael.sleepless_minutes) == (0, 0)


@pytest.mark.parametrize(
    ("marks", "without_food", "without_sleep"),
    [({"food": False}, True, False), ({"sleep": False}, False, True), ({"food": False, "sleep": False}, True, True)],
)
def test_a_mark_changes_only_the_need_that_it_names(marks, without_food, without_sleep):
    kael = marked(hero(), **marks)["Kael"]
    assert (kael.without_food, kael.without_sleep) == (without_food, without_sleep)


@pytest.mark.parametrize(
    ("marks", "food", "sleep"),
    [
        ({"food": True}, (False, DAY), (True, 50 * HOUR)),
        ({"sleep": True}, (True, 47 * HOUR), (False, 2 * DAY)),
        ({"food": False}, (True, 47 * HOUR), (True, 50 * HOUR)),
        ({"hungry_days": 3}, (True, 3 * DAY), (True, 50 * HOUR)),
        ({"sleepless_days": 0}, (True, 47 * HOUR), (True, 0)),
    ],
)
def test_marking_someone_who_has_gone_47_hours_without_food_and_50_without_sleep(marks, food, sleep):
    kael = marked(hero(hungry_minutes=47 * HOUR, sleepless_minutes=50 * HOUR, **GOING_WITHOUT), **marks)["Kael"]
    assert (kael.without_food, kael.hungry_minutes) == food
    assert (kael.without_sleep, kael.sleepless_minutes) == sleep


@pytest.mark.parametrize("food", [True, False])
def test_a_gms_word_on_food_replaces_the_want_of_a_ration(food):
    kael = marked(hero(without_food=True, out_of_rations=True), food=food)["Kael"]
    assert (kael.without_food, kael.out_of_rations) == (not food, False)


def test_a_mark_tells_the_needs_before_and_after_and_when_the_next_point_comes():
    table = marked(hero(without_food=True, hungry_minutes=30 * HOUR), sleep=False, sleepless_days=2)
    assert stats.fatigue(table["Kael"], DEFAULT) == -3
    (step,) = table.steps
    assert (step.before.without_sleep, step.before.sleepless_days, step.before.penalty) == (False, 0, -1)
    assert (step.after.without_sleep, step.after.sleepless_days, step.after.penalty) == (True, 2, -3)
    assert (step.after.without_food, step.after.hungry_days, step.next_point_in) == (True, 1, 18 * HOUR)


@pytest.mark.parametrize(
    ("character", "marks", "reason"),
    [
        (hero(), {}, "what changes"),
        (hero(hp=0, dead=True), {"food": False}, "is dead"),
        (hero(), {"hungry_days": -1}, "from 0 to 365"),
        (hero(), {"sleepless_days": 366}, "from 0 to 365"),
        (hero(), {"care": True}, "not exhausted"),
        (hero(), {"care": False}, "not exhausted"),
    ],
)
def test_a_mark_that_is_refused(character, marks, reason):
    with pytest.raises(Refusal, match=reason):
        marked(character, **marks)


@pytest.mark.parametrize(
    ("hungry", "sleepless", "penalty", "status"),
    [(9, 0, -9, "ok"), (10, 0, -10, "exhausted"), (4, 5, -9, "ok"), (5, 5, -10, "exhausted"), (9, 9, -10, "exhausted")],
)
def test_exhaustion_comes_at_minus_ten_and_the_penalty_goes_no_lower(hungry, sleepless, penalty, status):
    kael = marked(hero(), hungry_days=hungry, sleepless_days=sleepless)["Kael"]
    assert (fatigue.needs(kael, DEFAULT).penalty, kael.status) == (penalty, status)


def test_a_collapse_takes_the_hand_and_leaves_hp_and_wounds_as_they_were():
    table = marked(hero(hp=7, hand=Hand(dice=(Flux.WAVA,))), food=False, hungry_days=10)
    kael = table["Kael"]
    assert (kael.status, kael.hp, kael.wounds, kael.hand.dice) == ("exhausted", 7, (), ())
    assert [(step.name, step.penalty) for step in table.told(Exhausted)] == [("Kael", -10)]
    assert table.told(Marked)[0].next_point_in is None


def test_house_rules_set_the_length_of_a_day_and_the_point_of_collapse():
    kael = marked(hero(), {"fatigue.day_hours": 10, "fatigue.exhausted_at": 3}, hungry_days=3)["Kael"]
    assert (kael.hungry_minutes, kael.status) == (30 * HOUR, "exhausted")


@pytest.mark.parametrize(("hp", "status"), [(20, "ok"), (0, "down")])
def test_losing_the_fatigue_ends_exhaustion(hp, status):
    table = marked(exhausted(hp=hp), sleepless_days=9)
    assert (table["Kael"].exhaustion, table["Kael"].status) == (None, status)
    assert [step.still for step in table.told(CameRound)] == [status]


@pytest.mark.parametrize("character", [hero(), exhausted(uncared=HOUR), hero(hp=0, dead=True, hungry_minutes=10 * DAY)])
def test_settling_leaves_alone_the_rested_the_exhausted_and_the_dead(character):
    table = Tabletop(character)
    before = table["Kael"]
    assert (fatigue.settle(table, before), table.steps) == (before, [])


def test_flux_dice_do_not_wake_the_exhausted():
    table = Tabletop(exhausted(), hero("Mira"))
    with pytest.raises(Refusal, match="Exhaustion takes food"):
        rescue.give(table, table["Mira"], table["Kael"], Flux.FENIL)


@pytest.mark.parametrize(
    ("marks", "care"),
    [
        ({"care": True}, (True, 0)),
        ({"food": True}, (True, 0)),
        ({"food": False, "care": True}, (True, 0)),
        ({"food": True, "care": False}, (False, 71 * HOUR)),
        ({"care": False}, (False, 71 * HOUR)),
        ({"food": False}, (False, 71 * HOUR)),
        ({"sleep": True}, (False, 71 * HOUR)),
    ],
)
def test_care_or_food_resets_the_three_days(marks, care):
    assert care_of(marked(exhausted(uncared=71 * HOUR), **marks)["Kael"]) == care


@pytest.mark.parametrize("marks", [{"food": False}, {"sleep": False}])
def test_a_mark_does_not_withdraw_care(marks):
    assert care_of(marked(exhausted(cared_for=True), **marks)["Kael"]) == (True, 0)


def test_care_holds_the_count_until_it_is_withdrawn():
    table = marked(exhausted(uncared=71 * HOUR), care=True)
    clock.pass_time(table, 30 * DAY)
    fatigue.mark(table, table["Kael"], Marks(care=False))
    assert fatigue.minutes_to_live(table["Kael"], DEFAULT) == 72 * HOUR
    assert [step.cared_for for step in table.told(CareChanged)] == [True, False]
    assert not table.told(Marked)


@pytest.mark.parametrize(
    ("character", "marks", "remarks"),
    [
        (hero(), {"food": False, "care": True}, 1),
        (hero(), {"food": False, "care": False}, 0),
        (hero(), {"food": True}, 0),
        (exhausted(), {"sleepless_days": 0, "care": True}, 0),
    ],
)
def test_needless_care_beside_another_mark_is_remarked_on_unless_that_mark_woke_them(character, marks, remarks):
    table = marked(character, **marks)
    assert (table["Kael"].status, len(table.told(Skipped)), table.told(CareChanged)) == ("ok", remarks, [])


def test_a_companion_gives_care_which_does_not_wake():
    table = Tabletop(exhausted(uncared=HOUR), hero("Mira"))
    fatigue.give_care(table, table["Mira"], table["Kael"])
    assert (care_of(table["Kael"]), table["Kael"].status) == ((True, 0), "exhausted")
    assert [(table.who(step), step.carer) for step in table.steps] == [(("Kael",), "Mira")]


@pytest.mark.parametrize(
    ("patient", "carer", "reason"),
    [
        (hero(), hero("Mira"), "Kael is not exhausted"),
        (exhausted(), hero("Mira", hp=0), "Mira is down"),
        (exhausted(), exhausted("Mira"), "Mira is exhausted"),
        (exhausted(), hero("Mira", hp=0, dead=True), "Mira is dead"),
    ],
)
def test_care_is_given_only_by_the_ok_to_the_exhausted(patient, carer, reason):
    table = Tabletop(patient, carer)
    with pytest.raises(Refusal, match=reason):
        fatigue.give_care(table, table["Mira"], table["Kael"])


@pytest.mark.parametrize(("cared_for", "told"), [(False, 1), (True, 0)])
def test_feeding_the_exhausted_is_care(cared_for, told):
    table = Tabletop(exhausted(without_food=True, cared_for=cared_for))
    fatigue.feed(table, table["Kael"])
    assert (table["Kael"].without_food, care_of(table["Kael"])) == (False, (True, 0))
    assert len(table.told(CareChanged)) == told


def test_an_inn_feeds_a_guest_and_cares_for_one_who_is_exhausted():
    guest = fatigue.at_an_inn(hero(without_food=True, hungry_minutes=30 * HOUR), DEFAULT)
    assert (guest.without_food, guest.hungry_minutes, guest.status) == (False, DAY, "ok")
    assert care_of(fatigue.at_an_inn(exhausted(uncared=HOUR), DEFAULT)) == (True, 0)


@pytest.mark.parametrize(
    ("marks", "house_rules", "options", "hours"),
    [
        ({}, {}, {}, None),
        ({"without_food": True}, {}, {}, 18),
        ({"without_sleep": True}, {}, {}, 4),
        (GOING_WITHOUT, {}, {}, 4),
        (GOING_WITHOUT, {}, {"resting": True}, 18),
        (GOING_WITHOUT, {"fatigue.sleepless_penalty": 0}, {}, 18),
        ({"without_food": True}, {"fatigue.hunger_penalty": 0}, {}, None),
        ({"without_food": True}, {"fatigue.day_hours": 8}, {}, 2),
    ],
)
def test_the_next_point_after_30_hours_of_hunger_and_20_awake(marks, house_rules, options, hours):
    kael = hero(hungry_minutes=30 * HOUR, sleepless_minutes=20 * HOUR, **marks)
    minutes = fatigue.minutes_to_next_point(kael, Tabletop(house_rules=house_rules).rules, **options)
    assert minutes == (hours and hours * HOUR)


def test_the_exhausted_have_no_next_point():
    assert fatigue.minutes_to_next_point(exhausted(**GOING_WITHOUT), DEFAULT) is None


@pytest.mark.parametrize(
    ("character", "options", "minutes"),
    [
        (hero(), {}, None),
        (exhausted(), {}, 72 * HOUR),
        (exhausted(uncared=70 * HOUR), {}, 2 * HOUR),
        (exhausted(uncared=80 * HOUR), {}, 0),
        (exhausted(cared_for=True), {}, None),
        (exhausted(), {"resting": True}, None),
        (exhausted(without_food=True), {"resting": True}, 72 * HOUR),
    ],
)
def test_the_exhausted_have_three_days_to_live_unless_cared_for_or_resting_with_food(character, options, minutes):
    assert fatigue.minutes_to_live(character, DEFAULT, **options) == minutes


@pytest.mark.parametrize(("resting", "sleepless"), [(False, 80), (True, 20)])
def test_hunger_grows_during_a_rest_and_sleeplessness_does_not(resting, sleepless):
    kael = fatigue.endure(hero(hungry_minutes=10, sleepless_minutes=20, **GOING_WITHOUT), 60, DEFAULT, resting=resting)
    assert (kael.hungry_minutes, kael.sleepless_minutes) == (70, sleepless)


@pytest.mark.parametrize(("resting", "uncared"), [(False, 90), (True, 30)])
def test_only_the_last_count_runs_for_the_exhausted_and_a_rest_with_food_holds_it(resting, uncared):
    kael = fatigue.endure(exhausted(uncared=30, without_sleep=True), 60, DEFAULT, resting=resting)
    assert (kael.sleepless_minutes, care_of(kael)) == (10 * DAY, (False, uncared))
