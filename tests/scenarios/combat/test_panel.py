"""Playing by the panel."""

import pytest

from tests.loaded_dice import FENIL, IVRIS, LUMIR, NIRUM, WAVA


@pytest.fixture
async def table(world):
    """A fighter, a healer, a poisoner and someone with smelling salts, against an ogre and a goblin."""
    world.sefa = world.person("sefa")
    await world.sefa("character create", name="Sefa", hp=12, affinity="Nirum")
    await world.kael("skill add", name="Cleave", cost="1 any", damage="6")
    await world.mira("skill add", name="Mend", cost="1 Wava", heal="3")
    await world.sefa("skill add", name="Dart", cost="1 Nirum", damage="1", condition="Poison", round_damage="2")
    await world.oren("skill add", name="Smite", cost="1 Lumir", damage="4")
    await world.oren("item add", name="Salts", count=2, wakes=True)
    await world.gm("enemy add", name="Ogre", hp=100)
    await world.gm("enemy add", name="Goblin", hp=9)
    world.card = (await world.gm("battle start"))[0]
    return world


async def opened(world, player, *faces):
    world.dice.show(*faces or (WAVA, NIRUM, LUMIR, FENIL))
    (panel,) = await player.press(world.card, "Roll Flux")
    assert panel.private
    return panel


async def test_a_sheet_opens_the_panel(world):
    await world.mira("item add", name="Potion", heal="2")
    sheet = (await world.mira("character sheet"))[0]
    await world.restart()
    assert "Mira’s Potion" in await world.mira.uses((await world.mira.press(sheet, "Use a skill or item"))[0], "Potion")


async def test_four_rounds_and_a_rescue_take_three_presses_a_turn_and_no_typing(table):
    turns = {table.kael: "Cleave", table.mira: "Mend", table.sefa: "Dart", table.oren: "Smite"}
    for round in range(1, 5):
        if round == 3:
            rescue = (await table.gm("damage", target="Mira", amount="99"))[-1]
            table.dice.show(4)
            await table.oren.uses((await table.oren.press(rescue, "Use a skill or item"))[0], "Salts")
            await table.restart()
        for player, skill in turns.items():
            panel = await opened(table, player, *(WAVA, WAVA) if (round, skill) == (3, "Mend") else ())
            (receipt,) = await player.uses(panel, skill)
            assert not receipt.private and (await player.press(panel, "Done")).posts == []
        table.card = (await table.gm.press(table.card, "Next round"))[-1]
    mira, oren, ogre = [await table.sheet(name) for name in ("Mira", "Oren", "Ogre")]
    assert ogre["hp"] == 100 - 4 * (6 + 1 + 2 + 4)
    assert (mira["hp"], mira["fhp"], oren["items"][0]["count"]) == (4, 6, 1)


async def test_the_panel_shows_the_hand_each_target_and_what_is_missing(table):
    panel = await opened(table, table.oren, IVRIS, IVRIS, WAVA, FENIL)
    assert panel.text.splitlines() == [
        "✋ **Oren** holds 2 🔥 Ivris, 💧 Wava, 🌱 Fenil",
        "**Salts ×2** → Oren",
        "-# wakes",
        "-# Smite: needs 1 more Lumir",
    ]
    assert panel.buttons == ["Salts ×2", "Done"]
    assert (await table.oren.press(table.card, "Roll Flux"))[0].text == panel.text


async def test_a_picked_target_serves_the_skills_that_it_suits(table):
    await table.kael("item add", name="Potion", heal="2 THP")
    panel = await opened(table, table.kael)
    await table.kael.pick(panel, "Goblin")
    assert "**Cleave** → Goblin" in panel.text and "**Potion ×1** → Kael" in panel.text
    assert "attacks Goblin" in await table.kael.uses(panel, "Cleave")
    await table.kael.pick(panel, "The whole party")
    await table.kael.uses(panel, "Potion")
    assert "**Cleave** → Goblin" in panel.text and "Potion: none left" in panel.text
    assert [each["thp"] for each in (await table.export())["characters"]] == [2] * 4


