"""The real process, against the deadline, the limits and the permissions that Discord documents."""

import asyncio
import signal
import sys
import time

import discord
import pytest

from tests.audit import hits_in, opened
from tests.hosting.gateway import VIEW
from tests.hosting.host import until
from tests.hosting.stand_in import TOKEN


async def test_a_hit_that_expired_while_the_bot_stood_still_and_was_retyped_counts_once(host):
    process, session = await host.start()
    await host.create_party(session)
    process.send_signal(signal.SIGSTOP)
    await session.dispatch("INTERACTION_CREATE", host.discord.interaction("damage", target="Kael", amount="7 # first"))
    await asyncio.sleep(3.1)
    process.send_signal(signal.SIGCONT)
    assert "takes 7" in await host.discord.type(session, "damage", target="Kael", amount="7 # retyped")
    async with opened(host.database) as db:
        assert (await hits_in(db), host.discord.seen["expired"]) == (["retyped"], 1)


async def test_a_fast_clock_opens_forms_and_still_tells_what_has_expired(host):
    stand_in = host.discord
    stand_in.seconds_ahead = -15
    _, session = await host.start()
    await host.create_party(session)
    assert await stand_in.type(session, "party delete") == "Delete this party for good?"
    late = stand_in.interaction("damage", target="Kael", amount="7", seconds_ago=4)
    await session.dispatch("INTERACTION_CREATE", late)
    await until(lambda: stand_in.seen["expired"])
    assert "HP 1000000/" in await stand_in.type(session, "status")


async def test_unseen_and_obscured_channels_play_on_with_a_warning(host):
    stand_in = host.discord
    stand_in.denied, stand_in.obscured = {51: VIEW}, {52}
    _, session = await host.start()
    for channel in (51, 52):
        await host.create_party(session, channel)
        assert "**View Channel**" in await stand_in.type(session, "party board", channel=channel)
        assert "takes 7" in await stand_in.type(session, "damage", channel=channel, target="Kael", amount="7")
    assert stand_in.channel_posts == [] and "Traceback" not in host.log


async def test_many_boards_follow_play_within_the_rate_limits(host):
    stand_in, channels = host.discord, range(100, 130)
    _, session = await host.start()
    for channel in channels:
        await host.create_party(session, channel)
    stand_in.limits_calls = False
    for channel in channels:
        await stand_in.type(session, "party board", channel=channel)
    stand_in.limits_calls, stand_in.calls = True, []
    for _ in range(4):
        await asyncio.gather(
            *(stand_in.type(session, "damage", channel=c, target="Kael", amount="1") for c in channels)
        )
    await until(lambda: sum("HP 999996/" in edit for edit in stand_in.edits) == len(channels))
    assert stand_in.seen["429"] == 0


# The bot, with every limit on its patience cut to a tenth of a second.
IMPATIENT = """
import asyncio, runpy
import bot.frontend.live.worker as worker, bot.frontend.answer.responder as responder
worker._SECONDS_THAT_SOMEONE_WAITS = responder._SECONDS_FOR_THE_CHANNEL = 0.1
runpy.run_module("bot", run_name="__main__")
"""


async def test_the_board_is_true_again_after_a_global_limit_that_outlasts_our_patience(host):
    stand_in, (_, session) = host.discord, await host.start("-c", IMPATIENT, program=sys.executable)
    await host.create_party(session)
    stand_in.limited_until = time.monotonic() + 2
    assert "will keep trying" in await stand_in.type(session, "party board")
    await stand_in.type(session, "damage", target="Kael", amount="7")
    await until(lambda: any("HP 999993/" in each for each in stand_in.edits))
    assert len(stand_in.channel_posts) == 1


async def test_old_cards_follow_a_fight_within_the_channels_quota(host):
    stand_in, (_, session) = host.discord, await host.start()
    stand_in.messages_aged, stand_in.limits_calls = 86_400, False
    await host.create_party(session)
    for command in ("party board", "battle start", "status"):
        await stand_in.type(session, command)
    await asyncio.sleep(0.3)
    stand_in.limits_calls, stand_in.calls = True, []
    await stand_in.type(session, "damage", target="Kael", amount="7")
    await stand_in.type(session, "battle next")
    await until(lambda: any("The battle begins" in each for each in stand_in.edits))
    assert stand_in.seen["429"] == 0


