import random
import re

import pytest

from bot.dice import parse
from bot.errors import Refusal
from tests.loaded_dice import LoadedDice


@pytest.mark.parametrize(
    ("typed", "sides", "faces", "total"),
    [
        ("2d6+3", 6, [4, 2], 9),
        ("2D6 + 3", 6, [4, 2], 9),
        ("d20", 20, [17], 17),
        ("(1d4+1)*2", 4, [3], 8),
        ("1d4+1*2", 4, [3], 5),
        ("4d6kh3", 6, [1, 5, 3, 5], 13),
        ("4d6dl1", 6, [1, 5, 3, 5], 13),
        ("2d20kl1", 20, [18, 4], 4),
        ("1d6!", 6, [6, 6, 2], 14),
        ("d%", 100, [73], 73),
        ("2d6/2", 6, [4, 3], 3),
        ("3w6", 6, [1, 2, 3], 6),
        ("W20", 20, [9], 9),
        ("1d6−1", 6, [4], 3),
        ("1d6–1", 6, [4], 3),
        ("2×1d4", 4, [3], 6),
        ("1d4-5", 4, [2], -3),
        ("-3", 0, [], -3),
        ("(" * 20 + "7" + ")" * 20, 0, [], 7),
        ("1000d2", 2, [1] * 1000, 1000),
    ],
)
def test_dice_as_people_type_them(typed, sides, faces, total):
    dice = LoadedDice(*faces)
    assert parse(typed).roll(dice).total == total
    assert dice.rolled == [sides] * len(faces)


@pytest.mark.parametrize(
    ("typed", "expression", "comment"),
    [
        ("1d20+6 dex save", "1d20+6", "dex save"),
        ("2d10+3 kidneys", "2d10+3", "kidneys"),
        ("2d10 kidneys", "2d10", "kidneys"),
        ("1d8 # sword", "1d8", "sword"),
        ("1d8 # 2 hands", "1d8", "2 hands"),
        ("7 wolves", "7", "wolves"),
        ("7 damage", "7", "damage"),
    ],
)
def test_the_rest_is_a_comment(typed, expression, comment):
    assert (parse(typed).text, parse(typed).comment) == (expression, comment)


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("2d6+", "after “2d6+”, a number or a die is missing"),
        ("2d", "after “2d”, the number of sides is missing"),
        ("1d0", "after “1d0”"),
        ("1/0", "nothing divides by 0"),
        ("1/(1-1)", "nothing divides by 0"),
        ("2d6 3", "“3” needs a sign such as +"),
        ("1d1!", "explode for ever"),
        ("(1d6", "closing bracket"),
        ("2d6kh3", "keep from 1 to 2"),
        ("", "at the start"),
        ("9999999d999999", "1,000"),
        ("600d6+401d6", "1,000"),
        ("1000d2!", "1,000"),
        ("1+" * 100 + "1", "200 characters"),
        ("(" * 21 + "7" + ")" * 21, "20 levels"),
        ("1000001", "1,000,000"),
    ],
)
def test_nothing_is_read_in_part(typed, reason):
    with pytest.raises(Refusal) as refusal:
        parse(typed).roll(LoadedDice())
    assert reason in str(refusal.value)


