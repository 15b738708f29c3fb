"""The real process under the limits that the stand-in enforces: a global one, and each channel's."""

import asyncio
import time

from tests.bench.hosting import hosted


async def a_battle(host):
    stand_in, (_, session) = host.discord, await host.launch()
    stand_in.limits_calls = True
    await host.create_party(session)
    for command in ("party board", "battle start"):
        await stand_in.type(session, command)
    await asyncio.sleep(7)
    return stand_in, session


async def seconds_until(holds):
    start = time.monotonic()
    while not holds() and time.monotonic() < start + 120:
        await asyncio.sleep(0.02)
    return f"{time.monotonic() - start:.1f} s" if holds() else "never"


async def after_a_global_limit(host):
    stand_in, session = await a_battle(host)
    stand_in.limited_until = time.monotonic() + 65
    for _ in range(5):
        await stand_in.type(session, "damage", target="Kael", amount="1")
        await asyncio.sleep(13)
    true_again = await seconds_until(lambda: any("HP 999995/" in each for each in stand_in.edits))
    return [("The board is true again, after a global limit of 65 s ends", true_again)]


async def among_30_statuses(host):
    stand_in, session = await a_battle(host)
    for _ in range(30):
        await stand_in.type(session, "status")
    stand_in.edits.clear()
    await stand_in.type(session, "damage", target="Kael", amount="1")
    shown = await seconds_until(
        lambda: all(any(w in each for each in stand_in.edits) for w in ("HP 999999/", "** 999999/"))
    )
    await asyncio.sleep(90)
    stand_in.edits.clear()
    await stand_in.type(session, "damage", target="Kael", amount="1")
    await asyncio.sleep(15)
    return [
        ("The board and the round card after a hit, straight after 30 of `/status`", shown),
        ("Edits that one hit causes there", str(len(stand_in.edits))),
    ]


async def on_old_cards(host):
    host.discord.messages_aged = 86_400
    stand_in, session = await a_battle(host)
    await stand_in.type(session, "status")
    for _ in range(300):
        await stand_in.type(session, "damage", target="Kael", amount="1")
        await asyncio.sleep(2)
    return [
        (
            "429s in ten minutes of a hit every 2 s, on day-old cards",
            f"{stand_in.seen['429']} of {len(stand_in.edits)} edits",
        )
    ]


async def under_discords_limits(folder):
    async def run(measure):
        (folder / measure.__name__).mkdir()
        async with hosted(folder / measure.__name__) as host:
            return await measure(host)

    for rows in await asyncio.gather(*map(run, (after_a_global_limit, among_30_statuses, on_old_cards))):
        for row in rows:
            yield *row, "", ""
