"""Free text, plain numbers and the bytes of a file."""

import re
import unicodedata
from decimal import Decimal

from bot import limits
from bot.errors import COMMAND_MARK, Refusal
from bot.rules.names import BLANK_LETTERS, DIRECTION_CONTROLS

_PLAIN_SIGNS = str.maketrans("−–—－＋０１２３４５６７８９", "----+0123456789")
_HARMLESS = str.maketrans(BLANK_LETTERS, " " * len(BLANK_LETTERS), DIRECTION_CONTROLS + COMMAND_MARK)
_UNSEEN_ALONE = ("Cf", "Mn", "Zs")
_WHOLE = re.compile(r"'?([-+]?) ?(\d{1,12})(?:[.,](?:0{1,2}|0{4,}))?", re.ASCII)
_SCIENTIFIC = re.compile(r"-?\d([.,]\d{1,15})?E\+0?\d", re.ASCII | re.IGNORECASE)
_YES, _NO = ("true", "yes", "y", "1", "1.0", "x", "✓"), ("false", "no", "n", "0", "0.0", "-")


def one_line(typed: str) -> str:
    """Text with single spaces, and without whatever would hide it or turn it round."""
    printable = (" " if unicodedata.category(c) in ("Cc", "Cs") else c for c in typed.translate(_HARMLESS))
    line = " ".join(unicodedata.normalize("NFC", "".join(printable)).split())
    return "" if all(unicodedata.category(c) in _UNSEEN_ALONE for c in line) else line


def note(typed: str | None) -> str:
    return _at_most("A note", typed or "", limits.NOTE_LENGTH)


def name(typed: str | None) -> str:
    return _at_most("A name", typed or "", limits.NAME_LENGTH)


def plain_signs(typed: str) -> str:
    return one_line(typed).translate(_PLAIN_SIGNS)


def is_none(typed: str) -> bool:
    return plain_signs(typed).lower() in ("none", "-", "")


def quoted(typed: str) -> str:
    """What someone typed, short enough to repeat in a refusal."""
    # A closing mark of their own would end the quotation, and the rest would be read as the bot's words.
    shown = typed[:80].translate(_HARMLESS).replace("“", '"').replace("”", '"')
    return f"“{shown}…”" if len(typed) > 80 else f"“{shown}”"


def whole_number(typed: str) -> int:
    plain = plain_signs(typed)
    if found := _WHOLE.fullmatch(plain):
        return int(found[1] + found[2])
    if _SCIENTIFIC.fullmatch(plain):
        number = Decimal(plain.replace(",", "."))
        # A spreadsheet shows 123456 as 1.23E+05, so the digits must reach the units.
        if number == int(number) and len(number.as_tuple().digits) > number.adjusted():
            return int(number)
    raise Refusal(f"{quoted(typed)} is not a plain whole number up to {limits.STAT:,}. Write it like 21 or 1500.")


def yes_or_no(typed: str) -> bool:
    answer = typed.strip().lower()
    if answer not in _YES + _NO:
        raise Refusal(f"{quoted(typed)} is neither yes nor no.")
    return answer in _YES


def file_text(data: bytes) -> str:
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Refusal(
            "That file is not UTF-8 text. In a spreadsheet, choose Save As and then “CSV UTF-8”; "
            "in a text editor, save with the encoding UTF-8."
        ) from None


def _at_most(what: str, typed: str, longest: int) -> str:
    text = one_line(typed)
    if len(text) > longest:
        raise Refusal(f"{what} may have up to {longest} characters, and that has {len(text):,}.")
    return text
