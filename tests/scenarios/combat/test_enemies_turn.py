"""The enemies' turn, and its plan."""

import re

import pytest

from tests.scenarios.steps import hp_and_fhp, hp_of, plan_of, public_text


def aims(plan):
    """Whom the plan shows each enemy going for."""
    return dict(re.findall(r"\*\*(.+)\*\* → (\w+)", plan.text))


async def pick(world, plan, *choices):
    for choice in choices:
        await world.gm.pick(plan, choice)


async def pick_the_target(world, plan, name):
    """For an enemy's name, which the menu of whom to change has too."""
    menu = next(each for each in plan.controls if "targets" in each.get("placeholder", ""))
    await world.gm.press_id(
        plan, menu["custom_id"], [each["value"] for each in menu["options"] if each["label"] == name]
    )


async def test_the_plan_outlasts_a_restart_and_is_carried_out_once_in_one_receipt(skirmish):
    await skirmish.oren("attack", target="Ogre", dice="1")
    plan = await plan_of(skirmish)
    assert plan.private and "30/30" in plan.text
    assert aims(plan) == {"Ogre": "Oren", "Goblin 1": "Kael", "Goblin 2": "Mira"}
    await skirmish.restart()
    (receipt,) = [post for post in (await skirmish.gm.press(plan, "Attack as planned")).posts if not post.private]
    assert receipt.text.count("’s attack") == 4
    assert (await skirmish.gm.press_late(plan, "Attack as planned")).refused
    assert await hp_and_fhp(skirmish) == {"Kael": 24, "Mira": 17, "Oren": 18, "Ogre": 29, "Goblin 1": 5, "Goblin 2": 5}
    await skirmish.settle()
    assert "Enemies attack" not in skirmish.round_card().buttons


async def test_the_plan_is_for_gms_and_for_its_own_round(skirmish):
    card, plan = skirmish.round_card(), await plan_of(skirmish)
    assert "Only a GM" in await skirmish.kael.press(card, "Enemies attack")
    assert "Only a GM" in await skirmish.kael.press_id(card, plan.controls[-1]["custom_id"])
    await skirmish.gm("battle next")
    assert (await skirmish.gm.press(plan, "Attack as planned")).refused
    assert not plan.controls


async def test_a_change_to_the_plan_changes_nothing_else_in_it(skirmish):
    plan = await plan_of(skirmish)
    await pick(skirmish, plan, "Ogre", "Oren", "Breath", "Goblin 1", "Leave it out")
    assert aims(plan) == {"Ogre": "Oren", "Goblin 2": "Oren"}
    skirmish.dice.show(2)
    await skirmish.gm.press(plan, "Attack as planned")
    health = await hp_and_fhp(skirmish)
    assert (health["Kael"], health["Mira"], health["Oren"]) == (25, 20, 25 - 4 - 3)


async def test_an_enemy_that_has_acted_is_out_of_the_plan_and_one_slain_by_what_is_pending_does_not_strike(skirmish):
    await skirmish.gm("attack", target="Oren", by="Goblin 1")
    await skirmish.oren("attack", target="Goblin 2", dice="5")
    await skirmish.gm("attack", target="Oren", by="Goblin 2")
    assert await hp_of(skirmish, "Goblin 2", "Oren") == [0, 22]
    assert "Goblin" not in (await plan_of(skirmish)).everything


@pytest.mark.parametrize(("is_aimed", "ogres_hp"), [(False, 30), (True, 28)])
async def test_healing_passes_over_an_enemy_slain_by_what_was_pending_unless_aimed(skirmish, is_aimed, ogres_hp):
    await skirmish.gm("skill add", owner="Ogre", name="Mend", heal="3 HP")
    await skirmish.gm("damage", target="Ogre, Goblin 1", amount="2")
    await skirmish.oren("attack", target="Goblin 1", dice="5")
    plan = await plan_of(skirmish)
    await pick(skirmish, plan, "Ogre", "Mend")
    if is_aimed:
        await pick_the_target(skirmish, plan, "Goblin 1")
    answer = await skirmish.gm.press(plan, "Attack as planned")
    assert await hp_of(skirmish, "Ogre", "Goblin 1") == [ogres_hp, 0]
    assert ("target is gone" in answer) == is_aimed
    assert "/enemy edit" not in answer


async def test_an_enemys_healing_that_can_do_nothing_is_pointed_out_to_the_gm_alone(skirmish):
    assert "heal:2d4 HP" in await skirmish.gm("skill add", owner="Ogre", name="Mend", heal="2d4")
    await skirmish.gm("kill", target="Goblins")
    plan = await plan_of(skirmish)
    await pick(skirmish, plan, "Ogre", "Mend")
    await skirmish.gm.press(plan, "Attack as planned")
    assert "Ogre has no FHP" in plan.text and "Mend" not in public_text(skirmish)
    assert "has none" not in await skirmish.gm("skill add", owner="Ogre", name="Mend", heal="2d4 HP")


async def test_the_plan_says_whom_it_has_left_out_and_what_its_menus_have_no_room_for(skirmish):
    await skirmish.gm("enemy add", name="Slime", hp=5)
    await skirmish.gm("enemy add", name="Rat", hp=1, count=50, attack="1")
    await skirmish.gm("skill add", owner="Ogre", name="Mend", heal="1 HP")
    plan = await plan_of(skirmish)
    assert "Slime has nothing to use" in plan.text and "no room" not in plan.text
    await pick(skirmish, plan, "Ogre", "Mend")
    assert plan.text.count("no room") == 2 and "Rat 50" not in plan.options
    again = await plan_of(skirmish)
    assert "Rat 50" in again.options and "Mend" in again.text
