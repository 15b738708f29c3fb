"""Passing time, and going without food or sleep."""


async def is_cared_for(world, name):
    return (await world.sheet(name))["exhaustion"]["cared_for"]


async def test_time_until_goes_to_the_next_such_hour(world):
    for hour, day in [("6pm", 1), ("dusk", 2)]:
        await world.gm("time until", hour=hour)
        exported = await world.export()
        assert (exported["day"], exported["time"]) == (day, "18:00"), hour


async def test_a_long_stretch_is_summarised_and_a_year_is_the_most(world):
    await world.gm("fatigue", target="party", food=False)
    assert (await world.gm.passes_time("9 days")).text.count("fatigue") == 1
    assert [each["fatigue"] for each in (await world.export())["characters"]] == [-9, -9, -9]
    assert "365 days" in await world.gm.is_refused("time pass", duration="366 days")
    assert "Add a unit" in await world.gm.is_refused("time pass", duration="3")


async def test_fatigue_shows_as_it_comes_and_then_on_the_sheet_and_in_a_check(world):
    await world.gm("fatigue", target="Kael", food=False, sleep=False)
    heading, faded, first_day, second_day = (await world.gm.passes_time("2d 4h")).text.splitlines()
    kael = await world.sheet("Kael")
    assert (kael["fhp"], kael["fatigue"]) == (0, -4)
    assert "Day 3, 12:00" in heading and "52 h" in heading
    assert "Day 2, 08:00" in faded and "Kael and Mira" in faded
    assert "Day 2, 08:00" in first_day and "−2" in first_day
    assert "Day 3, 08:00" in second_day and "−4" in second_day
    assert "fatigue in 20 h" in await world.kael("character sheet")
    world.dice.show(15)
    assert "−4 fatigue = 11 against 12 · 25%" in await world.kael("check", attribute="con", difficulty=12)


async def test_a_desert_crossing_stops_at_a_collapse_so_that_companions_can_give_care(world):
    await world.gm("fatigue", target="Kael", food=False, sleep=False)
    crossing = await world.gm.passes_time("1 week")
    card = crossing[1]
    assert (await world.sheet("Kael"))["status"] == "exhausted"
    assert card.buttons == ["Care", "Leave behind"]
    assert crossing.pings == sorted([world.kael.id, world.mira.id, world.oren.id])
    assert "48 h still to go" in crossing

    await world.gm.passes_time("67h")
    assert "dies in 5 h" in await world.gm("status")
    assert (await world.kael.press(card, "Care")).refused
    await world.mira.press(card, "Care")
    assert await is_cared_for(world, "Kael")

    assert "comes round" in await world.gm("rest", inn=True)
    assert (await world.sheet("Kael"))["status"] == "ok"


async def test_a_gm_gives_care_when_everyone_is_exhausted(world):
    card = (await world.gm("fatigue", target="party", hungry_days=10))[1]
    await world.gm.press(card, "Care: Mira")
    assert [await is_cared_for(world, name) for name in ("Kael", "Mira")] == [False, True]


async def test_feeding_and_caring_for_the_party_feeds_those_who_need_no_care(world):
    await world.gm("fatigue", target="party", food=False)
    await world.gm("fatigue", target="Kael", hungry_days=10)
    assert "Mira is not exhausted" in await world.gm("fatigue", target="party", food=True, care=True)
    assert not any(each["without_food"] for each in (await world.export())["characters"])
    assert await is_cared_for(world, "Kael")
    await world.gm("fatigue", target="Kael", care=False)
    assert not await is_cared_for(world, "Kael")


async def test_someone_both_down_and_exhausted_is_told_which_remains(world):
    assert "are worn down" in await world.gm("fatigue", target="Kael, Mira", hungry_days=10)
    await world.gm("damage", target="Kael, Mira", amount="99")
    assert "still exhausted" in await world.gm("stabilize", target="Kael", by="Salts")
    assert "still down" in await world.gm("fatigue", target="Mira", hungry_days=0)
    assert [each["status"] for each in (await world.export())["characters"]] == ["exhausted", "down", "ok"]
