"""Whom each part of a skill reaches: drains, `targets`, items for several, and uses that would change nothing."""

import pytest

from bot.errors import Refusal
from bot.rules.combat import aiming, attacks, enemies_turn, pending_attacks, wording
from bot.rules.overrides import DEFAULT
from bot.rules.state import Battle, Challenge, Condition, Duration, Reach, Skill
from bot.rules.terms import Flux, Pool
from tests.rules.tabletop import Tabletop, foe, hero

DRAIN = Skill(name="Drain", dice="6", heal="3", pool=Pool.HP)
BOMB = Skill(name="Bomb", dice="4", count=2, targets=Reach("enemies", 2))
POTION = Skill(name="Potion", heal="2", pool=Pool.HP, count=2)
WARD = Condition(name="Ward", defense=2)


def use(table, user, name, *targets, **options):
    named = [table[each] for each in targets]
    skill = attacks.find_skill_or_item(table[user], name)
    usual = named or aiming.usual_targets(table.party, table[user], skill)
    attacks.attack(table, [table[user]], usual, Skill(name=name), **options)


def hp(table):
    return [each.hp for each in table.party.creatures]


def hurt_trio(*knows):
    return Tabletop(hero("Vex", hp=10, knows=knows), hero("Mira", hp=10), hero("Oren", hp=10))


def goblins(count):
    return [foe(f"Goblin {number}", hp=9) for number in range(1, count + 1)]


def test_a_drain_heals_its_user():
    table = Tabletop(hero("Vex", hp=10, knows=[DRAIN]), foe())
    use(table, "Vex", "Drain")
    assert hp(table) == [13, 24]


@pytest.mark.parametrize(
    ("faces", "expected"), [((20, 20), [13, 24, 24]), ((1, 20), [13, 30, 24]), ((1, 1), [10, 30, 30])]
)
def test_a_drain_heals_once_unless_every_target_evades(faces, expected):
    table = Tabletop(hero("Vex", hp=10, knows=[DRAIN]), foe(evade=5), foe("Troll", evade=5), dice=faces)
    use(table, "Vex", "Drain", "Ogre", "Troll")
    assert hp(table) == expected


@pytest.mark.parametrize(("negates", "expected"), [(False, [13, 27]), (True, [10, 30])])
def test_a_save_that_negates_avoids_all_of_it(negates, expected):
    drain = Skill(name="Drain", dice="6", heal="3", pool=Pool.HP, save=Challenge("CON", 5, negates))
    table = Tabletop(hero("Vex", hp=10, knows=[drain]), foe(), dice=[19])
    use(table, "Vex", "Drain")
    assert hp(table) == expected


@pytest.mark.parametrize(
    ("condition", "bearer"),
    [(WARD, "Vex"), (Condition(name="Hex", defense=-1), "Ogre"), (Condition(name="Stunned"), "Ogre")],
)
def test_an_attacks_condition_goes_to_its_user_if_it_only_helps(condition, bearer):
    table = Tabletop(hero("Vex", knows=[Skill(name="Bash", dice="1", condition=condition)]), foe())
    use(table, "Vex", "Bash")
    assert [each.name for each in table.party.creatures if each.conditions] == [bearer]


def test_a_bomb_for_two_hits_the_first_two_and_is_one_bomb():
    table = Tabletop(hero(knows=[BOMB]), *goblins(3))
    use(table, "Kael", "Bomb")
    assert hp(table) == [20, 5, 5, 9] and table["Kael"].items[0].count == 1


def test_the_usual_target_comes_first():
    table = Tabletop(hero(knows=[BOMB]), *goblins(3))
    use(table, "Kael", "Bomb", "Goblin 3")
    use(table, "Kael", "Bomb")
    assert hp(table) == [20, 5, 9, 1]


@pytest.mark.parametrize(
    ("skill", "targets", "reason"),
    [
        (BOMB, ("Vex", "Mira", "Oren"), "up to 2"),
        (BOMB, ("Mira", "Mira"), "only once"),
        (POTION, ("Vex", "Vex"), "only once"),
        (POTION, ("Vex", "Mira", "Oren"), "only 2 left"),
        (Skill(name="Jab", dice="1", cost=(None,)), ("Mira", "Mira"), "only once"),
        (Skill(name="Breathe", heal="1", pool=Pool.HP, targets=Reach("me", 1)), ("Mira",), "only for Vex"),
    ],
)
def test_targets_that_one_use_cannot_take(skill, targets, reason):
    with pytest.raises(Refusal, match=reason):
        use(hurt_trio(skill), "Vex", skill.name, *targets)


