"""Rolls, checks, fumbles and falls."""


async def test_roll_needs_no_party_and_long_results_are_complete(empty_world):
    empty_world.dice.show(*[100] * 1000)
    for count in (500, 500):
        rolled = await empty_world.stranger("roll", dice=f"{count}d100")
        assert rolled[0].everything.count("100, ") + rolled[0].everything.count("100,\n") >= count - 1
        assert "**50000**" in rolled


async def test_a_fall_in_feet_is_shown_in_metres(world):
    world.dice.show(1, 2, 3, 4)
    fall = await world.gm("fall", target="Kael", height="30 ft")
    assert "30 ft (9.14 m) · 4d6 damage" in fall and "**Kael** takes 10 pDMG" in fall


async def test_a_fumble_offers_the_gm_a_wound(world):
    world.dice.show(1)
    fumble = await world.oren("check", attribute="dex")
    assert "Fumble" in fumble and not (await world.sheet("Oren"))["wounds"]
    wound = await world.gm.press(fumble[0], "Inflict a wound")
    await world.gm.pick(wound[0], "Attribute: DEX")
    assert "+3 DEX −2 Minor wound" in await world.oren("check", attribute="dex")
