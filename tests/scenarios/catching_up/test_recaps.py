"""A recap is written for its reader, and can be trusted."""

import json

import pytest

from tests.loaded_dice import IVRIS, WAVA
from tests.scenarios.steps import mira_goes_down, revise

pytestmark = pytest.mark.usefixtures("no_redrawing")


def in_order(text, *words):
    places = [text.index(each) for each in words]
    return places == sorted(places)


async def import_party(world, exported):
    return await world.gm("party import", file=("party.json", json.dumps(exported).encode()))


async def test_a_recap_gives_net_changes_notable_events_and_working_buttons(world):
    gm = world.gm
    await world.oren("recap")
    await gm("damage", target="Oren", amount="9")
    await gm("heal", target="Oren", amount="4", pool="HP")
    await gm("kill", target="Kael")
    await revise(world, "undo")
    hit = await gm("damage", target="Mira", amount="30", note="The drake dives")
    await world.restart(down_for_hours=96)

    recap = (await world.oren("recap"))[0]
    assert recap.private and "**Oren** HP 25 → 20" in recap.text and "dies" not in recap.text
    assert f"“The drake dives” · [jump](<https://discord.com/channels/{world.guild.id}/" in recap.text
    assert f"/{hit[0].id}>" in recap.text
    assert "**Waiting for you**\n🆘 Oren: bring Mira back" in recap.text
    world.dice.show(WAVA, IVRIS, IVRIS, IVRIS)
    await world.oren.press(recap, "Give Wava")
    assert len((await world.sheet("Mira"))["rescue"]["gifts"]) == 1
    assert "The small things are in `/log`" in await world.oren("recap")
    assert "Nothing has changed" in await world.oren("recap")
    assert "Nothing is waiting for you" in await world.mira("recap")


async def test_the_link_to_the_last_receipt_outlives_a_restart(world):
    receipt = (await world.gm("damage", target="Oren", amount="3"))[0]
    await world.restart()
    assert f"/{receipt.id}>)" in await world.oren("recap")


async def test_a_gm_is_shown_what_only_they_can_settle(world):
    await world.gm("recap")
    await world.gm("enemy add", name="Ogre", hp=30)
    await world.gm("wound add", target="Mira")
    await world.gm("battle start")
    await world.kael("roll", dice="7 axe")
    await world.oren("attack", target="Ogre", dice="4")
    recap = (await world.gm("recap"))[0]
    assert in_order(recap.text, "To apply: **Oren** attacks Ogre", "not applied", "wound has no effect yet")
    assert {"Apply all", "Apply as damage: 7", "Act for them"} <= set(recap.buttons) and "Speed" in recap.options


async def test_answering_a_ping_first_loses_nothing_and_the_recap_can_be_shown_again(world):
    await world.oren("recap")
    await world.gm("kill", target="Kael")
    await world.gm.passes_time("3 days")
    card = await mira_goes_down(world)
    await world.wait(days=3)
    world.dice.show(WAVA)
    await world.oren.press(card, "Give Wava")
    recap = await world.oren("recap")
    assert "**Kael** dies" in recap and "Day 1, 08:00 → Day 4, 08:00" in recap
    nothing = await world.oren("recap")
    assert "Nothing has changed" in nothing
    assert (await world.oren.press(nothing[0], "Show it again")).text == recap.text


async def test_only_a_recap_marks_anything_as_read(world):
    await world.kael("recap")
    await world.gm("damage", target="Kael", amount="12")
    await world.gm("wound add", target="Kael", effect="Speed")
    card = (await world.gm("battle start"))[0]
    await world.kael.press(card, "Done")
    await world.restart(down_for_hours=24)
    assert "**Kael** FHP 5 → 0 · HP 20 → 15 · new Minor wound (Speed, 1 to treat)" in await world.kael("recap")


