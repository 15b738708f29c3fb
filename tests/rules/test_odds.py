"""Our odds, against icepool's."""

from fractions import Fraction

import icepool
import pytest
from icepool import d6, d20

from bot.rules.health import checks, rescue
from bot.rules.overrides import DEFAULT
from bot.rules.state import Rest
from bot.rules.survival import nights, rest, tension, treatment
from bot.rules.terms import Flux
from tests.rules.tabletop import Tabletop, hero, wound


def chance_of_any(face_counts, dice):
    return (dice @ face_counts).probability(">=", 1) if dice else 0


@pytest.mark.parametrize("modifier", [-12, 0, 3, 25])
@pytest.mark.parametrize("difficulty", [-5, 1, 12, 20, 21, 40])
def test_a_check(modifier, difficulty):
    table = Tabletop(hero(constitution=modifier))
    checks.check(table, table["Kael"], "con", difficulty)
    assert table.steps[0].chance == (d20 + modifier).probability(">=", difficulty)


@pytest.mark.parametrize("pool", range(6))
def test_the_pool(pool):
    assert tension.pool_chance(pool, DEFAULT) == chance_of_any(d6 == 1, max(1, pool))


@pytest.mark.parametrize("roll", ["one die", "whole pool"])
@pytest.mark.parametrize(
    ("pool", "options"),
    [(0, {}), (3, {"danger": 2}), (5, {"hours": 8, "danger": 3}), (2, {"nights": 3}), (2, {"nights": 3, "danger": 1})],
)
def test_a_rest_states_the_chance_for_the_dice_it_then_rolls(roll, pool, options):
    table = Tabletop(hero(), tension=pool, dice=[6] * 99, house_rules={"tension.roll": roll})
    camp = rest.plan(table.rules, **options)
    stated = tension.chance(nights.dice_ahead(table.party, Rest(camp=camp, day=1)), table.rules)
    rest.begin(table, camp)
    assert stated == chance_of_any(d6 == 1, len(table.dice.rolled))


@pytest.mark.parametrize("focus", [0, 1, 4, 9])
@pytest.mark.parametrize("affinities", [1, 2, 6])
def test_a_matching_die(focus, affinities):
    table = Tabletop(hero(focus=focus), hero("Mira", hp=0, affinities=tuple(Flux)[:affinities]))
    chance = rescue.chance_of_a_die(table.party, table["Kael"], table["Mira"])
    assert chance == chance_of_any(d6 <= affinities, focus)


@pytest.mark.parametrize(("severity", "help"), [("minor", 0), ("major", 0), ("severe", 4), ("critical", 12)])
def test_the_nights_until_a_wound_is_gone(severity, help):
    patient = hero(constitution=2, wounds=(wound(severity),))

    def night(left, face):
        return left - (left > 0 and face + 2 + help >= (18, 22, 26, 30)[left - 1])

    expected = icepool.mean_time_to_absorb(night, patient.wounds[0].treatments_left, d20)
    assert treatment.nights_to_expect(patient, patient.wounds[0], help, DEFAULT) == Fraction(expected)


def test_a_wound_that_is_out_of_reach_has_no_nights_to_expect():
    patient = hero(wounds=(wound("severe"),))
    assert treatment.nights_to_expect(patient, patient.wounds[0], 0, DEFAULT) is None
