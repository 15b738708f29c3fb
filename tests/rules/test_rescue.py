from dataclasses import replace

import pytest

from bot.errors import Refusal
from bot.rules import battle, hands, rescue, stats
from bot.rules.state import Battle, Hand
from bot.rules.terms import Flux
from tests.loaded_dice import FENIL, IVRIS, LUMIR, WAVA
from tests.rules.tabletop import Tabletop, hero


def mira_is_down(*helpers, mira=None, **options):
    table = Tabletop(mira or hero("Mira", affinities=(Flux.WAVA,), player=9), *helpers, **options)
    rescue.collapse(table, table["Mira"])
    return table


def holding(*dice, **fields):
    return hero(hand=Hand(dice=dice), **fields)


@pytest.mark.parametrize(("fhp", "fhp_after"), [(0, 4), (7, 9)])
def test_waking_in_battle_gives_a_d4_half_the_fhp_and_half_focus_and_speed_for_the_round(fhp, fhp_after):
    table = mira_is_down(mira=hero("Mira", fhp=fhp, max_fhp=9, focus=5, speed=7), dice=[3], battle=Battle())
    rescue.wake(table, table["Mira"])
    mira = table["Mira"]
    assert (mira.hp, mira.fhp, stats.focus(mira, table.rules), stats.speed(mira, table.rules)) == (3, fhp_after, 2, 3)
    assert len(hands.roll_focus(table, mira).hand.dice) == 2
    battle.next_round(table)
    assert (stats.focus(table["Mira"], table.rules), stats.speed(table["Mira"], table.rules)) == (5, 7)


def test_outside_battle_nothing_is_halved():
    table = mira_is_down(mira=hero("Mira", focus=5, speed=7))
    rescue.wake(table, table["Mira"])
    assert (stats.focus(table["Mira"], table.rules), stats.speed(table["Mira"], table.rules)) == (5, 7)


def test_going_down_loses_the_hand_and_gives_a_wound_with_no_effect_yet():
    mira = mira_is_down(mira=holding(Flux.WAVA, name="Mira", fhp=5, thp=2))["Mira"]
    assert (mira.status, mira.hand.dice, mira.fhp, mira.thp) == ("down", (), 5, 2)
    assert [(each.severity, each.kind, each.effect) for each in mira.wounds] == [("minor", "injury", None)]


def test_one_helper_gives_both_dice_and_each_may_match_another_affinity():
    mira = hero("Mira", affinities=(Flux.WAVA, Flux.LUMIR))
    table = mira_is_down(holding(Flux.LUMIR, Flux.IVRIS, Flux.WAVA), mira=mira)
    for _ in range(2):
        rescue.give(table, table["Kael"], table["Mira"], Flux.WAVA)
    assert (table["Mira"].status, table["Kael"].hand.dice) == ("ok", (Flux.IVRIS,))


def test_a_missed_roll_stands_and_outside_battle_may_be_made_again():
    table = mira_is_down(hero(focus=2), dice=[IVRIS, FENIL, WAVA, LUMIR])
    rescue.give(table, table["Kael"], table["Mira"], Flux.WAVA)
    assert (table["Kael"].hand.dice, table["Mira"].rescue.gifts) == ((Flux.IVRIS, Flux.FENIL), ())
    rescue.give(table, table["Kael"], table["Mira"], Flux.WAVA)
    assert (table["Kael"].hand.dice, len(table["Mira"].rescue.gifts)) == ((Flux.LUMIR,), 1)


def test_in_battle_there_is_one_roll_a_round_and_a_given_die_outlasts_it():
    table = mira_is_down(hero(focus=2), dice=[WAVA, IVRIS], battle=Battle())
    rescue.give(table, table["Kael"], table["Mira"], Flux.WAVA)
    with pytest.raises(Refusal, match="next round"):
        rescue.give(table, table["Kael"], table["Mira"], Flux.WAVA)
    battle.next_round(table)
    assert (table["Kael"].hand, len(table["Mira"].rescue.gifts)) == (Hand(), 1)


def test_a_second_character_of_the_same_player_gives_only_through_a_gm():
    table = mira_is_down(holding(Flux.WAVA, player=9))
    with pytest.raises(Refusal, match="another player"):
        rescue.give(table, table["Kael"], table["Mira"], Flux.WAVA)
    rescue.give(table, table["Kael"], table["Mira"], Flux.WAVA, by_gm=True)
    assert len(table["Mira"].rescue.gifts) == 1


def test_only_those_who_act_are_named_as_helpers():
    table = mira_is_down(hero(), hero("Away", away=True), hero("Down", hp=0), hero("Unfocused", focus=0))
    assert [helper.name for helper in rescue.helpers(table.party, table["Mira"])] == ["Kael"]


@pytest.mark.parametrize("change", [battle.start, battle.next_round, battle.end])
def test_hands_empty_whenever_a_battle_or_round_starts_or_ends(change):
    table = Tabletop(holding(Flux.WAVA))
    table.scene = replace(table.scene, battle=None if change is battle.start else Battle())
    change(table)
    assert table["Kael"].hand == Hand()
