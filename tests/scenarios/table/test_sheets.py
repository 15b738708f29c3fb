"""Creating and editing characters by command."""

import pytest


async def test_a_new_character_starts_full_with_the_default_focus_and_speed(world):
    kael = await world.sheet("Kael")
    assert [kael[key] for key in ("hp", "fhp", "thp", "focus", "speed", "player")] == [
        20,
        5,
        0,
        4,
        5,
        str(world.kael.id),
    ]


async def test_an_edit_is_public_and_raising_a_maximum_heals_nothing(world):
    edit = await world.kael("character edit", hp=30, fhp=2)
    assert not edit[0].private and "Max HP 20 → 30 · Max FHP 5 → 2 · FHP 5 → 2" in edit
    assert (await world.sheet("Kael"))["hp"] == 20


async def test_hp_set_to_or_from_zero_goes_down_or_wakes_with_no_wound(world):
    assert "Give Fenil" in (await world.gm("character edit", character="Kael", current_hp=0))[1].buttons
    await world.gm("character edit", character="Kael", current_hp=4)
    kael = await world.sheet("Kael")
    assert (kael["status"], kael["hp"], kael["wounds"]) == ("ok", 4, [])


async def test_a_player_with_several_characters_picks_the_one_they_act_as(world):
    assert "/character use" in await world.kael("character create", name="Hawk", hp=4, affinity="Voltik")
    assert "**Kael** rolls" in await world.kael("check")
    await world.kael("character use", character="hawk")
    assert "**Hawk** rolls" in await world.kael("check")
    assert "**Hawk** takes" in await world.gm("damage", target=world.kael.mention, amount="1")


async def test_status_and_the_sheet_show_every_pool(world):
    await world.kael("heal", target="me", amount="3", pool="THP")
    for command in ("status", "character sheet"):
        assert "HP 20/20 · FHP 5/5 · THP 3" in await world.kael(command)


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"name": "KAËL"}, "can’t both be called"),
        ({"name": "Kael, the Bold"}, "comma"),
        ({"name": "Party"}, "already means something"),
        ({"name": "x" * 65}, "64"),
        ({"name": "\u200b"}, "blank"),
        ({"hp": 0}, "from 1 to 1,000,000"),
        ({"hp": 1_000_001}, "from 1 to 1,000,000"),
        ({"focus": 51}, "from 0 to 50"),
        ({"affinity": "none"}, "at least one affinity"),
    ],
)
async def test_a_sheet_that_is_refused(world, options, reason):
    sheet = {"name": "Sefa", "hp": 9, "affinity": "Wava"} | options
    assert reason in await world.stranger.is_refused("character create", **sheet)


async def test_raising_a_full_maximum_shows_the_pools_and_offers_to_fill_it(world):
    await world.stranger("character create", name="Sefa", hp=2, affinity="Wava")
    edit = (await world.stranger("character edit", hp=20))[0]
    assert "Now at HP 2/20" in edit.text and (await world.kael.press(edit, "Fill HP")).refused
    await world.stranger.press(edit, "Fill HP")
    assert (await world.sheet("Sefa"))["hp"] == 20 and edit.buttons == ["Undo"]

    await world.gm("enemy add", name="Ogre", hp=3)
    await world.gm.press((await world.gm("enemy edit", target="Ogre", hp=30))[0], "Fill HP")
    assert (await world.sheet("Ogre"))["hp"] == 30


async def test_a_pool_that_was_not_full_or_was_made_full_is_not_a_players_to_fill(world):
    await world.gm("damage", target="Oren", amount="5")
    assert (await world.oren("character edit", hp=30))[0].buttons == ["Undo"]
    await world.oren("character edit", hp=20)
    assert "Only a GM" in await world.oren.press((await world.oren("character edit", hp=25))[0], "Fill HP")


async def test_a_gm_who_uses_a_players_character_acts_as_it_and_changes_nothing_for_the_player(world):
    await world.kael("character create", name="Hawk", hp=4, affinity="Voltik")
    await world.gm("character use", character="Hawk")
    assert "**Hawk** rolls" in await world.gm("check") and "**Kael** rolls" in await world.kael("check")
    assert "A GM now acts as **Hawk**" in await world.mira("log")
    await world.gm("character use", character="nobody")
    assert "Say which character" in await world.gm.is_refused("check")
