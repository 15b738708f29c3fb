from fractions import Fraction

import pytest

from bot.errors import Refusal
from bot.rules import stats, treatment, wounds
from bot.rules.overrides import DEFAULT
from bot.rules.state import Battle
from bot.rules.terms import Effect, Flux, Severity, WoundKind
from bot.rules.wounds import WoundChoices
from tests.rules.tabletop import Tabletop, hero, wound


def slots(character):
    return [(each.severity, each.treatments_left) for each in character.wounds]


def test_wounds_fill_the_four_slots_and_a_fifth_kills():
    table = Tabletop(hero())
    for _ in range(4):
        wounds.inflict(table, table["Kael"], WoundChoices())
    assert slots(table["Kael"]) == [("minor", 1), ("major", 2), ("severe", 3), ("critical", 4)]
    wounds.inflict(table, table["Kael"], WoundChoices())
    assert (table["Kael"].status, table["Kael"].hp) == ("dead", 0)


def test_a_new_wound_takes_the_least_severe_free_slot():
    table = Tabletop(hero(wounds=(wound("major"),)))
    wounds.inflict(table, table["Kael"], WoundChoices())
    assert slots(table["Kael"]) == [("minor", 1), ("major", 2)]


def test_max_hp_losses_add_up_and_hp_does_not_grow_back_when_they_heal():
    table = Tabletop(hero(hp=25))
    wounds.inflict(table, table["Kael"], WoundChoices(effect=Effect.MAX_HP))
    assert table["Kael"].hp == 23
    wounds.inflict(table, table["Kael"], WoundChoices(effect=Effect.MAX_HP))
    assert table["Kael"].hp == 17
    wounds.remove(table, table["Kael"], Severity.MAJOR)
    assert (table["Kael"].hp, stats.max_hp(table["Kael"], DEFAULT)) == (17, 23)


@pytest.mark.parametrize(
    ("left", "speed", "maximum", "vulnerability", "penalty", "difficulty"),
    [(1, 4, 90, Fraction(3, 2), -2, 18), (2, 4, 75, 2, -4, 22), (3, 3, 67, 3, -8, 26), (4, 2, 50, 4, -12, 30)],
)
def test_the_treatments_left_pick_the_column(left, speed, maximum, vulnerability, penalty, difficulty):
    def suffering(effect, detail=""):
        return hero(hp=100, fhp=100, speed=5, wounds=(wound("critical", effect, detail, treatments_left=left),))

    assert stats.speed(suffering(Effect.SPEED), DEFAULT) == speed
    assert stats.max_hp(suffering(Effect.MAX_HP), DEFAULT) == maximum
    assert stats.max_fhp(suffering(Effect.MAX_FHP), DEFAULT) == maximum
    assert stats.vulnerabilities(suffering(Effect.VULNERABILITY, "wava"), Flux.WAVA, DEFAULT) == [vulnerability]
    assert stats.total(stats.modifiers(suffering(Effect.ATTRIBUTE, "DEX"), "dex", DEFAULT)) == penalty
    patient = suffering(Effect.NONE)
    assert treatment.prospect(patient, patient.wounds[0], 0, DEFAULT).difficulty == difficulty


@pytest.mark.parametrize(
    ("effect", "stat", "floor"),
    [(Effect.MAX_HP, stats.max_hp, 1), (Effect.MAX_FHP, stats.max_fhp, 0), (Effect.SPEED, stats.speed, 0)],
)
def test_four_wounds_of_one_effect_stop_at_its_floor(effect, stat, floor):
    assert stat(hero(fhp=10, wounds=tuple(wound(slot, effect) for slot in Severity)), DEFAULT) == floor


