"""Conditions that stop their bearer or change its damage, and attributes in dice."""

import pytest

from bot.dice import Rolled
from bot.errors import Refusal
from bot.rules import ability
from bot.rules.combat import attacks, battle, enemies_turn, pending_attacks
from bot.rules.combat.reaching import Evaded
from bot.rules.healing import Healed
from bot.rules.health import conditions, damage, hands, rescue
from bot.rules.play import Skipped
from bot.rules.state import Battle, Condition, Rescue, Skill
from bot.rules.terms import DamageType, Flux, Pool
from tests.rules.tabletop import Tabletop, flat, foe, hero

STUN = Condition(name="Hold", stuns=True)
RAGE = Condition(name="Rage", bonus="+2")
BLESS = Condition(name="Bless", bonus="+1d4")


def attack(table, attacker, *targets, pending=False, **skill):
    attacks.attack(table, [table[attacker]], [table[each] for each in targets], Skill(**skill), pending=pending)


@pytest.mark.parametrize(
    ("name", "stuns", "can_act"),
    [
        ("Stunned", None, False),
        ("petrified", None, False),
        ("Stunned", False, True),
        ("Hold", True, False),
        ("Hold", None, True),
    ],
)
def test_which_conditions_stun(name, stuns, can_act):
    table = Tabletop(hero())
    conditions.add(table, [table["Kael"]], Condition(name=name, stuns=stuns))
    assert ability.can_act(table["Kael"]) is can_act


@pytest.mark.parametrize(
    "deed",
    [
        lambda table: attack(table, "Kael", "Ogre", dice="3"),
        lambda table: hands.roll_focus(table, table["Kael"]),
        lambda table: rescue.give(table, table["Kael"], table["Mira"], Flux.FENIL),
    ],
)
def test_the_stunned_cannot_act(deed):
    with pytest.raises(Refusal, match="Kael is stunned by Hold"):
        deed(Tabletop(hero(conditions=(STUN,)), hero("Mira", hp=0, rescue=Rescue()), foe()))


def test_the_stunned_are_not_awaited_and_still_evade():
    table = Tabletop(hero(conditions=(STUN,), evade=5), hero("Mira"), foe(), battle=Battle(), dice=[5])
    assert [each.name for each in battle.unfinished(table.party)] == ["Mira"]
    attack(table, "Ogre", "Kael", dice="3")
    assert table.told(Evaded) and table["Kael"].hp == 20


def test_a_pending_stun_lands_before_its_target_would_act():
    table = Tabletop(
        hero(knows=[Skill(name="Hold", condition=STUN)]), foe(latest_attack=Skill(dice="7")), battle=Battle()
    )
    attack(table, "Kael", "Ogre", name="Hold", pending=True)
    enemies_turn.carry_out(table, enemies_turn.plan(table.party, {}))
    assert table["Kael"].hp == 20
    assert table.told(Skipped) == [Skipped("Ogre is stunned by Hold, and can’t act.")]
    assert enemies_turn.plan(table.party, {}) == {}


def test_an_attribute_and_a_bonus_join_the_damage():
    table = Tabletop(hero(attributes={"STR": 3}, conditions=(RAGE,)), foe(defense=1))
    attack(table, "Kael", "Ogre", dice="4+STR")
    assert table["Ogre"].hp == 30 - 8


def test_a_bonus_is_rolled_for_each_hit_and_comes_before_a_multiplier():
    table = Tabletop(hero(conditions=(BLESS,)), foe(affinities=(Flux.FENIL,)), foe("Troll"), dice=[1, 4])
    attack(table, "Kael", "Ogre", "Troll", dice="4", flux=Flux.IVRIS)
    assert (table["Ogre"].hp, table["Troll"].hp) == (30 - 10, 30 - 8)


def test_a_pending_attack_has_the_bonuses_of_when_it_was_made():
    table = Tabletop(hero(), foe())
    attack(table, "Kael", "Ogre", dice="4", pending=True)
    conditions.add(table, [table["Kael"]], RAGE)
    attack(table, "Kael", "Ogre", dice="4", pending=True)
    pending_attacks.apply_pending(table, table.party.pending)
    assert table["Ogre"].hp == 30 - 4 - 6


