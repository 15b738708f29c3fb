"""Skills that name others, wound, run out and come back, and conditions that a save ends."""

from dataclasses import replace

import pytest

from bot.errors import Refusal
from bot.rules import renewals
from bot.rules.combat import attacks, battle, definitions, enemies_turn, named_skills, pending_attacks, rolling
from bot.rules.health.checks import Checked
from bot.rules.renewals import RechargeRolled
from bot.rules.state import Battle, Challenge, Condition, Duration, Limit, Reach, Skill
from bot.rules.survival import clock, rest
from bot.rules.terms import Pool
from tests.rules.tabletop import Tabletop, foe, hero

BITE = Skill(name="Bite", dice="5")
CLAW = Skill(name="Claw", dice="3")
MAUL = Skill(name="Maul", then=("Bite", "Claw", "Claw"))
FANG = Skill(name="Fang", dice="4", on_hit="Venom")
VENOM = Skill(name="Venom", dice="6", save=Challenge("CON", 11))
BREATH = Skill(name="Breath", dice="2", limit=Limit("recharge", lowest_face=5), uses_left=1)


def use(table, user, name, *targets, **options):
    attacks.attack(table, [table[user]], [table[each] for each in targets], Skill(name=name), **options)


def hp(table):
    return [each.hp for each in table.party.creatures]


def uses_left(table, name):
    return table[name].skills[0].uses_left


def test_the_blows_go_round_the_targets():
    table = Tabletop(hero(), hero("Mira"), foe("Bear", knows=[BITE, CLAW, MAUL]))
    use(table, "Bear", "Maul", "Kael", "Mira")
    assert hp(table) == [20 - 8, 20 - 3, 30]


@pytest.mark.parametrize(("targets", "expected"), [(("Kael", "Mira"), [0, 14, 30]), (("Kael",), [0, 20, 30])])
def test_the_fallen_are_passed_over(targets, expected):
    table = Tabletop(hero(hp=5), hero("Mira"), foe("Bear", knows=[BITE, CLAW, MAUL]))
    use(table, "Bear", "Maul", *targets)
    assert hp(table) == expected and len(table["Kael"].wounds) == 1


@pytest.mark.parametrize(("faces", "lost"), [((20, 10), 10), ((20, 11), 7), ((5,), 0)])
def test_an_on_hit_has_its_own_save_and_is_not_evaded_again(faces, lost):
    table = Tabletop(hero(evade=5), foe("Spider", knows=[FANG, VENOM]), dice=faces)
    use(table, "Spider", "Fang", "Kael")
    assert table["Kael"].hp == 20 - lost


def test_an_on_hit_needs_damage_to_get_through():
    table = Tabletop(hero(defense=4), foe("Spider", knows=[FANG, VENOM]))
    use(table, "Spider", "Fang", "Kael")
    assert table["Kael"].hp == 20


def test_a_named_skill_uses_its_own_targets_and_one_that_helps_goes_to_its_user():
    sweep = Skill(name="Sweep", dice="2", targets=Reach("enemies"))
    lick = Skill(name="Lick", heal="4", pool=Pool.HP)
    turn = Skill(name="Turn", then=("Bite", "Sweep", "Lick"))
    table = Tabletop(hero(), hero("Mira"), foe(hp=10, max_hp=30, knows=[BITE, sweep, lick, turn]))
    use(table, "Ogre", "Turn", "Mira")
    assert hp(table) == [18, 13, 14]


def test_a_whole_use_is_one_pending_attack():
    table = Tabletop(hero(knows=[BITE, CLAW, MAUL]), foe())
    use(table, "Kael", "Maul", "Ogre", pending=True)
    (waiting,) = table.party.pending
    pending_attacks.apply_pending(table, [waiting])
    assert table["Ogre"].hp == 30 - 11


@pytest.mark.parametrize(
    ("sheet", "faces", "wounds"),
    [({}, (), 1), ({"hp": 4}, (), 1), ({"defense": 3}, (), 0), ({"evade": 5}, (1, 1), 0), ({"thp": 9}, (), 1)],
)
def test_one_use_gives_one_wound_at_most_counting_a_collapse(sheet, faces, wounds):
    rend = Skill(name="Rend", then=("Claw", "Claw"))
    table = Tabletop(hero(**sheet), foe(knows=[replace(CLAW, wounds=True), rend]), dice=faces)
    use(table, "Ogre", "Rend", "Kael")
    assert len(table["Kael"].wounds) == wounds


