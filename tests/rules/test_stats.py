"""Numbers that follow from a creature's state."""

import random
from fractions import Fraction

import pytest

from bot.errors import Refusal
from bot.rules import stats
from bot.rules.overrides import DEFAULT, ruleset
from bot.rules.state import Condition, Hand
from bot.rules.terms import Effect, Flux, Severity
from tests.rules.tabletop import foe, hero, wound

DAY = 24 * 60


def wounded(effect, *slots, **fields):
    return hero(wounds=tuple(wound(slot, effect) for slot in slots), **fields)


def impaired(category, **attributes):
    return hero(wounds=(wound("minor", Effect.ATTRIBUTE, category),), attributes=attributes)


def changed(field, *changes, **sheet):
    held = tuple(Condition(name=f"Hex {change}", **{field: change}) for change in changes)
    return hero(conditions=held, **sheet)


def modifiers(creature, attribute):
    return [(each.source, each.value) for each in stats.modifiers(creature, attribute, DEFAULT)]


def total(creature, attribute, rules=DEFAULT):
    return stats.total(stats.modifiers(creature, attribute, rules))


@pytest.mark.parametrize(
    ("left", "speed", "maximum", "vulnerability", "penalty"),
    [(1, 4, 90, Fraction(3, 2), -2), (2, 4, 75, 2, -4), (3, 3, 67, 3, -8), (4, 2, 50, 4, -12)],
)
def test_the_treatments_left_pick_the_size_of_an_effect(left, speed, maximum, vulnerability, penalty):
    def suffering(effect, detail=""):
        return hero(hp=100, fhp=100, speed=5, wounds=(wound("critical", effect, detail, treatments_left=left),))

    assert stats.speed(suffering(Effect.SPEED), DEFAULT) == speed
    assert stats.max_hp(suffering(Effect.MAX_HP), DEFAULT) == maximum
    assert stats.max_fhp(suffering(Effect.MAX_FHP), DEFAULT) == maximum
    assert stats.vulnerabilities(suffering(Effect.VULNERABILITY, "wava"), Flux.WAVA, DEFAULT) == [vulnerability]
    assert total(suffering(Effect.ATTRIBUTE, "CON"), "con") == penalty


@pytest.mark.parametrize(
    ("sheet", "slots", "maximum"),
    [
        (9, ["minor"], 9),
        (10, ["minor"], 9),
        (25, ["minor"], 23),
        (25, ["minor", "major"], 17),
        (100, ["major", "critical"], 25),
        (1, ["critical"], 1),
    ],
)
def test_percentages_are_added_and_rounded_in_your_favour(sheet, slots, maximum):
    assert stats.max_hp(wounded(Effect.MAX_HP, *slots, max_hp=sheet), DEFAULT) == maximum
    assert stats.max_fhp(wounded(Effect.MAX_FHP, *slots, max_fhp=sheet), DEFAULT) == maximum


@pytest.mark.parametrize(
    ("effect", "hp_fhp_speed"),
    [
        (Effect.MAX_HP, (1, 10, 5)),
        (Effect.MAX_FHP, (20, 0, 5)),
        (Effect.SPEED, (20, 10, 0)),
        (Effect.NONE, (20, 10, 5)),
        (None, (20, 10, 5)),
    ],
)
def test_four_wounds_of_one_effect_stop_at_its_floor_and_touch_nothing_else(effect, hp_fhp_speed):
    kael = wounded(effect, *Severity, fhp=10)
    assert (stats.max_hp(kael, DEFAULT), stats.max_fhp(kael, DEFAULT), stats.speed(kael, DEFAULT)) == hp_fhp_speed


@pytest.mark.parametrize(("sheet", "maximum"), [(20, 5), (3, 3)])
def test_a_higher_floor_never_raises_max_hp_above_the_sheet(sheet, maximum):
    rules = ruleset({"wounds.lowest_max_hp": 5})
    assert stats.max_hp(wounded(Effect.MAX_HP, *Severity, max_hp=sheet), rules) == maximum


def test_pools_have_the_lowered_maxima_and_are_cut_to_them():
    kael = hero(fhp=10, thp=50, wounds=(wound("minor", Effect.MAX_FHP), wound("major", Effect.MAX_HP)))
    pools = stats.pools(stats.cut_to_maxima(kael, DEFAULT), DEFAULT)
    assert (pools.hp, pools.max_hp, pools.fhp, pools.max_fhp, pools.thp) == (15, 15, 9, 9, 50)


def test_another_wound_never_raises_a_maximum_and_none_takes_the_last_hp():
    chance = random.Random(8)
    for _ in range(100):
        sheet = chance.randint(1, 200)
        slots = chance.sample(list(Severity), 4)
        maxima = [stats.max_hp(wounded(Effect.MAX_HP, *slots[:count], max_hp=sheet), DEFAULT) for count in range(5)]
        assert (maxima[0], maxima[-1]) == (sheet, 1), (sheet, slots)
        assert maxima == sorted(maxima, reverse=True), (sheet, slots)


@pytest.mark.parametrize(("just_woken", "focus", "speed"), [(False, 5, 7), (True, 2, 3)])
def test_waking_halves_focus_and_what_wounds_leave_of_speed(just_woken, focus, speed):
    kael = wounded(Effect.SPEED, "critical", focus=5, speed=10, hand=Hand(just_woken=just_woken))
    assert (stats.focus(kael, DEFAULT), stats.speed(kael, DEFAULT)) == (focus, speed)


