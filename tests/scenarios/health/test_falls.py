from tests.scenarios.steps import hp_and_fhp


async def test_a_fall_in_feet_is_shown_in_metres_and_any_fall_shows_what_it_took(world):
    world.dice.show(1, 2, 3, 4)
    fall = await world.gm("fall", target="Kael", height="30 ft")
    assert "9.14 m" in fall and "4d6" in fall
    assert "HP 25 → 0" in await world.gm("fall", target="Oren", height="10")
    assert await hp_and_fhp(world) == {"Kael": 15, "Mira": 20, "Oren": 0}
