"""A battle against a group leaves every other enemy out of it."""

import pytest


@pytest.fixture
async def cellar(world):
    await world.gm("enemy add", name="Assassin", hp=30, attack="5")
    await world.gm("enemy add", name="Rat", hp=3, attack="1", group="Cellar")
    return world


async def enemies(world):
    return {each["name"]: each["known"] for each in (await world.export())["enemies"]}


async def test_only_the_group_enters_and_only_it_leaves_with_the_battle(cellar):
    start = await cellar.gm("battle start", group="Cellar")
    told, card = start.posts
    assert told.private and "**Assassin** stays out" in told.text and not start.shows_its_options
    assert "Rat" in card.text and "Assassin" not in (await cellar.gm.press(card, "Enemies attack")).text
    await cellar.gm("damage", target="enemies", amount="3")
    await cellar.settle()
    await cellar.gm.press(cellar.round_card(), "End battle")
    assert await enemies(cellar) == {"Assassin": False}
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
    assert await enemies(cellar) == {"Assassin": True} and (await cellar.sheet("Assassin"))["hp"] == 30


async def test_whoever_stays_out_is_out_of_reach_until_revealed(cellar):
    await cellar.gm("battle start", group="Cellar")
    assert "`/enemy reveal`" in await cellar.gm.is_refused("attack", target="Kael", by="Assassin")
    await cellar.gm("enemy reveal", target="Assassin")
    await cellar.gm("attack", target="Oren", by="Assassin")
    await cellar.gm("battle end")
    assert await enemies(cellar) == {} and (await cellar.sheet("Oren"))["hp"] == 20


async def test_it_stays_out_across_an_export(cellar):
    await cellar.gm("battle start", group="Cellar")
    await cellar.gm.imports((await cellar.gm("party export"))[0].file)
    await cellar.gm("battle end")
    assert await enemies(cellar) == {"Assassin": False}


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
