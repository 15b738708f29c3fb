"""Whatever fails, the state equals the journal, and the user learns truthfully whether the change happened."""

import asyncio
import re
import sqlite3
from contextlib import closing
from datetime import timedelta
from unittest import mock

import discord
import pytest

from bot.frontend.answer import responder
from bot.frontend.command_sync import sync_commands
from tests.audit import hits_in

CALLBACK = "/interactions/*/callback"
DEFERRED = 5


async def hit(world):
    return await world.gm.tries("damage", target="Oren", amount="1d6", note="the hit")


def receipts(world):
    return [post for post in world.posts() if "Oren** takes" in post.text]


def make_interactions_seem_old(monkeypatch, seconds):
    sent = property(lambda _: discord.utils.utcnow() - timedelta(seconds=seconds))
    monkeypatch.setattr(discord.Interaction, "created_at", sent)


async def assert_nothing_changed(world, answer, caplog):
    assert "nothing changed" in answer and answer[0].private and receipts(world) == []
    reference = re.search(r"`(\w{8})`", answer.text)[1]
    assert f"reference={reference} server={world.guild.id} command=/damage" in caplog.text
    assert await hits_in(world.bot.db) == []


async def test_when_discord_rejects_the_answer_the_change_stands_and_the_channel_is_told(world):
    world.expects_silence = True
    for hits, (status, code) in enumerate([(403, 50013), (404, 10062), (429, 0), (500, 0), (401, 50027)], 1):
        world.env.inject_error("POST", CALLBACK, status=status, code=code)
        world.dice.show(1)
        assert not (await hit(world)).result.acknowledged, status
        assert [receipt.buttons for receipt in receipts(world)] == [["Undo"]] * hits, status
        assert await hits_in(world.bot.db) == ["the hit"] * hits, status
        assert world.dice.rolled == [6] * hits, status


async def test_when_discord_rejects_everything_the_change_stands_and_is_in_the_log(world):
    world.expects_silence = True
    world.env.inject_error("POST", "*", status=500, times=3)
    await hit(world)
    assert receipts(world) == [] and await hits_in(world.bot.db) == ["the hit"]
    assert "the hit" in await world.gm("log")


async def test_a_private_answer_that_is_rejected_is_not_shown_in_the_channel(world):
    world.expects_silence = True
    world.env.inject_error("POST", CALLBACK, status=500)
    await world.gm.tries("enemy add", name="Lurker", hp=777)
    assert world.posts()[-1].text == "☑️ That was saved, as entry 5 in `/log`."


async def test_a_press_whose_card_cannot_be_redrawn_is_still_reported(world):
    card = (await world.gm("battle start"))[0]
    world.expects_silence = True
    world.env.inject_error("POST", CALLBACK, status=404, code=10062)
    await world.kael.press(card, "Done")
    assert "**Kael** is done" in world.posts()[-1].text


async def test_an_answer_that_hangs_is_given_up_and_the_channel_is_told(world, monkeypatch):
    monkeypatch.setattr(responder, "_SECONDS_FOR_A_CALL", 0.05)
    monkeypatch.setattr(discord.InteractionResponse, "send_message", lambda *_, **__: asyncio.sleep(9999))
    world.expects_silence = True
    await hit(world)
    assert len(receipts(world)) == 1


@pytest.mark.logs_errors
async def test_the_bot_runs_on_when_discord_refuses_its_commands(world):
    world.env.inject_error("GET", "/applications/*/commands", status=500)
    with mock.patch("bot.app.sync_commands", sync_commands):
        await world.restart()
    await hit(world)
    assert len(receipts(world)) == 1 and await hits_in(world.bot.db) == ["the hit"]


async def test_slow_work_is_deferred_and_then_answered(world, slow_database):
    answer = await hit(world)
    assert answer.calls[0].json["type"] == DEFERRED and [post.id for post in receipts(world)] == [answer[0].id]


async def test_a_reply_with_a_file_is_deferred_first_and_stays_private(world):
    export = await world.gm("party export")
    assert export.calls[0].json["type"] == DEFERRED and export[0].private and b"Skyfarers" in export[0].file


async def test_a_token_that_expires_after_the_commit_sends_the_receipt_to_the_channel(world, slow_database):
    world.env.inject_error("*", "/webhooks/*", status=401, code=50027, times=None)
    await hit(world)
    assert len(receipts(world)) == 1 and await hits_in(world.bot.db) == ["the hit"]


async def test_after_a_defer_a_refusal_takes_the_private_placeholders_place(world, slow_database):
    posts = len(world.posts())
    answer = await world.kael.tries("damage", target="Oren", amount="1")
    assert answer.refused and len(world.posts()) == posts
    assert [call.method for call in answer.calls] == ["POST", "PATCH"]


