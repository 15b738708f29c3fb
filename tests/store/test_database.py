"""The store, on SQLite and on PostgreSQL."""

import asyncio
import sqlite3
import time
from collections import deque
from contextlib import closing, suppress

import pytest

from bot.errors import Conflict, StoreError, Unconfirmed
from bot.migrations.database import MIGRATIONS, Migration
from bot.store import batches, erasure, journal, parties
from bot.store.schedule import Schedule
from tests.audit import opened

GUILD, CHANNEL, USER = 2**62 + 1, 2**62 + 2, 2**62 + 3
NEXT_MIGRATION = "ALTER TABLE parties ADD COLUMN motto TEXT"


@pytest.fixture
async def db(either_database):
    async with opened(either_database) as db:
        yield db


def update(seq, **fields):
    entry = journal.NewEntry(
        seq=seq,
        key=fields.pop("key", seq),
        standing=True,
        public=True,
        about=[7],
        answers=None,
        changed=[7],
        entry=f"entry {seq}",
    )
    return parties.Update(document=f"state {seq}", entry=entry, **{"due": None} | fields)


async def founded(db, guild=GUILD):
    first = update(1, key=guild, new_users={1: USER}, links={guild + 1: True})
    return await parties.load(db, await parties.create(db, guild, "Skyfarers", [], first))


async def state_and_journal(db, party):
    rows = await journal.read(db, party.id, journal.Filter(about=7), (0, journal.END), 999, newest=True)
    return (await parties.load(db, party.id)).document, [row.entry for row in rows]


async def test_a_party_is_found_by_its_channel_and_by_its_members_in_its_own_server(db):
    party = await founded(db)
    assert (party.users, party.version) == ({1: USER}, 1)
    assert await parties.linked(db, GUILD, (5, CHANNEL)) == party.id
    assert await parties.known_to(db, GUILD, USER) == [party.id]
    assert (await parties.linked(db, 9, (CHANNEL,)), await parties.known_to(db, 9, USER)) == (None, [])


async def test_of_two_writers_from_one_version_only_the_first_is_saved(db):
    party = await founded(db)
    await parties.save(db, party, update(2))
    with pytest.raises(Conflict):
        await parties.save(db, party, update(3))
    assert await state_and_journal(db, party) == ("state 2", ["entry 2", "entry 1"])


async def test_an_interaction_is_journalled_once_and_its_state_is_rolled_back_with_it(db):
    party = await founded(db)
    with pytest.raises(Conflict):
        await parties.save(db, party, update(2, key=GUILD))
    assert await state_and_journal(db, party) == ("state 1", ["entry 1"])
    assert (await parties.load(db, party.id, GUILD)).applied_as == 1


async def test_a_save_cancelled_at_any_moment_is_whole_or_absent(db):
    party, outcomes = await founded(db), set()
    for turns in range(60):
        party = await parties.load(db, party.id)
        saving = asyncio.create_task(parties.save(db, party, update(party.version + 1)))
        for _ in range(turns):
            await asyncio.sleep(0 if turns < 58 else 0.002)
        saving.cancel()
        with suppress(asyncio.CancelledError):
            await saving
        outcomes.add(saving.cancelled())
        async with db.transaction() as fetch:
            ((version, entries),) = await fetch("SELECT version, (SELECT COUNT(*) FROM journal) FROM parties")
        assert version == entries
    assert outcomes == {True, False}


async def test_each_shard_sees_only_its_own_servers_fall_due(db):
    for shard in (0, 1):
        await parties.save(db, await founded(db, (4 + shard) << 22), update(2, key=shard, due=100 + shard))
    assert [await Schedule(db, 2, [shard]).next_due() for shard in (0, 1)] == [100, 101]
    assert await Schedule(db, 2, [1]).parties_due(500, 9) == [2]


async def test_erasure_leaves_no_row_and_no_id_is_used_again(db):
    party = await founded(db)
    await parties.set_muted(db, GUILD, USER, True)
    assert (await parties.load(db, party.id)).muted == {1}
    await erasure.forget(db, GUILD, USER)
    assert (await parties.load(db, party.id)).users == {}
    await Schedule(db).plan_erasure([GUILD], 100)
    await erasure.delete_server(db, GUILD)
    for table in ("parties", "members", "links", "journal", "mutes", "departures"):
        assert not await db.fetch(f"SELECT * FROM {table}")
    assert (await founded(db)).id > party.id


async def test_a_migration_runs_once_and_the_older_version_then_refuses_the_database(either_database):
    async with opened(either_database) as db:
        party = await founded(db)
    MIGRATIONS.append(Migration(NEXT_MIGRATION))
    try:
        for _ in range(2):
            async with opened(either_database) as db:
                assert await parties.load(db, party.id) == party
                assert [tuple(row) for row in await db.fetch("SELECT motto FROM parties")] == [(None,)]
    finally:
        MIGRATIONS.pop()
    with pytest.raises(StoreError, match="newer Fluxward"):
        async with opened(either_database):
            pass


