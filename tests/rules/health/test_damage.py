"""A hit: its multipliers, what stops it, the pools that it drains, and what players learn of it."""

import random
from fractions import Fraction

import pytest

from bot import dice
from bot.errors import Refusal
from bot.rules.health import damage, falls
from bot.rules.health.damage import EvadeRoll, Hit, Source, Struck
from bot.rules.play import Skipped
from bot.rules.state import Armor, Condition
from bot.rules.terms import DamageType, Effect, Flux
from tests.rules.tabletop import Tabletop, flat, foe, hero, wound

NORMAL, PIERCING, DIRECT = DamageType
IVRIS, WAVA, VOLTIK, FENIL, NIRUM, LUMIR = Flux
WEAK_TO_LUMIR = wound("minor", Effect.VULNERABILITY, "lumir")
WARD = Condition(name="Ward", defense=3)
NO_EFFECTIVENESS = {"flux.effectiveness": False}


def after_a_hit(target, amount, type=NORMAL, flux=None, *, house_rules=None, **options):
    table = Tabletop(target, house_rules=house_rules)
    damage.hit(table, table[target.name], flat(amount), type, flux, **options)
    return table


def the_hit(table):
    (hit,) = table.told(Hit)
    return hit


@pytest.mark.parametrize(
    ("amount", "type", "flux", "sheet", "thp_fhp_hp"),
    [
        (1, NORMAL, None, {}, (3, 5, 20)),
        (2, NORMAL, None, {}, (3, 5, 20)),
        (3, NORMAL, None, {}, (2, 5, 20)),
        (6, NORMAL, None, {}, (0, 4, 20)),
        (12, NORMAL, None, {}, (0, 0, 18)),
        (29, NORMAL, None, {}, (0, 0, 1)),
        (500, NORMAL, None, {}, (0, 0, 0)),
        (12, PIERCING, None, {}, (0, 0, 16)),
        (12, DIRECT, None, {}, (3, 5, 8)),
        (20, DIRECT, None, {}, (3, 5, 0)),
        (21, DIRECT, None, {}, (3, 5, 0)),
        (-3, DIRECT, None, {}, (3, 5, 20)),
        (9, NORMAL, IVRIS, {}, (0, 0, 12)),
        (9, NORMAL, LUMIR, {}, (1, 5, 20)),
        (3, DIRECT, IVRIS, {"affinities": (FENIL, NIRUM)}, (3, 5, 8)),
        (7, DIRECT, IVRIS, {"affinities": (WAVA, FENIL)}, (3, 5, 13)),
        (7, PIERCING, LUMIR, {"wounds": (WEAK_TO_LUMIR,)}, (0, 3, 20)),
        (7, PIERCING, WAVA, {"wounds": (WEAK_TO_LUMIR,)}, (0, 1, 20)),
        (7, PIERCING, None, {"wounds": (WEAK_TO_LUMIR,)}, (0, 1, 20)),
        (9, NORMAL, IVRIS, {"armor": Armor(4, WAVA)}, (0, 0, 20)),
        (9, NORMAL, IVRIS, {"armor": Armor(5, NIRUM)}, (0, 0, 14)),
        (9, NORMAL, IVRIS, {"armor": Armor(4)}, (0, 0, 16)),
        (9, NORMAL, None, {"armor": Armor(4, WAVA)}, (0, 5, 20)),
        (9, PIERCING, None, {"armor": Armor(4)}, (0, 0, 19)),
        (9, DIRECT, None, {"armor": Armor(4)}, (3, 5, 11)),
        (9, NORMAL, None, {"conditions": (WARD,)}, (0, 4, 20)),
        (9, PIERCING, None, {"conditions": (WARD,)}, (0, 0, 19)),
    ],
)
def test_a_hit_on_20_hp_5_fhp_3_thp_and_2_defense(amount, type, flux, sheet, thp_fhp_hp):
    table = after_a_hit(hero(fhp=5, thp=3, defense=2, **sheet), amount, type, flux)
    assert table.pools() == thp_fhp_hp
    assert len(table["Kael"].wounds) == len(sheet.get("wounds", ())) + (thp_fhp_hp[2] == 0)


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
    left = {affinity: after_a_hit(hero(affinities=(affinity,)), 4, flux=attack)["Kael"].hp for affinity in Flux}
    assert left == dict.fromkeys(Flux, 18) | dict.fromkeys(doubled, 12) | {even: 16}


