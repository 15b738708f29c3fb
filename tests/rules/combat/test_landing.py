"""A skill reaching its targets: the save or Evade, and then each of its effects in order."""

import random
from dataclasses import replace

import pytest

from bot.dice import parse
from bot.rules.combat import landing
from bot.rules.combat.reaching import Evaded
from bot.rules.health.checks import Checked
from bot.rules.health.damage import Hit
from bot.rules.play import Skipped
from bot.rules.state import Armor, Battle, Blow, Challenge, Condition, Exhaustion, Rescue, Skill
from bot.rules.terms import DamageType, Flux, Pool
from tests.rules.tabletop import Tabletop, foe, hero

DOWN = {"hp": 0, "rescue": Rescue()}
WEAK = Condition(name="Weak", checks=-2)
JAB = Skill(dice="5")
HEX = Skill(name="Hex", condition=WEAK)
STING = Skill(name="Sting", dice="5", condition=WEAK)
BREATH = Skill(name="Breath", dice="9", save=Challenge("DEX", 14), condition=WEAK)
MEND = Skill(name="Mend", heal="3", pool=Pool.HP)


def blow(table, skill=JAB, by="Ogre", **fields):
    healing = parse(skill.heal).roll(table.dice) if skill.heal else None
    return Blow(table[by].reference, skill, parse(skill.dice or "0").roll(table.dice), healing=healing, **fields)


def land(table, *blows, on="Kael", half="", take_turns=False):
    """Names are separated by spaces."""
    halved = [table[name].id for name in half.split()]
    landing.land(table, blows, [table[name] for name in on.split()], halved, take_turns=take_turns)


def struck(table):
    return " ".join(hit.name for hit in table.told(Hit))


@pytest.mark.parametrize(
    ("evade", "face", "hp"), [(6, 1, 20), (6, 6, 20), (6, 7, 15), (6, 20, 15), (1, 1, 20), (20, 20, 20)]
)
def test_a_d20_no_higher_than_evade_avoids_an_attack_and_its_later_parts(evade, face, hp):
    table = Tabletop(hero(evade=evade), foe(), dice=[face])
    land(table, blow(table, STING))
    assert (table["Kael"].hp, table.dice.rolled) == (hp, [20])
    assert table["Kael"].conditions == (() if hp == 20 else (WEAK,))


@pytest.mark.parametrize(
    "sheet", [{}, {"armor": Armor(1)}, {"evade": 20, **DOWN}, {"evade": 20, "exhaustion": Exhaustion()}]
)
def test_nobody_rolls_at_evade_0_or_while_down_or_exhausted(sheet):
    table = Tabletop(hero(**sheet), foe())
    land(table, blow(table))
    assert (table.dice.rolled, struck(table)) == ([], "Kael")


def test_a_skill_with_no_damage_is_not_evaded():
    table = Tabletop(hero(evade=20), foe())
    land(table, blow(table, HEX))
    assert (table["Kael"].conditions, table.dice.rolled, struck(table)) == ((WEAK,), [], "")


def test_players_see_a_characters_evade_roll_and_not_an_enemys():
    table = Tabletop(hero(evade=4, conditions=(Condition(name="Blur", evade=2),)), foe(evade=9), dice=[6, 9])
    land(table, blow(table))
    land(table, blow(table, by="Kael"), on="Ogre")
    kaels, ogres = table.told(Evaded)
    assert (kaels.for_players().roll.face, kaels.for_players().roll.evade) == (6, 6)
    assert (ogres.roll.face, ogres.for_players().roll) == (9, None)
    assert table.who(ogres) == ("Ogre", "Kael")


@pytest.mark.parametrize(
    ("type", "half", "hp"), [(None, "", 4), (None, "Kael", 13), (None, "Ogre", 4), (DamageType.PIERCING, "", 2)]
)
def test_9_ivris_against_fenil_with_defense_2(type, half, hp):
    table = Tabletop(hero(defense=2), foe())
    land(table, blow(table, Skill(dice="9", flux=Flux.IVRIS, type=type)), half=half)
    assert table["Kael"].hp == hp


@pytest.mark.parametrize(
    ("face", "hp", "conditions"), [(1, 11, (WEAK,)), (11, 11, (WEAK,)), (12, 16, ()), (20, 16, ())]
)
def test_a_save_takes_the_place_of_evade_and_a_pass_halves_and_keeps_off_the_condition(face, hp, conditions):
    table = Tabletop(hero(evade=20, attributes={"DEX": 2}), foe(), dice=[face])
    land(table, blow(table, BREATH))
    assert (table["Kael"].hp, table["Kael"].conditions, table.dice.rolled) == (hp, conditions, [20])
    [save] = table.told(Checked)
    assert save.is_a_save
    assert save.fumble == (face == 1)


