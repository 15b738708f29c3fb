"""Redrawing within Discord's limits, and when Discord fails."""

import asyncio
from unittest import mock

import discord
import pytest

from bot.errors import StoreError
from tests.loaded_dice import IVRIS, LUMIR
from tests.scenarios.steps import EDIT, boards, channel_calls, mira_goes_down


async def test_old_messages_are_edited_three_times_in_six_seconds_at_most(world, monkeypatch):
    await world.gm("party board")
    await world.gm("battle start")
    rescue = await mira_goes_down(world)
    status = (await world.gm("status"))[0]
    await world.wait(days=1)
    times = []
    edit = discord.PartialMessage.edit

    def timed_edit(message, **changes):
        times.append(discord.utils.utcnow())
        return edit(message, **changes)

    monkeypatch.setattr(discord.PartialMessage, "edit", timed_edit)
    for focus in range(10, 20):
        await world.gm("character edit", character="Oren", focus=focus, current_hp=focus)
        await world.wait(seconds=2)
    await world.wait(seconds=30)
    assert len(times) > 8
    assert all((late - early).total_seconds() > 6 for early, late in zip(times, times[3:], strict=False))
    assert all("19/25" in each.text for each in (world.round_card(), status, boards(world)[0]))
    assert "Focus 19" in rescue.text


async def test_an_edit_that_discord_fails_is_tried_again_with_a_back_off(world):
    card = await mira_goes_down(world)
    world.env.inject_error("PATCH", EDIT, status=500, times=3)
    await world.gm("kill", target="Mira")
    await world.wait(seconds=20)
    assert "is down" in card.text and len(channel_calls(world)) == 2
    await world.wait(seconds=40)
    assert "died" in card.text


async def test_a_change_that_a_restart_interrupts_is_still_drawn(world):
    card = await mira_goes_down(world)
    world.env.inject_error("PATCH", EDIT, status=500)
    await world.gm("kill", target="Mira")
    await world.restart()
    assert "died" in card.text


async def test_a_receipt_whose_id_the_database_refused_at_first_is_still_struck_out(world, board, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("bot.store.journal.set_message", mock.AsyncMock(side_effect=StoreError("locked")))
        hit = (await world.gm("damage", target="Oren", amount="1"))[0]
    assert "HP 24/25" in board.text
    await world.gm("undo")
    await world.wait(seconds=10)
    assert hit.text.startswith("↩️ Undone")


async def test_where_the_bot_cannot_see_a_receipt_stands_in_for_the_edit_and_the_gm_learns_the_cure(world):
    world.deny(world.bot.user, world.channel, view_channel=True)
    assert "mention me once" in await world.gm("party create", name="Hidden")
    await world.kael("character create", name="Kael", hp=9, affinity="Wava")
    card = (await world.gm("battle start"))[0]
    world.dice.show(LUMIR, IVRIS, IVRIS, IVRIS)
    await world.kael.press(card, "Roll Flux")
    spent = await world.kael.pick((await world.kael.press(card, "Spend"))[0], "🌟 Lumir")
    assert "**Kael** spends 🌟 Lumir" in spent and not spent[0].private
    assert "**View Channel**" in await world.gm("tension add")


async def test_the_messages_of_a_deleted_channel_are_forgotten(world):
    await world.gm("party board")
    await mira_goes_down(world)
    await world.settle()
    world.env.inject_error("*", "/channels/*", status=404, code=10003, times=None)
    await world.gm("damage", target="Kael", amount="99")
    await world.settle()
    calls = len(channel_calls(world))
    await world.kael.tries("me reminders", on=True)
    assert "channel is gone" in await world.gm("tension add")
    await world.wait(hours=1)
    assert len(channel_calls(world)) == calls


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
    edit = discord.PartialMessage.edit
    lock = asyncio.Lock.acquire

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
    # The post never ends, so the shutdown need not wait for it.
    monkeypatch.setattr("bot.app._SECONDS_TO_FINISH_WORK", 0)
    await world.wait(hours=1, seconds=310)
    assert "Timed work has made no progress for 5 minutes in party 1" in caplog.text


async def test_one_lost_reminder_is_not_reported_as_a_stall(world, caplog):
    await world.gm("party settings", remind_after=1)
    await world.gm("battle start")
    world.env.inject_error("POST", "/channels/*/messages", status=500, times=1)
    await world.wait(hours=1, seconds=600)
    assert "A reminder could not be posted" in caplog.text and "no progress" not in caplog.text
    assert await world.wait(hours=1)
