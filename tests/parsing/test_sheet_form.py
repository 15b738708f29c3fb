"""Reading the other stats of a sheet's form."""

import pytest

from bot.errors import Refusal
from bot.parsing import sheet_form
from bot.rules.state import Armor
from bot.rules.terms import Flux


def read(stats):
    return sheet_form.read("Sefa", "16", "", "wava", stats)


@pytest.mark.parametrize(
    "stats",
    [
        "Defense 2, CON +1, DEX +3, Armor 4 Wava, Resist Ivris/Nirum",
        "def: 2\ncon=1\n\n- dex. +3.\narmour 4 💧\nresist Ivris, nirum",
        "defence 2 con +1 DEX +3; armor 4 wava; resistance: ivris and nirum.",
        "2 Defense · +1 constitution · +3 DEX · Armor 4 Wava · Resists 🔥🌑",
        "Def 2 / Con +1 and Armor 4 Wava DEX +3 • fire/shadow resistance",
        "Defense 2，Armor 4, Wava, Resist Ivris Nirum DEX +3 CON +1",
    ],
)
def test_other_stats_are_read_as_people_write_them(stats):
    assert read(stats) == {
        "name": "Sefa",
        "max_hp": 16,
        "affinities": (Flux.WAVA,),
        "defense": 2,
        "constitution": 1,
        "attributes": {"DEX": 3},
        "armor": Armor(4, Flux.WAVA),
        "resist": (Flux.IVRIS, Flux.NIRUM),
    }


@pytest.mark.parametrize(
    ("stats", "cause"),
    [
        ("Defnse 2", "Did you mean Defense"),
        ("FHP 4", "fields of their own"),
        ("Focus 2, focus 3", "twice"),
        ("Speed", "no value"),
        ("very brave", "can’t read"),
    ],
)
def test_a_mistake_among_them_is_refused_with_its_cause(stats, cause):
    with pytest.raises(Refusal, match=cause):
        read(stats)
