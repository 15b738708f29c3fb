"""Each option that takes a duration or an hour reads it in the same way."""


async def test_a_condition_lasts_as_its_option_or_its_name_says(world):
    world.dice.show(3, 3)
    for options, name, lasts in (
        ({"name": "Dazed", "lasts": "1d4 rounds"}, "Dazed", {"rounds": 3}),
        ({"name": "Sick", "lasts": "1d6 x 10 min"}, "Sick", {"minutes": 30}),
        ({"name": "Cursed", "lasts": "until dawn"}, "Cursed", {"minutes": 22 * 60}),
        ({"name": "Marked", "lasts": "rest of the fight"}, "Marked", {"battle": True}),
        ({"name": "Stunned - until noon"}, "Stunned", {"minutes": 240}),
        ({"name": "Burning (1d6/round)"}, "Burning (1d6/round)", {}),
    ):
        await world.gm("condition add", target="Oren", **options)
        added = (await world.sheet("Oren"))["conditions"][-1]
        assert added["name"] == name
        assert {key: value for key, value in added["lasts"].items() if value} == lasts, options


async def test_a_name_that_may_give_a_duration_needs_the_option_and_is_then_kept_whole(world):
    for name in ("Stunned (DC 12, 2 rounds)", "Stunned 1 – 4 rounds"):
        assert "in the lasts option" in await world.gm.is_refused("condition add", target="Oren", name=name), name
        await world.gm("condition add", target="Oren", name=name, lasts="3 h")
        assert [each["name"] for each in (await world.sheet("Oren"))["conditions"]] == [name]
        await world.gm("condition remove", target="Oren", name=name)


async def test_time_passes_by_the_same_readers(world):
    world.dice.show(3)
    for command, options, time in (
        ("time pass", {"duration": "until noon"}, "12:00"),
        ("time pass", {"duration": "two hours"}, "14:00"),
        ("time pass", {"duration": "1d4 hours"}, "17:00"),
        ("time until", {"hour": "nightfall"}, "21:00"),
    ):
        await world.gm(command, **options)
        export = await world.export()
        assert (export["day"], export["time"]) == (1, time), options


async def test_an_unclear_duration_is_refused_everywhere(world):
    for typed, cause in (("1d4 h", "Write (1d4) h, or 1d 4 h"), ("until healed", "until removed")):
        assert cause in await world.gm.is_refused("condition add", target="Oren", name="Hex", lasts=typed), typed
        assert cause in await world.gm.is_refused("time pass", duration=typed), typed
