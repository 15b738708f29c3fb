"""Uses that wait for a GM."""

import pytest

from tests.loaded_dice import FENIL, NIRUM, WAVA
from tests.scenarios.steps import enemies_hp, hand_of


@pytest.mark.parametrize(("button", "hp", "fate"), [("Apply", 6, "Applied"), ("Dismiss", 10, "Dismissed")])
async def test_a_pending_attack_is_settled_once_by_a_gm_and_undo_offers_it_again(world, goblins, button, hp, fate):
    receipt = (await world.kael("attack", target="Goblin 1", dice="4"))[0]
    await world.restart()
    assert "Only a GM" in await world.kael.press(receipt, button)
    await world.gm.press(receipt, button)
    assert (await world.gm.press_late(receipt, button)).refused
    await world.settle()
    assert (await enemies_hp(world))[0] == hp and fate in receipt.text and "Apply all" not in goblins.buttons
    await world.gm("undo")
    await world.settle()
    assert button in receipt.buttons and "Apply all" in goblins.buttons


async def test_where_players_deal_damage_only_an_attack_on_enemies_lands_at_once(world, goblins):
    await world.gm("party settings", players_damage=True)
    assert "is hit by Kael’s attack" in await world.kael("attack", target="Goblin 1", dice="4")
    assert "Waiting for the GM" in await world.kael("attack", target="Mira")
    assert "Only a GM" in await world.kael.is_refused("attack", target="Mira", by="Goblin 1")
    roll = (await world.kael("roll", dice="5"))[0]
    assert "Only a GM" in await world.mira.press(roll, "Apply as damage")
    await world.kael.submit(await world.kael.press(roll, "Apply as damage"), target=["Goblin 2"])
    assert await enemies_hp(world) == [6, 5, 10, 10]


async def test_an_attack_whose_target_fell_first_is_marked_skipped_until_a_correction_lets_it_land(world, goblins):
    await world.kael("attack", target="Goblin 1", dice="12")
    entry, hers = await world.last_entry(), (await world.mira("attack", target="Goblin 1", dice="9"))[0]
    await world.kael("attack", target="Goblin 2", dice="10")
    await world.gm.press(goblins, "Apply all")
    await world.settle()
    assert "Skipped: its target was gone" in hers.text
    await world.gm.confirms(await world.gm("correct", entry=entry, amount="1"))
    await world.settle()
    assert "Applied" in hers.text


async def test_all_of_a_use_waits_and_dismiss_gives_its_cost_back(duel):
    await duel.mira("skill add", name="Tide lash", condition="Soaked", defense=-1)
    await duel.mira("item add", name="Bomb", damage="3")
    duel.dice.show(WAVA, WAVA, NIRUM, FENIL)
    receipts = [(await duel.mira("use", name=name))[0] for name in ("Tide lash", "Bomb")]
    assert "Soaked (Defense −1" in receipts[0].text and await hand_of(duel, "Mira") == ["fenil", "nirum"]
    for receipt in receipts:
        await duel.gm.press(receipt, "Dismiss")
    await duel.gm("battle next")
    imp, mira = await duel.sheet("Imp"), await duel.sheet("Mira")
    assert (imp["hp"], imp["conditions"], mira["items"][0]["count"]) == (40, [], 1)
    await duel.gm("undo")
    assert await hand_of(duel, "Mira") == ["fenil", "nirum", "wava", "wava"]


@pytest.mark.parametrize(
    ("settings", "effects", "target", "waits"),
    [
        ({}, {"heal": "2"}, "Kael", False),
        ({}, {"heal": "2 HP"}, "Kael", True),
        ({"players_heal": "Everything"}, {"heal": "2 HP"}, "Kael", False),
        ({"players_heal": "Everything", "players_damage": True}, {"heal": "2 HP"}, "Imp", True),
        ({}, {"defense": 2}, "Kael", False),
        ({"players_heal": "Nothing"}, {"defense": 2}, "Kael", True),
        ({"players_damage": True}, {"defense": -2}, "Kael", True),
        ({}, {"defense": -2}, "me", False),
        ({}, {"defense": -2}, "Imp", True),
        ({"players_damage": True}, {"damage": "1", "defense": -2}, "Imp", False),
        ({"players_damage": True}, {"damage": "1"}, "Imp, Kael", True),
    ],
)
async def test_a_use_and_a_condition_wait_by_one_rule(duel, settings, effects, target, waits):
    await duel.gm("party settings", **settings)
    await duel.mira("skill add", name="Try", **effects)
    await duel.mira("use", name="Try", target=target)
    await duel.mira("condition add", name="Other", target=target, **effects)
    assert len((await duel.export())["pending"]) == 2 * waits


async def test_a_players_condition_is_remembered_once_it_lands_and_never_over_a_gms(duel):
    await duel.gm("condition add", target="Oren", name="Poison", damage="1")
    for name, verdict in (("Poison", "Apply"), ("Hex", "Dismiss"), ("Rot", "Apply")):
        await duel.gm.press((await duel.mira("condition add", target="Imp", name=name, damage="9"))[0], verdict)
    remembered = [each["condition"] for each in (await duel.export())["remembered_conditions"]]
    assert {each["name"]: each["damage"]["dice"] for each in remembered} == {"Poison": "1", "Rot": "9"}


async def test_pending_healing_of_a_fixed_amount_is_told_once(world):
    await world.mira("item add", name="Potion", heal="3 HP")
    assert (await world.mira("use", name="Potion")).text.count("3 HP") == 1
