"""The enemies' turn: the plan of who uses what on whom, and carrying it out."""

import random
from dataclasses import replace

import pytest

from bot.errors import Refusal
from bot.rules.combat import aiming, battle, enemies_turn, pending_attacks
from bot.rules.combat.enemies_turn import Choice, EnemiesTurnBegan
from bot.rules.health import damage
from bot.rules.play import Skipped
from bot.rules.state import Battle, Blow, Condition, Exhaustion, Limit, Skill
from bot.rules.terms import Pool
from tests.rules.tabletop import Tabletop, flat, foe, hero

BITE = Skill(name="Bite", dice="5")
CLAW = Skill(name="Claw", dice="3")
MEND = Skill(name="Mend", heal="4", pool=Pool.HP)
WARD = Skill(name="Ward", condition=Condition(name="Ward", defense=2))
BOMB = Skill(name="Bomb", dice="9", count=1)
NOT_STANDING = [{"hp": 0}, {"hp": 0, "dead": True}, {"exhaustion": Exhaustion()}, {"away": True}, {"sits_out": True}]


def biter(name="Ogre", **fields):
    return foe(name, **{"latest_attack": BITE, "knows": (CLAW, BITE, MEND, WARD)} | fields)


def rats(count):
    return [biter(f"Rat {number}") for number in range(1, count + 1)]


def fight(*creatures):
    return Tabletop(*creatures, battle=Battle())


def change(table, name, **fields):
    table.put(replace(table[name], **fields))


def choice(table, skill="", *targets):
    return Choice(skill=skill, targets=tuple(table[name].id for name in targets))


def plan(table, choices=None):
    return enemies_turn.plan(table.party, {table[name].id: chosen for name, chosen in (choices or {}).items()})


def in_words(table, planned):
    """A plan as lines such as `Ogre: Bite on Kael`."""
    names = {each.id: each.name for each in table.party.creatures}
    return [
        f"{names[id]}: {intent.skill.name} on {', '.join(names[target] for target in intent.targets)}"
        for id, intent in planned.items()
    ]


def victims(table, choices=None):
    return [table.party.creature(id).name for intent in plan(table, choices).values() for id in intent.targets]


def leave_pending(table, user, skill, target):
    blow = Blow(table[user].reference, skill, flat(int(skill.dice or 0)))
    pending_attacks.leave_pending(table, [blow], [table[target]])


def hps(table, *names):
    return [table[name].hp for name in names]


@pytest.mark.parametrize(
    ("fields", "has_a_move"),
    [
        ({}, False),
        ({"latest_attack": BITE}, True),
        ({"knows": (MEND,)}, True),
        ({"knows": (BOMB,)}, True),
        ({"knows": (replace(BOMB, count=0),)}, False),
        ({"latest_attack": BITE, "has_acted": True}, False),
    ],
)
def test_an_enemy_has_a_move_if_it_has_anything_to_use_and_has_not_acted(fields, has_a_move):
    assert enemies_turn.has_a_move(foe(**fields)) is has_a_move


@pytest.mark.parametrize("fields", [{"hp": 0}, {"has_acted": True}, {"group": "Cave"}, {"sits_out": True}])
def test_the_turn_is_for_each_one_standing_that_has_yet_to_act(fields):
    table = fight(hero(), biter("Rat", **fields), biter())
    assert [each.name for each in enemies_turn.yet_to_act(table.party)] == ["Ogre"]
    assert in_words(table, plan(table)) == ["Ogre: Bite on Kael"]


@pytest.mark.parametrize(
    ("fields", "chosen", "lines"),
    [
        ({}, "", ["Ogre: Bite on Kael"]),
        ({}, "claw", ["Ogre: Claw on Kael"]),
        ({}, "Since removed", ["Ogre: Bite on Kael"]),
        ({}, "Ward", ["Ogre: Ward on Ogre"]),
        ({"latest_attack": None}, "", ["Ogre: Claw on Kael"]),
        ({"latest_attack": None, "knows": (MEND, BOMB)}, "", []),
        ({"latest_attack": None, "knows": (MEND, BOMB)}, "Bomb", ["Ogre: Bomb on Kael"]),
        ({"knows": (replace(BOMB, count=0),)}, "Bomb", []),
    ],
)
def test_an_enemy_makes_its_default_attack_unless_the_gm_picks_another_skill(fields, chosen, lines):
    table = fight(hero(), biter(**fields))
    assert in_words(table, plan(table, {"Ogre": Choice(skill=chosen)})) == lines


def test_enemies_that_nobody_has_attacked_take_the_characters_in_turn():
    table = fight(hero(), hero("Pip", npc=True), *rats(3))
    assert victims(table) == ["Kael", "Pip", "Kael"]


def test_an_enemy_goes_for_its_latest_attacker_and_the_others_go_on_in_turn():
    table = fight(hero(), hero("Mira"), hero("Oren"), *rats(3))
    change(table, "Rat 2", last_attacker=table["Oren"].reference)
    assert victims(table) == ["Kael", "Oren", "Mira"]