def test_each_vulnerability_counts_against_its_own_type_alone():
    types = {"minor": "wava", "major": "ivris", "severe": "wava"}
    kael = hero(wounds=tuple(wound(slot, Effect.VULNERABILITY, flux) for slot, flux in types.items()))
    assert stats.vulnerabilities(kael, Flux.WAVA, DEFAULT) == [1.5, 3]
    assert stats.vulnerabilities(kael, Flux.LUMIR, DEFAULT) == []


@pytest.mark.parametrize(("changes", "defense"), [((), 2), ((3, -1), 4), ((-2,), 0), ((-4, -1), 0), ((-4, 3), 1)])
def test_changes_to_defense_2_are_summed_and_stop_at_0(changes, defense):
    assert stats.defense(changed("defense", *changes, defense=2)) == defense


@pytest.mark.parametrize(("changes", "evade"), [((), 15), ((5,), 20), ((12, 3), 20), ((9, -6), 18), ((-16,), 0)])
def test_changes_to_evade_15_are_summed_and_stay_from_0_to_20(changes, evade):
    assert stats.evade(changed("evade", *changes, evade=15), DEFAULT) == evade


def test_a_house_rule_caps_evade():
    assert stats.evade(hero(evade=15), ruleset({"attacks.highest_evade": 10})) == 10


def test_changes_to_checks_are_summed_and_only_those_that_change_something_are_listed():
    kael = changed("checks", -4, 0, -1)
    assert (total(kael, None), modifiers(kael, None)) == (-5, [("Hex -4", -4), ("Hex -1", -1)])
    assert stats.from_conditions(kael, "defense") == ()


@pytest.mark.parametrize(
    ("hungry", "sleepless", "penalty"),
    [
        (DAY - 1, DAY - 1, 0),
        (DAY, 0, -1),
        (0, DAY, -1),
        (3 * DAY - 1, 3 * DAY, -5),
        (5 * DAY, 5 * DAY, -10),
        (9 * DAY, 9 * DAY, -10),
    ],
)
def test_each_full_day_without_food_or_sleep_is_minus_1_down_to_minus_10(hungry, sleepless, penalty):
    kael = hero(hungry_minutes=hungry, sleepless_minutes=sleepless)
    assert (stats.fatigue(kael, DEFAULT), total(kael, "con")) == (penalty, penalty)


def test_house_rules_set_the_length_and_the_cost_of_a_day_without():
    rules = ruleset({"fatigue.day_hours": 12, "fatigue.hunger_penalty": 2, "fatigue.sleepless_penalty": 3})
    assert stats.fatigue(hero(hungry_minutes=DAY, sleepless_minutes=DAY // 2), rules) == -7


def test_a_character_always_has_con_and_int_and_an_enemy_only_what_it_is_given():
    kael = hero(constitution=2, intelligence=-1, attributes={"DEX": 3})
    assert stats.attributes(kael) == {"CON": 2, "INT": -1, "DEX": 3}
    assert stats.attributes(foe(attributes={"STR": 4})) == {"STR": 4}


@pytest.mark.parametrize(
    ("creature", "typed", "expected"),
    [
        (hero(constitution=2), "constitution", ("CON", 2)),
        (hero(attributes={"STEALTH": 3}), "ste", ("STEALTH", 3)),
        (hero(intelligence=1, attributes={"INTIMIDATION": 4}), "int", ("INT", 1)),
        (hero(attributes={"LORE": 1, "LOREKEEPING": 4}), "lore", ("LORE", 1)),
        (hero(), "luck", ("LUCK (not on the sheet)", 0)),
        (foe(attributes={"STR": 4}), "strength", ("STR", 4)),
        (foe(), "dex", ("DEX", 0)),
    ],
)
def test_an_attribute_is_found_by_its_long_or_its_short_name(creature, typed, expected):
    stats.require_one_attribute(creature, typed)
    assert modifiers(creature, typed) == [expected]


def test_a_name_that_fits_two_attributes_is_refused():
    with pytest.raises(Refusal, match="PERCEPTION or PERSUASION"):
        stats.require_one_attribute(hero(attributes={"PERCEPTION": 1, "PERSUASION": 2}), "per")


@pytest.mark.parametrize(
    ("patient", "attribute", "expected"),
    [
        (impaired("DEX", DEX=3), "dex", 1),
        (impaired("DEXTERITY", DEX=3), "dex", 1),
        (impaired("DEX", DEXTERITY=3), "dex", 1),
        (impaired("DEX", DEX=3), "con", 0),
        (impaired("DEX", DEX=3), "luck", 0),
        (impaired("DEX", DEX=3), None, 0),
        (impaired("DEX"), "dexterity", -2),
        (impaired("LORE", LORE=1, LOREKEEPING=4), "lore", -1),
        (impaired("LORE", LORE=1, LOREKEEPING=4), "lorekeeping", 4),
    ],
)
def test_a_wound_hits_the_attribute_of_its_name_and_no_other(patient, attribute, expected):
    assert total(patient, attribute) == expected


def test_a_category_also_hits_the_attributes_that_house_rules_list_under_it():
    patient = impaired("NIMBLE", NIMBLE=0, DEX=0)
    rules = ruleset({"wounds.categories": {"nimble": ["dex"], "clever": ["int"]}})
    assert [total(patient, name, rules) for name in ("nimble", "dex", "int")] == [-2, -2, 0]
    assert total(patient, "dex") == 0


@pytest.mark.parametrize(
    ("hp", "band"),
    [
        (20, "Unhurt"),
        (19, "Hurt"),
        (11, "Hurt"),
        (10, "Bloodied"),
        (6, "Bloodied"),
        (5, "Near death"),
        (1, "Near death"),
        (0, "Defeated"),
    ],
)
def test_the_band_of_an_enemy_with_20_hp(hp, band):
    assert stats.band(foe(hp=hp, max_hp=20, thp=9), DEFAULT).label == band
