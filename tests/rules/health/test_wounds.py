"""Gaining, changing and losing wounds."""

import random
from fractions import Fraction

import pytest

from bot.errors import Refusal
from bot.rules.health import wounds
from bot.rules.health.wounds import WoundChoices, Wounded, WoundRemoved
from bot.rules.overrides import DEFAULT
from bot.rules.terms import Effect, Severity, WoundKind
from tests.rules.tabletop import Tabletop, hero, wound

MINOR, MAJOR, SEVERE, CRITICAL = Severity
INJURY, TRAUMA = WoundKind
BURN = wound("severe", Effect.VULNERABILITY, "ivris", name="Burn")


def inflict(table, **choices):
    wounds.inflict(table, table["Kael"], WoundChoices(**choices))


def edit(table, severity, **choices):
    wounds.edit(table, table["Kael"], severity, WoundChoices(**choices))


def slots(table):
    return [(each.severity, each.treatments_left) for each in table["Kael"].wounds]


def test_wounds_fill_the_four_slots_and_a_fifth_kills():
    table = Tabletop(hero())
    for _ in range(4):
        inflict(table)
    assert slots(table) == [("minor", 1), ("major", 2), ("severe", 3), ("critical", 4)]
    assert table["Kael"].status == "ok"
    inflict(table)
    assert (table["Kael"].status, table["Kael"].hp, len(slots(table))) == ("dead", 0, 4)


def test_a_wound_holds_its_slot_however_far_it_is_treated():
    table = Tabletop(hero(wounds=(wound("major", treatments_left=1),)))
    inflict(table)
    inflict(table)
    assert slots(table) == [("minor", 1), ("major", 1), ("severe", 3)]


def test_a_wound_is_an_injury_with_no_effect_unless_the_gm_says_otherwise():
    table = Tabletop(hero())
    inflict(table)
    inflict(table, kind=TRAUMA, effect=Effect.SPEED, name="Dread", treatments_left=1)
    assert [(each.kind, each.effect, each.name, each.treatments_left) for each in table["Kael"].wounds] == [
        (INJURY, None, "", 1),
        (TRAUMA, Effect.SPEED, "Dread", 1),
    ]
    assert [(step.rolled, step.was) for step in table.told(Wounded)] == [(False, None), (False, None)]


def test_house_rules_set_a_new_wounds_kind_and_treatments():
    table = Tabletop(hero(), house_rules={"wounds.default_kind": "trauma", "wounds.treatments": [2, 2, 3, 4]})
    inflict(table)
    assert (slots(table), table["Kael"].wounds[0].kind) == ([("minor", 2)], TRAUMA)


@pytest.mark.parametrize(
    ("kind", "dice", "effect", "detail"),
    [
        (INJURY, [1], Effect.SPEED, ""),
        (INJURY, [2], Effect.MAX_HP, ""),
        (INJURY, [3], Effect.MAX_FHP, ""),
        (INJURY, [4, 5], Effect.VULNERABILITY, "nirum"),
        (INJURY, [5], Effect.ATTRIBUTE, "CON"),
        (TRAUMA, [5], Effect.ATTRIBUTE, "INT"),
    ],
)
def test_a_random_effect_is_a_d5(kind, dice, effect, detail):
    table = Tabletop(hero(), dice=dice)
    inflict(table, kind=kind, effect="random")
    assert (table["Kael"].wounds[0].effect, table["Kael"].wounds[0].detail) == (effect, detail)
    assert table.dice.rolled == [5, 6][: len(dice)]
    assert table.told(Wounded)[0].rolled


def test_a_lowered_max_hp_trims_hp_and_healing_the_wound_does_not_give_it_back():
    table = Tabletop(hero(hp=25))
    inflict(table, effect=Effect.MAX_HP)
    assert table["Kael"].hp == 23
    inflict(table, effect=Effect.MAX_HP)
    assert table["Kael"].hp == 17
    wounds.remove(table, table["Kael"], MAJOR)
    assert (table["Kael"].hp, slots(table)) == (17, [("minor", 1)])
    assert [(step.before.max_hp, step.after.max_hp) for step in table.told(Wounded)] == [(25, 23), (23, 17)]
    assert [pools.max_hp for pools in table.told(WoundRemoved)[0].pools] == [17, 23]


def test_a_lowered_max_fhp_trims_fhp():
    table = Tabletop(hero(fhp=10))
    inflict(table, effect=Effect.MAX_FHP)
    assert table.pools() == (0, 9, 20)


