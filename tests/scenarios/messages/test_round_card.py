"""The round's card, which moves down the channel."""

import pytest

from tests.loaded_dice import IVRIS, WAVA
from tests.scenarios.steps import channel_calls, highlighted, messages_below_the_buttons, mira_goes_down

SILENT = 4096


async def test_the_card_has_the_players_buttons_in_one_row_and_the_gms_in_another(skirmish):
    rows = [[each["label"] for each in row["components"]] for row in skirmish.round_card()._stored.components]
    assert rows == [["Roll Flux", "Attack", "Done"], ["Enemies attack", "Next round", "Act for them", "Undo round 1"]]


async def test_those_still_awaited_stay_mentioned_and_are_not_pinged_again(world):
    await world.gm("party settings", remind_after=24)
    card = (await world.gm("battle start"))[0]
    done = await world.kael.press(card, "Done")
    assert highlighted(done.calls) == {world.mira.id, world.oren.id} and done.pings == []
    await world.settle()
    hit = await world.gm("damage", target="Oren", amount="1")
    assert highlighted(hit.calls) == {world.mira.id, world.oren.id} and hit.pings == []


async def test_the_card_moves_down_silently_and_keeps_its_mentions(skirmish):
    await skirmish.gm("party settings", remind_after=24)
    await skirmish.kael.press(skirmish.round_card(), "Done")
    calls = len(skirmish.env.http_requests)
    for hits in range(1, 14):
        await skirmish.gm("damage", target="Ogre", amount="1")
        assert await skirmish.wait(seconds=10) == [] and messages_below_the_buttons(skirmish) <= 3
        if hits == 6:
            await skirmish.restart()
    moves = [call for call in skirmish.env.http_requests[calls:] if call.method == "POST" and "/channels" in call.path]
    assert len(moves) == 3 and all(call.json["flags"] & SILENT for call in moves)
    assert sum("Next round" in post.buttons for post in skirmish.posts()) == 1
    edits = [call for call in skirmish.env.http_requests if call.path.endswith(str(skirmish.round_card().id))]
    assert highlighted(edits) == {skirmish.mira.id, skirmish.oren.id}


async def test_a_burst_of_hits_is_one_edit_of_the_round_card_and_then_one_move(world):
    await world.gm("battle start")
    for _ in range(10):
        await world.gm("damage", target="Oren", amount="1")
    await world.settle()
    assert [call.method for call in channel_calls(world)] == ["PATCH", "POST", "PATCH"]
    assert "15/25" in world.posts()[-1].text and "Done" in world.posts()[-1].buttons


@pytest.mark.parametrize("command", ["battle next", "battle end"])
async def test_a_round_card_closes_with_its_round_and_opens_again_with_an_undo(world, command):
    card = (await world.gm("battle start"))[0]
    await world.gm(command)
    assert (card.text, card.buttons) == ("⚔️ **The battle begins**", [])
    again = (await world.gm("undo"))[1]
    await world.settle()
    assert "Roll Flux" in again.buttons and (card.text, card.buttons) == ("⚔️ **The battle begins**", [])


async def test_a_card_that_is_posted_again_takes_over_the_mentions_with_no_ping(world):
    await world.gm("party settings", remind_after=24)
    await world.kael.press((await world.gm("battle start"))[0], "Done")
    await world.gm("battle next")
    undone = await world.gm("undo")
    on_the_copy = [call for call in undone.calls if call.path.endswith(f"/{undone[1].id}")]
    assert highlighted(on_the_copy) == {world.mira.id, world.oren.id} and undone.pings == []


async def test_a_die_given_on_last_rounds_card_gets_a_receipt(world):
    await mira_goes_down(world)
    old = (await world.gm("battle start"))[0]
    await world.gm("battle next")
    world.dice.show(WAVA, IVRIS, IVRIS, IVRIS)
    assert "gives Mira a die" in await world.kael.press_late(old, "Give Wava")
    assert len((await world.sheet("Mira"))["rescue"]["gifts"]) == 1
    assert "wava" not in (await world.sheet("Kael"))["hand"]["dice"]
