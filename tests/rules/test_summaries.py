"""Sheets, skills and conditions in plain words, and how two sheets differ."""

import random
from dataclasses import replace

import pytest

from bot.rules import summaries
from bot.rules.combat import wording
from bot.rules.state import Armor, Challenge, Condition, Duration, Skill
from bot.rules.table import sheet_summaries
from bot.rules.terms import DamageType, Flux, Pool
from tests.rules.tabletop import foe, hero

HOUR, DAY = 60, 24 * 60
JAB = Skill(name="Jab", dice="1d4")
ROPE = Skill(name="Rope", count=1)
POTION = Skill(name="Potion", count=2, heal="5")


def test_a_characters_sheet_in_words():
    kael = hero(
        hp=13,
        fhp=2,
        max_fhp=5,
        thp=3,
        defense=1,
        evade=6,
        affinities=(Flux.WAVA, Flux.LUMIR),
        armor=Armor(4, Flux.WAVA),
        resist=(Flux.IVRIS, Flux.FENIL),
        immune=(Flux.NIRUM,),
        constitution=2,
        attributes={"DEX": -1},
        away=True,
    )
    assert sheet_summaries.summary(kael) == {
        "Name": "Kael",
        "Affinity": "💧 Wava, 🌟 Lumir",
        "Max HP": "20",
        "Max FHP": "5",
        "HP": "13",
        "FHP": "2",
        "THP": "3",
        "Defense": "1",
        "Armor": "4 Wava",
        "Evade": "6",
        "Resistances": "Ivris, Fenil",
        "Immunities": "Nirum",
        "CON": "+2",
        "INT": "+0",
        "DEX": "−1",
        "Focus": "4",
        "Speed": "5",
        "Refreshes FHP": "no",
        "Away": "yes",
        "NPC": "no",
    }


@pytest.mark.parametrize(
    ("sheet", "field", "words"),
    [
        *[({}, field, "none") for field in ("Affinity", "Armor", "Resistances", "Immunities", "Attack", "Reserve")],
        ({}, "Focus", None),
        ({}, "CON", None),
        ({"armor": Armor(4)}, "Armor", "4"),
        ({"latest_attack": JAB}, "Attack", "Jab (1d4)"),
        ({"group": "Cave"}, "Reserve", "Cave"),
        ({"sits_out": True}, "Reserve", "until this battle ends"),
    ],
)
def test_an_enemys_sheet_in_words(sheet, field, words):
    assert sheet_summaries.summary(foe(**sheet)).get(field) == words


@pytest.mark.parametrize(
    ("before", "after", "changes"),
    [
        ({"knows": (JAB, POTION), "player": 7}, {}, []),
        ({}, {"defense": 2, "npc": True}, [("Defense", "0", "2", ""), ("NPC", "no", "yes", "")]),
        (
            {"attributes": {"DEX": 3}},
            {"attributes": {"STR": 1}},
            [("DEX", "+3", "none", ""), ("STR", "none", "+1", "")],
        ),
        ({}, {"player": 7}, [("Player", "none", "7", "")]),
        ({}, {"knows": (JAB,)}, [("Jab", "none", "1d4", "skill")]),
        ({"knows": (JAB,)}, {"knows": (replace(JAB, dice="1d6"),)}, [("Jab", "1d4", "1d6", "skill")]),
        ({"knows": (POTION,)}, {"knows": ()}, [("Potion", "×2, heals 5 FHP", "none", "item")]),
        ({"knows": (POTION,)}, {"knows": (replace(POTION, count=0),)}, [("Potion", "×2", "×0", "item")]),
        ({}, {"knows": (ROPE,)}, [("Rope", "none", "×1", "item")]),
        ({"knows": (ROPE,)}, {"knows": (replace(ROPE, dice="1d4"),)}, [("Rope", "nothing", "1d4", "item")]),
    ],
)
def test_only_what_differs_between_two_sheets_is_listed(before, after, changes):
    found = sheet_summaries.changes(hero(**before), hero(**before | after))
    assert [(each.field, each.before, each.after, each.kind) for each in found] == changes