@pytest.mark.parametrize("sheet", [DOWN, {"exhaustion": Exhaustion()}])
def test_the_downed_and_the_exhausted_make_no_save(sheet):
    table = Tabletop(hero(fhp=10, **sheet), foe(), dice=[20])
    land(table, blow(table, BREATH))
    assert (table["Kael"].fhp, table["Kael"].conditions, table.dice.rolled) == (1, (WEAK,), [])


@pytest.mark.parametrize(
    ("by", "on", "face", "difficulty"),
    [("Mira", "Kael", 14, 14), ("Ogre", "Kael", 14, None), ("Kael", "Ogre", 0, None)],
)
def test_players_learn_the_verdict_of_a_save_and_none_of_an_enemys_numbers(by, on, face, difficulty):
    table = Tabletop(hero(), hero("Mira"), foe(), dice=[14])
    land(table, blow(table, BREATH, by), on=on)
    seen = table.told(Checked)[0].for_players()
    assert (seen.succeeded, seen.face, seen.difficulty) == (True, face, difficulty)


def test_one_blow_reaches_every_target_as_often_as_they_are_named():
    table = Tabletop(hero(), hero("Mira"), foe(), dice=[4])
    land(table, blow(table, Skill(dice="1d6")), on="Kael Mira Kael")
    assert (table["Kael"].hp, table["Mira"].hp, table.told(Skipped)) == (12, 16, [])


@pytest.mark.parametrize(
    ("kaels_hp", "miras_hp", "order"),
    [(20, 20, "Kael Mira Kael Mira"), (5, 20, "Kael Mira Mira Mira"), (20, 5, "Kael Mira Kael Kael")],
)
def test_four_blows_go_round_the_targets_and_skip_the_fallen(kaels_hp, miras_hp, order):
    table = Tabletop(hero(hp=kaels_hp), hero("Mira", hp=miras_hp), foe())
    land(table, *[blow(table)] * 4, on="Kael Mira", take_turns=True)
    assert (struck(table), table.told(Skipped)) == (order, [])


def test_blows_go_round_in_order_and_reach_the_fallen_only_once_nobody_stands():
    chance = random.Random(3)
    for _ in range(25):
        blows_left = {name: chance.randint(1, 3) for name in ("Kael", "Mira", "Oren")}
        table = Tabletop(*(hero(name, hp=5 * blows) for name, blows in blows_left.items()), foe())
        order = [name for lap in range(3) for name, blows in blows_left.items() if blows > lap]
        land(table, *[blow(table)] * (len(order) + 1), on="Kael Mira Oren", take_turns=True)
        assert struck(table).split()[:-1] == order


@pytest.mark.parametrize(("known", "secret"), [(True, False), (False, True)])
def test_a_lost_turn_spares_its_target_and_those_left_standing_unreached_are_named(known, secret):
    table = Tabletop(hero(), foe("Rat"), foe("Bat", known=known), foe(), foe("Imp", hp=0))
    jab = blow(table, by="Kael")
    land(table, jab, None, jab, on="Rat Bat Ogre Imp", take_turns=True)
    assert struck(table) == "Rat Ogre"
    [skipped] = table.told(Skipped)
    assert "reached Bat." in skipped.reason
    assert skipped.secret == secret


def test_a_blow_may_have_its_own_targets_and_its_own_half():
    table = Tabletop(hero(), hero("Mira"), hero("Oren"), foe())
    mira, oren = table["Mira"].reference, table["Oren"].reference
    land(table, blow(table, targets=(mira, oren), half=(oren,)), half="Mira")
    assert [each.hp for each in table.party.characters] == [20, 15, 18]
    assert table.told(Skipped) == []


def test_a_target_that_an_earlier_blow_defeated_is_skipped():
    table = Tabletop(hero(), foe(hp=5), foe("Troll"))
    land(table, blow(table, by="Kael"), on="Ogre Ogre Troll")
    assert struck(table) == "Ogre Troll"
    assert "Kael’s attack is skipped" in table.told(Skipped)[0].reason


@pytest.mark.parametrize(("skill", "by", "last"), [(JAB, "Kael", "Kael"), (HEX, "Kael", "Kael"), (JAB, "Troll", None)])
def test_an_enemy_remembers_the_latest_character_to_harm_it(skill, by, last):
    table = Tabletop(hero(), foe(), foe("Troll"))
    land(table, blow(table, skill, by), on="Ogre")
    assert table["Ogre"].last_attacker == (last and table[last].reference)


def test_healing_an_enemy_neither_shows_it_nor_provokes_it():
    table = Tabletop(hero(), foe(hp=10, max_hp=30, known=False))
    land(table, blow(table, MEND, "Kael"), on="Ogre")
    assert (table["Ogre"].hp, table["Ogre"].known, table["Ogre"].last_attacker) == (13, False, None)


