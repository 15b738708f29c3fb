"""Defining skills and items, and what using one does."""

import pytest

from tests.loaded_dice import FENIL, IVRIS, NIRUM, WAVA
from tests.scenarios.steps import hand_of


async def conditions_of(world, name):
    return [each["name"] for each in (await world.sheet(name))["conditions"]]


async def test_tide_lash_pays_hits_and_names_what_a_second_use_lacks(duel):
    await duel.gm("party settings", players_damage=True)
    duel.dice.show(WAVA, WAVA, NIRUM, FENIL, 5)
    await duel.mira("flux roll")
    receipt = await duel.mira("use", name="tide")
    assert receipt.text.splitlines() == [
        "⚔️ **Imp** is hit by Mira’s Tide lash · 💧 Wava, very effective · 🟡 Hurt",
        "-# Attack 1d8+2 (5) = 7",
        "-# ✋ Mira pays 2 💧 Wava · holds 🌱🌑",
    ]
    assert ((await duel.sheet("Imp"))["hp"], await hand_of(duel, "Mira")) == (26, ["fenil", "nirum"])
    assert "needs 2 more Wava" in await duel.mira.is_refused("use", name="Tide lash")


async def test_salts_wake_the_only_one_down_and_then_heal_them(world):
    await world.gm("character edit", character="Kael", fhp=10)
    await world.gm("damage", target="Kael", amount="99")
    await world.oren("item add", name="Salts", count=2, wakes=True, heal="3 FHP")
    world.dice.show(2)
    assert "1 left" in await world.oren("use", name="Salts")
    kael, (salts,) = await world.sheet("Kael"), (await world.sheet("Oren"))["items"]
    assert (kael["hp"], kael["fhp"], salts["count"]) == (2, 8, 1)


@pytest.mark.parametrize(("face", "thp"), [(11, 4), (10, 0)])
async def test_a_test_of_dex_12_needs_an_11_with_dex_3_and_fatigue_2(world, face, thp):
    await world.gm("fatigue", target="Oren", hungry_days=2)
    await world.oren("item add", name="Trick", test="DEX 12", heal="4 THP")
    assert "50% to work" in await world.oren("use")
    world.dice.show(face)
    await world.oren("use", name="Trick")
    oren = await world.sheet("Oren")
    assert (oren["thp"], oren["items"][0]["count"]) == (thp, 0)


async def test_a_save_replaces_evade_halves_damage_and_stops_the_condition(duel):
    await duel.gm("character edit", character="Oren", evade=20)
    await duel.gm("skill add", owner="Imp", name="Spit", damage="9 direct", save="DEX 14", round_damage="1")
    duel.dice.show(11, 10, 13)
    await duel.gm("use", by="Imp", name="Spit", target="Oren, Oren, Kael")
    assert [(await duel.sheet(name))["hp"] for name in ("Oren", "Kael")] == [25 - 4 - 9, 20 - 9]
    assert await conditions_of(duel, "Kael") == ["Spit"]


async def test_whoever_evades_is_spared_the_condition_too(duel):
    await duel.gm("character edit", character="Oren", evade=20)
    await duel.gm("skill add", owner="Imp", name="Sting", damage="1", condition="Venom")
    await duel.gm("use", by="Imp", name="Sting", target="Oren, Kael")
    assert (await conditions_of(duel, "Oren"), await conditions_of(duel, "Kael")) == ([], ["Venom"])


async def test_a_due_focus_roll_stands_even_if_it_cannot_pay(duel):
    duel.dice.show(WAVA, IVRIS, IVRIS, FENIL)
    assert "needs 1 more Wava" in await duel.mira("use", name="Tide lash")
    assert await hand_of(duel, "Mira") == ["fenil", "ivris", "ivris", "wava"] and not (await duel.export())["pending"]


async def test_any_spares_the_dice_that_a_downed_ally_or_another_skill_could_use(duel):
    await duel.gm("damage", target="Kael", amount="99")
    await duel.mira("skill add", name="Shell", cost="2 any", heal="1 THP")
    duel.dice.show(FENIL, WAVA, NIRUM, IVRIS)
    await duel.mira("use", name="Shell")
    assert await hand_of(duel, "Mira") == ["fenil", "wava"]


