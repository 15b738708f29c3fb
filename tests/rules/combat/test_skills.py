"""Defining skills and items, removing them, and what is remembered of an enemy's."""

import random
from dataclasses import replace

import pytest

from bot.errors import Refusal
from bot.rules.combat import definitions, remembering
from bot.rules.combat.definitions import SkillChanged
from bot.rules.state import Challenge, Condition, Duration, Skill
from bot.rules.terms import Flux
from tests.rules.tabletop import Tabletop, foe, hero

TWO_ROUNDS = Duration(rounds=2)
CLUB = Skill(name="Club", dice="4")
POTION = Skill(name="Potion", heal="3", count=2)
WARDED = Condition(name="Warded", defense=3, lasts=TWO_ROUNDS)
WARD = Skill(name="Ward", cost=(None,), condition=WARDED)


def define(table, name, owner="Kael", *, more=None, like=None, **parts):
    definitions.define(table, table[owner], name, parts, more=more, like=like)


def remove(table, name, owner="Kael", *, is_item=False, count=None):
    definitions.remove(table, table[owner], name, is_item=is_item, count=count)


def teach(table, *owners):
    """Gives enemies a Stab, and returns the skills and items of the remembered Goblin."""
    for owner in owners:
        define(table, "Stab", owner, dice="2")
    definitions.remember(table, [table[owner] for owner in owners])
    return [(each.name, each.count) for each in remembering.enemy(table.party, "Goblin").skills_and_items]


@pytest.mark.parametrize(
    "parts",
    [
        {"dice": "1d8+2", "flux": Flux.WAVA, "cost": (Flux.IVRIS, None), "test": Challenge("DEX", 12)},
        {"dice": "2d4", "save": Challenge("wisdom", 14)},
        {"dice": "1d4-2"},
        {"dice": "0"},
        {"dice": "1d6+999994"},
        {"heal": "2d4", "wakes": True, "cures": "Poison"},
        {"cost": (None,) * 4},
    ],
)
def test_a_skill_is_a_name_with_any_parts(parts):
    table = Tabletop(hero())
    define(table, "Art", **parts)
    assert table["Kael"].skills_and_items == (Skill(name="Art", **parts),)


@pytest.mark.parametrize(
    ("parts", "condition"),
    [
        ({"defense": 3, "lasts": TWO_ROUNDS}, Condition(name="Art", defense=3, lasts=TWO_ROUNDS)),
        ({"condition": "Blur", "evade": 2, "checks": 1}, Condition(name="Blur", evade=2, checks=1)),
        ({"round_heal": "2"}, Condition(name="Art", heal="2")),
        ({"round_damage": Skill(dice="2"), "save": Challenge("CON", 9)}, Condition(name="Art", damage=Skill(dice="2"))),
        ({"condition": "Marked", "save": Challenge("CON", 9)}, Condition(name="Marked")),
        ({"dice": "4", "defense": 0, "lasts": Duration()}, None),
    ],
)
def test_some_parts_describe_its_condition_which_has_the_skills_name_by_default(parts, condition):
    table = Tabletop(hero())
    define(table, "Art", **parts)
    assert table["Kael"].skills[0].condition == condition


@pytest.mark.parametrize(
    ("parts", "changes"),
    [
        ({"heal": "2"}, {"heal": "2"}),
        ({"cost": ()}, {"cost": ()}),
        ({"defense": 5}, {"condition": replace(WARDED, defense=5)}),
        ({"condition": "Shell"}, {"condition": replace(WARDED, name="Shell")}),
        ({"condition": ""}, {"condition": None}),
        ({"condition": "", "defense": 0, "lasts": Duration()}, {"condition": None}),
    ],
)
def test_defining_it_again_changes_only_the_parts_given(parts, changes):
    table = Tabletop(hero(knows=(WARD, CLUB)))
    define(table, "WARD", **parts)
    assert table["Kael"].skills_and_items == (replace(WARD, **changes), CLUB)


