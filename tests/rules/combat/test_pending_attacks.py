"""Uses that wait for a GM: leaving one pending, applying it and dismissing it."""

import random
from dataclasses import replace

import pytest

from bot.errors import Refusal
from bot.rules.combat import attacks, battle, enemies_turn, pending_attacks
from bot.rules.combat.pending_attacks import AttackDismissed, AttackRolled
from bot.rules.health.damage import Hit
from bot.rules.play import Skipped
from bot.rules.state import Battle, Challenge, Condition, Hand, Rescue, Skill
from bot.rules.terms import Flux, Pool
from tests.rules.tabletop import Tabletop, foe, hero

IVRIS, WAVA = Flux.IVRIS, Flux.WAVA
JAB = Skill(dice="5")
BOLT = Skill(name="Bolt", dice="1d8", cost=(IVRIS,))
POTION = Skill(name="Potion", heal="3", pool=Pool.HP, count=1)


def leave(table, skill=JAB, by="Kael", on="Ogre", half=""):
    """Leaves a use pending, and returns it. Names are separated by spaces."""
    users = [table[name] for name in by.split()]
    attacks.attack(
        table,
        users,
        [table[name] for name in on.split()],
        Skill(),
        half=[table[name].id for name in half.split()],
        pending=True,
        intents={user.id: attacks.Intent(skill=skill) for user in users},
    )
    return table.party.pending[-1]


def leave_a_hex(table, on="Ogre", **effects):
    hex = Condition(name="Hex", added_by=table["Kael"].reference, **effects)
    pending_attacks.leave_condition_pending(table, hex, [table[on]])


def apply(table, *waiting):
    pending_attacks.apply_pending(table, waiting or table.party.pending)


def test_the_cost_and_the_roll_come_at_once_and_evade_when_it_lands():
    kael = hero(hand=Hand(dice=(IVRIS, WAVA), rolled=True))
    table = Tabletop(kael, foe(evade=5), battle=Battle(), dice=[7, 6])
    leave(table, BOLT)
    assert (table["Kael"].hand.dice, table["Ogre"].hp, table.dice.rolled) == ((WAVA,), 30, [8])
    apply(table)
    assert (table["Kael"].hand.dice, table["Ogre"].hp, table.dice.rolled) == ((WAVA,), 23, [8, 20])
    assert table.party.pending == ()
    assert table.told(Hit)[0].source.was_pending
    assert table.told(Skipped) == []


def test_a_save_is_made_when_it_lands():
    table = Tabletop(hero(), foe(), dice=[14])
    leave(table, Skill(dice="8", save=Challenge("DEX", 14)))
    assert table.dice.rolled == []
    apply(table)
    assert table["Ogre"].hp == 26


def test_it_keeps_its_targets_and_who_takes_half():
    table = Tabletop(hero(), foe(), foe("Troll"))
    waiting = leave(table, on="Ogre Troll", half="Troll")
    apply(table)
    assert (table["Ogre"].hp, table["Troll"].hp) == (25, 28)
    assert table.told(AttackRolled)[0].attack == waiting
    assert table.who(table.told(AttackRolled)[0]) == ("Ogre", "Troll", "Kael")


def test_several_attackers_go_round_the_targets_when_it_lands():
    table = Tabletop(hero(), hero("Mira"), hero("Oren"), foe(), foe("Troll"))
    leave(table, by="Kael Mira Oren", on="Ogre Troll")
    apply(table)
    assert (table["Ogre"].hp, table["Troll"].hp) == (20, 25)


def test_what_is_pending_on_a_creature_is_found_oldest_first():
    table = Tabletop(hero(), foe(), foe("Troll"))
    first = leave(table, on="Troll Ogre")
    leave(table, on="Troll")
    last = leave(table)
    assert table.party.pending_on([table["Ogre"].id]) == [first, last]
    assert table.party.pending_on([table["Kael"].id]) == []


@pytest.mark.parametrize("ending", [battle.next_round, battle.end])
def test_it_lands_before_the_round_or_the_battle_ends_unless_its_target_has_gone(ending):
    table = Tabletop(hero(), hero("Mira"), foe(hp=5), battle=Battle())
    leave(table)
    leave(table, by="Mira")
    ending(table)
    assert table.party.pending == ()
    assert [hit.source.attacker for hit in table.told(Hit)] == ["Kael"]
    [skipped] = table.told(Skipped)
    assert skipped.reason == "Ogre fell before Mira’s attack could land."


