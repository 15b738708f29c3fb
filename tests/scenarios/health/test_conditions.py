"""Adding and removing conditions, and what their receipts point out."""

import pytest

from tests.scenarios.steps import conditions_of, public_text


async def test_a_player_adds_a_boon_at_once_and_only_they_or_a_gm_remove_it(world):
    await world.kael("condition add", target="Mira", name="Blessed", checks=1)
    assert "+1 Blessed" in await world.mira("check")
    assert "Only a GM" in await world.mira.is_refused("condition remove", target="me", name="Blessed")
    await world.kael("condition remove", target="Mira", name="blessed")
    assert await conditions_of(world, "Mira") == []


async def test_a_players_condition_waits_for_the_gm_if_it_is_on_an_enemy_hurts_or_heals_hp(world, goblins):
    for options in (
        {"target": "Goblin 1"},
        {"target": "Mira", "damage": "1"},
        {"target": "me", "heal": "1", "pool": "HP"},
    ):
        assert "Apply" in (await world.kael("condition add", name="Hex", **options))[0].buttons, options
    assert [await conditions_of(world, name) for name in ("Goblin 1", "Mira", "Kael")] == [[], [], []]


async def test_healing_that_can_do_nothing_is_pointed_out_to_the_gm_and_never_claimed(world, goblins):
    told, shown = (await world.gm("condition add", target="Goblin 1", name="Mend", heal="3")).posts
    assert told.private and "will heal nothing" in told.text
    assert "nothing" not in shown.text
    await world.gm("battle next")
    assert "healed" not in public_text(world)


async def test_a_receipt_says_when_the_clock_or_a_battles_end_will_cut_a_condition_short(world):
    assert "if 1 h passes" in await world.gm("condition add", target="Oren", name="Ward", lasts="3 rounds")
    assert "09:00: Ward ends" in await world.gm.passes_time("3 h")
    assert await conditions_of(world, "Oren") == []

    await world.gm("battle start")
    assert "don’t move the clock" in await world.gm("condition add", target="Oren", name="Haste", lasts="10 min")
    await world.gm("battle end")
    assert await conditions_of(world, "Oren") == []


@pytest.mark.parametrize("typed", ["1d4 save ends", "1d4 until dawn", "1d4 till they save"])
async def test_how_long_a_condition_lasts_is_not_dropped_from_its_damage(world, typed):
    assert "lasts option" in await world.gm.is_refused("condition add", target="Oren", name="Burn", damage=typed)


async def test_a_hit_after_healing_is_not_told_as_one_on_someone_who_is_down(world):
    await world.gm("damage", target="Oren", amount="10")
    await world.gm("condition add", target="Oren", name="Poison", damage="2")
    await world.gm("condition add", target="Oren", name="Regen", heal="4 HP")
    await world.gm("condition add", target="Oren", name="Burn", damage="2")
    await world.gm("battle start")
    assert "**Oren** takes 2 pDMG from Burn" in await world.gm("battle next")


async def test_a_second_condition_claims_no_loss_from_someone_whom_the_first_dropped(world):
    await world.gm("damage", target="Oren", amount="23")
    for name in ("Poison", "Burn"):
        await world.gm("condition add", target="Oren", name=name, damage="3")
    await world.gm("battle start")
    round_end = await world.gm("battle next")
    assert "loses nothing to Burn" in round_end and "HP 2 → 0" in round_end
