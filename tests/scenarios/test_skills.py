"""Defining skills and items, and what using one does."""

import json

import pytest

from tests.loaded_dice import FENIL, IVRIS, NIRUM, WAVA


@pytest.fixture
async def fight(world):
    await world.mira("skill add", name="Tide lash", cost="2 Wava", damage="1d8+2 Wava")
    await world.gm("enemy add", name="Imp", hp=40, affinity="Ivris")
    await world.gm("battle start")
    return world


async def hand(world, name):
    return sorted((await world.sheet(name))["hand"]["dice"])


async def conditions(world, name):
    return [each["name"] for each in (await world.sheet(name))["conditions"]]


async def test_tide_lash_pays_hits_and_names_what_a_second_use_lacks(fight):
    await fight.gm("party settings", players_damage=True)
    fight.dice.show(WAVA, WAVA, NIRUM, FENIL, 5)
    await fight.mira("flux roll")
    receipt = await fight.mira("use", name="tide")
    assert receipt.text.splitlines() == [
        "⚔️ **Imp** is hit by Mira’s Tide lash · 💧 Wava, very effective · 🟡 Hurt",
        "-# Attack 1d8+2 (5) = 7",
        "-# ✋ Mira pays 2 💧 Wava · holds 🌱🌑",
    ]
    assert ((await fight.sheet("Imp"))["hp"], await hand(fight, "Mira")) == (26, ["fenil", "nirum"])
    assert "needs 2 more Wava" in await fight.mira.is_refused("use", name="Tide lash")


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


async def test_a_fumbled_test_offers_its_wound_and_can_still_be_corrected(world):
    await world.oren("skill add", name="Leap", test="DEX 2", heal="4 THP")
    world.dice.show(1)
    receipt = (await world.oren("use", name="Leap"))[0]
    await world.gm.press(receipt, "Inflict a wound: Oren")
    assert receipt.buttons == ["Undo"] and "Corrected" not in receipt.text
    await world.gm.confirms(await world.gm("correct", amount="6"))
    oren = await world.sheet("Oren")
    assert (oren["thp"], len(oren["wounds"])) == (6, 1)


async def test_a_save_replaces_evade_halves_damage_and_stops_the_condition(fight):
    await fight.gm("character edit", character="Oren", evade=20)
    await fight.gm("skill add", owner="Imp", name="Spit", damage="9 direct", save="DEX 14", round_damage="1")
    fight.dice.show(11, 10, 13)
    await fight.gm("use", by="Imp", name="Spit", target="Oren, Oren, Kael")
    assert [(await fight.sheet(name))["hp"] for name in ("Oren", "Kael")] == [25 - 4 - 9, 20 - 9]
    assert await conditions(fight, "Kael") == ["Spit"]


async def test_correcting_a_fumbled_save_away_drops_its_wound(fight):
    fight.dice.show(1)
    receipt = (await fight.gm("attack", by="Imp", target="Oren", dice="2", save="DEX 14"))[-1]
    await fight.gm.press(receipt, "Inflict a wound: Oren")
    await fight.gm.confirms(await fight.gm("correct", target="Kael"))
    assert (await fight.sheet("Oren"))["wounds"] == []


async def test_whoever_evades_is_spared_the_condition_too(fight):
    await fight.gm("character edit", character="Oren", evade=20)
    await fight.gm("skill add", owner="Imp", name="Sting", damage="1", condition="Venom")
    await fight.gm("use", by="Imp", name="Sting", target="Oren, Kael")
    assert (await conditions(fight, "Oren"), await conditions(fight, "Kael")) == ([], ["Venom"])


async def test_a_due_focus_roll_stands_even_if_it_cannot_pay(fight):
    fight.dice.show(WAVA, IVRIS, IVRIS, FENIL)
    assert "needs 1 more Wava" in await fight.mira("use", name="Tide lash")
    assert await hand(fight, "Mira") == ["fenil", "ivris", "ivris", "wava"] and not (await fight.export())["pending"]