@pytest.mark.parametrize(
    ("name", "parts", "reason"),
    [
        (" ", {"dice": "4"}, "needs a name"),
        ("None", {"dice": "4"}, "needs a name"),
        ("A" * 65, {"dice": "4"}, "0 to 64"),
        ("Art", {}, "what Art does"),
        ("Club", {"dice": "4"}, "already"),
        ("Club", {"more": 1}, "is a skill"),
        ("Potion", {"heal": "4"}, "is an item"),
        ("Potion", {"more": -1}, "count"),
        ("Potion", {"more": 999_999}, "count"),
        ("Art", {"more": 1, "cost": (None,)}, "cost"),
        ("Art", {"cost": (None,) * 5}, "rolls only 4"),
        ("Art", {"dice": "-1"}, "count as 0"),
        ("Art", {"heal": "2-5"}, "count as 0"),
        ("Art", {"dice": "1000000+1"}, "damage or healing"),
        ("Art", {"heal": "1d6+999999"}, "damage or healing"),
        ("Art", {"cures": "A" * 65}, "what it cures"),
        ("Art", {"heal": "3", "save": Challenge("DEX", 12)}, "has none of them"),
        ("Art", {"dice": "4", "test": Challenge("DEX", -1)}, "difficulty"),
        ("Art", {"dice": "4", "test": Challenge("LUCK", 9)}, "no sheet has LUCK. Use CON, INT"),
        ("Art", {"dice": "4", "save": Challenge("GRIT", 9)}, "no sheet has GRIT"),
        ("Art", {"dice": "4", "test": Challenge("PER", 9)}, "PERCEPTION or PERSUASION"),
        ("Art", {"condition": "", "defense": 2}, "clears the condition"),
        ("Art", {"evade": 21}, "Evade"),
    ],
)
def test_a_definition_that_makes_no_sense_is_refused(name, parts, reason):
    kael = hero(knows=(CLUB, POTION), attributes={"PERCEPTION": 1, "PERSUASION": 2})
    table = Tabletop(kael, hero("Mira", attributes={"LUCK": 1}))
    with pytest.raises(Refusal, match=f"(?i){reason}"):
        define(table, name, **parts)
    assert table["Kael"].skills_and_items == (CLUB, POTION)


def test_an_enemys_skill_may_cost_anything_and_call_for_a_save_on_any_characters_attribute():
    table = Tabletop(hero(attributes={"LUCK": 1}), foe())
    define(table, "Jinx", "Ogre", dice="4", cost=(None,) * 9, save=Challenge("LUCK", 9))
    assert table["Ogre"].skills[0].save == Challenge("LUCK", 9)


def test_a_cost_above_a_lowered_focus_does_not_stop_other_changes():
    table = Tabletop(hero(focus=0, knows=(WARD,)))
    define(table, "Ward", defense=1)
    assert table["Kael"].skills[0].condition.defense == 1


@pytest.mark.parametrize(("more", "other", "kind"), [(None, 1, "skill"), (1, None, "item")])
def test_twenty_skills_and_twenty_items_are_kept_apart(more, other, kind):
    table = Tabletop(hero())
    for number in range(20):
        define(table, f"Art {number}", more=more, heal="1")
    with pytest.raises(Refusal, match=f"20 kinds of {kind}"):
        define(table, "Extra", more=more, heal="1")
    define(table, "Extra", more=other, heal="1")
    assert len(table["Kael"].skills_and_items) == 21


def test_someone_over_a_lowered_limit_can_still_change_a_skill_and_add_an_item():
    table = Tabletop(hero(knows=(CLUB, WARD)), house_rules={"skills.kept": 1})
    define(table, "Club", dice="5")
    define(table, "Rope", more=1)
    assert table["Kael"].skills_and_items == (replace(CLUB, dice="5"), WARD, Skill(name="Rope", count=1))


def test_an_items_count_is_what_was_added_less_what_was_removed_and_it_is_kept_at_0():
    chance = random.Random(5)
    table = Tabletop(hero(knows=(POTION,)))
    held = 2
    for _ in range(60):
        change = chance.choice([1, 3, *range(-held, 0)])
        if change > 0:
            define(table, "potion", more=change)
        else:
            remove(table, "potion", is_item=True, count=-change)
        held += change
        assert table["Kael"].skills_and_items == (replace(POTION, count=held),)


@pytest.mark.parametrize(
    ("owner", "name", "heal"),
    [
        ("Mira", "potion", "1"),
        ("Oren", "Potion", "3"),
        ("Rat", "Potion", "9"),
        ("Oren", "Tonic", ""),
        ("Oren", "Club", ""),
    ],
)
def test_a_name_alone_restocks_an_item_or_copies_a_companions_but_never_an_enemys(owner, name, heal):
    ogre = foe(knows=(replace(POTION, heal="9"), Skill(name="Tonic", heal="9", count=1)))
    mira = hero("Mira", knows=(replace(POTION, heal="1", count=0),))
    table = Tabletop(hero(knows=(POTION, CLUB)), mira, hero("Oren"), ogre, foe("Rat"))
    define(table, name, owner, more=5, like=definitions.item_like(table.party, table[owner], name))
    assert [(item.dice, item.heal, item.count) for item in table[owner].items] == [("", heal, 5)]


@pytest.mark.parametrize(
    ("name", "is_item", "left"),
    [("club", False, ["Clubfoot", "Potion"]), ("clubf", False, ["Club", "Potion"]), ("p", True, ["Club", "Clubfoot"])],
)
def test_one_is_forgotten_by_its_whole_name_or_by_a_beginning_that_fits_no_other(name, is_item, left):
    table = Tabletop(hero(knows=(CLUB, replace(CLUB, name="Clubfoot"), POTION)))
    remove(table, name, is_item=is_item)
    assert [each.name for each in table["Kael"].skills_and_items] == left


