"""Checks, and rolls that are just dice."""

import random
from fractions import Fraction

import pytest

from bot import dice
from bot.errors import Refusal
from bot.rules.health import checks
from bot.rules.health.checks import Checked, DiceRolled, RolledInSecret
from bot.rules.state import Condition, Exhaustion
from bot.rules.terms import Effect
from tests.rules.tabletop import Tabletop, foe, hero, wound

DAY = 24 * 60


def checked(creature, face, *what, house_rules=None, **options):
    table = Tabletop(creature, dice=[face], house_rules=house_rules)
    checks.check(table, table[creature.name], *what, **options)
    (check,) = table.told(Checked)
    return check


def test_a_check_adds_attribute_and_bonus_and_loses_fatigue_wounds_and_conditions():
    kael = hero(
        attributes={"DEX": 7},
        wounds=(wound("minor", Effect.ATTRIBUTE, "DEX"),),
        hungry_minutes=3 * DAY,
        conditions=(Condition(name="Dazed", checks=-1),),
    )
    check = checked(kael, 10, "dex", bonus=4)
    assert (check.total, check.attribute, check.face, check.die) == (15, "DEX", 10, 20)
    assert [(each.source, each.value) for each in check.modifiers] == [
        ("DEX", 7),
        ("Minor wound", -2),
        ("fatigue", -3),
        ("Dazed", -1),
        ("bonus", 4),
    ]


def test_a_bare_check_is_the_die_alone_and_has_no_verdict():
    check = checked(hero(constitution=3), 20)
    assert (check.total, check.modifiers, check.succeeded) == (20, (), False)


@pytest.mark.parametrize(
    ("face", "succeeded", "fumble"),
    [(1, False, True), (2, False, False), (8, False, False), (9, True, False), (20, True, False)],
)
def test_equalling_the_difficulty_succeeds_and_a_1_is_a_fumble(face, succeeded, fumble):
    check = checked(hero(constitution=3), face, "con", 12)
    assert (check.succeeded, check.fumble) == (succeeded, fumble)


def test_a_fumble_leaves_any_wound_to_the_gm():
    table = Tabletop(hero(), dice=[1])
    before = table.party
    checks.check(table, table["Kael"])
    assert (table.party, table.dice.rolled) == (before, [20])


@pytest.mark.parametrize(("fumble_on", "face", "fumble"), [(0, 1, False), (3, 3, True), (3, 4, False)])
def test_house_rules_move_the_fumble(fumble_on, face, fumble):
    assert checked(hero(), face, house_rules={"checks.fumble_on": fumble_on}).fumble == fumble


@pytest.mark.parametrize(
    ("difficulty", "bonus", "in_20"), [(11, 0, 10), (11, 3, 13), (11, -3, 7), (20, 0, 1), (21, 0, 0), (-5, 0, 20)]
)
def test_the_chance_of_a_check(difficulty, bonus, in_20):
    assert checked(hero(), 10, None, difficulty, bonus).chance == Fraction(in_20, 20)


def test_the_chance_is_the_share_of_faces_that_succeed():
    pick = random.Random(4).randint
    for _ in range(8):
        kael = hero(constitution=pick(-5, 5))
        difficulty = pick(0, 26)
        outcomes = [checked(kael, face, "con", difficulty) for face in range(1, 21)]
        assert outcomes[0].chance == Fraction(sum(each.succeeded for each in outcomes), 20), (kael, difficulty)


@pytest.mark.parametrize(
    ("creature", "options", "reason"),
    [
        (hero(hp=0), {}, "is down"),
        (hero(exhaustion=Exhaustion()), {}, "is exhausted"),
        (hero(hp=0, dead=True), {}, "is dead"),
        (foe(hp=0), {}, "defeated"),
        (hero(), {"difficulty": 1_000_001}, "Difficulty must be"),
        (hero(), {"bonus": -1_000_001}, "Bonus must be"),
        (hero(attributes={"PERCEPTION": 1, "PERSUASION": 2}), {"attribute": "per"}, "Say which"),
    ],
)
def test_when_a_check_is_refused(creature, options, reason):
    with pytest.raises(Refusal, match=reason):
        checked(creature, 10, **options)


def test_players_see_all_of_a_characters_check():
    check = checked(hero(), 10, "con", 12, in_a_group=True)
    assert check.for_players() is check
    assert check.in_a_group


@pytest.mark.parametrize("creature", [hero(), foe(known=False)])
def test_players_see_only_that_a_secret_check_was_made(creature):
    assert isinstance(checked(creature, 10, secret=True).for_players(), RolledInSecret)


def test_players_see_nothing_of_a_hidden_enemys_check():
    assert checked(foe(known=False), 10).for_players() is None


@pytest.mark.parametrize(("face", "difficulty", "passed"), [(1, 12, False), (9, 12, True), (9, None, None)])
def test_of_an_enemys_check_players_learn_only_the_verdict(face, difficulty, passed):
    check = checked(foe(attributes={"DEX": 3}), face, "dex", difficulty)
    seen = check.for_players()
    assert check.total == face + 3
    assert (seen.passed, seen.succeeded) == (passed, bool(passed))
    assert (seen.face, seen.modifiers, seen.difficulty, seen.fumble) == (0, (), None, False)


@pytest.mark.parametrize(("face", "passed"), [(11, False), (12, True)])
def test_against_a_secret_difficulty_players_see_the_roll_and_the_verdict(face, passed):
    seen = Checked(name="Kael", die=20, face=face, modifiers=(), difficulty=12, difficulty_is_secret=True).for_players()
    assert (seen.face, seen.difficulty, seen.succeeded) == (face, None, passed)


def test_a_rolled_check_is_left_for_its_caller_to_tell():
    table = Tabletop(hero(intelligence=2), dice=[7])
    check = checks.rolled_check(table, table["Kael"], "int", 9, table.roll)
    assert (check.total, check.succeeded, table.steps) == (9, True, [])


def test_a_plain_roll_is_told_with_its_comment():
    table = Tabletop(dice=[3, 5])
    checks.roll_dice(table, dice.parse("2d6+1 # luck"))
    (step,) = table.told(DiceRolled)
    assert (step.rolled.total, step.comment, step.undoable) == (9, "luck", False)
    assert step.for_players() is step


def test_players_see_only_that_a_secret_roll_was_made():
    table = Tabletop()
    checks.roll_dice(table, dice.parse("2d6"), secret=True)
    assert isinstance(table.told(DiceRolled)[0].for_players(), RolledInSecret)
