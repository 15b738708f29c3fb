"""Attacks, conditions, reserves and companions, through commands and buttons."""

from pathlib import Path

import pytest

from tests.loaded_dice import WAVA

ENEMIES = ("enemies.csv", (Path(__file__).parents[2] / "data" / "enemies.csv").read_bytes())


def commands_typed(world):
    events = [payload for _, event, payload in world.env.backend.transcript if event == "INTERACTION_CREATE"]
    return [(int(each["member"]["user"]["id"]), each["type"]) for each in events if each["type"] in (2, 5)]


async def attack_by_button(player, card, **changes):
    """Sends the form as it opens, which takes no typing."""
    return await player.sends(await player.press(card, "Attack"), **changes)


async def test_three_rounds_against_a_boss_and_six_minions(world):
    gm, kael, mira, oren, sefa, dice = world.gm, world.kael, world.mira, world.oren, world.stranger, world.dice
    players = (kael, mira, oren, sefa)
    await sefa("character create", name="Sefa", hp=30, affinity="Nirum", evade=5)
    await gm("character create", name="Brannoch", hp=40, affinity="Voltik", npc=True)
    before = len(commands_typed(world))
    dice.source = lambda sides: {4: 2, 6: WAVA, 8: 6, 20: 12}[sides]

    await gm("enemy import", file=ENEMIES, group="Lair")
    card = (await gm("battle start", group="Lair"))[-1]
    assert "Waiting for Kael, Mira, Oren and Sefa\n" in card.text and "Kobold 6" in card.text
    for number, player in enumerate(players, 1):
        pending = await player("attack", target=f"Kobold {number}", dice="1d8", name="Strike")
        assert pending[0].buttons == ["Apply", "Dismiss", "Undo"]
    first_attacks = len(commands_typed(world))
    assert "**Kobold 4** is defeated by Sefa’s Strike" in await gm.press(card, "Apply all")
    await gm("condition add", target="Kael", name="Ward", defense=3, lasts="2 rounds")
    await gm("condition add", target="Oren", name="Poison", damage="3", lasts="2 rounds")
    bites = await gm("attack", target="Kael, Oren", by="Kobolds")
    assert "**Kael** takes 0 DMG from Kobold 5’s attack" in bites and "+3 Ward" in bites
    await gm("attack", target="Drake", by="Brannoch", dice="1d8+2")

    tick, *_, card = (await gm.press(card, "Next round")).posts
    assert "**Oren** takes 3 pDMG from Poison" in tick.text and "Ward (1 round)" in card.text
    for player in players:
        assert "attacks Cinder Drake with Strike for **6**" in await attack_by_button(player, card)
    saves = await gm("check", character="party", attribute="DEX", difficulty=14)
    assert len(saves.text.splitlines()) == 5 and "✅ **Oren** passes" in saves
    await gm("attack", target="party", by="Drake", dice="8", half="Oren")
    assert "**Mira** is down" in await gm("attack", target="Mira", by="Drake", dice="2d8")
    await world.settle()
    card = world.round_card()
    for player in (kael, oren):
        woken = await player.press(card, "Give Wava")
    assert "**Mira** is back up" in woken

    card = (await gm.press(card, "Next round"))[-1]
    assert "Ward" not in card.text and (await world.sheet("Oren"))["hp"] == 25 - 3 - 3 - 4 - 3
    for player in players:
        await attack_by_button(player, card, target=["Kobold 5"])
        await player.press(card, "Done")
    await gm("attack", target="Brannoch", by="Drake")
    ending = await gm("battle end")
    assert "**Kobold 5** is defeated" in ending and "is skipped" in ending and "Removed undefeated" in ending

    typed = commands_typed(world)
    exports = 1
    assert sum(kind == 2 for _, kind in typed[before:]) - exports <= 18
    assert (gm.id, 5) not in typed and {user for user, kind in typed[first_attacks:] if kind == 2} == {gm.id}


@pytest.fixture
async def fight(world):
    await world.gm("enemy add", name="Goblin", hp=10, count=4, attack="3")
    return (await world.gm("battle start"))[0]


async def hps(world):
    return [each["hp"] for each in (await world.export())["enemies"]]


