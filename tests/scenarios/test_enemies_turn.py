"""The GM's side of a battle: prepared enemies, their turn, fighters, and a card that stays in reach."""

import pytest

from tests.loaded_dice import FENIL, WAVA
from tests.scenarios.test_boss_fight import commands_typed
from tests.scenarios.test_discords_limits import highlighted

SILENT = 4096


async def plan_of(world):
    return (await world.gm.press(world.round_card(), "Enemies attack"))[0]


async def enemies_attack(world):
    return await world.gm.press(await plan_of(world), "Attack as planned")


async def hps(world):
    exported = await world.export()
    return {each["name"]: each["hp"] + each["fhp"] for each in (*exported["characters"], *exported["enemies"])}


def messages_below_the_buttons(world):
    return next(place for place, post in enumerate(reversed(world.posts())) if "Next round" in post.buttons)


async def the_boss_fight(world):
    """Four rounds. It returns how many commands and forms the GM sent, and how many messages were there before."""
    gm, kael, mira, oren, sefa = world.gm, world.kael, world.mira, world.oren, world.stranger
    await sefa("character create", name="Sefa", hp=28, affinity="Nirum")
    await kael("skill add", name="Cleave", cost="1 any", damage="2d6+8")
    await mira("skill add", name="Tide lash", cost="2 Wava", damage="1d8+2 Wava")
    await oren("skill add", name="Smite", cost="1 any", damage="1d8+6")
    await oren("item add", name="Potion", heal="2d4 HP")
    await sefa("skill add", name="Venom", damage="1d4+5", condition="Poison", round_damage="1d4", lasts="3 rounds")
    await gm("party settings", players_heal="Everything")
    await gm("enemy add", name="Drake", hp=70, affinity="Ivris", attack="2d8", attributes="DEX +1", group="Lair")
    await gm("skill add", owner="Drake", name="Breath", damage="2d4+2 Ivris", save="DEX 14")
    await gm("enemy add", name="Kobold", hp=7, count=5, attack="1d4+1", group="Lair")
    await gm("enemy add", name="Shaman", hp=8, attack="1d4", group="Lair")
    await gm("skill add", owner="Shaman", name="Mend", heal="2d4 HP")
    world.dice.source = lambda sides: {4: 2, 6: WAVA, 8: 6, 20: 12}[sides]
    typed, posted = len(commands_typed(world)), len(world.posts())

    async def turn(player, skill, target=None):
        panel = (await player.press(world.round_card(), "Roll Flux"))[-1]
        if target:
            await player.pick(panel, target)
        await player.uses(panel, skill)
        await player.press(panel, "Done")
        await world.settle()
        assert messages_below_the_buttons(world) <= 3

    async def gms_round(*changes):
        plan = await plan_of(world)
        for change in changes:
            await gm.pick(plan, change)
        await gm.press(plan, "Attack as planned")
        await world.settle()
        assert messages_below_the_buttons(world) <= 3

    await gm("battle start", group="Lair")
    for player, skill, target in ((kael, "Cleave", "Kobold 1"), (mira, "Tide lash", "Drake")):
        await turn(player, skill, target)
    await turn(oren, "Smite", "Kobold 2")
    await turn(sefa, "Venom", "Kobold 3")
    await gms_round("Drake", "Breath", "The whole party", "Shaman", "Mend")
    await gm.press(world.round_card(), "Next round")

    await turn(kael, "Cleave", "Kobold 4")
    await turn(oren, "Potion")
    await turn(sefa, "Venom", "Drake")
    await turn(mira, "Tide lash", "Drake")
    await gms_round("Kobold 5", "Mira")
    await gm.press(world.round_card(), "Next round")

    for helper in (kael, oren):
        await helper.press(world.round_card(), "Give Wava")
    await turn(kael, "Cleave", "Kobold 5")
    await turn(oren, "Smite", "Shaman")
    await turn(mira, "Tide lash", "Drake")
    await turn(sefa, "Venom", "Drake")
    await gms_round()
    await gm.press(world.round_card(), "Next round")

    for player, skill in ((kael, "Cleave"), (mira, "Tide lash"), (oren, "Smite"), (sefa, "Venom")):
        await turn(player, skill)
    await gm.press(world.round_card(), "Apply all")
    await gm.press(world.round_card(), "End battle")
    await world.settle()
    return [kind for user, kind in commands_typed(world)[typed:] if user == gm.id], posted


