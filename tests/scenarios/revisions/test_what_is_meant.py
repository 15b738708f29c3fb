"""Which entry a correction is for, when it asks first, and what it leaves alone."""

import pytest

from tests.harness import filled_in
from tests.scenarios.steps import hp_of, plan_of, revise


async def test_a_correction_after_a_fall_is_for_the_fall(world):
    await world.gm("damage", target="Mira", amount="8")
    world.dice.show(5, 6)
    fall = (await world.gm("fall", target="Oren", height="5"))[0]
    assert "11 → 2 pDMG" in await revise(world, "correct", amount="2")
    assert await hp_of(world, "Mira", "Oren") == [12, 23]
    await world.gm.sends(await world.gm.opens_menu("Correct", fall), amount="3")
    assert await hp_of(world, "Oren") == [22]


@pytest.mark.parametrize(
    ("command", "options", "reason"),
    [
        ("fall", {"target": "Oren", "height": "10"}, "rolls no damage"),
        ("fall", {"target": "Oren", "height": "1"}, "rolls no damage"),
        ("character edit", {"character": "Oren", "current_hp": 4}, "can’t be corrected"),
        ("rest", {}, "can’t be corrected"),
    ],
)
async def test_a_correction_never_reaches_past_a_change_that_it_cannot_make(world, command, options, reason):
    await world.gm("damage", target="Mira", amount="8")
    await world.gm(command, **options)
    assert reason in await world.gm.is_refused("correct", amount="2")


async def test_an_amount_passes_over_a_use_that_has_none_and_a_target_does_not(world):
    await world.gm("skill add", owner="Kael", name="Ward", defense=2)
    await world.gm("damage", target="Oren", amount="8")
    await world.kael("use", name="Ward")
    await revise(world, "correct", amount="2")
    await revise(world, "correct", target="Mira")
    assert await hp_of(world, "Oren") == [23] and (await world.sheet("Mira"))["conditions"]


async def test_a_death_is_previewed_though_no_later_entry_changes(world):
    for _ in range(4):
        await world.gm("wound add", target="Oren")
    await world.gm("damage", target="Kael", amount="3")
    preview = await world.gm("correct", amount="30", target="Oren")
    assert "now dies" in preview and preview[0].buttons == ["Confirm", "Cancel"]
    assert await hp_of(world, "Oren") == [25]


async def test_a_player_still_takes_back_their_own_slip_after_its_preview(world):
    await world.house_rules('rescue.hp = "2"')
    await world.gm("damage", target="Mira", amount="30")
    await world.oren("stabilize", target="Mira", by="a slap")
    await world.oren.press((await world.oren("undo"))[0], "Cancel")
    assert await hp_of(world, "Mira") == [2]
    await world.oren.confirms(await world.oren("undo"))
    assert await hp_of(world, "Mira") == [0]


@pytest.mark.parametrize(("victim", "group"), [("Oren", "party"), ("Goblin 2", "Goblins"), ("Goblin 2", "enemies")])
async def test_a_preview_names_later_actions_on_a_group_that_passed_someone_over(world, goblins, victim, group):
    await world.gm("kill", target=victim)
    death = await world.last_entry()
    await world.gm("damage", target=group, amount="1")
    await world.gm("damage", target="Kael, Goblin 1", amount="1")
    preview = await world.gm("undo", entry=death)
    assert f"Entry {death + 1}, a hit, still passes over {victim}" in preview and preview.text.count("passes over") == 1


@pytest.mark.parametrize("heal", ["3", "3 HP"])
async def test_salts_for_a_collapse_that_no_longer_happens_are_returned(world, heal):
    await world.kael("item add", name="Salts", wakes=True, heal=heal)
    await world.gm("damage", target="Mira", amount="30")
    hit = await world.last_entry()
    salts = (await world.kael("use", name="Salts"))[0]
    if "Apply" in salts.buttons:
        await world.gm.press(salts, "Apply")
    preview = await world.gm("correct", entry=hit, amount="10")
    assert "Kael’s Salts" in preview and "applying" not in preview
    await world.gm.confirms(preview)
    assert ((await world.sheet("Kael"))["items"][0]["count"], await hp_of(world, "Mira")) == (1, [10])


async def test_a_correction_that_changes_nothing_is_refused(skirmish):
    plan = await plan_of(skirmish)
    await skirmish.gm.pick(plan, "Ogre")
    await skirmish.gm.pick(plan, "Breath")
    skirmish.dice.show(20)
    await skirmish.gm.press(plan, "Attack as planned")
    for half in ("none", "all"):
        assert "passed save" in await skirmish.gm.is_refused("correct", by="Ogre", half=half)


async def test_a_receipt_strikes_out_no_line_but_the_blows_that_changed(world):
    await world.gm("damage", target="Oren", amount="5")
    first = await world.last_entry()
    later = (await world.gm("damage", target="Oren", amount="2"))[0]
    assert "~~" not in await revise(world, "correct", target="Oren, Mira")
    await revise(world, "correct", entry=first, amount="4")
    await world.settle()
    assert "HP 21 → 19" in later.text and "~~" not in later.text


async def test_the_corrected_receipt_is_redrawn_before_those_that_followed(world):
    corrected = (await world.gm("damage", target="Oren", amount="5"))[0]
    entry = await world.last_entry()
    for _ in range(8):
        await world.gm("damage", target="Oren", amount="1")
    await world.wait(hours=2)
    await revise(world, "correct", entry=entry, amount="4")
    assert "takes 4 DMG" in corrected.text


async def test_a_slip_in_the_form_keeps_what_was_typed_across_a_restart(world):
    receipt = (await world.gm("damage", target="Oren", amount="5"))[0]
    refusal = await world.gm.sends(await world.gm.opens_menu("Correct", receipt), amount="2d", target="Mira")
    assert refusal.refused
    await world.restart()
    form = await world.gm.press(refusal[0], "Try again")
    assert filled_in(form).items() >= {"amount": "2d", "target": "Mira"}.items()
    await world.gm.sends(form, amount="7")
    assert await hp_of(world, "Oren", "Mira") == [25, 13]


async def test_a_form_outlives_the_renaming_of_its_target(world):
    form = await world.gm.opens_menu("Correct", (await world.gm("damage", target="Oren", amount="5"))[0])
    await world.gm("character edit", character="Oren", name="Brannoch")
    await world.gm.sends(form, amount="2")
    assert await hp_of(world, "Brannoch") == [23]


@pytest.mark.parametrize(("seconds", "hp"), [(0, 30), (5, 25)])
async def test_an_undo_that_has_just_come_under_the_finger_asks_first(world, seconds, hp):
    filled = await world.oren.press((await world.oren("character edit", hp=30))[0], "Fill HP")
    await world.wait(seconds=seconds)
    answer = await world.oren.press(filled[0], "Undo")
    assert ("double tap" in answer, await hp_of(world, "Oren")) == (not seconds, [hp])


async def test_a_preview_tells_the_sheets_maximum_from_the_wounded_one(world):
    await world.gm("wound add", target="Kael", effect="Max HP")
    await world.gm("character edit", character="Kael", hp=2)
    assert "max HP 2 → 18 · Max HP before wounds 2 → 20" in await revise(world, "undo")
