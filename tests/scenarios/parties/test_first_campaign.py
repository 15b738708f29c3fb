"""A newcomer's way in: from the invite to a first hit, and the help on the way."""


async def test_three_commands_lead_from_invite_to_first_hit(empty_world):
    gm, kael = empty_world.gm, empty_world.kael
    assert "`/party create`" in await gm("help")
    assert "`/character create`" in await gm("party create", name="Skyfarers")
    assert "`/damage`" in await kael("character create", name="Kael", hp=20, affinity="Fenil")
    await gm("damage", target="Kael", amount="7")
    assert (await empty_world.sheet("Kael"))["hp"] == 13


async def test_help_in_battle_says_your_turn_and_has_its_buttons(world):
    await world.gm("battle start")
    help = (await world.kael("help"))[0]
    assert "**Your turn**" in help.text and "something is waiting" not in help.text
    await world.kael.press(help, "Done")
    assert (await world.sheet("Kael"))["hand"]["done"] and "Your turn" not in await world.kael("help")