async def test_a_boss_fight_takes_the_gm_one_command_and_leaves_thirty_messages_at_most(world):
    sent, posted = await the_boss_fight(world)
    channel = world.posts()[posted:]
    told = "\n".join(post.text for post in channel)
    assert sent == [2] and len(channel) <= 30 and "makes no attack" not in told
    assert "Drake, Kobold 1" in channel[0].text
    for event in ("from Drake’s Breath", "passes the save", "healed by Shaman’s Mend", "suffers from Poison"):
        assert event in told
    assert all(event in told for event in ("Oren’s Potion", "**Mira** is down", "is back up", "over** after 4 rounds"))


@pytest.fixture
async def fight(world):
    await world.gm("enemy add", name="Ogre", hp=30, attack="7", attributes="DEX +4")
    await world.gm("skill add", owner="Ogre", name="Breath", damage="4", save="DEX 14")
    await world.gm("enemy add", name="Goblin", hp=5, count=2, attack="3")
    await world.gm("battle start")
    return world


async def test_each_enemy_strikes_whoever_attacked_it_last_and_the_others_go_round_the_party(fight):
    await fight.oren("attack", target="Ogre", dice="1")
    plan = await plan_of(fight)
    assert plan.private and "HP 30/30" in plan.text
    assert all(each in plan.text for each in ("**Ogre** → Oren", "**Goblin 1** → Kael", "**Goblin 2** → Mira"))
    await fight.restart()
    (receipt,) = [post for post in (await fight.gm.press(plan, "Attack as planned")).posts if not post.private]
    assert await hps(fight) == {"Kael": 24, "Mira": 17, "Oren": 18, "Ogre": 29, "Goblin 1": 5, "Goblin 2": 5}
    assert receipt.text.count("’s attack") == 4
    assert (await fight.gm.press_late(plan, "Attack as planned")).refused and (await hps(fight))["Oren"] == 18
    await fight.settle()
    assert "Enemies attack" not in fight.round_card().buttons


async def test_the_plan_is_for_gms_and_leaves_out_whoever_has_acted_or_is_left_out(fight):
    assert "Only a GM" in await fight.kael.press(fight.round_card(), "Enemies attack")
    await fight.gm("attack", target="Oren", by="Goblin 1")
    plan = await plan_of(fight)
    assert "Goblin 1" not in plan.text
    for choice in ("Ogre", "Leave it out", "Goblin 2", "Oren"):
        await fight.gm.pick(plan, choice)
    assert "Only a GM" in await fight.kael.press_id(fight.round_card(), plan.controls[-1]["custom_id"])
    await fight.gm.press(plan, "Attack as planned")
    assert [(await hps(fight))[name] for name in ("Kael", "Mira", "Oren")] == [25, 20, 19]


async def test_one_blow_of_the_enemies_turn_is_corrected_and_the_turn_can_be_undone(fight):
    await enemies_attack(fight)
    assert "Say whose attack" in await fight.gm.is_refused("correct", amount="1")
    await fight.gm.confirms(await fight.gm("correct", amount="10", by="Goblin 2"))
    assert [(await hps(fight))[name] for name in ("Kael", "Mira", "Oren")] == [20, 17, 15]
    await fight.gm("undo")
    await fight.gm("undo")
    await fight.settle()
    assert (await hps(fight))["Oren"] == 25 and "**Ogre** → Kael" in (await plan_of(fight)).text


@pytest.mark.parametrize("by_plan", [True, False])
async def test_an_enemy_slain_by_what_is_pending_does_not_strike(fight, by_plan):
    await fight.oren("attack", target="Goblin 1", dice="5")
    answer = await (enemies_attack(fight) if by_plan else fight.gm("attack", target="Oren", by="Goblin 1"))
    assert "**Goblin 1** is defeated" in answer and (await hps(fight))["Oren"] == 25


@pytest.mark.parametrize("once", [{"dice": "1"}, {"name": "Breath"}])
async def test_an_enemy_keeps_its_prepared_attack(fight, once):
    await fight.gm("attack", target="Kael", by="Ogre", **once)
    assert "**Oren** takes 7 DMG" in await fight.gm("attack", target="Oren", by="Ogre")


