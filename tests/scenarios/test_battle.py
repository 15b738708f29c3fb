import random

import pytest

from tests.loaded_dice import FENIL, IVRIS, LUMIR, NIRUM, VOLTIK, WAVA


async def attack(world, player, target, *, flux=None):
    roll = (await player("roll", dice="2d6"))[0]
    form = await world.gm.press(roll, "Apply as damage")
    return await world.gm.submit(form, target=[target], **{"flux": [flux]} if flux else {})


async def test_three_rounds_of_four_players_against_three_enemies(world):
    gm, kael, mira, oren, sefa, dice = world.gm, world.kael, world.mira, world.oren, world.stranger, world.dice
    await sefa("character create", name="Sefa", hp=12, affinity="Nirum")
    await gm("enemy add", name="Goblin", hp=10, count=3, affinity="Ivris", defense=1)
    card = (await gm("battle start"))[0]
    assert "Waiting for Kael, Mira, Oren and Sefa" in card.text
    assert "Unhurt: Goblin 1, Goblin 2, Goblin 3" in card.text

    posts = len(world.posts())
    dice.show(WAVA, WAVA, IVRIS, FENIL, *[NIRUM] * 12)
    for player in (kael, mira, oren, sefa):
        await player.press(card, "Roll Flux")
    await kael.pick((await kael.press(card, "Spend"))[0], "💧 Wava", "🔥 Ivris")
    assert "**Kael** 20/20 HP +5 FHP\n-# holds 💧 Wava, 🌱 Fenil · spent 🔥 Ivris, 💧 Wava" in card.text
    assert len(world.posts()) == posts

    dice.show(2, 2)
    public, private = (await attack(world, kael, "Goblin 1", flux="wava")).posts
    assert "very effective" in public.text and "Bloodied" in public.text
    assert private.private and "HP 10 → 3" in private.text

    rescue = (await gm("damage", target="Mira", amount="20"))[1]
    await kael.press(card, "Give Wava")
    await world.settle()
    card = world.round_card()
    assert "💧 from Kael" in rescue.text
    assert "Try again next round" in await oren.press(card, "Give Wava")
    for player in (kael, oren, sefa):
        await player.press(card, "Done")
    assert "Over to the GM" in card.text

    first_card, card = card, (await gm.press(card, "Next round"))[0]
    assert "**Mira** is down · 💧 from Kael" in card.text and not first_card.buttons
    await world.restart(down_for_hours=48)
    dice.show(LUMIR, WAVA, LUMIR, LUMIR, 4)
    woken = await oren.press(card, "Give Wava")
    assert woken.text.startswith("✨ **Mira** is back up") and "Focus 2, with a fresh roll, and Speed 2" in woken
    dice.show(VOLTIK, WAVA)
    await mira.press(card, "Roll Flux")
    assert "**Mira** 4/14 HP +3 FHP\n-# holds 💧 Wava, ⚡ Voltik" in card.text
    assert (await mira.press(card, "Roll Flux")).refused
    dice.show(6, 6)
    assert "**Goblin 2** is defeated" in await attack(world, mira, "Goblin 2")
    await world.wait(seconds=7)
    assert "1 defeated" in card.text and "Goblin 2" not in card.text

    card = (await gm("battle next"))[0]
    await mira.press(card, "Roll Flux")
    assert len((await world.sheet("Mira"))["hand"]["dice"]) == 4
    await gm("damage", target="Goblin 1", amount="9")
    assert "Still at large: Goblin 3" in await gm("battle end", keep=True)
    assert [enemy["name"] for enemy in (await world.export())["enemies"]] == ["Goblin 3"]
    assert "round is over" in await kael.press_late(card, "Done")
    assert not card.buttons


async def test_a_form_opened_before_a_restart_applies_its_roll_once(world):
    await world.gm("enemy add", name="Ogre", hp=30)
    await world.gm("battle start")
    roll = (await world.kael("roll", dice="7"))[0]
    forms = [await world.gm.press(roll, "Apply as damage") for _ in range(2)]
    await world.restart()
    answers = [await world.gm.submit(form, target=["Ogre"]) for form in forms]
    assert ([answer.refused for answer in answers], (await world.sheet("Ogre"))["hp"]) == ([False, True], 23)


async def test_a_menu_spends_only_from_the_hand_it_showed(world):
    card = (await world.gm("battle start"))[0]
    world.dice.show(WAVA, WAVA, IVRIS, FENIL)
    await world.kael.press(card, "Roll Flux")
    menus = [(await world.kael.press(card, "Spend"))[0] for _ in range(2)]
    answers = await world.together(*(world.kael.pick(menu, "💧 Wava") for menu in menus))
    assert sum(answer.refused for answer in answers) == 1
    assert (await world.sheet("Kael"))["hand"]["dice"] == ["wava", "ivris", "fenil"]


@pytest.mark.parametrize("seed", range(8))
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


async def test_enemies_are_numbered_edited_listed_and_removed_in_private(world):
    gm = world.gm
    answers = [
        await gm("enemy add", name="Goblin", hp=7, count=2),
        await gm("enemy add", name="Goblin", hp=7, count=2),
        await gm("enemy edit", target="Goblin 4", name="Chief", hp=12, current_hp=12, armor="2 wava"),
        await gm("enemy remove", target="Goblin 1, Goblin 2"),
        await gm("enemy list"),
    ]
    assert all(post.private for answer in answers for post in answer.posts)
    assert "**Goblin 3**" in answers[-1] and "HP 12/12 · Armor 2 Wava" in answers[-1]
    assert "100 enemies" in await gm.is_refused("enemy add", name="Rat", hp=1, count=99)
    await gm("time pass", duration="1 week")
    assert len((await world.export())["enemies"]) == 2
