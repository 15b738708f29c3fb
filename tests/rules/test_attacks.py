"""Attacks, Evade and conditions."""

import pytest

from bot.errors import Refusal
from bot.rules import attacks, battle, clock, conditions, damage, death, stats
from bot.rules.state import Armor, Condition, Duration, Enemy, Exhaustion, Skill
from bot.rules.terms import DamageType, Flux
from tests.rules.tabletop import Tabletop, flat, hero

RATS = [f"Rat {number}" for number in range(1, 5)]
POISON = Condition(name="Poison", damage=Skill(dice="3"), lasts=Duration(rounds=2))
WARD = Condition(name="Ward", defense=3, lasts=Duration(rounds=2))


def foe(name, hp=10, **fields):
    return Enemy(name=name, hp=hp, max_hp=hp, **fields)


def attack(table, attackers, targets, dice="5", name="", **options):
    attacks.attack(
        table, [table[n] for n in attackers], [table[n] for n in targets], Skill(dice=dice, name=name), **options
    )


def struck(table):
    return [step.name for step in table.told(damage.Hit)]


@pytest.mark.parametrize(("face", "hp"), [(1, 20), (6, 20), (7, 15), (20, 15)])
def test_evade_6_avoids_on_a_6_and_not_on_a_7(face, hp):
    table = Tabletop(hero(evade=6), foe("Rat"), dice=[face])
    attack(table, ["Rat"], ["Kael"])
    assert table["Kael"].hp == hp


@pytest.mark.parametrize(
    "fields", [{"armor": Armor(1)}, {"evade": 20, "hp": 0}, {"evade": 20, "exhaustion": Exhaustion()}]
)
def test_nobody_rolls_at_evade_0_or_while_unconscious(fields):
    table = Tabletop(hero(**fields), foe("Rat"))
    attack(table, ["Rat"], ["Kael"])
    assert (table.dice.rolled, struck(table)) == ([], ["Kael"])


def test_targets_share_one_roll_which_comes_before_their_evades():
    table = Tabletop(hero(evade=5), hero("Mira", evade=5), foe("Rat"), dice=[4, 5, 6])
    attack(table, ["Rat"], ["Kael", "Mira"], "1d6")
    assert (table.dice.rolled, table["Kael"].hp, table["Mira"].hp) == ([6, 20, 20], 20, 16)


@pytest.mark.parametrize(("kaels_hp", "order"), [(20, "Kael Mira Kael Mira"), (5, "Kael Mira Mira Mira")])
def test_four_rats_take_their_targets_in_turn_and_pass_over_the_fallen(kaels_hp, order):
    table = Tabletop(hero(hp=kaels_hp), hero("Mira"), *map(foe, RATS))
    attack(table, RATS, ["Kael", "Mira"])
    assert struck(table) == order.split()


@pytest.mark.parametrize(
    ("fields", "half", "taken"),
    [({}, False, 16), ({}, True, 7), ({"resist": (Flux.IVRIS,)}, True, 2), ({"immune": (Flux.IVRIS,)}, False, 0)],
)
def test_9_ivris_against_fenil_with_defense_2(fields, half, taken):
    table = Tabletop(hero(defense=2, **fields))
    damage.hit(table, table["Kael"], flat(9), DamageType.NORMAL, Flux.IVRIS, half=half)
    assert table["Kael"].hp == 20 - taken


def test_typed_armor_stops_all_of_a_type_that_is_times_zero_against_it():
    table = Tabletop(hero(armor=Armor(1, Flux.WAVA)), house_rules={"flux.table.ivris": [1, 0, 1, 1, 1, 1]})
    damage.hit(table, table["Kael"], flat(9), DamageType.NORMAL, Flux.IVRIS)
    assert (table.told(damage.Hit)[0].stopped_by_armor, table["Kael"].hp) == (9, 20)


def test_ten_attacks_are_saved_and_the_latest_is_repeated():
    table = Tabletop(hero(), foe("Ogre", hp=999))
    for number in range(1, 11):
        attack(table, ["Kael"], ["Ogre"], str(number), f"Move {number}")
    with pytest.raises(Refusal, match="10 saved attacks"):
        attack(table, ["Kael"], ["Ogre"], "1", "Another")
    attack(table, ["Kael"], ["Ogre"], "", "move 3")
    attack(table, ["Kael"], ["Ogre"], "")
    assert table["Ogre"].hp == 999 - 55 - 3 - 3


@pytest.mark.parametrize("ending", [battle.next_round, battle.end])
def test_ending_applies_what_is_pending_and_says_when_a_target_is_gone(ending):
    table = Tabletop(hero(), hero("Mira"), foe("Rat", hp=5))
    battle.start(table)
    for name in ("Kael", "Mira"):
        attack(table, [name], ["Rat"], pending=True)
    assert table["Rat"].hp == 5
    ending(table)
    assert struck(table) == ["Rat"] and not table.party.pending
    assert any("Mira’s attack on Rat is skipped" in getattr(step, "reason", "") for step in table.steps)


def test_poison_and_a_ward_over_three_rounds():
    table = Tabletop(hero(defense=2))
    battle.start(table)
    for condition in (POISON, WARD):
        conditions.add(table, [table["Kael"]], condition)
    hps = []
    for move in ("hit", "next", "next", "hit"):
        damage.hit(table, table["Kael"], flat(6), DamageType.NORMAL) if move == "hit" else battle.next_round(table)
        hps.append(table["Kael"].hp)
    assert (hps, table["Kael"].conditions) == ([19, 16, 13, 9], ())


def test_changes_add_up_within_their_bounds_and_a_name_replaces_itself():
    table = Tabletop(hero(defense=2, evade=15))
    for name, change in (("A", 1), ("a", -4), ("B", -1)):
        conditions.add(table, [table["Kael"]], Condition(name=name, defense=change, evade=-3 * change, checks=change))
    kael = table["Kael"]
    checks = stats.total(stats.modifiers(kael, None, table.rules))
    assert (stats.defense(kael), stats.evade(kael, table.rules), checks) == (0, 20, -5)


def test_what_ends_each_kind_of_condition():
    lasting = {
        "rounds": Duration(rounds=9),
        "battle": Duration(battle=True),
        "hours": Duration(minutes=180),
        "ever": Duration(),
    }
    table = Tabletop(hero())
    for name, lasts in lasting.items():
        conditions.add(table, [table["Kael"]], Condition(name=name, lasts=lasts, damage=Skill(dice="1")))

    def left():
        return [each.name for each in table["Kael"].conditions]

    clock.pass_time(table, 169)
    assert left() == ["battle", "hours", "ever"]
    battle.start(table)
    battle.end(table)
    assert (left(), table["Kael"].hp) == (["hours", "ever"], 20)
    clock.pass_time(table, 11)
    assert left() == ["ever"]
    death.kill(table, table["Kael"])
    assert left() == []


def test_a_condition_is_never_evaded_can_drop_someone_and_heals_fhp():
    table = Tabletop(hero(hp=3, evade=20, defense=9), hero("Mira", max_fhp=5))
    battle.start(table)
    conditions.add(table, [table["Kael"]], POISON)
    conditions.add(table, [table["Mira"]], Condition(name="Balm", heal="2"))
    battle.next_round(table)
    assert (table["Kael"].status, len(table["Kael"].wounds), table["Mira"].fhp) == ("down", 1, 2)
