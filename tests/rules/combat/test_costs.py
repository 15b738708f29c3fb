"""Paying for a skill with Flux Dice, and for an item with one of it."""

import random
from collections import Counter
from dataclasses import replace
from itertools import permutations

import pytest

from bot.errors import Refusal
from bot.rules.combat import costs, returning
from bot.rules.play import Skipped
from bot.rules.state import Battle, Blow, Exhaustion, Hand, Rescue, Skill
from bot.rules.terms import Flux
from tests.rules.tabletop import Tabletop, flat, foe, hero

IVRIS, WAVA, VOLTIK, FENIL, NIRUM, LUMIR = Flux
ANY = None
POTION = Skill(name="Potion", heal="3", count=2)


def pay(table, skill, user="Kael"):
    return costs.pay(table, table[user], skill)


def refund(table, skill, paid=()):
    returning.give_back(table, Blow(table["Kael"].reference, skill, flat(0), paid=paid), pending=0)


def bolt(*cost):
    return Skill(name="Bolt", dice="5", cost=cost)


def holding(*dice, **fields):
    return hero(hand=Hand(dice=dice, rolled=True), **fields)


def fight(*creatures, **options):
    return Tabletop(*creatures, battle=Battle(), **options)


@pytest.mark.parametrize(
    ("cost", "hand", "paid", "left"),
    [
        ((), (WAVA,), (), (WAVA,)),
        ((IVRIS,), (WAVA, IVRIS, IVRIS), (IVRIS,), (WAVA, IVRIS)),
        ((IVRIS, IVRIS), (IVRIS, WAVA, IVRIS), (IVRIS, IVRIS), (WAVA,)),
        ((ANY,), (LUMIR,), (LUMIR,), ()),
        ((ANY, IVRIS), (IVRIS, WAVA), (IVRIS, WAVA), ()),
        ((IVRIS, ANY), (IVRIS, IVRIS, IVRIS), (IVRIS, IVRIS), (IVRIS,)),
    ],
)
def test_the_dice_of_a_cost_leave_the_hand(cost, hand, paid, left):
    table = fight(holding(*hand))
    used = pay(table, bolt(*cost))
    assert table["Kael"].hand.dice == left
    assert table["Kael"].hand.spent == paid
    assert (used.name, used.skill, used.paid, used.left) == ("Kael", "Bolt", paid, None)


@pytest.mark.parametrize(
    ("cost", "hand", "lack"),
    [
        ((WAVA,), (IVRIS,), "1 more Wava"),
        ((WAVA, WAVA, WAVA), (WAVA, IVRIS, IVRIS), "2 more Wava"),
        ((WAVA, IVRIS), (), "1 more Wava and 1 more Ivris"),
        ((ANY,), (), "1 more of any type"),
        ((ANY, ANY, ANY), (WAVA,), "2 more of any type"),
        ((WAVA, ANY), (WAVA,), "1 more of any type"),
        ((WAVA, ANY), (IVRIS,), "1 more Wava"),
        ((WAVA, ANY, ANY), (IVRIS,), "1 more Wava and 1 more of any type"),
    ],
)
def test_a_hand_that_falls_short_is_refused_with_what_it_lacks(cost, hand, lack):
    table = fight(holding(*hand))
    with pytest.raises(Refusal, match=rf"needs {lack}\."):
        pay(table, bolt(*cost))
    assert table["Kael"].hand.dice == hand


def test_a_hand_pays_exactly_when_some_order_of_its_dice_fits_the_cost():
    chance = random.Random(1)
    for _ in range(150):
        hand = chance.choices([IVRIS, WAVA, VOLTIK], k=chance.randint(0, 4))
        cost = chance.choices([IVRIS, WAVA, ANY], k=chance.randint(1, 3))
        ways_to_pay = [
            Counter(dice)
            for dice in permutations(hand, len(cost))
            if all(asked in (die, ANY) for asked, die in zip(cost, dice, strict=True))
        ]
        table = fight(holding(*hand))
        if ways_to_pay:
            pay(table, bolt(*cost))
            assert Counter(hand) - Counter(table["Kael"].hand.dice) in ways_to_pay, (hand, cost)
        else:
            with pytest.raises(Refusal, match="needs"):
                pay(table, bolt(*cost))


