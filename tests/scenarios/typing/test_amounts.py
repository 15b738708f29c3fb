"""Each option that takes an amount reads it in the same way."""

from tests.scenarios.steps import enemies_hp, enemy_file, hp_and_fhp

EMOJI = "<:flux_fire:123456789012345678>"


async def test_the_dice_the_type_and_the_flux_in_an_amount_count(world):
    world.dice.show(1, 2)
    await world.gm("damage", target="Oren", amount="7 (2d4+2) x2")
    await world.gm("damage", target="Kael", amount="4 piercing ivris")
    assert await hp_and_fhp(world) == {"Kael": 17, "Mira": 20, "Oren": 15}


async def test_an_option_that_says_otherwise_is_refused(world):
    for options in ({"amount": "4 pDMG", "type": "Direct"}, {"amount": "4 🔥", "flux": "Wava"}):
        assert "an option says" in await world.gm.is_refused("damage", target="Kael", **options), options


async def test_words_after_an_amount_are_shown_with_the_note_and_a_servers_emoji_stays(world):
    hit = await world.gm("damage", target="Kael", amount="4 from above", note=f"a_rock {EMOJI} <@1>")
    assert f"📝 from above · a\\_rock {EMOJI} \\<\\@1\\>" in hit


async def test_an_element_stays_a_note_and_only_its_sender_hears_of_the_flux(world):
    receipt, remark = (await world.gm("damage", target="Kael", amount="2 fire")).posts
    assert (await hp_and_fhp(world))["Kael"] == 25
    assert not receipt.private and remark.private and "Ivris is the type" in remark.text


async def test_an_amount_that_would_be_misread_is_refused_everywhere(world):
    await world.gm("damage", target="Oren", amount="1")
    for amount, cause in (("8 Voltic", "meant to be Voltik"), ("1d4+1 x3", "write (1d4+1)*3")):
        for command, options in (
            ("damage", {"target": "Oren", "amount": amount}),
            ("attack", {"target": "Oren", "by": "Kael", "dice": amount}),
            ("correct", {"amount": amount}),
            ("condition add", {"target": "Oren", "name": "Hex", "damage": amount}),
            ("enemy add", {"name": "Rat", "hp": 5, "attack": amount}),
            ("enemy import", enemy_file(f"name,hp,attack\nRat,5,{amount}")),
        ):
            assert cause in (await world.gm.is_refused(command, **options)).replace("\\", ""), (command, amount)


async def test_hit_dice_are_rolled_or_refused_as_a_range(world):
    assert "Write 3d6" in await world.gm.is_refused("enemy add", name="Rat", hp_dice="3-18")
    assert "Write 3d6" in await world.gm.is_refused("enemy import", **enemy_file("name,hp\nRat,3-18"))
    world.dice.show(1, 2, 4, 4)
    await world.gm("enemy add", name="Rat", hp_dice="7 (2d4+2)")
    await world.gm("enemy import", **enemy_file("name,hp\nBat,7 (2d4+2)"))
    assert await enemies_hp(world) == [5, 10]


async def test_a_conditions_and_an_enemys_amounts_read_as_a_hit_or_a_healing_does(world):
    await world.gm("condition add", target="Oren", name="Bleeding", damage="1d6+2 slashing")
    await world.gm("condition add", target="Oren", name="Mending", heal="2 temp")
    await world.gm("enemy add", name="Rat", hp=5, attack="1d4/round")
    bleeding, mending = (await world.sheet("Oren"))["conditions"]
    assert bleeding["damage"]["dice"] == "1d6+2"
    assert mending["pool"] == "thp"
    assert (await world.sheet("Rat"))["latest_attack"]["dice"] == "1d4"
