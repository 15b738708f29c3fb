"""Treating wounds."""


async def treatments_left(world, name):
    return [each["treatments_left"] for each in (await world.sheet(name))["wounds"]]


async def test_help_is_shown_and_stays_with_the_attempt(world):
    await world.gm("wound add", target="Oren", effect="Speed")
    assert "with +6 help" in await world.gm("rest", help=6)
    again = await world.gm("rest")
    assert "with +6 help" in again
    assert "still hold one" in again
    world.dice.show(12)
    assert "+6 help" in await world.oren("wound treat")
    assert await treatments_left(world, "Oren") == []


async def test_a_second_rest_today_earns_no_second_attempt(world):
    await world.gm("wound add", target="Oren", effect="Speed")
    await world.gm("rest")
    world.dice.show(1)
    await world.gm("wound treat", character="Oren")
    assert "attempt: they have had today’s share" in await world.gm("rest")
    assert (await world.sheet("Oren"))["attempts"] == 0


async def test_the_sheet_and_a_treatment_say_what_help_is_needed_and_who_gave_it(world):
    for _ in range(3):
        await world.gm("wound add", target="Mira", effect="None")
    await world.gm("rest")
    sheet = await world.mira("character sheet")
    assert "22, 5% chance, about 24 nights" in sheet
    assert "26, needs +4 help" in sheet
    assert "+4 help" in await world.mira.is_refused("wound treat", severity="Severe")
    world.dice.show(20)
    treated = await world.mira("wound treat", severity="Severe", help=4, helper="Oren")
    assert (await treatments_left(world, "Mira"), treated[0].private) == ([1, 2, 2], False)
    assert "+4 help from Oren" in treated
