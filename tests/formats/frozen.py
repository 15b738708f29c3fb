"""Where the files of each format are, and what it takes to agree with them."""

import re
from pathlib import Path

import msgspec
import pytest

from bot.actions.base import Action
from bot.rules.play import Step
from bot.service.journal.encoding import tagged_types

FORMATS = FORMAT_1, FORMAT_2, FORMAT_3, FORMAT_4 = [Path(__file__).parent / number for number in "1234"]
each_format = pytest.mark.parametrize("folder", FORMATS, ids=lambda folder: folder.name)


def holds(actual, frozen):
    """A later version may add keys, raise the format's number and list plain attacks only once, and nothing else."""
    if isinstance(frozen, dict):
        if "attacks" in frozen:
            frozen = {"skills": frozen["attacks"]} | frozen
        return all(holds(actual[key], value) for key, value in frozen.items() if key not in ("format", "attacks"))
    if isinstance(frozen, list):
        return len(actual) == len(frozen) and all(map(holds, actual, frozen))
    return actual == frozen


def stored_fields():
    """The fields of each kind of step and action, under the likes of `step hit`."""
    return {
        f"{base.__name__.lower()} {tag}": msgspec.structs.fields(kind)
        for base in (Step, Action)
        for tag, kind in tagged_types(base).items()
        if tag != kind.__name__ and kind.__module__.startswith("bot.")
    }


async def log_of(reader):
    return (await reader("log", file=True))[0].file.decode()


async def undo_everything(gm):
    """Undoes entries until none is left. A correction that is out of reach goes with its entry."""
    in_the_way = []
    while "There is nothing to undo" not in (
        answer := await gm.confirms(await gm.tries("undo", **_latest(in_the_way)))
    ):
        if answer.refused:
            named = re.findall(r"undo entry:(\d+)|^`(\d+)`", answer.text, re.MULTILINE)
            assert named, answer
            in_the_way += [int(offered or blocking) for offered, blocking in named]
        else:
            assert not (await gm.confirms(answer)).refused
            undone = in_the_way[-1:]
            in_the_way = [seq for seq in in_the_way if seq not in undone]


def _latest(entries):
    return {"entry": entries[-1]} if entries else {}
