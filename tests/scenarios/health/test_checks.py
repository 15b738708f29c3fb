"""Rolls, checks and fumbles."""

import re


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
