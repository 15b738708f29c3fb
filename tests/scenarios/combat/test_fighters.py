"""Who is in a battle, and who stays out."""

import pytest

from tests.loaded_dice import FENIL
from tests.scenarios.steps import hp_and_fhp, hp_of, plan_of, public_text


@pytest.fixture
async def cellar(world):
    await world.gm("enemy add", name="Assassin", hp=30, attack="5")
    await world.gm("enemy add", name="Rat", hp=3, attack="1", group="Cellar")
    return world


async def enemies_known(world):
    return {each["name"]: each["known"] for each in (await world.export())["enemies"]}


async def fighters(world):
    return [each.name for each in (await world.loaded()).party.characters if each.in_the_scene]


async def test_nobody_is_pinged_or_awaited_for_an_npc(world):
    await world.gm("party settings", remind_after=24)
    assert "Only a GM" in await world.kael.is_refused("character edit", npc=True)
    await world.gm("character edit", character="Oren", npc=True)
    round = await world.gm("battle start")
    assert "Waiting for Kael and Mira" in round
    assert round.pings == await world.wait(hours=24) == sorted([world.kael.id, world.mira.id])
    assert world.oren.id not in await world.wait(days=2)


async def test_those_who_are_no_fighters_are_left_out_until_they_act_or_are_hit(world):
    await world.gm("party settings", remind_after=24)
    await world.gm("enemy add", name="Wolf", hp=5, count=2, attack="3")
    start = await world.gm("battle start", fighters="Kael")
    assert start.pings == [world.kael.id] and "Not in this fight: Mira and Oren" in start
    await world.gm("damage", target="party", amount="3")
    assert await hp_and_fhp(world) == {"Kael": 24, "Mira": 20, "Oren": 25, "Wolf 1": 5, "Wolf 2": 5}
    assert "during a battle" in await world.gm.is_refused("rest")
    assert "joins the fight" in await world.gm("attack", target="Oren", by="Wolf 1")
    assert await fighters(world) == ["Kael", "Oren"]
    await world.mira("attack", target="Wolf 1", dice="1")
    assert await fighters(world) == ["Kael", "Mira", "Oren"]


async def test_someone_who_is_away_is_refused_as_a_fighter(world):
    await world.oren("character edit", away=True)
    assert "Oren is away" in await world.gm.is_refused("battle start", fighters="Oren")


async def test_those_outside_the_fight_are_asked_to_help_and_may_give_a_die_or_use_their_salts(world):
    await world.oren("item add", name="Salts", wakes=True)
    await world.gm("battle start", fighters="Kael")
    card = (await world.gm("damage", target="Kael", amount="99"))[-1]
    assert "Mira and Oren may join" in card.text
    world.dice.show(*[FENIL] * 4)
    await world.mira.press(card, "Give Fenil")
    assert await fighters(world) == ["Kael", "Mira"]
    world.dice.show(3)
    await world.oren.uses((await world.oren.press(card, "Use a skill or item"))[0], "Salts")
    assert await hp_of(world, "Kael") == [3]


async def test_only_the_group_enters_and_only_it_leaves_with_the_battle(cellar):
    start = await cellar.gm("battle start", group="Cellar")
    told, card = start.posts
    assert told.private and "Assassin" in told.text and not start.shows_its_options
    assert "Rat" in card.text and "Assassin" not in (await plan_of(cellar)).text
    await cellar.gm("damage", target="enemies", amount="3")
    await cellar.settle()
    await cellar.gm.press(cellar.round_card(), "End battle")
    assert await enemies_known(cellar) == {"Assassin": False}
    assert "Assassin" not in public_text(cellar) + (await cellar.kael("log"))[0].everything
    await cellar.gm("battle start")
    assert await enemies_known(cellar) == {"Assassin": True}


async def test_an_enemy_kept_from_another_fight_stays_out_even_across_an_export_and_is_known_afterwards(cellar):
    await cellar.gm("battle start")
    await cellar.gm("battle end", keep=True)
    card = (await cellar.gm("battle start", group="Cellar"))[-1]
    await cellar.gm.imports((await cellar.gm("party export"))[0].file)
    assert "Assassin" not in card.text + (await cellar.kael("status")).text
    assert "nobody called" in await cellar.kael.is_refused("attack", target="Assassin", dice="1")
    await cellar.gm("battle end")
    assert await enemies_known(cellar) == {"Assassin": True}


async def test_whoever_stays_out_is_out_of_reach_until_revealed(cellar):
    await cellar.gm("battle start", group="Cellar")
    assert "/enemy reveal" in await cellar.gm.is_refused("attack", target="Kael", by="Assassin")
    await cellar.gm("enemy reveal", target="Assassin")
    await cellar.gm("attack", target="Oren", by="Assassin")
    assert await hp_of(cellar, "Oren") == [20]
    await cellar.gm("battle end")
    assert await enemies_known(cellar) == {}
