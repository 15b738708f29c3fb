"""What one party at the limits does to another: how long it holds the event loop, and how long a hit waits."""

import asyncio
import json
import sys
import time
from statistics import median, quantiles

from tests.bench.hosting import hosted, lengthen_the_journal

WORST, OTHER = 50, 51
HEROES = [f"Hero {number}" for number in range(50)]
RULES = (
    "fatigue.day_hours = 1\nfatigue.exhausted_at = 100\nwounds.categories = {"
    + ", ".join(f"c{row} = {json.dumps([f'attribute {row} {column}' for column in range(20)])}" for row in range(20))
    + "}"
)
ROSTER = "\n".join(["name,hp,affinity,focus", *(f"{name},1000000,Wava,50" for name in HEROES)])
MEBIBYTE = 2**20 - 100
UPLOADS = {
    "objects.json": '{"format":1,"characters":[' + "{}," * (MEBIBYTE // 3) + "{}]}",
    "lists.json": '{"format":1,"x":[' + ("[" + "[]," * 999 + "0],") * (MEBIBYTE // 3001) + "0]}",
    "faces.json": '{"format":1,"x":[' + ("[" + '{"a":[0]},  ' * 999 + "0],") * (MEBIBYTE // 11992) + "0]}",
    "blank.csv": "name,hp\n" + ",\n" * (MEBIBYTE // 2),
    "wide.csv": ("a," * 255 + "\n") * (MEBIBYTE // 511),
}

# The bot, with a task that notes each time the event loop wakes it late.
WITH_A_TICKER = """
import asyncio, runpy, time
import discord

async def tick():
    with open("holds", "w", buffering=1) as holds:
        while True:
            start = time.time()
            await asyncio.sleep(0.002)
            if time.time() - start > 0.01:
                print(start + 0.002, time.time() - start - 0.002, file=holds)

async def connect(self, connect=discord.AutoShardedClient.connect):
    self.ticker = asyncio.create_task(tick())
    await connect(self)

discord.AutoShardedClient.connect = connect
runpy.run_module("bot", run_name="__main__")
"""


def its_worst():
    """Commands with their options, and the labels of buttons with None."""
    yield "party import", {"file": ("roster.csv", ROSTER.encode())}
    yield "party rules", {"file": ("rules.toml", RULES.encode())}
    yield "damage", {"target": "party", "amount": "900000"}
    yield "time pass", {"duration": "365 days"}
    yield "Safe camps", None
    for name in HEROES:
        yield "fatigue", {"target": name, "food": False}
        yield "time pass", {"duration": "1 min"}
    yield "time pass", {"duration": "365 days"}
    yield "rest", {"nights": 30, "inn": True}
    yield "enemy add", {"name": "Goblin", "hp": 1_000_000, "count": 100}
    yield "battle start", {}
    yield from [("damage", {"target": "enemies", "amount": "1000d1000kh1"})] * 5
    yield "damage", {"target": ", ".join(f"gobl {number}" for number in range(1, 101)), "amount": "1"}
    yield from (("party import", {"file": (name, text.encode())}) for name, text in UPLOADS.items())
    yield from (("log", options) for options in ({}, {"file": True}, {"chart": True}))
    for number in range(20):
        yield "condition add", {"target": "party, enemies", "name": f"Hex {number}", "damage": "20d6", "heal": "20d6"}
    yield "attack", {"target": "party", "by": "enemies", "dice": "20d6"}
    yield from [("battle next", {})] * 3
    yield "correct", {"amount": "19d6"}
    yield from ((command, {}) for command in ("undo", "status", "recap", "log", "enemy list", "party board"))
    yield "party export", {}


async def under_the_worst(host):
    stand_in, (_, session) = host.discord, await host.start("-c", WITH_A_TICKER, program=sys.executable)
    await stand_in.type(session, "party create", channel=WORST, name="Worst")
    await host.create_party(session, OTHER)
    began, hits = time.time(), []

    async def hit():
        while True:
            interaction = stand_in.interaction("damage", channel=OTHER, target="Kael", amount="1")
            hits.append((time.perf_counter(), stand_in.first_tries[interaction["id"]]))
            await session.dispatch("INTERACTION_CREATE", interaction)
            await asyncio.sleep(0.05)

    async def do(command, options):
        interaction = stand_in.interaction(command, channel=WORST, **options)
        await session.dispatch("INTERACTION_CREATE", interaction)
        expired = stand_in.seen["expired"]
        while not (stand_in.answers[interaction["id"]].done() or stand_in.seen["expired"] > expired):
            await asyncio.sleep(0.01)
        await asyncio.sleep(0.05)

    hitting = asyncio.create_task(hit())
    for command, options in its_worst():
        if options is None:
            await stand_in.press(session, stand_in.buttons[command], WORST, private=True)
        else:
            await do(command, options)
    await do("party import", {"file": ("party.json", stand_in.uploads[-1])})
    hitting.cancel()
    noted = (map(float, line.split()) for line in (host.folder / "holds").read_text().splitlines())
    waits = [await tried - sent for sent, tried in hits]
    return 1000 * max(seconds for at, seconds in noted if at >= began), 1000 * quantiles(waits, n=100)[-1]


async def while_another_does_its_worst(folder):
    """One pause of the machine decides a maximum, so there are five runs, and the table has their range."""
    runs = []
    for number in range(5):
        (folder / str(number)).mkdir()
        async with hosted(folder / str(number)) as host:
            runs.append(await under_the_worst(host))
    names = ("Longest hold on the event loop", "p99 of a hit in another party meanwhile")
    for name, figures in zip(names, zip(*runs, strict=True), strict=True):
        yield name, f"{median(figures):,.0f} ms ({min(figures):,.0f} to {max(figures):,.0f})", "", ""


async def in_a_long_journal(host):
    stand_in, (process, session) = host.discord, await host.launch()
    await host.create_party(session)
    for _ in range(2):
        await stand_in.type(session, "damage", target="Kael", amount="2d6")
    # A first recap starts from an empty party, and so has less to work out.
    await stand_in.type(session, "recap")
    await host.stop(process)
    lengthen_the_journal(host.database, 100_000)
    _, session = await host.launch()
    seconds = []
    for command, options, words in (("recap", {}, "📰"), ("undo", {"entry": 3}, "🚫")):
        start = time.perf_counter()
        assert words in await stand_in.type(session, command, **options)
        seconds.append(time.perf_counter() - start)
    return seconds


async def at_100_000_entries(folder):
    async with hosted(folder) as host:
        recap, undo = await in_a_long_journal(host)
    yield "`/recap` at 100,000 entries", f"{recap:.2f} s", "", ""
    yield "A refused old `/undo` at 100,000 entries", f"{undo:.2f} s", "", ""