@pytest.mark.parametrize(
    ("name", "change"), [("Ogre", {"hp": 0}), ("Ogre", {"group": "Cave"}), ("Mira", {"hp": 0, "dead": True})]
)
def test_a_target_who_is_defeated_withdrawn_or_dead_is_skipped_and_the_rest_are_hit(name, change):
    table = Tabletop(hero(), hero("Mira"), foe(), foe("Troll"))
    leave(table, on=f"{name} Troll")
    table.put(replace(table[name], **change))
    apply(table)
    assert [(hit.name, hit.damage) for hit in table.told(Hit)] == [("Troll", 5)]
    [skipped] = table.told(Skipped)
    assert name in skipped.reason


def test_a_use_on_someone_who_was_removed_is_skipped_by_its_name():
    table = Tabletop(hero(knows=(POTION,)), hero("Mira", hp=5))
    leave(table, POTION, on="Mira")
    table.drop(table["Mira"].id)
    apply(table)
    assert table.party.pending == ()
    assert "Potion on Mira" in table.told(Skipped)[0].reason


def test_it_still_lands_on_a_character_who_has_gone_down():
    table = Tabletop(hero(), hero("Mira", fhp=8))
    leave(table, on="Mira")
    table.put(replace(table["Mira"], hp=0, rescue=Rescue()))
    apply(table)
    assert table.pools("Mira") == (0, 3, 0)


def test_dismissing_returns_the_cost_and_lands_nothing():
    kael = hero(hp=5, hand=Hand(dice=(IVRIS,), rolled=True), knows=(POTION,))
    table = Tabletop(kael, foe(), battle=Battle())
    for waiting in (leave(table, BOLT), leave(table, POTION, on="Kael")):
        pending_attacks.dismiss(table, waiting)
    assert (table["Kael"].hand.dice, table["Kael"].items[0].count) == ((IVRIS,), 1)
    assert (table["Kael"].hp, table["Ogre"].hp, table.party.pending) == (5, 30, ())
    assert table.who(table.told(AttackDismissed)[0]) == ("Ogre",)


def test_in_any_order_the_applied_land_once_and_the_dismissed_never():
    chance = random.Random(2)
    for _ in range(15):
        table = Tabletop(hero(), foe(hp=100))
        waiting = {amount: leave(table, Skill(dice=str(amount))) for amount in (1, 2, 4, 8, 16)}
        hp = 100
        for amount in chance.sample(sorted(waiting), 5):
            if chance.random() < 0.5:
                apply(table, waiting.pop(amount))
                hp -= amount
            else:
                pending_attacks.dismiss(table, waiting.pop(amount))
            assert table["Ogre"].hp == hp
            assert list(table.party.pending) == list(waiting.values())


def test_fifty_may_be_pending():
    table = Tabletop(hero(), foe())
    for _ in range(50):
        leave(table)
    with pytest.raises(Refusal, match="50 attacks"):
        leave(table)
    assert len(table.party.pending) == 50


def test_a_players_condition_waits_and_then_lands_as_theirs_with_no_evade():
    table = Tabletop(hero(), foe(evade=20))
    leave_a_hex(table, defense=-2)
    assert table["Ogre"].conditions == ()
    apply(table)
    [hex] = table["Ogre"].conditions
    assert (hex.name, hex.defense, hex.added_by.name) == ("Hex", -2, "Kael")
    assert table["Ogre"].hp == 30


@pytest.mark.parametrize(
    ("ogre", "evade", "reason"), [({"hp": 0}, -1, "defeated"), ({"group": "Cave"}, -1, "reserve"), ({}, -21, "Evade")]
)
def test_a_condition_that_could_never_land_is_refused_at_once(ogre, evade, reason):
    table = Tabletop(hero(), foe(**ogre))
    with pytest.raises(Refusal, match=reason):
        leave_a_hex(table, evade=evade)
    assert table.party.pending == ()


@pytest.mark.parametrize("by_plan", [True, False])
def test_a_pending_potion_is_drunk_before_an_enemy_strikes(by_plan):
    potion = Skill(name="Potion", heal="10", pool=Pool.HP, count=1)
    table = Tabletop(hero(hp=5, knows=[potion]), foe(latest_attack=Skill(dice="8")), battle=Battle())
    attacks.attack(table, [table["Kael"]], [table["Kael"]], Skill(name="Potion"), pending=True)
    if by_plan:
        enemies_turn.carry_out(table, enemies_turn.plan(table.party, {}))
    else:
        attacks.attack(table, [table["Ogre"]], [table["Kael"]], Skill())
    assert table["Kael"].hp == 7
