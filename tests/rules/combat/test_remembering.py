"""Enemies and conditions that a name alone brings back."""

from dataclasses import replace

import pytest

from bot.rules.combat import remembering
from bot.rules.state import Condition, Duration, Enemy, Reference, RememberedCondition, Skill
from tests.rules.tabletop import Tabletop, foe

KAEL = Reference(id=1, name="Kael")
CLUB = Skill(name="Club", dice="2d8")
TWO_ROUNDS = Duration(rounds=2)
AN_HOUR = Duration(minutes=60)
WARD = Condition(name="Ward", defense=3, lasts=TWO_ROUNDS)
WEAK_WARD = replace(WARD, defense=1)
BARE_WARD = Condition(name="Ward")


def remembering_enemies(*enemies):
    table = Tabletop()
    for enemy in enemies:
        remembering.keep_enemy(table, enemy)
    return table


def remembering_a_ward(*, secret=False, by_gm=True):
    table = Tabletop()
    remembering.keep_condition(table, WARD, secret=secret, by_gm=by_gm)
    return table


def recalled(table, *, by_gm):
    return remembering.completed(table.party, BARE_WARD, None, by_gm=by_gm)


def test_an_enemy_is_remembered_as_last_defined_under_its_name_however_typed():
    table = remembering_enemies(foe(hp=30), foe("Rat", hp=4), foe("OGRE", hp=45))
    assert [remembering.enemy(table.party, name).max_hp for name in ("ogre", "Rat")] == [45, 4]
    assert len(table.party.remembered_enemies) == 2
    assert remembering.enemy(table.party, "Ogr") is None


def test_an_enemy_is_remembered_fresh_with_nothing_of_what_befell_it():
    sheet = {"name": "Ogre", "max_hp": 30, "max_fhp": 6, "defense": 2, "skills": (CLUB,), "latest_attack": CLUB}
    hurt = {"hp": 7, "fhp": 1, "thp": 3, "conditions": (WARD,), "last_attacker": KAEL}
    met = {"known": True, "group": "Cave", "withdrawn": True, "uses": 4, "has_acted": True}
    table = remembering_enemies(Enemy(**sheet, **hurt, **met))
    assert replace(remembering.enemy(table.party, "Ogre"), id=0) == Enemy(**sheet, hp=30, fhp=6)


@pytest.mark.parametrize(("name", "oldest"), [("New", "Kind 2"), ("Kind 1", "Kind 2"), ("Kind 2", "Kind 1")])
def test_the_200_newest_enemies_and_conditions_are_remembered(name, oldest):
    kinds = [f"Kind {number}" for number in range(1, 201)]
    table = Tabletop()
    table.party = replace(
        table.party,
        remembered_enemies=tuple(foe(kind, id=table.new_id()) for kind in kinds),
        remembered_conditions=tuple(
            RememberedCondition(id=table.new_id(), condition=Condition(name=kind)) for kind in kinds
        ),
    )
    remembering.keep_enemy(table, foe(name))
    remembering.keep_condition(table, Condition(name=name), secret=False)
    for kept in (table.party.remembered_enemies, [each.condition for each in table.party.remembered_conditions]):
        assert (len(kept), kept[0].name, kept[-1].name) == (200, oldest, name)


@pytest.mark.parametrize(
    ("fields", "hp_dice_defense"),
    [
        ({"defense"}, (30, "4d12", 5)),
        ({"defense", "hp", "name"}, (30, "4d12", 5)),
        ({"max_hp"}, (50, "", 2)),
        ({"hp_dice"}, (50, "", 2)),
        ({"max_hp", "defense"}, (50, "", 5)),
    ],
)
def test_editing_the_ogre_redefines_what_was_edited_with_max_hp_and_its_dice_as_one(fields, hp_dice_defense):
    table = remembering_enemies(foe(hp=30, hp_dice="4d12", defense=2))
    remembering.follow_an_edit(table, "Ogre", foe("Grug", hp=9, max_hp=50, defense=5, evade=4), fields)
    (ogre,) = table.party.remembered_enemies
    assert (ogre.hp, ogre.hp_dice, ogre.defense) == hp_dice_defense
    assert (ogre.name, ogre.evade) == ("Ogre", 0)


