"""Free text, plain numbers and the bytes of a file."""

import re
import unicodedata
from decimal import Decimal

from bot import limits
from bot.dice.tokens import COMMENT_MARK
from bot.errors import COMMAND_MARK, Refusal
from bot.rules.names import BLANK_LETTERS, DIRECTION_CONTROLS

_PLAIN_SIGNS = str.maketrans("−–—－＋０１２３４５６７８９", "----+0123456789")
_HARMLESS = str.maketrans(BLANK_LETTERS, " " * len(BLANK_LETTERS), DIRECTION_CONTROLS + COMMAND_MARK)
"""Turns the letters that are drawn as nothing into spaces, and deletes the marks that users may not type."""
_UNPRINTABLE = ("Cc", "Cs")
"""Unicode's categories for control characters and lone surrogates."""
_UNSEEN_ALONE = ("Cf", "Mn", "Zs")
"""Unicode's categories for formatting marks, accents and spaces."""
_LONGEST_QUOTATION = 80

_WHOLE_NUMBER = re.compile(r"'?(?P<sign>[-+]?) ?(?P<digits>\d{1,12})(?:[.,](?:0{1,2}|0{4,}))?", re.ASCII)
"""`21`, `- 3`, or a spreadsheet's `'21` or `21.00`. Not `21,000` or `21.000`, which may be thousands."""
_SCIENTIFIC = re.compile(r"-?\d([.,]\d{1,15})?E\+0?\d", re.ASCII | re.IGNORECASE)
"""A number as a spreadsheet shortens it: `1.5E+01`."""

_YES = ("true", "yes", "y", "1", "1.0", "x", "✓")
_NO = ("false", "no", "n", "0", "0.0", "-")


def one_line(typed: str) -> str:
    """The text with single spaces, and without whatever would hide it or turn it round.

    Text of which nothing would be seen comes back empty.
    """
    harmless = typed.translate(_HARMLESS)
    printable = "".join(" " if unicodedata.category(each) in _UNPRINTABLE else each for each in harmless)
    line = " ".join(unicodedata.normalize("NFC", printable).split())
    is_unseen = all(unicodedata.category(each) in _UNSEEN_ALONE for each in line)
    return "" if is_unseen else line


def note(typed: str | None) -> str:
    """A note on one line. One that is too long is refused."""
    return _at_most("A note", typed or "", limits.NOTE_LENGTH)


def name(typed: str | None) -> str:
    """A name on one line. One that is too long is refused."""
    return _at_most("A name", typed or "", limits.NAME_LENGTH)


def plain_signs(typed: str) -> str:
    """The text on one line, with dashes and full-width signs and digits in ASCII: `−３` becomes `-3`."""
    return one_line(typed).translate(_PLAIN_SIGNS)


def is_none(typed: str) -> bool:
    """Whether the text is blank, or says that there is nothing."""
    return plain_signs(typed).lower() in ("none", "-", "")


def quoted(typed: str) -> str:
    """What someone typed, in quotation marks, and short enough to repeat in a refusal."""
    shown = typed[:_LONGEST_QUOTATION].translate(_HARMLESS)
    # A closing mark of their own would end the quotation, and the rest would be read as the bot's words.
    shown = shown.replace("“", '"').replace("”", '"')
    return f"“{shown}…”" if len(typed) > _LONGEST_QUOTATION else f"“{shown}”"


def whole_number(typed: str) -> int:
    """Reads a whole number, as a person types it or as a spreadsheet saves it."""
    plain = plain_signs(typed)
    if whole := _WHOLE_NUMBER.fullmatch(plain):
        return int(whole["sign"] + whole["digits"])
    if _SCIENTIFIC.fullmatch(plain):
        number = Decimal(plain.replace(",", "."))
        # A spreadsheet shows 123456 as 1.23E+05, so the digits must reach the units.
        has_every_digit = len(number.as_tuple().digits) > number.adjusted()
        if number == int(number) and has_every_digit:
            return int(number)
    raise Refusal(f"{quoted(typed)} is not a plain whole number up to {limits.STAT:,}. Write it like 21 or 1500.")


def yes_or_no(typed: str) -> bool:
    answer = typed.strip().lower()
    if answer not in _YES + _NO:
        raise Refusal(f"{quoted(typed)} is neither yes nor no.")
    return answer in _YES


def file_text(data: bytes) -> str:
    """Decodes an upload as UTF-8, with or without a byte order mark."""
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Refusal(
            "That file is not UTF-8 text. In a spreadsheet, choose Save As and then “CSV UTF-8”; "
            "in a text editor, save with the encoding UTF-8."
        ) from None


def _at_most(what: str, typed: str, longest: int) -> str:
    line = one_line(typed)
    if len(line) > longest:
        raise Refusal(f"{what} may have up to {longest} characters, and that has {len(line):,}.")
    return line


def split_comment(typed: str) -> tuple[str, str]:
    """What comes before any comment on dice, and the comment with its mark."""
    mark = COMMENT_MARK.search(typed)
    end = mark.start() if mark else len(typed)
    return typed[:end], typed[end:]
