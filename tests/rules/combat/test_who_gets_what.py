"""Whom each part of a skill reaches: drains, `targets`, items for several, and uses that would change nothing."""

from dataclasses import replace

import pytest

from bot.errors import Refusal
from bot.rules.combat import aiming, attacks, enemies_turn, pending_attacks, sides, uses, wording
from bot.rules.overrides import DEFAULT
from bot.rules.state import Battle, Challenge, Condition, Duration, Limit, Reach, Rescue, Skill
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


@pytest.mark.parametrize(
    ("user", "target", "pool", "reason"),
    [
        (hero(), foe(), Pool.HP, "full HP"),
        (hero(), foe(fhp=4), Pool.FHP, ""),
        (foe("Imp"), foe(fhp=4), Pool.FHP, "full FHP"),
        (foe("Imp"), foe(fhp=1, max_fhp=4), Pool.FHP, ""),
        (hero(), hero("Mira", hp=5, fhp=4), None, "would renew it"),
        (hero(), hero("Mira", hp=5, fhp=4), Pool.FHP, ""),
        (hero(), hero("Mira", hp=5, fhp=1, max_fhp=4), None, ""),
        (hero(), hero("Mira", hp=5), None, "has no FHP"),
        (hero(), hero("Mira", hp=0, fhp=4), None, "is down"),
        (hero(), hero("Mira", thp=1), Pool.THP, ""),
        (hero(), hero("Mira", hp=5, thp=9), Pool.HP, ""),
    ],
)
def test_why_a_healing_is_needless(user, target, pool, reason):
    why = uses.why_needless(Skill(heal="2", pool=pool), user, target, DEFAULT)
    assert reason in why if reason else why == ""


@pytest.mark.parametrize("parts", [{"reusable": True}, {"targets": Reach("allies")}])
def test_one_item_serves_several_if_it_is_reusable_or_has_targets(parts):
    table = hurt_trio(replace(POTION, count=1, **parts))
    use(table, "Vex", "Potion", "Vex", "Mira")
    assert hp(table) == [12, 12, 10]


@pytest.mark.parametrize(("reach", "names"), [(Reach("me", 1), ["Vex"]), (Reach("allies", 1), ["Vex", "Mira", "Oren"])])
def test_whom_a_skill_is_meant_for(reach, names):
    table = hurt_trio()
    assert [each.name for each in aiming.meant_for(table.party, table["Vex"], replace(POTION, targets=reach))] == names


@pytest.mark.parametrize(("most", "woken"), [(None, ["Mira", "Oren"]), (2, ["Mira", "Oren"]), (1, None)])
def test_a_waking_takes_all_who_are_down_if_it_has_room(most, woken):
    table = Tabletop(hero("Vex"), hero("Mira", hp=0, rescue=Rescue()), hero("Oren", hp=0, rescue=Rescue()))
    skill = Skill(wakes=True, targets=Reach("allies", most))
    if woken:
        assert [each.name for each in aiming.usual_targets(table.party, table["Vex"], skill)] == woken
    else:
        with pytest.raises(Refusal, match="Name the target"):
            aiming.usual_targets(table.party, table["Vex"], skill)


def test_a_rage_is_harm_though_it_is_for_its_users_side():
    rage = Skill(condition=Condition(name="Rage", defense=-2), targets=Reach("allies", 1))
    assert sides.harms(rage, DEFAULT) and not sides.is_for_foes(rage, DEFAULT)


def test_each_of_several_users_passes_over_those_of_its_own_targets_who_need_nothing():
    table = Tabletop(hero("Vex", knows=[POTION]), hero("Mira", hp=10))
    both = tuple(each.id for each in table.party.characters)
    intents = {both[0]: attacks.Intent(skill=POTION, targets=both)}
    attacks.attack(table, [table["Vex"]], table.party.characters, Skill(), intents=intents)
    assert table["Vex"].items[0].count == 1


@pytest.mark.parametrize(
    ("parts", "words"),
    [
        ({"targets": Reach("me", 1), "wakes": True}, "for its user; wakes"),
        ({"targets": Reach("allies"), "wakes": True}, "for all allies; wakes"),
        ({"targets": Reach("enemies", 1), "dice": "1d4"}, "for 1 enemy; 1d4"),
        ({"targets": Reach("enemies", 3), "dice": "1d4"}, "for 3 enemies; 1d4"),
    ],
)
def test_targets_in_words(parts, words):
    assert wording.in_words(Skill(**parts)) == words


@pytest.mark.parametrize(
    ("parts", "sentence"),
    [
        ({"limit": Limit("day")}, "Once a day, one character takes 1d4."),
        ({"limit": Limit("recharge")}, "With recharge 6, one character takes 1d4."),
        (
            {"save": Challenge("DEX", 9)},
            "One character takes 1d4, unless they pass a DEX 9 save for only half the damage.",
        ),
        ({"save": Challenge("DEX", 9, negates=True)}, "One character takes 1d4, unless they pass a DEX 9 save."),
    ],
)
def test_an_enemys_definition_as_a_sentence(parts, sentence):
    assert wording.as_a_sentence(Skill(name="It", dice="1d4", **parts), foe(), DEFAULT) == sentence
