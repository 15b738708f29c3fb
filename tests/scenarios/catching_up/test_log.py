"""The log and the chart."""

import re
import struct
import subprocess
import sys


def entry_numbers(post):
    return [int(number) for number in re.findall(r"^-# Entry (\d+)", post.text, re.MULTILINE)]


async def test_the_log_pages_both_ways_across_a_restart(world):
    for _ in range(12):
        await world.gm("damage", target="Oren", amount="1")
    page = (await world.kael("log"))[0]
    assert (page.private, entry_numbers(page), page.buttons) == (True, [16, 15, 14, 13, 12, 11], ["Older"])
    await world.restart()
    await world.kael.press(page, "Older")
    assert entry_numbers(page) == [10, 9, 8, 7, 6, 5]
    await world.kael.press(page, "Older")
    assert (entry_numbers(page), page.buttons) == ([4, 3, 2, 1], ["Newer"])
    await world.kael.press(page, "Newer")
    assert entry_numbers(page) == [10, 9, 8, 7, 6, 5]


async def test_the_log_of_one_character_marks_what_was_undone(world):
    await world.gm("damage", target="Kael", amount="1")
    await world.gm("damage", target="Oren", amount="1")
    await world.gm("damage", target="Kael, Oren", amount="5")
    await world.gm("undo")
    page = (await world.mira("log", character="kael"))[0]
    assert entry_numbers(page) == [8, 7, 5, 2] and "undone by entry 8" in page.text
    whole = (await world.mira("log", file=True))[0].file.decode()
    assert re.findall(r"^Entry (\d+)", whole, re.MULTILINE) == list("12345678")
    assert "UNDONE by entry 8" in whole and "5 · −2 Defense = 3" in whole


async def test_a_gm_stands_in_for_an_absent_player_and_the_log_says_so(world):
    card = (await world.gm("damage", target="Mira", amount="30"))[1]
    menu = (await world.gm.press(card, "Give Wava"))[0]
    assert menu.private and menu.options == ["Kael", "Oren"]
    world.dice.show(2, 1, 1, 1)
    await world.gm.pick(menu, "Oren")
    assert "💧 from Oren" in card.text
    assert "A GM stood in for Oren" in await world.kael("log")


async def test_the_chart_is_a_picture_with_alt_text(world):
    await world.gm("damage", target="Mira", amount="30")
    await world.gm("stabilize", target="Mira", by="potion")
    await world.gm("kill", target="Oren")
    await world.gm("undo")
    await world.gm("rest")
    mira, (chart,) = await world.sheet("Mira"), (await world.kael("log", chart=True)).posts
    width, height = struct.unpack(">II", chart.file[16:24])
    assert chart.file.startswith(b"\x89PNG") and width <= height
    alt_text = chart.attachments[0]["description"]
    assert "with 1 rest" in alt_text and "Oren: now 25 HP and 0 FHP, lowest 25 HP" in alt_text
    assert f"Mira: now {mira['hp']} HP and 3 FHP, lowest 0 HP, 1 collapse, 1 wound" in alt_text


def test_the_plotting_library_is_not_loaded_at_start():
    assert (
        subprocess.run([sys.executable, "-c", "import sys, bot; sys.exit('matplotlib' in sys.modules)"]).returncode == 0
    )


async def test_the_chart_tells_a_death_from_a_collapse_and_draws_no_boxes(world, recwarn):
    await world.gm("character edit", character="Oren", name="李小龙")
    await world.gm("kill", target="李小龙")
    chart = (await world.kael("log", chart=True))[0]
    assert (
        "李小龙: now 0 HP and 0 FHP, lowest 0 HP, 0 collapses, 0 wounds, 1 death" in chart.attachments[0]["description"]
    )
    assert not [each for each in recwarn if "Glyph" in str(each.message)]


async def test_the_log_says_who_by_their_part_as_well(world):
    await world.gm("tension add")
    log = await world.mira("log")
    assert f"the GM {world.gm.mention}" in log and f"Oren’s player {world.oren.mention}" in log
