"""Joining and editing by form."""

import json

from tests.harness import filled_in
from tests.scenarios.steps import SEFA, boards, join


async def edit_form(person):
    return await person.press((await person("character sheet"))[0], "Edit")


async def test_join_is_wherever_a_newcomer_looks_and_outlives_a_restart(world):
    await world.gm("party board")
    places = {
        "founding": world.posts()[0],
        "board": boards(world)[0],
        "help": (await world.stranger("help"))[0],
        "refusal": (await world.stranger.tries("status"))[0],
    }
    await world.restart()
    for place, post in places.items():
        form = await world.stranger.press(post, "Join")
        assert "💧 Wava" in json.dumps(form.result.modal, ensure_ascii=False), place
    await world.restart()
    joined = await world.stranger.submit(form, **SEFA, stats="Defense 2, DEX +3")
    sefa = await world.sheet("Sefa")
    assert (sefa["hp"], sefa["fhp"], sefa["affinities"]) == (16, 5, ["wava", "lumir"])
    assert (sefa["defense"], sefa["attributes"], sefa["player"]) == (2, {"DEX": 3}, str(world.stranger.id))
    assert len(joined.posts) == 1


async def test_join_asks_someone_who_plays_already_and_obeys_a_closed_party(world):
    asked = (await world.kael.press(world.posts()[0], "Join"))[0]
    assert asked.private and asked.buttons == ["Edit", "Add another character"]
    form = await world.stranger.press(world.posts()[0], "Join")
    await world.gm("party settings", joining=False)
    assert "Only a GM" in await world.stranger.submit(form, **SEFA)
    assert "Only a GM" in await world.stranger.press(world.posts()[0], "Join")


async def test_a_mistake_in_the_form_changes_nothing_and_offers_another_try(world):
    before = await world.stored()
    for fields, cause in [
        ({"stats": "Defnse 2"}, "Did you mean Defense"),
        ({"hp": "lots"}, "Max HP: “lots”"),
        ({"name": "Kael"}, "another name"),
    ]:
        refusal = await join(world, **fields)
        assert refusal.refused and cause in refusal, fields
        form = await world.stranger.press(refusal[0], "Try again")
        assert filled_in(form) == SEFA | fields
    assert await world.stored() == before
    await world.stranger.submit(form, **SEFA)
    assert (await world.sheet("Sefa"))["hp"] == 16


async def test_a_score_is_refused_with_both_ways_to_type_it(world):
    for stats, ways in (("STR 14", ("STR +2", "STR +14")), ("CON 13", ("CON +1", "CON +13"))):
        refusal = await join(world, stats=stats)
        assert refusal.refused and all(way in refusal for way in ways)


async def test_a_high_con_is_remarked_on_with_advice_that_works_in_battle(world):
    await world.gm("battle start")
    joined = await join(world, stats="STR +14, CON +13")
    assert "CON +13, which looks like a score" in joined and "a GM can change that" in joined


async def test_stats_are_read_as_stat_blocks_write_them(world):
    await join(world, stats="DEX 16 (+3), CON 12 (+1), Saves FORT +2, Def 2, Eva 4, Foc 6")
    sheet = await world.sheet("Sefa")
    assert sheet["attributes"] == {"DEX": 3, "FORT": 2}
    assert [sheet[stat] for stat in ("constitution", "defense", "evade", "focus")] == [1, 2, 4, 6]


async def test_the_advice_for_a_score_and_for_no_fhp_mends_the_one_character(world):
    sefa = world.stranger
    made = await sefa("character create", name="Sefa", hp=16, affinity="Wava", con=14)
    assert "looks like a score" in made and "no FHP" in made and "/character sheet" in made
    again = await sefa.tries("character create", name="sefa", hp=16, affinity="Wava", con=2)
    await world.restart()
    form = await sefa.press(again[0], "Edit")
    assert filled_in(form) == {"name": "Sefa", "hp": "16", "fhp": "0", "affinity": ["wava"], "stats": "CON +14"}
    await world.restart()
    await sefa.press((await sefa.sends(form, fhp="5", stats="CON +2"))[0], "Fill FHP")
    characters = (await world.export())["characters"]
    assert [(each["name"], each["fhp"], each["constitution"]) for each in characters[3:]] == [("Sefa", 5, 2)]


async def test_an_edit_changes_only_what_was_changed_and_never_takes_back_a_later_one(world):
    everything = {"armor": "4 Wava", "evade": 3, "focus": 6, "resist": "Ivris, Nirum", "refreshes_fhp": True, "int": -1}
    attributes = "DEX +3, Street smarts -2, Spell focus +2, Def +1, Steed +1"
    await world.oren("character edit", attributes=attributes, immune="Fenil", **everything)
    before = await world.sheet("Oren")
    form = await edit_form(world.oren)
    assert "says already" in await world.oren.sends(await edit_form(world.oren))
    await world.oren.sends(await edit_form(world.oren), stats=filled_in(form)["stats"].replace("Evade 3, ", ""))
    assert "has changed since" in await world.oren.sends(form, hp="30")
    assert await world.sheet("Oren") == before | {"evade": 0}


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


async def test_a_sheet_from_the_context_menu_is_edited_only_by_its_player_or_a_gm(world):
    seen = (await world.kael.opens_menu("Sheet", world.mira))[0]
    assert seen.private and "Mira" in seen.text and not seen.buttons
    own = (await world.mira.opens_menu("Sheet", world.mira))[0]
    assert "Only a GM" in await world.kael.press_id(world.posts()[0], own.controls[0]["custom_id"])
    assert "has no character" in await world.kael.opens_menu("Sheet", world.gm)
    assert (await world.stranger.opens_menu("Sheet", world.mira)).refused
    await world.mira("character create", name="Pip", hp=5, affinity="Wava")
    assert "also play Pip" in await world.kael.opens_menu("Sheet", world.mira)
    await world.gm("battle start")
    assert "during a battle" in await world.mira.press(own, "Edit")


async def test_each_opening_of_a_form_has_an_id_of_its_own(world):
    await world.gm("enemy add", name="Ogre", hp=30)
    card = (await world.gm("battle start"))[0]
    first, second = [await world.kael.press(card, "Attack") for _ in range(2)]
    assert first.result.modal["custom_id"] != second.result.modal["custom_id"]
    await world.kael.submit(first, target=["Ogre"], dice="3")
    (attack,) = (await world.loaded()).party.pending
    assert (attack.targets[0].name, attack.blows[0].rolled.total) == ("Ogre", 3)
