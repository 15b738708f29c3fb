"""Defining skills and items, and what using one does."""

from dataclasses import replace

import pytest

from bot.rules.state import Challenge, Condition, Duration, Skill
from bot.rules.terms import DamageType, Flux, Pool
from tests.loaded_dice import FENIL, IVRIS, NIRUM, WAVA
from tests.scenarios.steps import conditions_of, hand_of, hold, hp_of


async def skills_and_items_of(world, name):
    return next(each.skills_and_items for each in (await world.loaded()).party.creatures if each.name == name)


async def items_of(world, name):
    return {each["name"]: each["count"] for each in (await world.sheet(name))["items"]}


async def test_every_option_of_a_skill_and_of_an_item_sets_its_part(world):
    options = {
        "owner": "Oren",
        "damage": "1d8 Wava piercing",
        "heal": "2d4 HP",
        "wakes": True,
        "cures": "Poison",
        "test": "DEX 12",
        "save": "CON 14",
        "condition": "Soaked",
        "lasts": "3 rounds",
        "defense": -1,
        "evade": -2,
        "checks": -3,
        "round_damage": "4",
        "round_heal": "5 THP",
    }
    await world.gm("skill add", name="Flood", cost="1 Wava, 1 any", **options)
    await world.gm("item add", name="Flask", count=2, **options)
    soaked = Condition(
        name="Soaked",
        lasts=Duration(rounds=3),
        defense=-1,
        evade=-2,
        checks=-3,
        damage=Skill(dice="4"),
        heal="5",
        pool=Pool.THP,
    )
    parts = Skill(
        dice="1d8",
        flux=Flux.WAVA,
        type=DamageType.PIERCING,
        heal="2d4",
        pool=Pool.HP,
        wakes=True,
        cures="Poison",
        test=Challenge("DEX", 12),
        save=Challenge("CON", 14),
        condition=soaked,
    )
    assert await skills_and_items_of(world, "Oren") == (
        replace(parts, name="Flood", cost=(Flux.WAVA, None)),
        replace(parts, name="Flask", count=2),
    )


async def test_a_known_name_changes_only_what_is_given_and_none_clears_a_part(duel):
    tide_lash = Skill(name="Tide lash", dice="1d8+2", flux=Flux.WAVA)
    chill = Condition(name="Chill", evade=-2, lasts=Duration(rounds=3))
    await duel.gm("condition add", target="Oren", name="Chill", evade=-2, lasts="3 rounds")
    receipt = await duel.mira("skill add", name="tide lash", condition="Chill")
    assert "2 Wava" in receipt and "Evade −2" in receipt
    assert await skills_and_items_of(duel, "Mira") == (replace(tide_lash, cost=(Flux.WAVA,) * 2, condition=chill),)
    await duel.mira("skill add", name="Tide lash", cost="none", condition="None")
    assert await skills_and_items_of(duel, "Mira") == (tide_lash,)


async def test_a_mistake_in_a_definition_is_refused_with_its_cause(world):
    for options, cause in (
        ({}, "Say what"),
        ({"damage": "1d8 Voltic"}, "Voltik"),
        ({"heal": "1/0"}, "divides by 0"),
        ({"heal": "-3"}, "would heal nothing"),
        ({"test": "DXE 12"}, "has DXE"),
        ({"owner": "Kael", "heal": "1"}, "Only a GM"),
    ):
        assert cause in await world.mira.is_refused("skill add", name="Oops", **options), options


async def test_an_item_stays_known_at_0_and_its_name_alone_copies_it(world):
    await world.mira("item add", name="Potion", heal="2d4")
    await world.mira("use", name="Potion")
    assert "none left" in await world.mira.is_refused("use", name="Potion")
    await world.kael("item add", name="potion", count=3)
    await world.kael("item remove", name="Potion", count=1)
    assert await skills_and_items_of(world, "Kael") == (Skill(name="Potion", heal="2d4", count=2),)
    sheet = await world.kael("character sheet")
    assert "×2" in sheet and "2d4 FHP" in sheet
    await world.gm("item remove", name="Potion", owner="Kael")
    assert await items_of(world, "Kael") == {}


async def test_a_skill_pays_hits_and_names_what_a_second_use_lacks(duel):
    await duel.gm("party settings", players_damage=True)
    await hold(duel, duel.mira, WAVA, WAVA, NIRUM, FENIL)
    duel.dice.show(5)
    receipt = await duel.mira("use", name="tide")
    assert await hp_of(duel, "Imp") == [40 - 2 * 7]
    assert await hand_of(duel, "Mira") == ["fenil", "nirum"]
    for words in ("very effective", "1d8+2 (5) = 7", "pays 2"):
        assert words in receipt
    assert "2 more Wava" in await duel.mira.is_refused("use", name="Tide lash")


