"""Rolls, checks, fumbles and falls."""

import re

from tests.scenarios.steps import hp_and_fhp


async def test_a_roll_needs_no_party_and_a_long_one_shows_every_die(empty_world):
    empty_world.dice.show(*[97] * 500)
    rolled = await empty_world.stranger("roll", dice="500d100")
    assert len(re.findall(r"\b97\b", rolled[0].everything)) >= 500
    assert "48500" in rolled


async def test_a_fumble_offers_the_gm_a_wound_which_later_checks_show(world):
    world.dice.show(1)
    fumble = await world.oren("check", attribute="dex")
    assert (await world.sheet("Oren"))["wounds"] == []

    wound = await world.gm.press(fumble[0], "Inflict a wound")
    await world.gm.pick(wound[0], "Attribute: DEX")
    (sprain,) = (await world.sheet("Oren"))["wounds"]
    assert (sprain["effect"], sprain["detail"]) == ("attribute", "DEX")
    assert "+3 DEX −2 Minor wound" in await world.oren("check", attribute="dex")


async def test_a_fall_in_feet_is_shown_in_metres_and_any_fall_shows_what_it_took(world):
    world.dice.show(1, 2, 3, 4)
    fall = await world.gm("fall", target="Kael", height="30 ft")
    assert "9.14 m" in fall and "4d6" in fall
    assert "HP 25 → 0" in await world.gm("fall", target="Oren", height="10")
    assert await hp_and_fhp(world) == {"Kael": 15, "Mira": 20, "Oren": 0}