@pytest.mark.parametrize(("how_many", "left"), [(1, (LUMIR, WAVA)), (2, (LUMIR,))])
def test_any_is_paid_last_with_dice_that_another_skill_or_a_downed_ally_needs(how_many, left):
    skill = bolt(*[ANY] * how_many)
    table = fight(
        holding(LUMIR, WAVA, NIRUM, knows=(skill, Skill(name="Wave", dice="3", cost=(WAVA,)))),
        hero("Mira", hp=0, rescue=Rescue(), affinities=(LUMIR,)),
        hero("Oren", affinities=(NIRUM,)),
    )
    assert pay(table, skill).holds == left
    assert table["Kael"].hand.dice == left


@pytest.mark.parametrize("hand", [Hand(), Hand(dice=(WAVA,), rolled=True)])
@pytest.mark.parametrize("scene", [{}, {"battle": Battle(), "house_rules": {"flux.dice": "declared"}}])
def test_a_skill_is_free_outside_battle_and_with_declared_dice(scene, hand):
    table = Tabletop(hero(hand=hand), **scene)
    assert pay(table, bolt(IVRIS)).paid == ()
    assert table["Kael"].hand == hand


def test_an_enemy_pays_no_dice():
    table = fight(foe())
    assert pay(table, bolt(IVRIS), "Ogre").paid == ()
    assert table.dice.rolled == []


def test_a_skill_with_no_cost_makes_no_focus_roll():
    table = fight(hero())
    pay(table, bolt())
    assert not table["Kael"].hand.rolled


def test_someone_who_has_yet_to_roll_flux_rolls_first():
    table = fight(hero(), dice=[2, 1, 3, 3])
    assert costs.shortfall(table.party, table["Kael"], bolt(IVRIS)) == ""
    pay(table, bolt(IVRIS))
    assert table["Kael"].hand.dice == (WAVA, VOLTIK, VOLTIK)


def test_a_first_roll_that_falls_short_is_kept():
    table = fight(hero(), dice=[2, 2, 3, 3])
    assert pay(table, bolt(IVRIS)) is None
    assert table["Kael"].hand.dice == (WAVA, WAVA, VOLTIK, VOLTIK)
    assert table["Kael"].hand.rolled
    assert "1 more Ivris" in table.told(Skipped)[0].reason


@pytest.mark.parametrize("battle", [None, Battle()])
def test_an_item_counts_down_and_is_kept_at_0(battle):
    table = Tabletop(hero(knows=(POTION,)), battle=battle)
    assert [pay(table, POTION).left for _ in range(2)] == [1, 0]
    with pytest.raises(Refusal, match="none left"):
        pay(table, POTION)
    assert [item.count for item in table["Kael"].items] == [0]


def test_an_item_that_is_not_held_is_refused():
    with pytest.raises(Refusal, match="none left"):
        pay(fight(hero()), POTION)


@pytest.mark.parametrize(("user", "left"), [("Kael", 1), ("Ogre", None)])
def test_players_learn_how_many_are_left_only_of_a_characters_item(user, left):
    table = fight(hero(knows=(POTION,)), foe(knows=(POTION,)))
    seen = pay(table, POTION, user).for_players()
    assert table[user].items[0].count == 1
    assert (seen.name, seen.skill, seen.left) == (user, "Potion", left)


def test_a_refund_returns_the_dice_of_that_use_alone():
    table = fight(hero(hand=Hand(dice=(LUMIR,), spent=(IVRIS, WAVA, IVRIS), rolled=True)))
    refund(table, bolt(IVRIS), paid=(IVRIS,))
    assert table["Kael"].hand.dice == (LUMIR, IVRIS)
    assert Counter(table["Kael"].hand.spent) == {IVRIS: 1, WAVA: 1}


@pytest.mark.parametrize(
    ("fields", "spent"), [({"hp": 0}, (IVRIS,)), ({"exhaustion": Exhaustion()}, (IVRIS,)), ({}, (WAVA,))]
)
def test_no_die_returns_to_the_unconscious_or_to_a_hand_that_did_not_spend_it(fields, spent):
    table = fight(hero(hand=Hand(spent=spent, rolled=True), **fields))
    refund(table, bolt(IVRIS), paid=(IVRIS,))
    assert table["Kael"].hand.dice == ()


@pytest.mark.parametrize("hp", [20, 0])
def test_a_refund_returns_an_item_even_to_someone_down(hp):
    table = fight(hero(hp=hp, knows=(replace(POTION, count=0),)))
    refund(table, POTION)
    assert table["Kael"].items[0].count == 1


@pytest.mark.parametrize("held", [(), (Skill(name="Potion", heal="3"),)])
def test_an_item_that_has_been_forgotten_is_not_returned(held):
    table = fight(hero(knows=held))
    refund(table, POTION)
    assert table["Kael"].skills_and_items == held
