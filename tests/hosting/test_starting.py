"""Which database a real process starts on, and when it holds back."""

import pytest

from tests.audit import opened
from tests.hosting.host import until
from tests.hosting.stand_in import TOKEN


async def database_with(path, *parties):
    async with opened(path) as db:
        for name in parties:
            await db.fetch("INSERT INTO parties (guild_id, name, version, campaign) VALUES (1, $1, 1, '')", name)
    return path


@pytest.fixture
def below(host):
    """A folder under the one that has the .env file."""
    (host.folder / ".env").touch()
    (host.folder / "below").mkdir()
    return host.folder / "below"


@pytest.mark.parametrize(("setting", "place"), [("", "data/fluxward.db"), ("~/flux/party.db", "home/flux/party.db")])
async def test_a_path_is_taken_from_the_env_file_or_from_home(host, below, setting, place):
    await host.start(cwd=below, DATABASE_PATH=setting, HOME=str(host.folder / "home"))
    assert (host.folder / place).exists() and not any(below.iterdir())
    assert f"The database is {host.folder / place}\n" in host.log


async def test_every_command_finds_the_database_that_has_the_parties(host, below, postgres_url):
    await database_with(host.database, "Skyfarers")
    await database_with(below / "data" / "fluxward.db")
    for command in (["doctor"], ["backup", "copy.db"], ["restore", "copy.db"]):
        assert str(host.database) in (await host.run(*command, cwd=below))[1]
    assert "Copied 1 parties" in (await host.run("move-to-postgres", cwd=below, DATABASE_URL=postgres_url))[1]


@pytest.mark.parametrize(("setting", "place"), [("data/f.db", "data/f.db"), ("~/f.db", "home/f.db")])
async def test_a_database_where_an_earlier_release_put_it_is_used_unless_both_have_parties(host, below, setting, place):
    settings = {"cwd": below, "DATABASE_PATH": setting, "HOME": str(host.folder / "home")}
    earlier = await database_with(below / setting, "Skyfarers")
    proper = await database_with(host.folder / place)
    assert f"Copied {earlier} " in (await host.run("backup", "copy.db", **settings))[1]

    await database_with(proper, "Others")
    code, output = await host.refused(**settings)
    assert code == 2 and str(earlier) in output and str(proper) in output


async def test_railway_needs_a_volume_that_the_database_is_on(host):
    railway = {"RAILWAY_ENVIRONMENT_NAME": "production", "RAILWAY_PROJECT_ID": "a-project"}
    for volume in ({}, {"RAILWAY_VOLUME_MOUNT_PATH": str(host.folder / "dat")}):
        code, output = await host.refused(**railway, **volume)
        assert code == 2 and "not on a volume" in output and not host.database.exists()
    await host.start(**railway, RAILWAY_VOLUME_MOUNT_PATH=str(host.folder / "data"))


async def test_a_crash_loop_does_not_use_up_the_days_logins(host):
    host.discord.logins |= {"remaining": 100, "reset_after": 20 * 3600 * 1000}
    process = await host.spawn(DISCORD_TOKEN=TOKEN)
    await until(lambda: "waits 720 s" in host.log or host.discord.seen["identify"])
    assert await host.stop(process) == 0 and not host.discord.seen["identify"]
