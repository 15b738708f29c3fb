"""Preparing enemies, and keeping them in reserve."""

import re

import pytest

from tests.scenarios.steps import enemies_hp, hp_of


def told_to_players(answer):
    (public,) = [post.text for post in answer.posts if not post.private]
    return public


async def test_enemies_are_numbered_edited_listed_and_removed_in_private(world):
    gm = world.gm
    answers = [
        await gm("enemy add", name="Goblin", hp=7, count=2),
        await gm("enemy add", name="Goblin", hp=7, count=2),
        await gm("enemy edit", target="Goblin 4", name="Chief", hp=12, current_hp=12, armor="2 wava"),
        await gm("enemy remove", target="Goblin 1, Goblin 2"),
        await gm("enemy list"),
    ]
    assert all(post.private for answer in answers for post in answer.posts)
    assert all(words in answers[-1] for words in ("Goblin 3", "Chief", "12/12", "Armor 2 Wava"))
    assert "100 enemies" in await gm.is_refused("enemy add", name="Rat", hp=1, count=99)
    await gm.passes_time("1 week")
    assert [(each.name, each.hp) for each in (await world.loaded()).party.enemies] == [("Goblin 3", 7), ("Chief", 12)]


async def test_an_enemy_that_is_removed_mid_fight_is_seen_to_leave(skirmish):
    public = told_to_players(await skirmish.gm("enemy remove", target="Ogre"))
    assert "Ogre" in public and "leaves" in public
    assert await enemies_hp(skirmish) == [5, 5]


async def test_an_import_names_a_hidden_enemy_that_it_removed_to_the_gm_alone(world):
    export = (await world.gm("party export"))[0].file
    await world.gm("enemy add", name="Lurker", hp=9)
    await world.gm("character create", name="Sefa", hp=9, affinity="Wava")
    answer = await world.gm.imports(export)
    assert answer[0].private and "removed: Sefa and Lurker" in answer[0].text
    assert "removed: Sefa" in told_to_players(answer) and "Lurker" not in told_to_players(answer)


async def test_an_enemy_keeps_its_prepared_attack(skirmish):
    for once, orens_hp in (({"dice": "1"}, 18), ({"name": "Breath"}, 11)):
        await skirmish.gm("attack", target="Kael", by="Ogre", **once)
        await skirmish.gm("attack", target="Oren", by="Ogre")
        assert await hp_of(skirmish, "Oren") == [orens_hp], once


async def test_players_see_whether_an_enemy_passes_a_check_and_no_number(skirmish):
    skirmish.dice.show(11)
    answer = await skirmish.gm("check", character="Ogre", attribute="dex", difficulty=15)
    assert "passes" in told_to_players(answer) and not re.search(r"\d", told_to_players(answer))
    assert "(11) +4 DEX = 15 against 15" in answer
    with_no_difficulty = told_to_players(await skirmish.gm("check", character="Ogre", attribute="DEX"))
    assert "rolls for" in with_no_difficulty and "passes" not in with_no_difficulty


async def test_names_alone_bring_back_enemies_and_conditions(world, goblins):
    await world.gm("condition add", target="Kael", name="Ward", defense=3, lasts="2 rounds")
    await world.gm("battle end")
    world.dice.show(1, 2)
    await world.gm("enemy add", name="Bat", hp_dice="1d4+1", count=2)
    for name in ("goblin", "Goblin", "Bat"):
        await world.gm("enemy add", name=name)
    enemies = (await world.export())["enemies"]
    assert [each["name"] for each in enemies] == ["Bat 1", "Bat 2", "Goblin", "Goblin 2", "Bat 3"]
    assert [each["hp"] for each in enemies[:4]] == [2, 3, 10, 10]
    assert await world.gm.suggestions("enemy add", "name", "g") == ["Goblin"]
    await world.mira("condition add", target="Oren", name="ward")
    (ward,) = (await world.loaded()).party.characters[2].conditions
    assert (ward.name, ward.defense, ward.lasts.rounds) == ("Ward", 3, 2)


async def test_an_enemy_comes_back_whole_by_its_name_with_the_items_that_it_had_used(skirmish):
    await skirmish.gm("item add", owner="Ogre", name="Boulder", damage="1", count=1)
    await skirmish.gm("use", by="Ogre", name="Boulder")
    await skirmish.gm("skill add", owner="Ogre", name="Stomp", damage="1")
    await skirmish.gm("battle end")
    await skirmish.gm("enemy add", name="ogre")
    sheet = await skirmish.sheet("Ogre")
    assert sheet["attributes"] == {"DEX": 4}
    assert [each["name"] for each in sheet["skills"]] == ["Breath", "Stomp"]
    assert [(each["name"], each["count"]) for each in sheet["items"]] == [("Boulder", 1)]


async def test_a_reserve_is_out_of_reach_until_it_enters_and_leaves_with_its_hp(world, goblins):
    await world.gm("enemy add", name="Ogre", hp=30, group="Cave")
    assert "in reserve" in await world.gm.is_refused("damage", target="Ogre", amount="1")
    await world.gm("damage", target="enemies", amount="1")
    await world.gm("battle end")
    await world.gm("battle start")
    assert "Ogre" not in await world.kael("status") and await enemies_hp(world) == [30]
    assert "Ogre" in told_to_players(await world.gm("enemy reveal", target="cave"))
    await world.gm("damage", target="Ogre", amount="7")
    await world.gm("enemy edit", target="Ogre", group="Later")
    await world.gm("battle end")
    assert await enemies_hp(world) == [23]


@pytest.mark.parametrize("by_button", [True, False])
async def test_a_battle_with_every_enemy_in_reserve_offers_them(world, by_button):
    await world.gm("enemy add", name="Ghoul", hp=9, group="Crypt")
    offer = (await world.gm("battle start"))[-1]
    assert offer.private and "Ghoul" not in world.round_card().everything
    told = await (world.gm.press(offer, "Bring in Crypt (1)") if by_button else world.gm("battle start", group="Crypt"))
    assert [post.private for post in told.posts] == [False] and "Ghoul" in told
    await world.settle()
    assert "Ghoul" in world.round_card().text


async def test_an_enemys_number_gives_no_reserve_away(world):
    for group in ("Cave", "Gate"):
        await world.gm("enemy add", name="Goblin", hp=5, count=2, group=group)
    await world.gm("battle start", group="Gate")
    await world.gm("enemy add", name="Goblin", hp=6)
    enemies = (await world.export())["enemies"]
    assert [each["name"] for each in enemies if each["known"]] == ["Goblin 1", "Goblin 2", "Goblin 3"]
    assert len({each["name"] for each in enemies}) == 5
