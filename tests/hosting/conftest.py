import pytest

from tests.hosting.host import Host


@pytest.fixture
async def host(tmp_path):
    async with Host.open(tmp_path) as host:
        yield host
