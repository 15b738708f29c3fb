"""A boss's whole turn, and a player's volley or daily power, through commands and buttons."""

import json

import pytest

from tests.scenarios.steps import enemies_attack, hp_of, plan_of, public_text, revise


@pytest.fixture
async def bear(world):
    """The world, with a Bear that is not yet in battle."""
    await world.gm("enemy add", name="Bear", hp=50)
    for name, parts in (
        ("Venom", {"damage": "6", "save": "CON 11"}),
        ("Bite", {"damage": "5"}),
        ("Claw", {"damage": "1d4"}),
        ("Maul", {"then": "bite, 2 claws"}),
    ):
        await world.gm("skill add", owner="Bear", name=name, **parts)
    return world


async def test_a_recharge_is_proposed_then_rolled_for_gms_alone(bear):
    await bear.gm("skill add", owner="Bear", name="Roar", cost="(Recharge 5–6)", damage="2 piercing", targets="enemies")
    await bear.gm("battle start")
    await enemies_attack(bear)
    assert await hp_of(bear, "Oren") == [23]
    bear.dice.show(4)
    assert "Roar is still spent · d6 (4)" in await bear.gm("battle next")
    plan = await plan_of(bear)
    assert "Maul" in plan.text and "Roar is spent" in plan.text
    seen = public_text(bear) + (await bear.kael("log")).text
    assert not any(words in seen for words in ("spent", "recharge", "Maul"))


async def test_one_blow_is_corrected_and_the_others_keep_their_dice(bear):
    bear.dice.show(1, 4)
    await bear.gm("use", by="Bear", name="Maul", target="Oren")
    assert await hp_of(bear, "Oren") == [25 - 5 - 1 - 4]
    for by in ({}, {"by": "Claw"}, {"by": "Claw 3"}):
        assert "Claw 2" in await bear.gm.is_refused("correct", amount="2", **by)
    await revise(bear, "correct", by="Claw 1", amount="3")
    assert await hp_of(bear, "Oren") == [25 - 5 - 3 - 4]
    await revise(bear, "correct", by="Bear's Claw 2", target="Mira")
    assert await hp_of(bear, "Oren") == [25 - 5 - 3] and (await bear.sheet("Mira"))["fhp"] == 6 - 4


async def test_the_form_asks_which_blow_of_the_enemies_turn(bear):
    await bear.gm("character edit", character="Kael", defense=0, fhp=0)
    await bear.gm("battle start")
    bear.dice.show(1, 1)
    receipt = (await enemies_attack(bear))[0]
    form = await bear.gm.opens_menu("Correct", receipt)
    await bear.gm.confirms(await bear.gm.sends(form, by=["Bear’s Bite"], amount="9"))
    assert await hp_of(bear, "Kael") == [20 - 9 - 1 - 1]


async def test_a_boss_is_remembered_with_all_its_uses_and_its_named_attack(bear):
    await bear.gm("skill add", owner="Bear", name="Hug", cost="once a day", damage="1")
    await bear.gm("enemy edit", target="Bear", attack="bite")
    await bear.gm("use", by="Bear", name="Hug", target="Oren")
    await bear.gm("skill add", owner="Bear", name="Bite", on_hit="Venom")
    await bear.gm("enemy remove", target="Bear")
    await bear.gm("enemy add", name="Bear")
    assert (await bear.sheet("Bear"))["skills"][-1]["uses_left"] == 1
    await bear.gm("battle start")
    plan = await plan_of(bear)
    assert "on a hit Venom" in plan.text and "Hug is ready" in plan.text
    await bear.gm.pick(plan, "Bear")
    assert "Maul" in plan.options and "Venom" not in plan.options


async def test_a_volley_is_one_use_that_survives_an_export_while_pending(duel):
    await duel.kael(
        "skill add", name="Burn", damage="1", round_damage="1", save="CON 30", lasts="3 rounds or save ends"
    )
    await duel.kael("skill add", name="Shot", damage="4", on_hit="Burn", cost="2 Wava")
    await duel.kael("skill add", name="Volley", then="Shot x2", cost="2 per fight")
    (panel,) = await duel.kael("use")
    assert "Volley (2 left)" in panel.buttons and "Burn" not in panel.buttons
    (receipt,) = await duel.kael.uses(panel, "Volley")
    assert receipt.buttons.count("Apply") == 1 and "Volley (1 left)" in panel.buttons
    assert "2 a battle; then Shot, Shot · 1 left" in await duel.kael("character sheet")
    exported = await duel.export()
    await duel.gm.imports(json.dumps(exported).encode())
    assert await duel.export() == exported
    assert "fails the CON save against Burn" in await duel.gm("battle next")
    assert await hp_of(duel, "Imp") == [40 - 2 * (4 + 1) - 1]


async def test_a_daily_power_comes_back_with_a_nights_rest(world):
    await world.kael("skill add", name="Surge", heal="2 FHP", cost="1/day")
    await world.kael("use", name="Surge")
    assert "back tomorrow" in await world.kael.is_refused("use", name="Surge")
    assert "can use Surge again" in await world.gm("rest", when="Tonight")


async def test_what_could_not_work_is_refused_with_its_cause(world):
    for parts, cause in (
        ({"cost": "recharge 5"}, "recharge 5-6"),
        ({"cost": "once a week"}, "once a day"),
        ({"cost": "once a day, once a rest"}, "one limit"),
        ({"condition": "Stunned", "lasts": "save ends"}, "needs one"),
    ):
        assert cause in await world.kael.is_refused("skill add", name="Oops", damage="1", **parts), parts
    assert "Only a skill" in await world.gm.is_refused("condition add", target="Kael", name="Hex", lasts="save ends")
    assert "no skill called" in await world.gm.is_refused("enemy add", name="Rat", hp=3, attack="Bite")


async def test_correcting_a_drain_away_is_no_change_of_target(bear):
    await bear.gm("skill add", owner="Bear", name="Drain", damage="1", heal="2 HP")
    await bear.gm("skill add", owner="Bear", name="Bite", on_hit="Drain")
    await bear.gm("use", by="Bear", name="Maul", target="Oren")
    corrected = await revise(bear, "correct", by="Bite", amount="0")
    assert "is corrected" in corrected and "Oren, Bear" not in corrected
