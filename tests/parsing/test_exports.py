"""Exports that were edited or damaged."""

import json
import re

import pytest

from bot.errors import Refusal
from bot.parsing import exports
from bot.rules.terms import Flux

KAEL = {"name": "Kael", "player": "1234", "hp": 20, "max_hp": 20, "affinities": ["fenil"]}


def export(**fields):
    return json.dumps({"format": 3, "name": "Skyfarers", "day": 1, "time": "08:00", "characters": [KAEL]} | fields)


def with_kael(**fields):
    return export(characters=[KAEL | fields])


def test_a_whole_export_is_read():
    read = exports.read(export())
    assert read.name == "Skyfarers" and read.remarks == ()
    assert [(each.name, each.player, each.hp) for each in read.party.characters] == [("Kael", 1234, 20)]


def test_the_games_words_are_taken_as_players_write_them():
    (kael,) = exports.read(with_kael(affinities=["Wava", "🔥"])).party.characters
    assert kael.affinities == (Flux.WAVA, Flux.IVRIS)


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (export(format=5), "format 5, from a newer Fluxward"),
        (json.dumps({"characters": []}), "which format"),
        (export()[:-40], "truncated"),
        ('{\n"format": 3,\n"day": 1\n"time": "08:00"}', "line 3, or just after"),
        ("[" * 500_000, "nested too deeply"),
        (export().replace('"hp": 20', '"hp": 1e999'), "not a whole Fluxward export"),
        (export().replace('"hp": 20', '"hp": ' + "9" * 9000), "not a whole Fluxward export"),
        (export(characters=[KAEL] * 51), "50"),
        (export(time="25:00"), "“25:00” as an hour"),
        (export(characters=[KAEL | {"hp": -3}]), "in “Kael”, hp must be 0 or more"),
        (export(enemies=[{"name": "Rat", "hp": "x", "max_hp": 2}]), "in “Rat”, hp must be a whole number"),
        (export(tension=6), "Tension"),
        (export(house_rules={"rest.block_hours": 0}), "rest.block"),
        (with_kael(hp=-1), "hp"),
        (with_kael(player=1234), "Discord id"),
        (with_kael(defence=9), "“defence” in “Kael” (the nearest is “defense”)"),
        (with_kael(wounds=[{"severity": "minor", "treatments_left": 1}] * 2), "two wounds in one slot"),
    ],
    ids=lambda value: value[:16],
)
def test_a_damaged_export_is_refused_with_its_cause(file, cause):
    with pytest.raises(Refusal, match=re.escape(cause)):
        exports.read(file)
