"""Rounds, hands, and how a battle begins and ends."""

import random
import re

import pytest

from tests.loaded_dice import FENIL, IVRIS, WAVA


async def enemy_names(world):
    return [each["name"] for each in (await world.export())["enemies"]]


async def test_a_menu_spends_only_from_the_hand_it_showed(world):
    card = (await world.gm("battle start"))[0]
    world.dice.show(WAVA, WAVA, IVRIS, FENIL)
    await world.kael.press(card, "Roll Flux")
    menus = [(await world.kael.press(card, "Spend"))[0] for _ in range(2)]
    answers = await world.together(*(world.kael.pick(menu, "💧 Wava") for menu in menus))
    assert sum(answer.refused for answer in answers) == 1
    assert (await world.sheet("Kael"))["hand"]["dice"] == ["wava", "ivris", "fenil"]


@pytest.mark.parametrize("seed", range(3))
async def test_no_sequence_of_presses_gives_a_second_roll_or_spends_a_die_twice(world, seed):
    kael, chance = world.kael, random.Random(seed)
    await world.gm("character edit", character="Mira", affinity="wava, ivris, fenil")
    cards = [(await world.gm("battle start"))[0], (await world.gm("damage", target="Mira", amount="99"))[1]]
    controls = [(card, control) for card in cards for control in card.controls]

    async def anything():
        if chance.random() < 0.2:
            command, options = chance.choice([("flux roll", {}), ("flux spend", {"dice": "wava"}), ("undo", {})])
            await kael.tries(command, **options)
            return
        card, control = chance.choice(controls)
        values = [chance.choice(control["options"])["value"]] if "options" in control else None
        answer = await kael.press_id(card, control["custom_id"], values)
        controls.extend((post, control) for post in answer.posts for control in post.controls)

    for _ in range(25):
        await world.together(anything(), anything())
    hand = (await world.sheet("Kael"))["hand"]
    assert world.dice.rolled.count(6) == len(hand["dice"]) + len(hand["spent"]) == 4


async def test_the_status_shows_a_hand_to_the_other_players(world):
    await world.gm("battle start")
    world.dice.show(*[WAVA] * 4)
    await world.kael("flux roll")
    assert re.search(r"Holds 4 \S+ Wava", (await world.mira("status")).text)


async def test_players_are_told_who_appears_and_how_effective_their_flux_was(world):
    await world.gm("battle start")
    added = await world.gm("enemy add", name="Wisp", hp=5, fhp=9, affinity="Ivris")
    (public,) = [post.text for post in added.posts if not post.private]
    assert "Wisp" in public and not re.search(r"\d|Ivris", public)
    hit = (await world.gm("damage", target="Wisp", amount="2 Wava"))[0].text
    assert "very effective" in hit and "HP is untouched" in hit and "Unhurt" not in hit
    assert "effective" not in await world.gm("damage", target="Wisp", amount="1 Voltik")


async def test_a_won_fight_waits_only_for_the_gm(skirmish):
    await skirmish.gm("party settings", remind_after=24, deadline=48)
    assert (await skirmish.gm("kill", target="enemies")).pings == []
    assert set(await skirmish.wait(days=3)) <= {skirmish.gm.id}
    card = skirmish.round_card()
    assert "Every enemy is defeated" in card.text
    assert not {"Done", "Attack", "Act for them"} & set(card.buttons)
    assert "end the battle" in await skirmish.gm("recap")
    assert "Only a GM" in await skirmish.kael.press(card, "End battle")
    await skirmish.gm.press(card, "End battle")
    assert (await skirmish.loaded()).party.scene.battle is None


async def test_the_gm_is_told_whom_the_end_of_a_battle_removed_and_the_advice_to_keep_them_works(skirmish):
    ending = (await skirmish.gm("battle end"))[0]
    assert "undefeated: Ogre" in ending.text and "/battle end keep:True" in ending.text
    assert await enemy_names(skirmish) == []
    await skirmish.gm.confirms(await skirmish.gm.press(ending, "Undo"))
    assert "at large: Ogre" in await skirmish.gm("battle end", keep=True)
    assert await enemy_names(skirmish) == ["Ogre", "Goblin 1", "Goblin 2"]


async def test_a_group_that_is_named_twice_enters_once(world):
    await world.gm("enemy add", name="Goblin", hp=5, count=2, group="Hall")
    await world.gm("enemy add", name="Goblin", hp=5, group="Cave")
    await world.gm("battle start", group="Cave, cave")
    assert sorted(each["name"] for each in (await world.export())["enemies"]) == ["Goblin 1", "Goblin 2", "Goblin 3"]
