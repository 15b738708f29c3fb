"""Starting a battle, its rounds, whom they wait for, and its end."""

from dataclasses import replace

import pytest

from bot.errors import Refusal
from bot.rules.combat import battle, pending_attacks, reserves
from bot.rules.combat.battle import BattleEnded, Finished, RoundBegan
from bot.rules.health import conditions, damage
from bot.rules.state import Battle, Blow, Condition, Duration, Exhaustion, Hand, Skill
from bot.rules.terms import DamageType, Flux
from tests.rules.tabletop import Tabletop, flat, foe, hero

POISON = Condition(name="Poison", damage=Skill(dice="3"), lasts=Duration(rounds=2))
WARD = Condition(name="Ward", defense=3, lasts=Duration(rounds=2))


def in_reserve(name, group, **fields):
    return foe(name, group=group, known=False, **fields)


def fight(*creatures, round=1):
    return Tabletop(*creatures, battle=Battle(round=round))


def leave_pending(table, attacker, amount, target):
    blow = Blow(table[attacker].reference, Skill(dice=str(amount)), flat(amount))
    pending_attacks.leave_pending(table, [blow], [table[target]])


def names(creatures):
    return [each.name for each in creatures]


def known(table):
    return [each.name for each in table.party.enemies if each.known]


def test_a_battle_with_no_group_is_against_every_enemy_that_is_not_in_reserve():
    table = Tabletop(hero(), foe(known=False), foe("Rat"), foe("Bat", hp=0), in_reserve("Lich", "Crypt"))
    battle.start(table)
    assert (table.scene.battle.round, known(table), table["Lich"].group) == (1, ["Ogre", "Rat", "Bat"], "Crypt")
    (began,) = table.told(RoundBegan)
    assert (began.round, began.against) == (1, ("Ogre", "Rat"))


def test_a_battle_that_begins_with_groups_is_against_those_alone():
    reserve = [in_reserve("Rat", "Cellar"), in_reserve("Bat", "Cave"), in_reserve("Lich", "Crypt")]
    table = Tabletop(hero(), foe(), foe("Assassin", known=False), *reserve)
    battle.start(table, ["cellar", "Cave"])
    assert names(table.party.standing_enemies) == known(table) == ["Rat", "Bat"]
    assert table.told(reserves.StayedOut)[0].names == ("Ogre", "Assassin")
    assert table.told(RoundBegan)[0].against == ("Rat", "Bat")


def test_only_those_in_a_battle_leave_with_it_and_the_others_are_known_as_before():
    table = Tabletop(foe(), foe("Assassin", known=False), in_reserve("Rat", "Cellar"), in_reserve("Lich", "Crypt"))
    battle.start(table, ["Cellar"])
    battle.end(table)
    assert names(table.party.enemies) == ["Ogre", "Assassin", "Lich"]
    assert (names(table.party.standing_enemies), known(table)) == (["Ogre", "Assassin"], ["Ogre"])
    assert table.told(BattleEnded)[0].removed == ("Rat",)


def test_what_is_pending_on_an_enemy_that_stays_out_lands_first():
    table = Tabletop(hero(), foe(), in_reserve("Rat", "Cellar"))
    leave_pending(table, "Kael", 5, "Ogre")
    battle.start(table, ["Cellar"])
    assert (table["Ogre"].hp, table["Ogre"].in_reserve, table.party.pending) == (25, True, ())


def test_what_is_pending_on_an_enemy_that_enters_goes_on_waiting():
    table = Tabletop(hero(), foe())
    leave_pending(table, "Kael", 5, "Ogre")
    battle.start(table)
    assert (table["Ogre"].hp, len(table.party.pending)) == (30, 1)


@pytest.mark.parametrize(
    ("ogres_hp", "groups", "fighters", "way_on"),
    [
        (30, [], None, "battle next"),
        (0, [], None, "battle next"),
        (30, ["Crypt"], None, "enemy reveal"),
        (0, ["Crypt"], [1], "enemy reveal"),
    ],
)
def test_a_second_battle_is_refused_with_the_way_on(ogres_hp, groups, fighters, way_on):
    table = fight(hero(), foe(hp=ogres_hp), in_reserve("Lich", "Crypt"), round=3)
    with pytest.raises(Refusal, match=f"round 3.*{way_on}"):
        battle.start(table, groups, fighters)


