"""Adding, recalling and removing conditions."""


async def test_who_may_add_and_remove_a_condition(world, goblins):
    await world.kael("condition add", target="Mira", name="Blessed", checks=1)
    assert "+1 Blessed" in await world.mira("check")
    for options in (
        {"target": "Goblin 1"},
        {"target": "Mira", "damage": "1"},
        {"target": "me", "heal": "1", "pool": "HP"},
    ):
        assert "Waiting for the GM" in await world.kael("condition add", name="Hex", **options)
    assert "Only a GM" in await world.mira.is_refused("condition remove", target="me", name="Blessed")
    await world.kael("condition remove", target="Mira", name="blessed")
    for number in range(20):
        await world.gm("condition add", target="Oren", name=f"Mark {number}")
    assert "20 conditions" in await world.gm.is_refused("condition add", target="Oren", name="One more")


async def test_healing_that_can_do_nothing_is_pointed_out_and_never_claimed(world, goblins):
    added = await world.gm("condition add", target="Goblin 1", name="Mend", heal="3")
    assert "will heal nothing" in added[0].text and "nothing" not in added[1].text
    await world.gm("battle next")
    assert not any("healed" in post.text for post in world.posts())
    assert "from 0" in await world.gm.is_refused("condition add", target="Kael", name="Odd", damage="-2")


async def test_rounds_that_wait_an_hour_for_a_battle_end(world):
    assert "It ends if 1 h passes first" in await world.gm(
        "condition add", target="Oren", name="Ward", lasts="3 rounds"
    )
    assert "Ward" not in await world.gm("time pass", duration="59 min")
    assert "09:00: Ward ends" in await world.gm("time pass", duration="3 h")


async def test_ten_minutes_or_less_end_with_the_battle(world):
    await world.gm("battle start")
    assert "Rounds don’t move the clock" in await world.gm("condition add", target="Oren", name="Haste", lasts="10 min")
    await world.gm("condition add", target="Oren", name="Ward", lasts="11 min")
    await world.gm("battle end")
    assert [each["name"] for each in (await world.sheet("Oren"))["conditions"]] == ["Ward"]