async def test_any_spares_the_dice_that_a_downed_ally_or_another_skill_could_use(fight):
    await fight.gm("damage", target="Kael", amount="99")
    await fight.mira("skill add", name="Shell", cost="2 any", heal="1 THP")
    fight.dice.show(FENIL, WAVA, NIRUM, IVRIS)
    await fight.mira("use", name="Shell")
    assert await hand(fight, "Mira") == ["fenil", "wava"]


async def test_no_cost_is_paid_outside_battle_or_with_declared_dice(world):
    await world.mira("skill add", name="Shell", cost="2 Wava", heal="1 THP")
    await world.mira("use", name="Shell")
    await world.house_rules('flux.dice = "declared"')
    card = (await world.gm("battle start"))[0]
    await world.mira.uses((await world.mira.press(card, "Skills"))[0], "Shell")
    assert world.dice.rolled == []


async def test_all_of_a_use_waits_and_dismiss_gives_its_cost_back(fight):
    await fight.mira("skill add", name="Tide lash", condition="Soaked", defense=-1)
    await fight.mira("item add", name="Bomb", damage="3")
    fight.dice.show(WAVA, WAVA, NIRUM, FENIL)
    receipts = [(await fight.mira("use", name=name))[0] for name in ("Tide lash", "Bomb")]
    assert "Soaked (Defense −1" in receipts[0].text and await hand(fight, "Mira") == ["fenil", "nirum"]
    for receipt in receipts:
        await fight.gm.press(receipt, "Dismiss")
    await fight.gm("battle next")
    imp, mira = await fight.sheet("Imp"), await fight.sheet("Mira")
    assert (imp["hp"], imp["conditions"], mira["items"][0]["count"]) == (40, [], 1)
    await fight.gm("undo")
    assert await hand(fight, "Mira") == ["fenil", "nirum", "wava", "wava"]


@pytest.mark.parametrize(
    ("settings", "effects", "target", "waits"),
    [
        ({}, {"heal": "2"}, "Kael", False),
        ({}, {"heal": "2 HP"}, "Kael", True),
        ({"players_heal": "Everything"}, {"heal": "2 HP"}, "Kael", False),
        ({"players_heal": "Everything", "players_damage": True}, {"heal": "2 HP"}, "Imp", True),
        ({}, {"defense": 2}, "Kael", False),
        ({"players_heal": "Nothing"}, {"defense": 2}, "Kael", True),
        ({"players_damage": True}, {"defense": -2}, "Kael", True),
        ({}, {"defense": -2}, "me", False),
        ({}, {"defense": -2}, "Imp", True),
        ({"players_damage": True}, {"damage": "1", "defense": -2}, "Imp", False),
        ({"players_damage": True}, {"damage": "1"}, "Imp, Kael", True),
    ],
)
async def test_a_use_and_a_condition_wait_by_one_rule(fight, settings, effects, target, waits):
    await fight.gm("party settings", **settings)
    await fight.mira("skill add", name="Try", **effects)
    await fight.mira("use", name="Try", target=target)
    await fight.mira("condition add", name="Other", target=target, **effects)
    assert len((await fight.export())["pending"]) == 2 * waits


async def test_a_players_condition_is_remembered_once_it_lands_and_never_over_a_gms(fight):
    await fight.gm("condition add", target="Oren", name="Poison", damage="1")
    for name, verdict in (("Poison", "Apply"), ("Hex", "Dismiss"), ("Rot", "Apply")):
        await fight.gm.press((await fight.mira("condition add", target="Imp", name=name, damage="9"))[0], verdict)
    remembered = [each["condition"] for each in (await fight.export())["remembered_conditions"]]
    assert {each["name"]: each["damage"]["dice"] for each in remembered} == {"Poison": "1", "Rot": "9"}


