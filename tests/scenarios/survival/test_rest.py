"""Camps, inns and downtime."""

import json

import pytest

from tests.scenarios.steps import EXHAUSTED, STARVING

WOUNDED, HURT = ("wound add", {"effect": "Speed"}), ("damage", {"amount": "20"})


async def test_an_inn_feeds_the_starving_on_arrival(world):
    await world.gm("fatigue", target="party", food=False, sleep=False)
    await world.gm("time pass", duration="4d 23h")
    week = await world.gm("rest", nights=7, inn=True)
    assert "7 nights of downtime" in week and "fatigue −9 → 0" in week and "reach" not in week
    assert {(each["status"], each["fatigue"]) for each in (await world.export())["characters"]} == {("ok", 0)}


@pytest.mark.parametrize(
    ("before", "rest", "words"),
    [
        ([STARVING], {}, "Oren stays exhausted: they have no food (`/fatigue food:True`, or an inn)"),
        ([EXHAUSTED], {"safe": False, "hours": 4}, "stays exhausted: that takes 8 h of rest and the rest was not safe"),
        ([("fatigue", {"sleepless_days": 1})], {"hours": 7}, "Oren stays fatigued: that takes 8 h"),
        ([WOUNDED], {"hours": 8}, "Oren earns no new treatment attempt: that takes 9 h"),
        ([WOUNDED], {"safe": False}, "earns no new treatment attempt: the rest was not safe"),
        ([WOUNDED, STARVING], {"nights": 1}, "Oren can’t treat a wound yet: they must wake first"),
        ([HURT], {"hours": 2}, "Oren heals nothing: that takes 3 h"),
        ([HURT, HURT], {}, "Oren heals nothing: they are down"),
    ],
)
async def test_a_rest_that_does_less_says_why(world, before, rest, words):
    for command, options in before:
        await world.gm(command, target="Oren", **options)
    assert words in await world.gm("rest", **rest)


async def test_an_interrupted_night_reads_forwards_and_names_its_hours(world):
    world.dice.show(2, 1, 2)
    paused = await world.gm("rest", when="Tonight", danger=1)
    assert "Day 1, 21:00 → Night 1, 00:00 · after waiting 13 h for nightfall" in paused
    resumed = await world.gm.press(paused[0], "Continue the rest")
    assert "Night 1, 00:00 → Day 2, 06:00 · counting the 3 h before the pause" in resumed


async def test_downtime_tells_each_character_in_one_block(world):
    await world.gm("damage", target="Mira, Oren", amount="9")
    for target in ("Mira, Oren", "Mira, Oren", "Oren"):
        await world.gm("wound add", target=target, effect="Speed")
    await world.gm("wound remove", target="Oren", severity="Minor")
    world.dice.source = lambda sides: 1
    lines = (await world.gm("rest", nights=2)).text.splitlines()[2:]
    assert [line.split(" (")[0].split(":")[0] for line in lines if "**" in line] == [
        "**Mira** HP 11 → 14/14",
        "🩹 **Mira**’s Minor wound is no better",
        "🩹 **Mira**’s Major wound",
        "**Oren** HP 16 → 25/25",
        "🩹 **Oren**’s Major wound is out of reach",
        "🩹 **Oren**’s Severe wound",
    ]
    assert not any("can treat" in line for line in lines)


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


async def test_a_collapse_on_the_way_to_nightfall_calls_the_rest_off(world):
    await world.gm("fatigue", target="Kael", food=False, hungry_days=9)
    await world.gm("time pass", duration="20h")
    await world.gm("time set", day=2, hour="8")
    rest = await world.gm("rest", when="Tonight", without="Oren")
    assert "**The rest never begins**: the clock stopped 9 h before nightfall" in rest


async def test_a_rest_names_whoever_sits_it_out(world):
    assert "Sitting it out: Oren" in await world.gm("rest", without="Oren")


async def test_an_inn_cares_for_whoever_collapses_before_bedtime(world):
    await world.gm("time until", hour="noon")
    await world.gm("fatigue", target="Mira", sleep=False, sleepless_days=9)
    await world.gm("time pass", duration="20 h")
    week = await world.gm("rest", nights=7, inn=True)
    assert "7 nights of downtime" in week and len(week.posts) == 1
    assert [(await world.sheet("Mira"))[key] for key in ("status", "fatigue")] == ["ok", 0]


async def test_downtime_that_ends_at_daybreak_does_not_say_at_nightfall(world):
    await world.gm("time until", hour="6:00")
    await world.gm("fatigue", target="Mira", food=False, hungry_days=9)
    assert "after 1 of 3 nights, 15 h before nightfall" in await world.gm("rest", nights=3)


async def test_a_broken_camp_counts_its_hours_once(world):
    world.dice.show(6, 1)
    paused = (await world.gm("rest", danger=1))[0]
    assert (await world.gm.press(paused, "Break camp")).text.count("3 ") == 1


async def test_blocks_longer_than_a_days_healing_are_refused_and_an_old_partys_rest_says_why(world):
    rules = ("rules.toml", b"rest.block_hours = 12")
    assert "no rest could heal" in await world.gm.is_refused("party rules", file=rules)
    await world.gm("damage", target="Oren", amount="9")
    old = await world.export() | {"house_rules": {"rest.block_hours": 12}}
    await world.gm("party import", file=("party.json", json.dumps(old).encode()))
    rest = await world.gm("rest", hours=12)
    assert "fewer hours a day heal than the 12 h of one block" in rest and "today’s share" not in rest
    await world.house_rules("rest.heal_percent = 15")
