"""What a pending use finds when it lands."""

from dataclasses import replace

import pytest

from bot.rules.combat import attacks, pending_attacks
from bot.rules.combat.returning import Returned
from bot.rules.state import Battle, Condition, Hand, Limit, Reach, Skill
from bot.rules.terms import Flux, Pool
from tests.rules.tabletop import Tabletop, foe, hero

SLASH = Skill(name="Slash", dice="4")
RATS = ("Rat 1", "Rat 2", "Rat 3")


def aimed(skill, *at, hand=Hand(dice=(Flux.IVRIS,), rolled=True)):  # noqa: B008
    table = Tabletop(hero(knows=(skill,), hand=hand), *(foe(name, hp=10) for name in RATS), battle=Battle())
    attacks.attack(table, [table["Kael"]], [table[name] for name in at], Skill(name=skill.name), pending=True)
    return table


def landed(table, *fallen):
    for name in fallen:
        table.put(replace(table[name], hp=0))
    pending_attacks.apply_pending(table, table.party.pending)
    return [table[name].hp for name in RATS]


@pytest.mark.parametrize(
    ("at", "fallen", "left"),
    [
        (["Rat 1"], ["Rat 1"], [0, 6, 10]),
        (["Rat 2"], ["Rat 2"], [10, 0, 6]),
        (["Rat 3"], ["Rat 3"], [6, 10, 0]),
        (["Rat 1", "Rat 2"], ["Rat 1"], [0, 6, 6]),
        (["Rat 1", "Rat 2"], ["Rat 1", "Rat 2"], [0, 0, 6]),
        (["Rat 1", "Rat 2"], ["Rat 1", "Rat 3"], [0, 6, 0]),
    ],
)
def test_an_attack_goes_on_to_the_next_enemy_that_it_is_not_aimed_at(at, fallen, left):
    table = aimed(replace(SLASH, targets=Reach("enemies", 2)), *at)
    assert landed(table, *fallen) == left
    assert table["Kael"].hand.attacked and not table.told(Returned)


@pytest.mark.parametrize(
    ("parts", "left"),
    [
        ({"count": 1}, 10),
        ({"limit": Limit("day"), "uses_left": 1}, 10),
        ({"count": 1, "reusable": True}, 6),
        ({"cost": (None,)}, 6),
    ],
)
def test_what_is_scarce_is_returned_instead(parts, left):
    skill = replace(SLASH, **parts)
    table = aimed(skill, "Rat 1")
    assert landed(table, "Rat 1") == [0, left, 10]
    assert table["Kael"].skills_and_items == (skill,)
    assert table["Kael"].hand.attacked == (left == 6)


def test_a_stun_goes_on_too_and_the_next_attack_follows_it():
    table = aimed(Skill(name="Daze", condition=Condition(name="Stunned")), "Rat 1")
    landed(table, "Rat 1")
    assert ([each.name for each in table["Rat 2"].conditions], table["Kael"].last_target.name) == (["Stunned"], "Rat 2")


def test_with_no_enemy_left_its_dice_come_back():
    table = aimed(replace(SLASH, cost=(None,)), "Rat 1")
    landed(table, *RATS)
    assert table["Kael"].hand == Hand(dice=(Flux.IVRIS,), rolled=True)


def test_whoever_has_another_attack_standing_has_still_attacked():
    table = aimed(SLASH, "Rat 1")
    attacks.attack(table, [table["Kael"]], [table["Rat 2"]], Skill(name="Slash"), pending=True)
    after_each = []
    for waiting in table.party.pending:
        pending_attacks.dismiss(table, waiting)
        after_each.append(table["Kael"].hand.attacked)
    assert after_each == [True, False]


def test_the_later_blows_of_a_use_go_on_once_its_targets_have_fallen():
    flurry = Skill(name="Flurry", then=("Slash",) * 4)
    table = Tabletop(hero(knows=(SLASH, flurry)), *(foe(name, hp=10) for name in RATS))
    attacks.attack(table, [table["Kael"]], [table["Rat 1"]], Skill(name="Flurry"))
    assert landed(table) == [0, 6, 10]


@pytest.mark.parametrize(("scene", "hp"), [({}, 6), ({"battle": Battle()}, 10)])
def test_what_is_pending_lands_before_time_passes_unless_a_battle_is_on(scene, hp):
    table = Tabletop(hero(knows=(SLASH,)), foe(hp=10), **scene)
    attacks.attack(table, [table["Kael"]], [table["Ogre"]], Skill(name="Slash"), pending=True)
    pending_attacks.apply_before_time_passes(table)
    assert table["Ogre"].hp == hp


def test_a_dismissed_potion_leaves_its_users_attack_counted():
    potion = Skill(name="Potion", heal="2", pool=Pool.THP, count=1)
    table = Tabletop(hero(knows=(SLASH, potion)), foe(), battle=Battle())
    attacks.attack(table, [table["Kael"]], [table["Ogre"]], Skill(name="Slash"))
    attacks.attack(table, [table["Kael"]], [table["Kael"]], Skill(name="Potion"), pending=True)
    pending_attacks.dismiss(table, *table.party.pending)
    assert table["Kael"].hand.attacked and table["Kael"].items == (potion,)


def test_nothing_is_said_to_come_back_from_an_item_that_reached_all_its_targets():
    table = aimed(Skill(name="Bomb", dice="4", count=1), "Rat 1")
    assert landed(table) == [6, 10, 10] and not table.told(Returned)