def test_a_plain_hit_has_no_bonus():
    table = Tabletop(hero(conditions=(RAGE,)))
    damage.deal(table, [table["Kael"]], flat(4), DamageType.NORMAL, None)
    assert table["Kael"].hp == 16


@pytest.mark.parametrize(
    ("bonus", "harms", "helps"), [("+1d4", False, True), ("-2", True, False), ("-1d4+1", True, False)]
)
def test_a_bonus_that_only_lowers_damage_is_harm(bonus, harms, helps):
    condition = Condition(name="It", bonus=bonus)
    assert (condition.harms, condition.helps) == (harms, helps)


@pytest.mark.parametrize(
    ("sheet", "dice", "total"), [({"attributes": {"STR": 3}}, "4+STR", 7), ({"conditions": (RAGE,)}, "4+1", 7)]
)
def test_players_see_only_the_total_of_an_enemys_attribute_or_bonus(sheet, dice, total):
    table = Tabletop(hero(), foe(**sheet))
    attack(table, "Ogre", "Kael", dice=dice)
    seen = table.told(damage.Hit)[0].for_players()
    assert (seen.rolled, seen.bonuses) == (Rolled(str(total), (), total), ())


def test_nor_do_they_see_more_when_they_evade_it():
    table = Tabletop(hero(evade=5), foe(attributes={"STR": 3}), dice=[1])
    attack(table, "Ogre", "Kael", dice="4+STR")
    assert table.told(Evaded)[0].for_players().rolled == flat(7)


def test_a_conditions_dice_take_the_attribute_of_whoever_gave_it():
    burn = Skill(name="Burn", condition=Condition(name="Burn", damage=Skill(dice="1d4+INT")))
    table = Tabletop(hero(intelligence=-1, knows=[burn]), foe(attributes={"INT": 9}))
    attack(table, "Kael", "Ogre", name="Burn")
    assert table["Ogre"].conditions[0].damage.dice == "1d4-1"


def test_an_attribute_that_is_not_on_the_sheet_is_refused():
    with pytest.raises(Refusal, match="Kael’s sheet has no STR"):
        attack(Tabletop(hero(), foe()), "Kael", "Ogre", dice="4+STR")


def test_the_table_hears_of_a_stunned_enemy_when_the_others_act():
    table = Tabletop(hero(), foe(conditions=(STUN,)), foe("Imp", latest_attack=Skill(dice="1")), battle=Battle())
    enemies_turn.carry_out(table, enemies_turn.plan(table.party, {}))
    assert table.told(Skipped) == [Skipped("Ogre is stunned by Hold, and can’t act.")]


@pytest.mark.parametrize(("attacker", "target", "dice"), [("Kael", "Mira", "1d4+CON"), ("Ogre", "Kael", "1d4+1")])
def test_other_rolls_keep_their_working(attacker, target, dice):
    table = Tabletop(hero(), hero("Mira"), foe())
    attack(table, attacker, target, dice=dice)
    assert table.told(damage.Hit)[0].for_players().rolled.expression == dice


@pytest.mark.parametrize(
    ("healer", "dice", "shown"), [("Ogre", "2+CON", "2"), ("Ogre", "1+1", "1+1"), ("Kael", "2+CON", "2+CON")]
)
def test_an_enemys_attribute_is_hidden_in_its_healing_of_a_character(healer, dice, shown):
    mend = Skill(name="Mend", heal=dice, pool=Pool.THP)
    table = Tabletop(hero(knows=[mend]), foe(knows=[mend]))
    attack(table, healer, "Kael", name="Mend")
    assert table.told(Healed)[0].for_players().rolled.expression == shown


def test_the_dice_of_bonuses_count_towards_the_limit_for_each_hit():
    bonuses = tuple(Condition(name=f"Bless {number}", bonus="+20d4") for number in range(20))
    table = Tabletop(hero(conditions=bonuses), foe())
    with pytest.raises(Refusal, match="2,000 dice"):
        attack(table, "Kael", *["Ogre"] * 6, dice="1")
