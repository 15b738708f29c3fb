"""What the table waits for, and on whom."""

from dataclasses import replace

import pytest

from bot.rules.combat import battle, pending_attacks
from bot.rules.health import rescue
from bot.rules.state import Battle, Blow, Camp, Exhaustion, Hand, Rescue, Rest, Skill
from bot.rules.table import waiting
from bot.rules.table.waiting import Wait
from bot.rules.terms import Flux
from tests.rules.tabletop import Tabletop, flat, foe, hero, wound

DOWN = hero("Mira", hp=0, rescue=Rescue(), player=2)
EXHAUSTED = hero("Mira", exhaustion=Exhaustion(), player=2)
PAUSED = Rest(camp=Camp(hours=9), day=1)
SALTS = Skill(name="Salts", wakes=True, count=1)
ROUSE = Skill(name="Rouse", wakes=True, cost=(Flux.WAVA,))
NO_MATCH = Hand(dice=(Flux.IVRIS,), rolled=True)
GM = "the GM"


def kael(**fields):
    return hero(**{"player": 1} | fields)


def awaited(table, kind):
    """Whom the one wait of a kind is on."""
    (wait,) = [each for each in waiting.waits(table.party) if each.kind == kind]
    return [each.name for each in wait.characters] + [GM] * wait.gm


def kinds(table):
    return [wait.kind for wait in waiting.waits(table.party)]


def keys(table):
    return [wait.key for wait in waiting.waits(table.party)]


def leave_pending(table):
    blow = Blow(table["Kael"].reference, Skill(dice="5"), flat(5))
    pending_attacks.leave_pending(table, [blow], [table["Ogre"]])


@pytest.mark.parametrize(
    "character",
    [
        kael(),
        kael(attempts=1),
        kael(wounds=(wound("minor"),)),
        kael(wounds=(wound("minor"),), attempts=1, away=True),
        replace(DOWN, away=True),
        replace(DOWN, dead=True),
        replace(EXHAUSTED, away=True),
        replace(EXHAUSTED, exhaustion=Exhaustion(cared_for=True)),
    ],
)
def test_nothing_waits_for_someone_who_needs_nothing_or_is_not_there(character):
    assert kinds(Tabletop(character, foe())) == []


@pytest.mark.parametrize(
    ("helper", "with_no_battle", "in_battle"),
    [
        (kael(), ["Kael"], ["Kael"]),
        (kael(player=None), ["Kael", GM], ["Kael"]),
        (kael(player=2), [GM], []),
        (kael(npc=True), [GM], []),
        (kael(away=True), [GM], []),
        (kael(hp=0), [GM], []),
        (kael(focus=0), [GM], []),
        (kael(focus=0, knows=(SALTS,)), ["Kael"], ["Kael"]),
        (kael(focus=0, knows=(SALTS,), npc=True), [GM], []),
    ],
)
def test_a_rescue_waits_on_those_who_can_help_or_else_outside_battle_on_the_gm(helper, with_no_battle, in_battle):
    assert awaited(Tabletop(helper, DOWN), "rescue") == with_no_battle
    assert awaited(Tabletop(helper, DOWN, battle=Battle()), "rescue") == in_battle


@pytest.mark.parametrize(
    ("helper", "names"),
    [
        (kael(hand=Hand(dice=(Flux.FENIL,), rolled=True)), ["Kael"]),
        (kael(hand=NO_MATCH), []),
        (kael(hand=NO_MATCH, knows=(SALTS,)), ["Kael"]),
        (kael(sits_out=True, knows=(SALTS,)), []),
    ],
)
def test_in_battle_a_rescue_waits_only_on_fighters_who_can_still_help_in_this_round(helper, names):
    assert awaited(Tabletop(helper, DOWN, battle=Battle()), "rescue") == names


@pytest.mark.parametrize(
    ("fields", "can_wake"),
    [
        ({"knows": (SALTS,)}, True),
        ({"knows": (replace(SALTS, count=0),)}, False),
        ({"knows": (Skill(name="Mend", heal="4"),)}, False),
        ({"knows": (ROUSE,)}, True),
        ({"knows": (ROUSE,), "hand": Hand(dice=(Flux.WAVA,), rolled=True)}, True),
        ({"knows": (ROUSE,), "hand": NO_MATCH}, False),
        ({"knows": (SALTS,), "hp": 0}, False),
        ({"knows": (SALTS,), "exhaustion": Exhaustion()}, False),
        ({"knows": (SALTS,), "hp": 0, "dead": True}, False),
    ],
)
def test_a_waker_is_ok_and_can_pay_for_a_skill_or_item_that_wakes(fields, can_wake):
    party = Tabletop(kael(**fields), battle=Battle()).party
    assert [each.name for each in waiting.wakers(party)] == ["Kael"] * can_wake