@pytest.mark.parametrize(
    ("sheet", "half", "taken"),
    [
        ({}, False, 16),
        ({}, True, 7),
        ({"resist": (IVRIS,)}, False, 7),
        ({"resist": (IVRIS,)}, True, 2),
        ({"immune": (IVRIS,)}, False, 0),
        ({"resist": (WAVA,), "immune": (LUMIR,)}, False, 16),
    ],
)
def test_9_ivris_against_fenil_with_defense_2(sheet, half, taken):
    assert after_a_hit(hero(defense=2, **sheet), 9, flux=IVRIS, half=half)["Kael"].hp == 20 - taken


def test_typed_armor_stops_all_of_a_type_that_is_times_zero_against_it():
    house_rules = {"flux.table.ivris": [1, 0, 1, 1, 1, 1]}
    table = after_a_hit(hero(armor=Armor(1, WAVA)), 9, flux=IVRIS, house_rules=house_rules)
    assert (table["Kael"].hp, the_hit(table).stopped_by_armor) == (20, 9)


def test_without_effectiveness_neither_affinities_nor_typed_armor_react():
    table = after_a_hit(hero(armor=Armor(4, WAVA)), 9, flux=IVRIS, house_rules=NO_EFFECTIVENESS)
    assert (table["Kael"].hp, the_hit(table).effectiveness) == (15, None)


@pytest.mark.parametrize(
    ("sheet", "flux", "house_rules", "effectiveness"),
    [
        ({"affinities": (FENIL,)}, None, {}, None),
        ({}, IVRIS, {}, "1"),
        ({"affinities": (FENIL, NIRUM)}, IVRIS, {}, "4"),
        ({"affinities": (WAVA,), "resist": (IVRIS,)}, IVRIS, {}, "1/4"),
        ({"immune": (IVRIS,)}, IVRIS, NO_EFFECTIVENESS, "0"),
    ],
)
def test_players_learn_how_effective_their_flux_was(sheet, flux, house_rules, effectiveness):
    table = after_a_hit(foe(**sheet), 4, flux=flux, half=True, house_rules=house_rules)
    assert the_hit(table).for_players().effectiveness == effectiveness


def test_a_hit_tells_its_working():
    weak = wound("major", Effect.VULNERABILITY, "ivris")
    kael = hero(thp=1, defense=2, armor=Armor(2, WAVA), resist=(IVRIS,), wounds=(weak,), conditions=(WARD,))
    source = Source(attacker="Ogre")
    table = after_a_hit(kael, 13, flux=IVRIS, half=True, source=source, failed_evade=EvadeRoll(20, 9, 5))
    hit = the_hit(table)
    assert table.pools() == (0, 0, 17)
    assert [(Fraction(each.factor), each.affinity or each.reason) for each in hit.multipliers] == [
        (2, FENIL),
        (0.5, "resistance"),
        (2, "wound"),
        (0.5, "half"),
    ]
    assert (hit.multiplied, hit.defense, hit.stopped_by_armor, hit.damage) == (13, 5, 4, 4)
    assert [(each.source, each.value) for each in hit.defense_changes] == [("Ward", 3)]
    assert (hit.before.hp, hit.after.hp, hit.failed_evade.face) == (20, 17, 9)
    assert (hit.name, hit.source.attacker) == ("Kael", "Ogre")
    assert hit.for_players() is hit


def test_a_piercing_hit_tells_of_no_defense():
    hit = the_hit(after_a_hit(hero(defense=2, armor=Armor(2), conditions=(WARD,)), 5, PIERCING))
    assert (hit.defense, hit.armor, hit.stopped_by_armor, hit.defense_changes) == (0, None, 0, ())


def test_a_hit_on_someone_down_drains_pools_and_adds_no_wound():
    table = after_a_hit(hero(fhp=5, thp=2), 20, DIRECT)
    rescue = table["Kael"].rescue
    damage.hit(table, table["Kael"], flat(9), NORMAL)
    assert (table.pools(), len(table["Kael"].wounds), table["Kael"].rescue) == ((0, 0, 0), 1, rescue)


def test_a_hit_brings_a_character_into_the_fight_and_a_fall_does_not():
    table = Tabletop(hero(sits_out=True), hero("Mira", sits_out=True))
    damage.deal(table, [table["Kael"]], flat(1), NORMAL, None)
    falls.fall(table, [table["Mira"]], falls.Height(2))
    assert table["Mira"].hp < 20
    assert (table["Kael"].sits_out, table["Mira"].sits_out) == (False, True)


@pytest.mark.parametrize(
    ("target", "reason"),
    [(hero(hp=0, dead=True), "is dead"), (foe(hp=0), "defeated"), (foe(group="Cellar"), "in reserve")],
)
def test_nothing_hits_the_dead_the_defeated_or_a_reserve(target, reason):
    with pytest.raises(Refusal, match=reason):
        after_a_hit(target, 3)