@pytest.mark.parametrize(
    ("name", "parts", "cause"),
    [
        ("Spin", {"then": ("Spin",)}, "itself"),
        ("Spin", {"then": ("Maul",)}, "then of its own"),
        ("Spin", {"then": ("Kick",)}, "no skill called"),
        ("Spin", {"then": ("Breath",)}, "limit"),
        ("Spin", {"then": ("Claw",) * 7}, "0 to 6"),
        ("Spin", {"dice": "1", "on_hit": "Fang"}, "can’t name another"),
        ("Spin", {"on_hit": "Venom"}, "deals no damage"),
        ("Claw", {"then": ("Bite",)}, "then of its own"),
        ("Claw", {"limit": Limit("day")}, "limit"),
        ("Spin", {"dice": "1", "condition": "Hex", "lasts": Duration(save_ends=True)}, "needs one"),
        ("Spin", {"dice": "1", "reusable": True}, "Only an item"),
        ("Spin", {"dice": "1d4", "heal": "-1"}, "count as 0"),
    ],
)
def test_a_definition_that_is_refused(name, parts, cause):
    table = Tabletop(foe(knows=[BITE, CLAW, MAUL, FANG, VENOM, BREATH]))
    with pytest.raises(Refusal, match=cause):
        definitions.define(table, table["Ogre"], name, parts)


def test_a_skill_that_is_named_cannot_be_removed():
    table = Tabletop(foe(knows=[BITE, CLAW, MAUL]))
    with pytest.raises(Refusal, match="Maul names Claw"):
        definitions.remove(table, table["Ogre"], "Claw", is_item=False)


def test_the_limit_on_dice_is_for_the_whole_use():
    table = Tabletop(hero(), foe(knows=[replace(BITE, dice="700d2"), replace(CLAW, dice="700d2"), MAUL]))
    with pytest.raises(Refusal, match="2,000 dice"):
        use(table, "Ogre", "Maul", "Kael")


def a_rest(table):
    rest.begin(table, rest.plan(table.rules, hours=2))


OCCASIONS = {"day": lambda table: clock.pass_time(table, 24 * 60), "battle": battle.start, "rest": a_rest}


@pytest.mark.parametrize("occasion", OCCASIONS)
@pytest.mark.parametrize("per", OCCASIONS)
def test_uses_come_back_on_their_own_occasion_alone(per, occasion):
    table = Tabletop(hero(knows=[Skill(name="Smite", dice="1", limit=Limit(per, 2), uses_left=2)]), foe())
    use(table, "Kael", "Smite", "Ogre")
    use(table, "Kael", "Smite", "Ogre")
    with pytest.raises(Refusal, match="is spent"):
        use(table, "Kael", "Smite", "Ogre")
    OCCASIONS[occasion](table)
    assert uses_left(table, "Kael") == (2 if per == occasion else 0)


def test_a_dismissed_use_does_not_count():
    table = Tabletop(hero(knows=[BREATH]), foe())
    use(table, "Kael", "Breath", "Ogre", pending=True)
    assert uses_left(table, "Kael") == 0
    pending_attacks.dismiss(table, table.party.pending[0])
    assert uses_left(table, "Kael") == 1


@pytest.mark.parametrize(("face", "left"), [(4, 0), (5, 1)])
def test_a_recharge_is_rolled_in_secret_as_a_round_starts_and_is_back_after_the_battle(face, left):
    table = Tabletop(hero(), foe(knows=[BREATH]), battle=Battle(), dice=[face])
    use(table, "Ogre", "Breath", "Kael")
    battle.next_round(table)
    assert uses_left(table, "Ogre") == left and table.told(RechargeRolled)[0].for_players() is None
    battle.end(table, keep=True)
    assert uses_left(table, "Ogre") == 1


@pytest.mark.parametrize(
    ("rounds", "faces", "stays"),
    [(0, (1, 11, 11), True), (0, (1, 11, 12), False), (3, (1, 1, 1), True), (2, (1, 1), False)],
)
def test_a_save_ends_a_condition(rounds, faces, stays):
    stun = Condition(name="Stunned", lasts=Duration(rounds=rounds, save_ends=True))
    gaze = Skill(name="Gaze", save=Challenge("CON", 12), condition=stun)
    table = Tabletop(hero(), foe(knows=[gaze]), battle=Battle(), dice=faces)
    use(table, "Ogre", "Gaze", "Kael")
    for _ in range(3):  # The first does not count.
        battle.next_round(table)
    assert bool(table["Kael"].conditions) is stays and not table.dice.faces