def test_a_group_joins_a_battle_in_which_no_enemy_stands_and_the_round_goes_on():
    table = fight(hero(hand=Hand(done=True)), foe(hp=0), in_reserve("Lich", "Crypt"), round=3)
    battle.start(table, ["Crypt"])
    assert (names(table.party.standing_enemies), table["Lich"].known) == (["Lich"], True)
    assert (table.scene.battle.round, table["Kael"].hand.done) == (3, True)


@pytest.mark.parametrize(("fighters", "awaited"), [(None, ["Kael", "Mira"]), (["Mira"], ["Mira"]), ([], [])])
def test_a_battle_that_names_its_fighters_waits_for_them_alone_until_it_ends(fighters, awaited):
    table = Tabletop(hero(), hero("Mira"), foe())
    battle.start(table, fighters=fighters and [table[name].id for name in fighters])
    battle.next_round(table)
    assert names(battle.unfinished(table.party)) == awaited
    battle.end(table)
    assert [each.sits_out for each in table.party.characters] == [False, False]


@pytest.mark.parametrize(
    ("fields", "is_awaited"),
    [
        ({}, True),
        ({"hand": Hand(rolled=True, attacked=True)}, True),
        ({"hand": Hand(done=True)}, False),
        ({"npc": True}, False),
        ({"away": True}, False),
        ({"hp": 0}, False),
        ({"hp": 0, "dead": True}, False),
        ({"exhaustion": Exhaustion()}, False),
    ],
)
def test_a_round_waits_for_each_players_character_who_can_act_and_is_not_done(fields, is_awaited):
    assert names(battle.unfinished(fight(hero(**fields), foe()).party)) == ["Kael"] * is_awaited


@pytest.mark.parametrize(
    ("enemies", "awaited"),
    [
        ([foe(hp=0)], []),
        ([foe(hp=0), in_reserve("Lich", "Crypt")], []),
        ([foe(hp=0), foe("Rat", hp=1)], ["Kael"]),
        ([], ["Kael"]),
    ],
)
def test_with_every_enemy_defeated_the_round_waits_for_nobody(enemies, awaited):
    assert names(battle.unfinished(fight(hero(), *enemies).party)) == awaited


def test_finishing_keeps_the_hand_and_holds_for_one_round():
    table = fight(hero(hand=Hand(dice=(Flux.WAVA,))), hero("Mira"), round=2)
    battle.finish(table, table["Kael"])
    assert (names(battle.unfinished(table.party)), table["Kael"].hand.dice) == (["Mira"], (Flux.WAVA,))
    assert names(table.told(Finished)) == ["Kael"]
    with pytest.raises(Refusal, match="already done with round 2"):
        battle.finish(table, table["Kael"])
    battle.next_round(table)
    assert names(battle.unfinished(table.party)) == ["Kael", "Mira"]


def test_finishing_a_round_makes_someone_a_fighter():
    table = fight(hero(sits_out=True))
    battle.finish(table, table["Kael"])
    assert (table["Kael"].sits_out, table["Kael"].hand.done) == (False, True)


@pytest.mark.parametrize(("fields", "why"), [({"hp": 0}, "is down"), ({"exhaustion": Exhaustion()}, "is exhausted")])
def test_someone_unconscious_cannot_finish_a_round(fields, why):
    table = fight(hero(**fields))
    with pytest.raises(Refusal, match=why):
        battle.finish(table, table["Kael"])


@pytest.mark.parametrize("rule", [battle.next_round, battle.end, lambda table: battle.finish(table, table["Kael"])])
def test_with_no_battle_on_there_is_no_round_to_end(rule):
    with pytest.raises(Refusal, match="no battle"):
        rule(Tabletop(hero()))


def test_the_next_round_has_the_next_number_and_a_new_id_and_enemies_act_again():
    table = Tabletop(hero(), foe())
    battle.start(table)
    first = table.scene.battle
    table.put(replace(table["Ogre"], has_acted=True))
    battle.next_round(table)
    assert (table.scene.battle.round, table["Ogre"].has_acted) == (2, False)
    assert table.scene.battle.id != first.id
    assert [(step.round, step.against) for step in table.told(RoundBegan)] == [(1, ("Ogre",)), (2, ())]


@pytest.mark.parametrize(
    ("rule", "before"), [(battle.start, None), (battle.next_round, Battle()), (battle.end, Battle())]
)
def test_every_start_or_end_of_a_round_or_battle_clears_all_hands(rule, before):
    hand = Hand(dice=(Flux.WAVA,), spent=(Flux.IVRIS,), rolled=True, done=True, just_woken=True, attacked=True)
    table = Tabletop(hero(hand=hand), hero("Mira", hand=hand, away=True), battle=before)
    rule(table)
    assert [each.hand for each in table.party.characters] == [Hand(), Hand()]


