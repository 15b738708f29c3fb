"""Uses that wait for a GM."""

import pytest

from tests.loaded_dice import FENIL, NIRUM, WAVA
from tests.scenarios.steps import enemies_hp, hand_of


async def how_many_wait(world):
    return len((await world.loaded()).party.pending)


@pytest.mark.usefixtures("no_redrawing")
async def test_a_use_and_a_condition_wait_by_one_rule(duel):
    rows = [
        ({}, {"heal": "2"}, "Kael", False),
        ({}, {"heal": "2 HP"}, "Kael", True),
        ({}, {"defense": 2}, "Kael", False),
        ({}, {"defense": -2}, "me", False),
        ({}, {"defense": -2}, "Imp", True),
        ({"players_heal": "Nothing"}, {"defense": 2}, "Kael", True),
        ({"players_heal": "Everything"}, {"heal": "2 HP"}, "Kael", False),
        ({"players_damage": True}, {"heal": "2 HP"}, "Imp", True),
        ({}, {"defense": -2}, "Kael", True),
        ({}, {"damage": "1", "defense": -2}, "Imp", False),
        ({}, {"damage": "1"}, "Imp, Kael", True),
    ]
    await duel.gm("damage", target="Kael, Imp", amount="15")
    for number, (new_settings, effects, target, waits) in enumerate(rows):
        if new_settings:
            await duel.gm("party settings", **new_settings)
        before = await how_many_wait(duel)
        await duel.mira("skill add", name=f"Skill {number}", **effects)
        await duel.mira("use", name=f"Skill {number}", target=target)
        await duel.mira("condition add", name=f"Condition {number}", target=target, **effects)
        assert await how_many_wait(duel) - before == (2 if waits else 0), rows[number]


async def test_where_players_deal_damage_only_an_attack_on_enemies_lands_at_once(world, goblins):
    await world.gm("party settings", players_damage=True)
    await world.kael("attack", target="Goblin 1", dice="4")
    assert "Apply" in (await world.kael("attack", target="Mira"))[0].buttons
    assert "Only a GM" in await world.kael.is_refused("attack", target="Mira", by="Goblin 1")
    roll = (await world.kael("roll", dice="5"))[0]
    assert "Only a GM" in await world.mira.press(roll, "Apply as damage")
    await world.kael.submit(await world.kael.press(roll, "Apply as damage"), target=["Goblin 2"])
    assert await enemies_hp(world) == [6, 5, 10, 10]
    assert await how_many_wait(world) == 1


async def test_a_pending_attack_is_settled_once_by_a_gm_and_undo_offers_it_again(world, goblins):
    receipt = (await world.kael("attack", target="Goblin 1", dice="4"))[0]
    await world.restart()
    for button, hp, fate in (("Apply", 6, "Hit Goblin 1 with **4**"), ("Dismiss", 10, "Dismissed")):
        assert "Only a GM" in await world.kael.press(receipt, button)
        await world.gm.press(receipt, button)
        assert (await world.gm.press_late(receipt, button)).refused
        await world.settle()
        assert (await enemies_hp(world))[0] == hp
        assert fate in receipt.text
        assert "Apply all" not in world.round_card().buttons
        await world.gm("undo")
        await world.settle()
        assert button in receipt.buttons
        assert "Apply all" in world.round_card().buttons


async def test_an_attack_whose_target_fell_first_goes_on_until_a_correction_lets_it_land_there(world, goblins):
    await world.kael("attack", target="Goblin 1", dice="12")
    killing_blow = await world.last_entry()
    miras = (await world.mira("attack", target="Goblin 1", dice="8"))[0]
    await world.kael("attack", target="Goblin 2", dice="10")
    await world.gm.press(goblins, "Apply all")
    await world.settle()
    assert await enemies_hp(world) == [0, 0, 10, 10]
    assert "Hit Goblin 2 with **8**" in miras.text
    await world.gm.confirms(await world.gm("correct", entry=killing_blow, amount="1"))
    await world.settle()
    assert await enemies_hp(world) == [1, 0, 10, 10]
    assert "Hit Goblin 1 with **8**" in miras.text


async def test_all_of_a_use_waits_and_dismiss_gives_its_cost_back(duel):
    await duel.mira("skill add", name="Tide lash", condition="Soaked", defense=-1)
    await duel.mira("item add", name="Bomb", count=1, damage="3")
    duel.dice.show(WAVA, WAVA, NIRUM, FENIL)
    receipts = [(await duel.mira("use", name=name))[0] for name in ("Tide lash", "Bomb")]
    assert "Soaked" in receipts[0].text
    assert await hand_of(duel, "Mira") == ["fenil", "nirum"]
    for receipt in receipts:
        await duel.gm.press(receipt, "Dismiss")
    imp = await duel.sheet("Imp")
    assert (imp["hp"], imp["conditions"], await how_many_wait(duel)) == (40, [], 0)
    assert (await duel.sheet("Mira"))["items"][0]["count"] == 1
    assert await hand_of(duel, "Mira") == ["fenil", "nirum", "wava", "wava"]


async def test_a_players_condition_is_remembered_once_it_lands_and_never_over_a_gms(duel):
    await duel.gm("condition add", target="Oren", name="Poison", damage="1")
    for name, verdict in (("Poison", "Apply"), ("Hex", "Dismiss"), ("Rot", "Apply")):
        receipt = (await duel.mira("condition add", target="Imp", name=name, damage="9"))[0]
        await duel.gm.press(receipt, verdict)
    remembered = [each["condition"] for each in (await duel.export())["remembered_conditions"]]
    assert {each["name"]: each["damage"]["dice"] for each in remembered} == {"Poison": "1", "Rot": "9"}


async def test_pending_healing_of_a_fixed_amount_is_told_once(world):
    await world.gm("damage", target="Mira", amount="10")
    await world.mira("item add", name="Potion", heal="3 HP")
    assert (await world.mira("use", name="Potion")).text.count("3 HP") == 1
    assert await how_many_wait(world) == 1


async def test_a_potion_that_waits_is_not_called_an_attack(world):
    await world.gm("damage", target="Oren", amount="9")
    await world.oren("item add", name="Potion", heal="2 HP")
    await world.oren("use", name="Potion")
    assert "apply 1 pending use" in await world.gm("help")
