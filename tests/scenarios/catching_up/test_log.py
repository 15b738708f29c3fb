"""The log and the chart."""

import re
import struct
import subprocess
import sys

from tests.loaded_dice import IVRIS, WAVA
from tests.scenarios.steps import mira_goes_down, revise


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


async def test_the_log_of_an_enemy_of_someone_removed_and_of_someone_who_only_rolled(world):
    await world.gm("enemy add", name="Ogre", hp=30)
    await world.gm("damage", target="Ogre", amount="3")
    await world.oren("roll", dice="1d6 listening")
    assert "listening" in await world.kael("log", character="Oren")
    await world.oren("character remove", character="Oren")
    assert "leaves the party" in await world.kael("log", character="Oren")
    assert "**Ogre** is hit" in await world.kael("log", character="ogre")


async def test_the_log_its_file_and_receipts_say_who(world):
    await world.gm("tension add")
    log = await world.mira("log")
    assert f"the GM {world.gm.mention}" in log and f"Oren’s player {world.oren.mention}" in log

    assert f"{world.kael.mention} is now a GM" in await world.gm("party gm", user=world.kael)
    handed = await world.gm("character edit", character="Oren", player=world.mira)
    assert f"{world.oren.mention} → {world.mira.mention}" in handed
    whole = (await world.gm("log", file=True))[0].file.decode()
    assert "Mira’s player" in whole and not re.search(r"user \d|<member", whole)


async def test_a_gm_stands_in_for_an_absent_player_and_the_log_says_so(world):
    card = await mira_goes_down(world)
    menu = (await world.gm.press(card, "Give Wava"))[0]
    assert menu.private and menu.options == ["Kael", "Oren"]
    world.dice.show(WAVA, IVRIS, IVRIS, IVRIS)
    await world.gm.pick(menu, "Oren")
    assert "💧 from Oren" in card.text
    assert "A GM stood in for Oren" in await world.kael("log")


async def test_the_chart_is_a_picture_with_no_boxes_whose_alt_text_tells_a_death_from_a_collapse(world, recwarn):
    await mira_goes_down(world)
    await world.gm("stabilize", target="Mira", by="potion")
    await world.gm("kill", target="Kael")
    await revise(world, "undo")
    await world.gm("rest")
    await world.gm("character edit", character="Oren", name="李小龙")
    await world.gm("kill", target="李小龙")
    (chart,) = (await world.mira("log", chart=True)).posts

    width, height = struct.unpack(">II", chart.file[16:24])
    assert chart.file.startswith(b"\x89PNG") and width <= height
    assert not [each for each in recwarn if "Glyph" in str(each.message)]
    mira = await world.sheet("Mira")
    for words in (
        "with 1 rest",
        "Kael: now 20 HP and 5 FHP, lowest 20 HP",
        f"Mira: now {mira['hp']} HP and 3 FHP, lowest 0 HP, 1 collapse, 1 wound",
        "李小龙: now 0 HP and 0 FHP, lowest 0 HP, 0 collapses, 0 wounds, 1 death",
    ):
        assert words in chart.attachments[0]["description"]


def test_the_plotting_library_is_not_loaded_at_start():
    start = subprocess.run([sys.executable, "-c", "import sys, bot; sys.exit('matplotlib' in sys.modules)"])
    assert start.returncode == 0
