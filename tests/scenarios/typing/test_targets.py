"""Targets and names, as people type them."""

import pytest

from tests.scenarios.steps import enemies_hp


@pytest.fixture
async def field(world):
    await world.gm("enemy add", name="Wolf", hp=50, count=2)
    await world.gm("enemy add", name="Goblin", hp=50, count=3, attack="1")
    return world


async def hurt(world):
    export = await world.export()
    return [each["name"] for each in (*export["characters"], *export["enemies"]) if each["hp"] < each["max_hp"]]


@pytest.mark.parametrize(
    ("target", "left"), [("Goblins", [9] * 4), ("goblin 2-4", [10, 9, 9, 9]), ("Goblin 1, Goblins 3–4", [9, 10, 9, 9])]
)
async def test_several_enemies_by_one_name(world, goblins, target, left):
    await world.gm("damage", target=target, amount="1")
    assert await enemies_hp(world) == left


async def test_an_exact_name_wins_over_a_plural(world, goblins):
    await world.gm("enemy add", name="Goblins", hp=50)
    await world.gm("damage", target="Goblins", amount="1")
    assert await enemies_hp(world) == [10, 10, 10, 10, 49]


@pytest.mark.parametrize(
    ("target", "left"),
    [("Goblin 1 and 2", [9, 9, 10, 10]), ("all the goblins", [9] * 4), ("goblin #3", [10, 10, 9, 10])],
)
async def test_targets_in_plain_words(world, goblins, target, left):
    await world.gm("damage", target=target, amount="1")
    assert await enemies_hp(world) == left


async def test_one_unclear_target_changes_nothing_for_any(world):
    await world.gm("character create", name="Kara", hp=9, affinity="Wava")
    assert "Kael or Kara" in await world.gm.is_refused("damage", target="Mira, Ka", amount="1d6")
    assert not world.dice.rolled


async def test_autocomplete_goes_on_after_a_comma(world):
    assert await world.gm.suggestions("damage", "target") == ["Kael", "Mira", "Oren", "party"]
    assert await world.gm.suggestions("damage", "target", "Kael, m") == ["Kael, Mira"]
    assert await world.kael.suggestions("check", "character") == ["Kael"]


async def test_a_match_never_ends_inside_a_number(world):
    await world.gm("enemy add", name="Goblin", hp=5, count=10)
    await world.gm("enemy remove", target="Goblin 1")
    for typed in ("Goblin 1", "gob1", "1"):
        assert "nobody called" in await world.gm.is_refused("damage", target=typed, amount="1")


@pytest.mark.parametrize(("one", "other"), [("ガイ", "カイ"), ("Майя", "Маия"), ("ไม้", "ไม่"), ("पर्त", "परत")])
async def test_a_mark_that_makes_another_letter_makes_another_name(world, one, other):
    for name in (one, other):
        await world.gm("character create", name=name, hp=9, affinity="Wava")
    assert f"**{other}** takes" in await world.gm("damage", target=other, amount="1")