@pytest.mark.parametrize(
    ("name", "fields"),
    [("Goblin 2", {"defense"}), ("Goblin", {"name", "hp", "fhp", "thp", "group", "skills", "items"})],
)
def test_editing_goblin_2_or_what_belongs_to_one_goblin_leaves_the_goblin_alone(name, fields):
    table = remembering_enemies(foe("Goblin"))
    before = table.party
    remembering.follow_an_edit(table, name, foe("Snik", hp=1, defense=5, knows=(CLUB,)), fields)
    assert table.party == before


@pytest.mark.parametrize(
    ("typed", "lasts", "meant"),
    [
        (Condition(name="ward"), None, WARD),
        (BARE_WARD, AN_HOUR, replace(WARD, lasts=AN_HOUR)),
        (BARE_WARD, Duration(), replace(WARD, lasts=Duration())),
        (Condition(name="Ward", added_by=KAEL), None, replace(WARD, added_by=KAEL)),
        (Condition(name="Ward", evade=1), None, Condition(name="Ward", evade=1)),
        (Condition(name="Ward", evade=1), AN_HOUR, Condition(name="Ward", evade=1, lasts=AN_HOUR)),
        (Condition(name="Marked"), None, Condition(name="Marked")),
    ],
)
def test_a_name_with_no_effect_recalls_the_condition_and_a_typed_duration_wins(typed, lasts, meant):
    assert remembering.completed(remembering_a_ward().party, typed, lasts, by_gm=False) == meant


def test_players_cannot_recall_a_condition_that_a_gm_has_used_only_on_enemies():
    table = remembering_a_ward(secret=True)
    assert (recalled(table, by_gm=True), recalled(table, by_gm=False)) == (WARD, BARE_WARD)


@pytest.mark.parametrize(
    ("first_by_gm", "then_by_gm", "kept"),
    [(True, True, WEAK_WARD), (False, True, WEAK_WARD), (False, False, WEAK_WARD), (True, False, WARD)],
)
def test_the_latest_definition_is_remembered_but_a_players_never_replaces_a_gms(first_by_gm, then_by_gm, kept):
    table = remembering_a_ward(by_gm=first_by_gm)
    remembering.keep_condition(table, replace(WEAK_WARD, added_by=KAEL), secret=False, by_gm=then_by_gm)
    assert [each.condition for each in table.party.remembered_conditions] == [kept]


@pytest.mark.parametrize(
    ("was_secret", "used", "on_enemies", "for_gms", "for_players"),
    [
        (True, WARD, True, WARD, BARE_WARD),
        (True, WARD, False, WARD, WARD),
        (True, WEAK_WARD, True, WEAK_WARD, BARE_WARD),
        (True, BARE_WARD, False, WARD, BARE_WARD),
        (False, WARD, True, WARD, WARD),
        (False, WEAK_WARD, True, WEAK_WARD, BARE_WARD),
        (False, BARE_WARD, False, BARE_WARD, BARE_WARD),
    ],
)
def test_players_can_recall_just_the_numbers_that_they_have_seen(was_secret, used, on_enemies, for_gms, for_players):
    table = remembering_a_ward(secret=was_secret)
    remembering.keep_condition(table, used, secret=on_enemies)
    assert (recalled(table, by_gm=True), recalled(table, by_gm=False)) == (for_gms, for_players)


def test_a_condition_is_a_gms_unless_it_is_said_to_be_a_players():
    table = Tabletop()
    remembering.keep_condition(table, WARD, secret=False)
    remembering.keep_condition(table, WEAK_WARD, secret=False, by_gm=False)
    assert recalled(table, by_gm=False) == WARD
