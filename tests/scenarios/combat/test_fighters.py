"""Who is in a battle, and who stays out."""

import pytest

from tests.loaded_dice import FENIL
from tests.scenarios.steps import plan_of


@pytest.fixture
async def cellar(world):
    await world.gm("enemy add", name="Assassin", hp=30, attack="5")
    await world.gm("enemy add", name="Rat", hp=3, attack="1", group="Cellar")
    return world


async def enemies_known(world):
    return {each["name"]: each["known"] for each in (await world.export())["enemies"]}


async def test_nobody_is_pinged_or_awaited_for_an_npc(world):
    await world.gm("party settings", remind_after=24)
    assert "Only a GM" in await world.kael.is_refused("character edit", npc=True)
    await world.gm("character edit", character="Oren", npc=True)
    round = await world.gm("battle start")
    assert world.oren.id not in round.pings + await world.wait(days=3) and "Waiting for Kael and Mira" in round


async def test_those_who_are_no_fighters_are_left_out_until_they_act_or_are_hit(world):
    await world.gm("party settings", remind_after=24)
    await world.gm("enemy add", name="Wolf", hp=5, count=2, attack="3")
    start = await world.gm("battle start", fighters="Kael")
    assert start.pings == [world.kael.id] and "Not in this fight: Mira and Oren" in start
    assert (await plan_of(world)).text.count("→ Kael") == 2
    assert "Mira" not in await world.gm("damage", target="party", amount="3")
    assert "during a battle" in await world.gm.is_refused("rest")
    assert "**Oren** joins the fight" in await world.gm("attack", target="Oren", by="Wolf 1")
    await world.mira("attack", target="Wolf 1", dice="1")
    await world.settle()
    assert "Waiting for Kael, Mira and Oren" in world.round_card().text


async def test_someone_who_is_away_is_refused_as_a_fighter(world):
    await world.oren("character edit", away=True)
    assert "Oren is away" in await world.gm.is_refused("battle start", fighters="Oren")


async def test_a_rescue_card_names_those_who_could_join_the_fight_to_help(world):
    await world.gm("battle start", fighters="Kael")
    card = (await world.gm("damage", target="Kael", amount="99"))[-1]
    assert "Mira and Oren may join it to help" in card.text
    world.dice.show(*[FENIL] * 4)
    assert not (await world.mira.press(card, "Give Fenil")).refused
    assert (await world.loaded()).party.characters[1].in_the_scene


async def test_someone_outside_the_fight_is_offered_their_salts(world):
    await world.mira("item add", name="Salts", wakes=True)
    await world.gm("battle start", fighters="Kael")
    card = (await world.gm("damage", target="Kael", amount="40"))[1]
    assert "is back up" in await world.mira.uses((await world.mira.press(card, "Use a skill or item"))[0], "Salts")


async def test_only_the_group_enters_and_only_it_leaves_with_the_battle(cellar):
    start = await cellar.gm("battle start", group="Cellar")
    told, card = start.posts
    assert told.private and "**Assassin** stays out" in told.text and not start.shows_its_options
    assert "Rat" in card.text and "Assassin" not in (await cellar.gm.press(card, "Enemies attack")).text
    await cellar.gm("damage", target="enemies", amount="3")
    await cellar.settle()
    await cellar.gm.press(cellar.round_card(), "End battle")
    assert await enemies_known(cellar) == {"Assassin": False}
    assert not any("Assassin" in post.everything for post in [*cellar.posts(), (await cellar.kael("log"))[0]])
    assert "Assassin" in (await cellar.gm("battle start"))[0].text


async def test_an_enemy_kept_from_another_fight_stays_out_and_is_known_again_afterwards(cellar):
    await cellar.gm("battle start")
    await cellar.gm("condition add", target="Assassin", name="Poison", damage="4")
    await cellar.gm("battle end", keep=True)
    card = (await cellar.gm("battle start", group="Cellar"))[-1]
    assert "Assassin" not in card.text + (await cellar.kael("status")).text
    assert "nobody called" in await cellar.kael.is_refused("attack", target="Assassin", dice="1")
    await cellar.gm("battle next")
    await cellar.gm("battle end")
    assert await enemies_known(cellar) == {"Assassin": True} and (await cellar.sheet("Assassin"))["hp"] == 30


async def test_whoever_stays_out_is_out_of_reach_until_revealed(cellar):
    await cellar.gm("battle start", group="Cellar")
    assert "`/enemy reveal`" in await cellar.gm.is_refused("attack", target="Kael", by="Assassin")
    await cellar.gm("enemy reveal", target="Assassin")
    await cellar.gm("attack", target="Oren", by="Assassin")
    await cellar.gm("battle end")
    assert await enemies_known(cellar) == {} and (await cellar.sheet("Oren"))["hp"] == 20


async def test_it_stays_out_across_an_export(cellar):
    await cellar.gm("battle start", group="Cellar")
    await cellar.gm.imports((await cellar.gm("party export"))[0].file)
    await cellar.gm("battle end")
    assert await enemies_known(cellar) == {"Assassin": False}


async def test_a_number_does_not_give_away_one_who_stays_out(world):
    await world.gm("enemy add", name="Rat", hp=3)
    await world.gm("enemy add", name="Rat", group="Cellar")
    card = (await world.gm("battle start", group="Cellar"))[-1]
    assert "Rat" in card.text and "Rat 2" not in card.text


async def test_what_is_pending_on_one_who_stays_out_lands_first(cellar):
    await cellar.gm("enemy reveal", target="Assassin")
    await cellar.kael("attack", target="Assassin", dice="7")
    await cellar.gm("battle start", group="Cellar")
    assert (await cellar.sheet("Assassin"))["hp"] == 23 and (await cellar.export())["pending"] == []
