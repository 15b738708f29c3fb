from fractions import Fraction

import pytest

from bot.errors import Refusal
from bot.rules import damage, death, healing, stats
from bot.rules.overrides import DEFAULT
from bot.rules.play import Skipped
from bot.rules.state import Armor, Enemy
from bot.rules.terms import DamageType, Effect, Flux, Pool
from tests.rules.tabletop import Tabletop, flat, hero, wound

NORMAL, PIERCING, DIRECT = DamageType
IVRIS, WAVA, VOLTIK, FENIL, NIRUM, LUMIR = Flux
WEAK_TO_LUMIR = wound("minor", Effect.VULNERABILITY, "lumir")


@pytest.mark.parametrize(
    ("amount", "type", "flux", "sheet", "thp_fhp_hp"),
    [
        (12, NORMAL, None, {}, (0, 0, 18)),
        (2, NORMAL, None, {}, (3, 5, 20)),
        (12, PIERCING, None, {}, (0, 0, 16)),
        (12, DIRECT, None, {}, (3, 5, 8)),
        (20, DIRECT, None, {}, (3, 5, 0)),
        (9, NORMAL, IVRIS, {}, (0, 0, 12)),
        (9, NORMAL, LUMIR, {}, (1, 5, 20)),
        (7, PIERCING, LUMIR, {"wounds": (WEAK_TO_LUMIR,)}, (0, 3, 20)),
        (7, PIERCING, WAVA, {"wounds": (WEAK_TO_LUMIR,)}, (0, 1, 20)),
        (9, NORMAL, IVRIS, {"armor": Armor(4, WAVA)}, (0, 0, 20)),
        (9, NORMAL, IVRIS, {"armor": Armor(5, NIRUM)}, (0, 0, 14)),
        (9, NORMAL, IVRIS, {"armor": Armor(4)}, (0, 0, 16)),
        (9, NORMAL, None, {"armor": Armor(4, WAVA)}, (0, 5, 20)),
        (9, PIERCING, None, {"armor": Armor(4)}, (0, 0, 19)),
        (3, DIRECT, IVRIS, {"affinities": (FENIL, NIRUM)}, (3, 5, 8)),
        (7, DIRECT, IVRIS, {"affinities": (WAVA, FENIL)}, (3, 5, 13)),
        (-3, DIRECT, None, {}, (3, 5, 20)),
        (500, NORMAL, None, {}, (0, 0, 0)),
    ],
)
def test_a_hit_on_20_hp_5_fhp_3_thp_and_2_defense(amount, type, flux, sheet, thp_fhp_hp):
    table = Tabletop(hero(fhp=5, thp=3, defense=2, **sheet))
    damage.hit(table, table["Kael"], flat(amount), type, flux)
    assert table.pools() == thp_fhp_hp
    assert (table["Kael"].status == "down") == (thp_fhp_hp[2] == 0)


@pytest.mark.parametrize(
    ("attack", "doubled", "even"),
    [
        (IVRIS, {FENIL, NIRUM}, VOLTIK),
        (WAVA, {IVRIS, LUMIR}, FENIL),
        (VOLTIK, {WAVA, NIRUM}, IVRIS),
        (FENIL, {VOLTIK, LUMIR}, WAVA),
        (NIRUM, {WAVA, FENIL}, LUMIR),
        (LUMIR, {IVRIS, VOLTIK}, NIRUM),
    ],
)
def test_each_type_is_strong_against_two_even_with_one_and_weak_against_the_rest(attack, doubled, even):
    for target in Flux:
        expected = 2 if target in doubled else 1 if target is even else Fraction(1, 2)
        assert DEFAULT.flux.multiplier(attack, target) == expected


def test_a_hit_on_someone_down_drains_pools_and_adds_no_wound():
    table = Tabletop(hero(fhp=5))
    damage.hit(table, table["Kael"], flat(20), DIRECT)
    rescue = table["Kael"].rescue
    damage.hit(table, table["Kael"], flat(9), NORMAL)
    assert (table.pools(), len(table["Kael"].wounds), table["Kael"].rescue) == ((0, 0, 0), 1, rescue)


@pytest.mark.parametrize(
    ("pool", "amount", "thp_fhp_hp"),
    [
        (Pool.HP, 4, (3, 2, 14)),
        (Pool.HP, 99, (3, 2, 20)),
        (Pool.HP, None, (3, 2, 20)),
        (Pool.HP, -4, (3, 2, 10)),
        (Pool.FHP, 99, (3, 5, 10)),
        (Pool.THP, 2, (3, 2, 10)),
        (Pool.THP, 7, (7, 2, 10)),
    ],
)
def test_healing_10_hp_2_fhp_and_3_thp(pool, amount, thp_fhp_hp):
    table = Tabletop(hero(hp=10, fhp=2, max_fhp=5, thp=3))
    healing.heal(table, [table["Kael"]], pool, None if amount is None else flat(amount))
    assert table.pools() == thp_fhp_hp


@pytest.mark.parametrize("pool", Pool)
def test_healing_skips_the_downed_and_the_dead_and_reaches_the_others(pool):
    table = Tabletop(hero(hp=5, max_fhp=5), hero("Mira", hp=0, max_fhp=5), hero("Oren", hp=0, dead=True))
    healing.heal(table, table.party.characters, pool, flat(3))
    assert (sum(table.pools()), table.pools("Mira"), table.pools("Oren")) == (8, (0, 0, 0), (0, 0, 0))
    assert len(table.told(Skipped)) == 2
    with pytest.raises(Refusal, match="is down"):
        healing.heal(table, [table["Mira"]], pool, flat(3))


def test_the_dead_stay_as_they_are_until_revived_with_wounds_and_no_fatigue():
    table = Tabletop(hero(wounds=(wound("major"),), without_food=True, hungry_minutes=5000))
    death.kill(table, table["Kael"])
    with pytest.raises(Refusal, match="is dead"):
        damage.deal(table, [table["Kael"]], flat(3), NORMAL, None)
    death.revive(table, table["Kael"])
    kael = table["Kael"]
    assert (kael.hp, len(kael.wounds), stats.fatigue(kael, DEFAULT), kael.without_food) == (1, 1, 0, False)


@pytest.mark.parametrize(
    ("hp", "band"),
    [(20, "Unhurt"), (19, "Hurt"), (11, "Hurt"), (10, "Bloodied"), (6, "Bloodied"), (5, "Near death"), (0, "Defeated")],
)
def test_the_band_of_an_enemy_with_20_hp(hp, band):
    assert stats.band(Enemy(name="Ogre", hp=hp, max_hp=20), DEFAULT).label == band
