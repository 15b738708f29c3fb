"""Moving, restoring, upgrading and erasing a SQLite database, with real processes."""

import os
import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest
from discord.utils import snowflake_time

from tests.audit import opened
from tests.hosting.gateway import GM, GUILD
from tests.hosting.host import until

FORMATS = Path(__file__).parents[1] / "formats"
DAY = 24 * 3600


def frozen(number, place):
    place.parent.mkdir(parents=True, exist_ok=True)
    return Path(shutil.copyfile(FORMATS / str(number) / "fluxward.db", place))


def contents(folder):
    """The -shm is SQLite's scratch space, which any reader writes to."""
    return {each.name: each.read_bytes() for each in folder.iterdir() if not each.name.endswith("-shm")}


def modes(*paths):
    return {path.stat().st_mode & 0o777 for path in paths}


def query(path, sql):
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        return db.execute(sql).fetchall()


async def crash(process):
    process.kill()
    await process.wait()


async def test_a_move_waits_for_the_bot_to_stop_and_postgres_waits_for_the_move(host, postgres_url):
    process, session = await host.start()
    await host.create_party(session)
    assert "the bot is running" in (await host.refused("move-to-postgres", DATABASE_URL=postgres_url))[1]
    await host.discord.type(session, "damage", target="Kael", amount="7")
    await crash(process)

    code, output = await host.refused(DATABASE_URL=postgres_url)
    assert code == 2 and "move-to-postgres" in output

    before = contents(host.database.parent)
    assert "1 parties and 3 log entries" in (await host.run("move-to-postgres", DATABASE_URL=postgres_url))[1]
    assert contents(host.database.parent) == before

    async with opened(postgres_url) as db:
        await db.fetch("DELETE FROM parties")
    await host.start(DATABASE_URL=postgres_url)


@pytest.mark.parametrize("number", [1, 2])
async def test_a_move_leaves_an_older_format_alone_and_brings_all_of_it(host, postgres_url, number):
    frozen(number, host.database)
    before = contents(host.database.parent)
    assert (await host.run("move-to-postgres", DATABASE_URL=postgres_url))[0] == 0
    assert contents(host.database.parent) == before

    steps = "SELECT party_id, seq, CAST({} AS TEXT) FROM journal ORDER BY 1, 2"
    entries = query(host.database, steps.format("json_extract(entry, '$.steps')"))
    ((channel,), *_) = query(host.database, "SELECT channel_id FROM links")
    async with opened(postgres_url) as db:
        assert list(map(tuple, await db.fetch(steps.format("entry::json -> 'steps'")))) == entries
        await db.fetch("UPDATE parties SET guild_id = $1", GUILD)
        await db.fetch("UPDATE members SET user_id = $1 WHERE id = 1", GM)
    _, session = await host.start(DATABASE_URL=postgres_url)
    assert "Kael" in await host.discord.type(session, "status", channel=channel)


async def test_the_bot_does_not_start_in_the_middle_of_a_move(host, postgres_url):
    frozen(3, host.database)
    async with opened(postgres_url) as db:
        async with db.transaction(exclusive=True):
            move = await host.spawn("move-to-postgres", DATABASE_URL=postgres_url)
            while not await db.fetch("SELECT 1 FROM pg_locks WHERE locktype = 'advisory' AND NOT granted"):
                assert move.returncode is None
            assert "locked" in (await host.refused())[1]
        assert await move.wait() == 0


async def test_a_backup_copied_over_a_crashed_database_is_noticed_and_restore_mends_it(host):
    process, session = await host.start()
    await host.create_party(session)
    await host.discord.type(session, "damage", target="Kael", amount="7")
    await host.run("backup", "copy.db")
    assert modes(host.folder / "copy.db", *host.database.parent.iterdir()) == {0o600}
    assert "the bot is running" in (await host.refused("restore", "copy.db"))[1]
    await host.discord.type(session, "damage", target="Kael", amount="7")
    await crash(process)

    shutil.copyfile(host.folder / "copy.db", host.database)
    before = contents(host.database.parent)
    for command in (["doctor"], [], ["backup", "mixed.db"]):
        assert "fluxward restore" in (await host.refused(*command))[1]
    assert contents(host.database.parent) == before

    # Whoever moved their only backup into place has nothing else to name.
    assert (await host.run("restore", host.database))[0] == 0
    aside, wal = sorted(host.database.parent.glob("*.replaced-*"))
    assert (aside.read_bytes(), wal.read_bytes()) == (before["fluxward.db"], before["fluxward.db-wal"])
    assert modes(aside, wal) == {0o600}
    _, session = await host.start()
    assert "HP 999993/" in await host.discord.type(session, "status")


