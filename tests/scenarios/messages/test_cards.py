"""Cards and receipts follow the state, however the state came to change."""

import json

import pytest

from tests.loaded_dice import IVRIS, WAVA
from tests.scenarios.steps import boards, edits, hold, mira_goes_down, revise


async def test_a_rescue_card_keeps_its_helpers_mentioned_until_it_is_over(world):
    card = await mira_goes_down(world)
    world.dice.show(WAVA, WAVA, IVRIS, IVRIS)
    await world.kael.press(card, "Give Wava")
    assert world.oren.mention in card.text
    await world.kael.press(card, "Give Wava")
    assert "<@" not in card.text


@pytest.mark.parametrize(
    ("command", "options", "ending"),
    [
        ("stabilize", {"target": "Mira", "by": "potion"}, "**Mira** was brought back"),
        ("undo", {}, "What happened to **Mira** was taken back"),
        ("kill", {"target": "Mira"}, "**Mira** died"),
        ("character edit", {"character": "Mira", "current_hp": 3}, "**Mira** was brought back"),
        ("character remove", {"character": "Mira"}, "**Mira** left the party"),
    ],
)
async def test_a_rescue_card_and_its_copy_say_how_it_ended(world, command, options, ending):
    cards = [await mira_goes_down(world), (await world.kael("stabilize", target="Mira"))[0]]
    await revise(world, command, **options)
    for card in cards:
        assert ending in card.text and "is down" not in card.text and not card.buttons


async def test_a_card_posted_again_is_the_one_that_follows_the_rescue(world):
    await mira_goes_down(world)
    card, aside = (await world.kael("stabilize", target="Mira, Oren")).posts
    assert "No rescue to make for Oren" in aside.text
    await hold(world, world.kael, WAVA)
    await world.settle()
    assert "Kael (holds 💧 Wava)" in card.text


async def test_an_older_card_comes_back_when_the_newest_copy_is_deleted(world):
    card = await mira_goes_down(world)
    copy = (await world.kael("stabilize", target="Mira"))[0]
    await world.settle()
    assert "posted again" in card.text
    copy.delete()
    await world.gm("character edit", character="Oren", focus=9)
    await world.wait(seconds=10)
    assert "Give Wava" in card.buttons


async def test_dice_given_on_the_round_card_reach_every_rescue_card(world):
    await world.gm("battle start")
    first = await mira_goes_down(world)
    await world.gm("damage", target="Oren", amount="30")
    await world.settle()
    round = world.round_card()
    world.dice.show(WAVA, WAVA, IVRIS, IVRIS)
    await world.kael.press(round, "Give Wava to Mira")
    await world.settle()
    assert "💧 from Kael" in first.text
    await world.kael.press(round, "Give Wava to Mira")
    assert "was brought back" in first.text and not first.buttons


@pytest.mark.parametrize(("command", "options"), [("undo", {}), ("fatigue", {"target": "Mira", "care": False})])
async def test_care_that_is_withdrawn_brings_back_its_button_and_countdown(world, command, options):
    card = (await world.gm("fatigue", target="Mira", hungry_days=10))[1]
    await world.kael.press(card, "Care")
    assert "cared for" in card.text and "Care" not in card.buttons
    await world.gm(command, **options)
    await world.gm.passes_time("2 days")
    await world.settle()
    assert "Without care, Mira dies in 24 h" in card.text and "Care" in card.buttons


async def test_a_paused_rest_that_is_settled_elsewhere_closes(world):
    world.dice.show(1)
    camp = (await world.gm("rest", danger=1))[0]
    await world.gm.press((await world.gm("recap"))[0], "Break camp")
    assert "That is settled" in camp.text and "pauses" not in camp.text and camp.buttons == ["Undo"]


async def test_a_paused_rest_that_an_import_replaces_is_not_called_settled(world):
    world.dice.show(1)
    paused = (await world.gm("rest", danger=1))[0]
    await world.gm("party import", file=("party.json", json.dumps(await world.export()).encode()))
    await world.settle()
    assert "An import has replaced that" in paused.text and "settled" not in paused.text


async def test_only_the_newest_status_is_kept_true_and_the_board_comes_first(world):
    await world.gm("party board")
    card = (await world.gm("battle start"))[0]
    *older, newest = [(await world.kael("status"))[0] for _ in range(8)]
    await world.wait(seconds=30)
    before = edits(world)
    hit = await world.gm("damage", target="Oren", amount="1")
    await world.wait(seconds=30)
    edited = [int(call.path.rpartition("/")[2]) for call in hit.calls if call.method == "PATCH"]
    assert edited == [boards(world)[0].id, card.id, newest.id] and edits(world) - before == 3
    assert all("no longer kept up" in each.text and not each.buttons for each in older)


async def test_status_carries_the_open_buttons_until_they_are_settled(world):
    await world.gm("damage", target="Mira", amount="30")
    status = (await world.kael("status"))[0]
    world.dice.show(WAVA, WAVA)
    for _ in range(2):
        await world.kael.press(status, "Give Wava")
    await world.settle()
    assert (await world.sheet("Mira"))["status"] == "ok" and status.buttons == []


async def test_receipts_are_struck_out_updated_and_offered_again(world):
    hit = (await world.gm("damage", target="Oren", amount="3"))[0]
    wound = (await world.gm("wound add", target="Kael"))[0]
    await world.restart()
    await world.gm("undo", entry=5)
    assert hit.text.startswith("↩️ Undone: ~~") and not hit.buttons
    await world.gm.pick(wound, "Speed")
    assert "(Speed −1)" in wound.text and "no effect" not in wound.text and wound.options == []

    await world.gm("battle start")
    roll = (await world.kael("roll", dice="5"))[0]
    await world.gm.submit(await world.gm.press(roll, "Apply as damage"), target=["Oren"])
    assert roll.buttons == []
    await world.gm("undo")
    assert roll.buttons == ["Apply as damage"]


async def test_deleting_a_party_closes_its_cards(world):
    await world.gm("enemy add", name="Ogre", hp=30)
    cards = [(await world.gm("battle start"))[0], await mira_goes_down(world)]
    pending = (await world.kael("attack", target="Ogre", dice="3"))[0]
    await world.gm.submit(await world.gm("party delete"), name="Skyfarers")
    await world.settle()
    assert all("has been deleted" in card.text and not card.controls for card in cards) and not pending.controls
