"""Using a skill: who can, what is paid and rolled, and what its user remembers."""

import random
from dataclasses import replace

import pytest

from bot.errors import Refusal
from bot.rules.combat import attacks
from bot.rules.combat.attacks import AttackedAgain, AttackSaved, Intent
from bot.rules.combat.costs import Used
from bot.rules.health.checks import Checked
from bot.rules.health.damage import Hit
from bot.rules.play import Skipped
from bot.rules.state import Battle, Challenge, Condition, Exhaustion, Hand, Rescue, Skill
from bot.rules.terms import Flux, Pool
from tests.rules.tabletop import Tabletop, foe, hero

DOWN = {"hp": 0, "rescue": Rescue()}
ONE_IVRIS = Hand(dice=(Flux.IVRIS,), rolled=True)
CLUB = Skill(name="Club", dice="4")
BOLT = Skill(name="Bolt", dice="6", cost=(Flux.IVRIS,))
BOMB = Skill(name="Bomb", dice="7", count=2)
HEX = Skill(name="Hex", condition=Condition(name="Weak", checks=-2))
MEND = Skill(name="Mend", heal="3", pool=Pool.HP)


def attack(table, dice="", name="", *, by="Kael", on="Ogre", **options):
    """Names are separated by spaces."""
    attackers = [table[each] for each in by.split()]
    attacks.attack(table, attackers, [table[each] for each in on.split()], Skill(dice=dice, name=name), **options)


def test_targets_share_one_roll_which_comes_before_their_evades():
    table = Tabletop(hero(evade=5), hero("Mira", evade=5), foe(), dice=[4, 5, 6])
    attack(table, "1d6", by="Ogre", on="Kael Mira")
    assert (table["Kael"].hp, table["Mira"].hp, table.dice.rolled) == (20, 16, [6, 20, 20])


def test_healing_is_rolled_once_for_all_targets():
    table = Tabletop(hero(hp=5, knows=(replace(MEND, heal="1d8"),)), hero("Mira", hp=9), dice=[6])
    attack(table, name="Mend", on="Kael Mira")
    assert (table["Kael"].hp, table["Mira"].hp, table.dice.rolled) == (11, 15, [8])


def test_several_attackers_roll_separately_and_go_round_the_targets():
    chance = random.Random(4)
    for _ in range(20):
        faces = [chance.randint(1, 6) for _ in range(chance.randint(2, 6))]
        rats = [f"Rat{number}" for number in range(len(faces))]
        table = Tabletop(hero(), hero("Mira"), *map(foe, rats), dice=faces)
        attack(table, "1d6", by=" ".join(rats), on="Kael Mira")
        assert (table["Kael"].hp, table["Mira"].hp) == (20 - sum(faces[::2]), 20 - sum(faces[1::2]))


def test_a_group_that_is_down_to_one_still_takes_the_targets_in_turn():
    table = Tabletop(hero(), hero("Mira"), foe())
    attack(table, "5", by="Ogre", on="Kael Mira", in_turn=True)
    assert (table["Kael"].hp, table["Mira"].hp) == (15, 20)


@pytest.mark.parametrize(
    ("unable", "reason"),
    [
        (hero("Vex", **DOWN), "is down"),
        (hero("Vex", exhaustion=Exhaustion()), "is exhausted"),
        (hero("Vex", hp=0, dead=True), "is dead"),
        (foe("Vex", hp=0), "makes no attack"),
        (foe("Vex", group="Cave"), "in reserve"),
    ],
)
def test_someone_who_cannot_act_is_refused_alone_and_skipped_in_company(unable, reason):
    table = Tabletop(hero(), unable, foe())
    with pytest.raises(Refusal, match=reason):
        attack(table, "5", by="Vex")
    attack(table, "5", by="Vex Kael")
    assert table["Ogre"].hp == 25


@pytest.mark.parametrize(
    ("parts", "mira", "reason"),
    [({"wakes": True}, {}, "not down"), ({"heal": "3"}, DOWN, "is down"), ({"cures": "Poison"}, {}, "no Poison")],
)
def test_a_useless_use_is_refused_and_costs_nothing(parts, mira, reason):
    table = Tabletop(hero(knows=(Skill(name="Vial", count=1, **parts),)), hero("Mira", **mira))
    with pytest.raises(Refusal, match=reason):
        attack(table, name="Vial", on="Mira")
    assert table["Kael"].items[0].count == 1


