"""The game's vocabulary and the purposes of dice, whose values are stored and so never change."""

import pytest

from bot.rules.purposes import OF_AN_EVENT, Purpose
from bot.rules.terms import Band, DamageType, Effect, Flux, Pool, Severity, Status, WoundKind

STORED = {
    Flux: "ivris, wava, voltik, fenil, nirum, lumir",
    Pool: "hp, fhp, thp",
    DamageType: "normal, piercing, direct",
    Status: "dead, down, exhausted, ok",
    Severity: "minor, major, severe, critical",
    WoundKind: "injury, trauma",
    Effect: "speed, max_hp, max_fhp, vulnerability, attribute, none",
    Band: "unhurt, hurt, bloodied, near_death, defeated",
    Purpose: (
        "round, pause, attack, definition, wound of, rescue of, exhaustion of, wound of a collapse of, blow of, "
        "evade of, evade of a pending attack by, healing by, test of, fall of, check of, focus of, waking of, "
        "treatment of, effect of a wound of, effect of a collapse of, damage to, healing for, max hp of, "
        "count on line, duration of, tension of, complication"
    ),
}


@pytest.mark.parametrize("kind", STORED)
def test_every_value_that_has_been_stored_is_still_there(kind):
    assert set(STORED[kind].split(", ")) <= set(kind)


def test_no_two_purposes_share_a_value():
    assert len(Purpose.__members__) == len(Purpose)


def test_a_collapse_that_moves_to_another_entry_keeps_its_rescue_and_wound():
    assert {Purpose.RESCUE, Purpose.WAKING, Purpose.COLLAPSE_WOUND, Purpose.COLLAPSE_EFFECT} <= OF_AN_EVENT
    assert not {Purpose.BLOW, Purpose.WOUND, Purpose.EFFECT} & OF_AN_EVENT


@pytest.mark.parametrize(
    ("term", "label"),
    [(Pool.HP, "HP"), (Pool.THP, "THP"), (Effect.MAX_FHP, "Max FHP"), (Band.NEAR_DEATH, "Near death")],
)
def test_a_label_is_written_as_in_the_manual(term, label):
    assert term.label == label


def test_each_flux_type_has_its_place_and_symbol():
    assert [f"{flux.position + 1} {flux.symbol} {flux.label}" for flux in Flux] == [
        "1 🔥 Ivris",
        "2 💧 Wava",
        "3 ⚡ Voltik",
        "4 🌱 Fenil",
        "5 🌑 Nirum",
        "6 🌟 Lumir",
    ]


def test_the_slots_for_wounds_rise_from_minor_to_critical():
    assert {slot: slot.position for slot in Severity} == {"minor": 0, "major": 1, "severe": 2, "critical": 3}


def test_each_type_of_damage_has_its_unit():
    assert {type: type.unit for type in DamageType} == {"normal": "DMG", "piercing": "pDMG", "direct": "dDMG"}
