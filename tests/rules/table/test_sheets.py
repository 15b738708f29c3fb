"""Creating, editing and removing characters, and what any sheet may hold."""

import random
from dataclasses import replace

import pytest

from bot.errors import Refusal
from bot.rules.health.rescue import WentDown
from bot.rules.state import Armor, Condition, Exhaustion, Rescue, Skill
from bot.rules.survival.fatigue import CameRound
from bot.rules.table import edits, sheets
from bot.rules.terms import Effect, Flux, Pool
from tests.rules.tabletop import Tabletop, foe, hero, wound

SEFA = {"name": "Sefa", "max_hp": 16, "affinities": (Flux.WAVA,)}
MILLION = 1_000_000


def edit(table, who="Kael", /, **sheet):
    edits.edit(table, table[who], sheet)
    return table.told(sheets.Edited)[-1]


def named(kind, how_many, **fields):
    return tuple(kind(name=f"Thing {number}", **fields) for number in range(how_many))


def test_a_new_character_has_full_pools_focus_4_and_speed_5():
    table = Tabletop()
    sheets.create_character(table, SEFA | {"max_fhp": 6})
    sefa = table["Sefa"]
    assert (table.pools("Sefa"), sefa.focus, sefa.speed, sefa.status) == ((0, 6, 16), 4, 5, "ok")
    (joined,) = table.steps
    assert (table.who(joined), joined.sheet["Max HP"]) == (("Sefa",), "16")
    assert joined.for_players() is joined


def test_what_a_new_sheet_names_comes_before_the_defaults():
    table = Tabletop()
    given = {"hp": 3, "max_fhp": 6, "fhp": 2, "focus": 0, "speed": 9, "attribute_changes": {"DEX": 3}}
    sefa = sheets.create_character(table, SEFA | given)
    assert (table.pools("Sefa"), sefa.focus, sefa.speed, sefa.attributes) == ((0, 2, 3), 0, 9, {"DEX": 3})


def test_a_character_who_joins_at_0_hp_awaits_a_rescue_with_no_wound():
    sefa = sheets.create_character(Tabletop(), SEFA | {"hp": 0})
    assert (sefa.status, sefa.wounds, sefa.rescue.gifts) == ("down", (), ())


@pytest.mark.parametrize(
    ("sheet", "reason"),
    [
        ({"affinities": ()}, "at least one affinity"),
        ({"name": "KAEL"}, "both be called"),
        ({"name": "ogre"}, "both be called"),
        ({"name": "party"}, "as a target"),
        ({"hp": 17}, "current HP must be from 0 to 16"),
    ],
)
def test_a_character_who_cannot_join(sheet, reason):
    with pytest.raises(Refusal, match=reason):
        sheets.create_character(Tabletop(hero(), foe()), SEFA | sheet)


@pytest.mark.parametrize(
    ("sheet", "thp_fhp_hp", "was_full"),
    [
        ({"max_hp": 21}, (0, 5, 20), (Pool.HP,)),
        ({"max_fhp": 6}, (0, 5, 20), (Pool.FHP,)),
        ({"max_hp": 30, "max_fhp": 9}, (0, 5, 20), (Pool.HP, Pool.FHP)),
        ({"max_hp": 30, "hp": 20, "max_fhp": 9, "fhp": 5}, (0, 5, 20), ()),
        ({"max_hp": 30, "hp": 30}, (0, 5, 30), ()),
        ({"max_hp": 12, "max_fhp": 2}, (0, 2, 12), ()),
        ({"hp": 7, "fhp": 1, "thp": 40}, (40, 1, 7), ()),
    ],
)
def test_a_higher_maximum_fills_nothing_and_a_lower_one_trims(sheet, thp_fhp_hp, was_full):
    table = Tabletop(hero(fhp=5))
    step = edit(table, **sheet)
    assert (table.pools(), step.was_full) == (thp_fhp_hp, was_full)


@pytest.mark.parametrize("sheet", [{"hp": 19, "fhp": 4, "max_fhp": 5}, {"hp": 0, "fhp": 5}])
def test_a_pool_that_was_not_full_or_cannot_be_healed_is_not_offered_for_filling(sheet):
    assert edit(Tabletop(hero(**sheet)), max_hp=30, max_fhp=9).was_full == ()


def test_an_edit_tells_what_changed_and_the_pools_only_if_a_maximum_did():
    table = Tabletop(hero(defense=2))
    step = edit(table, name="Kaelen", defense=3)
    assert (table["Kaelen"].defense, step.name, step.creature, step.pools) == (3, "Kaelen", 1, None)
    assert [(each.field, each.before, each.after) for each in step.changes] == [
        ("Name", "Kael", "Kaelen"),
        ("Defense", "2", "3"),
    ]
    assert step.for_players() is step
    assert edit(table, "Kaelen", max_hp=30).pools.max_hp == 30


