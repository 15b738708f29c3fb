"""Passing time, and going without food or sleep."""


async def test_a_gm_gives_care_when_everyone_is_exhausted(world):
    card = (await world.gm("fatigue", target="party", hungry_days=10))[1]
    assert "**Mira** is cared for" in await world.gm.press(card, "Care: Mira")


async def test_a_desert_crossing_stops_at_a_collapse_so_that_companions_can_act(world):
    gm = world.gm
    await gm("fatigue", target="Kael", food=False, sleep=False)
    assert (await gm("time pass", duration="2 days, 4 hours")).text.splitlines() == [
        "🕰️ **Day 3, 12:00** · 52 h later",
        "🫧 Day 2, 08:00: FHP fades for Kael and Mira",
        "🥱 Day 2, 08:00: Kael reaches fatigue −2",
        "🥱 Day 3, 08:00: Kael reaches fatigue −4",
    ]
    assert "next point of fatigue in 20 h" in await world.kael("character sheet")
    world.dice.show(15)
    assert "d20 (15) +0 CON −4 fatigue = 11 against 12 · 25% chance" in await world.kael(
        "check", attribute="con", difficulty=12
    )

    crossing = await gm("time pass", duration="1 week")
    assert "with 4 days 4 h still to go" in crossing
    assert crossing[1].buttons == ["Care", "Leave behind"]
    assert crossing.pings == sorted([world.kael.id, world.mira.id, world.oren.id])
    await gm("time pass", duration="67h")
    assert "dies in 5 h without care" in await gm("status")
    assert (await world.kael.press(crossing[1], "Care")).refused
    await world.mira.press(crossing[1], "Care")
    await gm("time pass", duration="365 days")
    assert "**Kael** comes round" in await gm("rest", inn=True)
    assert (await world.sheet("Kael"))["fatigue"] == 0


async def test_a_long_stretch_is_summarised_and_a_year_is_the_most(world):
    await world.gm("fatigue", target="party", food=False)
    assert (await world.gm("time pass", duration="9 days")).text.count("🥱") == 1
    assert "365 days" in await world.gm.is_refused("time pass", duration="366 days")
    assert "Add a unit" in await world.gm.is_refused("time pass", duration="3")


async def test_time_until_goes_to_the_next_such_hour(world):
    assert "Day 1, 18:00" in await world.gm("time until", hour="6pm")
    assert "Day 2, 18:00" in await world.gm("time until", hour="dusk")


async def test_feeding_and_caring_for_the_party_feeds_those_who_need_no_care(world):
    await world.gm("fatigue", target="party", food=False)
    await world.gm("fatigue", target="Kael", hungry_days=10)
    assert "Mira is not exhausted" in await world.gm("fatigue", target="party", food=True, care=True)
    assert not any(each["without_food"] for each in (await world.export())["characters"])
    assert "comes round" in await world.gm("fatigue", target="Kael", care=False, hungry_days=0)


async def test_someone_both_down_and_exhausted_is_told_which_remains(world):
    assert "are worn down" in await world.gm("fatigue", target="Kael, Mira", hungry_days=10)
    await world.gm("damage", target="Kael, Mira", amount="99")
    assert "stable, but still exhausted" in await world.gm("stabilize", target="Kael", by="Salts")
    assert "no longer exhausted, but still down" in await world.gm("fatigue", target="Mira", hungry_days=0)
