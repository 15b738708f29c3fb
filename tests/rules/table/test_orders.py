"""Setting standing orders, and the waits that they apply to."""

import pytest

from bot.errors import Refusal
from bot.rules.state import (
    Battle,
    Exhaustion,
    Hand,
    Rescue,
    Skill,
    StandingOrders,
)
from bot.rules.table import orders, waiting
from bot.rules.table.orders import OrdersSet
from bot.rules.table.waiting import Wait
from tests.rules.tabletop import Tabletop, foe, hero, wound

SLASH = Skill(name="Slash", dice="1d8")
SKILLS = (
    SLASH,
    Skill(name="Firebolt", dice="2d6"),
    Skill(name="Mend", heal="4"),
    Skill(name="Bomb", dice="9", count=1),
)
DOWN = hero("Mira", hp=0, rescue=Rescue())
EXHAUSTED = hero("Mira", exhaustion=Exhaustion())


def orders_of(table):
    theirs = table["Kael"].orders
    return theirs.attack, theirs.give, theirs.treat


def patient(severity="minor", **fields):
    return hero(wounds=(wound(severity),), attempts=1, **fields)


@pytest.mark.parametrize(
    ("attack", "give", "treat", "after"),
    [
        (None, None, None, ("Slash", True, False)),
        ("fire", None, None, ("Firebolt", True, False)),
        ("", None, None, ("", True, False)),
        (None, False, None, ("Slash", False, False)),
        (None, None, True, ("Slash", True, True)),
    ],
)
def test_a_change_of_orders_keeps_what_it_does_not_name(attack, give, treat, after):
    table = Tabletop(hero(knows=SKILLS, orders=StandingOrders(attack="Slash", treat=False)))
    orders.change(table, table["Kael"], attack, give, treat)
    assert orders_of(table) == after
    (told,) = table.told(OrdersSet)
    assert (told.name, told.orders) == ("Kael", table["Kael"].orders)


@pytest.mark.parametrize(("attack", "why"), [("Bomb", "is an item"), ("Mend", "deals none"), ("Kick", "has no")])
def test_orders_take_only_a_skill_of_their_own_that_deals_damage(attack, why):
    table = Tabletop(hero(knows=SKILLS))
    with pytest.raises(Refusal, match=why):
        orders.change(table, table["Kael"], attack, None, None)


@pytest.mark.parametrize(
    ("ordered", "skills", "left", "changes"),
    [
        ("Slash", (SLASH,), "Slash", 0),
        ("Slash", (), "", 1),
        ("Slash", (Skill(name="Slash", heal="4"),), "", 1),
        ("Slash", (Skill(name="Slashing wind", dice="4"),), "", 1),
        ("", (), "", 0),
    ],
)
def test_an_ordered_skill_is_dropped_once_it_is_gone_or_deals_no_damage(ordered, skills, left, changes):
    table = Tabletop(hero(knows=skills, orders=StandingOrders(attack=ordered, give=False)))
    orders.drop_if_impossible(table, table["Kael"])
    assert orders_of(table) == (left, False, True)
    assert len(table.told(OrdersSet)) == changes


@pytest.mark.parametrize(
    ("kind", "creatures", "battle", "is_covered"),
    [
        ("round", [hero(), foe()], Battle(), True),
        ("round", [hero(hand=Hand(done=True)), foe()], Battle(), False),
        ("rescue", [hero(), DOWN], None, True),
        ("rescue", [hero(npc=True), DOWN], None, True),
        ("rescue", [hero(away=True), DOWN], None, False),
        ("rescue", [hero(), DOWN, foe()], Battle(), False),
        ("rescue", [hero(), DOWN, foe(hp=0)], Battle(), True),
        ("rescue", [hero(hand=Hand(rolled=True)), DOWN, foe(hp=0)], Battle(), False),
        ("care", [hero(), EXHAUSTED], None, True),
        ("care", [hero(hp=0), EXHAUSTED], None, False),
        ("treatment", [patient()], None, True),
        ("treatment", [patient(orders=StandingOrders(treat=False))], None, False),
        ("treatment", [patient("major")], None, False),
        ("treatment", [patient()], Battle(), False),
    ],
)
def test_orders_apply_to_a_wait_that_a_character_can_do_something_about(kind, creatures, battle, is_covered):
    party = Tabletop(*creatures, battle=battle).party
    (wait,) = [each for each in waiting.waits(party) if each.kind == kind]
    assert orders.can_settle(party, wait) is is_covered


@pytest.mark.parametrize("kind", ["rest", "pending"])
def test_continuing_a_rest_and_applying_an_attack_remain_the_gms(kind):
    assert orders.can_settle(Tabletop(hero()).party, Wait(kind, f"{kind}:1", gm=True)) is False