async def test_an_enemy_comes_back_whole_by_its_name(fight):
    await fight.gm("battle end")
    await fight.gm("enemy add", name="ogre")
    sheet = await fight.sheet("Ogre")
    assert (sheet["attributes"], [each["name"] for each in sheet["skills"]]) == ({"DEX": 4}, ["Breath"])


async def test_players_see_whether_an_enemy_passes_and_no_number(fight):
    fight.dice.show(11)
    answer = await fight.gm("check", character="Ogre", attribute="dex", difficulty=15)
    (public,) = [post.text for post in answer.posts if not post.private]
    assert public == "✅ **Ogre** passes the DEX check" and "d20 (11) +4 DEX = 15 against 15" in answer


async def test_a_save_stands_in_place_of_evade(fight):
    await fight.gm("character edit", character="Mira", evade=20)
    fight.dice.show(13, 11)
    await fight.gm("attack", target="Mira, Oren", by="Ogre", dice="8", save="DEX 14")
    assert [(await hps(fight))[name] for name in ("Mira", "Oren")] == [12, 21]


async def test_a_group_of_one_strikes_one_target_and_names_the_other(fight):
    await fight.gm("kill", target="Goblin 2")
    answer = await fight.gm("attack", target="Mira, Oren", by="Goblins")
    assert "Nobody reached Oren" in answer and [(await hps(fight))[name] for name in ("Mira", "Oren")] == [17, 25]


async def test_a_target_typed_twice_is_attacked_twice(fight):
    await fight.gm("attack", target="Oren, Oren", by="Ogre")
    assert (await hps(fight))["Oren"] == 11


async def test_a_won_fight_waits_only_for_the_gm(fight):
    await fight.gm("party settings", remind_after=24, deadline=48)
    assert (await fight.gm("kill", target="enemies")).pings == []
    assert set(await fight.wait(days=3)) <= {fight.gm.id}
    card = fight.round_card()
    assert "Every enemy is defeated" in card.text and not {"Done", "Attack", "Act for them"} & set(card.buttons)
    assert "end the battle" in await fight.gm("recap") and "Only a GM" in await fight.kael.press(card, "End battle")
    assert "The battle is over" in await fight.gm.press(card, "End battle")


async def test_those_who_are_no_fighters_are_left_out_until_they_act_or_are_hit(world):
    await world.gm("party settings", remind_after=24)
    await world.gm("enemy add", name="Wolf", hp=5, count=2, attack="3")
    start = await world.gm("battle start", fighters="Kael")
    assert start.pings == [world.kael.id] and "Not in this fight: Mira and Oren" in start
    assert (await plan_of(world)).text.count("→ Kael") == 2
    assert "Mira" not in await world.gm("damage", target="party", amount="3")
    assert "during a battle" in await world.gm.is_refused("rest")
    assert "**Oren** joins the fight" in await world.gm("attack", target="Oren", by="Wolf 1")
    await world.mira("attack", target="Wolf 1", dice="1")
    await world.settle()
    assert "Waiting for Kael, Mira and Oren" in world.round_card().text


async def test_the_advice_to_keep_enemies_works(fight):
    ending = (await fight.gm("battle end"))[0]
    assert "press Undo, and then use `/battle end keep:True`" in ending.text
    await fight.gm.confirms(await fight.gm.press(ending, "Undo"))
    assert "Still at large: Ogre" in await fight.gm("battle end", keep=True)


@pytest.mark.parametrize("by_button", [True, False])
async def test_a_battle_with_every_enemy_in_reserve_offers_them(world, by_button):
    await world.gm("enemy add", name="Ghoul", hp=9, group="Crypt")
    offer = (await world.gm("battle start"))[-1]
    assert offer.private and "Ghoul" not in world.round_card().everything
    told = await (world.gm.press(offer, "Bring in Crypt (1)") if by_button else world.gm("battle start", group="Crypt"))
    assert [post.private for post in told.posts] == [False] and "Ghoul" in told
    await world.settle()
    assert "Unhurt: Ghoul" in world.round_card().text


