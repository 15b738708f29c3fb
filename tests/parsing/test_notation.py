"""Dice as stat blocks and other games write them."""

import re

import pytest

from bot.errors import Refusal
from bot.parsing import amounts, notation


@pytest.mark.parametrize(
    ("typed", "dice"),
    [
        ("Hit: 7 (2d4 + 2)", "2d4+2"),
        ("2d4+2 (7)", "2d4+2"),
        ("7 [2d4+2]", "2d4+2"),
        ("7 (2d4+2)*2", "(2d4+2)*2"),
        ("7 (2d4+2) x2", "(2d4+2)*2"),
        ("7 (2d4+2)/2", "(2d4+2)/2"),
        ("2d4+2 (7)/2", "(2d4+2)/2"),
        ("12 - 7 (2d4+2)", "12-(2d4+2)"),
        ("3 (1d4+1) + 3 (1d6)", "1d4+1+1d6"),
    ],
)
def test_an_average_beside_its_dice_is_left_out(typed, dice):
    assert notation.read(typed).text == amounts.damage(typed).dice == dice


@pytest.mark.parametrize("typed", ["(1d4+1)*3", "10-2", "3*1d4+1", "(1d4+5)/(1d4)", "(2d4+5)/2"])
def test_plain_arithmetic_stays_as_it_is(typed):
    assert notation.read(typed).text == amounts.damage(typed).dice == typed


@pytest.mark.parametrize(("typed", "dice"), [("2/rd", "2"), ("2 per round", "2"), ("1d4/round", "1d4")])
def test_per_round_is_no_division(typed, dice):
    assert notation.read(typed).text == amounts.damage(typed).dice == dice


@pytest.mark.parametrize("read", [notation.read, amounts.damage])
@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("3-18", "Write 3d6"),
        ("2 to 7", "Write 1d6+1"),
        ("3~18", "Write 3d6"),
        ("(3-18)", "Write 3d6"),
        ("1d10/1d8", "a choice of dice"),
        ("1d4+1 /2", "write (1d4+1)/2"),
        ("2d6+4 ÷ 2", "write (2d6+4)/2"),
        ("3x 1d4+1", "write 3*(1d4+1)"),
        ("1d8+2/19-20", "write 1d8+2."),
        ("1d8/1d10", "write 1d8."),
        ("1d4+1 x3", "write (1d4+1)*3"),
        ("12 // 2", "Write it with one /"),
        ("20 (2d4+2)", "not the average"),
        ("1d8+3 (1d6)", "is 3 a bonus, or the average"),
    ],
)
def test_dice_that_would_be_misread_are_refused(read, typed, cause):
    with pytest.raises(Refusal, match=re.escape(cause)):
        read(typed)