@pytest.mark.parametrize("fields", NOT_STANDING)
def test_an_attacker_who_is_not_standing_in_the_fight_is_passed_over(fields):
    table = fight(hero(**fields), hero("Mira"), *rats(2))
    change(table, "Rat 2", last_attacker=table["Kael"].reference)
    assert victims(table) == ["Mira", "Mira"]


def test_the_latest_attacker_may_be_one_whose_harm_is_still_pending():
    table = fight(hero(), hero("Mira"), hero("Oren"), hero("Pip"), biter())
    change(table, "Ogre", last_attacker=table["Kael"].reference)
    for user, skill in (("Pip", CLAW), ("Mira", CLAW), ("Oren", CLAW), ("Kael", WARD)):
        leave_pending(table, user, skill, "Ogre")
    assert victims(table) == ["Oren"]


def test_with_nobody_standing_only_what_does_no_harm_is_planned():
    table = fight(hero(hp=0), *rats(2))
    assert in_words(table, plan(table, {"Rat 2": Choice(skill="Ward")})) == ["Rat 2: Ward on Rat 2"]


@pytest.mark.parametrize(("chosen", "target"), [("Mend", "Giant"), ("Ward", "Ogre")])
def test_healing_goes_to_the_most_hurt_enemy_and_a_boon_to_its_user(chosen, target):
    others = [foe("Rat", hp=3, max_hp=4), foe("Giant", hp=40, max_hp=100), foe("Bat", hp=0)]
    table = fight(hero(hp=1), biter(), *others, foe("Lich", hp=1, max_hp=50, group="Crypt"))
    assert victims(table, {"Ogre": Choice(skill=chosen)}) == [target]


@pytest.mark.parametrize(
    ("skill", "targets", "line"),
    [
        ("", ["Mira"], "Ogre: Bite on Mira"),
        ("", ["Kael", "Mira"], "Ogre: Bite on Kael, Mira"),
        ("", ["Oren", "Mira"], "Ogre: Bite on Mira"),
        ("", ["Oren"], "Ogre: Bite on Kael"),
        ("", ["Rat"], "Ogre: Bite on Kael"),
        ("Ward", ["Rat"], "Ogre: Ward on Rat"),
    ],
)
def test_the_targets_that_a_gm_picks_hold_as_far_as_they_are_possible(skill, targets, line):
    table = fight(hero(), hero("Mira", hp=0), hero("Oren", away=True), biter(), foe("Rat"))
    assert in_words(table, plan(table, {"Ogre": choice(table, skill, *targets)})) == [line]


@pytest.mark.parametrize(("skill", "names"), [(BITE, ["Kael", "Mira"]), (MEND, ["Ogre", "Kael", "Mira"])])
def test_harm_may_go_to_any_character_in_the_scene_and_help_to_standing_enemies_too(skill, names):
    absent = [hero("Away", away=True), hero("Dead", hp=0, dead=True), hero("Apart", sits_out=True)]
    table = fight(hero(), hero("Mira", hp=0), *absent, foe(), foe("Rat", hp=0), foe("Lich", group="Crypt"))
    assert [each.name for each in aiming.possible_targets(table.party, table["Ogre"], skill)] == names


@pytest.mark.parametrize("seed", range(5))
def test_changing_one_enemy_or_leaving_it_out_moves_no_other(seed):
    rng = random.Random(seed)
    table = fight(hero(), hero("Mira"), hero("Oren"), *rats(5))
    change(table, f"Rat {rng.randint(1, 5)}", last_attacker=rng.choice(table.party.characters).reference)
    for rat in table.party.enemies:
        others = {id: intent for id, intent in plan(table).items() if id != rat.id}
        assert plan(table, {rat.name: Choice(left_out=True)}) == others
        for chosen in (Choice(skill="Mend"), choice(table, "Claw", "Oren")):
            assert plan(table, {rat.name: chosen}).items() > others.items()


def test_an_enemy_with_no_default_attack_takes_nobodys_turn():
    table = fight(hero(), hero("Mira"), foe("Priest", knows=(MEND,)), *rats(2))
    assert victims(table) == ["Kael", "Mira"]


def test_each_planned_enemy_acts_once_and_one_left_out_has_yet_to():
    table = fight(hero(), hero("Mira"), *rats(4))
    enemies_turn.carry_out(table, plan(table, {"Rat 3": Choice(skill="Claw"), "Rat 4": Choice(left_out=True)}))
    assert hps(table, "Kael", "Mira") == [12, 15]
    assert [each.name for each in enemies_turn.yet_to_act(table.party)] == ["Rat 4"]
    assert table["Rat 3"].latest_attack == BITE
    assert len(table.told(EnemiesTurnBegan)) == 1


