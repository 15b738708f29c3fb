from fractions import Fraction

import pytest

from bot.errors import Refusal
from bot.parsing import durations, flux, measures, sheets, targets
from bot.rules.overrides import DEFAULT
from bot.rules.state import Armor
from bot.rules.terms import Flux
from tests.rules.tabletop import hero

IVRIS, WAVA, VOLTIK, FENIL, NIRUM, LUMIR = Flux
PARTY = [hero(name) for name in ("Ka'el", "Zoë", "Кира", "Dan", "Daniel", "Old Marrow")]


def metres(typed):
    return measures.height(typed).metres


def hour(typed):
    return divmod(measures.hour(typed, DEFAULT), 60)


def minutes(typed):
    return durations.read(typed, DEFAULT).minutes


def target(typed):
    return targets.find(typed, PARTY).name


@pytest.mark.parametrize(
    ("read", "spellings", "value"),
    [
        (metres, ["8", "8m", "8 metres", "8 M", " 8 meters "], 8),
        (metres, ["7.5", "7,5", "7.50 m"], Fraction(15, 2)),
        (metres, ["30 ft", "30ft", "30 feet", "30'"], Fraction("9.144")),
        (minutes, ["3h", "3 H", "3 hours", "180m"], 180),
        (minutes, ["90 min", "1.5 hours", "1,5 h", "1h30", "1 hour and 30 minutes"], 90),
        (minutes, ["2d 4h", "2 days, 4 hours", "2d4h"], 52 * 60),
        (minutes, ["1 week", "a week", "7d"], 7 * 24 * 60),
        (hour, ["18:00", "6pm", "6 PM", "18", "dusk", "18.00", "1800"], (18, 0)),
        (hour, ["dawn", "6am", "06:00"], (6, 0)),
        (hour, ["noon", "12pm", "12"], (12, 0)),
        (hour, ["midnight", "12am", "0", "24:00"], (0, 0)),
        (hour, ["23:59", "11:59pm"], (23, 59)),
        (flux.affinities, ["wava", "WAVA", "💧", "💧 Wava", "wava, wava"], (WAVA,)),
        (flux.affinities, ["Ivris/Lumir", "ivris, lumir", "ivris and lumir", "🔥🌟"], (IVRIS, LUMIR)),
        (flux.dice_to_spend, ["2 ivris, wava", "ivris ivris wava", "ivris x2, wava", "🔥🔥💧"], [IVRIS, IVRIS, WAVA]),
        (flux.armor, ["4", "+4"], Armor(4)),
        (flux.armor, ["4 Wava", "wava 4", "4 💧", "4 (wava)"], Armor(4, WAVA)),
        (sheets.attributes, ["DEX +3, STR -1", "dex 3 str −1", "Str: -1; Dex: +3"], {"DEX": 3, "STR": -1}),
        (target, ["Ka’el", "ka'el", "  ka'el ", "ka"], "Ka'el"),
        (target, ["zoe", "ZOË", "Zoe\u0308"], "Zoë"),
        (target, ["Кира", "кира"], "Кира"),
        (target, ["Dan", "dan"], "Dan"),
        (target, ["marrow", "old  marrow", "mar"], "Old Marrow"),
    ],
)
def test_each_spelling_gives_the_same_value(read, spellings, value):
    assert [read(typed) for typed in spellings] == [value] * len(spellings)


@pytest.mark.parametrize(
    ("read", "typed", "reason"),
    [
        (metres, "high", "as a height"),
        (metres, "-3", "as a height"),
        (metres, "1,500", "could be 1500 or 1.500"),
        (minutes, "3", "Add a unit"),
        (minutes, "2d 4", "length of time"),
        (minutes, "0h", "less than a minute"),
        (hour, "25:00", "as an hour"),
        (hour, "13pm", "as an hour"),
        (flux.affinities, "cheese", "not a Flux type"),
        (flux.dice_to_spend, "2", "of which type"),
        (flux.armor, "4 wava ivris", "not a Flux type"),
        (sheets.attributes, "DEX", "as attributes"),
        (sheets.attributes, "DEX 1, dex 2", "twice"),
        (target, "Da", "Dan or Daniel"),
        (target, "arrow", "nobody called"),
    ],
)
def test_a_refusal_names_the_cause(read, typed, reason):
    with pytest.raises(Refusal, match=reason):
        read(typed)