async def test_no_cost_is_paid_outside_battle_or_with_declared_dice(world):
    await world.mira("skill add", name="Shell", cost="2 Wava", heal="1 THP")
    await world.mira("use", name="Shell")
    await world.house_rules('flux.dice = "declared"')
    card = (await world.gm("battle start"))[0]
    await world.mira.uses((await world.mira.press(card, "Skills"))[0], "Shell")
    assert world.dice.rolled == []


async def test_a_cure_ends_a_gms_condition_and_is_not_wasted(world):
    await world.gm("condition add", target="Kael", name="Poison", damage="1")
    await world.mira("item add", name="Antidote", count=2, cures="poison")
    await world.mira("use", name="Antidote", target="Kael")
    assert await conditions_of(world, "Kael") == []
    assert "has no poison" in await world.mira.is_refused("use", name="Antidote", target="Kael")


async def test_a_known_name_changes_only_what_is_given_and_none_clears_a_part(duel):
    await duel.gm("condition add", target="Oren", name="Chill", evade=-2, lasts="3 rounds")
    assert "costs 2 Wava; 1d8+2 Wava; Chill (Evade −2, 3 rounds)" in await duel.mira(
        "skill add", name="tide lash", condition="Chill"
    )
    await duel.mira("skill add", name="Tide lash", cost="none", condition="None")
    mira = await duel.sheet("Mira")
    assert mira["attacks"] == mira["skills"] == [{"name": "Tide lash", "dice": "1d8+2", "type": None, "flux": "wava"}]


@pytest.mark.parametrize(
    ("effect", "target", "words", "left"),
    [
        ({"wakes": True}, "Oren", "Oren is not down", 1),
        ({"heal": "2"}, "Kael", "Kael is down", 1),
        ({"heal": "2"}, "Oren", "none left", 0),
    ],
)
async def test_an_item_is_kept_if_it_cannot_apply_and_spent_at_full_health(world, effect, target, words, left):
    await world.gm("damage", target="Kael", amount="99")
    await world.mira("item add", name="Vial", **effect)
    assert words in await world.mira.tries("use", name="Vial", target=target)
    assert (await world.sheet("Mira"))["items"][0]["count"] == left


async def test_an_item_stays_known_at_0_and_its_name_adds_more_or_copies_it(world):
    await world.mira("item add", name="Potion", heal="2d4")
    await world.mira("use", name="Potion")
    assert "none left" in await world.mira.is_refused("use", name="Potion")
    await world.kael("item add", name="potion", count=3)
    await world.kael("item remove", name="Potion", count=1)
    assert "🎒 **Potion** ×2 · heals 2d4 FHP" in await world.kael("character sheet")
    await world.kael("item remove", name="Potion")
    assert (await world.sheet("Kael"))["items"] == []


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({}, "Say what"),
        ({"cost": "2 Wavs and cheese"}, "not a Flux type"),
        ({"cost": "5 Wava"}, "rolls only 4"),
        ({"damage": "1d8 Voltic"}, "Voltik"),
        ({"heal": "1/0"}, "divides by 0"),
        ({"heal": "-3"}, "count as 0"),
        ({"cures": "Poison, Burn"}, "cures one condition"),
        ({"test": "DEX"}, "DEX 12"),
        ({"test": "DEX +3"}, "DEX 12"),
        ({"test": "DXE 12"}, "No sheet has DXE"),
        ({"save": "DEX 12", "heal": "1"}, "has neither"),
        ({"evade": 50}, "Evade"),
        ({"lasts": "2", "defense": 1}, "Add a unit"),
        ({"owner": "Kael", "heal": "1"}, "Only a GM"),
    ],
)
async def test_a_mistake_in_a_definition_is_refused_with_its_cause(world, options, cause):
    assert cause in await world.mira.is_refused("skill add", name="Oops", **options)


async def test_orders_pay_for_a_skill_or_say_why_not_and_name_only_damage(duel):
    await duel.mira("item add", name="Bomb", damage="3")
    assert "is an item" in await duel.mira.is_refused("character orders", attack="Bomb")
    await duel.mira("character orders", attack="Tide lash")
    for dice, words in (((WAVA,) * 4, "pays 2 💧 Wava"), ((IVRIS,) * 4, "needs 2 more Wava")):
        card = (await duel.gm("battle next"))[-1]
        duel.dice.show(*(FENIL,) * 4, *dice)
        assert words in await duel.gm.press(card, "Act for them")
    await duel.mira("skill remove", name="Tide lash")
    assert (await duel.sheet("Mira"))["orders"]["attack"] == ""
