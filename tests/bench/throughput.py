"""Durable actions a second through the service and the store, with no simulator."""

import asyncio
import itertools
import time
from statistics import median, quantiles
from unittest import mock

from bot.actions.damage import Damage
from bot.actions.sheets import CreateCharacter
from bot.app import system_roll
from bot.parsing.sheets import sheet
from bot.service.admin import places
from bot.service.load.loading import Request
from bot.service.run.runner import Runner
from bot.store import batches
from tests.audit import opened

PARTIES, AT_ONCE, ROUNDS, ACTIONS = 1_000, 32, 5, 2_000
_ids = itertools.count(1)


def request(party):
    return Request(now=1, user=1, key=next(_ids), guild=party, places=(party,))


def nothing(outcome):
    return None


async def found(runner, party):
    await places.create_party(runner, request(party), "Skyfarers")
    for name in ("Kael", "Mira", "Oren", "Sefa", "Ulric"):
        action = CreateCharacter(sheet(name=name, hp=10**6, fhp=5, defense=2, affinity="Fenil"))
        await runner.run(request(party), CreateCharacter, lambda _, action=action: action, nothing)


def hit(find):
    return Damage(find.targets("Kael"), "2d6+3")


async def timed(action):
    """The rate, and the 99th percentile of the wait, with several callers at once."""
    parties, waits = iter([number % PARTIES + 1 for number in range(ACTIONS)]), []

    async def caller():
        for party in parties:
            start = time.perf_counter()
            await action(party)
            waits.append(time.perf_counter() - start)

    start = time.perf_counter()
    await asyncio.gather(*(caller() for _ in range(AT_ONCE)))
    return ACTIONS / (time.perf_counter() - start), quantiles(waits, n=100)[-1] * 1000


async def statements_of(action, db):
    """The SQL of one action, as it reaches SQLite."""
    with mock.patch.object(batches, "run", wraps=batches.run) as rows:
        await action(1)
    return [(call.args[1].replace("$", "?"), call.args[2]) for call in rows.call_args_list]


async def against_bare_transactions(folder):
    async with opened(folder / "fluxward.db") as db:
        runner = Runner(db, system_roll)
        for party in range(1, PARTIES + 1):
            await found(runner, party)

        async def act(party):
            await runner.run(request(party), Damage, hit, nothing)

        load, update, insert = await statements_of(act, db)
        await db.fetch("VACUUM INTO $1", str(folder / "bare.db"))
        async with opened(folder / "bare.db") as copy:
            run, turn = copy._connection.execute_fetchall, asyncio.Lock()

            async def bare(party):
                id = next(_ids)
                async with turn:
                    await run("SELECT party_id FROM links WHERE channel_id = ?", (party,))
                    ((_, _, version, *_),) = await run(load[0], (id, party))
                    await run("BEGIN IMMEDIATE")
                    assert await run(update[0], (party, version, *update[1][2:]))
                    await run(insert[0], (party, id, id, *insert[1][3:]))
                    await run("COMMIT")

            rounds = [(*await timed(act), *await timed(bare)) for _ in range(ROUNDS)]
    rate, p99, bare_rate, bare_p99 = map(median, zip(*rounds, strict=True))
    yield (
        f"Durable actions a second with {AT_ONCE} callers, against bare transactions",
        f"{rate:,.0f} (p99 {p99:.0f} ms)",
        f"{bare_rate:,.0f} (p99 {bare_p99:.0f} ms)",
        f"{rate / bare_rate:.2f} of the rate",
    )
