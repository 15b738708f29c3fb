"""Joining and editing by form."""

import json

import pytest

from tests.harness import filled_in
from tests.scenarios.steps import SEFA, join


async def edit_form(person, **whose):
    return await person.press((await person("character sheet", **whose))[0], "Edit")


async def test_each_opening_of_a_form_has_an_id_of_its_own(world):
    await world.gm("enemy add", name="Ogre", hp=30)
    card = (await world.gm("battle start"))[0]
    first, second = [await world.kael.press(card, "Attack") for _ in range(2)]
    assert first.result.modal["custom_id"] != second.result.modal["custom_id"]
    assert "attacks Ogre for **3**" in await world.kael.submit(first, target=["Ogre"], dice="3")


@pytest.mark.parametrize("place", ["founding", "board", "help", "refusal"])
async def test_join_is_wherever_a_newcomer_looks_and_outlives_a_restart(world, place):
    await world.gm("party board")
    board, asked = world.posts()[-1], await world.stranger.tries("help" if place == "help" else "status")
    post = {"founding": world.posts()[0], "board": next(p for p in (board, *world.posts()) if p.pinned)}.get(place)
    await world.restart()
    form = await world.stranger.press(post or asked[0], "Join")
    assert "💧 Wava" in json.dumps(form.result.modal, ensure_ascii=False)
    await world.restart()
    joined = await world.stranger.submit(form, **SEFA)
    sheet = await world.sheet("Sefa")
    assert (sheet["hp"], sheet["fhp"], sheet["affinities"]) == (16, 5, ["wava", "lumir"]) and len(joined.posts) == 1
    assert sheet["player"] == str(world.stranger.id)


@pytest.mark.parametrize(
    "stats",
    [
        "Defense 2, CON +1, DEX +3, Armor 4 Wava, Resist Ivris/Nirum",
        "def: 2\ncon=1\n\n- dex. +3.\narmour 4 💧\nresist Ivris, nirum",
        "defence 2 con +1 DEX +3; armor 4 wava; resistance: ivris and nirum.",
        "2 Defense · +1 constitution · +3 DEX · Armor 4 Wava · Resists 🔥🌑",
        "Def 2 / Con +1 and Armor 4 Wava DEX +3 • fire/shadow resistance",
        "Defense 2，Armor 4, Wava, Resist Ivris Nirum DEX +3 CON +1",
    ],
)
async def test_other_stats_are_read_as_people_write_them(world, stats):
    await join(world, stats=stats)
    sheet = await world.sheet("Sefa")
    assert [sheet[key] for key in ("defense", "constitution", "attributes", "armor", "resist")] == [
        *(2, 1, {"DEX": 3}),
        *({"points": 4, "flux": "wava"}, ["ivris", "nirum"]),
    ]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"stats": "Defnse 2"}, "Did you mean Defense"),
        ({"stats": "FHP 4"}, "fields of their own"),
        ({"stats": "Focus 2, focus 3"}, "twice"),
        ({"stats": "Speed"}, "no value"),
        ({"stats": "very brave"}, "can’t read"),
        ({"hp": "lots"}, "Max HP: “lots” is not"),
        ({"name": "Kael"}, "another name"),
    ],
)
async def test_a_mistake_in_the_form_changes_nothing_and_offers_another_try(world, fields, cause):
    before = await world.stored()
    refusal = await join(world, **fields)
    assert refusal.refused and cause in refusal and await world.stored() == before
    form = await world.stranger.press(refusal[0], "Try again")
    assert filled_in(form) == SEFA | fields and "joins" in await world.stranger.submit(form, **SEFA, stats="")


