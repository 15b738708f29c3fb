"""The CPU that a command costs through simcord. Its wall time jumps while it waits, so that is no measure."""

import shutil
import time
from statistics import median

import aiosqlite
import discord
from discord.ext import commands

from tests.bench.hosting import copy_rows, lengthen_the_journal
from tests.harness import World, simulated

ROUNDS, REPEATS = 9, 150
PARTIES, ENTRIES = 10_000, 100_000
HIT = {"target": "Kael", "amount": "2d6+3"}


async def milliseconds(call):
    start = time.process_time()
    for _ in range(REPEATS):
        result = await call()
        assert isinstance(result, list) or "🚫" not in result.response.content
    return (time.process_time() - start) / REPEATS * 1000


def compared(name, ours, baseline):
    ratio = median(one / other for one, other in zip(ours, baseline, strict=True))
    return name, f"{median(ours):.2f} ms", f"{median(baseline):.2f} ms", f"{ratio:.2f}×"


async def party_of_five(world):
    await world.gm("party create", name="Skyfarers")
    for name in ("Kael", "Mira", "Oren", "Sefa", "Ulric"):
        await world.person(name)("character create", name=name, hp=10**6, fhp=5, defense=2, affinity="Fenil")


async def bare_command(path):
    bot = commands.AutoShardedBot(commands.when_mentioned, intents=discord.Intents(guilds=True))
    async with aiosqlite.connect(path) as db:
        await db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE hits (a, b)")

        @bot.tree.command()
        async def damage(interaction, target: str, amount: str):
            await db.execute("INSERT INTO hits VALUES (?, ?)", (target, amount))
            await db.commit()
            await interaction.response.send_message(f"{target} takes {amount}")

        bot.setup_hook = bot.tree.sync
        async with simulated(bot, shard_count=1) as env:
            guild = env.create_guild()
            channel, gm = guild.create_text_channel("table"), guild.add_member(env.create_user("gm"))
            return await milliseconds(lambda: gm.slash(channel, "damage", **HIT))


async def against_a_bare_command(folder):
    ours, bare = [], []
    for round in range(ROUNDS):
        bare.append(await bare_command(folder / f"bare-{round}.db"))
        async with World.open(folder / f"{round}.db") as world:
            await party_of_five(world)
            ours.append(await milliseconds(lambda: world.gm.actor.slash(world.channel, "damage", **HIT)))
            calls = len((await world.gm("damage", **HIT)).calls)
    yield compared("CPU of `/damage`, against a bare command with one insert", ours, bare)
    yield "Discord calls for a plain receipt", str(calls), "", ""


def fill(path):
    """Copies the party ten thousand times over, and its latest hit a hundred thousand."""
    copy_rows(path, "parties", "id = 1", 2, PARTIES, id="n", guild_id="n")
    copy_rows(path, "members", "party_id = 1", 2, PARTIES, party_id="n", user_id="n * 100 + id")
    copy_rows(path, "links", "party_id = 1", 2, PARTIES, party_id="n", channel_id="n")
    lengthen_the_journal(path, ENTRIES)


async def each_command(path, *, filled):
    async with World.open(path) as world:
        await party_of_five(world)
        await world.gm("damage", **HIT)
        if filled:
            fill(path)
        gm, here = world.gm.actor, world.channel
        return {
            "`/damage`": await milliseconds(lambda: gm.slash(here, "damage", **HIT)),
            "`/status`": await milliseconds(lambda: gm.slash(here, "status")),
            "`/log`": await milliseconds(lambda: gm.slash(here, "log")),
            "`/undo`": await milliseconds(lambda: gm.slash(here, "undo")),
            "autocomplete": await milliseconds(lambda: gm.autocomplete(here, "damage", "target", "k")),
        }


async def against_a_new_database(folder):
    large, new = [], []
    for _ in range(ROUNDS):
        new.append(await each_command(folder / "round" / "new.db", filled=False))
        large.append(await each_command(folder / "round" / "large.db", filled=True))
        shutil.rmtree(folder / "round")
    for name in new[0]:
        times = ([round[name] for round in rounds] for rounds in (large, new))
        yield compared(f"CPU of {name} on a large database, against a new one", *times)


async def against_remembering_nothing(folder):
    async def a_hit(path, remembered):
        async with World.open(path) as world:
            await party_of_five(world)
            for number in range(remembered):
                await world.gm("enemy add", name=f"Kind {number}x", hp=9, attack="1d6+2 Ivris")
                await world.gm("condition add", target="enemies", name=f"Hex {number}", damage="1d4")
                await world.gm("enemy remove", target="enemies")
        async with World.open(folder / "spare.db") as world:
            await world.open_frozen(path, {})
            await world.bot.db.fetch("UPDATE members SET user_id = $1 WHERE id = 1", world.gm.id)
            return await milliseconds(lambda: world.gm.actor.slash(world.channel, "damage", **HIT))

    rounds = [[await a_hit(folder / f"{round}-{count}.db", count) for count in (200, 0)] for round in range(5)]
    yield compared("CPU of `/damage` with 400 things remembered, against none", *zip(*rounds, strict=True))


async def against_having_no_skills(folder):
    async def a_hit(path, count):
        async with World.open(path) as world:
            await party_of_five(world)
            for number in range(count):
                effects = {"damage": "1d8+2 Wava", "save": "DEX 14", "round_damage": "1d4", "lasts": "2 rounds"}
                await world.gm("skill add", name=f"Skill {number}", cost="2 Wava", owner="party", **effects)
                await world.gm("item add", name=f"Item {number}", count=3, heal="2d4", owner="party")
        async with World.open(folder / "spare.db") as world:
            await world.open_frozen(path, {})
            await world.bot.db.fetch("UPDATE members SET user_id = $1 WHERE id = 1", world.gm.id)
            return await milliseconds(lambda: world.gm.actor.slash(world.channel, "damage", **HIT))

    rounds = [[await a_hit(folder / f"{round}-{count}.db", count) for count in (20, 0)] for round in range(ROUNDS)]
    yield compared(
        "CPU of `/damage` where five have 20 skills and 20 items each, against none", *zip(*rounds, strict=True)
    )
