"""A recap is written for its reader, and can be trusted."""

import json
import re
import textwrap

import pytest

from bot.service.views import recaps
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
    assert "gives Mira a die" in await world.oren("recap")
    assert "Nothing has changed" in await world.oren("recap")
    assert "Nothing is waiting for you" in await world.mira("recap")


async def test_the_link_to_the_last_receipt_outlives_a_restart(world):
    receipt = (await world.gm("damage", target="Oren", amount="3"))[0]
    await world.restart()
    assert f"/{receipt.id}>)" in await world.kael("recap")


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
    await world.gm("time pass", duration="3 days")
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
    assert "**Since you last looked**\n**Oren** HP 21 → 12" in await world.oren("recap")


async def test_a_late_joiner_hears_the_story_from_the_founding(world):
    await world.gm("damage", target="Mira", amount="30", note="The bridge falls")
    await world.gm("time pass", duration="7 days")
    await world.stranger("character create", name="Sefa", hp=9, affinity="Nirum")
    recap = await world.stranger("recap")
    assert all(each in recap for each in ("**Sefa** joins · HP 9/9", "**Mira** joins · is down", "The bridge falls"))


async def test_each_reader_gets_their_own_line_of_what_befell_the_party(world):
    await world.mira("recap")
    await world.gm("fatigue", target="party", food=False)
    await world.gm("damage", target="party", amount="5")
    recap = await world.mira("recap")
    assert "**Mira** goes without food" in recap and "**Mira** takes 5 DMG" in recap and "**Kael** takes" not in recap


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
        await world.gm("time pass", duration="1 day")
    await world.gm("rest", nights=7, inn=True)
    recap = await world.oren("recap")
    assert recap.text.count("fatigue −") == 1 and "fatigue −5 → 0" in recap


async def test_only_repeats_are_folded_and_anothers_healed_wound_is_news(world):
    await world.oren("recap")
    for name in ("Poison", "Blessed"):
        await world.gm("condition add", target="Kael", name=name)
    await world.gm("wound add", target="Mira", effect="Speed")
    await world.gm("rest", nights=1, help=30)
    await world.oren("attack", target="Kael", dice="1", name="Jab")
    recap = await world.oren("recap")
    assert all(words in recap for words in ("Poison", "Blessed", "Minor wound is healed")) and " -# " not in recap


async def test_someone_marked_away_is_told_the_way_back_but_only_while_they_are_away(world):
    for reader in (world.kael, world.oren):
        await reader("recap")
    receipt = await world.gm("character edit", character="Oren", away=True)
    assert "**Oren** is marked away" in receipt and "away:False" in receipt
    for answer in (await world.oren("recap"), await world.oren("help")):
        assert "**Oren** is marked away. `/character edit away:False`" in answer

    await world.oren("character edit", away=False)
    recap = await world.kael("recap")
    assert in_order(recap.text, "**Oren** is marked away", "**Oren** is back") and "away:False" not in recap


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


async def test_a_recap_of_a_long_absence_stays_short(world):
    await world.oren("recap")
    for _ in range(40):
        await world.gm("damage", target="Kael", amount="1")
    recap = await world.oren("recap")
    assert len(recap.text.splitlines()) <= 15 and "40 times" in recap


async def test_a_curse_and_a_note_outlast_any_number_of_small_things(world, monkeypatch):
    await world.mira("recap")
    monkeypatch.setattr(recaps, "_LATEST", 10)
    await world.gm("condition add", target="Mira", name="Curse", checks=-2)
    await world.gm("damage", target="Oren", amount="1", note="The idol wakes")
    await world.gm("kill", target="Kael")
    for number in range(25):
        await world.gm("damage", target="Mira", amount=str(number % 2))
    recap = await world.mira("recap")
    assert "new condition Curse (checks −2, until removed)" in recap and "**Kael** is dead" in recap
    assert in_order(recap.text, "The idol wakes", "**Kael** dies", "The rest is in `/log`")


async def test_three_busy_weeks_fit_two_phone_screens(world):
    await world.oren("recap")
    for week in range(3):
        await world.gm("enemy add", name="Wolf", hp=5, count=2, attack="4")
        await world.gm("battle start")
        for _ in range(4):
            await world.gm("attack", target="Kael, Oren", by="Wolves")
            await world.kael("roll", dice="1d20")
            await world.gm("battle next")
        await world.gm("damage", target="Mira", amount="30", note=f"The pack closes in on day {week * 7 + 1}")
        await world.gm("stabilize", target="Mira", by="potion")
        await world.gm("battle end")
        await world.gm("condition add", target="Oren", name=f"Omen {week}")
        await world.gm("rest", nights=7, help=2)
    recap = (await world.oren("recap"))[0]
    text = re.sub(r"\(<https\S+|\*\*|-# ", "", recap.text)
    assert len(recap.as_sent) <= 2000
    assert in_order(text, "Omen 0", "Omen 2", "day 1”", "day 15”", "The rest is in")
    assert sum(max(1, len(textwrap.wrap(line, 46))) for line in text.splitlines()) <= 48
