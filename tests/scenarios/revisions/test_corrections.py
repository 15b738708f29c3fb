"""Correcting a hit or a healing, and playing again what followed."""

import pytest

from tests.scenarios.steps import hp_of, revise


async def test_correcting_an_old_hit_plays_again_what_followed(world, slip):
    receipt, drop, card, round = slip
    before, rolled = await world.export(), len(world.dice.rolled)
    preview = (await world.gm("correct", entry=6, amount="10"))[0]
    assert preview.private and await world.export() == before
    assert "**Oren** no longer goes down · HP 0 → 7" in preview.text and "Kael’s gift is dropped" in preview.text

    corrected = (await world.gm.press(preview, "Confirm"))[0]
    assert not corrected.private and "no longer goes down · HP 0 → 7" in corrected.text and not preview.buttons
    export, oren = await world.export(), await world.sheet("Oren")
    assert (oren["hp"], oren["wounds"], oren["rescue"], export["battle"]) == (7, [], None, {"round": 3})
    assert len(world.dice.rolled) == rolled

    await world.settle()
    assert "takes 10 DMG" in receipt.text and "Corrected by entry 11" in receipt.text
    assert "HP 15 → 7" in drop.text and "is down" not in drop.text
    assert "taken back" in card.text and not card.controls
    assert not (await world.mira.press(round, "Roll Flux")).refused


async def test_a_correction_is_undone_redone_and_corrected_again(world, slip):
    before, card = await world.export(), slip[2]
    corrected = await world.gm.confirms(await world.gm("correct", entry=6, amount="10"))
    undone = await world.gm.confirms(await world.gm.press(corrected[0], "Undo"))
    assert await world.export() == before and "Kael’s gift counts again" in undone
    await world.settle()
    assert "🌟 from Kael" in card.text and "Give Lumir" in card.buttons
    await world.gm.confirms(await world.gm.press(undone[0], "Redo"))
    await world.gm.confirms(await world.gm("correct", entry=6, target="Mira"))
    assert [(await world.sheet(name))["hp"] for name in ("Oren", "Mira")] == [17, 10]


async def test_someone_who_now_drops_sooner_keeps_their_rescue_its_card_and_its_die(world, slip):
    card = slip[2]
    await world.gm.confirms(await world.gm("correct", entry=6, amount="25"))
    await world.settle()
    assert "🌟 from Kael" in card.text
    assert "now has a Minor wound" in await world.gm.pick(card, "Speed")


async def test_what_is_not_given_stays_the_roll_included(world):
    world.dice.show(4, 2)
    await world.gm("damage", target="Oren", amount="2d6+3", note="A club")
    assert "flux none → Wava" in await world.gm("correct", flux="Wava")
    assert (await world.sheet("Oren"))["hp"] == 25 - 18
    await world.gm("correct", amount="2d6+5", flux="None")
    assert ((await world.sheet("Oren"))["hp"], world.dice.rolled) == (25 - 11, [6, 6])
    assert "says already" in await world.gm.is_refused("correct", amount="2d6+5")
    assert "Say what was wrong" in await world.gm.is_refused("correct")
    assert "no hit, attack or healing" in await world.gm.is_refused("correct", entry=2, amount="1")


async def test_a_healing_is_corrected(world):
    await world.gm("damage", target="Oren", amount="20")
    await world.gm("heal", target="Oren", amount="2", pool="HP")
    assert "no type or Flux" in await world.gm.is_refused("correct", type="Direct")
    assert "HP 7 → 25" in await world.gm("correct", amount="full")


@pytest.mark.parametrize("first", [0, 1])
async def test_a_correction_that_races_another_action_loses_neither(world, first):
    await world.gm("damage", target="Oren", amount="9")
    both = [world.gm("correct", entry=5, amount="4"), world.gm("damage", target="Oren", amount="2")]
    answers = await world.together(both[first], both[1 - first])
    await world.gm.confirms(answers[first])
    assert (await world.sheet("Oren"))["hp"] == 19


