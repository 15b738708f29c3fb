"""What lands when, what comes back, and how the channel reads afterwards."""

import pytest

from tests.scenarios.steps import enemies_attack, enemies_hp, hp_of, plan_of, public_text, revise


async def round_of(world):
    return (await world.loaded()).party.scene.battle.round


async def test_three_attacks_at_the_first_goblin_fell_three_and_none_strikes(world):
    await world.gm("skill add", owner="party", name="Strike", damage="8")
    await world.gm("enemy add", name="Goblin", hp=5, count=3, attack="3")
    await world.gm("battle start")
    receipts = [(await player("use", name="Strike"))[0] for player in (world.kael, world.mira, world.oren)]
    await enemies_attack(world)
    await world.settle()
    assert (await enemies_hp(world), await hp_of(world, "Kael", "Mira", "Oren")) == ([0, 0, 0], [20, 14, 25])
    for number, receipt in enumerate(receipts, 1):
        assert f"Defeated Goblin {number} with **8**" in receipt.text
    turn = next(post for post in world.posts() if "fallen before their turn" in post.text)
    assert turn.buttons == ["End battle", "Undo"]
    assert "battle is over" in await world.gm.press(turn, "End battle")


@pytest.mark.parametrize(
    "command", [("time pass", {"duration": "1h"}), ("time until", {"hour": "noon"}), ("rest", {"hours": 1})]
)
async def test_with_no_battle_on_what_is_pending_lands_before_time_passes(world, command):
    await world.gm("damage", target="Oren", amount="20")
    await world.oren("item add", name="Potion", heal="10 HP")
    potion = (await world.oren("use", name="Potion"))[0]
    passed = await world.gm(command[0], **command[1])
    await world.settle()
    assert await hp_of(world, "Oren") == [15]
    assert passed[0].text.startswith("💚 **Oren** regains 10 HP") and "Oren regained **10 HP**" in potion.text


async def test_a_potion_for_each_of_two_comes_back_for_the_one_who_no_longer_needs_it(world):
    await world.gm("damage", target="Mira, Oren", amount="10")
    await world.oren("item add", name="Potion", count=2, heal="3 HP")
    potion = (await world.oren("use", name="Potion", target="Mira, Oren"))[0]
    await world.gm("heal", target="Mira", amount="full", pool="HP")
    await world.gm.press(potion, "Apply")
    assert (await world.sheet("Oren"))["items"][0]["count"] == 1
    assert "Oren regained **3 HP** · given back: Potion ×1" in potion.text


async def test_next_round_shows_the_plan_rather_than_skip_the_enemies_turn(skirmish):
    await skirmish.gm("condition add", target="Ogre", name="Slowed", lasts="2 rounds")
    assert (await skirmish.kael.press(skirmish.round_card(), "Next round")).refused
    plan = (await skirmish.gm.press(skirmish.round_card(), "Next round"))[0]
    assert plan.private and plan.buttons == ["Attack as planned", "Skip their turn"] and "Slowed" in plan.text
    assert await round_of(skirmish) == 1
    await skirmish.restart()
    await skirmish.gm.press(plan, "Skip their turn")
    assert (await skirmish.gm.press_late(plan, "Skip their turn")).refused
    assert await round_of(skirmish) == 2
    assert "Ogre, Goblin 1 and Goblin 2 did not act" in public_text(skirmish)


@pytest.mark.parametrize(
    ("target", "undone", "goes_on"), [("Kael", False, True), ("Kael", True, False), ("Ogre", False, False)]
)
async def test_a_gm_who_deals_damage_to_a_character_has_taken_the_enemies_turn(skirmish, target, undone, goes_on):
    await skirmish.gm("damage", target=target, amount="1")
    if undone:
        await skirmish.gm("undo")
    await skirmish.gm.press(skirmish.round_card(), "Next round")
    assert await round_of(skirmish) == (2 if goes_on else 1)


async def test_battle_next_says_who_did_not_act_but_not_who_was_left_out(skirmish):
    await skirmish.gm("attack", by="Goblin 1", target="Kael")
    plan = await plan_of(skirmish)
    await skirmish.gm.pick(plan, "Goblin 2")
    await skirmish.gm.pick(plan, "Leave it out")
    assert "⏭️ Ogre did not act" in await skirmish.gm("battle next")


async def test_the_enemies_turn_has_next_round_for_as_long_as_its_round_is_open(skirmish):
    await enemies_attack(skirmish)
    turn = next(post for post in skirmish.posts() if "enemies’ turn" in post.text)
    await skirmish.gm.press(turn, "Next round")
    assert await round_of(skirmish) == 2 and turn.buttons == ["Undo"]
    assert (await skirmish.gm.press_late(turn, "Next round")).refused
    await revise(skirmish, "undo")
    await skirmish.settle()
    assert "Next round" in turn.buttons


async def test_an_enemy_with_no_attack_leads_the_gm_to_the_reason(world):
    assert "With no attack" in await world.gm("enemy add", name="Slime", hp=5)
    await world.gm("battle start")
    assert "Slime has nothing to use" in (await plan_of(world)).text
    await world.gm.press(world.round_card(), "Next round")
    assert await round_of(world) == 2


async def test_the_enemies_turn_keeps_to_the_limit_on_dice(world):
    await world.gm("enemy add", name="Swarm", hp=5, count=3, attack="700d2")
    await world.gm("battle start")
    assert "2,000 dice" in await enemies_attack(world)
    assert await hp_of(world, "Kael") == [20]


async def test_a_gm_can_use_the_salts_of_someone_away(world):
    await world.oren("item add", name="Salts", wakes=True)
    await world.oren("character edit", away=True)
    card = (await world.gm("damage", target="Mira", amount="30"))[1]
    question = (await world.gm.press(card, "Use a skill or item"))[0]
    await world.gm.pick(question, "Oren")
    await world.gm.uses(question, "Salts")
    assert (await world.sheet("Mira"))["hp"] > 0


async def test_refusals_lead_on(skirmish):
    assert "/attack" in await skirmish.kael.is_refused("damage", target="Ogre", amount="3")
    assert "Only a GM" in await skirmish.kael.is_refused("character sheet", character="Ogre")
    sheet = (await skirmish.gm("character sheet", character="Ogre"))[0]
    assert sheet.private and "HP 30/30" in sheet.text and "Breath" in sheet.text and "Goblin" not in sheet.text
    await skirmish.gm("wound add", target="Kael", effect="Speed")
    assert "nothing changed" in await skirmish.gm.is_refused(
        "wound edit", target="Kael", severity="Minor", effect="Speed"
    )


async def test_poison_claims_no_loss_from_someone_who_has_nothing_left(skirmish):
    await skirmish.gm("damage", target="Oren", amount="30")
    await skirmish.gm("condition add", target="Oren", name="Poison", damage="3")
    assert "**Oren** is down already, and loses nothing to Poison" in await skirmish.gm("battle next")


async def test_a_gm_is_told_when_their_damage_overtakes_a_potion(skirmish):
    await skirmish.oren("item add", name="Potion", heal="10 HP")
    assert "pending" not in await skirmish.gm("damage", target="Oren", amount="20")
    await skirmish.oren("use", name="Potion")
    hit = await skirmish.gm("damage", target="Oren", amount="1")
    assert hit[-1].private and "Oren’s Potion is still pending" in hit[-1].text


async def test_the_undo_of_a_round_names_the_round_and_not_what_landed_with_it(skirmish):
    await skirmish.kael("attack", target="Ogre", dice="3")
    await skirmish.gm("battle end")
    assert "~~🏁 **The battle is over**" in (await revise(skirmish, "undo"))[0].text