@pytest.mark.parametrize(
    ("name", "options", "reason"),
    [
        ("clu", {}, "could be Club or Clubfoot"),
        ("Potion", {}, "no skill called.*/skill add"),
        ("Club", {"is_item": True}, "no item called.*/item add"),
        ("Potion", {"is_item": True, "count": 3}, "1 to 2"),
        ("Potion", {"is_item": True, "count": 0}, "count from 1"),
        ("Rope", {"is_item": True, "count": 1}, "has 0 of Rope"),
        ("Rope", {"is_item": True, "count": 2}, "Rope"),
    ],
)
def test_removing_what_is_not_there_is_refused(name, options, reason):
    held = (CLUB, replace(CLUB, name="Clubfoot"), POTION, Skill(name="Rope", count=0))
    table = Tabletop(hero(knows=held))
    with pytest.raises(Refusal, match=reason):
        remove(table, name, **options)
    assert table["Kael"].skills_and_items == held


@pytest.mark.parametrize(
    ("name", "parts", "latest"),
    [
        ("Club", {"dice": "9"}, replace(CLUB, dice="9")),
        ("Club", {"dice": "", "heal": "2"}, None),
        ("Ward", {"defense": 1}, CLUB),
        ("Axe", {"dice": "9"}, CLUB),
    ],
)
def test_the_latest_attack_follows_its_skill_while_that_deals_damage(name, parts, latest):
    table = Tabletop(hero(knows=(CLUB, WARD), latest_attack=CLUB))
    define(table, name, **parts)
    assert table["Kael"].latest_attack == latest


def test_a_forgotten_skill_is_no_longer_the_latest_attack():
    table = Tabletop(hero(knows=(CLUB,), latest_attack=CLUB))
    remove(table, "Club")
    assert table["Kael"].latest_attack is None


def test_players_see_a_change_to_a_characters_skills_and_not_to_an_enemys():
    table = Tabletop(hero(knows=(CLUB,)), foe())
    for owner in ("Kael", "Ogre"):
        define(table, "Club", owner, dice="9")
    kaels, ogres = (step.for_players() for step in table.told(SkillChanged))
    assert (kaels.name, kaels.before.dice, kaels.after.dice) == ("Kael", "4", "9")
    assert ogres is None


@pytest.mark.parametrize(
    ("parts", "secret", "by_gm", "condition"),
    [
        ({"condition": "Warded"}, False, False, WARDED),
        ({"condition": "Warded"}, True, True, WARDED),
        ({"condition": "Warded", "lasts": Duration(rounds=5)}, False, False, replace(WARDED, lasts=Duration(rounds=5))),
        ({"condition": "Warded", "evade": 1}, False, False, Condition(name="Warded", evade=1)),
        ({"condition": "Warded"}, True, False, Condition(name="Warded")),
        ({"condition": "Marked"}, False, True, Condition(name="Marked")),
        ({}, False, True, None),
    ],
)
def test_a_conditions_name_alone_recalls_it_but_for_players_not_a_secret_one(parts, secret, by_gm, condition):
    table = Tabletop(hero())
    remembering.keep_condition(table, WARDED, secret=secret)
    recalled = definitions.with_its_condition_recalled(table.party, parts, by_gm=by_gm)
    define(table, "Art", dice="1", save=Challenge("CON", 9), **recalled)
    assert table["Kael"].skills[0].condition == condition


@pytest.mark.parametrize(
    ("hps", "owners", "is_remembered"),
    [
        ({"Goblin": 5}, ["Goblin"], True),
        ({"Goblin": 5, "Goblin 2": 5}, ["Goblin"], True),
        ({"Goblin": 5, "Goblin 2": 5}, ["Goblin 2"], False),
        ({"Goblin 1": 5, "Goblin 2": 5}, ["Goblin 2"], False),
        ({"Goblin 1": 5, "Goblin 2": 5}, ["Goblin 1"], False),
        ({"Goblin 1": 5, "Goblin 2": 5, "Ogre": 5}, ["Goblin 1", "Goblin 2"], True),
        ({"Goblin 1": 0, "Goblin 2": 5, "Goblin 3": 5}, ["Goblin 2", "Goblin 3"], True),
        ({"Goblin 1": 0, "Goblin 2": 0}, ["Goblin 2"], False),
        ({"Goblin": 5, "Ogre": 5}, ["Ogre"], False),
    ],
)
def test_a_skill_redefines_the_goblin_only_if_the_goblin_or_every_one_standing_gets_it(hps, owners, is_remembered):
    table = Tabletop(*(foe(name, hp=hp) for name, hp in hps.items()))
    remembering.keep_enemy(table, foe("Goblin"))
    assert teach(table, *owners) == ([("Stab", None)] if is_remembered else [])


@pytest.mark.parametrize(("more", "remembered"), [(0, 2), (4, 5)])
def test_the_goblin_is_remembered_without_a_lost_skill_and_with_its_items_as_last_stocked(more, remembered):
    table = Tabletop(foe("Goblin", knows=(CLUB, replace(POTION, count=1))))
    remembering.keep_enemy(table, foe("Goblin", knows=(CLUB, POTION)))
    remove(table, "Club", "Goblin")
    if more:
        define(table, "Potion", "Goblin", more=more)
    assert teach(table, "Goblin") == [("Stab", None), ("Potion", remembered)]