@pytest.mark.parametrize(("button", "hp", "fate"), [("Apply", 6, "Applied"), ("Dismiss", 10, "Dismissed")])
async def test_a_pending_attack_is_settled_once_by_a_gm_and_undo_offers_it_again(world, fight, button, hp, fate):
    receipt = (await world.kael("attack", target="Goblin 1", dice="4"))[0]
    await world.restart()
    assert "Only a GM" in await world.kael.press(receipt, button)
    await world.gm.press(receipt, button)
    assert (await world.gm.press_late(receipt, button)).refused
    await world.settle()
    assert (await hps(world))[0] == hp and fate in receipt.text and "Apply all" not in fight.buttons
    await world.gm("undo")
    await world.settle()
    assert button in receipt.buttons and "Apply all" in fight.buttons


async def test_where_players_deal_damage_only_an_attack_on_enemies_lands_at_once(world, fight):
    await world.gm("party settings", players_damage=True)
    assert "is hit by Kael’s attack" in await world.kael("attack", target="Goblin 1", dice="4")
    assert "Waiting for the GM" in await world.kael("attack", target="Mira")
    assert "Only a GM" in await world.kael.is_refused("attack", target="Mira", by="Goblin 1")
    roll = (await world.kael("roll", dice="5"))[0]
    assert "Only a GM" in await world.mira.press(roll, "Apply as damage")
    await world.kael.submit(await world.kael.press(roll, "Apply as damage"), target=["Goblin 2"])
    assert await hps(world) == [6, 5, 10, 10]


@pytest.mark.parametrize(
    ("target", "left"), [("Goblins", [9] * 4), ("goblin 2-4", [10, 9, 9, 9]), ("Goblin 1, Goblins 3–4", [9, 10, 9, 9])]
)
async def test_several_enemies_by_one_name(world, fight, target, left):
    await world.gm("damage", target=target, amount="1")
    assert await hps(world) == left


async def test_an_exact_name_wins_over_a_plural(world, fight):
    await world.gm("enemy add", name="Goblins", hp=50)
    await world.gm("damage", target="Goblins", amount="1")
    assert await hps(world) == [10, 10, 10, 10, 49]


async def test_an_attack_and_a_condition_are_corrected_and_exported_like_the_rest(world, fight):
    await world.gm("condition add", target="Goblin 1", name="Burning", damage="2", lasts="3 rounds")
    await world.kael("attack", target="Goblin 1", dice="9", name="Cleave")
    await world.gm("battle next")
    await world.gm.confirms(await world.gm("correct", amount="5"))
    await world.kael("attack", target="Goblin 2", name="cleave")
    assert await hps(world) == [3, 10, 10, 10]
    exported = (await world.gm("party export"))[0].file
    await world.gm("battle end")
    await world.gm("party import", file=("party.json", exported))
    await world.gm("battle next")
    assert await hps(world) == [1, 1, 10, 10]


async def test_a_reserve_is_out_of_reach_until_it_enters_and_leaves_with_its_hp(world, fight):
    await world.gm("enemy add", name="Ogre", hp=30, group="Cave")
    assert "in reserve" in await world.gm.is_refused("damage", target="Ogre", amount="1")
    await world.gm("damage", target="enemies", amount="1")
    await world.gm("battle end")
    await world.gm("battle start")
    assert "Ogre" not in await world.kael("status") and await hps(world) == [30]
    assert "**Ogre** appears" in await world.gm("enemy reveal", target="cave")
    await world.gm("damage", target="Ogre", amount="7")
    await world.gm("enemy edit", target="Ogre", group="Later")
    await world.gm("battle end")
    assert await hps(world) == [23]


async def test_names_alone_bring_back_enemies_and_conditions(world, fight):
    await world.gm("condition add", target="Kael", name="Ward", defense=3, lasts="2 rounds")
    await world.gm("battle end")
    world.dice.show(1, 2)
    await world.gm("enemy add", name="Bat", hp_dice="1d4+1", count=2)
    for name in ("goblin", "Goblin", "Bat"):
        await world.gm("enemy add", name=name)
    enemies = (await world.export())["enemies"]
    assert [each["name"] for each in enemies] == ["Bat 1", "Bat 2", "Goblin", "Goblin 2", "Bat 3"]
    assert [each["hp"] for each in enemies[:4]] == [2, 3, 10, 10]
    assert await world.gm.suggestions("enemy add", "name", "g") == ["Goblin"]
    assert "Defense +3" in await world.mira("condition add", target="Oren", name="ward")
    assert "Ward (2 rounds)" in await world.oren("character sheet")


