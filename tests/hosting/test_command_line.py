import pytest

from tests.audit import hits_in, opened
from tests.hosting.host import FLUXWARD
from tests.hosting.stand_in import TOKEN


@pytest.mark.parametrize(
    ("arguments", "settings", "code", "words"),
    [
        ([], {}, 2, ["DISCORD_TOKEN is not set", "Reset Token", "fluxward demo"]),
        ([], {"DISCORD_TOKEN": "a-wrong-token"}, 2, ["Discord rejected DISCORD_TOKEN"]),
        ([], {"DISCORD_TOKEN": TOKEN, "DYNO": "worker.1"}, 2, ["wiped at least once a day", "DATABASE_URL"]),
        ([], {"DISCORD_TOKEN": TOKEN, "SHARD_IDS": "0"}, 2, ["SHARD_COUNT"]),
        ([], {"DISCORD_TOKEN": TOKEN, "DATABASE_PATH": "stderr/x.db"}, 1, ["The database can't be used"]),
        (["doctor"], {}, 1, ["Fluxward 2.0.0", "PROBLEM  DISCORD_TOKEN is not set", "Reset Token"]),
        (["doctor"], {"DISCORD_TOKEN": "a-wrong-token"}, 1, ["Discord rejected"]),
        (["backup", "copy.db"], {}, 2, ["There is no database"]),
    ],
)
async def test_a_mistake_in_the_set_up_gets_a_plain_explanation(host, arguments, settings, code, words):
    exit_code, output = await host.run(*arguments, **settings)
    assert exit_code == code and all(each in output for each in words)
    assert "Traceback" not in output and "-token" not in output


async def test_the_version_is_stated(host):
    assert await host.run("--version", program=FLUXWARD) == (0, "Fluxward 2.0.0\n")


async def test_a_backup_of_the_running_bot_restores_to_that_moment(host):
    process, session = await host.start()
    await host.create_party(session)
    await host.discord.type(session, "damage", target="Kael", amount="7", note="before")
    assert (await host.run("backup", "copy.db"))[0] == 0
    await host.discord.type(session, "damage", target="Kael", amount="7", note="after")
    assert "never overwrites" in (await host.run("backup", "copy.db"))[1]
    await host.stop(process)

    assert (await host.run("restore", "copy.db"))[0] == 0
    _, session = await host.start()
    assert "HP 999993/" in await host.discord.type(session, "status")


async def test_moving_to_postgres_keeps_every_party_and_its_log(host, postgres_url):
    process, session = await host.start()
    await host.create_party(session)
    await host.discord.type(session, "damage", target="Kael", amount="7", note="on SQLite")
    await host.stop(process)
    assert "Copied 1 parties and 3 log entries" in (await host.run("move-to-postgres", DATABASE_URL=postgres_url))[1]
    assert "already holds parties" in (await host.run("move-to-postgres", DATABASE_URL=postgres_url))[1]

    _, session = await host.start(DATABASE_URL=postgres_url, DYNO="worker.1")
    await host.create_party(session, channel=51)
    async with opened(postgres_url) as db:
        assert await hits_in(db) == ["on SQLite"]
    assert "HP 999993 → 1000000" in await host.discord.type(session, "undo")