@pytest.mark.parametrize("ending", [battle.next_round, battle.end])
def test_what_is_pending_lands_before_the_round_or_the_battle_ends_unless_its_target_has_gone(ending):
    table = fight(hero(), hero("Mira"), foe("Rat", hp=5))
    for name in ("Kael", "Mira"):
        leave_pending(table, name, 5, "Rat")
    ending(table)
    assert table.party.pending == ()
    assert [(hit.source.attacker, hit.name, hit.after.hp) for hit in table.told(damage.Hit)] == [("Kael", "Rat", 0)]


def test_pending_attacks_land_before_conditions_act_and_run_out():
    last_round_of_ward = replace(WARD, lasts=Duration(rounds=1))
    table = fight(hero(), foe(conditions=(POISON, last_round_of_ward)))
    leave_pending(table, "Kael", 5, "Ogre")
    battle.next_round(table)
    assert [hit.after.hp for hit in table.told(damage.Hit)] == [28, 25]
    assert names(table["Ogre"].conditions) == ["Poison"]


def test_poison_and_a_ward_of_two_rounds_are_gone_in_the_third():
    table = fight(hero(defense=2))
    for condition in (POISON, WARD):
        conditions.add(table, [table["Kael"]], condition)
    damage.hit(table, table["Kael"], flat(6), DamageType.NORMAL)
    assert table["Kael"].hp == 19
    for hp in (16, 13):
        battle.next_round(table)
        assert table["Kael"].hp == hp
    damage.hit(table, table["Kael"], flat(6), DamageType.NORMAL)
    assert (table["Kael"].hp, table["Kael"].conditions) == (9, ())


@pytest.mark.parametrize(
    ("lasts", "stays"),
    [
        (Duration(rounds=9), False),
        (Duration(battle=True), False),
        (Duration(minutes=10), False),
        (Duration(minutes=11), True),
        (Duration(), True),
    ],
)
def test_the_end_of_a_battle_removes_its_conditions_without_their_acting_again(lasts, stays):
    table = fight(hero(conditions=(replace(POISON, lasts=lasts),)))
    battle.end(table)
    assert (table["Kael"].hp, names(table["Kael"].conditions)) == (20, ["Poison"] * stays)


def test_the_conditions_of_an_enemy_that_stayed_out_are_untouched_by_the_battle():
    table = Tabletop(foe(conditions=(POISON,)), in_reserve("Rat", "Cellar"))
    battle.start(table, ["Cellar"])
    battle.next_round(table)
    battle.end(table)
    assert (table["Ogre"].hp, table["Ogre"].conditions) == (30, (POISON,))


@pytest.mark.parametrize(
    ("keep", "left", "kept", "removed"),
    [(False, ["Lich"], (), ("Ogre",)), (True, ["Ogre", "Assassin", "Lich"], ("Ogre",), ())],
)
def test_enemies_leave_with_the_battle_unless_those_standing_are_kept(keep, left, kept, removed):
    table = fight(foe(), foe("Rat", hp=0), foe("Assassin", known=False), in_reserve("Lich", "Crypt"), round=4)
    battle.end(table, keep=keep)
    assert (table.scene.battle, names(table.party.enemies)) == (None, left)
    (ended,) = table.told(BattleEnded)
    assert (ended.rounds, ended.kept, ended.removed) == (4, kept, removed)


def test_an_enemy_that_is_kept_stays_as_hurt_as_it_is_and_may_act_again():
    table = fight(foe(hp=7, max_hp=30, has_acted=True))
    battle.end(table, keep=True)
    assert (table["Ogre"].hp, table["Ogre"].has_acted) == (7, False)


def test_a_battle_begins_only_in_the_steps_of_its_first_round():
    table = Tabletop(hero())
    for rule, begins in ((battle.start, True), (battle.next_round, False), (battle.end, False)):
        table.steps.clear()
        rule(table)
        assert battle.begins_in(table.steps) is begins


def test_an_enemy_that_a_pending_attack_defeats_at_the_end_is_not_called_undefeated():
    table = fight(hero(), foe(hp=5), foe("Rat"))
    leave_pending(table, "Kael", 5, "Ogre")
    battle.end(table)
    assert table.told(BattleEnded)[0].removed == ("Rat",)
