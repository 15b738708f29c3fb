"""A desert crossing, a cliff, a disturbed camp and a week at an inn."""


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


async def test_a_fall_in_feet_is_shown_in_metres(world):
    world.dice.show(1, 2, 3, 4)
    fall = await world.gm("fall", target="Kael", height="30 ft")
    assert "30 ft (9.14 m) · 4d6 damage" in fall and "**Kael** takes 10 pDMG" in fall


async def test_a_fumble_offers_the_gm_a_wound(world):
    world.dice.show(1)
    fumble = await world.oren("check", attribute="dex")
    assert "Fumble" in fumble and not (await world.sheet("Oren"))["wounds"]
    wound = await world.gm.press(fumble[0], "Inflict a wound")
    await world.gm.pick(wound[0], "Attribute: DEX")
    assert "+3 DEX −2 Minor wound" in await world.oren("check", attribute="dex")


async def test_a_week_at_an_inn_asks_nothing_of_any_player(world):
    await world.gm("damage", target="Oren", amount="20")
    await world.gm("wound add", target="Mira", effect="Speed")
    world.dice.show(3, 11, 12)
    week = await world.gm("rest", nights=7, inn=True, help=4)
    assert (len(week.posts), week[0].buttons, week.pings) == (1, ["Undo"], [])
    assert "**Oren** HP 5 → 25/25" in week
    assert "d20 +2 CON +4 help against 18 (45%): 9, 17, **18** ✓" in week


async def test_a_rest_states_its_chance_of_a_complication(world):
    world.dice.show(*[6] * 9)
    assert "42.1% chance" in await world.gm("tension add", count=3)
    assert "80.6% chance of a complication on 9 dice" in await world.gm("rest", danger=2)


async def test_a_rest_that_would_heal_nobody_asks_first(world):
    await world.gm("damage", target="Oren", amount="20")
    await world.gm("rest")
    before = await world.export()
    question = (await world.gm("rest"))[0]
    assert question.private and question.buttons == ["Rest tomorrow night", "Rest now anyway"]
    assert await world.export() == before
    assert "Day 2, 21:00 → Day 3, 06:00" in await world.gm.press(question, "Rest tomorrow night")
    assert (await world.sheet("Oren"))["hp"] == 19


async def test_resting_anyway_passes_the_time_and_an_unanswered_question_goes_stale(world):
    await world.gm("damage", target="Oren", amount="20")
    await world.gm("rest")
    ignored, answered = [(await world.gm("rest", hours=3))[0] for _ in range(2)]
    assert "Oren heals nothing more: they have had today’s share" in await world.gm.press(answered, "Rest now anyway")
    assert "out of date" in await world.gm.press(ignored, "Rest now anyway")
    assert (await world.export())["time"] == "20:00"


async def test_the_sheet_and_a_treatment_say_what_help_is_needed_and_who_gave_it(world):
    for _ in range(3):
        await world.gm("wound add", target="Mira", effect="None")
    await world.gm("rest")
    sheet = await world.mira("character sheet")
    assert "difficulty 22, 5% chance, about 24 nights to heal" in sheet and "difficulty 26, needs +4 help" in sheet
    assert "+4 help" in await world.mira.is_refused("wound treat", severity="Severe")
    treated = await world.mira("wound treat", severity="Severe", help=4, helper="Oren")
    assert "+4 help from Oren" in treated and not treated[0].private


async def test_an_ambush_interrupts_a_rest_which_then_goes_on(world):
    gm = world.gm
    await gm("damage", target="Oren", amount="20")
    world.dice.show(6, 1)
    camp = (await gm("rest", danger=1, when="Tonight"))[0]
    await gm("enemy add", name="Wolf", hp=5)
    await gm("battle start")
    assert "battle" in await gm.press(camp, "Continue the rest")
    await gm("damage", target="enemies", amount="9")
    over = (await gm("battle end"))[0]
    assert over.buttons == ["Continue the rest", "Break camp", "Undo"]
    world.dice.show(6)
    assert "HP 7 → 12/25" in await gm.press(over, "Continue the rest")
    assert "out of date" in await gm.press_late(camp, "Break camp")
    assert camp.buttons == ["Undo"]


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


async def test_a_collapse_on_the_way_to_nightfall_calls_the_rest_off(world):
    await world.gm("fatigue", target="Kael", food=False, hungry_days=9)
    await world.gm("time pass", duration="20h")
    await world.gm("time set", day=2, hour="8")
    rest = await world.gm("rest", when="Tonight", without="Oren")
    assert "**The rest never begins**: the clock stopped 9 h before nightfall" in rest


async def test_a_rest_names_whoever_sits_it_out(world):
    assert "Sitting it out: Oren" in await world.gm("rest", without="Oren")