async def test_a_restore_is_taken_back_by_restoring_what_it_kept_aside(host):
    process, session = await host.start()
    await host.create_party(session)
    await crash(process)
    await host.run("restore", frozen(2, host.folder / "old.db"))
    assert query(host.database, "PRAGMA user_version") == [(2,)]
    (aside,) = host.database.parent.glob("*.replaced-*")
    aside = aside.rename(host.folder / "kept.db")
    assert (await host.run("restore", aside))[0] == 0
    assert query(host.database, "SELECT name FROM parties") == [("Party 50",)]


def spoil(path):
    """Overwrites a page that only a reader of the log would come across."""
    ((page,),) = query(path, "SELECT rootpage FROM sqlite_master WHERE name = 'journal'")
    with path.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)


async def test_restore_replaces_a_database_that_is_missing_or_malformed(host):
    backup = frozen(3, host.folder / "copy.db")
    code, output = await host.run("restore", backup)
    assert code == 0 and "kept" not in output and modes(host.database) == {0o600}

    spoil(host.database)
    host.database.chmod(0o644)
    for command in (["doctor"], []):
        assert "fluxward restore" in (await host.refused(*command))[1]
    assert (await host.run("restore", backup))[0] == 0
    assert modes(host.database) == {0o600}
    assert query(host.database, "PRAGMA integrity_check") == [("ok",)]
    assert query(host.database, "SELECT * FROM journal") == query(backup, "SELECT * FROM journal")

    await host.start()
    host.database.unlink()
    assert "the bot is running" in (await host.refused("restore", backup))[1]


async def test_restore_refuses_what_is_no_sound_backup_and_changes_nothing(host):
    frozen(3, host.database)
    before = contents(host.database.parent)
    spoil(frozen(3, host.folder / "spoilt.db"))
    query(frozen(3, host.folder / "newer.db"), "PRAGMA user_version = 99")
    query(host.folder / "other.db", "PRAGMA user_version = 1")
    reasons = {
        "spoilt.db": "damaged",
        "newer.db": "newer Fluxward",
        "other.db": "not a database of Fluxward's",
        FORMATS / "3" / "export.json": "no database",
    }
    for name, reason in reasons.items():
        assert reason in (await host.refused("restore", name))[1]
    assert "pg_restore" in (await host.refused("restore", host.database, DATABASE_URL="postgresql://127.0.0.1/x"))[1]
    assert contents(host.database.parent) == before


async def test_a_database_is_not_upgraded_under_an_older_process(host):
    frozen(2, host.database)
    with closing(sqlite3.connect(host.database)) as older:
        older.executescript("PRAGMA journal_mode = WAL; SELECT * FROM parties")
        assert "Stop any older Fluxward" in (await host.refused())[1]
        assert older.execute("PRAGMA user_version").fetchall() == [(2,)]


async def test_an_erasure_is_logged_and_copies_kept_aside_go_after_thirty_days(host):
    frozen(2, host.database)
    ((guild,),) = query(host.database, "SELECT DISTINCT guild_id FROM parties")
    process, _ = await host.start()
    await until(lambda: f"Server {guild} will be erased on" in host.log)
    assert "the bot is running" in (await host.run("restore", "data/fluxward.db.format-2"))[1]
    query(host.database, "UPDATE departures SET erase_at = 1")
    await host.stop(process)
    assert modes(Path(f"{host.database}.format-2")) == {0o600}
    assert "is upgraded to format" in host.log and "fluxward.db.format-2" in host.log

    ages = {
        "format-1": 29 * DAY,
        "format-2": 31 * DAY,
        "format-2.mine": 90 * DAY,
        "replaced-20260101-120000": 31 * DAY,
        "replaced-20260101-120000-wal": 31 * DAY,
    }
    for ending, age in ages.items():
        (copy := Path(f"{host.database}.{ending}")).touch()
        os.utime(copy, (time.time() - age,) * 2)
    await host.start()
    await until(lambda: f"Server {guild} was erased" in host.log and host.log.count("Deleted") == 3)
    assert {each.name for each in host.database.parent.glob("*.db.*")} == {
        "fluxward.db.format-1",
        "fluxward.db.format-2.mine",
    }
    assert host.log.count("will be erased") == 1


async def test_a_copy_goes_on_its_day_with_no_restart(empty_world):
    (copy := Path(f"{empty_world.database}.format-2")).touch()
    simulated_now = snowflake_time(empty_world.guild.id).timestamp()
    os.utime(copy, (simulated_now,) * 2)
    await empty_world.restart()
    await empty_world.wait(days=29, hours=23)
    assert copy.exists()
    await empty_world.wait(hours=1)
    assert not copy.exists()
