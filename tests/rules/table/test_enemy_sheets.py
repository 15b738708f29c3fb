"""Adding and editing enemies, without giving away those that players have not met."""

import pytest

from bot.errors import Refusal
from bot.rules.combat.reserves import Revealed
from bot.rules.state import Battle, Condition, Skill
from bot.rules.table import edits, sheets
from bot.rules.terms import Flux
from tests.rules.tabletop import Tabletop, foe, hero

CLUB = Skill(name="Club", dice="2d8")


def add(table, name="Goblin", how_many=1, **sheet):
    sheets.add_enemies(table, {"name": name, **sheet}, how_many)


def edit(table, who="Ogre", /, **sheet):
    edits.edit(table, table[who], sheet)


def enemies(table):
    return [each.name for each in table.party.enemies]


def heard(table):
    return [type(step) for step in table.steps if step.for_players()]


def in_reserve(name, **fields):
    return foe(name, known=False, group="Cave", **fields)


@pytest.mark.parametrize(
    ("there", "how_many", "after"),
    [
        ([], 1, ["Goblin"]),
        ([], 3, ["Goblin 1", "Goblin 2", "Goblin 3"]),
        (["Goblin"], 1, ["Goblin", "Goblin 2"]),
        (["Goblin 4"], 2, ["Goblin 4", "Goblin 5", "Goblin 6"]),
    ],
)
def test_several_enemies_or_a_name_in_use_are_numbered_on(there, how_many, after):
    table = Tabletop(*map(foe, there))
    add(table, how_many=how_many, max_hp=7)
    assert enemies(table) == after
    assert list(table.steps[0].names) == after[len(there) :]


@pytest.mark.parametrize(
    ("battle", "group", "known"),
    [(None, "", False), (None, "Cave", False), (Battle(), "Cave", False), (Battle(), "", True)],
)
def test_players_learn_of_a_new_enemy_only_if_it_enters_a_battle(battle, group, known):
    table = Tabletop(battle=battle)
    add(table, max_hp=7, max_fhp=2, group=group)
    assert (table.pools("Goblin"), table["Goblin"].known) == ((0, 2, 7), known)
    assert heard(table) == [Revealed] * known


def test_hp_dice_are_rolled_for_each_and_give_at_least_1():
    table = Tabletop(dice=[6, 1])
    add(table, how_many=2, hp_dice="1d6-2")
    assert [(each.hp, each.max_hp) for each in table.party.enemies] == [(4, 4), (1, 1)]
    assert table.steps[0].sheet["Max HP"] == "1d6-2 (4, 1)"


@pytest.mark.parametrize(("skills", "listed"), [((), "none"), ((CLUB,), "Club")])
def test_the_gm_is_shown_the_skills_of_a_new_enemy(skills, listed):
    table = Tabletop()
    add(table, max_hp=7, skills=skills)
    assert table.steps[0].sheet["Skills and items"] == listed


def test_a_name_alone_brings_back_an_unhurt_enemy_with_whatever_else_is_given():
    table = Tabletop()
    add(table, "Ogre", max_hp=45, hp=9, max_fhp=3, defense=2, attribute_changes={"STR": 4})
    assert table["Ogre"].hp == 9
    add(table, "ogre", max_fhp=8, attribute_changes={"DEX": -1})
    again = table["Ogre 2"]
    assert (table.pools("Ogre 2"), again.defense, again.attributes) == ((0, 8, 45), 2, {"DEX": -1, "STR": 4})


def test_hp_defines_a_remembered_name_afresh():
    table = Tabletop()
    add(table, max_hp=7, defense=2)
    add(table, max_hp=9)
    assert (table["Goblin 2"].max_hp, table["Goblin 2"].defense) == (9, 0)


def test_a_definition_that_is_handed_in_comes_before_the_remembered_one():
    table = Tabletop()
    add(table, max_hp=7)
    sheets.add_enemies(table, {"name": "Goblin"}, remembered=foe("Goblin", hp=12))
    assert table["Goblin 2"].hp == 12


@pytest.mark.parametrize(
    ("how_many", "sheet", "reason"),
    [
        (1, {}, "remember no enemy"),
        (1, {"max_hp": 7, "hp_dice": "2d6"}, "not both"),
        (1, {"max_hp": 7, "evade": 21}, "Evade"),
        (0, {"max_hp": 7}, "count must be"),
        (101, {"max_hp": 7}, "count must be"),
        (100, {"max_hp": 7}, "up to 100 enemies"),
    ],
)
def test_enemies_that_cannot_join_an_ogre(how_many, sheet, reason):
    with pytest.raises(Refusal, match=reason):
        add(Tabletop(foe()), how_many=how_many, **sheet)


@pytest.mark.parametrize(
    ("group", "after"),
    [("", ["Goblin 3", "Rat", "Goblin 1", "Goblin 2"]), ("Den", ["Goblin 1", "Rat", "Goblin 2", "Goblin 3"])],
)
def test_only_another_reserve_is_numbered_after_a_reserve(group, after):
    table = Tabletop(in_reserve("Goblin 1"), in_reserve("Rat"))
    add(table, how_many=2, max_hp=7, group=group)
    assert enemies(table) == after


