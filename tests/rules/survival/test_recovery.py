import random

import pytest

from bot.rules.overrides import DEFAULT
from bot.rules.state import Allowance, Camp
from bot.rules.survival import recovery
from bot.rules.terms import Effect
from tests.rules.survival.camping import DAY, HOUR, exhausted, hurt
from tests.rules.tabletop import Tabletop, hero, wound

TODAY = 5
MINOR = (wound("minor"),)
HALVED = (wound("critical", Effect.MAX_HP),)
HAD_AN_ATTEMPT = Allowance(day=TODAY, attempts=1)


def rules_with(house_rules):
    return Tabletop(house_rules=house_rules).rules


def hp_block_by_block(character, rules=DEFAULT, **plan):
    hp = []
    for _ in range(3):
        character = recovery.after_a_block(character, Camp(hours=9, **plan), TODAY, rules)
        hp.append(character.hp)
    return hp


def after_the_night(character, hours=9, rules=DEFAULT, **plan):
    return recovery.after_the_night(character, Camp(hours=hours, **plan), hours, TODAY, rules)


def shortfalls(character, hours=9, rules=DEFAULT, **plan):
    return list(recovery.shortfalls(character, Camp(hours=hours, **plan), hours, TODAY, rules))


@pytest.mark.parametrize(
    ("sheet", "inn", "hp"),
    [
        ({"hp": 5, "max_hp": 25}, False, [7, 10, 12]),
        ({"hp": 5, "max_hp": 25}, True, [10, 15, 20]),
        ({"hp": 1, "max_hp": 18}, True, [4, 8, 11]),
        ({"hp": 1, "max_hp": 5}, False, [2, 3, 4]),
        ({"hp": 22, "max_hp": 25}, False, [24, 25, 25]),
        ({"hp": 2, "max_hp": 40, "wounds": HALVED}, False, [4, 6, 8]),
        ({"hp": 19, "max_hp": 40, "wounds": HALVED}, False, [20, 20, 20]),
    ],
)
def test_a_block_heals_a_tenth_or_a_fifth_rounded_on_the_total_so_far(sheet, inn, hp):
    assert hp_block_by_block(hero(**sheet), inn=inn) == hp


@pytest.mark.parametrize(
    ("house_rules", "inn", "hp"),
    [
        ({"rest.heal_percent": 15}, False, [8, 12, 16]),
        ({"rest.inn_heal_percent": 4}, True, [6, 7, 8]),
        ({"rest.least_heal": 4}, False, [9, 13, 17]),
    ],
)
def test_house_rules_change_what_a_block_heals(house_rules, inn, hp):
    assert hp_block_by_block(hurt(), rules_with(house_rules), inn=inn) == hp


def test_three_blocks_lose_less_than_one_hp_to_rounding():
    for maximum in random.Random(0).sample(range(10, 1000), 50):
        healed = hp_block_by_block(hero(hp=1, max_hp=maximum))[-1] - 1
        assert 0 <= 3 * maximum - 10 * healed < 10, maximum


@pytest.mark.parametrize(
    ("before", "after"),
    [(Allowance(TODAY, 1, 1), Allowance(TODAY, 2, 1)), (Allowance(TODAY - 1, 3, 1), Allowance(TODAY, 1, 0))],
)
def test_a_block_is_charged_to_its_day_even_at_full_hp(before, after):
    assert recovery.after_a_block(hero(allowance=before), Camp(hours=9), TODAY, DEFAULT).allowance == after


@pytest.mark.parametrize(
    ("used", "house_rules", "can_heal"),
    [
        (Allowance(TODAY, 2), {}, True),
        (Allowance(TODAY, 3), {}, False),
        (Allowance(TODAY - 1, 3), {}, True),
        (Allowance(TODAY, 3), {"rest.healing_hours_a_day": 12}, True),
        (Allowance(TODAY, 2), {"rest.block_hours": 4}, False),
    ],
)
def test_three_blocks_a_day_heal(used, house_rules, can_heal):
    assert recovery.can_heal_on(TODAY, hero(allowance=used), rules_with(house_rules)) is can_heal


@pytest.mark.parametrize(
    ("hours", "safe", "without_food", "without_sleep", "hungry_and_sleepless"),
    [
        (8, True, False, False, (0, 0)),
        (7, True, False, True, (DAY, 30 * HOUR)),
        (8, False, False, False, (DAY, DAY)),
        (8, True, True, False, (DAY, DAY)),
    ],
)
def test_eight_hours_are_sleep_and_clear_fatigue_if_safe_and_fed(
    hours, safe, without_food, without_sleep, hungry_and_sleepless
):
    tired = hero(without_food=without_food, without_sleep=True, hungry_minutes=DAY, sleepless_minutes=30 * HOUR)
    kael = after_the_night(tired, hours, safe=safe)
    assert kael.without_sleep is without_sleep
    assert (kael.hungry_minutes, kael.sleepless_minutes) == hungry_and_sleepless


