"""Mentions, copies, forms and boards, as Discord really treats them."""

import asyncio

import discord
import pytest

from tests.loaded_dice import IVRIS, WAVA
from tests.scenarios.test_board import boards, edits

EDIT = "/channels/*/messages/*"


def highlighted(calls):
    """The users for whom the latest edit leaves its message highlighted."""
    body = [
        each.get("data", each) for call in calls if (each := call.json) and "allowed_mentions" in each.get("data", each)
    ][-1]
    return {int(user) for user in body["allowed_mentions"].get("users", ()) if f"<@{user}>" in body["content"]}


async def test_those_still_awaited_stay_mentioned_and_are_not_pinged_again(world):
    await world.gm("party settings", remind_after=24)
    card = (await world.gm("battle start"))[0]
    done = await world.kael.press(card, "Done")
    assert highlighted(done.calls) == {world.mira.id, world.oren.id} and done.pings == []
    await world.settle()
    hit = await world.gm("damage", target="Oren", amount="1")
    assert highlighted(hit.calls) == {world.mira.id, world.oren.id} and hit.pings == []


async def test_a_rescue_card_keeps_its_helpers_mentioned_until_it_is_over(world):
    card = (await world.gm("damage", target="Mira", amount="30"))[1]
    world.dice.show(WAVA, WAVA, IVRIS, IVRIS)
    await world.kael.press(card, "Give Wava")
    assert world.oren.mention in card.text
    await world.kael.press(card, "Give Wava")
    assert "<@" not in card.text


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


async def test_old_messages_are_edited_three_times_in_six_seconds_at_most(world, monkeypatch):
    await world.gm("party board")
    await world.gm("battle start")
    rescue = (await world.gm("damage", target="Mira", amount="30"))[1]
    status = (await world.gm("status"))[0]
    await world.wait(days=1)
    times, edit = [], discord.PartialMessage.edit
    monkeypatch.setattr(
        discord.PartialMessage, "edit", lambda *a, **k: times.append(discord.utils.utcnow()) or edit(*a, **k)
    )
    for focus in range(10, 20):
        await world.gm("character edit", character="Oren", focus=focus, current_hp=focus)
        await world.wait(seconds=2)
    await world.wait(seconds=30)
    assert len(times) > 8 and all(
        (late - early).total_seconds() > 6 for early, late in zip(times, times[3:], strict=False)
    )
    assert all("19/25" in each.text for each in (world.round_card(), status, boards(world)[0]))
    assert "Focus 19" in rescue.text


async def test_each_opening_of_a_form_has_an_id_of_its_own(world):
    await world.gm("enemy add", name="Ogre", hp=30)
    card = (await world.gm("battle start"))[0]
    first, second = [await world.kael.press(card, "Attack") for _ in range(2)]
    assert first.result.modal["custom_id"] != second.result.modal["custom_id"]
    assert "attacks Ogre for **3**" in await world.kael.submit(first, target=["Ogre"], dice="3")


async def test_a_board_in_an_archived_and_locked_thread_is_never_pinned_twice(world):
    thread = world.thread(world.channel)
    await world.gm.at(thread)("party board")
    for method, status, code in (("PATCH", 400, 50083), ("DELETE", 400, 50083), ("POST", 403, 160005)):
        world.env.inject_error(method, f"/channels/{thread.id}/messages*", status=status, code=code)
    await world.gm("damage", target="Oren", amount="1")
    await world.gm("party board")
    await world.wait(seconds=61)
    await world.gm("damage", target="Oren", amount="1")
    assert (len(boards(world)), len(boards(world, thread))) == (1, 0)


async def test_the_log_says_who_by_their_part_as_well(world):
    await world.gm("tension add")
    log = await world.mira("log")
    assert f"the GM {world.gm.mention}" in log and f"Oren’s player {world.oren.mention}" in log


async def test_deleting_a_party_closes_its_cards(world):
    await world.gm("enemy add", name="Ogre", hp=30)
    cards = [(await world.gm("battle start"))[0], (await world.gm("damage", target="Mira", amount="30"))[1]]
    pending = (await world.kael("attack", target="Ogre", dice="3"))[0]
    await world.gm.submit(await world.gm("party delete"), name="Skyfarers")
    await world.settle()
    assert all("has been deleted" in card.text and not card.controls for card in cards) and not pending.controls


async def test_a_player_is_asked_before_being_forgotten_and_is_then_not_awaited(world):
    card = (await world.gm("battle start"))[0]
    question = await world.kael("me forget")
    assert "Kael would stay in play" in question and (await world.sheet("Kael"))["player"]
    await world.kael.press(question[0], "Forget me")
    await world.settle()
    assert "Waiting for Mira and Oren" in card.text


