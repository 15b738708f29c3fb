"""Adding and removing conditions, and what they do as a round ends."""

import pytest

from bot.errors import Refusal
from bot.rules.combat import battle
from bot.rules.healing import Healed
from bot.rules.health import conditions, damage, round_end
from bot.rules.health.conditions import ConditionAdded, ConditionEnded
from bot.rules.play import Skipped
from bot.rules.state import Battle, Condition, Duration, Skill
from bot.rules.terms import DamageType, Flux, Pool, Severity
from tests.rules.tabletop import Tabletop, flat, foe, hero, wound

TWO_ROUNDS = Duration(rounds=2)
POISON = Condition(name="Poison", damage=Skill(dice="3"), lasts=TWO_ROUNDS)
WARD = Condition(name="Ward", defense=3, lasts=TWO_ROUNDS)
BALM = Condition(name="Balm", heal="2")
SALVE = Condition(name="Salve", heal="2", pool=Pool.HP)


def given(creature, *added, **options):
    table = Tabletop(creature, battle=Battle(), **options)
    for condition in added:
        conditions.add(table, [table[creature.name]], condition)
    return table


def names(creature):
    return [each.name for each in creature.conditions]


def test_adding_a_name_again_replaces_it():
    table = given(hero(), WARD, POISON, Condition(name="ward", defense=1))
    assert [(each.name, each.defense) for each in table["Kael"].conditions] == [("Poison", 0), ("ward", 1)]
    assert [step.replaces for step in table.told(ConditionAdded)] == [False, False, True]


def test_a_creature_holds_twenty_conditions_and_can_still_have_one_replaced():
    table = given(hero(), *(Condition(name=f"Mark {number}", checks=1) for number in range(20)))
    with pytest.raises(Refusal, match="20 conditions"):
        conditions.add(table, [table["Kael"]], WARD)
    conditions.add(table, [table["Kael"]], Condition(name="Mark 0", checks=2))
    assert (len(names(table["Kael"])), conditions.named(table["Kael"], "mark 0").checks) == (20, 2)


def test_a_condition_passes_over_the_dead_and_the_defeated_and_reaches_the_downed():
    table = Tabletop(hero(hp=0), hero("Mira", hp=0, dead=True), foe(hp=0))
    conditions.add(table, table.party.creatures, WARD)
    assert [names(each) for each in table.party.creatures] == [["Ward"], [], []]


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"name": " "}, "needs a name"),
        ({"name": "x" * 65}, "name must be"),
        ({"defense": -1_000_001}, "Defense must be"),
        ({"evade": 21}, "Evade must be"),
        ({"evade": -21}, "Evade must be"),
        ({"checks": 1_000_001}, "checks must be"),
        ({"lasts": Duration(rounds=1001)}, "rounds must be"),
        ({"lasts": Duration(minutes=366 * 24 * 60)}, "days must be"),
        ({"lasts": Duration(rounds=1, dice="21d4")}, "duration’s dice"),
        ({"pool": Pool.HP}, "goes with healing"),
        ({"damage": Skill(dice="21d4")}, "condition’s dice"),
        ({"heal": "21d4"}, "condition’s dice"),
        ({"damage": Skill(dice="-2")}, "damage or healing must be"),
        ({"heal": "1-2"}, "damage or healing must be"),
        ({"heal": "1000000+1"}, "damage or healing must be"),
        ({"heal": "1d6*300000"}, "damage or healing must be"),
        ({"heal": "1000000*2/1d6"}, "damage or healing must be"),
    ],
)
def test_a_condition_out_of_bounds_is_refused(fields, reason):
    with pytest.raises(Refusal, match=reason):
        given(hero(), Condition(**{"name": "Hex"} | fields))


@pytest.mark.parametrize(
    "fields",
    [
        {"defense": -1_000_000, "evade": -20, "checks": -1_000_000},
        {"evade": 20, "lasts": Duration(minutes=365 * 24 * 60)},
        {"damage": Skill(dice="20d4"), "lasts": Duration(rounds=1000)},
        {"damage": Skill(dice="1d4-2")},
        {"damage": Skill(dice="1d10*100000")},
    ],
)
def test_a_condition_at_its_bounds_is_added(fields):
    assert names(given(hero(), Condition(name="Hex", **fields))["Kael"]) == ["Hex"]


def test_removing_a_condition_leaves_the_others():
    table = given(hero(), WARD, POISON)
    conditions.remove(table, table["Kael"], "WARD")
    assert names(table["Kael"]) == ["Poison"]
    (ended,) = table.told(ConditionEnded)
    assert (ended.name, ended.condition, ended.removed) == ("Kael", "Ward", True)


@pytest.mark.parametrize(("held", "reason"), [((), r"no “Hex”\.$"), ((WARD, POISON), "only Ward, Poison")])
def test_removing_what_is_not_there_names_what_is(held, reason):
    table = given(hero(), *held)
    with pytest.raises(Refusal, match=reason, check=lambda refusal: refusal.is_for_players):
        conditions.remove(table, table["Kael"], "Hex")


def test_players_see_all_of_a_characters_condition():
    (added,) = given(hero(), WARD).told(ConditionAdded)
    assert added.for_players() is added


