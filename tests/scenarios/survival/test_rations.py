"""Rations, and the journeys that eat them."""

import json


async def hungry(world):
    return [each["name"] for each in (await world.export())["characters"] if each["without_food"]]


async def rations(world):
    return (await world.export())["rations"]


async def run_out(world):
    await world.gm("rations", set=0)
    await world.gm.passes_time("1 day")


async def test_they_are_not_counted_until_a_gm_gives_a_number_which_everyone_then_sees(world):
    assert await rations(world) is None
    assert "not counted" in await world.kael("rations")
    await world.gm("party board")
    await world.gm("rations", add=7)
    await world.settle()
    assert await rations(world) == 7
    board = next(post for post in world.posts() if post.pinned)
    for seen in (await world.kael("rations"), await world.kael("status"), board):
        assert "7 rations, enough for 2 days" in seen.text


async def test_a_change_by_a_player_or_one_that_makes_no_sense_is_refused(world):
    assert "Only a GM" in await world.kael.is_refused("rations", add=3)
    for options, cause in [({"add": 1, "set": 2}, "only one"), ({"add": -1}, "only 0"), ({"off": True}, "as it is")]:
        assert cause in await world.gm.is_refused("rations", **options), options


async def test_a_journey_tells_what_was_eaten_and_when_the_food_ran_out(world):
    await world.gm("character edit", character="Oren", away=True)
    await world.gm("rations", set=4)
    journey = await world.gm.passes_time("5 days")
    assert (await rations(world), await hungry(world)) == (0, ["Kael", "Mira"])
    assert "4 rations eaten" in journey
    assert "Day 4, 06:00: with no rations" in journey


async def test_less_than_a_days_share_is_not_called_no_rations(world):
    await world.house_rules("fatigue.rations_a_day = 2")
    await world.gm("rations", set=5)
    assert "only 1 ration left" in await world.gm.passes_time("1 day")
    assert (await rations(world), await hungry(world)) == (1, ["Oren"])


async def test_new_rations_feed_those_present_at_once_and_someone_away_on_their_return(world):
    await run_out(world)
    await world.oren("character edit", away=True)
    assert "Fed at once: Kael and Mira" in await world.gm("rations", add=9)
    assert (await rations(world), await hungry(world)) == (7, ["Oren"])
    assert "fed at once" in await world.oren("character edit", away=False)
    assert (await rations(world), await hungry(world)) == (6, [])


async def test_turning_them_off_lifts_only_their_own_marks_and_an_export_keeps_which_is_which(world):
    await world.gm("fatigue", target="Kael", food=False)
    await run_out(world)
    await world.gm.imports(json.dumps(await world.export()).encode())
    await world.gm("rations", off=True)
    assert (await rations(world), await hungry(world)) == (None, ["Kael"])
