"""Falling from a height."""

import random
from fractions import Fraction

import pytest

from bot.errors import Refusal
from bot.rules.health import falls
from bot.rules.health.falls import Fell, Height, Landed
from bot.rules.play import Skipped
from bot.rules.state import Armor
from tests.rules.tabletop import Tabletop, foe, hero


def after_a_fall(metres, *fallers, **options):
    table = Tabletop(*fallers, **options)
    falls.fall(table, table.party.creatures, Height(Fraction(metres)))
    return table


@pytest.mark.parametrize(
    ("metres", "dice", "hp", "status", "landing"),
    [
        ("1.99", 0, 30, "ok", "unharmed"),
        ("2", 1, 28, "ok", "damage"),
        ("3.99", 1, 28, "ok", "damage"),
        ("4", 2, 26, "ok", "damage"),
        ("5.99", 2, 26, "ok", "damage"),
        ("6", 3, 24, "ok", "damage"),
        ("7.99", 3, 24, "ok", "damage"),
        ("8", 4, 22, "ok", "damage"),
        ("9.99", 4, 22, "ok", "damage"),
        ("10", 0, 0, "down", "down"),
        ("11.99", 0, 0, "down", "down"),
        ("12", 0, 0, "dead", "death"),
    ],
)
def test_a_fall_at_30_hp_with_every_die_showing_2(metres, dice, hp, status, landing):
    table = after_a_fall(metres, hero(hp=30), dice=[2] * 4)
    assert (table["Kael"].hp, table["Kael"].status, table.dice.rolled) == (hp, status, [6] * dice)
    assert table.told(Fell)[0].landing == landing


@pytest.mark.parametrize(
    ("house_rules", "thp_fhp_hp"), [({}, (0, 0, 17)), ({"falls.damage_type": "direct"}, (1, 2, 14))]
)
def test_the_damage_is_piercing_unless_a_house_rule_says_otherwise(house_rules, thp_fhp_hp):
    kael = hero(thp=1, fhp=2, defense=9, armor=Armor(9))
    assert after_a_fall(2, kael, dice=[6], house_rules=house_rules).pools() == thp_fhp_hp


def test_each_faller_has_a_roll_of_their_own():
    table = after_a_fall(2, hero(), hero("Mira"), dice=[1, 6])
    assert (table["Kael"].hp, table["Mira"].hp) == (19, 14)
    assert table.who(table.told(Fell)[0]) == ("Kael", "Mira")


def test_ten_metres_spare_thp_and_fhp_and_wound_only_those_still_standing():
    table = after_a_fall(10, hero(fhp=5, thp=3), hero("Mira", hp=0))
    assert (table.pools(), len(table["Kael"].wounds), table["Mira"].wounds) == ((3, 5, 0), 1, ())
    (landed,) = table.told(Landed)
    assert (landed.name, landed.before.hp, landed.after.hp, landed.after.fhp) == ("Kael", 20, 0, 5)


def test_twelve_metres_kill_someone_who_is_down():
    assert after_a_fall(12, hero(hp=0))["Kael"].status == "dead"


@pytest.mark.parametrize(("metres", "hp"), [(2, 25), (10, 0), (12, 0)])
def test_an_enemy_is_hurt_or_defeated(metres, hp):
    assert after_a_fall(metres, foe(), dice=[5])["Ogre"].hp == hp


def test_a_fall_passes_over_the_dead():
    table = after_a_fall(2, hero(hp=0, dead=True), hero("Mira"), dice=[3])
    assert (table["Mira"].hp, table.dice.rolled, len(table.told(Skipped))) == (17, [6], 1)


@pytest.mark.parametrize(
    ("metres", "faller", "reason"),
    [(10, hero(hp=0), "already down"), (1, hero(hp=0, dead=True), "is dead"), (1, foe(group="Cellar"), "in reserve")],
)
def test_a_fall_that_can_reach_nobody_is_refused(metres, faller, reason):
    with pytest.raises(Refusal, match=reason):
        after_a_fall(metres, faller)


@pytest.mark.parametrize(("metres", "known", "seen"), [(1, True, True), (1, False, False), (2, False, True)])
def test_players_hear_of_a_hidden_enemys_fall_only_if_it_is_hurt(metres, known, seen):
    table = after_a_fall(metres, hero(), foe(known=known))
    assert table["Ogre"].known == seen
    assert (table.told(Fell)[0].for_players() is not None) == seen


def test_a_fall_is_told_with_its_dice_and_in_feet_if_it_was_given_in_feet():
    table = Tabletop(hero())
    falls.fall(table, [table["Kael"]], Height(Fraction("4.572"), feet=Fraction(15)))
    falls.fall(table, [table["Kael"]], Height(Fraction(2)))
    assert [(Fraction(step.metres), step.feet, step.dice) for step in table.told(Fell)] == [
        (Fraction("4.572"), "15", "2d6"),
        (2, None, "1d6"),
    ]


def test_with_the_same_dice_a_higher_fall_never_hurts_less():
    chance = random.Random(3)
    for seed in range(10):
        heights = sorted(Fraction(chance.randint(0, 140), 10) for _ in range(6))
        left = [after_a_fall(metres, hero(), seed=seed)["Kael"].hp for metres in heights]
        assert left == sorted(left, reverse=True), (seed, heights)


def test_each_fallers_dice_are_kept_apart():
    table = after_a_fall(2, hero(), hero("Mira"), dice=[3, 5])
    assert list(table.draws.values())[-2:] == [[3], [5]]
