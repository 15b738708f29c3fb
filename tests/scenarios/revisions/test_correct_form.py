"""Correcting from a receipt's context menu."""

from tests.harness import filled_in
from tests.scenarios.steps import hp_of


async def test_correct_opens_with_what_a_receipt_said_and_changes_only_what_is_changed(world):
    world.dice.show(3, 4)
    hit = (await world.gm("damage", target="Oren, Mira", amount="2d6+1 Nirum", half="Mira"))[0]
    await world.gm("heal", target="Kael", amount="1", pool="THP")
    form = await world.gm.opens_menu("Correct", hit)
    said = {"amount": "2d6+1", "target": "Oren, Mira", "type": ["normal"], "flux": ["nirum"], "half": "Mira"}
    assert filled_in(form) == said
    assert "says already" in await world.gm.sends(form)
    await world.restart()
    form = await world.gm.opens_menu("Correct", hit)
    left_open = await world.gm.opens_menu("Correct", hit)
    corrected = await world.gm.confirms(await world.gm.sends(form, amount="2d6+3", half=""))
    assert "corrected since that form opened" in await world.gm.sends(left_open, type=["direct"])
    assert await hp_of(world, "Oren", "Mira") == [15, 0]
    assert filled_in(await world.gm.opens_menu("Correct", corrected[0]))["amount"] == "2d6+3"


async def test_correct_takes_a_healing_an_item_and_one_blow_of_several(world):
    await world.gm("damage", target="Oren", amount="20")
    await world.gm("character edit", character="Oren", fhp=9)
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
    assert await hp_of(world, "Oren") == [25 - 20 + 2 + 2 - 3 - 1]


async def test_correct_refuses_what_is_no_blow(world):
    rest = (await world.gm("rest"))[0]
    assert "no hit, fall, attack or healing" in await world.gm.opens_menu("Correct", rest)
    assert "with an Undo button" in await world.gm.opens_menu("Correct", world.posts()[0])


async def test_the_one_blow_that_landed_with_a_new_round_opens_as_it_was_rolled(world):
    await world.gm("enemy add", name="Ogre", hp=9)
    await world.gm("battle start")
    await world.kael("attack", target="Ogre", dice="2")
    landed = (await world.gm("battle next"))[0]
    assert filled_in(await world.gm.opens_menu("Correct", landed))["amount"] == "2"
