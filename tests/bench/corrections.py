"""What the longest and the largest corrections cost."""

import asyncio
import time
from statistics import median

from bot.actions.damage import Damage
from bot.actions.revisions import Correct
from bot.app import system_roll
from bot.service.revise import previews
from bot.service.run.runner import Runner
from bot.ui import replies
from tests.audit import opened
from tests.bench.hosting import hosted, mebibytes
from tests.bench.stalls import OTHER, ROSTER, WORST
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


async def in_a_huge_battle(host, rounds):
    """Returns the answer to a correction before so many rounds, its seconds, the longest other wait, and the MiB."""
    stand_in, (process, session) = host.discord, await host.launch()

    def do(command, **options):
        return stand_in.type(session, command, channel=WORST, **options)

    async def correct():
        interaction = stand_in.interaction("correct", channel=WORST, entry=25, amount="2")
        await session.dispatch("INTERACTION_CREATE", interaction)
        answer = await stand_in.answer_to(interaction)
        if not (confirm := stand_in.buttons.get("Confirm")):
            return answer
        return await stand_in.press(session, confirm, channel=WORST)

    await do("party create", name="Worst")
    await do("party import", file=("roster.csv", ROSTER.encode()))
    await do("enemy add", name="Goblin", hp=1_000_000, count=100)
    await do("battle start")
    for number in range(20):
        await do("condition add", target="party, enemies", name=f"Hex {number}", damage="20d6")
    for _ in range(2):
        await do("damage", target="party, enemies", amount="1")
    for _ in range(rounds):
        await do("battle next")
    await host.create_party(session, OTHER)
    await host.stop(process)
    process, session = await host.launch()
    await do("enemy list")
    await asyncio.sleep(5)
    before, waits, start = mebibytes(process), [], time.perf_counter()
    correcting = asyncio.create_task(correct())
    while not correcting.done():
        sent = time.perf_counter()
        await stand_in.type(session, "damage", channel=OTHER, target="Kael", amount="1")
        waits.append(time.perf_counter() - sent)
        await asyncio.sleep(0.02)
    return correcting.result(), time.perf_counter() - start, max(waits), mebibytes(process, "VmHWM") - before


async def at_the_limit_of_size(folder):
    for name, rounds, words in (
        ("just under the limit, confirmed", 1, "is corrected"),
        ("past the limit", 60, "which is the limit"),
    ):
        (folder / str(rounds)).mkdir()
        async with hosted(folder / str(rounds)) as host:
            answer, seconds, wait, grown = await in_a_huge_battle(host, rounds)
        assert words in answer, answer
        figures = f"{seconds:.1f} s; another party waits {wait * 1000:.0f} ms; {grown:.0f} MiB more"
        yield f"A correction {name}", figures, "", ""
