"""A recap tells the reader's own part whole, and the others' turning points apart from it."""

import pytest

from bot import limits
from tests.loaded_dice import WAVA

pytestmark = pytest.mark.usefixtures("no_redrawing")


def parts(recap):
    """The reader's own story, and what happened meanwhile."""
    own, _, meanwhile = recap.text.partition("**Meanwhile**")
    return own.partition("**What happened to you**")[2], meanwhile


def in_order(text, *words):
    for each in words:
        assert each in text, (each, text)
        text = text.partition(each)[2]
    return True


async def test_of_a_fall_that_took_everyone_the_last_reads_her_own_part(world):
    await world.gm("fall", target="party", height="10")
    await world.gm("stabilize", target="party", by="a healer")
    await world.gm("rest", nights=7, inn=True, help=30)
    own, meanwhile = parts(await world.oren("recap"))
    assert in_order(own, "**Oren** falls 10 m", "is down", "Minor wound", "HP 25 → 0", "back up · a healer")
    assert in_order(own, "7 nights of downtime", "Minor wound is healed", "→ 25")
    assert "Kael" not in own and "**Kael and Mira** go down from a fall" in meanwhile and "Oren" not in meanwhile


async def test_a_hit_that_drops_another_tells_the_readers_share_and_its_cause(world):
    await world.gm("enemy add", name="Ogre", hp=9)
    await world.gm("attack", by="Ogre", target="Mira, Oren", dice="20", name="Sweep")
    own, meanwhile = parts(await world.oren("recap"))
    assert "takes 20 DMG from Ogre’s Sweep · HP 25 → 5" in own
    assert "**Mira** goes down from Ogre’s Sweep" in meanwhile


async def test_all_that_standing_orders_did_in_the_readers_name_is_told(world):
    await world.gm("skill add", owner="Oren", name="Jab", damage="3")
    await world.oren("character orders", attack="Jab")
    await world.gm("wound add", target="Oren", effect="Speed")
    await world.gm("rest", help=30)
    await world.gm("party settings", deadline=1)
    await world.wait(hours=2)
    await world.gm("fatigue", target="Kael", hungry_days=10)
    await world.gm("damage", target="Mira", amount="30")
    world.dice.show(1, 1, 1, 1, WAVA, WAVA, 1, 1)
    await world.wait(hours=2)
    await world.gm("enemy add", name="Ogre", hp=9)
    await world.gm.press((await world.gm("battle start"))[0], "Act for them")
    own, _ = parts(await world.oren("recap"))
    assert in_order(own, "healed after 1 treatment roll", "standing orders", "1 roll with no die for Mira")
    assert in_order(own, "**Oren** gives Mira a die", "2 of 2", "attacks Ogre with Jab")
    assert "**Kael** is cared for by Oren" in own


async def test_notes_about_others_push_out_nothing_of_the_readers_own(world):
    for number in range(12):
        await world.gm("damage", target="Oren", amount="1", note=f"Note {number}. " + "The road winds on. " * 4)
    await world.gm("damage", target="Kael", amount="40")
    await world.gm("stabilize", target="Kael", by="salts")
    await world.gm("heal", target="Kael", amount="5", pool="HP")
    page = (await world.kael("recap"))[0]
    assert in_order(parts(page)[0], "is down", "back up", "regains 5 HP") and "came before" in parts(page)[1]
    pages = [page.text]
    await world.restart()
    while "Earlier" in page.buttons:
        page = (await world.kael.press(page, "Earlier"))[0]
        pages.insert(0, page.text)
    assert in_order("".join(pages), *(f"Note {number}." for number in range(12))) and "".join(pages).count("Note") == 12


async def test_each_part_that_overflows_has_its_own_button(world):
    for number in range(14):
        await world.gm("damage", target="Oren", amount="1")
        await world.gm("damage", target="Kael", amount="1", note=f"Note {number}")
    recap = (await world.oren("recap"))[0]
    assert recap.buttons == ["Earlier", "Earlier: meanwhile"] and len(recap.as_sent) <= 2000
    assert "HP 25 → 24" in await world.oren.press(recap, "Earlier")
    assert "Note 0" in await world.oren.press(recap, "Earlier: meanwhile")


async def test_past_its_limit_a_recap_says_so_and_leaves_no_gap(world, monkeypatch):
    monkeypatch.setattr(limits, "ENTRIES_RECAPPED", 2)
    for _ in range(4):
        await world.gm("damage", target="Oren", amount="1")
    own, _ = parts(await world.oren("recap"))
    assert in_order(own, "reaches no further back", "HP 23 → 22", "HP 22 → 21") and own.count("takes") == 2


async def test_each_line_says_whose_it_is_and_hunger_is_the_readers_own(world):
    await world.gm("character edit", character="Mira", player=world.kael)
    await world.gm("rations", set=0)
    await world.gm.passes_time("1 day")
    await world.gm("rest", inn=True, thp=3)
    own, meanwhile = parts(await world.kael("recap"))
    assert in_order(own, "**Kael** goes without", "**Mira** goes without", "**Kael** eats again", "**Mira** eats again")
    assert "without food" not in meanwhile
