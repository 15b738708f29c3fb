import logging

import pytest
from hypothesis import settings

from tests.harness import World

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def no_error_is_logged(request, caplog):
    """The bot catches every exception, so the log is where a fault shows."""
    yield
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert bool(errors) == bool(request.node.get_closest_marker("logs_errors")), caplog.text


@pytest.fixture
async def empty_world(tmp_path):
    async with World.open(tmp_path / "fluxward.db") as world:
        yield world


@pytest.fixture
async def world(empty_world):
    """The Skyfarers: a GM, and Kael, Mira and Oren with a character each."""
    await empty_world.form_party()
    return empty_world