@pytest.mark.parametrize(
    ("knows", "attack", "proposed"),
    [
        ([BITE, CLAW, MAUL, BREATH], CLAW, "Breath"),
        ([BITE, CLAW, MAUL, replace(BREATH, uses_left=0)], CLAW, "Claw"),
        ([BITE, CLAW, MAUL, replace(BREATH, uses_left=0)], Skill(dice="1"), "Maul"),
        ([replace(BREATH, uses_left=0), VENOM, FANG], None, "Fang"),
        ([BITE, CLAW, MAUL], None, "Maul"),
        ([replace(BREATH, limit=Limit("day")), BITE], None, "Bite"),
        ([replace(BREATH, dice="", heal="5", pool=Pool.HP), BITE], None, "Bite"),
        ([replace(BREATH, dice="", heal="5", pool=Pool.THP), BITE], None, "Breath"),
    ],
)
def test_what_the_plan_proposes(knows, attack, proposed):
    table = Tabletop(hero(), foe(knows=knows, latest_attack=attack), battle=Battle())
    assert [each.skill.name for each in enemies_turn.plan(table.party, {}).values()] == [proposed]


@pytest.mark.parametrize(
    ("giver", "does", "is_there_next_round", "lost"),
    [
        ("Ogre", {"stuns": True}, True, 0),
        ("Ogre", {"defense": -1}, True, 0),
        ("Ogre", {"damage": Skill(dice="2")}, False, 2),
        ("Ogre", {"damage": Skill(dice="2"), "stuns": True}, True, 2),
        ("Mira", {"stuns": True}, False, 0),
    ],
)
def test_an_enemys_condition_of_one_round_lasts_through_the_next(giver, does, is_there_next_round, lost):
    hex = Skill(name="Hex", condition=Condition(name="Hex", lasts=Duration(rounds=1), **does))
    table = Tabletop(hero(), hero("Mira", knows=[hex]), foe(knows=[hex]), battle=Battle())
    use(table, giver, "Hex", "Kael")
    battle.next_round(table)
    assert bool(table["Kael"].conditions) is is_there_next_round
    battle.next_round(table)
    assert table["Kael"].conditions == () and table["Kael"].hp == 20 - lost


def linked_turn():
    owner = foe(knows=[FANG, VENOM, CLAW])
    return named_skills.linked(owner, Skill(name="Turn", dice="1", on_hit="Venom", then=("Claw", "Fang", "Claw")))


@pytest.mark.parametrize("place", range(1, 6))
def test_one_part_of_a_use_is_replaced_alone(place):
    names = ["Turn", "Venom", "Claw", "Fang", "Venom", "Claw"]
    whole = linked_turn()
    changed = named_skills.with_part(whole, place, replace(whole.parts[place], name="New"))
    assert [each.name for each in changed.parts] == [*names[:place], "New", *names[place + 1 :]]


def test_each_part_is_rolled_under_its_own_place():
    table = Tabletop(hero(), foe())
    blow = rolling.roll(table, table["Ogre"], linked_turn(), {5: [table["Kael"].id]})
    assert [(each.part, len(each.targets)) for each in blow.parts] == [(0, 0), (1, 0), (2, 0), (3, 0), (4, 0), (5, 1)]


@pytest.mark.parametrize(
    ("limit", "left", "words"),
    [
        (Limit("day"), 1, ("once a day", "1 left")),
        (Limit("rest", 2), 0, ("2 a rest", "spent, back after a rest")),
        (Limit("recharge"), 1, ("recharge 6", "ready")),
        (Limit("recharge", lowest_face=5), 0, ("recharge 5–6", "spent, back on a 5–6 as a round starts")),
    ],
)
def test_a_limit_in_words(limit, left, words):
    assert (renewals.limit_in_words(limit), renewals.what_is_left(Skill(limit=limit, uses_left=left))) == words


