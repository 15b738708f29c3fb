"""Playing by the panel."""

import re

import pytest

from tests.loaded_dice import FENIL, IVRIS, LUMIR, NIRUM, WAVA
from tests.scenarios.steps import hp_of, mira_goes_down


@pytest.fixture
async def fight(world):
    """The world, in battle with an Ogre and a Goblin. Kael has a Cleave, and Oren a Smite and smelling salts."""
    await world.kael("skill add", name="Cleave", cost="1 any", damage="6")
    await world.oren("skill add", name="Smite", cost="1 Lumir", damage="4")
    await world.oren("item add", name="Salts", count=2, wakes=True)
    await world.gm("enemy add", name="Ogre", hp=100)
    await world.gm("enemy add", name="Goblin", hp=9)
    await world.gm("battle start")
    return world


async def roll_flux(world, player, faces=(WAVA, NIRUM, LUMIR, FENIL)):
    """Presses Roll Flux, and returns the panel."""
    world.dice.show(*faces)
    (panel,) = await player.press(world.round_card(), "Roll Flux")
    assert panel.private
    return panel


def aim(panel, skill):
    """Whom the panel says that a skill goes to."""
    return re.search(rf"{skill}.* → (.*)", panel.text)[1]


async def test_two_rounds_and_a_rescue_take_three_presses_a_turn_and_no_typing(fight):
    async def take_turn(player, skill, **dice):
        panel = await roll_flux(fight, player, **dice)
        (receipt,) = await player.uses(panel, skill)
        assert not receipt.private
        assert (await player.press(panel, "Done")).posts == []

    await fight.mira("skill add", name="Mend", cost="1 Wava", heal="2")
    await take_turn(fight.kael, "Cleave")
    await take_turn(fight.oren, "Smite")
    await fight.gm.press(fight.round_card(), "Next round")
    rescue = await mira_goes_down(fight)
    fight.dice.show(4)
    (panel,) = await fight.oren.press(rescue, "Use a skill or item")
    await fight.oren.uses(panel, "Salts")
    await fight.restart()
    await take_turn(fight.mira, "Mend", faces=(WAVA, WAVA))
    mira = await fight.sheet("Mira")
    assert (mira["hp"], mira["fhp"]) == (4, 3 + 2)
    assert await hp_of(fight, "Ogre") == [100 - 6 - 4]
    assert (await fight.sheet("Oren"))["items"][0]["count"] == 1


async def test_the_panel_shows_the_hand_each_target_and_what_is_missing(fight):
    panel = await roll_flux(fight, fight.oren, (IVRIS, IVRIS, WAVA, FENIL))
    assert panel.buttons == ["Salts ×2", "Done"]
    assert aim(panel, "Salts") == "Oren"
    assert re.search(r"2 \W*Ivris.*Wava.*Fenil", panel.text)
    assert "wakes" in panel.text and "1 more Lumir" in panel.text
    assert (await fight.oren.press(fight.round_card(), "Roll Flux"))[0].text == panel.text


async def test_a_picked_target_serves_the_skills_that_it_suits(fight):
    await fight.kael("item add", name="Potion", count=3, heal="2 THP")
    panel = await roll_flux(fight, fight.kael)
    await fight.kael.pick(panel, "Goblin")
    assert (aim(panel, "Cleave"), aim(panel, "Potion")) == ("Goblin", "Kael")
    await fight.kael.uses(panel, "Cleave")
    await fight.kael.pick(panel, "The whole party")
    await fight.kael.uses(panel, "Potion")
    assert aim(panel, "Cleave") == "Goblin"
    party = (await fight.loaded()).party
    assert [target.name for each in party.pending for target in each.targets] == ["Goblin"]
    assert [each.thp for each in party.characters] == [2, 2, 2]


async def test_a_skill_with_no_target_yet_asks_for_one(fight):
    await fight.gm("damage", target="Kael, Mira", amount="99")
    (panel,) = await fight.oren("use")
    assert "from the menu" in await fight.oren.uses(panel, "Salts")
    await fight.oren.pick(panel, "Mira")
    fight.dice.show(3)
    await fight.oren.uses(panel, "Salts")
    assert await hp_of(fight, "Kael", "Mira") == [0, 3]