@pytest.mark.parametrize(
    ("carer", "names"),
    [
        (kael(), ["Kael"]),
        (kael(player=None), ["Kael", GM]),
        (kael(npc=True), [GM]),
        (kael(away=True), [GM]),
        (kael(hp=0), [GM]),
    ],
)
def test_care_waits_on_companions_and_on_the_gm_if_no_player_can_give_it(carer, names):
    assert awaited(Tabletop(carer, EXHAUSTED), "care") == names


@pytest.mark.parametrize(
    ("creatures", "names"),
    [
        ([kael(), hero("Mira", player=2), foe()], ["Kael", "Mira"]),
        ([kael(), hero("Mira"), foe()], ["Kael", "Mira"]),
        ([kael(hand=Hand(done=True)), hero("Mira"), foe()], ["Mira", GM]),
        ([kael(hand=Hand(done=True)), hero("Pip", npc=True), foe()], [GM]),
        ([kael(), foe(hp=0)], [GM]),
    ],
)
def test_a_round_waits_on_those_who_are_not_done_and_on_the_gm_once_no_player_is_left(creatures, names):
    assert awaited(Tabletop(*creatures, battle=Battle()), "round") == names


def test_a_pending_attack_waits_on_the_gm_and_in_battle_is_part_of_the_round():
    table = Tabletop(kael(), foe())
    leave_pending(table)
    assert awaited(table, "pending") == [GM]
    battle.start(table)
    assert kinds(table) == ["round"]


@pytest.mark.parametrize(("battle", "names"), [(None, [GM]), (Battle(), [])])
def test_a_paused_rest_waits_on_the_gm_once_no_battle_prevents_it(battle, names):
    assert awaited(Tabletop(kael(), rest=PAUSED, battle=battle), "rest") == names


@pytest.mark.parametrize(
    ("severity", "fields", "battle", "names"),
    [
        ("minor", {}, None, ["Kael"]),
        ("minor", {}, Battle(), []),
        ("minor", {"hp": 0}, None, []),
        ("minor", {"npc": True}, None, []),
        ("major", {"help_on_hand": 1}, None, []),
        ("major", {"help_on_hand": 2}, None, ["Kael"]),
    ],
)
def test_a_treatment_waits_on_its_patient_while_it_may_be_made_and_could_succeed(severity, fields, battle, names):
    table = Tabletop(kael(wounds=(wound(severity),), attempts=1, **fields), battle=battle)
    assert awaited(table, "treatment") == names


def test_each_wait_names_its_patient_and_has_a_key_of_its_own():
    wounded = [hero(name, wounds=(wound("minor"),), attempts=1) for name in ("Oren", "Pip")]
    table = Tabletop(DOWN, replace(EXHAUSTED, name="Vex"), *wounded, battle=Battle(), rest=PAUSED)
    assert [(wait.kind, wait.patient and wait.patient.name) for wait in waiting.waits(table.party)] == [
        ("rescue", "Mira"),
        ("care", "Vex"),
        ("round", None),
        ("rest", None),
        ("treatment", "Oren"),
        ("treatment", "Pip"),
    ]
    assert len(set(keys(table))) == 6


def test_a_round_keeps_its_key_until_the_next_begins():
    table = Tabletop(kael())
    battle.start(table)
    first = keys(table)
    battle.finish(table, table["Kael"])
    assert keys(table) == first
    battle.next_round(table)
    assert keys(table) != first


def test_a_rescue_keeps_its_key_through_a_die_and_a_second_collapse_has_another():
    table = Tabletop(kael(hand=Hand(dice=(Flux.FENIL,))), hero("Mira"))
    rescue.go_down(table, table["Mira"])
    first = keys(table)
    rescue.give(table, table["Kael"], table["Mira"], Flux.FENIL)
    assert keys(table) == first
    rescue.wake(table, table["Mira"])
    rescue.go_down(table, table["Mira"])
    assert kinds(table) == ["rescue"]
    assert keys(table) != first


def test_pending_attacks_are_one_wait_that_dates_from_the_oldest():
    table = Tabletop(kael(), foe())
    leave_pending(table)
    first = keys(table)
    leave_pending(table)
    assert keys(table) == first
    pending_attacks.dismiss(table, table.party.pending[0])
    assert kinds(table) == ["pending"]
    assert keys(table) != first


@pytest.mark.parametrize(("characters", "gm", "active"), [((), False, False), ((), True, True), ((DOWN,), False, True)])
def test_a_wait_is_active_while_it_is_on_anybody(characters, gm, active):
    assert Wait("round", "round:1", characters, gm).active is active
