import pytest

from tests.hosting.host import Host, plain_environment
from tests.hosting.launcher import Launcher


@pytest.fixture(scope="session")
def launcher():
    with Launcher.open(plain_environment()) as launcher:
        yield launcher


@pytest.fixture
async def host(tmp_path, launcher):
    async with Host.open(tmp_path, launcher) as host:
        yield host