def test_of_an_enemys_condition_players_see_its_name_and_time_left():
    curse = Condition(name="Hex", lasts=TWO_ROUNDS, defense=-1, evade=-2, checks=-3, damage=Skill(dice="1d4"))
    seen = given(foe(), curse, curse).told(ConditionAdded)[1].for_players()
    assert (seen.condition, seen.replaces) == (Condition(name="Hex", lasts=TWO_ROUNDS), False)


@pytest.mark.parametrize("known", [True, False])
def test_players_see_conditions_come_and_go_only_on_an_enemy_that_they_know(known):
    table = given(foe(known=known), WARD, POISON)
    conditions.remove(table, table["Ogre"], "Ward")
    conditions.end_battle(table)
    assert [step.for_players() is not None for step in table.steps] == [known] * 4


def test_poison_and_a_ward_last_the_round_they_are_added_in_and_the_next():
    table = given(hero(defense=2), POISON, WARD)
    damage.hit(table, table["Kael"], flat(6), DamageType.NORMAL)
    assert table["Kael"].hp == 19
    battle.next_round(table)
    assert (table["Kael"].hp, names(table["Kael"])) == (16, ["Poison", "Ward"])
    battle.next_round(table)
    assert (table["Kael"].hp, names(table["Kael"])) == (13, [])
    damage.hit(table, table["Kael"], flat(6), DamageType.NORMAL)
    assert table["Kael"].hp == 9


@pytest.mark.parametrize(
    ("condition", "house_rules", "thp_fhp_hp"),
    [
        (POISON, {}, (0, 0, 9)),
        (POISON, {"conditions.damage_type": "direct"}, (1, 1, 7)),
        (Condition(name="Thorns", damage=Skill(dice="3", type=DamageType.NORMAL)), {}, (0, 1, 10)),
        (Condition(name="Fire", damage=Skill(dice="3", flux=Flux.IVRIS)), {}, (0, 0, 6)),
        (BALM, {}, (1, 3, 10)),
        (BALM, {"conditions.heal_pool": "thp"}, (2, 1, 10)),
        (SALVE, {}, (1, 1, 12)),
        (Condition(name="Fever", damage=Skill(dice="3"), heal="2"), {}, (0, 2, 9)),
    ],
)
def test_a_rounds_end_at_10_hp_1_fhp_1_thp_2_defense_and_20_evade(condition, house_rules, thp_fhp_hp):
    table = given(hero(hp=10, fhp=1, max_fhp=5, thp=1, defense=2, evade=20), condition, house_rules=house_rules)
    round_end.end_round(table)
    assert table.pools() == thp_fhp_hp
    assert (table.dice.rolled, table.told(Skipped)) == ([], [])


def test_a_condition_keeps_the_defaults_of_the_day_it_was_added():
    poison, balm = given(hero(max_fhp=5), POISON, BALM)["Kael"].conditions
    assert (poison.damage.type, balm.pool) == ("piercing", "fhp")


def test_dice_are_rolled_anew_for_each_bearer_and_each_round():
    bleeding = Condition(name="Bleeding", damage=Skill(dice="1d6"))
    table = Tabletop(hero(conditions=(bleeding,)), foe(conditions=(bleeding,)), battle=Battle(), dice=[1, 2, 3, 4])
    round_end.end_round(table)
    round_end.end_round(table)
    assert (table["Kael"].hp, table["Ogre"].hp) == (16, 24)
    assert {hit.source.condition for hit in table.told(damage.Hit)} == {"Bleeding"}


@pytest.mark.parametrize(("added", "hp", "wounds"), [((SALVE, POISON), 2, 0), ((POISON, SALVE), 0, 1)])
def test_the_oldest_acts_first_so_poison_can_drop_someone_before_they_heal(added, hp, wounds):
    table = given(hero(hp=3), *added)
    round_end.end_round(table)
    assert (table["Kael"].hp, len(table["Kael"].wounds)) == (hp, wounds)


def test_healing_is_not_rolled_for_someone_down_and_still_loses_its_round():
    table = given(hero(hp=0), Condition(name="Salve", heal="1d4", pool=Pool.HP, lasts=TWO_ROUNDS))
    round_end.end_round(table)
    assert (table["Kael"].hp, table["Kael"].conditions[0].lasts.rounds, table.dice.rolled) == (0, 1, [])
    assert "down" in table.told(Skipped)[0].reason


@pytest.mark.parametrize("creature", [foe(hp=3), hero(hp=3, wounds=tuple(map(wound, Severity)))])
def test_once_a_condition_kills_the_others_are_gone_and_do_nothing(creature):
    table = given(creature, POISON, Condition(name="Fire", damage=Skill(dice="1d6")), SALVE)
    round_end.end_round(table)
    assert (table[creature.name].hp, names(table[creature.name])) == (0, [])
    assert (table.dice.rolled, table.told(Healed), table.told(Skipped)) == ([], [], [])


@pytest.mark.parametrize(
    "absent",
    [
        hero(away=True, conditions=(POISON,)),
        hero(sits_out=True, conditions=(POISON,)),
        foe(hp=20, group="Cellar", known=False, conditions=(POISON,)),
    ],
)
def test_a_rounds_end_leaves_out_those_who_are_elsewhere(absent):
    table = Tabletop(hero("Oren"), absent, foe("Rat", conditions=(POISON,)), battle=Battle())
    round_end.end_round(table)
    assert (table[absent.name].hp, table[absent.name].conditions) == (20, (POISON,))
    assert table["Rat"].hp == 27