async def test_a_double_tap_uses_one_potion_even_across_a_restart(world):
    await world.kael("item add", name="Potion", count=3, heal="2 THP")
    (panel,) = await world.kael("use")
    answers = await world.together(*(world.kael.press_late(panel, "Potion") for _ in range(2)))
    await world.restart()
    assert [each.refused for each in (*answers, await world.kael.press_late(panel, "Potion"))] == [False, True, True]
    assert panel.buttons == ["Potion ×2"]
    await world.kael.uses(panel, "Potion")
    assert (await world.sheet("Kael"))["items"][0]["count"] == 1


async def test_a_panel_of_an_earlier_round_or_a_slain_target_spends_nothing(table):
    panel = await opened(table, table.kael)
    await table.gm("kill", target="Ogre")
    assert (await table.kael.uses(panel, "Cleave")).refused and "**Cleave** → Goblin" in panel.text
    await table.gm("battle next")
    before = await table.stored()
    assert (await table.kael.uses(panel, "Cleave")).refused and await table.stored() == before


async def test_nobody_else_can_press_a_panel(table):
    panel, before = await opened(table, table.kael), await table.stored()
    for control in panel.controls:
        values = [control["options"][0]["value"]] if "options" in control else None
        assert "Only a GM" in await table.mira.press_id(panel, control["custom_id"], values)
    assert await table.stored() == before


async def test_twenty_skills_and_twenty_items_are_all_within_reach(world):
    for number in range(20):
        await world.kael("skill add", name=f"Skill {number}", heal=f"{number} THP")
        await world.kael("item add", name=f"Item {number}", heal=f"{number + 20} THP")
    assert "which is the limit" in await world.kael.is_refused("item add", name="One more")
    (panel,) = await world.kael("use")
    assert len([each for each in (*panel.buttons, *panel.options) if each.startswith(("Skill", "Item"))]) == 40
    assert "has 39 THP" in await world.kael.pick(panel, "Item 19 ×1")


async def test_the_rescue_card_offers_a_skill_or_item_only_while_someone_has_one(table):
    card = (await table.gm("damage", target="Mira", amount="99"))[-1]
    assert "With a skill or item: Oren" in card.text
    assert "nothing that could wake" in await table.kael.press(card, "Use a skill or item")
    await table.oren("item remove", name="Salts", count=2)
    await table.settle()
    assert "Use a skill or item" not in card.buttons


async def test_done_on_a_panel_of_an_earlier_round_brings_it_up_to_date(table):
    panel = await opened(table, table.kael)
    await table.gm("battle next")
    assert (await table.kael.press(panel, "Done")).refused and "has yet to roll" in panel.text
    assert not (await table.kael.press(panel, "Done")).refused


async def test_a_skill_with_no_target_yet_asks_for_one(table):
    await table.gm("damage", target="Kael, Mira", amount="99")
    (panel,) = await table.oren("use")
    assert "Pick one from the menu" in await table.oren.uses(panel, "Salts")
    await table.oren.pick(panel, "Mira")
    assert "**Mira** is back up" in await table.oren.uses(panel, "Salts")


async def test_with_declared_dice_someone_with_no_skill_is_told_how_to_get_one(world):
    await world.house_rules('[flux]\ndice = "declared"')
    await world.kael("skill add", name="Cleave", damage="6")
    card = (await world.gm("battle start"))[0]
    assert "/skill add" in await world.mira.press(card, "Skills")


async def test_a_player_with_two_characters_can_open_a_panel_again_before_the_other_has_rolled(table):
    await table.kael("character create", name="Pip", hp=9, affinity="Wava")
    await table.kael("character use", character="Kael")
    first = (await opened(table, table.kael)).text
    (question,) = await table.kael.press(table.card, "Roll Flux")
    assert question.options == ["Kael", "Pip"]
    await table.kael.pick(question, "Kael")
    assert question.text == first
