"""A table of character sheets, as a spreadsheet saves it."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice, zip_longest
from typing import Any, cast

from bot import limits
from bot.errors import Refusal
from bot.parsing import sheets, targets
from bot.parsing.text import one_line, quoted
from bot.rules.names import key
from bot.rules.sheets import Sheet

_ROWS_ABOVE_THE_HEADER = 20
_MOST_COLUMNS = 256
_ALIASES = {
    "name": ("character", "charactername"),
    "hp": ("maxhp", "hpmax", "hitpoints"),
    "fhp": ("maxfhp", "fhpmax"),
    "affinity": ("affinities", "flux", "fluxaffinity"),
    "defense": ("defence", "def"),
    "con": ("constitution",),
    "int": ("intelligence",),
    "armor": ("armour",),
    "current_thp": ("thp",),
    "player": ("player", "playerid", "discordid"),
}
_COLUMNS = {option.replace("_", ""): option for option in sheets.OPTIONS}
_COLUMNS |= {alias: option for option, aliases in _ALIASES.items() for alias in aliases}

Lines = Iterator[tuple[int, list[str]]]
Problem = tuple[int, str, str]
"""A line, a column, and what is wrong there."""


@dataclass(frozen=True, slots=True)
class Row:
    line: int
    sheet: Sheet
    user: int | None = None
    """The Discord id in its player column."""


@dataclass(slots=True)
class Roster:
    rows: list[Row] = field(default_factory=list)
    unknown_columns: list[str] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)

    def reject(self, line: int, column: str, problem: object) -> None:
        self.problems.append((line, column, str(problem)))


def read(text: str) -> Roster:
    """Reads every row it can, and notes what is wrong with the others."""
    header, lines = _find_header(text)
    options = list(map(_option, header))
    if twice := [title for title, option in zip(header, options, strict=True) if option and options.count(option) > 1]:
        raise Refusal(f"The columns {' and '.join(map(quoted, twice[:4]))} mean the same. Keep one of them.")
    roster = Roster(unknown_columns=[title[:40] for title in header if title and not _option(title)])
    rows = list(islice(((line, cells) for line, cells in lines if cells != header), limits.CHARACTERS + 1))
    if len(rows) > limits.CHARACTERS:
        raise Refusal(f"That roster has more than {limits.CHARACTERS} rows, which is the most a party holds.")
    if not rows:
        raise Refusal("That roster has a header but no characters. Add a row for each.")
    for line, cells in rows:
        _read_row(roster, line, header, cells)
    return roster


def _find_header(text: str) -> tuple[list[str], Lines]:
    for separator in ",;\t":
        lines = _lines(text, separator)
        for _, cells in islice(lines, _ROWS_ABOVE_THE_HEADER):
            options = set(map(_option, cells))
            if "name" in options and len(options - {None}) > 1:
                return cells, lines
    raise Refusal(
        "I found no header in that file. A roster needs a row such as name, hp, affinity above the characters, "
        "separated by commas, semicolons or tabs."
    )


def _lines(text: str, separator: str) -> Lines:
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
    start = 1
    try:
        for cells in reader:
            if any(cells[_MOST_COLUMNS:]):
                raise Refusal(f"Line {start} has more than {_MOST_COLUMNS} columns. Keep to those a sheet needs.")
            if "".join(cells).strip():
                yield start, [one_line(cell[:2000]) for cell in cells[:_MOST_COLUMNS]]
            start = reader.line_num + 1
    except csv.Error:
        raise Refusal(f"Line {start} has a cell that is far too long, or a quote that never closes.") from None


def _option(title: str) -> str | None:
    return _COLUMNS.get(re.sub(r"[^a-z0-9]", "", key(title[:40])))


def _read_row(roster: Roster, line: int, header: list[str], cells: list[str]) -> None:
    problems = len(roster.problems)
    fields: dict[str, Any] = {}
    user = None
    if any(cells[len(header) :]):
        roster.reject(line, str(len(header) + 1), "This is past the header. Put quotes round a cell with commas.")
        return
    for title, cell in zip_longest(header, cells[: len(header)], fillvalue=""):
        option = _option(title)
        try:
            if option == "player" and cell:
                user = _user(cell)
            elif option == "name" or (option and cell):
                fields.update([sheets.field(option, cell)])
        except Refusal as refusal:
            roster.reject(line, title, refusal)
    if len(roster.problems) == problems:
        roster.rows.append(Row(line, cast(Sheet, fields), user))


def _user(cell: str) -> int:
    user = targets.mentioned(cell) or targets.mentioned(f"<@{cell.lstrip(chr(39))}>")
    if not user or not 10**14 <= user < 2**63:
        raise Refusal(f"{quoted(cell)} is not a Discord user id. Keep ids in a text column, or leave it empty.")
    return user
