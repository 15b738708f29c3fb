"""The real process, over real HTTP and a real websocket."""

import asyncio
import json
import random
import re
import sqlite3
import time
from collections import Counter
from contextlib import closing

import discord

from tests.audit import hits_in, opened
from tests.hosting.host import FLUXWARD, until
from tests.hosting.stand_in import TOKEN

CHANNELS = (50, 51, 52)
DARTS = 100_000
NEW_SKILLS = {
    "Drain": {"damage": "1d4+CON", "heal": "2 HP", "targets": "2 enemies"},
    "Venom": {"damage": "1d4", "save": "CON 11", "condition": "Sick", "checks": -1, "lasts": "save ends"},
    "Fang": {"damage": "2", "on_hit": "Venom"},
    "Flurry": {"then": "Jab, Fang, Jab"},
    "Bless": {"bonus": "+1d4", "lasts": "1 round", "targets": "1 ally"},
}
SKILLS = ("Jab", "Dart", "Drain", "Fang", "Flurry", "Bless")


def hits(discord, count, label):
    notes = (f"{label}-{number}" for number in range(count))
    return {
        note: discord.interaction(
            "damage", channel=random.Random(note).choice(CHANNELS), target="Kael", amount="1d6", note=note
        )
        for note in notes
    }


def confirmed(discord, sent):
    answers = {note: discord.answers[interaction["id"]] for note, interaction in sent.items()}
    return {
        note
        for note, answer in answers.items()
        if answer.done() and re.search("takes|is corrected|has .*Bless", answer.result())
    }


async def saved(location):
    async with opened(location) as db:
        return Counter(await hits_in(db))


async def test_login_sync_a_command_a_reconnect_and_shutdown(host):
    (host.folder / ".env").write_text(f"DISCORD_TOKEN={TOKEN}\r\n", encoding="utf-8-sig")
    process, session = await host.spawn(program=FLUXWARD), await host.session()
    invite = (await process.stdout.readline()).decode()
    assert "client_id=11" in invite and "permissions=2252074691709952" in invite
    assert host.discord.intents == discord.Intents(guilds=True).value
    await host.create_party(session)

    await session.ask_to_reconnect()
    assert "takes 7 DMG" in await host.discord.type(await host.session(), "damage", target="Kael", amount="7")
    assert await host.stop(process) == 0
    assert host.discord.seen.items() >= {"identify": 1, "resume": 1, "sync": 1, "close 1000": 1}.items()

    process, session = await host.start()
    assert "999993" in await host.discord.type(session, "status")
    await host.stop(process)
    assert host.discord.seen["sync"] == 1

    host.discord.commands[0]["description"] = "As an older version put it"
    await host.stop((await host.start())[0])
    assert host.discord.seen["sync"] == 2
    assert TOKEN not in host.log and "Traceback" not in host.log and "Fluxward 2.0.0 is starting" in host.log


def corrections(discord, count, label):
    """Each gives the latest hit an amount that no other has, and so is never refused as no change."""
    amounts = {
        f"fix {label}-{number}": f"{label * count + number}*0+{number} # fix {label}-{number}"
        for number in range(count)
    }
    return {
        note: discord.interaction("correct", channel=CHANNELS[0], amount=amount) for note, amount in amounts.items()
    }


def uses(discord, count):
    """Each kind of skill and an item, by turns. A use has no note, so it is known by its interaction's id."""
    made = (
        discord.interaction("use", channel=CHANNELS[-1], name=SKILLS[number % len(SKILLS)], target="Kael")
        for number in range(count)
    )
    return {f"use {each['id']}": each for each in made}


async def uses_in(location):
    """Each use that was saved, once the Darts that are left have been shown to agree."""
    async with opened(location) as db:
        rows = await db.fetch("""SELECT interaction_id, entry FROM journal WHERE entry LIKE '%"action":"use"%'""")
        ((document,),) = await db.fetch("SELECT campaign FROM parties ORDER BY id DESC LIMIT 1")
    darts = json.loads(document)["party"]["characters"][0]["items"][-1]["count"]
    assert darts == DARTS - sum(json.loads(entry)["action"]["name"] == "Dart" for _, entry in rows)
    return [f"use {id}" for id, _ in rows]


async def let_the_deadline_pass(location):
    async with opened(location) as db:
        for party, document in await db.fetch("SELECT id, campaign FROM parties"):
            campaign = json.loads(document)
            campaign["waits_began"] = dict.fromkeys(campaign.get("waits_began", ()), int(time.time()) - 3600)
            await db.fetch("UPDATE parties SET remind_at = 1, campaign = $2 WHERE id = $1", party, json.dumps(campaign))


async def actions_in(location):
    async with opened(location) as db:
        return [
            json.loads(entry)["action"] | {"party": party}
            for party, entry in await db.fetch("SELECT party_id, entry FROM journal")
        ]


