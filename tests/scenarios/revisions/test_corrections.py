"""What a correction of a hit or a healing changes, and what it refuses."""

import pytest

from tests.scenarios.steps import hp_of, revise


async def test_what_is_not_given_stays_the_roll_included(world):
    world.dice.show(4, 2)
    await world.gm("damage", target="Oren", amount="2d6+3", note="A club")
    assert "flux none → Wava" in await world.gm("correct", flux="Wava")
    assert await hp_of(world, "Oren") == [25 - 18]
    await world.gm("correct", amount="2d6+5", flux="None")
    assert await hp_of(world, "Oren") == [25 - 11]
    assert world.dice.rolled == [6, 6]
    assert "says already" in await world.gm.is_refused("correct", amount="2d6+5")
    assert "Say what was wrong" in await world.gm.is_refused("correct")
    assert "no hit, fall, attack or healing" in await world.gm.is_refused("correct", entry=2, amount="1")


async def test_half_follows_a_swapped_target_and_can_be_corrected(world):
    await world.gm("damage", target="Kael, Mira", amount="10", type="Direct", half="Kael")
    preview = await world.gm("correct", target="Oren, Mira")
    assert "half damage: Kael → Oren" in preview and preview[0].private
    await world.gm.confirms(preview)
    assert await hp_of(world, "Kael", "Mira", "Oren") == [20, 4, 20]
    await revise(world, "correct", half="all")
    assert await hp_of(world, "Mira", "Oren") == [9, 20]
    assert "half damage: Oren, Mira → nobody" in await revise(world, "correct", half="none")
    assert await hp_of(world, "Mira", "Oren") == [4, 15]
    assert "Only a target can take half" in await world.gm.is_refused("correct", half="Kael")


async def test_a_healings_amount_is_corrected_and_it_has_no_type(world):
    await world.gm("damage", target="Oren", amount="20")
    await world.gm("heal", target="Oren", amount="2", pool="HP")
    assert "no type or Flux" in await world.gm.is_refused("correct", type="Direct")
    assert "HP 7 → 25" in await world.gm("correct", amount="full")
    assert await hp_of(world, "Oren") == [25]


async def test_a_healings_pool_is_corrected_and_a_hit_has_none(world):
    await world.gm("damage", target="Mira", amount="6")
    await world.gm("heal", target="Mira", amount="5", pool="THP")
    before = await world.export()
    for change in ({"pool": "FHP"}, {"amount": "5 FHP"}):
        await revise(world, "correct", **change)
        mira = await world.sheet("Mira")
        assert (mira["fhp"], mira["thp"]) == (5, 0), change
        assert "Only a healing has a pool" in await world.gm.is_refused("correct", entry=5, **change), change
        await revise(world, "undo")
        assert await world.export() == before, change


async def test_a_target_who_was_not_there_is_refused(world):
    await world.gm("damage", target="Oren", amount="5")
    await world.stranger("character create", name="Sefa", hp=9, affinity="Wava")
    assert "Sefa was not there at entry 5" in await world.gm.is_refused("correct", entry=5, target="Oren, Sefa")


async def test_a_correction_is_undone_redone_and_corrected_again(world, slip):
    _, _, card, _ = slip
    before = await world.export()
    corrected = await revise(world, "correct", entry=6, amount="10")
    undone = await world.gm.confirms(await world.gm.press(corrected[0], "Undo"))
    assert await world.export() == before and "Kael’s gift counts again" in undone
    await world.settle()
    assert "🌟 from Kael" in card.text and "Give Lumir" in card.buttons
    await world.gm.confirms(await world.gm.press(undone[0], "Redo"))
    await revise(world, "correct", entry=6, target="Mira")
    assert await hp_of(world, "Oren", "Mira") == [17, 10]


@pytest.mark.parametrize("first", [0, 1])
async def test_a_correction_that_races_another_action_loses_neither(world, first):
    await world.gm("damage", target="Oren", amount="9")
    both = [world.gm("correct", entry=5, amount="4"), world.gm("damage", target="Oren", amount="2")]
    answers = await world.together(both[first], both[1 - first])
    await world.gm.confirms(answers[first])
    assert await hp_of(world, "Oren") == [19]


async def test_entries_are_suggested_in_words_and_narrowed_by_a_name(world, slip):
    await world.gm("heal", target="Mira", amount="1", pool="THP")
    everything = await world.gm.choices("correct", "entry")
    assert everything == {"11 · 🛡️ Mira has 1 THP": 11, "9 · ⚔️ Oren takes 8 DMG": 9, "6 · ⚔️ Oren takes 20 DMG": 6}
    assert list((await world.gm.choices("undo", "entry", "mi")).values()) == [11, 3]
    assert await world.kael.choices("undo", "entry") == {}
