"""Amounts, as people type them."""

import pytest

from tests.scenarios.steps import enemy_file

EMOJI = "<:flux_fire:123456789012345678>"


REFUSED = [
    ("8 Voltic", "meant to be Voltik"),
    ("8 voltaic", "meant to be Voltik"),
    ("8 Vol", "meant to be Voltik"),
    ("8 fennel", "meant to be Fenil"),
    ("8 peircing", "meant to be Piercing"),
    ("1d8+3 plus 1d6[Ivris]", "different kinds"),
    ("1d6 Ivris + 1d8", "different kinds"),
    ("3-18", "Write 3d6"),
    ("2 to 7", "Write 1d6+1"),
    ("3~18", "Write 3d6"),
    ("(3-18)", "Write 3d6"),
    ("1d10/1d8", "a choice of dice"),
    ("1d4+1 /2", "write (1d4+1)/2"),
    ("2d6+4 ÷ 2", "write (2d6+4)/2"),
    ("3x 1d4+1", "write 3*(1d4+1)"),
    ("1d8+2/19-20", "write 1d8+2."),
    ("1d8/1d10", "write 1d8."),
    ("1d4+1 x3", "write (1d4+1)*3"),
    ("12 // 2", "Write it with one /"),
    ("20 (2d4+2)", "not the average"),
    ("1d8+3 (1d6)", "is 3 a bonus, or the average"),
]


@pytest.mark.parametrize(
    ("amount", "words"),
    [
        ("10 pDMG", "takes 10 pDMG"),
        ("4 dDMG", "takes 4 dDMG"),
        ("4 piercing damage", "takes 4 pDMG"),
        ("4 piercing ivris", "takes 8 pDMG · 🔥 Ivris"),
        ("4 🔥", "takes 6 DMG · 🔥 Ivris"),
        ("3 slashing + 2 cold", "takes 3 DMG"),
    ],
)
async def test_a_type_or_a_flux_in_an_amount_counts(world, amount, words):
    assert words in await world.gm("damage", target="Kael", amount=amount)


@pytest.mark.parametrize("options", [{"amount": "4 pDMG", "type": "Direct"}, {"amount": "4 🔥", "flux": "Wava"}])
async def test_an_option_that_says_otherwise_is_refused(world, options):
    assert "an option says" in await world.gm.is_refused("damage", target="Kael", **options)


async def test_words_after_an_amount_are_shown_with_the_note_and_a_servers_emoji_stays(world):
    hit = await world.gm("damage", target="Kael", amount="4 from above", note=f"a_rock {EMOJI} <@1>")
    assert f"📝 from above · a\\_rock {EMOJI} \\<\\@1\\>" in hit


@pytest.mark.parametrize("amount", ["2d6 ignoring defense", "1d6 per level"])
async def test_words_that_might_change_a_hit_are_refused(world, amount):
    assert "only a comment" in await world.gm.is_refused("damage", target="Kael", amount=amount)


@pytest.mark.parametrize(("amount", "cause"), REFUSED)
async def test_an_amount_that_would_be_misread_is_refused_everywhere(world, amount, cause):
    await world.gm("damage", target="Oren", amount="1")
    for command, options in (
        ("damage", {"target": "Oren", "amount": amount}),
        ("attack", {"target": "Oren", "by": "Kael", "dice": amount}),
        ("correct", {"amount": amount}),
        ("condition add", {"target": "Oren", "name": "Hex", "damage": amount}),
        ("enemy add", {"name": "Rat", "hp": 5, "attack": amount}),
        ("enemy import", enemy_file(f"name,hp,attack\nRat,5,{amount}")),
    ):
        assert cause in (await world.gm.is_refused(command, **options)).replace("\\", "")


@pytest.mark.parametrize(
    ("amount", "words"),
    [
        ("7 (2d4+2) piercing damage", "takes 5 pDMG"),
        ("Hit: 7 (2d4 + 2)", "takes 5 DMG"),
        ("2d4+2 (7)", "takes 5 DMG"),
        ("7 (2d4+2)*2", "takes 10 DMG"),
        ("7 (2d4+2) x2", "takes 10 DMG"),
        ("7 (2d4+2)/2", "takes 2 DMG"),
        ("2d4+2 (7)/2", "takes 2 DMG"),
        ("12 - 7 (2d4+2)", "takes 7 DMG"),
        ("7 (2d4+2 piercing)", "takes 5 pDMG"),
        ("7 [2d4+2]", "takes 5 DMG"),
        ("2d4+2 (7 piercing)", "takes 5 pDMG"),
        ("3 (1d4+1) + 3 (1d6)", "takes 4 DMG"),
        ("(1d4+1)*3", "takes 6 DMG"),
        ("1d4+1d4 Wava", "takes 6 DMG"),
        ("1d4[Wava]+2", "takes 6 DMG"),
        ("10-2", "takes 8 DMG"),
        ("3*1d4+1", "takes 4 DMG"),
        ("(1d4+5)/(1d4)", "takes 3 DMG"),
        ("2/rd", "takes 2 DMG"),
        ("2 a turn of the screw", "a turn of the screw"),
        ("(2d4+5)/2", "takes 4 DMG"),
    ],
)
async def test_amounts(world, amount, words):
    world.dice.show(1, 2)
    assert words in await world.gm("damage", target="Oren", amount=amount)


async def test_an_element_stays_a_note_and_only_its_sender_hears_of_the_flux(world):
    receipt, remark = (await world.gm("damage", target="Kael", amount="2 fire")).posts
    assert "takes 0 DMG" in receipt.text and remark.private and "🔥 Ivris is the type" in remark.text
    assert len((await world.gm("damage", target="Kael", amount="2 Ivris fire")).posts) == 1


async def test_hit_dice_are_rolled_or_refused_as_a_range(world):
    assert "Write 3d6" in await world.gm.is_refused("enemy add", name="Rat", hp_dice="3-18")
    assert "Write 3d6" in await world.gm.is_refused("enemy import", **enemy_file("name,hp\nRat,3-18"))
    world.dice.show(1, 2, 4, 4)
    await world.gm("enemy add", name="Rat", hp_dice="7 (2d4+2)")
    await world.gm("enemy import", **enemy_file("name,hp\nBat,7 (2d4+2)"))
    assert [each["hp"] for each in (await world.export())["enemies"]] == [5, 10]


@pytest.mark.parametrize(("typed", "dice"), [("1d6+2 slashing", "1d6+2"), ("2 per round", "2"), ("1d4/round", "1d4")])
async def test_a_conditions_and_an_enemys_damage_read_as_a_hit_does(world, typed, dice):
    await world.gm("condition add", target="Oren", name="Bleeding", damage=typed)
    await world.gm("enemy add", name="Rat", hp=5, attack=typed)
    assert (await world.sheet("Oren"))["conditions"][0]["damage"]["dice"] == dice
    assert (await world.sheet("Rat"))["latest_attack"]["dice"] == dice


@pytest.mark.parametrize(
    ("typed", "pool"), [("2 temp", "thp"), ("2 temporary hit points", "thp"), ("2 flux HP", "fhp")]
)
async def test_a_pool_in_words_is_that_pool(world, typed, pool):
    await world.gm("condition add", target="Oren", name="Mending", heal=typed)
    assert (await world.sheet("Oren"))["conditions"][0]["pool"] == pool


@pytest.mark.parametrize("options", [{"damage": "2 for 3 rounds"}, {"heal": "2 every other round"}])
async def test_a_conditions_amount_cannot_say_when(world, options):
    assert "can’t say when" in await world.gm.is_refused("condition add", target="Oren", name="Hex", **options)