def test_an_edit_holds_pools_to_the_maxima_that_wounds_leave():
    table = Tabletop(hero(hp=15, wounds=(wound("major", Effect.MAX_HP),)))
    with pytest.raises(Refusal, match="from 0 to 15"):
        edit(table, hp=16)
    edit(table, max_hp=16)
    assert table["Kael"].hp == 12


def test_hp_set_to_0_and_back_goes_down_and_wakes_with_no_wound():
    table = Tabletop(hero())
    edit(table, hp=0)
    assert (table["Kael"].status, table["Kael"].rescue.gifts) == ("down", ())
    edit(table, hp=1)
    assert (table["Kael"].status, table["Kael"].rescue, table["Kael"].wounds) == ("ok", None, ())
    assert (len(table.told(WentDown)), len(table.told(CameRound))) == (1, 1)


def test_someone_exhausted_who_is_given_hp_is_still_exhausted():
    table = Tabletop(hero(hp=0, rescue=Rescue(), exhaustion=Exhaustion()))
    edit(table, hp=5)
    assert (table["Kael"].status, table.told(CameRound)[0].still) == ("exhausted", "exhausted")


@pytest.mark.parametrize("sheet", [{}, {"hp": 0, "rescue": Rescue(7)}, {"hp": 0, "dead": True}])
def test_any_other_edit_changes_nothing_else_even_for_the_downed_and_the_dead(sheet):
    table = Tabletop(hero(**sheet))
    before = table["Kael"]
    edit(table, defense=4)
    assert (table["Kael"], len(table.steps)) == (replace(before, defense=4), 1)


@pytest.mark.parametrize("pool", ["hp", "fhp", "thp"])
def test_no_pool_of_the_dead_can_be_set(pool):
    with pytest.raises(Refusal, match="is dead"):
        edit(Tabletop(hero(hp=0, max_fhp=5, dead=True)), **{pool: 1})


def test_an_edit_must_name_something():
    with pytest.raises(Refusal, match="something to change"):
        edit(Tabletop(hero()))


@pytest.mark.parametrize(("sheet", "age"), [({"fhp": 1}, 0), ({"max_fhp": 9}, 600)])
def test_setting_fhp_restarts_its_day(sheet, age):
    table = Tabletop(hero(fhp=5, fhp_age_minutes=600))
    edit(table, **sheet)
    assert table["Kael"].fhp_age_minutes == age


@pytest.mark.parametrize(
    ("was_away", "sheet", "hungry", "rations"),
    [(True, {"away": False}, False, 2), (True, {"defense": 1}, True, 3), (False, {"defense": 1}, True, 3)],
)
def test_only_coming_back_from_being_away_takes_a_ration(was_away, sheet, hungry, rations):
    table = Tabletop(hero(away=was_away, without_food=True, out_of_rations=True), rations=3)
    edit(table, **sheet)
    assert (table["Kael"].without_food, table.scene.rations) == (hungry, rations)


@pytest.mark.parametrize(
    ("changes", "attributes"),
    [
        ({"WIS": 2}, {"DEX": 3, "LUCK": 1, "WIS": 2}),
        ({"DEX": 0}, {"DEX": 0, "LUCK": 1}),
        ({"DEXTERITY": -1}, {"DEX": -1, "LUCK": 1}),
        ({"LUCKY CHARM": 2}, {"DEX": 3, "LUCK": 1, "LUCKY CHARM": 2}),
        ({"DEX": None}, {"LUCK": 1}),
        ({"DEXTERITY": None, "LUCK": 4}, {"LUCK": 4}),
        ({}, {}),
    ],
)
def test_an_edit_changes_the_attributes_that_it_names(changes, attributes):
    table = Tabletop(hero(attributes={"DEX": 3, "LUCK": 1}))
    step = edit(table, attribute_changes=changes)
    assert (table["Kael"].attributes, step.lost) == (attributes, {})


@pytest.mark.parametrize(("attributes", "listed"), [({"DEX": 3}, "are DEX"), ({}, "are none")])
def test_removing_an_attribute_that_is_not_there_lists_those_that_are(attributes, listed):
    with pytest.raises(Refusal, match=f"no WIS.*{listed}"):
        edit(Tabletop(hero(attributes=attributes)), attribute_changes={"WIS": None})


