"""Targets and names, as commands take them."""

import pytest

from tests.scenarios.steps import hp_and_fhp


@pytest.fixture
async def field(world):
    await world.gm("enemy add", name="Wolf", hp=50, count=2)
    await world.gm("enemy add", name="Goblin", hp=50, count=3, attack="1")
    return world


async def hurt(world):
    export = await world.export()
    return [each["name"] for each in (*export["characters"], *export["enemies"]) if each["hp"] < each["max_hp"]]


async def test_a_list_in_plain_words_reaches_those_it_names(field):
    await field.gm("damage", target="Wolf 2, all goblins except 2", amount="1")
    assert await hurt(field) == ["Wolf 2", "Goblin 1", "Goblin 3"]


async def test_names_that_differ_by_a_mark_are_two_characters(world):
    for name in ("ガイ", "カイ"):
        await world.gm("character create", name=name, hp=9, affinity="Wava")
    await world.gm("damage", target="ｶﾞｲ", amount="1")
    assert await hurt(world) == ["ガイ"]


async def test_one_unclear_target_changes_nothing_for_any(world):
    await world.gm("character create", name="Kara", hp=9, affinity="Wava")
    assert "Kael or Kara" in await world.gm.is_refused("damage", target="Mira, Ka", amount="1d6")
    assert not world.dice.rolled


async def test_autocomplete_goes_on_after_a_comma(world):
    assert await world.gm.suggestions("damage", "target") == ["Kael", "Mira", "Oren", "party"]
    assert await world.gm.suggestions("damage", "target", "Kael, m") == ["Kael, Mira"]
    assert await world.kael.suggestions("check", "character") == ["Kael"]


async def test_attackers_take_the_targets_as_typed(field):
    await field.gm("attack", by="Goblins", target="Oren, Mira, Mira")
    assert ((await field.sheet("Oren"))["hp"], (await field.sheet("Mira"))["fhp"]) == (24, 4)
    await field.gm("attack", by="Goblin 1", target="Oren, Oren")
    assert (await field.sheet("Oren"))["hp"] == 22


async def test_a_bare_number_after_a_group_is_another_group(field):
    await field.gm("enemy add", name="Goblin", hp=5, group="Wave 2")
    await field.gm.is_refused("enemy reveal", target="Wave 2, 3")
    await field.gm("enemy add", name="Rat", hp=5, group="Wave 3")
    await field.gm("enemy reveal", target="Wave 2, 3")
    assert [each["name"] for each in (await field.export())["enemies"] if each["known"]] == ["Goblin 4", "Rat"]


async def test_half_is_read_among_the_targets(world):
    await world.gm("enemy add", name="Goblin", hp=20, count=3)
    await world.gm("enemy add", name="Wolf", hp=20, count=3)
    await world.gm("enemy add", name="Goblin Archer", hp=20, count=2, group="Ambush")
    for target, half, losses in (
        ("Goblins", "2", {"Goblin 1": 4, "Goblin 2": 2, "Goblin 3": 4}),
        ("Goblins", "1 and 3", {"Goblin 1": 2, "Goblin 2": 4, "Goblin 3": 2}),
        ("party", "all but Mira", {"Kael": 2, "Mira": 4, "Oren": 2}),
        ("Kael, Goblin 1", "the party", {"Kael": 2, "Goblin 1": 4}),
    ):
        before = await hp_and_fhp(world)
        await world.gm("damage", target=target, amount="4 piercing", half=half)
        after = await hp_and_fhp(world)
        assert {name: before[name] - left for name, left in after.items() if left < before[name]} == losses, half


async def test_everyone_is_the_one_side_that_a_command_takes(world):
    await world.gm("enemy add", name="Goblin", hp=20, count=3)
    await world.gm("enemy add", name="Bat", hp=20, group="Ambush")
    await world.gm("fatigue", target="everyone but Mira", hungry_days=2)
    assert [each["fatigue"] for each in (await world.export())["characters"]] == [-2, 0, -2]
    await world.gm("enemy reveal", target="the ambush")
    await world.gm("enemy remove", target="all but Bat")
    assert [each["name"] for each in (await world.export())["enemies"]] == ["Bat"]