async def test_a_correction_of_what_was_read_does_not_move_where_the_reader_left_off(world):
    await world.gm("damage", target="Oren", amount="4")
    await world.oren("recap")
    await world.gm("damage", target="Oren", amount="3")
    await revise(world, "correct", entry=5, amount="10")
    recap = await world.oren("recap")
    assert "**Since you last looked**\n**Oren** HP 21 → 12" in recap
    assert in_order(
        recap.text, "Entry 5 is corrected** · amount 4 → 10", "takes 4 DMG · HP 21 → 15", "takes 3 DMG · HP 15 → 12"
    )


async def test_a_first_recap_starts_when_the_readers_character_joined(world):
    await world.gm("damage", target="Mira", amount="30", note="The bridge falls")
    await world.stranger("character create", name="Sefa", hp=9, affinity="Nirum")
    await world.gm("party settings", remind_after=24)
    await world.gm("damage", target="Sefa", amount="2", note="A splinter")
    recap = await world.stranger("recap")
    assert "**Sefa** takes 2 DMG · HP 9 → 7 · by the GM · “A splinter”" in recap
    assert not [words for words in ("bridge", "join", "Settings") if words in recap]


async def test_each_reader_gets_their_own_line_of_what_befell_the_party(world):
    await world.mira("recap")
    await world.gm("fatigue", target="party", food=False)
    await world.gm("damage", target="party", amount="5")
    recap = await world.mira("recap")
    assert "goes without food" in recap and "**Mira** takes 5 DMG" in recap and "**Kael** takes" not in recap


async def test_others_who_have_fared_alike_share_a_line(world):
    await world.mira("recap")
    await world.gm("damage", target="party", amount="60")
    assert "**Kael and Oren** are down · new Minor wound" in await world.mira("recap")


async def test_edits_and_a_wound_that_steps_down_are_spelled_out(world):
    for _ in range(2):
        await world.gm("wound add", target="Mira", effect="Speed")
    await world.mira("recap")
    await world.gm("character edit", character="Mira", affinity="Lumir", defense=3)
    await world.gm("wound edit", target="Mira", severity="Major", treatments_left=1)
    recap = await world.mira("recap")
    for words in ("Wava → 🌟 Lumir", "Defense 0 → 3", "Major wound: 2 to treat → 1 to treat"):
        assert words in recap


async def test_hunger_that_an_inn_has_mended_is_told_as_gone(world):
    await world.oren("recap")
    await world.gm("fatigue", target="party", food=False)
    for _ in range(5):
        await world.gm.passes_time("1 day")
    await world.gm("rest", nights=7, inn=True)
    recap = await world.oren("recap")
    assert in_order(recap.text, "**Oren** goes without food", "7 nights of downtime", "**Oren** eats again")
    assert "fatigue −" not in recap


async def test_someone_marked_away_is_told_the_way_back_but_only_while_they_are_away(world):
    for reader in (world.kael, world.oren):
        await reader("recap")
    receipt = await world.gm("character edit", character="Oren", away=True)
    assert "**Oren** is marked away" in receipt and "away:False" in receipt
    for answer in (await world.oren("recap"), await world.oren("help")):
        assert "**Oren** is marked away. `/character edit away:False`" in answer

    await world.oren("character edit", away=False)
    recap = await world.kael("recap")
    assert "away:False" not in recap and "away:False" not in await world.oren("recap")


async def test_an_import_tells_what_it_changed_and_no_more(world):
    await world.gm("wound add", target="Mira", effect="Speed")
    await world.gm("enemy add", name="Lurker", hp=777)
    await world.mira("recap")
    saved = await world.export()
    saved["characters"][1]["defense"] = 4
    saved["enemies"][0]["hp"] = 5
    saved["rations"] = 6
    answer = await import_party(world, saved)
    (receipt,) = [post.text for post in answer.posts if not post.private]
    assert "Rations not counted → 6" in receipt and "Lurker" not in receipt and "HP 777 → 5" in answer
    for words in (receipt, (await world.mira("recap")).text):
        assert "**Mira** Defense 0 → 4" in words and "wound" not in words
    assert "the same sheets, clock and rules" in await import_party(world, await world.export())