async def test_a_cure_ends_a_gms_condition_and_is_not_wasted(world):
    await world.gm("condition add", target="Kael", name="Poison", damage="1")
    await world.mira("item add", name="Antidote", count=2, cures="poison")
    await world.mira("use", name="Antidote", target="Kael")
    assert await conditions(world, "Kael") == []
    assert "has no poison" in await world.mira.is_refused("use", name="Antidote", target="Kael")


async def test_a_known_name_changes_only_what_is_given_and_none_clears_a_part(fight):
    await fight.gm("condition add", target="Oren", name="Chill", evade=-2, lasts="3 rounds")
    assert "costs 2 Wava; 1d8+2 Wava; Chill (Evade −2, 3 rounds)" in await fight.mira(
        "skill add", name="tide lash", condition="Chill"
    )
    await fight.mira("skill add", name="Tide lash", cost="none", condition="None")
    mira = await fight.sheet("Mira")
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


async def test_a_test_is_read_however_it_is_written(world):
    for number, typed in enumerate(("dex 12", "DC 12 dex", "DEX save DC12", "12 DEX", "dex:12", "DEX (12+)")):
        assert "test DEX 12" in await world.oren("skill add", name=f"Leap {number}", test=typed)


async def test_orders_pay_for_a_skill_or_say_why_not_and_name_only_damage(fight):
    await fight.mira("item add", name="Bomb", damage="3")
    assert "is an item" in await fight.mira.is_refused("character orders", attack="Bomb")
    await fight.mira("character orders", attack="Tide lash")
    for dice, words in (((WAVA,) * 4, "pays 2 💧 Wava"), ((IVRIS,) * 4, "needs 2 more Wava")):
        card = (await fight.gm("battle next"))[-1]
        fight.dice.show(*(FENIL,) * 4, *dice)
        assert words in await fight.gm.press(card, "Act for them")
    await fight.mira("skill remove", name="Tide lash")
    assert (await fight.sheet("Mira"))["orders"]["attack"] == ""


async def test_correcting_a_use_changes_that_use_alone(world):
    await world.mira("item add", name="Potion", count=3, heal="2 THP")
    await world.mira("use", name="Potion")
    await world.gm("correct", amount="7", target="Oren")
    await world.mira("use", name="Potion")
    mira = await world.sheet("Mira")
    assert (mira["thp"], mira["items"][0]["count"], (await world.sheet("Oren"))["thp"]) == (2, 1, 7)


async def test_skills_items_and_a_pending_use_survive_an_export(fight):
    await fight.mira("item add", name="Tonic", heal="1d4 HP", cures="Rot", round_heal="1", lasts="1 h")
    await fight.mira("skill add", name="Jab", cost="1 any", damage="1", test="CON 1", save="DEX 9")
    await fight.gm("skill add", owner="Imp", name="Claw", damage="2")
    await fight.mira("use", name="Tonic")
    await fight.mira("use", name="Jab")
    exported = await fight.export()
    await fight.gm("party import", file=("party.json", json.dumps(exported).encode()))
    assert await fight.export() == exported and len(exported["pending"]) == 2
    exported["enemies"][0]["attacks"][0]["dice"] = "5"
    await fight.gm("party import", file=("party.json", json.dumps(exported).encode()))
    assert (await fight.sheet("Imp"))["skills"][0]["dice"] == "5"


async def test_pending_healing_of_a_fixed_amount_is_told_once(world):
    await world.mira("item add", name="Potion", heal="3 HP")
    assert (await world.mira("use", name="Potion")).text.count("3 HP") == 1


@pytest.mark.parametrize("change", [{"pool": "HP"}, {"amount": "3"}])
async def test_correcting_a_number_of_a_skill_that_has_none_says_so(world, change):
    await world.mira("skill add", name="Ward", defense=2, lasts="2 rounds")
    await world.mira("use", name="Ward")
    assert "Ward neither damages nor heals" in await world.gm.is_refused("correct", **change)