@pytest.mark.logs_errors
@pytest.mark.parametrize("cause", ["500", "has not returned"])
async def test_the_host_is_told_when_redrawing_gets_nowhere(world, caplog, monkeypatch, cause):
    await world.gm("party board")
    if cause == "500":
        world.env.inject_error("PATCH", EDIT, status=500, times=None)
    else:
        monkeypatch.setattr(discord.PartialMessage, "edit", lambda *_, **__: asyncio.sleep(9999))
    await world.gm("damage", target="Oren", amount="1")
    await world.wait(seconds=290)
    assert "no progress" not in caplog.text
    await world.wait(seconds=20)
    (error,) = [record.getMessage() for record in caplog.records if record.levelname == "ERROR"]
    assert error.startswith("Redrawing has made no progress for 5 minutes in party 1") and cause in error


@pytest.mark.logs_errors
async def test_the_host_is_told_when_timed_work_gets_nowhere(world, caplog, monkeypatch):
    await world.gm("party settings", remind_after=1)
    await world.gm("battle start")
    monkeypatch.setattr("bot.frontend.channels.post", lambda *_: asyncio.sleep(9999))
    await world.wait(hours=1, seconds=310)
    assert "Timed work has made no progress for 5 minutes in party 1" in caplog.text


async def test_a_card_that_is_posted_again_takes_over_the_mentions_with_no_ping(world):
    await world.gm("party settings", remind_after=24)
    await world.kael.press((await world.gm("battle start"))[0], "Done")
    await world.gm("battle next")
    undone = await world.gm("undo")
    on_the_copy = [call for call in undone.calls if call.path.endswith(f"/{undone[1].id}")]
    assert highlighted(on_the_copy) == {world.mira.id, world.oren.id} and undone.pings == []


async def test_an_older_card_comes_back_when_the_newest_copy_is_deleted(world):
    card = (await world.gm("damage", target="Mira", amount="30"))[1]
    copy = (await world.kael("stabilize", target="Mira"))[0]
    await world.settle()
    assert "posted again" in card.text
    copy.delete()
    await world.gm("character edit", character="Oren", focus=9)
    await world.wait(seconds=10)
    assert "Give Wava" in card.buttons


async def test_a_restart_during_a_rate_limit_does_not_leave_an_undone_hit_on_the_board(world, monkeypatch):
    await world.gm("party board")
    card = (await world.gm("battle start"))[0]
    await world.settle()
    edit = discord.PartialMessage.edit
    with monkeypatch.context() as patch:
        patch.setattr(
            discord.PartialMessage, "edit", lambda m, **k: asyncio.sleep(9999) if m.id == card.id else edit(m, **k)
        )
        await world.gm("damage", target="Oren", amount="7")
        await world.settle()
        assert "18/25" in boards(world)[0].text
        # The undo's pass would only wait behind the first, which the simulator takes for a hang.
        patch.setattr(world.bot.dispatcher.live_messages, "redraw_soon", lambda *_: None)
        await world.gm("undo")
    await world.restart()
    await world.settle()
    assert "25/25" in boards(world)[0].text


async def test_a_board_that_discord_fails_to_delete_is_tried_again(world):
    await world.gm("party board")
    world.env.inject_error("DELETE", EDIT, status=500, times=1)
    await world.gm("party board", off=True)
    await world.wait(seconds=10)
    assert not boards(world)


async def test_a_card_is_closed_although_discord_fails_as_its_party_is_deleted(world):
    card = (await world.gm("battle start"))[0]
    world.env.inject_error("PATCH", EDIT, status=500, times=1)
    await world.gm.submit(await world.gm("party delete"), name="Skyfarers")
    await world.wait(seconds=10)
    assert "has been deleted" in card.text


async def test_an_edit_that_is_held_up_as_a_party_is_deleted_brings_nothing_back(world, monkeypatch):
    await world.gm("party board")
    card = (await world.gm("battle start"))[0]
    await world.settle()
    edit, lock = discord.PartialMessage.edit, asyncio.Lock.acquire

    async def held_up(message, **changes):
        await asyncio.sleep(0 if message.id == card.id else 20)
        return await edit(message, **changes)

    monkeypatch.setattr(discord.PartialMessage, "edit", held_up)
    await world.gm("damage", target="Oren", amount="7")
    # The simulator takes a wait for a lock for a hang, unless it is told.
    monkeypatch.setattr(asyncio.Lock, "acquire", lambda each: world.env.external_wait(lock(each), reason="a lock"))
    await world.gm.submit(await world.gm("party delete"), name="Skyfarers")
    await world.wait(seconds=30)
    assert "has been deleted" in card.text and not boards(world)


async def test_one_lost_reminder_is_not_reported_as_a_stall(world, caplog):
    await world.gm("party settings", remind_after=1)
    await world.gm("battle start")
    world.env.inject_error("POST", "/channels/*/messages", status=500, times=1)
    await world.wait(hours=1, seconds=600)
    assert "A reminder could not be posted" in caplog.text and "no progress" not in caplog.text
    assert await world.wait(hours=1)