def test_two_potions_on_two_people_leave_none_and_a_dismissal_returns_both():
    table = hurt_trio(POTION)
    use(table, "Vex", "Potion", "Vex", "Mira", pending=True)
    assert table["Vex"].items[0].count == 0
    pending_attacks.dismiss(table, table.party.pending[0])
    assert table["Vex"].items[0].count == 2
    use(table, "Vex", "Potion", "Vex", "Mira")
    assert hp(table) == [12, 12, 10] and table["Vex"].items[0].count == 0


def test_a_reusable_item_is_neither_used_up_nor_refunded():
    table = Tabletop(hero(knows=[Skill(name="Sword", dice="3", count=1, reusable=True)]), foe())
    use(table, "Kael", "Sword")
    use(table, "Kael", "Sword", pending=True)
    pending_attacks.dismiss(table, table.party.pending[0])
    assert hp(table) == [20, 27] and table["Kael"].items[0].count == 1


def test_nothing_is_spent_on_one_who_is_passed_over():
    table = Tabletop(hero("Vex", knows=[POTION]), hero("Mira", hp=10))
    use(table, "Vex", "Potion", "Vex", "Mira")
    assert hp(table) == [20, 12] and table["Vex"].items[0].count == 1


@pytest.mark.parametrize(
    ("pool", "sheet", "reason"),
    [(Pool.HP, {}, "full HP"), (Pool.FHP, {}, "no FHP .heal:2 HP"), (Pool.THP, {"thp": 2}, "as much THP")],
)
def test_healing_that_can_change_nothing_is_refused(pool, sheet, reason):
    with pytest.raises(Refusal, match=reason):
        use(Tabletop(hero(knows=[Skill(name="Mend", heal="2", pool=pool)], **sheet)), "Kael", "Mend")


def test_refilling_full_fhp_renews_its_day():
    table = Tabletop(hero(fhp=5, fhp_age_minutes=600, knows=[Skill(name="Mend", heal="2")]))
    use(table, "Kael", "Mend")
    assert table["Kael"].fhp_age_minutes == 0


def test_a_heal_for_two_allies_takes_those_who_need_it():
    mend = Skill(name="Mend", heal="2", pool=Pool.HP, targets=Reach("allies", 2))
    table = Tabletop(hero("Vex", knows=[mend]), hero("Mira", hp=10), hero("Oren", hp=10), hero("Sefa", hp=10))
    use(table, "Vex", "Mend")
    assert hp(table) == [20, 12, 12, 10]


@pytest.mark.parametrize(("cure", "name"), [("Poison", "Poisoned"), ("paralysis", "Paralyzed"), ("Stun", "Stunned")])
def test_a_cure_ends_another_form_of_its_word(cure, name):
    table = Tabletop(
        hero(knows=[Skill(name="Purge", cures=cure)]), hero("Mira", conditions=(Condition(name=name), WARD))
    )
    use(table, "Kael", "Purge", "Mira")
    assert table["Mira"].conditions == (WARD,)


def test_the_plan_fills_a_skills_room():
    sweep = Skill(name="Sweep", dice="4", targets=Reach("enemies", 2))
    table = Tabletop(hero(), hero("Mira"), hero("Oren"), foe(knows=[sweep]), battle=Battle())
    enemies_turn.carry_out(table, enemies_turn.plan(table.party, {}))
    assert hp(table) == [16, 16, 20, 30]


@pytest.mark.parametrize(
    ("parts", "sentence"),
    [
        (
            {"dice": "2d6", "flux": Flux.NIRUM, "heal": "3", "pool": Pool.HP},
            "One enemy takes 2d6 Nirum, and Vex regains 3 HP.",
        ),
        ({"heal": "2d4"}, "Vex, or whoever is named, regains 2d4 FHP."),
        ({"wakes": True, "cost": (None,)}, "For 1 any, one ally wakes if down, with the HP of a rescue."),
        ({"dice": "4", "targets": Reach("enemies", 3)}, "Each of up to 3 enemies takes 4 damage."),
        ({"condition": WARD, "targets": Reach("allies")}, "Each ally gets Ward (Defense +2, until removed)."),
        (
            {"condition": Condition(name="Asleep", lasts=Duration(rounds=2)), "save": Challenge("WIS", 12)},
            "One enemy gets Asleep (can’t act, 2 rounds), unless they pass a WIS 12 save.",
        ),
    ],
)
def test_a_definition_as_a_sentence(parts, sentence):
    assert wording.as_a_sentence(Skill(name="It", **parts), hero("Vex"), DEFAULT) == sentence
