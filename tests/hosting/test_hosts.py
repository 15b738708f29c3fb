"""Set-ups that the manual describes: Dokku, PgBouncer, hosted PostgreSQL, an old SQLite, and interrupted copies."""

import asyncio
import os
import shutil
import socket
import sqlite3
import ssl
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest import mock
from urllib.parse import urlsplit

import aiohttp
import pytest

from bot import __main__ as command_line
from bot.config import Config, ConfigError, discord_trouble
from bot.errors import StoreError
from bot.store import transfer
from tests.audit import hits_in, opened
from tests.harness import World

PGBOUNCER = shutil.which("pgbouncer", path=f"{os.environ['PATH']}:/usr/sbin")


@pytest.fixture
def settings(monkeypatch, tmp_path):
    (tmp_path / "app").mkdir()
    monkeypatch.chdir(tmp_path / "app")
    monkeypatch.setattr(command_line.signal, "signal", lambda *_: None)
    with mock.patch.dict(os.environ, clear=True):
        yield os.environ


@pytest.mark.parametrize("path", ["data/f.db", "../storage/f.db"])
def test_dokku_sets_dyno_too_and_starts_only_on_mounted_storage(settings, monkeypatch, path):
    settings |= {"DYNO": "worker.1", "DOKKU_APP_TYPE": "herokuish", "DATABASE_PATH": path}
    mounts = ["", "tmp", "app"]
    monkeypatch.setattr(os.path, "ismount", lambda path: path.name in mounts)
    with pytest.raises(ConfigError, match="mount storage"):
        Config.load().database()
    mounts += ["data", "storage"]
    assert Config.load().database().endswith("f.db")


async def test_a_url_with_the_options_that_hosted_postgres_gives(postgres_url):
    async with opened(f"{postgres_url}?sslmode=prefer&channel_binding=prefer&connect_timeout=15") as db:
        assert await db.fetch("SELECT 1 FROM parties") == []


@pytest.mark.parametrize("password", ["hun/ter2", "12/ter2", "hun?ter2", "hun#ter2", "hun[ter2", "hun@ter2"])
async def test_a_password_that_breaks_the_url_is_explained_and_not_repeated(password):
    pytest.importorskip("asyncpg")
    with pytest.raises(StoreError, match="%2F") as problem:
        async with opened(f"postgresql://fluxward:{password}@127.0.0.1:1/fluxward"):
            pass
    assert "ter2" not in str(problem.value) and "hun" not in str(problem.value)


@pytest.mark.skipif(not PGBOUNCER, reason="PgBouncer is not installed")
async def test_behind_pgbouncer_in_transaction_mode(postgres_url):
    server = urlsplit(postgres_url)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)
        (settings := Path(folder) / "pgbouncer.ini").write_text(
            f"[databases]\n* = host={server.hostname} port={server.port} user={server.username}\n[pgbouncer]\n"
            f"listen_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\nauth_type = any\n"
            "pool_mode = transaction\ndefault_pool_size = 3\nserver_round_robin = 1\n"
        )
        user = ["--user", "nobody"] if os.getuid() == 0 else []
        bouncer = await asyncio.create_subprocess_exec(PGBOUNCER, *user, settings, stderr=asyncio.subprocess.PIPE)
        try:
            await bouncer.stderr.readuntil(b"process up")
            async with World.open(f"postgresql://{server.username}@127.0.0.1:{port}{server.path}") as world:
                await world.form_party()
                await world.together(*(world.kael("status") for _ in range(6)))
                await world.together(*(world.gm("damage", target="Oren", amount="1") for _ in range(12)))
                assert len(await hits_in(world.bot.db)) == 12
        finally:
            bouncer.kill()
            await bouncer.communicate()


async def test_an_old_sqlite_is_refused_at_the_start(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    with pytest.raises(StoreError, match=r"SQLite 3\.35"):
        async with opened(tmp_path / "fluxward.db"):
            pass


def test_a_certificate_error_is_named():
    assert "certificate" in discord_trouble(
        aiohttp.ClientConnectorCertificateError(mock.Mock(), ssl.CertificateError())
    )


@pytest.mark.parametrize(("failure", "code"), [(KeyboardInterrupt, 130), (OSError(28, "No space left"), 1)])
def test_a_backup_that_does_not_finish_fails_and_is_tidy(settings, monkeypatch, capsys, failure, code):
    settings["DATABASE_PATH"] = "f.db"
    sqlite3.connect("f.db").execute("CREATE TABLE parties (id)").connection.close()
    Path("copy.db.partial").write_text("someone else's")
    monkeypatch.setattr(Path, "replace", mock.Mock(side_effect=failure))
    assert command_line.main(["backup", "copy.db"]) == code and capsys.readouterr().err
    assert sorted(path.name for path in Path.cwd().iterdir()) == ["copy.db.partial", "f.db"]


def test_a_move_that_is_interrupted_fails(postgres_url, settings, monkeypatch, capsys):
    settings |= {"DATABASE_PATH": "f.db", "DATABASE_URL": postgres_url}
    Path("f.db").touch()
    monkeypatch.setattr(transfer, "copy", mock.AsyncMock(side_effect=KeyboardInterrupt))
    assert command_line.main(["move-to-postgres"]) == 130 and "Interrupted" in capsys.readouterr().err