async def test_entries_are_suggested_in_words_and_narrowed_by_a_name(world, slip):
    await world.gm("heal", target="Mira", amount="1", pool="THP")
    everything = await world.gm.choices("correct", "entry")
    assert everything == {"11 · 🛡️ Mira has 1 THP": 11, "9 · ⚔️ Oren takes 8 DMG": 9, "6 · ⚔️ Oren takes 20 DMG": 6}
    assert list((await world.gm.choices("undo", "entry", "mi")).values()) == [11, 3]
    assert await world.kael.choices("undo", "entry") == {}


async def test_a_conditions_die_stays_with_its_creature(world):
    await world.gm("battle start")
    await world.gm("condition add", target="Mira", name="Poison", damage="1d12")
    await world.gm("condition add", target="Oren", name="Burn", damage="1d12")
    world.dice.show(12, 1)
    await world.gm("battle next")
    await revise(world, "undo", entry=6)
    assert await hp_of(world, "Mira", "Oren") == [14, 24]


@pytest.mark.parametrize(
    ("command", "options"),
    [("wound edit", {"target": "Mira", "name": "Bruise"}), ("wound remove", {"target": "Mira"}), ("wound treat", {})],
)
async def test_an_action_on_a_wound_that_is_gone_is_dropped(world, command, options):
    await world.gm("damage", target="Mira", amount="30")
    await world.gm("stabilize", target="Mira", by="Salts")
    await world.gm("wound add", target="Mira", name="Broken ribs")
    await world.gm("rest")
    world.dice.show(20)
    await (world.gm if options else world.mira)(command, severity="Minor", **options)
    await revise(world, "correct", entry=5, amount="1")
    assert [(each["name"], each["treatments_left"]) for each in (await world.sheet("Mira"))["wounds"]] == [
        ("Broken ribs", 1)
    ]


async def test_a_collapse_that_moves_and_moves_back_keeps_its_effect_and_its_one_card(world):
    await world.gm("damage", target="Mira", amount="3")
    card = (await world.gm("damage", target="Mira", amount="25"))[1]
    await world.gm.pick(card, "Speed")
    before, shown = await world.export(), (card.text.partition("\n<@")[0], card.buttons)
    preview = await world.gm("correct", entry=5, amount="30")
    assert "3 → 30 DMG" in preview and "**Mira** goes down sooner" in preview and "no longer" not in preview
    await world.gm.confirms(preview)
    await revise(world, "undo")
    await world.settle()
    assert await world.export() == before and (card.text.partition("\n<@")[0], card.buttons) == shown
    assert [post.id for post in world.posts() if "Give Wava" in post.buttons] == [card.id]


async def test_a_collapse_that_comes_later_keeps_its_effect(world):
    card = (await world.gm("damage", target="Mira", amount="30"))[1]
    await world.gm("damage", target="Mira", amount="25")
    await world.gm.pick(card, "Speed")
    assert "goes down later" in await revise(world, "correct", entry=5, amount="3")
    assert (await world.sheet("Mira"))["wounds"][0]["effect"] == "speed"


async def test_a_target_who_was_not_there_is_refused(world):
    await world.gm("damage", target="Oren", amount="5")
    await world.stranger("character create", name="Sefa", hp=9, affinity="Wava")
    assert "Sefa was not there at entry 5" in await world.gm.is_refused("correct", entry=5, target="Oren, Sefa")


@pytest.mark.parametrize("change", [{"pool": "FHP"}, {"amount": "5 FHP"}])
async def test_a_healings_pool_is_corrected(world, change):
    await world.gm("damage", target="Mira", amount="6")
    await world.gm("heal", target="Mira", amount="5", pool="THP")
    await revise(world, "correct", **change)
    mira = await world.sheet("Mira")
    assert (mira["fhp"], mira["thp"]) == (5, 0)
    assert "Only a healing has a pool" in await world.gm.is_refused("correct", entry=5, **change)
