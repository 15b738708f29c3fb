"""Going down at 0 HP, and being brought back."""

import random
from fractions import Fraction

import pytest

from bot.errors import Refusal
from bot.rules import stats
from bot.rules.combat import battle
from bot.rules.health import hands, rescue
from bot.rules.health.rescue import DieGiven, NoMatch, WentDown, Woke
from bot.rules.state import Battle, Exhaustion, Hand, Rescue
from bot.rules.terms import Effect, Flux, Severity
from tests import loaded_dice as faces
from tests.rules.tabletop import Tabletop, hero, wound

IVRIS, WAVA, VOLTIK, FENIL, NIRUM, LUMIR = Flux
DECLARED = {"flux.dice": "declared"}


def mira(**fields):
    return hero("Mira", **{"affinities": (WAVA,), "player": 9} | fields)


def downed(**fields):
    return mira(hp=0, rescue=Rescue(), **fields)


def holding(*dice, **fields):
    return hero(hand=Hand(dice=dice), **fields)


def give(table, helper="Kael", flux=WAVA, **options):
    rescue.give(table, table[helper], table["Mira"], flux, **options)


def gifts(table):
    return [(gift.giver, gift.flux) for gift in table["Mira"].rescue.gifts]


def woken(character, **options):
    table = Tabletop(character, **options)
    rescue.wake(table, table["Mira"])
    return table


def focus_and_speed(table):
    return stats.focus(table["Mira"], table.rules), stats.speed(table["Mira"], table.rules)


def test_going_down_costs_the_hand_and_gives_a_wound_with_no_effect_yet():
    table = Tabletop(holding(WAVA, fhp=5, thp=2))
    rescue.collapse(table, table["Kael"])
    kael = table["Kael"]
    assert (kael.status, kael.hand.dice, table.pools()) == ("down", (), (2, 5, 0))
    assert [(each.severity, each.kind, each.effect) for each in kael.wounds] == [("minor", "injury", None)]
    assert [step.name for step in table.told(WentDown)] == ["Kael"]


def test_a_house_rule_rolls_the_effect_of_a_collapse():
    table = Tabletop(hero(), dice=[1], house_rules={"wounds.effect_on_collapse": "rolled"})
    rescue.collapse(table, table["Kael"])
    assert table["Kael"].wounds[0].effect is Effect.SPEED


def test_a_collapse_with_four_wounds_kills():
    table = Tabletop(hero(wounds=tuple(map(wound, Severity))))
    rescue.collapse(table, table["Kael"])
    assert (table["Kael"].status, table["Kael"].rescue) == ("dead", None)


def test_going_down_is_not_itself_a_wound():
    table = Tabletop(hero())
    rescue.go_down(table, table["Kael"])
    assert (table["Kael"].status, table["Kael"].wounds) == ("down", ())


@pytest.mark.parametrize(
    ("sheet", "face", "thp_fhp_hp"),
    [
        ({"max_fhp": 9}, 3, (0, 4, 3)),
        ({"max_fhp": 9, "fhp": 2, "thp": 6}, 1, (6, 6, 1)),
        ({"max_fhp": 9, "fhp": 7}, 4, (0, 9, 4)),
        ({"max_fhp": 12, "wounds": (wound("critical", Effect.MAX_FHP),)}, 2, (0, 3, 2)),
        ({"max_hp": 2}, 4, (0, 0, 2)),
    ],
)
def test_waking_gives_a_d4_of_hp_and_half_the_max_fhp(sheet, face, thp_fhp_hp):
    table = woken(downed(**sheet), dice=[face])
    assert table.pools("Mira") == thp_fhp_hp
    assert (table["Mira"].status, table["Mira"].rescue, table.dice.rolled) == ("ok", None, [4])


def test_nobody_wakes_with_less_than_1_hp():
    assert woken(downed(), dice=[1], house_rules={"rescue.hp": "1d4-3"})["Mira"].hp == 1


