import gc
import logging
import os
import uuid
from urllib.parse import urlsplit

# Its first import builds a cache of fonts, which can outlast the time that simcord gives a command.
import matplotlib.figure  # noqa: F401
import pytest
from hypothesis import settings

from bot.frontend.live.worker import LiveMessages
from bot.store.sqlite import PRAGMAS
from tests.harness import World

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("quick")


def pytest_addoption(parser):
    parser.addoption("--kills", type=int, default=3, help="how many times the crash test kills the bot")
    parser.addoption("--update-docs", action="store_true", help="rewrite docs/commands.md from the command tree")


def pytest_collection_finish():
    """The simulator allocates so much that the collector would take a good part of the run."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(autouse=True)
def no_error_is_logged(request, caplog):
    """The bot catches every exception, so the log is where a fault shows."""
    yield
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert bool(errors) == bool(request.node.get_closest_marker("logs_errors")), caplog.text


@pytest.fixture
def no_redrawing(monkeypatch):
    """For long plays that are not about posted messages, since redrawing those takes much of a play's time."""
    monkeypatch.setattr(LiveMessages, "redraw_soon", lambda *_, **__: None)


@pytest.fixture
def slow_database(world):
    with world.slow_database():
        yield


@pytest.fixture
async def postgres_url():
    """A new, empty database on the server that TEST_POSTGRES_URL names."""
    server = os.environ.get("TEST_POSTGRES_URL") or pytest.skip("TEST_POSTGRES_URL is not set")
    asyncpg = pytest.importorskip("asyncpg")
    name, admin = f"fluxward_{uuid.uuid4().hex}", await asyncpg.connect(server)
    await admin.execute(f"CREATE DATABASE {name}")
    yield urlsplit(server)._replace(path=name).geturl()
    await admin.execute(f"DROP DATABASE {name} WITH (FORCE)")
    await admin.close()


@pytest.fixture(params=["sqlite", "postgres"])
def either_database(request, tmp_path):
    return tmp_path / "fluxward.db" if request.param == "sqlite" else request.getfixturevalue("postgres_url")


@pytest.fixture
async def empty_world(tmp_path, monkeypatch):
    # No simulated server loses power, so its commits need not wait for the disk.
    monkeypatch.setitem(PRAGMAS, "synchronous", "OFF")
    async with World.open(tmp_path / "fluxward.db") as world:
        yield world


@pytest.fixture
async def world(empty_world):
    """The Skyfarers: a GM, and Kael, Mira and Oren with a character each."""
    await empty_world.form_party()
    return empty_world