def test_a_change_to_an_enemy_is_listed_too():
    (change,) = sheet_summaries.changes(foe(), foe(evade=4))
    assert (change.field, change.before, change.after) == ("Evade", "0", "4")


def test_a_thing_with_no_parts_comes_with_no_words():
    (change,) = summaries.changed_things("condition", {}, {"Marked": []})
    assert (change.field, change.before, change.after) == ("Marked", "none", "")


@pytest.mark.parametrize(
    ("parts", "words"),
    [
        ({}, ""),
        ({"dice": "5"}, "5 damage"),
        ({"dice": "1d8+2", "flux": Flux.WAVA, "type": DamageType.NORMAL}, "1d8+2 Wava"),
        ({"dice": "4", "flux": Flux.IVRIS, "type": DamageType.PIERCING}, "4 Ivris piercing"),
        ({"cost": (Flux.WAVA, None, Flux.WAVA), "wakes": True}, "costs 2 Wava, 1 any; wakes"),
        ({"heal": "2d4"}, "heals 2d4 FHP"),
        ({"heal": "2d4", "pool": Pool.HP, "cures": "Poison"}, "heals 2d4 HP; cures Poison"),
        ({"test": Challenge("DEX", 12), "save": Challenge("CON", 14), "dice": "2d6"}, "test DEX 12; save CON 14; 2d6"),
        ({"condition": Condition(name="Marked")}, "Marked (until removed)"),
        ({"condition": Condition(name="Ward", defense=3, lasts=Duration(rounds=2))}, "Ward (Defense +3, 2 rounds)"),
    ],
)
def test_a_skill_in_words(parts, words):
    assert wording.in_words(Skill(name="Trick", **parts)) == words


@pytest.mark.parametrize(
    ("effects", "words"),
    [
        ({}, []),
        ({"defense": 1, "evade": -2, "checks": 3}, ["Defense +1", "Evade −2", "checks +3"]),
        ({"damage": Skill(dice="3")}, ["3 damage each round"]),
        ({"damage": Skill(dice="1d4", flux=Flux.IVRIS)}, ["1d4 Ivris damage each round"]),
        ({"heal": "2"}, ["heals 2 each round"]),
        ({"heal": "2", "pool": Pool.THP}, ["heals 2 THP each round"]),
    ],
)
def test_a_conditions_effects_in_words(effects, words):
    assert summaries.effects(Condition(name="Spell", **effects)) == words


@pytest.mark.parametrize(
    ("lasts", "words"),
    [
        ({}, ""),
        ({"rounds": 1}, "1 round"),
        ({"rounds": 2}, "2 rounds"),
        ({"rounds": 1, "dice": "1d4"}, "1d4 rounds"),
        ({"minutes": HOUR, "dice": "1d4"}, "1d4 × 1 h"),
        ({"minutes": 90}, "1 h 30 min"),
        ({"battle": True}, "this battle"),
        ({"until": 0}, "until 00:00"),
        ({"until": 18 * HOUR + 5}, "until 18:05"),
    ],
)
def test_a_duration_in_words(lasts, words):
    assert summaries.lasting(Duration(**lasts)) == words


@pytest.mark.parametrize(
    ("minutes", "words"),
    [
        (0, "0 min"),
        (59, "59 min"),
        (3 * DAY, "72 h"),
        (3 * DAY + 1, "3 days 1 min"),
        (4 * DAY + 2 * HOUR, "4 days 2 h"),
    ],
)
def test_a_span_of_up_to_three_days_stays_in_hours(minutes, words):
    assert summaries.span(minutes) == words


def test_the_parts_of_any_span_add_up_to_it():
    units = {"days": DAY, "h": HOUR, "min": 1}
    for minutes in random.Random(1).sample(range(10 * DAY), 200):
        words = summaries.span(minutes).split()
        assert sum(int(n) * units[unit] for n, unit in zip(words[::2], words[1::2], strict=True)) == minutes