@pytest.mark.parametrize(("ogres_hp", "after", "fallen"), [(6, [15, 1], False), (5, [20, 0], True)])
def test_what_is_pending_on_an_enemy_lands_before_it_acts(ogres_hp, after, fallen):
    table = fight(hero(), biter(hp=ogres_hp))
    leave_pending(table, "Kael", BITE, "Ogre")
    enemies_turn.carry_out(table, plan(table))
    assert (hps(table, "Kael", "Ogre"), table.party.pending) == (after, ())
    assert [step.have_all_fallen for step in table.told(EnemiesTurnBegan)] == [fallen]


@pytest.mark.parametrize(("victim", "struck"), [("Kael", "Mira"), ("Mira", "Oren"), ("Oren", "Kael")])
def test_an_attack_on_someone_who_has_just_dropped_goes_to_the_next_character_standing(victim, struck):
    table = fight(hero(), hero("Mira"), hero("Pip", away=True), hero("Oren"), *rats(2))
    change(table, victim, hp=5)
    for rat in ("Rat 1", "Rat 2"):
        change(table, rat, last_attacker=table[victim].reference)
    enemies_turn.carry_out(table, plan(table))
    assert hps(table, victim, struck) == [0, 15]


def test_an_attack_that_the_gm_aimed_stays_on_someone_who_has_dropped():
    table = fight(hero(hp=0, thp=9), hero("Mira"), biter())
    enemies_turn.carry_out(table, plan(table, {"Ogre": choice(table, "", "Kael")}), aimed=[table["Ogre"].id])
    assert (table["Kael"].thp, table["Mira"].hp) == (4, 20)


def test_once_the_last_character_drops_the_rest_make_no_attack_and_players_are_told():
    table = fight(hero(hp=5), *rats(2))
    enemies_turn.carry_out(table, plan(table))
    assert (table["Kael"].hp, len(table.told(damage.Hit)), table["Rat 2"].has_acted) == (0, 1, False)
    (skipped,) = table.told(Skipped)
    assert "nobody left standing" in skipped.for_players().reason


def healing_planned_for_a_rat_that_then_falls():
    table = fight(hero(), biter(hp=20, max_hp=30), foe("Rat", hp=1, max_hp=9), foe("Bat", hp=2, max_hp=9))
    planned = plan(table, {"Ogre": Choice(skill="Mend")})
    change(table, "Rat", hp=0)
    return table, planned


def test_healing_for_an_enemy_that_has_fallen_goes_to_the_most_hurt_of_the_rest():
    table, planned = healing_planned_for_a_rat_that_then_falls()
    enemies_turn.carry_out(table, planned)
    assert hps(table, "Ogre", "Rat", "Bat") == [20, 0, 6]


def test_healing_that_the_gm_aimed_at_an_enemy_that_has_fallen_goes_to_nobody():
    table, planned = healing_planned_for_a_rat_that_then_falls()
    enemies_turn.carry_out(table, planned, aimed=[table["Ogre"].id])
    assert (hps(table, "Ogre", "Rat", "Bat"), table["Ogre"].has_acted) == ([20, 0, 2], False)
    (skipped,) = table.told(Skipped)
    assert "target is gone" in skipped.reason


def test_a_plan_whose_enemies_are_all_defeated_or_removed_is_refused():
    table = fight(hero(), *rats(2))
    planned = plan(table)
    change(table, "Rat 1", hp=0)
    table.drop(table["Rat 2"].id)
    with pytest.raises(Refusal, match="None of those enemies"):
        enemies_turn.carry_out(table, planned)


def _mixed_company(**kael):
    bite = Skill(name="Bite", dice="2")
    return Tabletop(
        hero(**kael),
        foe("Wolf", knows=(bite,)),
        foe("Left out", knows=(bite,)),
        foe("Acted", knows=(bite,), has_acted=True),
        foe("Stunned", conditions=(Condition(name="Hold", stuns=True),)),
        foe("Healer", hp=5, max_hp=30, knows=(Skill(name="Mend", heal="2", pool=Pool.HP),)),
        foe("Spent", knows=(replace(bite, limit=Limit("day"), uses_left=0),)),
        foe("Statue"),
        foe("Statue that acted", has_acted=True),
        battle=Battle(),
    )


@pytest.mark.parametrize(("hp", "names"), [(20, ["Wolf"]), (0, [])])
def test_only_an_enemy_that_could_attack_someone_is_overlooked(hp, names):
    table = _mixed_company(hp=hp)
    choices = {table["Left out"].id: Choice(left_out=True)}
    assert [each.name for each in enemies_turn.overlooked(table.party, choices)] == names


def test_an_enemy_is_unarmed_only_if_that_is_all_that_keeps_it_from_acting():
    assert [each.name for each in enemies_turn.unarmed(_mixed_company().party)] == ["Spent", "Statue"]


def test_a_skipped_turn_names_those_who_still_could_have_acted():
    table = _mixed_company()
    battle.next_round(table, [table[name].id for name in ("Wolf", "Acted", "Stunned")])
    assert [step.names for step in table.told(battle.DidNotAct)] == [("Wolf",)]