@pytest.mark.parametrize(
    ("name", "typed"),
    [("Zoë", "zoe"), ("Nguyễn", "nguyen"), ("Алёна", "алена"), ("Ελένη", "ελενη"), ("ガイ", "ｶﾞｲ"), ("דָּוִד", "דוד")],
)
async def test_an_accent_may_be_left_out(world, name, typed):
    await world.gm("character create", name=name, hp=9, affinity="Wava")
    assert "takes 1 DMG" in await world.gm("damage", target=typed, amount="1")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Goblin 1, 2", "Goblin 1,Goblin 2"),
        ("Goblins 1 and 3", "Goblin 1,Goblin 3"),
        ("Wolf 2, Goblin 1, 2", "Wolf 2,Goblin 1,Goblin 2"),
        ("gob 2", "Goblin 2"),
        ("gobs", "Goblin 1,Goblin 2,Goblin 3"),
        ("all goblins except 2", "Goblin 1,Goblin 3"),
        ("enemies but the goblins", "Wolf 1,Wolf 2"),
        ("both wolves", "Wolf 1,Wolf 2"),
        ("party but Mira", "Kael,Oren"),
        ("party (not Mira)", "Kael,Oren"),
        ("party w/o Mira", "Kael,Oren"),
        ("goblins besides 2.", "Goblin 1,Goblin 3"),
        ("the whole party, except Mira and Oren", "Kael"),
        ("Kael, Mira, and Oren", "Kael,Mira,Oren"),
    ],
)
async def test_targets(field, typed, meant):
    await field.gm("damage", target=typed, amount="1 direct")
    assert await hurt(field) == meant.split(",")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("Wolf 1, 3", "nobody called “Wolf 3”"),
        ("Kael, 3", "nobody called “Kael 3”"),
        ("party, 3", "Give its name too"),
        ("everyone", "Write party, or enemies"),
        ("Goblins except 2, Kael", "Kael is not among them"),
        ("Kael but Kael", "That leaves nobody"),
        ("party but Mira, and the wolves", "“the wolves” is not among them"),
        ("party except", "does not say who is left out"),
    ],
)
async def test_targets_that_are_refused(field, typed, cause):
    assert cause in await field.gm.is_refused("damage", target=typed, amount="1")


async def test_everyone_is_the_party_while_no_enemy_is_in_play_and_a_name_is_never_taken_apart(world):
    await world.gm("character create", name="Salt and Pepper", hp=9, affinity="Wava")
    await world.gm("damage", target="everyone but salt and pepper and Kael", amount="1 direct")
    assert await hurt(world) == ["Mira", "Oren"]


async def test_attackers_take_the_targets_as_typed(field):
    await field.gm("attack", by="Goblins", target="Oren, Mira, Mira")
    assert ((await field.sheet("Oren"))["hp"], (await field.sheet("Mira"))["fhp"]) == (24, 4)
    await field.gm("attack", by="Goblin 1", target="Oren, Oren")
    assert (await field.sheet("Oren"))["hp"] == 22


async def test_a_bare_number_never_reaches_another_kind(field):
    await field.gm("enemy add", name="Miran Guard", hp=5, count=2)
    assert "nobody called “Mira 1”" in await field.gm.is_refused("damage", target="Mira, 1", amount="1")
    await field.gm("enemy add", name="Goblin", hp=5, group="Wave 2")
    await field.gm.is_refused("enemy reveal", target="Wave 2, 3")
    await field.gm("enemy add", name="Rat", hp=5, group="Wave 3")
    assert "Goblin 4 and Rat appear" in (await field.gm("enemy reveal", target="Wave 2, 3")).text.replace("*", "")


@pytest.mark.parametrize(
    ("target", "half", "halved"),
    [("Goblins", "2", 1), ("Goblins", "1 and 3", 2), ("party", "all but Mira", 2), ("Kael, Goblin 1", "the party", 1)],
)
async def test_half_is_read_among_the_targets(world, target, half, halved):
    await world.gm("enemy add", name="Goblin", hp=20, count=3)
    await world.gm("enemy add", name="Goblin Archer", hp=20, count=2, group="Ambush")
    await world.gm("damage", target=target, amount="4", half=half)
    assert (await world.gm("log")).text.count("for half") == halved


async def test_everyone_is_the_one_side_that_a_command_takes_and_both_is_two(world):
    await world.gm("enemy add", name="Goblin", hp=20, count=3)
    await world.gm("enemy add", name="Bat", hp=20, group="Ambush")
    assert "**Kael and Oren**" in await world.gm("fatigue", target="everyone but Mira", food=False)
    assert "would be 3" in await world.gm.is_refused("damage", target="both goblins", amount="1")
    await world.gm("enemy reveal", target="the ambush")
    await world.gm("enemy remove", target="all but Bat")
    assert [each["name"] for each in (await world.export())["enemies"]] == ["Bat"]
