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
        ("2d6 3", "after “2d6”, a sign such as + is missing"),
        ("1d6 fire + 1d4 cold", "after “1d6”"),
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
