"""Durations and hours, as people type them."""

import pytest


@pytest.mark.parametrize(("hour", "time"), [("nightfall", "21:00"), ("Morning", "06:00")])
async def test_hours_by_name(world, hour, time):
    assert time in await world.gm("time until", hour=hour)


@pytest.mark.parametrize(
    ("options", "lasts"),
    [
        ({"lasts": "two rounds"}, {"rounds": 2}),
        ({"lasts": "end of round"}, {"rounds": 1}),
        ({"lasts": "until the end of the next round"}, {"rounds": 2}),
        ({"lasts": "1d4 rounds"}, {"rounds": 3}),
        ({"lasts": "1d4 hours"}, {"minutes": 180}),
        ({"lasts": "half an hour"}, {"minutes": 30}),
        ({"lasts": "a half-hour"}, {"minutes": 30}),
        ({"lasts": "an hour and a half"}, {"minutes": 90}),
        ({"lasts": "two and a half hours"}, {"minutes": 150}),
        ({"lasts": "forty-five minutes"}, {"minutes": 45}),
        ({"lasts": "1d6 x 10 min"}, {"minutes": 30}),
        ({"lasts": "(1d4) h"}, {"minutes": 180}),
        ({"lasts": "1d 4 h"}, {"minutes": 28 * 60}),
        ({"lasts": "1d4h"}, {"minutes": 28 * 60}),
        ({"lasts": "’til noon"}, {"minutes": 240}),
        ({"lasts": "until the end of its next turn"}, {"rounds": 2}),
        ({"lasts": "rest of the fight"}, {"battle": True}),
        ({"lasts": "until dawn"}, {"minutes": 22 * 60}),
        ({"name": "Stunned (2 rounds)"}, {"rounds": 2}),
        ({"name": "Stunned for three rounds"}, {"rounds": 3}),
        ({"name": "Stunned - until noon"}, {"minutes": 240}),
        ({"name": "Stunned two rounds"}, {"rounds": 2}),
        ({"name": "Stunned — 2 rounds"}, {"rounds": 2}),
        ({"name": "Stunned (2 rounds)."}, {"rounds": 2}),
        ({"name": "Stunned this round"}, {"rounds": 1}),
        ({"name": "Stunned til noon"}, {"minutes": 240}),
        ({"name": "Stunned (twenty-four hours)"}, {"minutes": 24 * 60}),
    ],
)
async def test_durations(world, options, lasts):
    world.dice.show(3)
    await world.gm("condition add", **{"target": "Oren", "name": "Stunned"} | options)
    (condition,) = (await world.sheet("Oren"))["conditions"]
    assert (condition["name"], {key: value for key, value in condition["lasts"].items() if value}) == ("Stunned", lasts)


@pytest.mark.parametrize(("typed", "time"), [("two hours", "10:00"), ("1d4 hours", "11:00"), ("until noon", "12:00")])
async def test_time_passes_by_the_same_reader(world, typed, time):
    world.dice.show(3)
    assert f"Day 1, {time}" in await world.gm("time pass", duration=typed)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("1d4 h", "Write (1d4) h, or 1d 4 h"),
        ("2d30 min", "dice, or days"),
        ("1-4 hours", "Write 1d4"),
        ("until healed", "until removed"),
    ],
)
async def test_durations_that_are_refused(world, typed, cause):
    assert cause in await world.gm.is_refused("condition add", target="Oren", name="Hex", lasts=typed)
    assert cause in await world.gm.is_refused("time pass", duration=typed)


@pytest.mark.parametrize("name", ["Post-battle", "All-round", "Ready for battle", "Poison 2", "Burning (1d6/round)"])
async def test_a_name_that_gives_no_duration_stays_whole(world, name):
    await world.gm("condition add", target="Oren", name=name)
    (condition,) = (await world.sheet("Oren"))["conditions"]
    assert condition["name"] == name and not any(condition["lasts"].values())


@pytest.mark.parametrize(
    "name",
    [
        "Stunned (2 rouds)",
        "Stunned ten minuets",
        "Stunned 1-4 rounds",
        "Stunned 1 – 4 rounds",
        "Stunned 2 or 3 rounds",
        "Stunned (2 rounds, save ends)",
        "Stunned (DC 12, 2 rounds)",
        "Aura 10m",
    ],
)
async def test_a_name_that_may_give_a_duration_needs_the_option(world, name):
    assert "in the lasts option" in await world.gm.is_refused("condition add", target="Oren", name=name)
    await world.gm("condition add", target="Oren", name=name, lasts="3 h")
    assert (await world.sheet("Oren"))["conditions"][0]["name"] == name
    await world.gm("condition remove", target="Oren", name=name)
