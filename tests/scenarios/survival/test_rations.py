"""Rations, and the journeys that eat them."""

import json
import random

import pytest


async def needs(world):
    return {each["name"]: (each["without_food"], each["fatigue"]) for each in (await world.export())["characters"]}


async def test_two_characters_with_four_rations_travel_five_days(world):
    await world.gm("character edit", character="Oren", away=True)
    assert "4 rations, enough for 2 days" in await world.gm("rations", set=4)
    journey = await world.gm("time pass", duration="5 days")
    assert "4 rations eaten · none left" in journey
    assert "Day 4, 06:00: with no rations left, **Kael and Mira** go without food" in journey
    assert await needs(world) == {"Kael": (True, -2), "Mira": (True, -2), "Oren": (False, 0)}


async def test_they_are_not_counted_until_a_gm_gives_a_number(world):
    await world.gm("time pass", duration="3 days")
    assert (await world.export())["rations"] is None and "not counted" in await world.kael("rations")
    assert "Only a GM" in await world.kael.is_refused("rations", add=3)
    await world.gm("party board")
    await world.gm("rations", add=7)
    await world.settle()
    for seen in (await world.kael("rations"), await world.kael("status"), next(p for p in world.posts() if p.pinned)):
        assert "7 rations, enough for 2 days" in seen.text


@pytest.mark.parametrize(
    ("options", "cause"),
    [({"add": 1, "set": 2}, "only one"), ({"add": -1}, "only 0"), ({"set": -1}, "from 0"), ({"off": True}, "as it is")],
)
async def test_a_number_that_makes_no_sense_is_refused(world, options, cause):
    assert cause in await world.gm.is_refused("rations", **options)


async def test_the_hungriest_eat_first_and_a_gms_mark_eats_none(world):
    await world.gm("fatigue", target="Oren", hungry_days=2)
    await world.gm("fatigue", target="Kael", food=False)
    await world.gm("rations", set=1)
    await world.gm("time pass", duration="1 day")
    assert await needs(world) == {"Kael": (True, -1), "Mira": (True, 0), "Oren": (False, -2)}
    assert "Fed at once: Mira" in await world.gm("rations", add=5)
    assert (await needs(world))["Kael"][0] and not (await needs(world))["Mira"][0]
    assert (await world.export())["rations"] == 4


async def test_of_two_who_are_as_hungry_the_one_who_is_going_without_eats_first(world):
    await world.gm("character edit", character="Oren", away=True)
    await world.gm("rations", set=1)
    await world.gm("time pass", duration="1 day")
    await world.gm("fatigue", target="Kael", hungry_days=1)
    saved = await world.export() | {"rations": 1}
    await world.gm("party import", file=("party.json", json.dumps(saved).encode()))
    await world.gm("time pass", duration="22 h")
    assert [hungry for hungry, _ in (await needs(world)).values()] == [True, False, False]


async def test_a_night_on_the_last_rations_clears_fatigue_and_the_next_does_not(world):
    await world.gm("fatigue", target="Mira", hungry_days=3)
    await world.gm("rations", set=0)
    night = await world.gm("rest", when="Tonight")
    assert "Day 2, 06:00: with no rations left" in night and (await needs(world))["Mira"] == (True, 0)
    await world.gm("rest", when="Tonight")
    assert (await needs(world))["Mira"] == (True, -1)


async def test_turning_them_off_lifts_only_their_own_marks_and_an_export_keeps_which_is_which(world):
    await world.gm("fatigue", target="Kael", food=False)
    await world.gm("rations", set=0)
    await world.gm("time pass", duration="1 day")
    await world.gm("party import", file=("party.json", json.dumps(await world.export()).encode()))
    await world.gm("rations", off=True)
    assert [hungry for hungry, _ in (await needs(world)).values()] == [True, False, False]


@pytest.mark.parametrize(("inn", "left"), [(True, 10), (False, 1)])
async def test_nights_at_an_inn_cost_none(world, inn, left):
    await world.gm("rations", set=10)
    await world.gm("rest", nights=3, inn=inn)
    assert (await world.export())["rations"] == left


@pytest.mark.parametrize("seed", range(4))
async def test_a_journey_in_one_command_agrees_with_one_in_pieces(world, seed):
    chance = random.Random(seed)
    await world.gm("fatigue", target="Mira", hungry_days=chance.randrange(3), sleep=seed % 2 == 0)
    await world.gm("rations", set=chance.randrange(2, 12))
    start, hours = await world.export(), [24, 22, *(chance.randrange(1, 30) for _ in range(4))]
    for piece in hours:
        if "collapse" in await world.gm("time pass", duration=f"{piece} h"):
            break
    in_pieces = await world.export()
    await world.gm("party import", file=("party.json", json.dumps(start).encode()))
    await world.gm("time pass", duration=f"{sum(hours)} h")
    assert await world.export() == in_pieces and in_pieces["rations"] < start["rations"]


async def test_the_dead_are_not_said_to_be_fed_when_the_count_ends(world):
    await world.gm("rations", set=0)
    await world.gm("time pass", duration="1 day")
    await world.gm("kill", target="Mira")
    assert "Fed at once: Kael and Oren" in await world.gm("rations", off=True)


@pytest.mark.parametrize(("bought", "left", "is_fed"), [(9, 6, True), (2, 0, False)])
async def test_someone_who_was_away_when_rations_came_is_fed_on_their_return(world, bought, left, is_fed):
    await world.gm("rations", set=0)
    await world.gm("time pass", duration="1 day")
    await world.oren("character edit", away=True)
    assert "Fed at once: Kael and Mira" in await world.gm("rations", add=bought)
    back = await world.oren("character edit", away=False)
    assert ("**Oren** is fed at once · 6 rations left" in back) == is_fed
    assert (await world.export())["rations"] == left and (await needs(world))["Oren"][0] != is_fed


async def test_less_than_a_days_share_is_not_called_no_rations(world):
    await world.house_rules("fatigue.rations_a_day = 2")
    await world.gm("rations", set=5)
    assert "with only 1 ration left, **Oren** goes without food" in await world.gm("time pass", duration="1 day")


async def test_a_party_that_is_all_away_eats_nothing_and_is_told_why_it_cannot_rest(world):
    await world.gm("rations", set=3)
    for player in (world.kael, world.mira, world.oren):
        await player("character edit", away=True)
    assert "away:False" in await world.gm.is_refused("rest")
    await world.gm("time pass", duration="2 days")
    assert (await world.export())["rations"] == 3
