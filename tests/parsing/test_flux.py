"""Affinities, Flux Dice to spend, and armor."""

import pytest

from bot.errors import Refusal
from bot.parsing import flux
from bot.rules.state import Armor
from bot.rules.terms import Flux

IVRIS, WAVA, VOLTIK, FENIL, NIRUM, LUMIR = Flux


@pytest.mark.parametrize(
    ("read", "spellings", "value"),
    [
        (flux.affinities, ["water, fire"], (WAVA, IVRIS)),
        (flux.affinities, ["wava", "WAVA", "💧", "💧 Wava", "wava, wava"], (WAVA,)),
        (flux.affinities, ["Ivris/Lumir", "ivris, lumir", "ivris and lumir", "🔥🌟"], (IVRIS, LUMIR)),
        (flux.dice_to_spend, ["2 ivris, wava", "ivris ivris wava", "ivris x2, wava", "🔥🔥💧"], [IVRIS, IVRIS, WAVA]),
        (flux.armor, ["4", "+4"], Armor(4)),
        (flux.armor, ["4 Wava", "wava 4", "4 💧", "4 (wava)"], Armor(4, WAVA)),
    ],
)
def test_each_spelling_gives_the_same_value(read, spellings, value):
    assert [read(typed) for typed in spellings] == [value] * len(spellings)


@pytest.mark.parametrize(
    ("read", "typed", "reason"),
    [
        (flux.affinities, "cheese", "not a Flux type"),
        (flux.dice_to_spend, "2", "of which type"),
        (flux.armor, "4 wava ivris", "not a Flux type"),
    ],
)
def test_a_refusal_names_the_cause(read, typed, reason):
    with pytest.raises(Refusal, match=reason):
        read(typed)
