"""Where the files of each format are, and what it takes to agree with them."""

from pathlib import Path

import pytest

FORMATS = FORMAT_1, FORMAT_2, FORMAT_3 = [Path(__file__).parent / number for number in "123"]
each_format = pytest.mark.parametrize("folder", FORMATS, ids=lambda folder: folder.name)


def holds(actual, frozen):
    """A later version may add keys and raise the format's number, and nothing else."""
    if isinstance(frozen, dict):
        return all(holds(actual[key], value) for key, value in frozen.items() if key != "format")
    if isinstance(frozen, list):
        return len(actual) == len(frozen) and all(map(holds, actual, frozen))
    return actual == frozen