@pytest.mark.parametrize(("by", "secret"), [("Kael", False), ("Ogre", True)])
def test_a_target_whom_it_cannot_help_is_passed_over_in_secret_if_an_enemy_uses_it(by, secret):
    table = Tabletop(hero(knows=(MEND,)), hero("Mira", **DOWN), hero("Oren", hp=5), foe(knows=(MEND,)))
    attack(table, name="Mend", by=by, on="Mira Oren")
    assert (table["Mira"].hp, table["Oren"].hp) == (0, 8)
    assert [each.secret for each in table.told(Skipped)] == [secret]


def test_all_the_attackers_together_roll_up_to_2000_dice():
    table = Tabletop(hero(), hero("Mira"), hero("Oren"), foe(hp=9999))
    attack(table, "1000d2", by="Kael Mira")
    with pytest.raises(Refusal, match="2,000 dice"):
        attack(table, "667d2", by="Kael Mira Oren")
    assert len(table.dice.rolled) == 2000


@pytest.mark.parametrize(("face", "hp"), [(1, 30), (9, 30), (10, 24)])
def test_a_failed_test_spends_the_cost_for_nothing(face, hp):
    kael = hero(hand=ONE_IVRIS, attributes={"DEX": 2}, knows=(replace(BOLT, test=Challenge("DEX", 12)),))
    table = Tabletop(kael, foe(), battle=Battle(), dice=[face])
    attack(table, name="Bolt")
    assert (table["Kael"].hand.dice, table["Ogre"].hp) == ((), hp)
    [test] = table.told(Checked)
    assert test.is_a_test
    assert test.fumble == (face == 1)


@pytest.mark.parametrize("pending", [False, True])
def test_a_first_roll_that_falls_short_makes_no_attack(pending):
    table = Tabletop(hero(knows=(BOLT,)), foe(), battle=Battle(), dice=[2, 2, 2, 2])
    attack(table, name="Bolt", pending=pending)
    assert (table["Ogre"].hp, table["Kael"].hand.attacked, table.party.pending) == (30, False, ())


@pytest.mark.parametrize(("amount", "kaels_hp"), [(29, 15), (30, 20)])
def test_what_is_pending_on_an_enemy_lands_before_it_acts(amount, kaels_hp):
    table = Tabletop(hero(), foe())
    attack(table, str(amount), pending=True)
    attack(table, "5", by="Ogre", on="Kael")
    assert (table["Ogre"].hp, table["Kael"].hp, table.party.pending) == (30 - amount, kaels_hp, ())


def test_what_is_pending_on_a_character_still_waits_when_they_act():
    table = Tabletop(hero(), hero("Mira"), foe())
    attack(table, "5", by="Mira", on="Kael", pending=True)
    attack(table, "5")
    assert (table["Kael"].hp, len(table.party.pending)) == (20, 1)


@pytest.mark.parametrize(
    ("by", "skill", "on", "is_told"),
    [
        ("Kael", CLUB, "Ogre", False),
        ("Kael", MEND, "Kael", False),
        ("Kael", Skill(name="Rouse", wakes=True), "Mira", False),
        ("Kael", BOLT, "Ogre", True),
        ("Kael", BOMB, "Ogre", True),
        ("Kael", replace(CLUB, test=Challenge("DEX", 1)), "Ogre", True),
        ("Kael", HEX, "Ogre", True),
        ("Ogre", CLUB, "Kael", False),
        ("Ogre", MEND, "Ogre", True),
    ],
)
def test_a_use_gets_a_step_of_its_own_unless_its_effect_says_it_all(by, skill, on, is_told):
    kael = hero(hp=10, hand=ONE_IVRIS, knows=(skill,))
    table = Tabletop(kael, hero("Mira", **DOWN), foe(hp=20, max_hp=30, knows=(skill,)), battle=Battle())
    attack(table, name=skill.name, by=by, on=on)
    assert [used.skill for used in table.told(Used)] == ([skill.name] if is_told else [])
    assert table[by].uses == 1


@pytest.mark.parametrize(
    ("battle", "hand", "marks"),
    [
        (Battle(), Hand(), []),
        (Battle(), Hand(attacked=True, free_attacks=1), [False]),
        (Battle(), Hand(attacked=True, paid_attacks=1), []),
        (Battle(), Hand(done=True), [True]),
        (None, Hand(), []),
    ],
)
def test_attacking_again_in_a_round_is_allowed_and_marked(battle, hand, marks):
    table = Tabletop(hero(hand=hand), foe(), battle=battle)
    attack(table, "5")
    assert (table["Ogre"].hp, table["Kael"].hand.attacked) == (25, battle is not None)
    assert [step.was_done for step in table.told(AttackedAgain)] == marks