@pytest.mark.parametrize(("max_fhp", "age"), [(2, 0), (1, 600)])
def test_waking_restarts_the_day_of_fhp_if_it_gives_any(max_fhp, age):
    assert woken(downed(max_fhp=max_fhp, fhp_age_minutes=600))["Mira"].fhp_age_minutes == age


def test_waking_in_battle_gives_a_new_roll_at_half_focus_and_half_speed_for_the_round():
    table = woken(downed(focus=5, speed=7, hand=Hand(rolled=True)), battle=Battle())
    assert (focus_and_speed(table), table["Mira"].hand.dice) == ((2, 3), ())
    assert table.told(Woke)[0].focus_and_speed == (2, 3)
    assert len(hands.roll_focus(table, table["Mira"]).hand.dice) == 2
    battle.next_round(table)
    assert focus_and_speed(table) == (5, 7)


def test_outside_battle_nothing_is_halved():
    table = woken(downed(focus=5, speed=7))
    assert (focus_and_speed(table), table.told(Woke)[0].focus_and_speed) == ((5, 7), None)


@pytest.mark.parametrize(("exhaustion", "status"), [(None, "ok"), (Exhaustion(), "exhausted")])
def test_waking_does_not_end_exhaustion(exhaustion, status):
    table = woken(downed(exhaustion=exhaustion))
    assert table["Mira"].status == status
    assert table.told(Woke)[0].exhausted == (status == "exhausted")


@pytest.mark.parametrize(
    ("patient", "reason"),
    [(mira(), "not down"), (mira(exhaustion=Exhaustion()), "Exhaustion takes food"), (mira(hp=0, dead=True), "dead")],
)
def test_only_someone_down_can_be_rescued(patient, reason):
    table = Tabletop(patient, holding(WAVA))
    with pytest.raises(Refusal, match=reason):
        give(table)
    with pytest.raises(Refusal, match=reason):
        rescue.wake(table, table["Mira"], "Salts")


def test_two_dice_wake_someone_and_one_does_not():
    table = Tabletop(downed(), holding(WAVA, IVRIS), holding(WAVA, name="Oren"), dice=[3])
    give(table)
    assert (table["Mira"].status, gifts(table), table["Kael"].hand.dice) == ("down", [("Kael", WAVA)], (IVRIS,))
    give(table, "Oren")
    assert (table["Mira"].status, table["Mira"].hp, table["Oren"].hand.dice) == ("ok", 3, ())
    assert [(step.given, step.needed) for step in table.told(DieGiven)] == [(1, 2), (2, 2)]
    assert table.who(table.told(DieGiven)[0]) == ("Mira", "Kael")


def test_one_helper_gives_both_dice_and_each_may_match_another_affinity():
    table = Tabletop(downed(affinities=(WAVA, LUMIR)), holding(LUMIR, IVRIS, WAVA))
    give(table)
    assert table["Kael"].hand.dice == (LUMIR, IVRIS)
    give(table)
    assert (table["Mira"].status, table["Kael"].hand.dice) == ("ok", (IVRIS,))


def test_a_missed_roll_stands_and_outside_battle_may_be_made_again():
    table = Tabletop(downed(), hero(focus=2), dice=[faces.IVRIS, faces.FENIL, faces.WAVA, faces.LUMIR])
    give(table)
    assert (table["Kael"].hand.dice, gifts(table), len(table.told(NoMatch))) == ((IVRIS, FENIL), [], 1)
    give(table)
    assert (table["Kael"].hand.dice, gifts(table)) == ((LUMIR,), [("Kael", WAVA)])
    assert not table["Kael"].hand.gave


def test_in_battle_there_is_one_roll_a_round_and_a_given_die_outlasts_it():
    table = Tabletop(downed(), hero(focus=2), dice=[faces.WAVA, faces.IVRIS], battle=Battle())
    give(table)
    assert table["Kael"].hand.gave
    with pytest.raises(Refusal, match="next round"):
        give(table)
    battle.next_round(table)
    assert gifts(table) == [("Kael", WAVA)]