async def test_the_attack_form_hits_the_one_enemy_tapped_and_saves_by_name(fight):
    form = await fight.kael.press(fight.round_card(), "Attack")
    assert not any(each.get("default") for each in form.result.modal["components"][0]["component"]["options"])
    answer = await fight.kael.submit(form, target=["Goblin 2"], dice="4", name="Jab")
    assert "attacks Goblin 2 with Jab" in answer and (await fight.sheet("Kael"))["skills"][0]["name"] == "Jab"


async def test_a_second_attack_and_one_after_done_are_marked_for_the_gm(fight):
    assert "GM:" not in await fight.kael("attack", target="Ogre", dice="1")
    assert "Kael had already attacked in this round" in await fight.kael("attack", target="Ogre")
    await fight.mira.press(fight.round_card(), "Done")
    assert "Mira was already done with this round" in await fight.mira("attack", target="Ogre", dice="1")


async def test_what_the_table_is_told_of_enemies_and_hands(fight):
    added = await fight.gm("enemy add", name="Wisp", hp=5, fhp=9, affinity="Ivris")
    assert [post.text for post in added.posts if not post.private] == ["👹 **Wisp** appears"]
    hit = (await fight.gm("damage", target="Wisp", amount="2 Wava"))[0].text
    assert "very effective · but its HP is untouched" in hit and "Unhurt" not in hit
    assert "effective" not in await fight.gm("damage", target="Wisp", amount="1 Voltik")
    fight.dice.show(*[WAVA] * 4)
    await fight.kael("flux roll")
    assert "Holds 4 💧 Wava" in await fight.mira("status")


async def test_the_card_has_the_players_buttons_in_one_row_and_the_gms_in_another(fight):
    rows = [[each["label"] for each in row["components"]] for row in fight.round_card()._stored.components]
    assert rows == [["Roll Flux", "Attack", "Done"], ["Enemies attack", "Next round", "Act for them", "Undo round 1"]]


async def test_the_card_moves_down_silently_and_keeps_its_mentions(fight):
    await fight.gm("party settings", remind_after=24)
    await fight.kael.press(fight.round_card(), "Done")
    calls = len(fight.env.http_requests)
    for hits in range(1, 14):
        await fight.gm("damage", target="Ogre", amount="1")
        assert await fight.wait(seconds=10) == [] and messages_below_the_buttons(fight) <= 3
        if hits == 6:
            await fight.restart()
    moves = [call for call in fight.env.http_requests[calls:] if call.method == "POST" and "/channels" in call.path]
    assert len(moves) == 3 and all(call.json["flags"] & SILENT for call in moves)
    assert sum("Next round" in post.buttons for post in fight.posts()) == 1
    edits = [call for call in fight.env.http_requests if call.path.endswith(str(fight.round_card().id))]
    assert highlighted(edits) == {fight.mira.id, fight.oren.id}


async def test_a_change_to_the_plan_changes_nothing_else_in_it(fight):
    plan = await plan_of(fight)
    for choice in ("Ogre", "Oren", "Breath", "Goblin 1", "Leave it out"):
        await fight.gm.pick(plan, choice)
    assert "**Ogre** → Oren · Breath" in plan.text and "**Goblin 2** → Oren" in plan.text


@pytest.mark.parametrize(("aim", "ogre", "told"), [((), 30, "healed"), (("Goblin 1",), 28, "Ogre’s target is gone")])
async def test_healing_passes_over_an_enemy_slain_by_what_was_pending(fight, aim, ogre, told):
    await fight.gm("skill add", owner="Ogre", name="Mend", heal="3 HP")
    await fight.gm("damage", target="Ogre, Goblin 1", amount="2")
    await fight.oren("attack", target="Goblin 1", dice="5")
    plan = await plan_of(fight)
    for choice in ("Ogre", "Mend"):
        await fight.gm.pick(plan, choice)
    if aim:
        menu = next(each for each in plan.controls if "targets" in each.get("placeholder", ""))
        await fight.gm.press_id(plan, menu["custom_id"], [o["value"] for o in menu["options"] if o["label"] in aim])
    answer = await fight.gm.press(plan, "Attack as planned")
    assert told in answer and "/enemy edit" not in answer and (await hps(fight))["Ogre"] == ogre


async def test_enemies_stop_once_nobody_is_left_standing(world):
    await world.gm("enemy add", name="Giant", hp=30, count=2, attack="40")
    await world.gm("battle start", fighters="Kael")
    receipt = (await enemies_attack(world))[0].text
    assert receipt.count("takes 38 DMG") == 1 and "Giant 2 has nobody left standing to attack" in receipt


