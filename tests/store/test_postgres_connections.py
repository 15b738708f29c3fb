"""PostgreSQL behind a proxy on loopback that can speak TLS, or go silent."""

import asyncio
import ssl
import subprocess
from contextlib import asynccontextmanager, suppress
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest

from bot.errors import StoreError
from tests.audit import opened


@asynccontextmanager
async def proxied(url, tls=None):
    parts, state = urlsplit(url), SimpleNamespace(is_silent=False)

    async def pipe(reader, writer):
        while data := await reader.read(65536):
            writer.write(b"" if state.is_silent else data)
        writer.close()

    async def serve(reader, writer):
        with suppress(OSError):
            if tls:
                await reader.readexactly(8)
                writer.write(b"S")
                await writer.start_tls(tls)
            from_server, to_server = await asyncio.open_connection(parts.hostname, parts.port)
            await asyncio.gather(pipe(reader, to_server), pipe(from_server, writer))

    server = await asyncio.start_server(serve, "127.0.0.1", 0)
    state.url = parts._replace(netloc=f"{parts.username}@127.0.0.1:{server.sockets[0].getsockname()[1]}").geturl()
    yield state
    server.close()


@pytest.mark.parametrize(
    "options", ["sslmode=verify-full", "sslrootcert=system", "sslmode=require&channel_binding=require"]
)
async def test_the_server_is_checked_against_the_systems_certificates(postgres_url, tmp_path, monkeypatch, options):
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=db -keyout key -out certificate"
    subprocess.run(["openssl", *request.split(), "-addext", "subjectAltName=IP:127.0.0.1"], cwd=tmp_path, check=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(tmp_path / "certificate", tmp_path / "key")
    async with proxied(postgres_url, tls) as proxy:
        with pytest.raises(StoreError, match="certificate verify failed"):
            async with opened(f"{proxy.url}?{options}"):
                pass
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "certificate"))
        async with opened(f"{proxy.url}?{options}") as db:
            assert await db.fetch("SELECT * FROM parties") == []


async def test_a_server_that_goes_silent_holds_no_connection_for_ever(postgres_url, monkeypatch):
    monkeypatch.setattr("bot.store.postgres._SECONDS_TO_WAIT", 0.5)
    async with proxied(postgres_url) as proxy, opened(proxy.url) as db, asyncio.timeout(20):
        await asyncio.gather(*(db.fetch("SELECT pg_sleep(0.1)") for _ in range(5)))
        proxy.is_silent = True
        calls = (db.write([("DELETE FROM leases", ())]) for _ in range(5))
        assert all(isinstance(each, StoreError) for each in await asyncio.gather(*calls, return_exceptions=True))
        proxy.is_silent = False
        assert await db.fetch("SELECT * FROM leases") == []