def test_a_named_skill_with_targets_goes_on_when_those_of_the_use_have_fallen():
    sweep = Skill(name="Sweep", dice="2", targets=Reach("enemies"))
    table = Tabletop(hero(hp=5), hero("Mira"), foe(knows=[BITE, sweep, Skill(name="Turn", then=("Bite", "Sweep"))]))
    use(table, "Ogre", "Turn", "Kael")
    assert hp(table) == [0, 18, 30]


@pytest.mark.parametrize(("reach", "expected"), [(None, [12, 10, 29]), (Reach("allies"), [12, 12, 29])])
def test_an_on_hit_that_helps_goes_to_its_users_side(reach, expected):
    cheer = Skill(name="Cheer", heal="2", pool=Pool.HP, targets=reach)
    table = Tabletop(
        hero(hp=10, knows=[cheer, Skill(name="Jab", dice="1", on_hit="Cheer")]), hero("Mira", hp=10), foe()
    )
    use(table, "Kael", "Jab", "Ogre")
    assert hp(table) == expected


def test_a_save_that_no_blow_would_call_for_is_refused():
    table = Tabletop(hero(), foe(knows=[BITE, CLAW, MAUL]))
    with pytest.raises(Refusal, match="its own type, Flux and save"):
        attacks.attack(table, [table["Ogre"]], [table["Kael"]], Skill(name="Maul", save=Challenge("DEX", 9)))


def test_three_targets_are_taken_in_their_order():
    table = Tabletop(
        hero(), hero("Mira"), hero("Oren"), foe(knows=[BITE, CLAW, Skill(name="Two", then=("Claw", "Bite"))])
    )
    use(table, "Ogre", "Two", "Kael", "Mira", "Oren")
    assert hp(table) == [17, 15, 20, 30]


def test_its_own_effects_come_before_those_that_follow():
    table = Tabletop(hero(), hero("Mira"), foe(knows=[CLAW, Skill(name="Leap", dice="1", then=("Claw",))]))
    use(table, "Ogre", "Leap", "Kael", "Mira")
    assert hp(table) == [16, 19, 30]


def test_losing_only_fhp_is_losing_something():
    table = Tabletop(hero(fhp=9), foe(knows=[replace(CLAW, wounds=True)]))
    use(table, "Ogre", "Claw", "Kael")
    assert len(table["Kael"].wounds) == 1


def test_a_new_limit_has_all_its_uses_and_another_change_gives_none_back():
    table = Tabletop(hero(), foe(knows=[replace(BREATH, uses_left=0), CLAW]))
    definitions.define(table, table["Ogre"], "Breath", {"dice": "9", "then": ("claws",)})
    assert (uses_left(table, "Ogre"), table["Ogre"].skills[0].then) == (0, ("Claw",))
    definitions.define(table, table["Ogre"], "Breath", {"limit": Limit("day", 3)})
    assert uses_left(table, "Ogre") == 3


def test_only_a_spent_recharge_is_rolled_for():
    daily = Skill(name="Daily", dice="1", limit=Limit("day"), uses_left=0)
    spent = replace(BREATH, name="Roar", uses_left=0)
    table = Tabletop(hero(), foe(knows=[CLAW, BREATH, daily, spent]), battle=Battle())
    battle.next_round(table)
    assert [each.skill for each in table.told(RechargeRolled)] == ["Roar"]


def test_only_characters_hear_of_the_uses_that_come_back():
    daily = Skill(name="Daily", dice="1", limit=Limit("day"), uses_left=0)
    table = Tabletop(hero("Oren"), hero(knows=[CLAW, daily]), foe(knows=[daily]))
    clock.pass_time(table, 24 * 60)
    assert table.told(renewals.Renewed) == [renewals.Renewed("Kael", ("Daily",))] and uses_left(table, "Ogre") == 1


@pytest.mark.parametrize(("giver", "difficulty"), [("Ogre", None), ("Mira", 30)])
def test_the_difficulty_of_an_enemys_repeated_save_stays_secret(giver, difficulty):
    hex = Condition(name="Hex", checks=-1, lasts=Duration(save_ends=True))
    gaze = Skill(name="Gaze", save=Challenge("CON", 30), condition=hex)
    table = Tabletop(hero(), hero("Mira", knows=[gaze]), foe(knows=[gaze]), battle=Battle())
    use(table, giver, "Gaze", "Kael")
    battle.next_round(table)
    battle.next_round(table)
    repeated = table.told(Checked)[-1].for_players()
    assert (repeated.against, repeated.difficulty) == ("Hex", difficulty)
