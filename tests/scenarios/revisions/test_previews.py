"""What a revision shows before it is carried out."""

import pytest

from tests.scenarios.steps import hp_of, public_text, revise, three_cleaves


async def test_a_preview_is_cancelled_for_good(world):
    await world.gm("damage", target="Oren", amount="5")
    await world.gm("damage", target="Oren", amount="1")
    preview = (await world.gm("correct", entry=5, amount="9"))[0]
    await world.gm.press(preview, "Cancel")
    assert preview.buttons == []
    assert (await world.gm.press_late(preview, "Confirm")).refused
    assert await hp_of(world, "Oren") == [19]


async def test_if_play_has_moved_on_the_gm_sees_the_preview_afresh(world, slip):
    preview = (await world.gm("correct", entry=6, amount="10"))[0]
    await world.gm("damage", target="Oren", amount="2")
    await world.gm.press(preview, "Confirm")
    assert "afresh" in preview.text and "HP 0 → 5" in preview.text
    assert await hp_of(world, "Oren") == [0]
    presses = await world.together(*(world.gm.press(preview, "Confirm") for _ in range(2)))
    assert sorted(press.refused for press in presses) == [False, True]
    assert await hp_of(world, "Oren") == [5]


async def test_new_dice_are_rolled_once_for_the_preview_and_kept(world):
    await world.gm("damage", target="Oren", amount="5")
    await world.gm("damage", target="Oren", amount="1")
    world.dice.show(3)
    preview = await world.gm("correct", entry=5, amount="1d6")
    assert "HP 19 → 21" in preview and "1 new die" in preview
    await world.restart()
    await world.gm.press(preview[0], "Confirm")
    assert await hp_of(world, "Oren") == [21]
    assert world.dice.rolled == [6]


async def test_an_evade_is_its_own_targets_and_a_new_one_is_previewed(world):
    for name in ("Kael", "Mira", "Oren"):
        await world.gm("character edit", character=name, evade=10)
    await world.gm("enemy add", name="Ogre", hp=9)
    world.dice.show(2, 19)
    await world.gm("attack", target="Kael, Oren", by="Ogre", dice="5")
    await revise(world, "correct", target="Oren")
    assert await hp_of(world, "Oren") == [20] and world.dice.rolled == [20, 20]
    world.dice.show(3)
    preview = await world.gm("correct", target="Mira")
    assert "1 new die" in preview and "**Mira**: nothing → evades" in preview
    assert preview[0].buttons == ["Confirm", "Cancel"]


async def test_a_corrected_amount_names_the_dice_that_were_used_and_the_new_result(world):
    await three_cleaves(world, name="Cleave")
    preview = await world.gm("correct", entry=8, amount="2d6+6")
    assert "amount 2d6+3 → 2d6+6" in preview and "**Ogre**: 5 → 8 DMG" in preview
    await world.gm.confirms(preview)
    assert await hp_of(world, "Ogre") == [100 - 10 - 8 - 15]
    assert "8 DMG" not in public_text(world)


async def test_a_preview_says_where_a_collapse_moves_to(world, goblins):
    await world.gm("damage", target="Oren", amount="30")
    hit = await world.last_entry()
    await world.gm("condition add", target="Oren", name="Poison", damage="3")
    await world.gm("battle next")
    assert f"goes down later, at entry {hit + 2}" in await world.gm("correct", entry=hit, amount="24")


async def test_a_preview_names_the_checks_and_treatments_that_now_fail(world):
    await world.gm("condition add", target="party", name="Bless", checks=4)
    await world.gm("wound add", target="Mira", effect="Speed")
    await world.gm("rest")
    world.dice.show(14, 9)
    await world.mira("wound treat")
    await world.kael("check", difficulty=12)
    preview = await world.gm("undo", entry=5)
    for words in (
        "Mira’s treatment no longer works",
        "Kael no longer passes",
        "new Minor wound (Speed, 1 to treat)",
    ):
        assert words in preview


async def test_a_name_that_comes_back_drops_whoever_took_it_since(world):
    await world.oren("character remove", character="Oren")
    await world.stranger("character create", name="oren", hp=9, affinity="Nirum")
    preview = await world.gm("undo", entry=5)
    assert "**oren** is gone" in preview and "**Oren** is back" in preview


async def test_an_enemy_that_players_would_learn_of_is_previewed(world):
    await world.gm("battle start")
    await world.gm("battle end")
    await world.gm("enemy add", name="Lich", hp=9)
    preview = await world.gm("undo", entry=6)
    await world.settle()
    assert "Players would learn of Lich" in preview and "Lich" not in public_text(world)


@pytest.mark.parametrize("how", ["corrected to one", "the start of a name"])
async def test_a_hit_that_is_for_one_is_not_said_to_pass_anyone_over(world, how):
    await world.gm("character create", name="Allara", hp=9, affinity="Wava", npc=True)
    await world.gm("kill", target="Mira")
    if how == "corrected to one":
        await world.gm("damage", target="party", amount="1")
        await world.gm.confirms(await world.gm("correct", target="Allara"))
    else:
        await world.gm("damage", target="all", amount="1")
    preview = await world.gm("undo", entry=6)
    assert "Confirm" in preview[0].buttons and "passes over" not in preview
