"""Correcting one blow of an attack, a skill or the enemies' turn."""

import pytest

from tests.scenarios.steps import enemies_attack, enemies_hp, hp_and_fhp, hp_of, plan_of, revise, three_cleaves


@pytest.mark.parametrize("first", [{"name": "Cleave"}, {}], ids=["named", "unnamed"])
async def test_correcting_an_attack_changes_only_that_blow(world, first):
    await three_cleaves(world, **first)
    kael = await world.sheet("Kael")
    for change, left in (({"amount": "4"}, 76), ({"flux": "Wava"}, 60), ({"type": "Direct"}, 70)):
        await revise(world, "correct", entry=7, **change)
        assert await hp_of(world, "Ogre") == [left], change
        assert await world.sheet("Kael") == kael, change
        await revise(world, "undo")
        assert await hp_of(world, "Ogre") == [70], change


async def test_an_attack_and_a_condition_are_corrected_and_exported_like_the_rest(world, goblins):
    await world.gm("condition add", target="Goblin 1", name="Burning", damage="2", lasts="3 rounds")
    await world.kael("attack", target="Goblin 1", dice="9", name="Cleave")
    await world.gm("battle next")
    await revise(world, "correct", amount="5")
    await world.kael("attack", target="Goblin 2", name="cleave")
    assert await enemies_hp(world) == [3, 10, 10, 10]
    exported = (await world.gm("party export"))[0].file
    await world.gm("battle end")
    await world.gm("party import", file=("party.json", exported))
    await world.gm("battle next")
    assert await enemies_hp(world) == [1, 1, 10, 10]


async def test_one_blow_of_the_enemies_turn_is_corrected_and_the_turn_can_be_undone(skirmish):
    await enemies_attack(skirmish)
    refusal = await skirmish.gm.is_refused("correct", amount="1")
    assert "Ogre, Goblin 1 and Goblin 2 attacked" in refusal and "Say whose attack" in refusal
    await revise(skirmish, "correct", amount="10", by="Goblin 2")
    left = await hp_and_fhp(skirmish)
    assert [left[name] for name in ("Kael", "Mira", "Oren")] == [20, 17, 15]
    await skirmish.gm("undo")
    await skirmish.gm("undo")
    await skirmish.settle()
    assert (await hp_and_fhp(skirmish))["Oren"] == 25
    assert "**Ogre** → Kael" in (await plan_of(skirmish)).text


async def test_by_picks_one_blow_of_several_even_after_the_battle(world):
    await world.gm("enemy add", name="Goblin", hp=5, count=2, attack="1d6")
    world.dice.show(2, 5)
    await world.gm("attack", target="Oren", by="Goblins")
    await world.gm("battle start")
    await world.gm("battle end")
    await revise(world, "correct", entry=6, by="Goblin 2", target="Mira", amount="1d6+4")
    assert await hp_of(world, "Oren", "Mira") == [23, 11]
    assert "made no attack" in await world.gm.is_refused("correct", entry=6, by="Kael", amount="1")


async def test_a_correction_with_by_tells_of_that_blow_and_halves_that_blow_alone(world):
    await world.gm("enemy add", name="Goblin", hp=5, count=3, attack="1d6")
    world.dice.show(6, 2, 4)
    await world.gm("attack", target="Mira, Oren", by="Goblins")
    swapped = await revise(world, "correct", by="Goblin 2", target="Kael")
    assert "Goblin 2’s attack · target Oren → Kael" in swapped and "~~⚔️ **Oren** takes 2" in swapped
    assert await hp_of(world, "Mira", "Oren") == [14 + 6 - 6 - 4, 25]
    await revise(world, "undo")

    assert "Only a target can take half" in await world.gm.is_refused("correct", by="Goblin 1", half="Oren")
    await revise(world, "correct", by="Goblin 1", half="Mira")
    assert await hp_of(world, "Mira", "Oren") == [14 + 6 - 3 - 4, 23]


async def test_a_correction_of_orders_stays_with_its_attacker(world):
    await world.gm("party settings", players_damage=True)
    await world.gm("enemy add", name="Ogre", hp=100)
    await world.gm("battle start")
    for person, dice in ((world.kael, "3"), (world.mira, "5")):
        await person("attack", target="Ogre", dice=dice, name="Jab")
        await person("character orders", attack="Jab")
    card = (await world.gm("battle next"))[0]
    await world.mira("attack", target="Ogre", dice="7")
    await world.gm.press(card, "Act for them")
    await revise(world, "correct", amount="40")
    await revise(world, "undo", entry=13)
    assert await hp_of(world, "Ogre") == [100 - 8 - 40 - 5]
    assert "Say whose attack" in await world.gm.is_refused("correct", entry=14, amount="1")
    await revise(world, "correct", entry=14, amount="1", by="Mira")
    assert await hp_of(world, "Ogre") == [100 - 8 - 40 - 1]


async def test_an_attacker_who_now_falls_first_leaves_the_others_blows_as_they_were(world):
    await world.gm("enemy add", name="Goblin", hp=5, count=2, attack="4")
    await world.gm("damage", target="Goblin 1", amount="3")
    await world.gm("attack", target="Mira, Oren", by="Goblins")
    assert "Goblin 1 is defeated, and makes no attack" in await revise(world, "correct", entry=6, amount="30")
    assert (await world.sheet("Mira"))["fhp"] == 6
    assert await hp_of(world, "Oren") == [21]


async def test_a_fumbled_test_offers_its_wound_and_can_still_be_corrected(world):
    await world.oren("skill add", name="Leap", test="DEX 2", heal="4 THP")
    world.dice.show(1)
    receipt = (await world.oren("use", name="Leap"))[0]
    await world.gm.press(receipt, "Inflict a wound: Oren")
    assert receipt.buttons == ["Undo"] and "Corrected" not in receipt.text
    await revise(world, "correct", amount="6")
    oren = await world.sheet("Oren")
    assert (oren["thp"], len(oren["wounds"])) == (6, 1)


async def test_correcting_a_fumbled_save_away_drops_its_wound(duel):
    duel.dice.show(1)
    receipt = (await duel.gm("attack", by="Imp", target="Oren", dice="2", save="DEX 14"))[-1]
    await duel.gm.press(receipt, "Inflict a wound: Oren")
    await revise(duel, "correct", target="Kael")
    assert (await duel.sheet("Oren"))["wounds"] == []


async def test_correcting_a_use_changes_that_use_alone(world):
    await world.mira("item add", name="Potion", count=3, heal="2 THP")
    await world.mira("use", name="Potion")
    await world.gm("correct", amount="7", target="Oren")
    await world.mira("use", name="Potion")
    mira = await world.sheet("Mira")
    assert mira["thp"] == 2 and mira["items"][0]["count"] == 1
    assert (await world.sheet("Oren"))["thp"] == 7


async def test_correcting_a_number_of_a_skill_that_has_none_says_so(world):
    await world.mira("skill add", name="Ward", defense=2, lasts="2 rounds")
    await world.mira("use", name="Ward")
    for change in ({"pool": "HP"}, {"amount": "3"}):
        assert "Ward neither damages nor heals" in await world.gm.is_refused("correct", **change), change