@pytest.mark.parametrize(("skill", "sits_out"), [(HEX, False), (MEND, True)])
def test_harm_makes_a_fighter_of_its_target_and_help_does_not(skill, sits_out):
    table = Tabletop(hero(hp=5, sits_out=True), foe(), battle=Battle())
    land(table, blow(table, skill))
    assert table["Kael"].sits_out == sits_out


@pytest.mark.parametrize(
    ("parts", "sheet", "fhp_hp", "conditions"),
    [
        ({"heal": "3"}, {}, (3, 10), (WEAK,)),
        ({"heal": "3", "pool": Pool.HP}, {}, (0, 13), (WEAK,)),
        ({"cures": "weak"}, {}, (0, 10), ()),
        ({"cures": "Poison", "heal": "3"}, {}, (3, 10), (WEAK,)),
        ({"wakes": True, "heal": "3"}, {}, (3, 10), (WEAK,)),
        ({"wakes": True}, DOWN, (4, 2), (WEAK,)),
        ({"wakes": True, "heal": "3", "pool": Pool.HP, "cures": "Weak"}, DOWN, (4, 5), ()),
        ({"heal": "3", "cures": "Weak"}, DOWN, (0, 0), ()),
    ],
)
def test_waking_healing_and_curing_apply_in_that_order_as_far_as_each_can(parts, sheet, fhp_hp, conditions):
    kael = hero(**{"hp": 10, "max_fhp": 8, "conditions": (WEAK,)} | sheet)
    table = Tabletop(kael, hero("Mira"), dice=[2])
    land(table, blow(table, Skill(name="Aid", **parts), "Mira"))
    assert (table["Kael"].fhp, table["Kael"].hp) == fhp_hp
    assert (table["Kael"].conditions, table.told(Skipped)) == (conditions, [])


@pytest.mark.parametrize(("by", "secret"), [("Mira", False), ("Ogre", True)])
@pytest.mark.parametrize(
    ("parts", "sheet", "reason"),
    [
        ({"heal": "3"}, DOWN, "Kael is down"),
        ({"wakes": True}, {}, "is not down, so"),
        ({"wakes": True}, {"exhaustion": Exhaustion()}, "is not down, so"),
        ({"cures": "Poison"}, {"conditions": (WEAK,)}, "Kael has no Poison"),
        ({"wakes": True, "cures": "Poison"}, {}, "not down and has no Poison"),
    ],
)
def test_a_useless_skill_is_skipped_and_only_gms_hear_of_an_enemys(parts, sheet, reason, by, secret):
    table = Tabletop(hero(max_fhp=5, **sheet), hero("Mira"), foe())
    before = table.party
    land(table, blow(table, Skill(name="Aid", **parts), by))
    assert table.party == before
    [skipped] = table.told(Skipped)
    assert reason in skipped.reason
    assert skipped.secret == secret


@pytest.mark.parametrize(("skill", "hp", "conditions"), [(JAB, 15, ()), (HEX, 20, (WEAK,))])
def test_damage_or_a_condition_lands_even_with_nothing_to_cure(skill, hp, conditions):
    table = Tabletop(hero(), foe())
    land(table, blow(table, replace(skill, cures="Poison")))
    assert (table["Kael"].hp, table["Kael"].conditions) == (hp, conditions)


@pytest.mark.parametrize(("on", "conditions"), [("Kael", (WEAK,)), ("Rat", ())])
def test_a_condition_lands_on_whom_the_damage_drops_but_not_on_the_defeated(on, conditions):
    table = Tabletop(hero(hp=5), foe("Rat", hp=5), foe())
    land(table, blow(table, STING), on=on)
    assert (table[on].hp, table[on].conditions, table.told(Skipped)) == (0, conditions, [])


@pytest.mark.parametrize(
    ("first", "second", "checks"),
    [("Ogre", "Mira", -2), ("Mira", "Mira", -1), ("Mira", "Ogre", -1), ("Ogre", "Ogre", -1)],
)
def test_a_condition_replaces_its_namesake_unless_a_players_meets_a_gms(first, second, checks):
    table = Tabletop(hero(), hero("Mira"), foe())
    land(table, blow(table, HEX, first))
    land(table, blow(table, replace(HEX, condition=replace(WEAK, checks=-1)), second))
    assert [each.checks for each in table["Kael"].conditions] == [checks]
    assert ["a GM gave" in each.reason for each in table.told(Skipped)] == ([True] if checks == -2 else [])


@pytest.mark.parametrize(("name", "remembered"), [("", [("Weak", False)]), ("Hex", [])])
def test_a_condition_is_remembered_as_a_players_only_if_it_came_without_a_skill(name, remembered):
    table = Tabletop(hero(), foe())
    land(table, blow(table, replace(HEX, name=name), "Kael"), on="Ogre")
    assert [(each.condition.name, each.by_gm) for each in table.party.remembered_conditions] == remembered
