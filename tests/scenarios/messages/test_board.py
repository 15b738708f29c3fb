"""The pinned board."""

import asyncio

import discord

from tests.scenarios.steps import EDIT, boards, channel_calls, edits


async def times_the_gm_is_told(world, words):
    """Plays four hits, and counts the words in their answers."""
    told = 0
    for _ in range(4):
        told += (await world.gm("damage", target="Oren", amount="1")).text.count(words)
        await world.wait(seconds=10)
    return told


async def test_the_board_is_pinned_and_follows_the_state(world, board):
    await world.gm("fatigue", target="Oren", hungry_days=2)
    await world.gm("tension add", count=2)
    await world.gm("damage", target="Mira", amount="30")
    await world.wait(seconds=10)
    assert board.pinned
    for words in (
        "Day 1, 08:00",
        "Tension 2/6",
        "🟥🟥🟦🟦",
        "Minor wound",
        "Fatigue −2",
        "Kael and Oren: bring Mira back",
    ):
        assert words in board.text
    assert "📜 **Kael**" in await world.kael.press(board, "My sheet")
    assert "Give Wava" in (await world.kael.press(board, "Catch up"))[0].buttons


async def test_there_is_one_board_and_it_can_be_moved_or_taken_down(world, board):
    thread = world.thread(world.channel)
    await world.gm.at(thread)("party board")
    assert (len(boards(world)), len(boards(world, thread))) == (0, 1)
    await world.gm("party board", off=True)
    await world.gm("damage", target="Oren", amount="1")
    assert boards(world) + boards(world, thread) == []


async def test_a_board_in_a_voice_channels_chat_is_not_pinned_and_says_so(world):
    voice = world.gm.at(world.guild.create_voice_channel("tavern"))
    assert "has no pins" in await voice("party board")
    await voice("damage", target="Oren", amount="1")
    assert [call.method for call in channel_calls(world)] == ["POST", "PATCH"]


async def test_a_burst_of_changes_is_two_edits_and_each_answer_comes_first(world, board):
    for _ in range(10):
        assert "/callback" in (await world.gm("damage", target="Oren", amount="1")).calls[0].path
    await world.wait(seconds=60)
    assert edits(world) == 2 and "HP 15/25" in board.text
    await world.gm("damage", target="Oren", amount="1")
    assert "HP 14/25" in board.text


async def test_a_change_just_before_the_board_rests_is_still_drawn(world, board):
    for hp in range(24, 18, -1):
        await world.gm("damage", target="Oren", amount="1")
        await world.wait(seconds=hp - 17)
        await world.gm("damage", target="Kael", amount="1", type="Direct")
        await world.wait(seconds=5)
        assert f"HP {hp}/25" in board.text and f"HP {hp - 5}/20" in board.text


async def test_the_board_catches_up_after_a_restart(world, board):
    for _ in range(2):
        await world.gm("damage", target="Oren", amount="1")
    assert "HP 24/25" in board.text
    await world.restart()
    assert "HP 23/25" in board.text
    before = edits(world)
    await world.restart()
    assert edits(world) == before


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


async def test_a_board_that_discord_holds_up_delays_no_other(world, board, monkeypatch):
    elsewhere = world.gm.at(world.guild.create_text_channel("deep"))
    await elsewhere("party create", name="Delvers")
    await elsewhere("party board")
    edit = discord.PartialMessage.edit

    async def rate_limited(message, **changes):
        await asyncio.sleep(3600 if message.id == board.id else 0)
        return await edit(message, **changes)

    monkeypatch.setattr(discord.PartialMessage, "edit", rate_limited)
    await world.gm("damage", target="Oren", amount="1")
    await elsewhere("tension add")
    await world.wait(seconds=10)
    assert "Tension 1/6" in boards(world, elsewhere.channel)[0].text and "HP 25/25" in board.text


async def test_a_deleted_board_comes_back_at_the_next_change(world, board):
    board.delete()
    await world.gm("damage", target="Oren", amount="1")
    (new,) = boards(world)
    assert new.pinned and "HP 24/25" in new.text


async def test_a_board_that_discord_fails_to_delete_is_tried_again(world):
    await world.gm("party board")
    world.env.inject_error("DELETE", EDIT, status=500, times=1)
    await world.gm("party board", off=True)
    await world.wait(seconds=10)
    assert not boards(world)


async def test_a_board_in_an_archived_thread_is_posted_again(world, board):
    world.env.inject_error("PATCH", EDIT, status=400, code=50083)
    assert (await world.gm("damage", target="Oren", amount="1"))[0].buttons == ["Undo"]
    (new,) = boards(world)
    assert new.id != board.id and "HP 24/25" in new.text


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


async def test_in_a_locked_thread_commands_succeed_and_the_gm_is_told_once(world, board):
    world.env.inject_error("*", "/channels/*/messages*", status=403, code=160005, times=None)
    assert await times_the_gm_is_told(world, "is locked") == 1


async def test_the_gm_is_told_once_that_the_bot_may_not_post(world, board):
    board.delete()
    world.deny(world.bot.user, world.channel, send_messages=True)
    assert await times_the_gm_is_told(world, "**Send Messages**") == 1


async def test_the_gm_is_told_once_that_the_bot_may_not_pin_and_it_pins_when_it_may(world):
    world.deny(world.bot.user, world.channel, pin_messages=True)
    assert "**Pin Messages**" in await world.gm("party board")
    assert await times_the_gm_is_told(world, "Pin Messages") == 0
    assert not boards(world)[0].pinned
    world.deny(world.bot.user, world.channel)
    await world.gm("damage", target="Oren", amount="1")
    assert boards(world)[0].pinned


async def test_an_undo_does_not_end_the_wait_for_the_permission_to_pin(world):
    world.deny(world.bot.user, world.channel, pin_messages=True)
    await world.gm("party board")
    await world.gm("damage", target="Oren", amount="1")
    await world.gm("undo")
    await world.settle()
    world.deny(world.bot.user, world.channel)
    await world.gm("damage", target="Oren", amount="2")
    await world.settle()
    assert boards(world)[0].pinned
