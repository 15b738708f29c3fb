"""Adding and removing conditions, and what their receipts point out."""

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
