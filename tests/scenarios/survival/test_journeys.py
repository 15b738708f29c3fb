"""Journeys, and three weeks of play-by-post."""

import json

import pytest

from tests.scenarios.steps import hp_of


async def test_the_gm_is_asked_in_private_and_the_answer_counts_once(world):
    await world.gm("character edit", character="Oren", hp=18, current_hp=4)
    question = (await world.gm("time pass", duration="3 days", note="The long road"))[0]
    assert question.private and question.buttons == ["Safe camps", "Danger 1", "Danger 2", "Danger 3", "No rest"]
    assert (await world.export())["day"] == 1
    await world.restart()
    await world.gm.press(question, "Safe camps")
    assert (await world.gm.press_late(question, "No rest")).refused
    export = await world.export()
    assert (export["day"], export["time"], await hp_of(world, "Oren")) == (4, "08:00", [18])
    assert "**Day 4, 08:00** · after 3 nights" in world.posts()[-1].text and "The long road" in world.posts()[-1].text


@pytest.mark.parametrize(
    ("command", "options", "words"),
    [
        ("time until", {"hour": "7:00"}, "1 night."),
        ("time pass", {"duration": "1d4 days"}, "up to 4 nights"),
        ("time pass", {"duration": "45 days"}, "The first 30 would be camps"),
    ],
)
async def test_no_rest_heals_nobody(world, command, options, words):
    await world.gm("damage", target="Oren", amount="9")
    question = await world.gm(command, **options)
    assert words in question
    await world.gm.press(question[0], "No rest")
    assert await hp_of(world, "Oren") == [16] and (await world.export())["day"] > 1


async def test_a_paused_journey_goes_on_after_an_export_and_an_import(world):
    await world.gm("damage", target="Oren", amount="9")
    world.dice.show(1, *[2] * 9)
    await world.gm.press((await world.gm("time pass", duration="2 days"))[0], "Danger 1")
    assert "The journey has 35 h to go" in world.posts()[-1].text
    await world.gm.imports(json.dumps(await world.export()).encode())
    await world.gm.press((await world.gm("recap"))[0], "Continue the rest")
    assert [(await world.export())[key] for key in ("day", "time")] == [3, "08:00"]


async def test_a_wound_to_a_category_hits_its_attributes_and_one_that_hits_none_is_refused(world):
    await world.gm("wound add", target="Kael", effect="Attribute", detail="Mental")
    assert "−2 Minor wound" in await world.kael("check", attribute="INT")
    assert "wound" not in (await world.kael("check", attribute="CON")).text.replace("Inflict a wound", "")
    refusal = await world.gm.is_refused("wound add", target="Oren", effect="Attribute", detail="Social")
    assert "PHYSICAL, MENTAL, CON, INT, DEX" in refusal


async def test_answers_say_what_was_done_and_what_would_not_work(world):
    assert "before anyone is reminded" in await world.gm("party settings", remind_after=48, deadline=24)
    assert "before anyone" not in await world.gm("party settings", remind_after=12)
    assert "rounds" not in await world.gm.is_refused("time pass", duration="3")
    await world.gm("rations", set=0)
    await world.gm.passes_time("1 day")
    fed = await world.gm("rations", add=2)
    assert "all eaten at once" in fed and "Still without food: Oren" in fed


async def test_three_weeks_of_play_by_post_take_the_gm_twenty_commands_at_most(world):
    """Oren's player does nothing from beginning to end."""
    typed = []

    async def gm(command, **options):
        typed.append(command)
        return await world.gm(command, **options)

    await gm("party board")
    await gm("party settings", remind_after=24, deadline=72)
    await gm("rations", set=30)
    world.dice.show(6, 6, 6, 6, 6, 6, 6, 6)
    await gm("fall", target="Mira, Oren", height="8", note="The ledge gives way")
    await gm("wound add", target="Oren", effect="Speed", name="Twisted ankle")
    await world.wait(days=4)
    await world.gm.press((await gm("time pass", duration="4 days", note="Across the downs"))[0], "Safe camps")
    await gm("damage", target="party", amount="6", note="Hail in the pass")
    world.dice.show(2, 2, 1, *[2] * 15)
    await world.gm.press((await gm("time pass", duration="3 days"))[0], "Danger 2")
    await world.wait(days=5)
    await world.gm.press([post for post in world.posts() if "Break camp" in post.buttons][-1], "Continue the rest")
    await gm("item add", owner="Kael", name="Potion", count=3, heal="2d4 HP")
    await world.kael("item give", name="Potion", to="Oren")
    await gm("rest", when="Tonight", help=5)
    await world.wait(days=5)
    await gm("rest", nights=7, inn=True, help=20, note="The Sleeping Gryphon")
    for name, hp in (("Kael", 24), ("Mira", 18), ("Oren", 30)):
        await world.gm.press((await gm("character edit", character=name, hp=hp, attributes="LEVEL 2"))[0], "Fill HP")
    await world.wait(days=7)

    oren = await world.sheet("Oren")
    assert (oren["hp"], oren["wounds"], oren["attributes"]) == (30, [], {"DEX": 3, "LEVEL": 2})
    assert len(typed) == 14
    recap = (await world.oren("recap"))[0]
    pages = recap.text + ((await world.oren.press(recap, "Earlier")).text if "Earlier" in recap.buttons else "")
    for words in ("falls 8 m", "Twisted ankle", "standing orders", "Hail in the pass", "is healed", "new item Potion"):
        assert words in pages