async def test_after_a_defer_secrets_stay_private_and_cards_still_ping(world, slow_database):
    await world.gm("enemy add", name="Ogre", hp=777_001)
    answer = await world.gm("damage", target="Ogre, Mira", amount="30")
    assert len(answer.pings) == 3 and "777001" in answer
    assert not any("777001" in post.text for post in world.posts())


async def test_a_private_copy_never_lands_in_a_public_placeholder(world, slow_database):
    await world.gm("enemy add", name="Ogre", hp=777_001)
    world.env.inject_error("PATCH", "/webhooks/*", status=500)
    await world.gm("damage", target="Ogre", amount="30")
    assert "**Ogre** is hit" in world.posts()[-1].text
    assert not any("777001" in post.text for post in world.posts())


async def test_a_slow_press_still_redraws_its_card(world, slow_database):
    card = (await world.gm("battle start"))[0]
    await world.kael.press(card, "Done")
    assert "✅ **Kael**" in card.text


async def test_a_command_replayed_after_its_sender_saw_it_fail_does_nothing(world, monkeypatch):
    make_interactions_seem_old(monkeypatch, seconds=4)
    world.expects_silence = True
    world.env.inject_error("POST", CALLBACK, status=404, code=10062)
    await hit(world)
    assert await hits_in(world.bot.db) == []
    assert "takes" in await hit(world)
    assert await hits_in(world.bot.db) == ["the hit"], "one that is late, and that Discord still takes, counts"


@pytest.mark.parametrize("seconds_fast", [15, -15, 7200])
async def test_a_host_whose_clock_is_wrong_opens_forms_and_soon_answers_in_one_call(world, monkeypatch, seconds_fast):
    make_interactions_seem_old(monkeypatch, seconds_fast)
    await world.restart()
    form = await world.gm("party delete")
    assert len((await hit(world)).calls) == 1
    assert "is deleted" in await world.gm.submit(form, name="Skyfarers")
    assert await world.stored() == []


@pytest.mark.logs_errors
async def test_a_locked_database_changes_nothing_until_it_is_free(world, caplog):
    with closing(sqlite3.connect(world.database)) as other:
        other.execute("BEGIN IMMEDIATE")
        await world.bot.db.fetch("PRAGMA busy_timeout = 50")
        await assert_nothing_changed(world, await hit(world), caplog)
    await hit(world)
    assert len(receipts(world)) == 1 and await hits_in(world.bot.db) == ["the hit"]


@pytest.mark.logs_errors
async def test_a_read_only_database_changes_nothing_and_can_still_be_read(world, caplog):
    await world.bot.db.fetch("PRAGMA query_only = ON")
    await assert_nothing_changed(world, await hit(world), caplog)
    assert "HP 25/25" in await world.gm("status")


@pytest.mark.logs_errors
async def test_a_full_database_keeps_exactly_the_hits_that_were_confirmed(world, caplog):
    await world.bot.db.fetch("PRAGMA max_page_count = 1")
    answers = [await world.gm.tries("damage", target="Oren", amount="1", note="x" * 200) for _ in range(12)]
    confirmed = sum("takes" in answer for answer in answers)
    assert "nothing changed" in answers[-1] and "disk is full" in caplog.text
    assert len(await hits_in(world.bot.db)) == confirmed == 25 - (await world.sheet("Oren"))["hp"]


@pytest.mark.logs_errors
async def test_a_write_that_fails_half_way_leaves_nothing(world, caplog):
    await world.bot.db.fetch(
        "CREATE TRIGGER broken BEFORE INSERT ON journal BEGIN SELECT abs(-9223372036854775808); END"
    )
    await assert_nothing_changed(world, await hit(world), caplog)


@pytest.mark.logs_errors
async def test_an_action_that_cannot_be_shown_does_not_happen(world, caplog, monkeypatch):
    monkeypatch.setattr("bot.ui.receipts.told", lambda entry: 1 / 0)
    answer = await hit(world)
    assert "ZeroDivisionError" not in answer
    await assert_nothing_changed(world, answer, caplog)


async def test_a_command_cancelled_during_its_write_leaves_all_of_it_or_none(world, monkeypatch):
    write = world.bot.db.write

    async def cancelled(*statements, **guard):
        asyncio.get_running_loop().call_soon(asyncio.current_task().cancel)
        await write(*statements, **guard)

    world.expects_silence = True
    with monkeypatch.context() as patch:
        patch.setattr(world.bot.db, "write", cancelled)
        assert (await hit(world)).posts == []
    await world.gm("damage", target="Oren", amount="1", note="the next")
    assert await hits_in(world.bot.db) in (["the next"], ["the hit", "the next"])
