import random
from fractions import Fraction

import pytest

from bot.errors import Refusal
from bot.rules.overrides import DEFAULT
from bot.rules.state import Battle, Condition
from bot.rules.survival import treatment
from bot.rules.survival.treatment import Treated, Untreatable
from bot.rules.terms import Effect, Severity, WoundKind
from tests.rules.survival.camping import DAY, exhausted
from tests.rules.tabletop import Tabletop, hero, wound

MINOR, MAJOR, SEVERE, CRITICAL = map(wound, Severity)
TRAUMA = wound("minor", kind=WoundKind.TRAUMA)


def patient(*wounds, **fields):
    return hero(**{"wounds": wounds, "attempts": 1} | fields)


def slots(table):
    return [(each.severity, each.treatments_left) for each in table["Kael"].wounds]


def prospect(character, help=0):
    return treatment.prospect(character, character.wounds[0], help, DEFAULT)


@pytest.mark.parametrize(("left", "difficulty"), [(1, 18), (2, 22), (3, 26), (4, 30)])
def test_the_treatments_left_set_the_difficulty(left, difficulty):
    assert prospect(patient(wound("critical", treatments_left=left))).difficulty == difficulty


@pytest.mark.parametrize(
    ("hurt_by", "sheet", "help", "face"),
    [
        (MINOR, {}, 0, 16),
        (TRAUMA, {}, 0, 14),
        (MINOR, {}, 5, 11),
        (MINOR, {"hungry_minutes": 3 * DAY}, 0, 19),
        (MINOR, {"conditions": (Condition(name="Fever", checks=-3),)}, 0, 19),
        (wound("minor", Effect.ATTRIBUTE, "INT"), {}, 0, 16),
        (wound("minor", Effect.ATTRIBUTE, "INT", kind=WoundKind.TRAUMA), {"hungry_minutes": DAY}, 0, 17),
    ],
)
def test_the_face_that_treats_a_minor_wound_at_con_2_and_int_4(hurt_by, sheet, help, face):
    assert prospect(patient(hurt_by, constitution=2, intelligence=4, **sheet), help).face_needed == face


@pytest.mark.parametrize(
    ("hurt_by", "help", "chance", "least_help"),
    [(MINOR, 0, "1/4", 0), (MINOR, 20, "1", 0), (MAJOR, 0, "1/20", 0), (SEVERE, 3, "0", 4), (CRITICAL, 9, "1/10", 8)],
)
def test_the_chance_at_con_2_and_the_least_help_that_gives_one(hurt_by, help, chance, least_help):
    attempt = prospect(patient(hurt_by, constitution=2), help)
    assert (attempt.chance, attempt.least_help) == (Fraction(chance), least_help)


@pytest.mark.parametrize(
    ("hurt_by", "help", "nights"),
    [(MINOR, 0, 4), (MAJOR, 0, 24), (SEVERE, 0, None), (wound("major", Effect.ATTRIBUTE, "CON"), 6, Fraction(80, 9))],
)
def test_the_nights_to_expect_at_con_2_add_up_over_the_stages_of_a_wound(hurt_by, help, nights):
    assert treatment.nights_to_expect(patient(hurt_by, constitution=2), hurt_by, help, DEFAULT) == nights


@pytest.mark.parametrize(
    ("face", "left", "next_chance", "nights"), [(1, 2, "1/20", "24"), (19, 2, "1/20", "24"), (20, 1, "1/4", "4")]
)
def test_only_a_20_treats_a_fresh_major_injury_at_con_2_and_a_1_is_no_fumble(face, left, next_chance, nights):
    table = Tabletop(patient(MAJOR, constitution=2, intelligence=9), dice=[face])
    treatment.treat(table, table["Kael"])
    assert (slots(table), table["Kael"].attempts, table.dice.rolled) == ([("major", left)], 0, [20])
    (step,) = table.steps
    assert (step.face, step.succeeded, step.left.wound.treatments_left) == (face, face == 20, left)
    assert (step.prospect.chance, step.next.chance, step.nights) == (Fraction(1, 20), Fraction(next_chance), nights)


def test_a_critical_wound_treated_once_acts_as_severe_and_keeps_its_slot():
    table = Tabletop(patient(CRITICAL), dice=[20])
    treatment.treat(table, table["Kael"], help=10, helper="Mira")
    assert slots(table) == [("critical", 3)]
    (step,) = table.steps
    assert (step.next.difficulty, step.name, step.helper) == (26, "Kael", "Mira")


