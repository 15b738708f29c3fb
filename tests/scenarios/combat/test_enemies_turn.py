"""The enemies' turn, and its plan."""

import pytest

from tests.scenarios.steps import enemies_attack, hp_and_fhp, plan_of


async def test_each_enemy_strikes_whoever_attacked_it_last_and_the_others_go_round_the_party(skirmish):
    await skirmish.oren("attack", target="Ogre", dice="1")
    plan = await plan_of(skirmish)
    assert plan.private and "HP 30/30" in plan.text
    assert all(each in plan.text for each in ("**Ogre** → Oren", "**Goblin 1** → Kael", "**Goblin 2** → Mira"))
    await skirmish.restart()
    (receipt,) = [post for post in (await skirmish.gm.press(plan, "Attack as planned")).posts if not post.private]
    assert await hp_and_fhp(skirmish) == {
        "Kael": 24,
        "Mira": 17,
        "Oren": 18,
        "Ogre": 29,
        "Goblin 1": 5,
        "Goblin 2": 5,
    }
    assert receipt.text.count("’s attack") == 4
    assert (await skirmish.gm.press_late(plan, "Attack as planned")).refused and (await hp_and_fhp(skirmish))[
        "Oren"
    ] == 18
    await skirmish.settle()
    assert "Enemies attack" not in skirmish.round_card().buttons


async def test_the_plan_is_for_gms_and_leaves_out_whoever_has_acted_or_is_left_out(skirmish):
    assert "Only a GM" in await skirmish.kael.press(skirmish.round_card(), "Enemies attack")
    await skirmish.gm("attack", target="Oren", by="Goblin 1")
    plan = await plan_of(skirmish)
    assert "Goblin 1" not in plan.text
    for choice in ("Ogre", "Leave it out", "Goblin 2", "Oren"):
        await skirmish.gm.pick(plan, choice)
    assert "Only a GM" in await skirmish.kael.press_id(skirmish.round_card(), plan.controls[-1]["custom_id"])
    await skirmish.gm.press(plan, "Attack as planned")
    assert [(await hp_and_fhp(skirmish))[name] for name in ("Kael", "Mira", "Oren")] == [25, 20, 19]


@pytest.mark.parametrize("by_plan", [True, False])
async def test_an_enemy_slain_by_what_is_pending_does_not_strike(skirmish, by_plan):
    await skirmish.oren("attack", target="Goblin 1", dice="5")
    answer = await (enemies_attack(skirmish) if by_plan else skirmish.gm("attack", target="Oren", by="Goblin 1"))
    assert "**Goblin 1** is defeated" in answer and (await hp_and_fhp(skirmish))["Oren"] == 25


async def test_a_change_to_the_plan_changes_nothing_else_in_it(skirmish):
    plan = await plan_of(skirmish)
    for choice in ("Ogre", "Oren", "Breath", "Goblin 1", "Leave it out"):
        await skirmish.gm.pick(plan, choice)
    assert "**Ogre** → Oren · Breath" in plan.text and "**Goblin 2** → Oren" in plan.text


@pytest.mark.parametrize(("aim", "ogre", "told"), [((), 30, "healed"), (("Goblin 1",), 28, "Ogre’s target is gone")])
async def test_healing_passes_over_an_enemy_slain_by_what_was_pending(skirmish, aim, ogre, told):
    await skirmish.gm("skill add", owner="Ogre", name="Mend", heal="3 HP")
    await skirmish.gm("damage", target="Ogre, Goblin 1", amount="2")
    await skirmish.oren("attack", target="Goblin 1", dice="5")
    plan = await plan_of(skirmish)
    for choice in ("Ogre", "Mend"):
        await skirmish.gm.pick(plan, choice)
    if aim:
        menu = next(each for each in plan.controls if "targets" in each.get("placeholder", ""))
        await skirmish.gm.press_id(plan, menu["custom_id"], [o["value"] for o in menu["options"] if o["label"] in aim])
    answer = await skirmish.gm.press(plan, "Attack as planned")
    assert told in answer and "/enemy edit" not in answer and (await hp_and_fhp(skirmish))["Ogre"] == ogre


async def test_enemies_stop_once_nobody_is_left_standing(world):
    await world.gm("enemy add", name="Giant", hp=30, count=2, attack="40")
    await world.gm("battle start", fighters="Kael")
    receipt = (await enemies_attack(world))[0].text
    assert receipt.count("takes 38 DMG") == 1 and "Giant 2 has nobody left standing to attack" in receipt


async def test_an_enemys_healing_that_can_do_nothing_is_pointed_out_and_its_use_is_told(skirmish):
    assert "With heal:2d4 HP, it heals HP" in await skirmish.gm("skill add", owner="Ogre", name="Mend", heal="2d4")
    await skirmish.gm("kill", target="Goblins")
    plan = await plan_of(skirmish)
    for choice in ("Ogre", "Mend"):
        await skirmish.gm.pick(plan, choice)
    assert "Ogre uses Mend" in await skirmish.gm.press(plan, "Attack as planned")
    assert "nothing" not in await skirmish.gm("skill add", owner="Ogre", name="Mend", heal="2d4 HP")


async def test_the_plan_says_whom_it_has_left_out_and_what_its_menus_have_no_room_for(skirmish):
    await skirmish.gm("enemy add", name="Slime", hp=5)
    await skirmish.gm("enemy add", name="Rat", hp=1, count=50, attack="1")
    await skirmish.gm("skill add", owner="Ogre", name="Mend", heal="1 HP")
    plan = await plan_of(skirmish)
    assert "Nothing to use: Slime" in plan.text and "no room" not in plan.text
    for choice in ("Ogre", "Mend"):
        await skirmish.gm.pick(plan, choice)
    assert plan.text.count("no room") == 2 and "Rat 50" not in plan.options
    again = await plan_of(skirmish)
    assert "Rat 50" in again.options and "· Mend" in again.text


async def test_a_plan_from_a_past_round_loses_its_menus(skirmish):
    plan = await plan_of(skirmish)
    await skirmish.gm("battle next")
    assert (await skirmish.gm.press(plan, "Attack as planned")).refused and not plan.controls