@pytest.mark.parametrize("name", ["Vex", "V" * 64])
def test_a_hidden_enemy_gives_up_its_name_to_a_character_in_secret(name):
    table = Tabletop(foe(name, known=False))
    sheets.create_character(table, {"name": name, "max_hp": 9, "affinities": (Flux.WAVA,)})
    character, enemy = table.party.creatures
    assert character.name == name != enemy.name
    assert len(enemy.name) <= 64
    assert heard(table) == [sheets.Joined]


def test_an_enemy_cannot_be_renamed_as_another():
    with pytest.raises(Refusal, match="both be called"):
        edit(Tabletop(foe(), foe("Rat", known=False)), name="Rat")


@pytest.mark.parametrize("known", [True, False])
def test_an_edit_of_an_enemy_is_for_gms_alone(known):
    table = Tabletop(hero(), foe(known=known), battle=Battle())
    edit(table, defense=3)
    assert (table["Ogre"].defense, table["Ogre"].known, heard(table)) == (3, known, [])


@pytest.mark.parametrize(
    ("sheet", "hp", "max_hp", "hp_dice"),
    [({"max_hp": 40}, 30, 40, ""), ({"hp_dice": "2d6"}, 9, 9, "2d6"), ({"defense": 1}, 30, 30, "9d6")],
)
def test_a_new_maximum_is_given_or_rolled(sheet, hp, max_hp, hp_dice):
    table = Tabletop(foe(hp_dice="9d6"), dice=[4, 5])
    edit(table, **sheet)
    assert (table["Ogre"].hp, table["Ogre"].max_hp, table["Ogre"].hp_dice) == (hp, max_hp, hp_dice)


def test_an_edit_gives_hp_or_hp_dice_and_not_both():
    with pytest.raises(Refusal, match="not both"):
        edit(Tabletop(foe()), max_hp=7, hp_dice="2d6")


@pytest.mark.parametrize(("sheet", "repeats"), [({"latest_attack": CLUB}, False), ({"defense": 1}, True)])
def test_an_attack_that_the_gm_sets_stays_the_default(sheet, repeats):
    table = Tabletop(foe(repeats_latest=True))
    edit(table, **sheet)
    assert table["Ogre"].repeats_latest is repeats


@pytest.mark.parametrize(("hp", "conditions"), [(0, 0), (1, 1)])
def test_an_enemy_set_to_0_hp_loses_its_conditions(hp, conditions):
    table = Tabletop(foe(conditions=(Condition(name="Poison"),)))
    edit(table, hp=hp)
    assert len(table["Ogre"].conditions) == conditions


def test_an_edit_brings_back_a_defeated_enemy():
    table = Tabletop(foe(hp=0))
    edit(table, hp=5)
    assert table["Ogre"].hp == 5


def test_editing_the_ogre_redefines_it_and_editing_goblin_2_leaves_the_goblin_alone():
    table = Tabletop()
    add(table, "Ogre", max_hp=45)
    add(table, how_many=2, max_hp=7)
    edit(table, defense=3)
    edit(table, "Goblin 2", defense=3)
    assert {each.name: each.defense for each in table.party.remembered_enemies} == {"Ogre": 3, "Goblin": 0}


@pytest.mark.parametrize(
    ("before", "battle", "group", "known", "withdrawn", "told"),
    [
        ({}, Battle(), "Den", False, True, [sheets.Withdrew]),
        ({"known": False}, None, "Den", False, False, []),
        ({"known": False, "group": "Cave", "withdrawn": True}, None, "Den", False, True, []),
        ({"known": False, "group": "Cave"}, None, "", False, False, []),
        ({"known": False, "group": "Cave"}, Battle(), "", True, False, [Revealed]),
        ({"known": False, "sits_out": True, "withdrawn": True}, Battle(), "", True, False, [Revealed]),
        ({}, None, "", True, False, []),
    ],
)
def test_a_group_withdraws_an_enemy_as_hurt_as_it_is_and_none_lets_it_in(before, battle, group, known, withdrawn, told):
    table = Tabletop(foe(hp=9, max_hp=30, **before), battle=battle)
    edit(table, group=group)
    ogre = table["Ogre"]
    assert (ogre.hp, ogre.in_reserve, ogre.known, ogre.withdrawn) == (9, bool(group), known, withdrawn)
    assert heard(table) == told


@pytest.mark.parametrize(
    ("battle", "sheet", "after"),
    [
        (Battle(), {"group": ""}, ["Goblin 2", "Goblin 1"]),
        (Battle(), {"group": "", "name": "Snik"}, ["Goblin 1", "Snik"]),
        (Battle(), {"group": "Den"}, ["Goblin 1", "Goblin 2"]),
        (None, {"group": ""}, ["Goblin 1", "Goblin 2"]),
    ],
)
def test_an_enemy_that_an_edit_brings_into_battle_takes_the_lowest_unseen_number(battle, sheet, after):
    table = Tabletop(in_reserve("Goblin 1"), in_reserve("Goblin 2"), battle=battle)
    edit(table, "Goblin 2", **sheet)
    assert enemies(table) == after
