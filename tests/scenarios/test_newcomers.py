"""Joining, editing and correcting by forms, context menus, and commands that can be tapped."""

import json
import re

import pytest

from bot.ui import commands
from bot.ui.help import TOPICS
from tests.every_command import commands_of, options_for
from tests.harness import filled_in

SEFA = {"name": "Sefa", "hp": "16", "fhp": "5", "affinity": ["wava", "lumir"]}


async def join(world, person=None, **fields):
    person = person or world.stranger
    return await person.submit(await person.press(world.posts()[0], "Join"), **SEFA | fields)


async def edit_form(person, **whose):
    return await person.press((await person("character sheet", **whose))[0], "Edit")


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


async def test_a_sheet_opens_the_panel(world):
    await world.mira("item add", name="Potion", heal="2")
    sheet = (await world.mira("character sheet"))[0]
    await world.restart()
    assert "Mira’s Potion" in await world.mira.uses((await world.mira.press(sheet, "Use a skill or item"))[0], "Potion")


async def test_correct_opens_with_what_a_receipt_said_and_changes_only_what_is_changed(world):
    world.dice.show(3, 4)
    hit = (await world.gm("damage", target="Oren, Mira", amount="2d6+1 Nirum", half="Mira"))[0]
    await world.gm("heal", target="Kael", amount="1", pool="THP")
    form = await world.gm.opens_menu("Correct", hit)
    said = {"amount": "2d6+1", "target": "Oren, Mira", "type": ["normal"], "flux": ["nirum"], "half": "Mira"}
    assert filled_in(form) == said and "says already" in await world.gm.sends(form)
    await world.restart()
    form = await world.gm.opens_menu("Correct", hit)
    left_open = await world.gm.opens_menu("Correct", hit)
    corrected = await world.gm.confirms(await world.gm.sends(form, amount="2d6+3", half=""))
    assert "corrected since that form opened" in await world.gm.sends(left_open, type=["direct"])
    assert [(await world.sheet(name))["hp"] for name in ("Oren", "Mira")] == [15, 0]
    assert filled_in(await world.gm.opens_menu("Correct", corrected[0]))["amount"] == "2d6+3"


async def test_correct_takes_a_healing_an_item_and_one_blow_of_several(world):
    await world.gm("damage", target="Oren", amount="20")
    await world.oren("item add", name="Potion", heal="2")
    for receipt in (
        await world.gm("heal", target="Oren", amount="2", pool="FHP"),
        await world.oren("use", name="Potion"),
    ):
        form = await world.gm.opens_menu("Correct", receipt[0])
        assert filled_in(form) == {"amount": "2", "target": "Oren", "pool": ["fhp"]}
        await world.gm.confirms(await world.gm.sends(form, pool=["hp"]))
    await world.gm("enemy add", name="Wolf", hp=5, count=2, attack="3")
    form = await world.gm.opens_menu("Correct", (await world.gm("attack", target="Oren", by="Wolves"))[0])
    assert "**Oren**: 3 → 1 DMG\n" in await world.gm.confirms(await world.gm.sends(form, by=["Wolf 2"], amount="1"))
    assert (await world.sheet("Oren"))["hp"] == 25 - 20 + 2 + 2 - 3 - 1


async def test_correct_refuses_what_is_no_blow(world):
    rest = (await world.gm("rest"))[0]
    assert "no hit, attack or healing" in await world.gm.opens_menu("Correct", rest)
    assert "with an Undo button" in await world.gm.opens_menu("Correct", world.posts()[0])
    await world.gm("enemy add", name="Ogre", hp=9)
    await world.gm("battle start")
    await world.kael("attack", target="Ogre", dice="2")
    landed = (await world.gm("battle next"))[0]
    assert "on the message where it was rolled" in await world.gm.opens_menu("Correct", landed)