@pytest.mark.parametrize(
    ("kind", "dice", "effect", "detail"),
    [
        (WoundKind.INJURY, [1], Effect.SPEED, ""),
        (WoundKind.INJURY, [2], Effect.MAX_HP, ""),
        (WoundKind.INJURY, [3], Effect.MAX_FHP, ""),
        (WoundKind.INJURY, [4, 5], Effect.VULNERABILITY, "nirum"),
        (WoundKind.INJURY, [5], Effect.ATTRIBUTE, "CON"),
        (WoundKind.TRAUMA, [5], Effect.ATTRIBUTE, "INT"),
    ],
)
def test_a_rolled_effect(kind, dice, effect, detail):
    table = Tabletop(hero(), dice=dice)
    wounds.inflict(table, table["Kael"], WoundChoices(kind=kind, effect="random"))
    assert (table["Kael"].wounds[0].effect, table["Kael"].wounds[0].detail) == (effect, detail)
    assert table.dice.rolled == [5, 6][: len(dice)]


def test_a_category_hits_its_own_name_and_the_attributes_listed_under_it():
    patient = hero(wounds=(wound("minor", Effect.ATTRIBUTE, "PHYSICAL"),))
    rules = Tabletop(house_rules={"wounds.categories": {"physical": ["dex"]}}).rules
    assert [stats.total(stats.modifiers(patient, name, rules)) for name in ("physical", "dex", "int")] == [-2, -2, 0]
    assert stats.total(stats.modifiers(patient, "dex", DEFAULT)) == 0


@pytest.mark.parametrize(("face", "left", "next_chance"), [(19, 2, Fraction(5, 100)), (20, 1, Fraction(25, 100))])
def test_only_a_20_treats_a_fresh_major_injury_at_con_2(face, left, next_chance):
    table = Tabletop(hero(constitution=2, intelligence=9, wounds=(wound("major"),), attempts=1), dice=[face])
    treatment.treat(table, table["Kael"])
    (attempt,) = table.told(treatment.Treated)
    assert (attempt.prospect.chance, attempt.next.chance) == (Fraction(5, 100), next_chance)
    assert (slots(table["Kael"]), table["Kael"].attempts) == ([("major", left)], 0)


def test_a_critical_wound_treated_once_acts_as_severe_and_keeps_its_slot():
    table = Tabletop(hero(wounds=(wound("critical"),), attempts=1), dice=[20])
    treatment.treat(table, table["Kael"], help=10)
    assert slots(table["Kael"]) == [("critical", 3)]
    assert table.told(treatment.Treated)[0].next.difficulty == 26


def test_a_trauma_is_treated_with_int_less_fatigue_and_wounds():
    trauma = wound("minor", Effect.ATTRIBUTE, "INT", kind=WoundKind.TRAUMA)
    patient = hero(constitution=9, intelligence=4, wounds=(trauma,), hungry_minutes=24 * 60)
    assert treatment.prospect(patient, trauma, 0, DEFAULT).face_needed == 18 - 4 + 2 + 1


def test_a_hopeless_attempt_is_neither_rolled_nor_used_up():
    table = Tabletop(hero(constitution=2, wounds=(wound("severe"),), attempts=1))
    with pytest.raises(Refusal, match=r"at least \+4 help"):
        treatment.treat(table, table["Kael"], help=3)
    assert (table.dice.rolled, table["Kael"].attempts) == ([], 1)


@pytest.mark.parametrize(
    ("sheet", "scene", "reason"),
    [
        ({"attempts": 0}, {}, "no treatment attempt"),
        ({"hp": 0}, {}, "is down"),
        ({}, {"battle": Battle()}, "in battle"),
        ({"wounds": (wound("minor"), wound("major"))}, {}, "several wounds"),
        ({"wounds": ()}, {}, "no wound"),
    ],
)
def test_when_a_wound_cannot_be_treated(sheet, scene, reason):
    table = Tabletop(hero(**{"wounds": (wound("minor"),), "attempts": 1} | sheet), **scene)
    with pytest.raises(Refusal, match=reason):
        treatment.treat(table, table["Kael"])