async def test_sqlite_is_copied_aside_first_and_a_failed_migration_changes_nothing(tmp_path):
    path = tmp_path / "fluxward.db"
    async with opened(path) as db:
        party = await founded(db)
    MIGRATIONS.append(Migration(f"{NEXT_MIGRATION}; NONSENSE"))
    try:
        with pytest.raises(StoreError, match="NONSENSE"):
            async with opened(path):
                pass
    finally:
        MIGRATIONS.pop()
    for copy in (path, tmp_path / "fluxward.db.format-4"):
        async with opened(copy) as db:
            assert await parties.load(db, party.id) == party
            assert "motto" not in [column[1] for column in await db.fetch("PRAGMA table_info(parties)")]


async def test_what_a_kill_left_of_the_copy_before_a_migration_is_removed(tmp_path):
    for folder, name in ((".fluxward-backup-a", "fluxward.db.format-2"), (".fluxward-backup-b", "tonight.db")):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / name).write_text("part")
    async with opened(tmp_path / "fluxward.db"):
        assert [each.name for each in tmp_path.glob(".fluxward-*")] == [".fluxward-backup-b"]


async def test_a_newer_sqlite_file_is_left_byte_for_byte(tmp_path):
    path = tmp_path / "fluxward.db"
    with closing(sqlite3.connect(path)) as newer:
        newer.execute("PRAGMA user_version = 99")
    before = path.read_bytes()
    with pytest.raises(StoreError, match="format 99"):
        async with opened(path):
            pass
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (before, [path])


async def test_a_connection_lost_at_the_commit_is_unconfirmed_and_the_pool_recovers(postgres_url):
    admin = await pytest.importorskip("asyncpg").connect(postgres_url)
    async with opened(postgres_url) as db:
        with pytest.raises(Unconfirmed):
            async with db.transaction() as fetch:
                ((backend,),) = await fetch("SELECT pg_backend_pid()")
                await admin.execute("SELECT pg_terminate_backend($1, 1000)", backend)
        assert (await founded(db)).version == 1
    await admin.close()


async def test_writes_that_wait_together_share_a_commit_and_one_failure_fails_no_other(tmp_path):
    async with opened(tmp_path / "fluxward.db") as db:
        found, statements = [await founded(db, guild) for guild in range(10, 200, 10)], []
        await db._connection.set_trace_callback(statements.append)

        async def all_at_once(*saves):
            busy = db._connection.call(lambda _: time.sleep(0.05))
            return (await asyncio.gather(busy, *saves, return_exceptions=True))[1:]

        assert not any(await all_at_once(*(parties.save(db, each, update(2, key=-each.id)) for each in found)))
        assert statements.count("COMMIT") == 1

        found = [await parties.load(db, each.id) for each in found]
        faults = {3: {"key": -1}, 5: {"former_members": [["no id"]]}}
        saves = (parties.save(db, each, update(3, **{"key": None} | faults.get(each.id, {}))) for each in found)
        failures = {each.id: type(error) for each, error in zip(found, await all_at_once(*saves), strict=True) if error}
        assert failures == {3: Conflict, 5: StoreError}
        for each in found:
            assert (await parties.load(db, each.id)).document == ("state 2" if each.id in faults else "state 3")


async def test_a_deletion_that_a_crash_cuts_short_is_out_of_sight_and_is_finished_later(db, monkeypatch):
    party = await founded(db)
    with monkeypatch.context() as patch:
        patch.setattr(erasure, "finish", lambda _: asyncio.sleep(0))
        await erasure.delete_party(db, party.id)
    assert (await parties.load(db, party.id), await parties.names_in(db, GUILD)) == (None, [])
    assert await db.fetch("SELECT 1 FROM journal")
    await erasure.finish(db)
    assert not await db.fetch("SELECT 1 FROM journal UNION ALL SELECT 1 FROM parties")


async def test_of_two_processes_that_create_one_name_only_the_first_does(db):
    await founded(db)
    with pytest.raises(Conflict):
        await parties.create(db, GUILD, "Skyfarers", [], update(1))


async def test_sqlite_has_each_commit_on_disk_before_it_returns(tmp_path):
    async with opened(tmp_path / "fluxward.db") as db:
        assert await db.fetch("PRAGMA synchronous") == [(2,)]
        assert await db.fetch("PRAGMA journal_mode") == [("wal",)]


def test_a_batch_waits_for_a_lock_only_once(tmp_path):
    with (
        closing(sqlite3.connect(tmp_path / "x.db", isolation_level=None, timeout=0.02)) as ours,
        closing(sqlite3.connect(tmp_path / "x.db", isolation_level=None)) as other,
    ):
        ours.execute("PRAGMA journal_mode = WAL")
        ours.execute("CREATE TABLE t (n)")
        other.execute("BEGIN IMMEDIATE")
        write, patience = [("INSERT INTO t VALUES (1)", ())], [("PRAGMA busy_timeout", ())]
        jobs = [batches.Job(patience), batches.Job(write), batches.Job(patience)]
        batches.carry_out(ours, deque(jobs))
        assert [jobs[0].rows, str(jobs[1].error), jobs[2].rows] == [[(20,)], "database is locked", [(0,)]]
        assert ours.execute("PRAGMA busy_timeout").fetchall() == [(20,)]