@pytest.mark.parametrize(
    ("sheet", "night", "attempts"),
    [
        ({}, {}, 1),
        ({}, {"hours": 24}, 1),
        ({}, {"hours": 8}, 0),
        ({}, {"safe": False}, 0),
        ({"wounds": ()}, {}, 0),
        ({"hp": 0}, {}, 1),
        ({"allowance": HAD_AN_ATTEMPT}, {}, 0),
        ({"allowance": Allowance(day=TODAY - 1, attempts=1)}, {}, 1),
        ({"attempts": 1}, {}, 1),
        ({"attempts": 1}, {"safe": False}, 1),
        ({"attempts": 1}, {"rules": rules_with({"treatment.attempts_held": 2})}, 2),
        ({"allowance": HAD_AN_ATTEMPT}, {"rules": rules_with({"treatment.attempts_a_day": 2})}, 1),
    ],
)
def test_nine_safe_hours_earn_the_wounded_one_attempt_a_day_and_they_hold_one(sheet, night, attempts):
    assert after_the_night(hero(**{"wounds": MINOR} | sheet), **night).attempts == attempts


def test_an_attempt_is_charged_to_the_day_that_earned_it():
    assert after_the_night(hero(wounds=MINOR)).allowance == HAD_AN_ATTEMPT


@pytest.mark.parametrize(
    ("attempts", "on_hand", "offered", "help"), [(0, 0, 4, 4), (1, 4, 0, 4), (1, 4, 6, 6), (0, 4, 0, 0), (0, 4, 1, 1)]
)
def test_the_help_that_a_rest_offered_stays_with_the_attempt_and_goes_with_it(attempts, on_hand, offered, help):
    kael = after_the_night(hero(wounds=MINOR, attempts=attempts, help_on_hand=on_hand), help=offered)
    assert kael.help_on_hand == help


@pytest.mark.parametrize(
    ("character", "night"),
    [
        (hero(), {"hours": 1, "safe": False}),
        (hero(attempts=1), {}),
        (hurt(blocks_this_rest=3), {}),
        (hurt(blocks_this_rest=1), {"hours": 3}),
        (hurt(blocks_this_rest=1), {"hours": 5, "rules": rules_with({"rest.healing_hours_a_day": 3})}),
        (hero(hungry_minutes=DAY), {"hours": 8}),
        (hero(wounds=MINOR), {}),
        (hero(wounds=MINOR, attempts=1), {"nights": 2}),
        (hero(wounds=MINOR, attempts=1), {"rules": rules_with({"treatment.attempts_held": 2})}),
    ],
)
def test_a_rest_that_does_all_it_might_has_no_shortfall(character, night):
    assert shortfalls(character, **night) == []


@pytest.mark.parametrize(
    ("character", "night", "of", "because", "hours_needed"),
    [
        (hurt(hp=0), {}, "healing", ("down",), 0),
        (hurt(), {"hours": 2}, "healing", ("too_short",), 3),
        (hurt(blocks_this_rest=2), {}, "healing", ("used_up",), 3),
        (hurt(), {"rules": rules_with({"rest.healing_hours_a_day": 2})}, "healing", ("no_block",), 3),
        (hero(hungry_minutes=DAY), {"hours": 7}, "fatigue", ("too_short",), 8),
        (hero(hungry_minutes=DAY, without_food=True), {"safe": False}, "fatigue", ("unsafe", "hungry"), 8),
        (exhausted(without_food=True, out_of_rations=True), {}, "waking", ("unfed",), 8),
        (hero(wounds=MINOR), {"hours": 8, "safe": False}, "attempt", ("too_short", "unsafe"), 9),
        (hero(wounds=MINOR, allowance=HAD_AN_ATTEMPT), {}, "attempt", ("used_up",), 9),
        (hero(wounds=MINOR, attempts=1), {}, "attempt", ("held",), 0),
    ],
)
def test_a_shortfall_says_what_was_missed_and_why(character, night, of, because, hours_needed):
    (step,) = shortfalls(character, **night)
    assert (step.name, step.of, step.because, step.hours_needed) == ("Kael", of, because, hours_needed)
