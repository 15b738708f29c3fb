"""Going down, and being rescued."""

import pytest

from tests.loaded_dice import FENIL, IVRIS, NIRUM, WAVA
from tests.scenarios.steps import EXHAUSTED, hold


@pytest.mark.parametrize(
    ("command", "options", "words"),
    [("damage", {"amount": "99"}, "press Give"), ("kill", {}, "`/revive`"), (*EXHAUSTED, "presses Care")],
)
async def test_help_tells_the_fallen_the_way_back(world, command, options, words):
    await world.gm(command, target="Mira", **options)
    help = await world.mira("help")
    assert words in help and "/roll" not in help


async def test_a_whole_side_includes_its_fallen_where_that_is_the_point(world):
    await world.gm("enemy add", name="Rat", hp=1, count=2)
    await world.gm("kill", target="enemies, party")
    assert (await world.gm("revive", target="party")).text.count("lives again") == 3
    await world.gm("enemy remove", target="enemies")
    assert (await world.export())["enemies"] == []


async def test_mira_goes_down_is_rescued_over_a_week_and_has_her_wound_treated(world):
    gm, kael, mira, oren, dice = world.gm, world.kael, world.mira, world.oren, world.dice
    hit = await gm("damage", target="Mira", amount="20")
    card = hit[1]
    assert "Kael, Oren (Focus 4: 52% a roll)" in card.text
    assert hit.pings == sorted([kael.id, mira.id, oren.id])

    dice.show(IVRIS, IVRIS, FENIL, NIRUM)
    miss = await oren.press(card, "Give Wava")
    assert not miss.posts
    assert "**Oren** has no die that matches Mira" in card.text

    dice.show(IVRIS, WAVA, FENIL, NIRUM)
    await kael.press(card, "Give Wava")
    assert "💧 from Kael" in card.text

    await world.restart(down_for_hours=7 * 24)
    dice.show(WAVA, WAVA, FENIL, NIRUM, 3)
    assert "**Mira** is back up" in await oren.press(card, "Give Wava")
    woken = await world.sheet("Mira")
    assert (woken["status"], woken["hp"], woken["fhp"]) == ("ok", 3, 3)
    assert (await world.sheet("Oren"))["hand"]["dice"] == ["wava", "fenil", "nirum"]

    await gm.pick(card, "Max HP")
    assert not card.controls

    await gm("tension add", count=2)
    dice.show(4, 1)
    camp = await gm("rest")
    assert camp[0].buttons == ["Continue the rest", "Break camp", "Undo"]
    morning = await gm.press(camp[0], "Continue the rest")
    assert "HP 3 → 6/13" in morning
    assert (await world.export())["tension"] == 0

    question = (await mira.press(morning[0], "Treat a wound"))[0]
    assert question.private and question.buttons == ["Treat Minor (25%)"]
    await mira.pick(question, "+2 help")
    dice.show(14)
    assert "d20 (14) +2 CON +2 help = 18 against 18" in await mira.press(question, "Treat Minor (35%)")
    healed = await world.sheet("Mira")
    assert (healed["wounds"], healed["hp"]) == ([], 6)


async def test_a_second_collapse_takes_nothing_from_the_first_or_its_card(world):
    await hold(world, world.kael, WAVA, WAVA)
    old_card = (await world.gm("damage", target="Mira", amount="30"))[1]
    await world.kael.press(old_card, "Give Wava")
    await world.oren("stabilize", target="Mira", by="Healing draught")
    new_card = (await world.gm("damage", target="Mira", amount="30"))[1]
    assert "2 to go" in new_card.text

    late = await world.kael.press_late(old_card, "Give Wava")
    assert late.refused and "out of date" in late
    assert "Give Wava" not in old_card.buttons
    assert (await world.sheet("Mira"))["rescue"]["gifts"] == []
    assert "wava" in (await world.sheet("Kael"))["hand"]["dice"]


async def test_after_a_restart_each_card_still_feeds_its_own_rescue(world):
    await world.gm("character edit", character="Oren", affinity="Wava")
    first = (await world.gm("damage", target="Mira", amount="30"))[1]
    await world.gm("damage", target="Oren", amount="30")
    await world.restart()
    await hold(world, world.kael, WAVA)
    await world.kael.press(first, "Give Wava to Mira")
    assert [len((await world.sheet(name))["rescue"]["gifts"]) for name in ("Mira", "Oren")] == [1, 0]


async def test_several_collapses_share_one_card(world):
    hit = await world.gm("damage", target="Mira, Oren", amount="30")
    assert len(hit.posts) == 2
    assert hit[1].buttons == ["Give Wava to Mira", "Leave behind: Mira", "Give Lumir to Oren", "Leave behind: Oren"]
    await world.gm.press(hit[1], "Leave behind: Oren")
    assert hit[1].buttons == ["Give Wava", "Leave behind"]
    assert (await world.sheet("Oren"))["status"] == "dead"
