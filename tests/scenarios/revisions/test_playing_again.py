"""What followed a revised entry is played again."""

import pytest

from tests.scenarios.steps import hp_of, mira_goes_down, revise, three_cleaves


def as_shown(card):
    """A card's words and buttons, less its line of mentions."""
    return card.text.partition("\n<@")[0], card.buttons


async def test_correcting_an_old_hit_plays_again_what_followed(world, slip):
    receipt, drop, card, round = slip
    before = await world.export()
    rolled = len(world.dice.rolled)
    preview = (await world.gm("correct", entry=6, amount="10"))[0]
    assert preview.private and await world.export() == before
    assert "**Oren** no longer goes down · HP 0 → 7" in preview.text and "Kael’s gift is dropped" in preview.text

    corrected = (await world.gm.press(preview, "Confirm"))[0]
    assert not corrected.private and "no longer goes down · HP 0 → 7" in corrected.text and not preview.buttons
    oren = await world.sheet("Oren")
    assert (oren["hp"], oren["wounds"], oren["rescue"]) == (7, [], None)
    assert (await world.export())["battle"] == {"round": 3}
    assert len(world.dice.rolled) == rolled

    await world.settle()
    assert "takes 10 DMG" in receipt.text and "Corrected by entry 11" in receipt.text
    assert "HP 15 → 7" in drop.text and "is down" not in drop.text
    assert "taken back" in card.text and not card.controls
    assert not (await world.mira.press(round, "Roll Flux")).refused


async def test_someone_who_now_drops_sooner_keeps_their_rescue_its_card_and_its_die(world, slip):
    _, _, card, _ = slip
    await revise(world, "correct", entry=6, amount="25")
    await world.settle()
    assert "🌟 from Kael" in card.text
    await world.gm.pick(card, "Speed")
    oren = await world.sheet("Oren")
    assert len(oren["rescue"]["gifts"]) == 1
    assert [(each["severity"], each["effect"]) for each in oren["wounds"]] == [("minor", "speed")]


async def test_a_collapse_that_moves_and_moves_back_keeps_its_effect_and_its_one_card(world):
    await world.gm("damage", target="Mira", amount="3")
    card = (await world.gm("damage", target="Mira", amount="25"))[1]
    await world.gm.pick(card, "Speed")
    before = await world.export()
    shown = as_shown(card)
    preview = await world.gm("correct", entry=5, amount="30")
    assert "3 → 30 DMG" in preview and "**Mira** goes down sooner" in preview and "no longer" not in preview
    await world.gm.confirms(preview)
    await revise(world, "undo")
    await world.settle()
    assert await world.export() == before
    assert as_shown(card) == shown
    assert [post.id for post in world.posts() if "Give Wava" in post.buttons] == [card.id]


async def test_a_collapse_that_comes_later_keeps_its_effect(world):
    card = await mira_goes_down(world)
    await world.gm("damage", target="Mira", amount="25")
    await world.gm.pick(card, "Speed")
    assert "goes down later" in await revise(world, "correct", entry=5, amount="3")
    assert (await world.sheet("Mira"))["wounds"][0]["effect"] == "speed"


@pytest.mark.parametrize(
    ("who", "command", "options"),
    [
        ("gm", "wound edit", {"target": "Mira", "name": "Bruise"}),
        ("gm", "wound remove", {"target": "Mira"}),
        ("mira", "wound treat", {}),
    ],
)
async def test_an_action_on_a_wound_that_is_gone_is_dropped(world, who, command, options):
    await mira_goes_down(world)
    await world.gm("stabilize", target="Mira", by="Salts")
    await world.gm("wound add", target="Mira", name="Broken ribs")
    await world.gm("rest")
    world.dice.show(20)
    await getattr(world, who)(command, severity="Minor", **options)
    await revise(world, "correct", entry=5, amount="1")
    (wound,) = (await world.sheet("Mira"))["wounds"]
    assert (wound["name"], wound["treatments_left"]) == ("Broken ribs", 1)


async def test_a_fumble_takes_its_wound_with_it(world):
    world.dice.show(1)
    await world.gm.press((await world.kael("check"))[0], "Inflict a wound")
    assert "A Fumble’s wound is dropped" in await revise(world, "undo", entry=5)
    assert (await world.sheet("Kael"))["wounds"] == []


async def test_a_conditions_die_stays_with_its_creature(world):
    await world.gm("battle start")
    await world.gm("condition add", target="Mira", name="Poison", damage="1d12")
    await world.gm("condition add", target="Oren", name="Burn", damage="1d12")
    world.dice.show(12, 1)
    await world.gm("battle next")
    await revise(world, "undo", entry=6)
    assert await hp_of(world, "Mira", "Oren") == [14, 24]


async def test_undoing_the_attack_that_saved_a_name_leaves_its_later_uses(world):
    await three_cleaves(world, name="Cleave")
    await revise(world, "undo", entry=7)
    assert await hp_of(world, "Ogre") == [80]
    assert [(each["name"], each["dice"]) for each in (await world.sheet("Kael"))["skills"]] == [("Cleave", "2d6+3")]


async def test_later_uses_of_a_remembered_name_keep_what_it_meant(world):
    await world.gm("condition add", target="Kael", name="Ward", defense=3)
    await world.gm("enemy add", name="Rat", hp=4)
    await world.gm("condition add", target="Oren", name="Ward")
    await world.gm("enemy add", name="Rat")
    for entry in (5, 6):
        await revise(world, "undo", entry=entry)
    assert (await world.sheet("Oren"))["conditions"][0]["defense"] == 3
    assert await hp_of(world, "Rat") == [4]
