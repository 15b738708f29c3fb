"""Resident memory of the real process, against the stand-in, because simcord keeps every message it sees."""

import asyncio
import sys

from tests.bench.hosting import hosted, mebibytes
from tests.hosting.host import Host, until

ACTIONS, CHANNELS = 100_000, range(100, 200)
IDLE_BOT = """
import discord, os
from discord.ext import commands
commands.AutoShardedBot("!", intents=discord.Intents(guilds=True)).run(os.environ["DISCORD_TOKEN"])
"""


async def against_an_idle_bot(folder):
    async with Host.open(folder) as host:
        idle, _ = await host.start("-c", IDLE_BOT, program=sys.executable)
        process, session = await host.start()
        for channel in CHANNELS:
            await host.create_party(session, channel)

        async def hit(channel):
            assert "takes" in await host.discord.type(session, "damage", channel=channel, target="Kael", amount="2d6")

        readings = []
        for _ in range(4):
            for _ in range(ACTIONS // 4 // len(CHANNELS)):
                await asyncio.gather(*map(hit, CHANNELS))
            readings.append(mebibytes(process))
        ours, baseline = readings[-1], mebibytes(idle)
    name = f"Memory after {ACTIONS:,} actions, against an idle bot"
    yield name, f"{ours:.1f} MiB", f"{baseline:.1f} MiB", f"{ours - baseline:+.1f} MiB"
    yield (
        "The same, after each quarter of them",
        ", ".join(f"{each:.1f}" for each in readings),
        "",
        f"{ours - readings[0]:+.1f} MiB",
    )


async def after_25_huge_hits(host):
    process, session = await host.launch()
    await host.create_party(session)
    await host.discord.type(session, "enemy add", name="Goblin", hp=1_000_000, count=100)
    for _ in range(25):
        await host.discord.type(session, "damage", target="enemies", amount="1000d1000kh1")
    await session.dispatch("INTERACTION_CREATE", host.discord.interaction("log", file=True))
    await until(lambda: any(upload.startswith(b"Party 50") for upload in host.discord.uploads))
    return mebibytes(process, "VmHWM")


async def of_a_huge_log(folder):
    async with hosted(folder) as host:
        yield "Peak memory of `/log file` after 25 huge hits", f"{await after_25_huge_hits(host):.0f} MiB", "", ""