def test_what_a_whole_list_of_attributes_left_out_is_lost_until_it_is_put_back():
    table = Tabletop(hero(attributes={"DEX": 3, "STR": 1, "WIS": 2}))
    step = edit(table, attributes={"STR": 2})
    assert (table["Kael"].attributes, step.lost) == ({"STR": 2}, {"DEX": 3, "WIS": 2})
    edit(table, attribute_changes={"WIS": 0})
    assert edits.still_lost(table.party, step) == {"DEX": 3}
    sheets.remove(table, table["Kael"])
    assert edits.still_lost(table.party, step) == {}


def test_a_creature_is_as_edited_until_a_pool_changes_or_it_goes():
    table = Tabletop(hero())
    step = edit(table, max_hp=30)
    edit(table, defense=1)
    assert edits.is_as_edited(table.party, step)
    edit(table, hp=19)
    assert not edits.is_as_edited(table.party, step)
    sheets.remove(table, table["Kael"])
    assert not edits.is_as_edited(table.party, step)


@pytest.mark.parametrize(
    ("sheet", "lowers"), [({"max_hp": 9}, True), ({"max_fhp": 4}, True), ({"max_hp": 100}, False), ({"hp": 1}, False)]
)
def test_whether_an_edit_lowers_a_maximum(sheet, lowers):
    assert edits.lowers_a_maximum(edit(Tabletop(hero(fhp=5)), **sheet)) is lowers


def test_players_hear_of_a_removed_character_and_not_of_a_removed_enemy():
    table = Tabletop(hero(), hero("Mira"), foe())
    sheets.remove(table, table["Kael"])
    sheets.remove(table, table["Ogre"])
    assert [each.name for each in table.party.creatures] == ["Mira"]
    assert [step.name for step in table.steps if step.for_players()] == ["Kael"]


@pytest.mark.parametrize(
    ("field", "lowest", "highest"),
    [
        ("max_hp", 1, MILLION),
        *[(field, 0, MILLION) for field in ("max_fhp", "hp", "fhp", "thp", "defense", "speed")],
        ("constitution", -MILLION, MILLION),
        ("intelligence", -MILLION, MILLION),
        ("focus", 0, 50),
        ("evade", 0, 20),
    ],
)
def test_the_bounds_of_each_number(field, lowest, highest):
    for value in (lowest, highest):
        assert sheets.within_bounds(field, value) == value
    for value in (lowest - 1, highest + 1):
        with pytest.raises(Refusal, match="must be from"):
            sheets.check_sheet(Tabletop(), replace(hero(), **{field: value}))


@pytest.mark.parametrize(
    ("field", "fits", "does_not", "reason"),
    [
        ("fhp", 0, 1, "current FHP"),
        ("armor", Armor(MILLION), Armor(MILLION + 1), "Armor"),
        ("conditions", named(Condition, 20), named(Condition, 21), "number of conditions"),
        ("conditions", (Condition(name="Hex", heal="20d4"),), (Condition(name="Hex", heal="21d4"),), "20"),
        ("skills", named(Skill, 20, dice="1"), named(Skill, 21, dice="1"), "number of skills"),
        ("items", named(Skill, 20, count=1), named(Skill, 21, count=1), "kinds of item"),
        ("skills", named(Skill, 1, dice="1"), (Skill(dice="1"),), "name of its own"),
        ("skills", (), (Skill(name="Jab", dice="1"), Skill(name="JAB", count=1)), "name of its own"),
        ("latest_attack", Skill(dice="1d6"), Skill(dice="1001d6"), "1,000"),
        ("attributes", dict.fromkeys(map(str, range(20)), 1), dict.fromkeys(map(str, range(21)), 1), "of attributes"),
        ("attributes", {"X" * 32: 1}, {"X" * 33: 1}, "length"),
        ("attributes", {"DEX": -MILLION}, {"DEX": -MILLION - 1}, "DEX must be"),
    ],
)
def test_what_just_fits_on_a_sheet_and_what_does_not(field, fits, does_not, reason):
    sheets.check_sheet(Tabletop(), replace(hero(), **{field: fits}))
    with pytest.raises(Refusal, match=reason):
        sheets.check_sheet(Tabletop(), replace(hero(), **{field: does_not}))


def test_after_any_run_of_new_maxima_hp_is_the_lowest_of_them():
    rng = random.Random(1)
    table = Tabletop(hero(hp=500))
    maxima = [500]
    for _ in range(30):
        maxima.append(rng.randint(1, 900))
        edit(table, max_hp=maxima[-1])
        assert (table["Kael"].hp, table["Kael"].max_hp) == (min(maxima), maxima[-1])