async def test_an_enemys_healing_that_can_do_nothing_is_pointed_out_and_its_use_is_told(fight):
    assert "With heal:2d4 HP, it heals HP" in await fight.gm("skill add", owner="Ogre", name="Mend", heal="2d4")
    await fight.gm("kill", target="Goblins")
    plan = await plan_of(fight)
    for choice in ("Ogre", "Mend"):
        await fight.gm.pick(plan, choice)
    assert "Ogre uses Mend" in await fight.gm.press(plan, "Attack as planned")
    assert "nothing" not in await fight.gm("skill add", owner="Ogre", name="Mend", heal="2d4 HP")


async def test_an_enemy_comes_back_with_the_items_that_it_had_used(fight):
    await fight.gm("item add", owner="Ogre", name="Boulder", damage="1")
    await fight.gm("use", by="Ogre", name="Boulder")
    await fight.gm("skill add", owner="Ogre", name="Stomp", damage="1")
    await fight.gm("battle end")
    await fight.gm("enemy add", name="Ogre")
    assert (await fight.sheet("Ogre"))["items"][0]["count"] == 1


async def test_the_plan_says_whom_it_has_left_out_and_what_its_menus_have_no_room_for(fight):
    await fight.gm("enemy add", name="Slime", hp=5)
    await fight.gm("enemy add", name="Rat", hp=1, count=50, attack="1")
    await fight.gm("skill add", owner="Ogre", name="Mend", heal="1 HP")
    plan = await plan_of(fight)
    assert "Nothing to use: Slime" in plan.text and "no room" not in plan.text
    for choice in ("Ogre", "Mend"):
        await fight.gm.pick(plan, choice)
    assert plan.text.count("no room") == 2 and "Rat 50" not in plan.options
    again = await plan_of(fight)
    assert "Rat 50" in again.options and "· Mend" in again.text


async def test_a_condition_is_told_after_the_saves_that_let_it_through(fight):
    await fight.gm("skill add", owner="Ogre", name="Roar", condition="Shaken", save="CON 14")
    fight.dice.show(2, 2)
    public = (await fight.gm("use", by="Ogre", name="Roar", target="Kael, Mira"))[-1].text
    assert public.index("**Mira** fails") < public.index("**Kael and Mira** have **Shaken**")


async def test_an_enemys_check_with_no_difficulty_does_not_read_as_passed(fight):
    assert "**Ogre** rolls for the DEX check" in await fight.gm("check", character="Ogre", attribute="DEX")


async def test_several_attackers_are_listed_when_a_correction_needs_one(fight):
    await enemies_attack(fight)
    assert "Ogre, Goblin 1 and Goblin 2 attacked" in await fight.gm.is_refused("correct", amount="1")


async def test_someone_who_is_away_is_refused_as_a_fighter(world):
    await world.oren("character edit", away=True)
    assert "Oren is away" in await world.gm.is_refused("battle start", fighters="Oren")


async def test_a_rescue_card_names_those_who_could_join_the_fight_to_help(world):
    await world.gm("battle start", fighters="Kael")
    card = (await world.gm("damage", target="Kael", amount="99"))[-1]
    assert "Mira and Oren may join it to help" in card.text
    world.dice.show(*[FENIL] * 4)
    assert not (await world.mira.press(card, "Give Fenil")).refused
    assert (await world.loaded()).party.characters[1].in_the_scene


async def test_an_enemy_that_is_removed_mid_fight_is_seen_to_leave(fight):
    assert "**Ogre** leaves the scene" in (await fight.gm("enemy remove", target="Ogre"))[-1].text


async def test_a_plan_from_a_past_round_loses_its_menus(fight):
    plan = await plan_of(fight)
    await fight.gm("battle next")
    assert (await fight.gm.press(plan, "Attack as planned")).refused and not plan.controls


async def test_someone_outside_the_fight_is_offered_their_salts(world):
    await world.mira("item add", name="Salts", wakes=True)
    await world.gm("battle start", fighters="Kael")
    card = (await world.gm("damage", target="Kael", amount="40"))[1]
    assert "is back up" in await world.mira.uses((await world.mira.press(card, "Use a skill or item"))[0], "Salts")
