"""Enemies in reserve: their groups, entering, and staying out of a battle."""

import random

import pytest

from bot.errors import Refusal
from bot.rules.combat import reserves
from bot.rules.combat.reserves import Revealed, StayedOut
from tests.rules.tabletop import Tabletop, foe, hero


def in_reserve(name, group="Cave", **fields):
    return foe(name, group=group, known=False, **fields)


def names(creatures):
    return [each.name for each in creatures]


def test_each_group_is_listed_once_however_it_was_typed():
    table = Tabletop(foe(), in_reserve("Rat"), in_reserve("Lich", "Crypt"), in_reserve("Bat", "CAVE"))
    assert [group.lower() for group in reserves.groups(table.party)] == ["cave", "crypt"]
    assert names(reserves.in_group(table.party, "cave")) == ["Rat", "Bat"]


@pytest.mark.parametrize(
    ("enemies", "group", "way_on"),
    [
        ([in_reserve("Rat"), in_reserve("Lich", "Crypt")], "Cellar", "Cave, Crypt"),
        ([foe()], "Cellar", "enemy add"),
        ([foe()], "", "enemy add"),
    ],
)
def test_an_unknown_group_is_refused_with_those_there_are_or_how_to_prepare_one(enemies, group, way_on):
    with pytest.raises(Refusal, match=f"“{group}”.*{way_on}"):
        reserves.in_group(Tabletop(*enemies).party, group)


@pytest.mark.parametrize("fields", [{}, {"group": "Cave"}, {"group": "Cave", "withdrawn": True}, {"sits_out": True}])
def test_a_revealed_enemy_is_known_and_in_play_as_hurt_as_it_was(fields):
    table = Tabletop(foe(hp=7, max_hp=30, known=False, **fields))
    reserves.reveal(table, [table["Ogre"]])
    ogre = table["Ogre"]
    assert (ogre.known, ogre.in_reserve, ogre.withdrawn, ogre.hp) == (True, False, False, 7)


def test_players_are_told_only_of_those_that_are_new_to_them():
    table = Tabletop(foe(), in_reserve("Rat"), in_reserve("Bat"), in_reserve("Lich"))
    reserves.reveal(table, [table["Ogre"], table["Rat"], table["Bat"]])
    assert names(table.party.standing_enemies) == ["Ogre", "Rat", "Bat"]
    (revealed,) = table.told(Revealed)
    assert revealed.for_players().names == table.who(revealed) == ("Rat", "Bat")


def test_revealing_only_known_enemies_is_refused():
    table = Tabletop(foe(), foe("Rat"))
    with pytest.raises(Refusal, match="Ogre, Rat already"):
        reserves.reveal(table, table.party.enemies)


@pytest.mark.parametrize(
    ("others", "entering", "names_after"),
    [
        ([in_reserve("Rat 1")], in_reserve("Rat 2"), ["Rat 2", "Rat 1"]),
        ([in_reserve("Rat")], in_reserve("Rat 2"), ["Rat 2", "Rat"]),
        ([in_reserve("Rat 10"), in_reserve("Rat 9")], in_reserve("Rat 11"), ["Rat 10", "Rat 11", "Rat 9"]),
        ([foe("Rat 1", known=False, sits_out=True)], in_reserve("Rat 2"), ["Rat 2", "Rat 1"]),
        ([in_reserve("Rat 1")], foe("Rat 2", known=False), ["Rat 2", "Rat 1"]),
        ([in_reserve("Rat 2")], in_reserve("Rat 1"), ["Rat 2", "Rat 1"]),
        ([in_reserve("Rat")], in_reserve("Rat 1"), ["Rat", "Rat 1"]),
        ([in_reserve("Bat 1")], in_reserve("Rat 2"), ["Bat 1", "Rat 2"]),
        ([foe("Rat 1")], in_reserve("Rat 2"), ["Rat 1", "Rat 2"]),
        ([in_reserve("Rat 1", withdrawn=True)], in_reserve("Rat 2"), ["Rat 1", "Rat 2"]),
        ([in_reserve("Rat 1")], in_reserve("Rat 2", withdrawn=True), ["Rat 1", "Rat 2"]),
        ([in_reserve("Rat 1")], foe("Rat 2"), ["Rat 1", "Rat 2"]),
    ],
)
def test_an_unseen_enemy_that_enters_takes_the_lowest_number_among_the_unseen_of_its_kind(
    others, entering, names_after
):
    table = Tabletop(*others, entering)
    entered = reserves.enter(table, [table[entering.name]])
    assert names(table.party.enemies) == names_after
    assert names(entered) == names_after[-1:]


@pytest.mark.parametrize("seed", range(10))
def test_in_whatever_order_groups_enter_players_see_numbers_with_no_gap(seed):
    rng = random.Random(seed)
    table = Tabletop(*(in_reserve(f"Rat {number}", rng.choice("ABC"), hp=number) for number in range(1, 9)))
    groups = reserves.groups(table.party)
    for group in rng.sample(groups, len(groups)):
        reserves.reveal(table, reserves.in_group(table.party, group))
        seen = sorted(names(table.party.standing_enemies))
        assert seen == [f"Rat {number}" for number in range(1, len(seen) + 1)]
    assert sorted(name for step in table.told(Revealed) for name in step.names) == seen
    assert [each.hp for each in table.party.standing_enemies] == [1, 2, 3, 4, 5, 6, 7, 8]


def test_those_kept_out_are_in_reserve_and_only_gms_hear_who_they_are():
    table = Tabletop(foe(), foe("Assassin", known=False), foe("Rat", hp=0))
    reserves.keep_out(table, table.party.enemies)
    assert [(each.in_reserve, each.known) for each in table.party.enemies] == [(True, False)] * 3
    (stayed_out,) = table.told(StayedOut)
    assert (stayed_out.names, stayed_out.for_players()) == (("Ogre", "Assassin"), None)


def test_nothing_is_told_when_only_the_defeated_are_kept_out():
    table = Tabletop(foe(hp=0))
    reserves.keep_out(table, table.party.enemies)
    assert (table["Ogre"].in_reserve, table.steps) == (True, [])


def test_those_let_back_are_as_they_were_and_groups_stay_in_reserve():
    table = Tabletop(foe(), foe("Assassin", known=False), in_reserve("Lich", withdrawn=True))
    before = table.party
    reserves.keep_out(table, [table["Ogre"], table["Assassin"]])
    reserves.let_back(table)
    assert table.party == before


@pytest.mark.parametrize(
    ("creature", "is_unmet"),
    [
        (in_reserve("Rat"), True),
        (foe(known=False, sits_out=True), True),
        (in_reserve("Rat", withdrawn=True), False),
        (foe(), False),
        (hero(sits_out=True), False),
    ],
)
def test_an_enemy_is_unmet_while_it_is_in_reserve_and_has_never_been_seen(creature, is_unmet):
    assert reserves.is_unmet(creature) is is_unmet
