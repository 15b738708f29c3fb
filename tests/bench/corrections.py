"""The CPU of the longest correction, through the service and the store, with its messages drawn."""

import time
from statistics import median

from bot.actions.damage import Damage
from bot.actions.revisions import Correct
from bot.app import system_roll
from bot.service.revise import previews
from bot.service.run.runner import Runner
from bot.ui import replies
from tests.audit import opened
from tests.bench.throughput import found, hit, nothing, request

FIRST_HIT = 7


async def timed(runner, party, build):
    start = time.process_time()
    outcome, _ = await runner.run(request(party), Correct, build, lambda done: (done, replies.reply(done)))
    return outcome, (time.process_time() - start) * 1000


async def of_200_entries(folder):
    """Each later hit is on the same character, and so comes out differently."""
    times = []
    async with opened(folder / "fluxward.db") as db:
        runner = Runner(db, system_roll)
        for party in range(1, 10):
            await found(runner, party)
            for _ in range(201):
                await runner.run(request(party), Damage, hit, nothing)
            asked, preview = await timed(runner, party, lambda _: Correct(entry=FIRST_HIT, amount="20"))
            done, rest = await timed(
                runner, party, lambda find, id=asked.question.id: previews.confirmation(find.loaded, id)
            )
            assert len(done.entry.steps[-1].altered) == 200
            times.append((preview, rest))
    for name, each in zip(("preview", "confirmation"), zip(*times, strict=True), strict=True):
        yield f"CPU of a correction that plays 200 entries again: its {name}", f"{median(each):.0f} ms", "", ""
