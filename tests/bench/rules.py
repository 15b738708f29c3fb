"""Dice and the game clock, with no bot around them."""

import timeit

import d20

from bot import dice
from bot.app import system_roll
from bot.rules.play import Play
from bot.rules.state import DAY
from bot.rules.survival import clock
from bot.ui.kit import text
from bot.ui.steps import narrate
from tests.rules.tabletop import Tabletop, hero

COMMON = ("1d20+5", "2d6+3", "4d6kh3", "2d20kl1", "8d6", "(1d4+1)*2", "1d8+1d6+4")


def microseconds(call, repeats=300):
    return min(timeit.repeat(call, number=repeats, repeat=15)) / repeats * 10**6


async def dice_against_d20(folder):
    ours = microseconds(lambda: [text.roll(dice.parse(each).roll(system_roll)) for each in COMMON]) / len(COMMON)
    theirs = microseconds(lambda: [str(d20.roll(each)) for each in COMMON]) / len(COMMON)
    yield (
        "Parse, roll and render dice, against `d20`",
        f"{ours:.1f} µs",
        f"{theirs:.1f} µs",
        f"{theirs / ours:.1f}× faster",
    )


async def a_year_against_a_day(folder):
    party = Tabletop(*(hero(f"Hero {number}", fhp=5) for number in range(5))).party

    def passing(days):
        play = Play(party, system_roll)
        clock.pass_time(play, days * DAY)
        return narrate(play.steps)

    year, day = microseconds(lambda: passing(365)), microseconds(lambda: passing(1))
    yield "Passing 365 days, against one", f"{year:.0f} µs", f"{day:.0f} µs", f"{year / day:.2f}×"