async def test_no_confirmed_action_is_lost_or_doubled_by_kill_9(host, pytestconfig):
    discord, chance, promised, unanswered, interrupted = host.discord, random.Random(9), set(), {}, 0
    discord.limits_calls = False
    for round in range(pytestconfig.getoption("kills")):
        process, session = await host.start()
        for channel in CHANNELS if round == 0 else ():
            await host.create_party(session, channel)
            await discord.type(session, "party settings", channel=channel, deadline=1)
            await discord.type(session, "battle start", channel=channel)
        if round == 0:
            await discord.type(session, "skill add", channel=CHANNELS[-1], name="Jab", damage="1d4")
            await discord.type(session, "item add", channel=CHANNELS[-1], name="Dart", count=DARTS, damage="1d4")
            for name, parts in NEW_SKILLS.items():
                assert "new skill" in await discord.type(session, "skill add", channel=CHANNELS[-1], name=name, **parts)
        fresh = list((hits(discord, 42, round) | uses(discord, 12) | corrections(discord, 6, round)).items())
        fresh += [(f"round {round}-{each}", discord.interaction("battle next", channel=each)) for each in CHANNELS]
        chance.shuffle(fresh)
        sent = unanswered | dict(fresh)
        # Any action wakes the scheduler, whose orders then race the rest.
        await discord.type(session, "roll", dice="1")
        await asyncio.sleep(chance.random() / 20)
        for interaction in sent.values():
            await session.dispatch("INTERACTION_CREATE", interaction)
        await discord.answer_to(chance.choice(fresh[:40])[1])
        await asyncio.sleep(chance.random() / 200)
        process.kill()
        await process.wait()

        promised |= confirmed(discord, sent)
        unanswered = {note: each for note, each in fresh if not discord.answers[each["id"]].done()}
        interrupted += bool(unanswered)
        actions = await actions_in(host.database)
        once_each = await saved(host.database)
        once_each.update(await uses_in(host.database))
        once_each.update(each["note"] for each in actions if each["action"] == "correct")
        once_each.update((each["party"], *each["waits"]) for each in actions if each["action"] == "follow_orders")
        assert promised <= once_each.keys() and set(once_each.values()) == {1}
        await let_the_deadline_pass(host.database)
    kinds = Counter(each["action"] for each in actions)
    assert interrupted and kinds["correct"] and kinds["use"] and kinds["follow_orders"]
    print(f"{len(promised)} actions confirmed, {interrupted} kills with work in hand, saved: {dict(kinds)}")


async def test_sigterm_finishes_the_work_in_hand(host):
    process, session = await host.start()
    for channel in CHANNELS:
        await host.create_party(session, channel)
    sent = hits(host.discord, 100, "hit")
    for interaction in sent.values():
        await session.dispatch("INTERACTION_CREATE", interaction)
    await host.discord.answer_to(sent["hit-0"])
    assert await host.stop(process) == 0
    assert await saved(host.database) == Counter(confirmed(host.discord, sent))
    assert "Traceback" not in host.log


async def test_work_held_up_for_over_three_seconds_is_deferred_and_then_done(host):
    _, session = await host.start()
    await host.create_party(session)
    with closing(sqlite3.connect(host.database)) as other:
        other.execute("BEGIN IMMEDIATE")
        first, second = (
            asyncio.create_task(host.discord.type(session, "damage", target="Kael", amount="1", note=note))
            for note in "ab"
        )
        assert "nothing changed" in await first
    assert "takes 1 DMG" in await second
    assert (host.discord.seen["callback 5"], await saved(host.database)) == (2, {"b": 1})


async def test_sigterm_ends_the_bot_even_while_the_database_is_locked(host):
    process, session = await host.start()
    await host.create_party(session)
    with closing(sqlite3.connect(host.database)) as other:
        other.execute("BEGIN IMMEDIATE")
        for interaction in hits(host.discord, 9, "hit").values():
            await session.dispatch("INTERACTION_CREATE", interaction)
        await asyncio.sleep(0.2)
        assert await host.stop(process) == 0
    assert await saved(host.database) == {}


async def test_two_processes_share_postgres_and_do_each_thing_once(host, postgres_url):
    discord = host.discord
    # A busy machine must not make any of the burst expire.
    discord.seconds_to_acknowledge, discord.limits_calls = 60, False
    started = await asyncio.gather(*(host.start(DATABASE_URL=postgres_url) for _ in range(2)))
    sessions = [session for _, session in started]
    assert discord.seen["sync"] == 1
    for channel in CHANNELS:
        await host.create_party(sessions[0], channel)
    sent = hits(discord, 150, "hit")
    for number, interaction in enumerate(sent.values()):
        for session in ([sessions[0]], [sessions[1]], sessions)[number % 3]:
            await session.dispatch("INTERACTION_CREATE", interaction)
    for interaction in sent.values():
        await discord.answer_to(interaction)
    assert await saved(postgres_url) == Counter(sent.keys())

    await discord.type(sessions[0], "party settings", remind_after=1)
    await discord.type(sessions[1], "battle start")
    await asyncio.gather(*(host.stop(process) for process, _ in started))
    async with opened(postgres_url) as db:
        ((due,),) = await db.fetch("SELECT remind_at FROM parties WHERE remind_at IS NOT NULL")
        await db.fetch("UPDATE parties SET remind_at = 1, campaign = REPLACE(campaign, $1, '1')", str(due - 3600))
    # Where the other process was first to say "counted once", a receipt has gone to the channel.
    discord.channel_posts.clear()
    shards = [{"SHARD_COUNT": "2", "SHARD_IDS": id} for id in "001"]
    started = await asyncio.gather(*(host.start(DATABASE_URL=postgres_url, **shard) for shard in shards))
    assert sorted(session.shard for _, session in started) == [[0, 2], [0, 2], [1, 2]]
    await until(lambda: discord.channel_posts)
    await asyncio.sleep(1)
    assert len(discord.channel_posts) == 1 and "finish this round" in discord.channel_posts[0]
    assert "Traceback" not in host.log