def test_an_enemy_is_damaged_as_a_character_is_and_a_hit_makes_it_known():
    ogre = foe(fhp=5, thp=3, defense=2, armor=Armor(4, WAVA), affinities=(FENIL,), known=False)
    table = after_a_hit(ogre, 12, flux=IVRIS)
    assert (table.pools("Ogre"), table["Ogre"].known) == ((0, 0, 24), True)


@pytest.mark.parametrize(("amount", "conditions", "band"), [(29, (WARD,), "near_death"), (30, (), "defeated")])
def test_an_enemy_loses_its_conditions_with_its_last_hp(amount, conditions, band):
    table = after_a_hit(foe(conditions=(WARD,)), amount, PIERCING)
    assert (table["Ogre"].conditions, the_hit(table).band) == (conditions, band)


@pytest.mark.parametrize("half", [False, True])
def test_of_a_hit_on_an_enemy_players_see_the_roll_and_a_band(half):
    table = after_a_hit(foe(defense=2), 6, half=half, source=Source(attacker="Kael"))
    seen = the_hit(table).for_players()
    assert isinstance(seen, Struck)
    assert (seen.rolled.total, seen.band, seen.half) == (6, "hurt", half)
    assert (seen.name, seen.source.attacker) == ("Ogre", "Kael")


@pytest.mark.parametrize("source", [Source(condition="Poison"), Source(secret_roll=True)])
def test_players_do_not_see_a_conditions_roll_or_a_secret_one_on_an_enemy(source):
    assert the_hit(after_a_hit(foe(), 6, source=source)).for_players().rolled is None


@pytest.mark.parametrize(("amount", "lost", "hp"), [(6, 10, 18), (50, 28, 0)])
def test_of_a_secret_roll_on_a_character_players_see_only_what_was_lost(amount, lost, hp):
    table = after_a_hit(hero(fhp=5, thp=3, defense=2), amount, flux=IVRIS, source=Source(secret_roll=True))
    seen = the_hit(table).for_players()
    assert (seen.rolled.total, seen.multiplied, seen.damage) == (lost, lost, lost)
    assert (seen.multipliers, seen.defense, seen.after.hp) == ((), 0, hp)


def test_one_roll_serves_all_targets_and_only_those_named_take_half():
    table = Tabletop(hero(), hero("Mira"), foe(defense=1), dice=[3, 4])
    rolled = dice.parse("2d6").roll(table.roll)
    damage.deal(table, table.party.creatures, rolled, NORMAL, None, half=[table["Mira"].id])
    assert [each.hp for each in table.party.creatures] == [13, 17, 24]
    assert [len(hit.rolled.throws) for hit in table.told(Hit)] == [1, 0, 0]


def test_damage_passes_over_the_dead_and_is_refused_if_it_reaches_nobody():
    table = Tabletop(hero(hp=0, dead=True, thp=3), hero("Mira"))
    damage.deal(table, table.party.characters, flat(3), NORMAL, None)
    assert (table.pools(), table["Mira"].hp, len(table.told(Skipped))) == ((3, 0, 0), 17, 1)
    with pytest.raises(Refusal, match="is dead"):
        damage.deal(table, [table["Kael"]], flat(3), NORMAL, None)


def test_damage_below_0_is_none_and_damage_past_the_limit_is_refused():
    table = Tabletop(hero())
    damage.deal(table, [table["Kael"]], flat(-3), NORMAL, None)
    assert table["Kael"].hp == 20
    with pytest.raises(Refusal, match="Damage must be"):
        damage.deal(table, [table["Kael"]], flat(1_000_001), NORMAL, None)


def test_a_pool_is_touched_only_once_those_before_it_are_empty_and_no_damage_goes_missing():
    pick = random.Random(1).randint
    for _ in range(100):
        kael = hero(hp=pick(1, 20), fhp=pick(0, 6), thp=pick(0, 6), defense=pick(0, 4))
        amount = pick(-2, 35)
        thp, fhp, hp = after_a_hit(kael, amount).pools()
        held = kael.thp + kael.fhp + kael.hp
        assert thp + fhp + hp == max(0, held - max(0, amount - kael.defense)), (kael, amount)
        assert fhp == kael.fhp or thp == 0, (kael, amount)
        assert hp == kael.hp or fhp == thp == 0, (kael, amount)


def test_armor_that_the_attack_is_nothing_against_stops_all_of_the_multiplied_hit():
    house_rules = {"flux.table.ivris": [0.5, 0, 1, 2, 2, 0.5]}
    table = after_a_hit(hero(armor=Armor(1, WAVA)), 9, flux=IVRIS, house_rules=house_rules)
    assert table["Kael"].hp == 20
