"""What docs/architecture.md lets other programs use."""

import doctest
import importlib
import re
from operator import attrgetter
from pathlib import Path

import pytest

PAGE = Path(__file__).parents[1] / "docs" / "architecture.md"
ROWS = re.findall(r"^\| `(bot(?:\.[a-z.]+)?)` \| (.*) \|$", PAGE.read_text(), re.MULTILINE)


@pytest.mark.parametrize(("module", "names"), ROWS)
def test_each_name_in_the_manual_is_there(module, names):
    assert all(attrgetter(name)(importlib.import_module(module)) for name in re.findall(r"`(.*?)`", names))


def test_the_example_gives_what_the_manual_shows():
    failed, attempted = doctest.testfile(str(PAGE), module_relative=False)
    assert failed == 0 < attempted
    assert len(ROWS) == 9