@pytest.mark.parametrize(
    ("choices", "expected"),
    [
        ({"kind": TRAUMA}, (TRAUMA, Effect.VULNERABILITY, "ivris", "Burn", 3)),
        ({"name": "Scald"}, (INJURY, Effect.VULNERABILITY, "ivris", "Scald", 3)),
        ({"name": ""}, (INJURY, Effect.VULNERABILITY, "ivris", "", 3)),
        ({"detail": "wava"}, (INJURY, Effect.VULNERABILITY, "wava", "Burn", 3)),
        ({"treatments_left": 1}, (INJURY, Effect.VULNERABILITY, "ivris", "Burn", 1)),
        ({"effect": Effect.SPEED}, (INJURY, Effect.SPEED, "", "Burn", 3)),
        ({"effect": Effect.NONE}, (INJURY, Effect.NONE, "", "Burn", 3)),
        ({"effect": "random"}, (INJURY, Effect.MAX_HP, "", "Burn", 3)),
        ({"effect": Effect.ATTRIBUTE}, (INJURY, Effect.ATTRIBUTE, "CON", "Burn", 3)),
        ({"effect": Effect.ATTRIBUTE, "kind": TRAUMA}, (TRAUMA, Effect.ATTRIBUTE, "INT", "Burn", 3)),
        ({"effect": Effect.ATTRIBUTE, "detail": "DEX"}, (INJURY, Effect.ATTRIBUTE, "DEX", "Burn", 3)),
    ],
)
def test_an_edit_changes_only_what_it_names(choices, expected):
    table = Tabletop(hero(wounds=(wound("minor"), BURN), attributes={"DEX": 1}), dice=[2])
    edit(table, SEVERE, **choices)
    untouched, edited = table["Kael"].wounds
    assert (edited.kind, edited.effect, edited.detail, edited.name, edited.treatments_left) == expected
    assert untouched == wound("minor")
    assert table.told(Wounded)[0].was.wound == BURN


@pytest.mark.parametrize(
    ("severity", "choices", "reason"),
    [
        (MAJOR, {}, "something to change"),
        (MINOR, {"name": "Cut"}, "no Minor wound.*Major"),
        (MAJOR, {"treatments_left": 0}, "from 1 to 2"),
        (MAJOR, {"treatments_left": 3}, "from 1 to 2"),
        (MAJOR, {"effect": Effect.VULNERABILITY}, "needs its Flux type"),
        (MAJOR, {"effect": Effect.SPEED, "detail": "leg"}, "use name"),
        (MAJOR, {"effect": Effect.ATTRIBUTE, "detail": "PER"}, "PERCEPTION or PERSUASION"),
    ],
)
def test_an_edit_that_makes_no_sense_is_refused(severity, choices, reason):
    table = Tabletop(hero(wounds=(wound("major"),), attributes={"PERCEPTION": 1, "PERSUASION": 2}))
    with pytest.raises(Refusal, match=reason):
        edit(table, severity, **choices)


def test_a_flux_type_is_not_taken_for_an_attribute():
    table = Tabletop(hero(attributes={"WAVA LORE": 1, "WAVA CRAFT": 2}))
    inflict(table, effect=Effect.VULNERABILITY, detail="wava")
    assert table["Kael"].wounds[0].detail == "wava"


def test_a_wound_that_is_not_there_cannot_be_removed():
    table = Tabletop(hero())
    with pytest.raises(Refusal, match=r"no Minor wound.*none"):
        wounds.remove(table, table["Kael"], MINOR)


def test_the_wounds_of_the_dead_stay_as_they_are():
    table = Tabletop(hero(hp=0, dead=True, wounds=(wound("minor"),)))
    with pytest.raises(Refusal, match="is dead"):
        inflict(table)
    with pytest.raises(Refusal, match="is dead"):
        edit(table, MINOR, name="Cut")
    with pytest.raises(Refusal, match="is dead"):
        wounds.remove(table, table["Kael"], MINOR)


def test_a_treatment_attempt_goes_with_the_last_wound():
    table = Tabletop(hero(wounds=(wound("minor"), wound("major")), attempts=1))
    wounds.remove(table, table["Kael"], MINOR)
    assert table["Kael"].attempts == 1
    wounds.remove(table, table["Kael"], MAJOR)
    assert table["Kael"].attempts == 0


@pytest.mark.parametrize(
    ("effect", "sizes"),
    [
        (Effect.SPEED, [1, 1, 2, 3]),
        (Effect.MAX_HP, [10, 25, 33, 50]),
        (Effect.MAX_FHP, [10, 25, 33, 50]),
        (Effect.VULNERABILITY, [1.5, 2, 3, 4]),
        (Effect.ATTRIBUTE, [2, 4, 8, 12]),
        (Effect.NONE, [0, 0, 0, 0]),
    ],
)
def test_the_size_of_an_effect_follows_the_treatments_left(effect, sizes):
    stages = [wound("critical", effect, treatments_left=left) for left in (1, 2, 3, 4)]
    assert [Fraction(wounds.suffering(each, DEFAULT).size) for each in stages] == sizes


def test_whatever_comes_and_goes_a_wound_fills_the_lowest_free_slot():
    chance = random.Random(2)
    table = Tabletop(hero())
    held = set()
    for _ in range(150):
        if (slot := chance.choice(list(Severity))) in held:
            wounds.remove(table, table["Kael"], slot)
            held.remove(slot)
        else:
            inflict(table, effect="random")
            held.add(next(each for each in Severity if each not in held))
        assert [each.severity for each in table["Kael"].wounds] == [each for each in Severity if each in held]
        assert table["Kael"].hp >= 1


def test_a_wound_to_max_fhp_has_the_size_of_its_own_house_rule():
    table = Tabletop(hero(), house_rules={"wounds.max_fhp_loss_percent": [20, 30, 40, 50]})
    inflict(table, effect=Effect.MAX_FHP)
    assert table.told(Wounded)[0].suffering.size == "20"
