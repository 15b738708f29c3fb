"""Each option that takes an amount reads it in the same way."""

import pytest

from tests.scenarios.steps import enemies_hp, enemy_file, hp_and_fhp, hp_of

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


async def test_an_everyday_word_is_its_flux(world):
    await world.gm("enemy add", name="Ent", hp=100, affinity="Fenil")
    for amount in ("10 fire", "10 fire damage", "10 (fire)"):
        await world.gm("damage", target="Ent", amount=amount)
    assert await hp_of(world, "Ent") == [100 - 3 * 20]


async def test_an_amount_that_could_mean_two_things_is_refused(world):
    for amount, advice in (
        ("5 healing", "/heal"),
        ("-1d8", "/heal"),
        ("1d6 slashing + 1d4 fire", "different kinds"),
        ("7 light crossbow", "write Lumir"),
    ):
        assert advice in await world.gm.is_refused("damage", target="Kael", amount=amount), amount
    for options, advice in (
        ({"hp": 5, "attack": "+5"}, "write 5"),
        ({"hp": 5, "attack": "2 claws"}, "Give the damage"),
        ({"hp_dice": "3"}, "3d8, or hp:3"),
    ):
        assert advice in await world.gm.is_refused("enemy add", name="Rat", **options), options
    assert "lasts" in await world.gm.is_refused("condition add", target="Kael", name="Dodge until my next turn")


async def test_one_who_is_named_twice_is_hit_twice_but_once_if_also_in_a_group(world):
    await world.gm("enemy add", name="Ogre", hp=30)
    await world.gm("damage", target="Ogre, Ogre", amount="4")
    assert await hp_of(world, "Ogre") == [22]
    await world.gm("damage", target="party, Oren", amount="4")
    assert await hp_of(world, "Oren") == [21]


async def test_a_roll_of_healing_is_not_offered_as_damage(goblins, world):
    assert (await world.mira("roll", dice="2d4+2 healing"))[0].buttons == []
    assert (await world.mira("roll", dice="2d4+2 dagger"))[0].buttons == ["Apply as damage"]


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


@pytest.mark.parametrize("mark", ["#", "//"])
async def test_either_mark_starts_a_comment_that_is_left_as_typed(world, mark):
    assert "lost hit points, had 3hp" in await world.gm(
        "damage", target="Oren", amount=f"5 {mark} lost hit points, had 3hp"
    )
    assert "new skill" in await world.kael("skill add", name="Mend", heal=f"2d4 HP {mark} undoes damage each round")
    assert "Burn" in await world.gm("condition add", target="Oren", name="Burn", damage=f"1 {mark} for 2 rounds")