async def test_a_sheet_opens_the_panel_which_shows_what_is_used_up(world):
    await world.mira("item add", name="Potion", heal="2 THP")
    sheet = (await world.mira("character sheet"))[0]
    await world.restart()
    (panel,) = await world.mira.press(sheet, "Use a skill or item")
    await world.mira.uses(panel, "Potion")
    assert (await world.sheet("Mira"))["thp"] == 2
    assert "none left" in panel.text


async def test_the_rescue_card_offers_a_skill_or_item_only_while_someone_has_one(fight):
    card = await mira_goes_down(fight)
    assert "item: Oren" in card.text
    assert "nothing that could wake" in await fight.kael.press(card, "Use a skill or item")
    await fight.oren("item remove", name="Salts", count=2)
    await fight.settle()
    assert "Use a skill or item" not in card.buttons


async def test_with_declared_dice_the_skills_button_opens_the_panel_or_says_how_to_get_a_skill(world):
    await world.house_rules('flux.dice = "declared"')
    await world.mira("skill add", name="Shell", cost="2 Wava", heal="1 THP")
    card = (await world.gm("battle start"))[0]
    assert "/skill add" in await world.kael.press(card, "Skills")
    (panel,) = await world.mira.press(card, "Skills")
    await world.mira.uses(panel, "Shell")
    assert (await world.sheet("Mira"))["thp"] == 1
    assert world.dice.rolled == []


async def test_a_player_with_two_characters_can_open_a_panel_again_before_the_other_has_rolled(fight):
    await fight.kael("character create", name="Pip", hp=9, affinity="Wava")
    await fight.kael("character use", character="Kael")
    first = (await roll_flux(fight, fight.kael)).text
    (question,) = await fight.kael.press(fight.round_card(), "Roll Flux")
    assert question.options == ["Kael", "Pip"]
    await fight.kael.pick(question, "Kael")
    assert question.text == first


async def test_twenty_skills_and_twenty_items_are_all_within_reach(world):
    for number in range(20):
        await world.kael("skill add", name=f"Skill {number}", heal=f"{number} THP")
        await world.kael("item add", name=f"Item {number}", heal=f"{number + 20} THP")
    (panel,) = await world.kael("use")
    assert len([each for each in (*panel.buttons, *panel.options) if each.startswith(("Skill", "Item"))]) == 40
    await world.kael.pick(panel, "Item 19 ×1")
    assert (await world.sheet("Kael"))["thp"] == 39


async def test_a_double_tap_uses_one_potion_even_across_a_restart(world):
    await world.kael("item add", name="Potion", count=3, heal="2 FHP")
    (panel,) = await world.kael("use")
    taps = await world.together(*(world.kael.press_late(panel, "Potion") for _ in range(2)))
    assert [each.refused for each in taps] == [False, True]
    await world.restart()
    assert (await world.kael.press_late(panel, "Potion")).refused
    assert panel.buttons == ["Potion ×2"]
    await world.kael.uses(panel, "Potion")
    assert (await world.sheet("Kael"))["items"][0]["count"] == 1


async def test_a_panel_of_a_slain_target_or_an_earlier_round_spends_nothing_and_is_brought_up_to_date(fight):
    kaels = await roll_flux(fight, fight.kael)
    orens = await roll_flux(fight, fight.oren)
    await fight.gm("kill", target="Ogre")
    assert (await fight.kael.uses(kaels, "Cleave")).refused
    assert aim(kaels, "Cleave") == "Goblin"
    await fight.gm("battle next")
    before = await fight.stored()
    assert (await fight.kael.uses(kaels, "Cleave")).refused
    assert (await fight.oren.press(orens, "Done")).refused
    assert await fight.stored() == before
    assert "yet to roll" in orens.text
    await fight.oren.press(orens, "Done")
    assert (await fight.sheet("Oren"))["hand"]["done"]


async def test_nobody_else_can_press_a_panel(fight):
    panel = await roll_flux(fight, fight.kael)
    before = await fight.stored()
    for control in panel.controls:
        values = [control["options"][0]["value"]] if "options" in control else None
        assert "Only a GM" in await fight.mira.press_id(panel, control["custom_id"], values), control
    assert await fight.stored() == before