async def test_a_refused_edit_opens_again_as_it_was_typed_until_the_sheet_changes(world):
    typed = {"name": "*Mira* <@1> `/undo`", "hp": "15", "affinity": ["ivris", "wava"], "stats": "Defnse 2"}
    refusal = (await world.mira.sends(await edit_form(world.mira), fhp="", **typed))[0]
    await world.restart()
    assert filled_in(await world.mira.press(refusal, "Try again")) == typed
    await world.gm("character edit", character="Mira", hp=30)
    form = await world.mira.press(refusal, "Try again")
    assert filled_in(form)["hp"] == "30"
    too_long = (await world.mira.sends(await edit_form(world.mira), stats="DEX +1, " * 300))[0]
    assert filled_in(await world.mira.press(too_long, "Try again"))["stats"] == "CON +2"
    await world.gm("battle start")
    assert (await world.mira.sends(form, hp="31"))[0].buttons == []


async def test_the_advice_for_a_score_and_for_no_fhp_mends_the_one_character(world):
    sefa = world.stranger
    made = await sefa("character create", name="Sefa", hp=16, affinity="Wava", con=14)
    assert "looks like a score" in made and "have no FHP" in made and "Edit, on their `/character sheet`" in made
    again = await sefa.tries("character create", name="sefa", hp=16, affinity="Wava", con=2)
    await world.restart()
    form = await sefa.press(again[0], "Edit")
    assert filled_in(form) == {"name": "Sefa", "hp": "16", "fhp": "0", "affinity": ["wava"], "stats": "CON +14"}
    await world.restart()
    await sefa.press((await sefa.sends(form, fhp="5", stats="CON +2"))[0], "Fill FHP")
    characters = (await world.export())["characters"]
    assert [(each["name"], each["fhp"], each["constitution"]) for each in characters[3:]] == [("Sefa", 5, 2)]


async def test_scores_are_remarked_on_once_with_advice_that_works_in_battle(world):
    await world.gm("battle start")
    joined = await join(world, stats="STR 14, DEX 12, CON 13")
    assert joined[1].text.count("⚠️") == 1 and "CON +13, DEX +12 and STR +14, which look like scores" in joined
    assert "has Edit" not in joined and "a GM can change that" in joined


async def test_an_edit_changes_only_what_was_changed_and_never_takes_back_a_later_one(world):
    everything = {"armor": "4 Wava", "evade": 3, "focus": 6, "resist": "Ivris, Nirum", "refreshes_fhp": True, "int": -1}
    attributes = "DEX +3, Street smarts -2, Spell focus +2, Def +1, Steed +1"
    await world.oren("character edit", attributes=attributes, immune="Fenil", **everything)
    before, form = await world.sheet("Oren"), await edit_form(world.oren)
    assert "says already" in await world.oren.sends(await edit_form(world.oren))
    await world.oren.sends(await edit_form(world.oren), stats=filled_in(form)["stats"].replace("Evade 3, ", ""))
    assert await world.sheet("Oren") == before | {"evade": 0}
    assert "has changed since that form opened" in await world.oren.sends(form, hp="30")


async def test_join_asks_someone_who_plays_already_and_obeys_a_closed_party(world):
    asked = (await world.kael.press(world.posts()[0], "Join"))[0]
    assert asked.private and asked.buttons == ["Edit", "Add another character"]
    form = await world.stranger.press(world.posts()[0], "Join")
    await world.gm("party settings", joining=False)
    assert "Only a GM" in await world.stranger.submit(form, **SEFA)
    assert "Only a GM" in await world.stranger.press(world.posts()[0], "Join")


async def test_a_sheet_from_the_context_menu_is_edited_only_by_its_player_or_a_gm(world):
    seen = (await world.kael.opens_menu("Sheet", world.mira))[0]
    assert seen.private and "📜 **Mira**" in seen.text and not seen.buttons
    own = (await world.mira.opens_menu("Sheet", world.mira))[0]
    assert "Only a GM" in await world.kael.press_id(world.posts()[0], own.controls[0]["custom_id"])
    assert "has no character" in await world.kael.opens_menu("Sheet", world.gm)
    assert (await world.stranger.opens_menu("Sheet", world.mira)).refused
    await world.mira("character create", name="Pip", hp=5, affinity="Wava")
    assert "They also play Pip" in await world.kael.opens_menu("Sheet", world.mira)
    await world.gm("battle start")
    assert "during a battle" in await world.mira.press(own, "Edit")
