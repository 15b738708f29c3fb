"""Resident memory of the real process, against the stand-in, because simcord keeps every message it sees."""

import asyncio
import re
import sys
from pathlib import Path

from tests.hosting.host import Host

ACTIONS, CHANNELS = 100_000, range(100, 200)
IDLE_BOT = """
import discord, os
from discord.ext import commands
commands.AutoShardedBot("!", intents=discord.Intents(guilds=True)).run(os.environ["DISCORD_TOKEN"])
"""


def mebibytes(process):
    return int(re.search(r"VmRSS:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())[1]) / 1024


async def against_an_idle_bot(folder):
    async with Host.open(folder) as host:
        idle, _ = await host.start("-c", IDLE_BOT, program=sys.executable)
        process, session = await host.start()
        for channel in CHANNELS:
            await host.found_party(session, channel)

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