async def test_a_due_focus_roll_stands_even_if_it_cannot_pay(duel):
    duel.dice.show(WAVA, IVRIS, IVRIS, FENIL)
    assert "1 more Wava" in await duel.mira("use", name="Tide lash")
    assert await hand_of(duel, "Mira") == ["fenil", "ivris", "ivris", "wava"]
    assert not (await duel.export())["pending"]


async def test_salts_wake_the_only_one_down_and_then_heal_them(world):
    await world.gm("damage", target="Kael", amount="99")
    await world.oren("item add", name="Salts", count=2, wakes=True, heal="1 FHP")
    world.dice.show(2)
    assert "1 left" in await world.oren("use", name="Salts")
    kael = await world.sheet("Kael")
    assert (kael["hp"], kael["fhp"]) == (2, 2 + 1)
    assert await items_of(world, "Oren") == {"Salts": 1}


async def test_a_cure_ends_a_gms_condition_and_is_not_wasted(world):
    await world.gm("condition add", target="Kael", name="Poison", damage="1")
    await world.mira("item add", name="Antidote", count=2, cures="poison")
    await world.mira("use", name="Antidote", target="Kael")
    assert await conditions_of(world, "Kael") == []
    assert "has no poison" in await world.mira.is_refused("use", name="Antidote", target="Kael")


async def test_a_test_of_dex_12_needs_an_11_with_dex_3_and_fatigue_2(world):
    await world.gm("fatigue", target="Oren", hungry_days=2)
    await world.oren("item add", name="Trick", count=2, test="DEX 12", heal="4 THP")
    assert "50%" in await world.oren("use")
    for face, thp in ((10, 0), (11, 4)):
        world.dice.show(face)
        await world.oren("use", name="Trick")
        assert (await world.sheet("Oren"))["thp"] == thp, face
    assert await items_of(world, "Oren") == {"Trick": 0}


async def test_a_condition_is_told_after_the_saves_that_let_it_through(skirmish):
    await skirmish.gm("skill add", owner="Ogre", name="Roar", condition="Shaken", save="CON 14")
    skirmish.dice.show(2, 2, 14)
    public = (await skirmish.gm("use", by="Ogre", name="Roar", target="Kael, Mira, Oren"))[-1].text
    assert [await conditions_of(skirmish, name) for name in ("Kael", "Mira", "Oren")] == [["Shaken"], ["Shaken"], []]
    assert public.rindex("fails") < public.index("Kael and Mira") < public.index("Shaken")


async def test_standing_orders_pay_for_a_skill_or_say_why_not_and_go_with_it(duel):
    await duel.mira("character orders", attack="Tide lash")
    for face, words, hand in ((WAVA, "pays 2", ["wava"] * 2), (IVRIS, "2 more Wava", ["ivris"] * 4)):
        card = (await duel.gm("battle next"))[-1]
        duel.dice.show(*[FENIL] * 4, *[face] * 4)
        assert words in await duel.gm.press(card, "Act for them")
        assert await hand_of(duel, "Mira") == hand
    await duel.gm("skill remove", name="Tide lash", owner="Mira")
    mira = await duel.sheet("Mira")
    assert (mira["skills"], mira["orders"]["attack"]) == ([], "")


async def test_typing_a_limited_skills_dice_spends_its_use(world):
    await world.gm("enemy add", name="Ogre", hp=99)
    await world.gm("battle start")
    await world.kael("skill add", name="Breath", damage="2d6", cost="once a day")
    await world.kael("attack", target="Ogre", dice="2d6", name="Breath")
    assert (await world.sheet("Kael"))["skills"][0]["uses_left"] == 0
    await world.kael.is_refused("attack", target="Ogre", dice="3d6", name="Breath")


@pytest.mark.parametrize("name", ["Petrified", "Statue"])
async def test_a_condition_that_stuns_by_its_name_goes_to_the_target_though_it_also_helps(world, name):
    await world.gm("enemy add", name="Ogre", hp=99)
    await world.kael("skill add", name="Gaze", damage="3", condition=name, defense=1, targets="1 enemy")
    if name == "Petrified":
        assert "for its user" not in await world.kael("character sheet")
    await world.house_rules('conditions.stunning = ["Petrified", "Statue"]')
    await world.gm("use", by="Kael", name="Gaze", target="Ogre")
    held = [[each["name"] for each in (await world.sheet(who))["conditions"]] for who in ("Kael", "Ogre")]
    assert held == [[], [name]]


async def test_the_start_of_two_skills_names_asks_which(world):
    for name in ("Fireball", "Firebolt"):
        await world.kael("skill add", name=name, damage="3")
    assert "could be Fireball or Firebolt" in await world.kael.is_refused("use", name="Fire")


async def test_a_skill_whose_name_begins_with_a_number_is_not_repeated_by_then(world):
    for name in ("Strike", "Three Strikes"):
        await world.kael("skill add", name=name, damage="3")
    await world.kael("skill add", name="Combo", then="three strikes, two Strikes")
    assert (await world.sheet("Kael"))["skills"][-1]["then"] == ["Three Strikes", "Strike", "Strike"]
