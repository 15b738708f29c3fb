"""Focus rolls, and the hands of Flux Dice that they give."""

import random
from collections import Counter

import pytest

from bot.errors import Refusal
from bot.rules.combat import battle
from bot.rules.health import hands
from bot.rules.health.hands import FocusRolled, Spent
from bot.rules.state import Battle, Exhaustion, Hand
from bot.rules.terms import Flux
from tests.rules.tabletop import Tabletop, hero

IVRIS, WAVA, VOLTIK, FENIL, NIRUM, LUMIR = Flux


def holding(*dice, **fields):
    return hero(hand=Hand(dice=dice), **fields)


def roll(table):
    hands.roll_focus(table, table["Kael"])
    return table["Kael"].hand.dice


def spend(table, *dice):
    hands.spend(table, table["Kael"], dice)
    return table["Kael"].hand.dice


def test_a_focus_roll_throws_one_flux_die_for_each_point_of_focus():
    table = Tabletop(hero(focus=6), dice=[1, 2, 3, 4, 5, 6])
    assert roll(table) == (IVRIS, WAVA, VOLTIK, FENIL, NIRUM, LUMIR)
    assert table.dice.rolled == [6] * 6
    assert table.told(FocusRolled)[0].dice == (IVRIS, WAVA, VOLTIK, FENIL, NIRUM, LUMIR)


def test_house_rules_set_the_faces_of_the_flux_die():
    faces = ["lumir", "nirum", "fenil", "voltik", "wava", "ivris"]
    assert roll(Tabletop(hero(focus=2), dice=[1, 5], house_rules={"flux.faces": faces})) == (LUMIR, WAVA)


def test_someone_just_woken_throws_half_their_focus():
    table = Tabletop(hero(focus=5, hand=Hand(just_woken=True)), battle=Battle())
    assert len(roll(table)) == 2
    assert table.told(FocusRolled)[0].just_woken


def test_a_battle_allows_one_roll_a_round():
    table = Tabletop(hero(), battle=Battle())
    assert hands.may_roll(table.party, table["Kael"])
    roll(table)
    assert not hands.may_roll(table.party, table["Kael"])
    with pytest.raises(Refusal, match="next round"):
        roll(table)


def test_with_no_battle_on_each_roll_gives_up_the_hand_before():
    table = Tabletop(hero(focus=2), dice=[1, 2, 3, 4])
    assert roll(table) == (IVRIS, WAVA)
    assert roll(table) == (VOLTIK, FENIL)
    assert not table["Kael"].hand.rolled


def test_rolling_brings_a_character_into_the_fight():
    table = Tabletop(hero(sits_out=True), battle=Battle())
    roll(table)
    assert not table["Kael"].sits_out


@pytest.mark.parametrize(
    ("change", "fight"), [(battle.start, None), (battle.next_round, Battle()), (battle.end, Battle())]
)
def test_hands_empty_whenever_a_battle_or_round_starts_or_ends(change, fight):
    table = Tabletop(hero(), battle=fight)
    roll(table)
    change(table)
    assert table["Kael"].hand == Hand()


@pytest.mark.parametrize(
    ("sheet", "house_rules", "reason"),
    [
        ({"hp": 0}, {}, "is down"),
        ({"exhaustion": Exhaustion()}, {}, "is exhausted"),
        ({"hp": 0, "dead": True}, {}, "is dead"),
        ({}, {"flux.dice": "declared"}, "roll your own"),
    ],
)
def test_only_someone_who_is_ok_rolls_or_spends_and_only_tracked_dice(sheet, house_rules, reason):
    table = Tabletop(holding(WAVA, **sheet), house_rules=house_rules)
    with pytest.raises(Refusal, match=reason):
        roll(table)
    with pytest.raises(Refusal, match=reason):
        spend(table, WAVA)


@pytest.mark.parametrize(("fight", "remembered"), [(None, ()), (Battle(), (WAVA, LUMIR, IVRIS))])
def test_spent_dice_leave_the_hand_and_only_a_battle_remembers_them(fight, remembered):
    table = Tabletop(holding(WAVA, IVRIS, WAVA, LUMIR), battle=fight)
    assert spend(table, WAVA, LUMIR) == (IVRIS, WAVA)
    assert spend(table, IVRIS) == (WAVA,)
    assert table["Kael"].hand.spent == remembered
    assert (table.told(Spent)[1].dice, table.told(Spent)[1].left) == ((IVRIS,), (WAVA,))


@pytest.mark.parametrize(
    ("held", "wanted", "reason"),
    [((), [WAVA], "no dice"), ((WAVA,), [WAVA, WAVA], "1 Wava"), ((WAVA, WAVA), [WAVA, IVRIS], "2 Wava")],
)
def test_dice_that_are_not_held_cannot_be_spent(held, wanted, reason):
    table = Tabletop(holding(*held))
    with pytest.raises(Refusal, match=reason):
        spend(table, *wanted)
    assert table["Kael"].hand.dice == held


@pytest.mark.parametrize("rolled", [False, True])
def test_that_refusal_offers_a_roll_only_to_someone_who_has_one_left(rolled):
    with pytest.raises(Refusal) as refusal:
        spend(Tabletop(hero(hand=Hand(rolled=rolled)), battle=Battle()), WAVA)
    assert ("/flux roll" in str(refusal.value)) != rolled


def test_every_die_rolled_in_a_round_is_either_held_or_spent():
    chance = random.Random(5)
    for seed in range(30):
        table = Tabletop(hero(focus=chance.randint(1, 8)), battle=Battle(), seed=seed)
        rolled = roll(table)
        paid = chance.sample(rolled, chance.randint(1, len(rolled)))
        hand = hands.take(table, table["Kael"], paid).hand
        assert (Counter([*hand.dice, *paid]), hand.spent) == (Counter(rolled), tuple(paid)), seed