async def test_manage_server_makes_nobody_a_gm_of_the_new_controls(world):
    admin = world.person("admin", manages_server=True)
    await join(world, admin)
    await world.gm("enemy add", name="Ogre", hp=9, attack="3")
    card, hit = (await world.gm("battle start"))[0], (await world.gm("damage", target="Oren", amount="3"))[0]
    plan, form = (await world.gm.press(card, "Enemies attack"))[0], await world.gm.opens_menu("Correct", hit)
    before = await world.stored()
    answers = [
        await admin.press(card, "Enemies attack"),
        await admin.press_id(card, plan.controls[-1]["custom_id"]),
        await admin.opens_menu("Correct", hit),
        await admin.submit_id(form.result.modal["custom_id"], amount="1"),
        await admin.tries("rations", add=3),
    ]
    assert all("Only a GM" in each for each in answers) and await world.stored() == before


async def test_an_import_into_another_server_keeps_skills_items_rations_and_the_enemies_turn(world):
    await world.kael("item add", name="Bomb", count=2, damage="4")
    await world.gm("enemy add", name="Ogre", hp=9, attack="3")
    await world.gm("rations", set=6)
    await world.gm("battle start", fighters="Kael")
    saved, elsewhere = json.dumps(await world.export()).encode(), world.other_server()
    gm = world.person("other gm", channel=elsewhere)
    await gm("party create", name="Copy")
    card = (await gm("party import", file=("party.json", saved)))[-1]
    assert "takes 1 DMG" in await gm.press((await gm.press(card, "Enemies attack"))[0], "Attack as planned")
    assert "Bomb: 1 left" in await gm("use", name="Bomb", by="Kael") and "6 rations" in await gm("status")
    assert (await world.sheet("Kael"))["fhp"] == 5


async def test_help_in_battle_says_your_turn_and_has_its_buttons(world):
    await world.gm("battle start")
    help = (await world.kael("help"))[0]
    assert "**Your turn**" in help.text and "something is waiting" not in help.text
    await world.kael.press(help, "Done")
    assert (await world.sheet("Kael"))["hand"]["done"] and "Your turn" not in await world.kael("help")


async def test_an_unlinked_channel_names_the_servers_party(world):
    lost = world.stranger.at(world.guild.create_text_channel("general"))
    refusal = await lost.is_refused("character create", name="Sefa", hp=9, affinity="Wava")
    assert "Skyfarers" in refusal and "`/party link`" in refusal and "/party create" not in refusal
    assert "Once there is a party" not in await lost("help")


async def test_a_wounds_name_is_cleared_and_undoing_that_says_what_it_goes_back_to(world):
    await world.gm("wound add", target="Mira", effect="Speed", name="Sprain")
    await world.gm("wound edit", target="Mira", severity="Minor", name="none")
    assert (await world.sheet("Mira"))["wounds"][0]["name"] == ""
    assert "→ “Sprain”" in await world.gm("undo")


async def test_every_command_that_a_reply_names_is_a_mention_with_discords_id(world):
    await world.restart()
    ids = {each.name: each.id for each in await world.bot.tree.fetch_commands()}
    posts = [(await world.kael("help", topic=topic))[0] for topic in TOPICS]
    for command in commands_of(world.bot):
        if command.name not in ("forget", "delete", "create"):
            for person in (world.stranger, world.gm):
                posts += (await person.tries(command.qualified_name, **options_for(command, world, "Oren"))).posts
    sent = "\n".join(post.as_sent for post in posts)
    mentions = set(re.findall(r"</([a-z ]+):(\d+)>", sent))
    assert len(mentions) > 40 and all(int(id) == ids[name.split()[0]] for name, id in mentions)
    assert {name for name, _ in mentions} <= {each.qualified_name for each in commands_of(world.bot)}
    assert re.findall(r"(?<![<\w/])/[a-z]+.{0,20}", sent) == []
    assert set(commands.GROUPS) == {each.parent.name for each in commands_of(world.bot) if each.parent}


async def test_a_users_text_is_never_made_a_command(world):
    await world.kael("character edit", name="/kill")
    answer = await world.gm("damage", target="/kill", amount="1", note="try `/undo` or /undo or </undo:1>")
    refusal = await world.gm.tries("damage", target="a /undo ” /undo b", amount="1")
    assert not re.search(r"(?<!\\)</", answer[0].as_sent) and "</undo" not in refusal[0].as_sent
