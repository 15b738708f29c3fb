"""Filling a pool, and what players learn of it."""

import random

import pytest

from bot import dice
from bot.errors import Refusal
from bot.rules import healing
from bot.rules.healing import Healed, Mended
from bot.rules.play import Skipped
from bot.rules.state import Exhaustion
from bot.rules.terms import Effect, Pool
from tests.rules.tabletop import Tabletop, flat, foe, hero, wound

HP, FHP, THP = Pool
FULL = None


def after_healing(target, pool, amount, **options):
    table = Tabletop(target)
    healing.heal(table, [table[target.name]], pool, FULL if amount is FULL else flat(amount), **options)
    return table


@pytest.mark.parametrize(
    ("pool", "amount", "thp_fhp_hp"),
    [
        (HP, 4, (3, 2, 14)),
        (HP, 10, (3, 2, 20)),
        (HP, 11, (3, 2, 20)),
        (HP, FULL, (3, 2, 20)),
        (HP, 0, (3, 2, 10)),
        (HP, -4, (3, 2, 10)),
        (FHP, 2, (3, 4, 10)),
        (FHP, 99, (3, 5, 10)),
        (FHP, FULL, (3, 5, 10)),
        (FHP, -1, (3, 2, 10)),
        (THP, 2, (3, 2, 10)),
        (THP, 3, (3, 2, 10)),
        (THP, 99, (99, 2, 10)),
    ],
)
def test_healing_10_of_20_hp_2_of_5_fhp_and_3_thp(pool, amount, thp_fhp_hp):
    assert after_healing(hero(hp=10, fhp=2, max_fhp=5, thp=3), pool, amount).pools() == thp_fhp_hp


@pytest.mark.parametrize(("pool", "thp_fhp_hp"), [(HP, (0, 0, 15)), (FHP, (0, 9, 5))])
def test_healing_stops_at_a_lowered_maximum(pool, thp_fhp_hp):
    wounds = wound("minor", Effect.MAX_FHP), wound("major", Effect.MAX_HP)
    assert after_healing(hero(hp=5, max_fhp=10, wounds=wounds), pool, FULL).pools() == thp_fhp_hp


@pytest.mark.parametrize(("pool", "amount", "age"), [(FHP, 1, 0), (FHP, FULL, 0), (FHP, 0, 600), (HP, 1, 600)])
def test_a_refill_of_at_least_1_restarts_the_day_of_fhp_even_at_full(pool, amount, age):
    assert after_healing(hero(fhp=5, fhp_age_minutes=600), pool, amount)["Kael"].fhp_age_minutes == age


def test_the_exhausted_can_be_healed_and_do_not_wake():
    kael = after_healing(hero(hp=5, exhaustion=Exhaustion()), HP, 3)["Kael"]
    assert (kael.hp, kael.status) == (8, "exhausted")


@pytest.mark.parametrize("pool", Pool)
def test_healing_passes_over_the_downed_and_the_dead_and_reaches_the_others(pool):
    table = Tabletop(hero(hp=5, max_fhp=5), hero("Mira", hp=0, max_fhp=5), hero("Oren", hp=0, max_fhp=5, dead=True))
    healing.heal(table, table.party.characters, pool, flat(3))
    assert (sum(table.pools()), table.pools("Mira"), table.pools("Oren")) == (8, (0, 0, 0), (0, 0, 0))
    assert len(table.told(Skipped)) == 2


@pytest.mark.parametrize(
    ("target", "pool", "amount", "reason"),
    [
        (hero(hp=0), HP, 3, "is down"),
        (hero(hp=0), HP, FULL, "is down"),
        (hero(hp=0, dead=True), HP, 3, "is dead"),
        (foe(hp=0), HP, 3, "defeated"),
        (hero(), THP, FULL, "no maximum"),
        (hero(), HP, 1_000_001, "Healing must be"),
    ],
)
def test_when_healing_is_refused(target, pool, amount, reason):
    with pytest.raises(Refusal, match=reason):
        after_healing(target, pool, amount)


def test_one_roll_serves_all_targets():
    table = Tabletop(hero(hp=5), hero("Mira", hp=10), dice=[3, 4])
    healing.heal(table, table.party.characters, HP, dice.parse("2d4").roll(table.roll))
    assert (table["Kael"].hp, table["Mira"].hp) == (12, 17)
    assert [len(step.rolled.throws) for step in table.told(Healed)] == [1, 0]


@pytest.mark.parametrize(("hp", "after"), [(5, 8), (20, 20)])
def test_players_see_all_of_a_characters_healing(hp, after):
    (healed,) = after_healing(hero(hp=hp), HP, 3, source="Balm").told(Healed)
    assert (healed.pool, healed.before.hp, healed.after.hp, healed.source) == (HP, hp, after, "Balm")
    assert healed.for_players() is healed


@pytest.mark.parametrize(
    ("hp", "source", "after", "band"), [(10, "", 16, "hurt"), (5, "Balm", 11, "bloodied"), (30, "", 30, "unhurt")]
)
def test_of_an_enemys_healing_players_see_only_its_band(hp, source, after, band):
    table = after_healing(foe(hp=hp, max_hp=30), HP, 6, source=source)
    seen = table.told(Healed)[0].for_players()
    assert table["Ogre"].hp == after
    assert isinstance(seen, Mended)
    assert (seen.name, seen.band, seen.pool, seen.source) == ("Ogre", band, HP, source)


def test_players_do_not_see_a_condition_that_heals_an_enemy_of_nothing():
    assert after_healing(foe(), HP, 6, source="Balm").told(Healed)[0].for_players() is None


def test_a_hidden_enemy_is_healed_unseen():
    table = after_healing(foe(max_fhp=9, known=False), FHP, 6)
    assert (table["Ogre"].fhp, table["Ogre"].known) == (6, False)
    assert table.told(Healed)[0].for_players() is None


def test_healing_lowers_nothing_overfills_nothing_and_touches_one_pool():
    chance = random.Random(7)
    for _ in range(100):
        kael = hero(hp=chance.randint(1, 20), fhp=chance.randint(0, 8), max_fhp=8, thp=chance.randint(0, 5))
        pool = chance.choice(list(Pool))
        healed = after_healing(kael, pool, chance.randint(-5, 25))["Kael"]
        assert getattr(healed, pool) >= getattr(kael, pool), (kael, pool)
        assert all(getattr(healed, other) == getattr(kael, other) for other in Pool if other is not pool), (kael, pool)
        assert healed.hp <= 20 and healed.fhp <= 8, (kael, pool)