async def test_who_may_add_and_remove_a_condition(world, fight):
    await world.kael("condition add", target="Mira", name="Blessed", checks=1)
    assert "+1 Blessed" in await world.mira("check")
    for options in (
        {"target": "Goblin 1"},
        {"target": "Mira", "damage": "1"},
        {"target": "me", "heal": "1", "pool": "HP"},
    ):
        assert "Waiting for the GM" in await world.kael("condition add", name="Hex", **options)
    assert "Only a GM" in await world.mira.is_refused("condition remove", target="me", name="Blessed")
    await world.kael("condition remove", target="Mira", name="blessed")
    for number in range(20):
        await world.gm("condition add", target="Oren", name=f"Mark {number}")
    assert "20 conditions" in await world.gm.is_refused("condition add", target="Oren", name="One more")


async def test_nobody_is_pinged_or_awaited_for_an_npc(world):
    await world.gm("party settings", remind_after=24)
    assert "Only a GM" in await world.kael.is_refused("character edit", npc=True)
    await world.gm("character edit", character="Oren", npc=True)
    round = await world.gm("battle start")
    assert world.oren.id not in round.pings + await world.wait(days=3) and "Waiting for Kael and Mira" in round


async def test_one_bad_row_imports_no_enemy(world):
    file = ("enemies.csv", b"Tomorrow\nName;HP;Count;Attack\nOgre;30;1;2d6\nBat;3;many;1d4 e4")
    refusal = await world.gm.is_refused("enemy import", file=file)
    assert "Line 4, column Count" in refusal and "Line 4, column Attack" in refusal


async def test_an_attack_whose_target_fell_first_is_marked_skipped_until_a_correction_lets_it_land(world, fight):
    await world.kael("attack", target="Goblin 1", dice="12")
    entry, hers = await world.last_entry(), (await world.mira("attack", target="Goblin 1", dice="9"))[0]
    await world.kael("attack", target="Goblin 2", dice="10")
    await world.gm.press(fight, "Apply all")
    await world.settle()
    assert "Skipped: its target was gone" in hers.text
    await world.gm.confirms(await world.gm("correct", entry=entry, amount="1"))
    await world.settle()
    assert "Applied" in hers.text


async def test_a_preview_says_where_a_collapse_moves_to(world, fight):
    await world.gm("damage", target="Oren", amount="30")
    await world.gm("condition add", target="Oren", name="Poison", damage="3")
    await world.gm("battle next")
    assert f"goes down later, at entry {await world.last_entry()}" in await world.gm("correct", amount="24")


async def test_an_import_in_battle_says_what_it_replaced_and_its_attacks_can_be_dismissed(world, fight):
    receipt = (await world.kael("attack", target="Goblin 1", dice="4"))[0]
    imported = await world.gm("party import", file=("party.json", (await world.gm("party export"))[0].file))
    await world.settle()
    assert "Replaced by an import" in receipt.text and "An import replaced this round" in fight.text
    assert "Dismissed" in await world.gm.pick(imported[0], "Kael attacks Goblin 1 for 4")
    await world.gm("undo")
    assert "Goblin" not in (await world.gm("undo"))[0].text


async def test_healing_that_can_do_nothing_is_pointed_out_and_never_claimed(world, fight):
    added = await world.gm("condition add", target="Goblin 1", name="Mend", heal="3")
    assert "will heal nothing" in added[0].text and "nothing" not in added[1].text
    await world.gm("battle next")
    assert not any("healed" in post.text for post in world.posts())
    assert "from 0" in await world.gm.is_refused("condition add", target="Kael", name="Odd", damage="-2")


@pytest.mark.parametrize(
    ("target", "left"),
    [("Goblin 1 and 2", [9, 9, 10, 10]), ("all the goblins", [9] * 4), ("goblin #3", [10, 10, 9, 10])],
)
async def test_targets_in_plain_words(world, fight, target, left):
    await world.gm("damage", target=target, amount="1")
    assert await hps(world) == left


async def test_dice_in_a_spreadsheets_hp_column_are_rolled(world):
    world.dice.show(2, 3)
    await world.gm("enemy import", file=("enemies.csv", b"name,hp\nBat,2d4"))
    assert await hps(world) == [5]
