"""The calls that the bot makes when it starts with 10,000 boards out of date."""

import asyncio
import sqlite3
import time
from bisect import bisect_left
from contextlib import closing

from tests.bench.hosting import copy_rows, hosted

BOARDS, SECONDS, CHANNEL = 10_000, 20, 777_000_000


async def catching_up(host):
    stand_in, (process, session) = host.discord, await host.launch()
    await host.create_party(session, CHANNEL)
    await stand_in.type(session, "party board", channel=CHANNEL)
    await host.stop(process)
    moved = f"REPLACE(REPLACE(campaign, '{CHANNEL}', {CHANNEL} + n), '\"hp\":1000000', '\"hp\":9')"
    copy_rows(host.database, "parties", "id = 1", 2, BOARDS + 1, id="n", campaign=moved, messages_stale="1")
    copy_rows(
        host.database,
        "live_messages",
        "party_id = 1",
        2,
        BOARDS + 1,
        message_id="n",
        party_id="n",
        channel_id=f"{CHANNEL} + n",
    )
    with closing(sqlite3.connect(host.database)) as db:
        assert db.execute("SELECT COUNT(*) FROM parties").fetchall() == [(BOARDS + 1,)]

    stand_in.edits.clear()
    _, session = await host.launch()
    while not stand_in.edits:
        await asyncio.sleep(0.01)
    start = time.perf_counter()
    await session.dispatch("INTERACTION_CREATE", status := stand_in.interaction("status", channel=CHANNEL))
    waited = await stand_in.first_tries[status["id"]] - start
    await asyncio.sleep(SECONDS)
    times = [at for at, _ in stand_in.calls]
    return max(bisect_left(times, at + 1) - place for place, at in enumerate(times)), waited


async def with_10_000_stale(folder):
    async with hosted(folder) as host:
        calls, waited = await catching_up(host)
    yield "Most Discord calls in a second, with 10,000 stale boards", str(calls), "Discord allows 50", ""
    yield "`/status` meanwhile", f"{waited * 1000:,.0f} ms", "", ""