def test_a_die_counts_only_toward_its_own_collapse():
    table = Tabletop(downed(), holding(WAVA))
    give(table)
    rescue.wake(table, table["Mira"], "Salts")
    rescue.collapse(table, table["Mira"])
    assert (gifts(table), table.told(Woke)[0].by) == ([], "Salts")


def test_giving_brings_a_helper_into_the_fight():
    table = Tabletop(downed(), holding(WAVA, sits_out=True), battle=Battle())
    give(table)
    assert not table["Kael"].sits_out


def test_a_second_character_of_the_same_player_gives_only_through_a_gm():
    table = Tabletop(downed(), holding(WAVA, player=9))
    with pytest.raises(Refusal, match="another player"):
        give(table)
    give(table, by_gm=True)
    assert gifts(table) == [("Kael", WAVA)]


@pytest.mark.parametrize(("one", "other", "shared"), [(1, 1, True), (1, 2, False), (None, None, False)])
def test_characters_share_a_player_only_if_they_have_one(one, other, shared):
    assert rescue.share_a_player(hero(player=one), mira(player=other)) == shared


@pytest.mark.parametrize(("sheet", "reason"), [({"hp": 0}, "is down"), ({"exhaustion": Exhaustion()}, "is exhausted")])
def test_only_someone_who_is_ok_gives_dice(sheet, reason):
    with pytest.raises(Refusal, match=reason):
        give(Tabletop(downed(), holding(WAVA, **sheet)))


def test_declared_dice_are_given_with_no_roll_and_no_hand():
    table = Tabletop(downed(), hero(), house_rules=DECLARED)
    give(table)
    assert (gifts(table), table.dice.rolled) == ([("Kael", WAVA)], [])


@pytest.mark.parametrize(
    ("helper", "affinities", "scene", "chance"),
    [
        (hero(focus=1), (WAVA,), {}, Fraction(1, 6)),
        (hero(focus=2), (WAVA,), {}, Fraction(11, 36)),
        (hero(focus=2), (WAVA, LUMIR), {}, Fraction(5, 9)),
        (hero(focus=0), (WAVA,), {}, 0),
        (holding(WAVA), (WAVA,), {}, 1),
        (hero(hand=Hand(dice=(IVRIS,), rolled=True)), (WAVA,), {"battle": Battle()}, 0),
        (hero(), (WAVA,), {"house_rules": DECLARED}, 1),
    ],
)
def test_the_chance_that_a_press_gives_a_die(helper, affinities, scene, chance):
    table = Tabletop(downed(affinities=affinities), helper, **scene)
    assert rescue.chance_of_a_die(table.party, table["Kael"], table["Mira"]) == chance


@pytest.mark.parametrize(("by_gm", "names"), [(False, ["Kael"]), (True, ["Kael", "Away", "Twin"])])
def test_helpers_are_those_who_could_give_a_die_now(by_gm, names):
    unable = hero("Down", hp=0), hero("Spent", exhaustion=Exhaustion()), hero("Unfocused", focus=0)
    table = Tabletop(downed(), hero(), hero("Away", away=True), hero("Twin", player=9), *unable)
    assert [helper.name for helper in rescue.helpers(table.party, table["Mira"], by_gm=by_gm)] == names


def test_whatever_is_rolled_it_takes_exactly_two_matching_dice():
    for seed in range(20):
        affinities = tuple(random.Random(seed).sample(list(Flux), 2))
        table = Tabletop(downed(affinities=affinities), hero(), seed=seed)
        for _ in range(30):
            if table["Mira"].hp == 0:
                give(table)
        assert 1 <= table["Mira"].hp <= 4, seed
        assert [step.flux in affinities for step in table.told(DieGiven)] == [True, True], seed


def test_half_of_an_odd_max_fhp_rounds_down():
    assert woken(downed(fhp=0, max_fhp=7))["Mira"].fhp == 3


def test_dice_spent_before_going_down_stay_counted_after_waking():
    table = woken(downed(hand=Hand(spent=(WAVA,))), battle=Battle())
    assert table["Mira"].hand.spent == (WAVA,)
