"""An import asks before it removes anything."""

import json

import pytest


@pytest.fixture
async def older(world):
    await world.gm("enemy add", name="Ogre", hp=30)
    return (await world.gm("party export"))[0].file


async def preview_of(world, export):
    return (await world.gm("party import", file=("party.json", export)))[0]


async def test_what_would_go_is_named_and_goes_only_once_confirmed(world, older):
    for command, options, named in (
        ("character create", {"name": "Sefa", "hp": 9, "affinity": "Wava"}, "Characters: Sefa"),
        ("enemy add", {"name": "Lich", "hp": 9, "group": "Crypt"}, "Enemies: Lich\nRemembered enemies: Lich"),
        ("skill add", {"owner": "Kael", "name": "Cleave", "damage": "4"}, "Kael’s skills: Cleave"),
        ("item add", {"owner": "Ogre", "name": "Key"}, "Ogre’s items: Key"),
    ):
        await world.gm(command, **options)
        newer = await world.export()
        posts = len(world.posts())
        preview = await preview_of(world, older)
        assert preview.private and named in preview.text.replace("*", ""), command
        assert await world.export() == newer and len(world.posts()) == posts, command
        await world.gm.press(preview, "Confirm")
        assert await world.export() == json.loads(older) and preview.buttons == [], command


async def test_a_preview_outlasts_a_restart_and_undo_brings_back_all_that_went(world, older):
    await world.gm("character create", name="Sefa", hp=9, affinity="Wava")
    await world.gm("enemy add", name="Lich", hp=9, group="Crypt")
    await world.gm("skill add", owner="Kael", name="Cleave", damage="4")
    await world.gm("item add", owner="Ogre", name="Key")
    newer = await world.export()
    preview = await preview_of(world, older)
    await world.restart()
    await world.gm.press(preview, "Confirm")
    assert await world.export() == json.loads(older) and preview.buttons == []
    await world.gm("undo")
    assert await world.export() == newer


async def test_an_import_that_removes_nothing_is_not_asked_about(world, older):
    await world.gm("damage", target="Oren", amount="5")
    await world.oren("character edit", name="Orin")
    await world.gm("party import", file=("party.json", older))
    assert await world.export() == json.loads(older)


@pytest.mark.parametrize("meanwhile", ["Cancel", "Confirm", "play", "another preview"])
async def test_a_preview_that_is_out_of_date_imports_nothing(world, older, meanwhile):
    await world.kael("skill add", name="Cleave", damage="4")
    preview = await preview_of(world, older)
    if meanwhile == "play":
        await world.mira("skill add", name="Lash", damage="4")
    elif meanwhile == "another preview":
        await preview_of(world, older)
    else:
        await world.gm.press(preview, meanwhile)
    before = await world.export()
    entry = await world.last_entry()
    assert (await world.gm.press_late(preview, "Confirm")).refused
    assert await world.export() == before and await world.last_entry() == entry


async def test_only_a_gm_answers_a_preview(world, older):
    await world.kael("skill add", name="Cleave", damage="4")
    preview = await preview_of(world, older)
    assert preview.buttons == ["Confirm", "Cancel"]
    for button in preview.controls:
        assert (await world.kael.press_id(world.posts()[0], button["custom_id"])).refused, button["label"]
    await world.gm.press(preview, "Confirm")
    assert await world.export() == json.loads(older)


async def test_a_faulty_file_is_refused_before_any_question(world, older):
    await world.kael("skill add", name="Cleave", damage="4")
    faulty = older.replace(b'"focus": 4', b'"focus": 99')
    assert "Focus" in await world.gm.is_refused("party import", file=("party.json", faulty))


async def test_a_preview_enrols_none_of_the_files_players(world, older):
    await world.kael("skill add", name="Cleave", damage="4")
    await preview_of(world, older.replace(str(world.mira.id).encode(), str(world.stranger.id).encode()))
    assert world.stranger.id not in (await world.loaded()).stored.users.values()