def test_helping_makes_a_fighter_of_its_user_and_is_no_attack():
    table = Tabletop(hero(hp=5, sits_out=True, knows=(MEND,)), battle=Battle())
    attack(table, name="Mend", on="Kael")
    assert (table["Kael"].sits_out, table["Kael"].hand.attacked) == (False, False)


@pytest.mark.parametrize(("battle", "has_acted"), [(Battle(), True), (None, False)])
def test_an_enemy_has_acted_only_in_a_battle(battle, has_acted):
    table = Tabletop(hero(), foe(), battle=battle)
    attack(table, "5", by="Ogre", on="Kael")
    assert table["Ogre"].has_acted == has_acted


def test_a_character_remembers_the_enemy_last_attacked():
    table = Tabletop(hero(), hero("Mira"), foe(), foe("Troll"))
    for targets in ("Ogre", "Mira Troll", "Mira"):
        attack(table, "1", on=targets)
    assert table["Kael"].last_target.name == "Troll"


@pytest.mark.parametrize(("name", "again"), [("Bolt", 6), ("Bomb", 4), ("Hex", 4)])
def test_a_character_repeats_their_latest_skill_that_deals_damage(name, again):
    table = Tabletop(hero(latest_attack=CLUB, knows=(BOLT, BOMB, HEX)), foe())
    attack(table, name=name)
    attack(table)
    assert table.told(Hit)[-1].damage == again


@pytest.mark.parametrize(("prepared", "again"), [({"latest_attack": CLUB}, 4), ({"knows": (CLUB,)}, 4), ({}, 2)])
def test_an_enemy_keeps_its_prepared_attack_and_without_one_repeats_its_latest(prepared, again):
    table = Tabletop(hero(), foe(**prepared))
    for dice in ("1", "2", ""):
        attack(table, dice, by="Ogre", on="Kael")
    assert table["Kael"].hp == 20 - 1 - 2 - again


def test_ten_attacks_are_saved_beside_other_skills_and_a_name_can_be_reused():
    table = Tabletop(hero(knows=(MEND, BOLT)), foe(hp=999))
    for number in range(1, 11):
        attack(table, str(number), f"Move {number}")
    with pytest.raises(Refusal, match="10 saved attacks"):
        attack(table, "1", "Another")
    attack(table, name="move 3")
    attack(table)
    assert table["Ogre"].hp == 999 - 55 - 3 - 3
    attack(table, "20", "Move 1")
    assert [skill.dice for skill in table["Kael"].skills[2:4]] == ["20", "2"]


@pytest.mark.parametrize(("by", "on", "is_seen"), [("Kael", "Ogre", True), ("Ogre", "Kael", False)])
def test_only_a_named_attack_is_saved_once_and_players_do_not_see_an_enemys(by, on, is_seen):
    table = Tabletop(hero(), foe())
    for name in ("", "Club", "Club"):
        attack(table, "4", name, by=by, on=on)
    assert table[by].skills_and_items == (CLUB,)
    [saved] = table.told(AttackSaved)
    assert (saved.for_players() is not None) == is_seen


def test_a_corrected_attack_is_one_blow_and_the_saved_attack_stays():
    table = Tabletop(hero(knows=(CLUB,)), foe(), foe("Troll"))
    troll = table["Troll"].id
    corrected = Intent(skill=CLUB, saved=CLUB, instead=replace(CLUB, dice="10"), targets=(troll,), half=(troll,))
    attack(table, name="Club", intents={table["Kael"].id: corrected})
    assert (table["Ogre"].hp, table["Troll"].hp) == (30, 25)
    assert (table["Kael"].skills_and_items, table["Kael"].latest_attack) == ((CLUB,), CLUB)
    assert table["Kael"].last_target.name == "Troll"


def test_attackers_with_targets_of_their_own_need_none_in_common():
    table = Tabletop(hero(), hero("Mira"), foe())
    intent = Intent(skill=CLUB, targets=(table["Ogre"].id,))
    attack(table, by="Kael Mira", on="", intents={each.id: intent for each in table.party.characters})
    assert table["Ogre"].hp == 22


@pytest.mark.parametrize(("kept", "skills"), [(2, (MEND, CLUB)), (1, (MEND,))])
def test_a_name_keeps_its_meaning_once_its_definition_is_undone_and_returns_if_there_is_room(kept, skills):
    table = Tabletop(hero(knows=(MEND,)), foe(), house_rules={"skills.kept": kept})
    attack(table, name="Club", intents={table["Kael"].id: Intent(skill=CLUB, saved=CLUB)})
    assert (table["Ogre"].hp, table["Kael"].skills_and_items) == (26, skills)
