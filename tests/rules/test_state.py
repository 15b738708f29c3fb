"""What follows from the state of play without any rule being applied."""

from dataclasses import replace

import pytest

from bot.rules.combat import sides
from bot.rules.overrides import DEFAULT
from bot.rules.state import (
    Battle,
    Challenge,
    Clock,
    Condition,
    Exhaustion,
    Party,
    Reference,
    Skill,
)
from bot.rules.terms import DamageType, Flux
from tests.rules.tabletop import Tabletop, foe, hero

WARD = Condition(name="Ward", defense=1)
HEX = Condition(name="Hex", checks=-1)
BALM = Condition(name="Balm", heal="2")


@pytest.mark.parametrize(
    ("sheet", "status"),
    [
        ({"hp": 1}, "ok"),
        ({"exhaustion": Exhaustion()}, "exhausted"),
        ({"hp": 0, "fhp": 5, "thp": 3}, "down"),
        ({"hp": 0, "exhaustion": Exhaustion()}, "down"),
        ({"hp": 0, "exhaustion": Exhaustion(), "dead": True}, "dead"),
    ],
)
def test_a_character_is_dead_down_exhausted_or_ok_whichever_comes_first(sheet, status):
    assert hero(**sheet).status == status


@pytest.mark.parametrize(
    ("sheet", "present", "in_the_scene", "acts"),
    [
        ({}, True, True, True),
        ({"npc": True}, True, True, True),
        ({"hp": 0}, True, True, False),
        ({"exhaustion": Exhaustion()}, True, True, False),
        ({"sits_out": True}, True, False, False),
        ({"away": True}, False, False, False),
        ({"hp": 0, "dead": True}, False, False, False),
    ],
)
def test_who_is_present_in_the_scene_and_acting(sheet, present, in_the_scene, acts):
    kael = hero(**sheet)
    assert (kael.present, kael.in_the_scene, kael.is_standing) == (present, in_the_scene, acts)


def test_an_item_is_a_skill_with_a_count_even_of_0():
    jab, salts, potion = Skill(name="Jab", dice="3"), Skill(name="Salts", count=0), Skill(name="Potion", count=2)
    assert [each.is_item for each in (jab, salts, potion)] == [False, True, True]


@pytest.mark.parametrize(
    ("parts", "plain", "harms"),
    [
        ({}, False, False),
        ({"dice": "1d6"}, True, True),
        ({"dice": "1d6", "type": DamageType.DIRECT, "flux": Flux.WAVA}, True, True),
        ({"dice": "1d6", "cost": (None,)}, False, True),
        ({"dice": "1d6", "count": 1}, False, True),
        ({"dice": "1d6", "heal": "3"}, False, True),
        ({"save": Challenge("DEX", 14)}, False, True),
        ({"heal": "2d4"}, False, False),
        ({"wakes": True, "cures": "Poison"}, False, False),
        ({"condition": WARD}, False, False),
        ({"condition": HEX}, False, True),
        ({"condition": BALM}, False, False),
    ],
)
def test_whether_a_skill_only_deals_damage_and_whether_it_harms(parts, plain, harms):
    skill = Skill(name="Trick", **parts)
    assert (skill.is_plain_attack, sides.harms(skill, DEFAULT)) == (plain, harms)


@pytest.mark.parametrize(
    ("parts", "title"),
    [
        ({"name": "Curse", "condition": HEX}, "Curse"),
        ({"condition": HEX}, "Hex"),
        ({"condition": HEX, "dice": "3"}, "attack"),
        ({"dice": "3"}, "attack"),
    ],
)
def test_a_skill_with_no_name_still_has_a_title(parts, title):
    assert Skill(**parts).title == title


@pytest.mark.parametrize(
    ("effects", "harms", "helps"),
    [
        ({}, False, False),
        *[({stat: -1}, True, False) for stat in ("defense", "evade", "checks")],
        *[({stat: 1}, False, True) for stat in ("defense", "evade", "checks")],
        ({"damage": Skill(dice="3")}, True, False),
        ({"heal": "3"}, False, True),
        ({"defense": -2, "checks": 2}, True, True),
    ],
)
def test_whether_a_condition_harms_and_helps(effects, harms, helps):
    condition = Condition(name="Spell", **effects)
    assert (condition.harms, condition.helps) == (harms, helps)


@pytest.mark.parametrize(
    ("clock", "shown"),
    [
        (Clock(1, 23 * 60 + 59), "Day 1, 23:59"),
        (Clock(1, 0), "Night 1, 00:00"),
        (Clock(2, 60), "Night 2, 01:00"),
        (Clock(1, 6 * 60 - 1), "Night 1, 05:59"),
        (Clock(2, 6 * 60), "Day 2, 06:00"),
        (Clock(366, 8 * 60), "Day 366, 08:00"),
        (Clock(1200, 0, day_turns_at=0), "Day 1,200, 00:00"),
    ],
)
def test_the_hours_from_midnight_until_the_day_turns_read_as_night(clock, shown):
    assert str(clock) == shown


def test_a_party_begins_at_8_on_day_1_with_no_tension_and_uncounted_rations():
    scene = Party().scene
    assert (str(scene.clock), scene.tension, scene.rations) == ("Day 1, 08:00", 0, None)


def test_a_party_plays_by_its_own_house_rules():
    party = Party()
    changed = replace(party, scene=replace(party.scene, house_rules={"rescue.dice": 3}))
    assert (party.rules.rescue.dice, changed.rules.rescue.dice) == (2, 3)


@pytest.mark.parametrize(
    ("enemies", "battle", "standing", "victorious"),
    [
        ([], Battle(), [], False),
        ([foe(hp=1), foe("Rat", hp=0)], Battle(), ["Ogre"], False),
        ([foe(hp=0)], Battle(), [], True),
        ([foe(hp=0)], None, [], False),
        ([foe(hp=0), foe("Rat", group="Cave"), foe("Bat", sits_out=True)], Battle(), [], True),
        ([foe(group="Cave")], Battle(), [], False),
    ],
)
def test_a_battle_is_won_once_all_of_its_enemies_are_defeated(enemies, battle, standing, victorious):
    party = Tabletop(*enemies, battle=battle).party
    assert ([each.name for each in party.standing_enemies], party.is_victorious) == (standing, victorious)


def test_creatures_are_found_by_their_ids():
    party = Tabletop(foe(), hero(), hero("Mira")).party
    assert [each.name for each in party.creatures] == ["Kael", "Mira", "Ogre"]
    assert (party.character(3).name, party.character(1), party.creature(4)) == ("Mira", None, None)
    assert party.creature(1).reference == Reference(id=1, name="Ogre")
