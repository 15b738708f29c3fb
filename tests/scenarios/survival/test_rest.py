"""Camps, inns and downtime."""

import json

from tests.scenarios.steps import hp_of


async def day_and_time(world):
    exported = await world.export()
    return exported["day"], exported["time"]


async def test_lodging_grants_thp_to_all_but_whoever_sits_it_out(world):
    assert "Sitting it out: Oren" in await world.gm("rest", hours=4, thp=3, without="Oren")
    assert [each["thp"] for each in (await world.export())["characters"]] == [3, 3, 0]
    assert await day_and_time(world) == (1, "12:00")


async def test_a_short_unsafe_rest_says_what_each_benefit_would_have_taken(world):
    await world.gm("fatigue", target="Kael", hungry_days=10)
    await world.gm("fatigue", target="Mira", sleepless_days=1)
    await world.gm("damage", target="Oren", amount="20")
    await world.gm("wound add", target="Oren", effect="Speed")
    nap = await world.gm("rest", hours=2, safe=False)
    for words in (
        "Kael stays exhausted: that takes 8 h of rest and the rest was not safe",
        "Mira stays fatigued: that takes 8 h",
        "Oren heals nothing: that takes 3 h",
        "no new treatment attempt: that takes 9 h",
    ):
        assert words in nap


async def test_a_full_night_says_why_it_does_less_for_the_starving_and_the_downed(world):
    await world.gm("wound add", target="Kael", effect="Speed")
    await world.gm("fatigue", target="Kael", hungry_days=10, food=False)
    await world.gm("damage", target="Oren", amount="40")
    night = await world.gm("rest", nights=1)
    for words in ("they have no food", "food:True", "must wake first", "Oren heals nothing: they are down"):
        assert words in night


async def test_a_rest_that_would_heal_nobody_asks_first_and_can_wait_for_tomorrow(world):
    await world.gm("damage", target="Oren", amount="20")
    await world.gm("rest")
    before = await world.export()
    question = (await world.gm("rest"))[0]
    assert (question.private, question.buttons) == (True, ["Rest tomorrow night", "Rest now anyway"])
    assert await world.export() == before
    await world.gm.press(question, "Rest tomorrow night")
    assert (await hp_of(world, "Oren"), await day_and_time(world)) == ([19], (3, "06:00"))


async def test_resting_anyway_passes_the_time_and_an_unanswered_question_goes_stale(world):
    await world.gm("damage", target="Oren", amount="20")
    await world.gm("rest")
    ignored, answered = [(await world.gm("rest", hours=3))[0] for _ in range(2)]
    assert "today’s share" in await world.gm.press(answered, "Rest now anyway")
    assert "out of date" in await world.gm.press(ignored, "Rest now anyway")
    assert (await hp_of(world, "Oren"), await day_and_time(world)) == ([12], (1, "20:00"))


async def test_an_ambush_interrupts_a_night_which_then_goes_on_and_names_its_hours(world):
    gm = world.gm
    await gm("damage", target="Oren", amount="20")
    world.dice.show(6, 1, 6)
    camp = (await gm("rest", danger=1, when="Tonight"))[0]
    assert await day_and_time(world) == (1, "00:00")
    assert "Day 1, 21:00 → Night 1, 00:00" in camp.text
    assert "waiting 13 h" in camp.text

    await gm("battle start")
    assert (await gm.press(camp, "Continue the rest")).refused
    over = (await gm("battle end"))[0]
    assert over.buttons == ["Continue the rest", "Break camp", "Undo"]

    resumed = await gm.press(over, "Continue the rest")
    assert (await hp_of(world, "Oren"), await day_and_time(world)) == ([12], (2, "06:00"))
    assert "Night 1, 00:00 → Day 2, 06:00" in resumed
    assert "3 h before the pause" in resumed
    assert "out of date" in await gm.press_late(camp, "Break camp")
    assert camp.buttons == ["Undo"]


async def test_a_broken_camp_counts_its_hours_once(world):
    world.dice.show(6, 1)
    paused = (await world.gm("rest", danger=1))[0]
    broken = await world.gm.press(paused, "Break camp")
    assert (await day_and_time(world), paused.buttons) == ((1, "11:00"), ["Undo"])
    assert broken.text.count("3 ") == 1


async def test_a_collapse_on_the_way_to_nightfall_calls_the_rest_off(world):
    await world.gm("fatigue", target="Kael", food=False, hungry_days=9)
    await world.gm.passes_time("20h")
    await world.gm("time set", day=2, hour="8")
    called_off = await world.gm("rest", when="Tonight")
    assert await day_and_time(world) == (2, "12:00")
    assert "never begins" in called_off
    assert "9 h before nightfall" in called_off


async def test_downtime_that_ends_at_daybreak_does_not_say_at_nightfall(world):
    await world.gm("time set", day=2, hour="6:00")
    await world.gm("fatigue", target="Mira", food=False, hungry_days=9)
    assert "1 of 3 nights, 15 h before nightfall" in await world.gm("rest", nights=3)
    assert await day_and_time(world) == (3, "06:00")


async def test_a_week_at_an_inn_asks_nothing_of_any_player_even_if_a_guest_collapses(world):
    await world.gm("fatigue", target="Kael", sleep=False, sleepless_days=9)
    await world.gm.passes_time("23 h")
    await world.gm("damage", target="Oren", amount="20")
    await world.gm("wound add", target="Mira", effect="Speed")
    world.dice.show(3, 11, 12)
    week = await world.gm("rest", nights=7, inn=True, help=4)
    kael, mira, oren = (await world.export())["characters"]
    assert (kael["status"], kael["fatigue"], mira["wounds"], oren["hp"]) == ("ok", 0, [], 25)
    assert (len(week.posts), week[0].buttons, week.pings) == (1, ["Undo"], [])
    for words in ("7 nights", "fatigue −10 → 0", "5 → 25", "+2 CON +4 help against 18 (45%): 9, 17"):
        assert words in week


async def test_downtime_tells_each_character_in_one_block(world):
    await world.gm("damage", target="Mira, Oren", amount="9")
    for target in ("Mira, Oren", "Mira, Oren", "Oren"):
        await world.gm("wound add", target=target, effect="Speed")
    await world.gm("wound remove", target="Oren", severity="Minor")
    world.dice.show(1, 1)
    downtime = await world.gm("rest", nights=2)
    lines = [line for line in downtime.text.splitlines() if "Mira" in line or "Oren" in line]
    expected = [
        ("Mira", "11 → 14"),
        ("Mira", "Minor wound is no better"),
        ("Mira", "Major"),
        ("Oren", "16 → 25"),
        ("Oren", "Major wound is out of reach"),
        ("Oren", "Severe"),
    ]
    for line, (name, words) in zip(lines, expected, strict=True):
        assert name in line and words in line
    assert "can treat" not in downtime


async def test_blocks_longer_than_a_days_healing_are_refused_and_an_old_partys_rest_says_why(world):
    rules = ("rules.toml", b"rest.block_hours = 12")
    assert "no rest could heal" in await world.gm.is_refused("party rules", file=rules)
    await world.gm("damage", target="Oren", amount="9")
    old = await world.export() | {"house_rules": {"rest.block_hours": 12}}
    await world.gm.imports(json.dumps(old).encode())
    rest = await world.gm("rest", hours=12)
    assert await hp_of(world, "Oren") == [16]
    assert "12 h of one block" in rest
    assert "today’s share" not in rest
    await world.house_rules("rest.heal_percent = 15")
    assert (await world.export())["house_rules"]["rest.heal_percent"] == 15