@pytest.mark.parametrize("change", [{"default_member_permissions": "0"}, {"nsfw": True}, {"min_value": 0}, {}])
async def test_commands_are_sent_again_if_only_a_bound_or_a_permission_differs(host, change):
    process, _ = await host.start()
    await host.stop(process)
    undo = next(each for each in host.discord.commands if each["name"] == "undo")
    (undo["options"][0] if "min_value" in change else undo).update(change)
    await host.start()
    assert host.discord.seen["sync"] == 1 + bool(change)


async def test_the_doctor_asks_only_for_permissions_that_apply(host):
    stand_in, (_, session) = host.discord, await host.start()
    thread = {"type": 11, "parent_id": 60, "owner_id": 1, "message_count": 0, "member_count": 0}
    thread["thread_metadata"] = {"archived": False, "auto_archive_duration": 60, "archive_timestamp": "2026-01-01"}
    for channel in (61, 62):
        await host.create_party(session, channel)
    stand_in.kinds = {61: thread, 62: {"type": 2, "bitrate": 1, "user_limit": 0}}
    stand_in.denied = {
        60: discord.Permissions(send_messages=True).value,
        62: discord.Permissions(pin_messages=True, send_messages_in_threads=True).value,
    }
    code, report = await host.run("doctor", DISCORD_TOKEN=TOKEN)
    assert code == 0 and report.count("has every permission") == 2


async def test_files_go_both_ways(host):
    _, session = await host.start()
    await host.create_party(session)
    await host.discord.type(session, "party export")
    (export,) = host.discord.uploads
    assert host.discord.seen["callback 5"] == 1
    assert "imported" in await host.discord.type(session, "party import", file=("party.json", export))
    assert "1 MiB" in await host.discord.type(session, "party import", file=("big.csv", b"x" * (2**20 + 1)))


async def test_a_second_process_that_syncs_slowly_does_not_hold_up_the_first(host):
    _, session = await host.start()
    await host.create_party(session)
    host.discord.commands, host.discord.slow = [], {("PUT", "commands"): 60}
    await host.spawn(DISCORD_TOKEN=TOKEN)
    async with opened(host.database) as db:
        while not await db.fetch("SELECT 1 FROM leases"):
            await asyncio.sleep(0.1)
    assert "takes 7" in await host.discord.type(session, "damage", target="Kael", amount="7")


async def test_the_doctor_passes_a_sound_set_up_and_changes_nothing(host):
    code, report = await host.run("doctor", DISCORD_TOKEN=TOKEN)
    assert (code, host.database.parent.exists()) == (0, False) and "There is no database yet" in report
    process, session = await host.start()
    await host.create_party(session)
    await host.stop(process)
    before = {path: path.read_bytes() for path in host.database.parent.iterdir()}
    code, report = await host.run("doctor", DISCORD_TOKEN=TOKEN)
    assert code == 0 and "Party 50 has every permission in #table-50" in report and "SQLite 3." in report
    assert {path: path.read_bytes() for path in host.database.parent.iterdir()} == before
    assert host.discord.seen["sync"] == 1


async def test_the_doctor_gives_each_problem_its_cure(host, postgres_url):
    stand_in = host.discord
    assert "is empty" in (await host.run("doctor", DISCORD_TOKEN=TOKEN, DATABASE_URL=postgres_url))[1]
    _, session = await host.start(DATABASE_URL=postgres_url)
    for channel in (50, 51):
        await host.create_party(session, channel)
    stand_in.denied = {50: discord.Permissions(pin_messages=True, embed_links=True).value, 51: VIEW}
    stand_in.is_public, stand_in.seconds_ahead = True, -60
    code, report = await host.run("doctor", DISCORD_TOKEN=TOKEN, DATABASE_URL=postgres_url)
    cures = (
        "s fast",
        "set-ntp",
        "Install Link to None",
        "Embed Links, Pin Messages",
        "Give it View Channel",
        "4 to mend",
    )
    assert code == 1 and all(each in report for each in cures) and TOKEN not in report


@pytest.mark.parametrize(
    ("status", "words"), [(403, "Discord refused this host (HTTP 403)"), (503, "trouble of its own")]
)
async def test_an_http_error_at_login_is_named(host, status, words):
    host.discord.failing = {("GET", "users"): status}
    code, output = await host.run(DISCORD_TOKEN=TOKEN)
    assert code == 1 and words in output and "Traceback" not in output
