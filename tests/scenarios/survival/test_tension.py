"""The Tension Pool."""


async def pool(world):
    return (await world.export())["tension"]


async def test_the_pool_is_filled_rolled_and_cleared_and_states_its_odds_as_a_rest_does(world):
    world.dice.show(*[6] * 12)
    assert "42.1%" in await world.gm("tension add", count=3)
    await world.gm("tension roll")
    assert (world.dice.rolled, await pool(world)) == ([6] * 3, 3)
    assert "80.6% chance of a complication on 9 dice" in await world.gm("rest", danger=2)
    await world.gm("tension clear")
    assert (world.dice.rolled, await pool(world)) == ([6] * 12, 0)