def test_the_last_treatment_frees_the_slot_of_the_wound_that_was_named():
    table = Tabletop(patient(MINOR, wound("major", treatments_left=1)), dice=[18])
    treatment.treat(table, table["Kael"], Severity.MAJOR)
    assert slots(table) == [("minor", 1)]
    (step,) = table.steps
    assert (step.severity, step.left, step.next, step.nights) == ("major", None, None, None)


@pytest.mark.parametrize(("help", "left"), [(None, []), (0, [("minor", 1)]), (3, [("minor", 1)])])
def test_the_help_on_hand_counts_unless_other_help_is_named(help, left):
    table = Tabletop(patient(MINOR, help_on_hand=4), dice=[14])
    treatment.treat(table, table["Kael"], help=help)
    assert slots(table) == left


def test_a_hopeless_attempt_is_neither_rolled_nor_used_up():
    table = Tabletop(patient(SEVERE, constitution=2))
    with pytest.raises(Refusal, match=r"at least \+4 help"):
        treatment.treat(table, table["Kael"], help=3)
    assert (table.dice.rolled, table["Kael"].attempts) == ([], 1)


@pytest.mark.parametrize(
    ("character", "scene", "options", "reason"),
    [
        (patient(MINOR, attempts=0), {}, {}, "no treatment attempt"),
        (patient(MINOR, hp=0), {}, {}, "is down"),
        (patient(MINOR, hp=0, dead=True), {}, {}, "is dead"),
        (exhausted(wounds=(MINOR,), attempts=1), {}, {}, "is exhausted"),
        (patient(MINOR), {"battle": Battle()}, {}, "in battle"),
        (patient(), {}, {}, "no wound"),
        (patient(MINOR, MAJOR), {}, {}, "several wounds"),
        (patient(MINOR), {}, {"severity": Severity.MAJOR}, "no Major wound"),
        (patient(MINOR), {}, {"help": -1}, "Help must be"),
    ],
)
def test_when_a_wound_cannot_be_treated(character, scene, options, reason):
    table = Tabletop(character, **scene)
    with pytest.raises(Refusal, match=reason):
        treatment.treat(table, table["Kael"], **options)


@pytest.mark.parametrize(
    ("character", "scene", "holds", "may"),
    [
        (patient(MINOR), {}, True, True),
        (patient(MINOR), {"battle": Battle()}, True, False),
        (patient(MINOR, hp=0), {}, True, False),
        (patient(MINOR, away=True), {}, False, False),
        (patient(MINOR, attempts=0), {}, False, False),
        (patient(), {}, False, False),
    ],
)
def test_who_holds_an_attempt_and_who_may_use_it_now(character, scene, holds, may):
    party = Tabletop(character, **scene).party
    assert (treatment.holds_an_attempt(character), treatment.may_treat(party, character)) == (holds, may)


@pytest.mark.parametrize(
    ("wounds", "help", "could"), [([MAJOR], 1, False), ([MAJOR], 2, True), ([MINOR, CRITICAL], 0, True), ([], 9, False)]
)
def test_success_is_possible_if_any_wound_is_within_reach_of_the_help_on_hand(wounds, help, could):
    assert treatment.could_succeed(Tabletop().party, patient(*wounds, help_on_hand=help)) is could


@pytest.mark.parametrize(("intelligence", "left"), [(3, [("major", 2)]), (5, [("minor", 1), ("major", 1)])])
def test_the_most_treatable_wound_need_not_be_the_least_severe(intelligence, left):
    table = Tabletop(patient(MINOR, wound("major", kind=WoundKind.TRAUMA), intelligence=intelligence), dice=[20])
    treatment.treat_best_odds(table, table["Kael"], help=0)
    assert slots(table) == left


def test_wounds_that_are_all_out_of_reach_keep_the_attempt_and_say_so_once():
    table = Tabletop(patient(SEVERE, CRITICAL))
    for _ in range(2):
        treatment.treat_best_odds(table, table["Kael"], help=1)
    assert (table["Kael"].attempts, table.dice.rolled) == (1, [])
    assert [(step.severity, step.prospect.least_help) for step in table.told(Untreatable)] == [("severe", 6)]


@pytest.mark.parametrize("seed", range(5))
def test_the_chance_that_is_told_is_the_share_of_faces_that_succeed(seed):
    chance = random.Random(seed)
    character = patient(chance.choice([MINOR, MAJOR]), constitution=chance.randint(-2, 6), help_on_hand=4)
    successes = 0
    for face in range(1, 21):
        table = Tabletop(character, dice=[face])
        treatment.treat(table, table["Kael"])
        successes += table["Kael"].wounds != character.wounds
    assert table.told(Treated)[0].prospect.chance == Fraction(successes, 20)