@pytest.mark.parametrize(
    ("typed", "faces", "total", "comment"),
    [
        ("1d8 slashing + 2 fire", [5], 7, "slashing, fire"),
        ("1d8[slashing]+2[fire]", [5], 7, "slashing, fire"),
        ("1d6 fire + 1d4 cold", [5, 3], 8, "fire, cold"),
        ("(1d6 fire + 2 cold)*2", [5], 14, "fire, cold"),
        ("1d20 (stealth) - 2 (armor)", [5], 3, "stealth, armor"),
        ("2d6+6 plus 2d6 cold", [1, 2, 3, 4], 16, "cold"),
        ("1d20 minus 1", [9], 8, ""),
        ("1d20 ➕ 5", [9], 14, ""),
        ("2d6 times 2", [1, 2], 6, ""),
        ("2d6 divided by 2", [3, 4], 3, ""),
        ("1d20+5 adv", [3, 11], 16, ""),
        ("1d20 dis", [3, 11], 3, ""),
        ("d20 with advantage", [3, 11], 11, ""),
        ("1d20adv", [3, 11], 11, ""),
        ("1d20 adv + 1d4 bless", [3, 11, 2], 13, "bless"),
        ("1d20+2 stealth (disadvantage)", [3, 11], 5, "stealth"),
        ("1d20 disarm", [3], 3, "disarm"),
        ("1d20 # adv", [3], 3, "adv"),
        ("4d6d1", [1, 5, 3, 5], 13, ""),
        ("4d6 drop lowest", [1, 5, 3, 5], 13, ""),
        ("4d6 keep 3", [1, 5, 3, 5], 13, ""),
        ("4d6, dropping the highest 2 for luck", [1, 5, 3, 5], 4, "for luck"),
        ("4d6!dl1", [6, 5, 4, 3, 2], 18, ""),
        ("1d20+5 (stealth)", [9], 14, "stealth"),
        ("3d6 // fire", [1, 2, 3], 6, "fire"),
        ("１ｄ２０＋５", [9], 14, ""),
        ("1d20+6 dex save", [9], 15, "dex save"),
        ("2d6 at Goblin 2", [1, 2], 3, "at Goblin 2"),
        ("1d20 vs DC 15", [9], 9, "vs DC 15"),
        ("1d20 storm the keep", [9], 9, "storm the keep"),
        ("1d12 double axe, half-orc style!", [9], 9, "double axe, half-orc style!"),
        ("1d20 hide & seek", [9], 9, "hide & seek"),
        ("1d20 隠密", [9], 9, "隠密"),
    ],
)
def test_words_are_counted_or_are_a_comment(typed, faces, total, comment):
    dice, read = LoadedDice(*faces), parse(typed)
    assert (read.roll(dice).total, len(dice.rolled), read.comment) == (total, len(faces), comment)
    assert parse(read.text).tree == read.tree


@pytest.mark.parametrize("typed", ["2#1d20+4", "6 times 3d6", "1d20+1 & 1d8", "1d20; 1d8", "3d6 twice"])
def test_one_roll_at_a_time(typed):
    with pytest.raises(Refusal, match=r"one roll at a time.*#"):
        parse(typed)


@pytest.mark.parametrize(
    ("typed", "part"),
    [
        ("3d6 e6", "e6"),
        ("4d6 r2", "r2"),
        ("6d10 t7", "t7"),
        ("4d6 p", "p"),
        ("3d6kh2 dh1", "dh1"),
        ("4 dF", "dF"),
        ("4dF", "dF"),
        ("1d20 >= 15", ">="),
        ("1d100 % 10", "%"),
        ("50 %", "%"),
        ("4 and 2d6", "2d6"),
        ("2d6 fire and 3 cold", "and 3"),
        ("2d6 fire + str", "+ str"),
        ("2d6 at Goblin-2", "-2"),
        ("8d6 fire, halved", "halved"),
        ("2d6 reroll 1s", "reroll"),
        ("3d6 adv", "advantage"),
        ("1d20 adv dis", "adv dis"),
        ("1d20 no advantage", "no advantage"),
        ("1d8[+2]", "+2"),
    ],
)
def test_what_might_change_the_roll_is_refused_by_name(typed, part):
    with pytest.raises(Refusal, match=rf"as dice: “{re.escape(part)}.*put a # before"):
        parse(typed)


LABELS = ("", "", " fire", " cold iron", "[slashing]", " [holy]", " (sneak)", " 🔥", " dégâts")
SIGNS = {"+": 1, " + ": 1, " plus ": 1, " ➕ ": 1, " ＋ ": 1, " - ": -1, " minus ": -1, " − ": -1}
FOREIGN = ("e6", "r1", "ro<2", "rr1", "!!", "!p", "mi2", "ma5", "cs>5", ">4", "t7", "f1", "sd", "ie6", "%2", "^2", "x")


def test_an_expression_is_counted_in_full_or_refused():
    """Every die shows 2. A modifier of another tool must be refused, and all else must be counted."""
    chance, counted = random.Random(15), 0
    for _ in range(4000):
        typed, total, foreign = "", 0, False
        for place in range(chance.randint(1, 4)):
            sign, count = chance.choice(list(SIGNS)) if place else "+", chance.randint(2, 5)
            term, value = chance.choice([(f"{count}", count), (f"{count}d6", 2 * count), (f"{count}d8 keep 1", 2)])
            if "d" in term and chance.random() < 0.1:
                term, foreign = term + chance.choice(["", " "]) + chance.choice(FOREIGN), True
            typed, total = typed + sign * bool(place) + term + chance.choice(LABELS), total + SIGNS[sign] * value
        try:
            rolled = parse(typed).roll(lambda sides: 2)
        except Refusal:
            assert foreign, typed
        else:
            assert (rolled.total, foreign) == (total, False), typed
            counted += 1
    assert 3000 < counted < 4000
