"""Scenes that scenarios of several features begin from."""

import pytest

from tests.loaded_dice import IVRIS, WAVA
from tests.scenarios.steps import boards


@pytest.fixture
async def board(world):
    assert "pinned" in await world.gm("party board")
    return boards(world)[0]


@pytest.fixture
async def goblins(world):
    """The card of a battle with four Goblins."""
    await world.gm("enemy add", name="Goblin", hp=10, count=4, attack="3")
    return (await world.gm("battle start"))[0]


@pytest.fixture
async def slip(world):
    """Oren has 25 HP. He is hit for 20 (entry 6), two rounds pass, 8 more drop him, and Kael gives a die."""
    gm = world.gm
    await gm("battle start")
    receipt = (await gm("damage", target="Oren", amount="20"))[0]
    await gm("battle next")
    round = (await gm("battle next"))[0]
    drop, card = (await gm("damage", target="Oren", amount="8")).posts
    world.dice.show(6, IVRIS, IVRIS, WAVA)
    await world.kael.press(card, "Give Lumir")
    return receipt, drop, card, round


@pytest.fixture
async def skirmish(world):
    """The world, in battle with an Ogre that has a Breath, and two Goblins."""
    await world.gm("enemy add", name="Ogre", hp=30, attack="7", attributes="DEX +4")
    await world.gm("skill add", owner="Ogre", name="Breath", damage="4", save="DEX 14")
    await world.gm("enemy add", name="Goblin", hp=5, count=2, attack="3")
    await world.gm("battle start")
    return world


@pytest.fixture
async def duel(world):
    """The world, in battle with an Imp, and Mira with a skill that costs two Wava."""
    await world.mira("skill add", name="Tide lash", cost="2 Wava", damage="1d8+2 Wava")
    await world.gm("enemy add", name="Imp", hp=40, affinity="Ivris")
    await world.gm("battle start")
    return world
