"""Where Discord and hosts differ from the simulator, played out on real processes."""

import asyncio
import sys
from urllib.parse import urlsplit

import pytest

from tests.audit import opened
from tests.hosting.host import until
from tests.hosting.stand_in import TOKEN


async def test_an_answer_that_landed_before_it_was_repeated_counts_and_is_followed_by_the_rest(host):
    stand_in, (_, session) = host.discord, await host.start()
    await host.create_party(session)
    await stand_in.type(session, "enemy add", name="Ogre", hp=30)
    await stand_in.type(session, "damage", target="Ogre", amount="1")
    await until(lambda: stand_in.follow_ups or stand_in.channel_posts)
    stand_in.follow_ups, stand_in.channel_posts, stand_in.loses_answers = [], [], 1
    assert "**Ogre** is hit" in await stand_in.type(session, "damage", target="Ogre", amount="7")
    await until(lambda: stand_in.follow_ups)
    await asyncio.sleep(0.2)
    (numbers,) = stand_in.follow_ups
    assert "HP 29 → 22" in numbers and not stand_in.channel_posts


async def test_a_use_from_the_panel_is_posted_to_the_channel_with_a_follow_up_as_the_fallback(host):
    stand_in, (_, session) = host.discord, await host.start()
    await host.create_party(session)
    await stand_in.type(session, "skill add", name="Ward", defense=1)
    await stand_in.type(session, "use")
    await stand_in.press(session, stand_in.buttons["Ward"], private=True)
    await until(lambda: stand_in.channel_posts)
    assert not stand_in.follow_ups
    stand_in.failing = {("POST", "channels"): 403}
    await stand_in.press(session, stand_in.buttons["Ward"], private=True)
    await until(lambda: stand_in.follow_ups)
    assert "has **Ward**" in stand_in.follow_ups[0] and len(stand_in.channel_posts) == 1


@pytest.mark.parametrize(("code", "cure"), [(4004, "DISCORD_TOKEN"), (4011, "SHARD_COUNT")])
async def test_a_final_close_of_the_gateway_gives_its_cause_and_exit_2(host, code, cure):
    host.discord.closes_with = code
    status, output = await host.refused()
    assert status == 2 and cure in output and TOKEN not in output


async def test_the_doctor_finds_an_application_that_no_command_can_reach(host):
    host.discord.application = {"interactions_endpoint_url": "https://example.invalid", "bot_require_code_grant": True}
    code, report = await host.run("doctor", DISCORD_TOKEN=TOKEN)
    assert (
        code == 1 and "Empty Interactions Endpoint URL" in report and "Code Grant" in report and "2 to mend" in report
    )


@pytest.mark.parametrize("trouble", ["read-only", "LATIN1", "can't create tables"])
async def test_the_doctor_finds_a_postgres_that_would_take_no_writes(host, postgres_url, trouble):
    url = urlsplit(postgres_url)
    name = url.path.strip("/")
    set_up, url, clean_up = {
        "read-only": (f"ALTER DATABASE {name} SET default_transaction_read_only = on", url, "SELECT 1"),
        "LATIN1": (
            f"CREATE DATABASE {name}_l ENCODING 'LATIN1' LOCALE 'C' TEMPLATE template0",
            url._replace(path=f"{name}_l"),
            f"DROP DATABASE {name}_l WITH (FORCE)",
        ),
        "can't create tables": (
            f"CREATE ROLE {name}; REVOKE CREATE ON SCHEMA public FROM PUBLIC; ALTER DATABASE {name} SET role = {name}",
            url,
            f"ALTER DATABASE {name} RESET role; DROP ROLE {name}",
        ),
    }[trouble]
    admin = await pytest.importorskip("asyncpg").connect(postgres_url)
    await admin.execute(set_up)
    try:
        code, report = await host.run("doctor", DISCORD_TOKEN=TOKEN, DATABASE_URL=url.geturl())
    finally:
        await admin.execute(clean_up)
        await admin.close()
    assert code == 1 and trouble in report and "1 to mend" in report


async def test_a_bot_for_postgres_is_made_outside_a_loop_from_a_url_for_libpq(host, postgres_url):
    program = (
        "import asyncio, sys, bot; made = bot.create_bot(sys.argv[1])\n"
        "async def main(): await made.db.open(); await made.close()\n"
        "asyncio.run(main())"
    )
    url = f"{postgres_url}?keepalives=1&keepalives_idle=30&gssencmode=disable"
    assert await host.run("-c", program, url, program=sys.executable) == (0, "")
    async with opened(postgres_url) as db:
        assert await db.fetch("SELECT 1 FROM migrations")
