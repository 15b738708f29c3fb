"""A table of characters or of enemies, as a spreadsheet saves it."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain, islice, repeat
from typing import Any, cast

from bot import limits
from bot.errors import Refusal, slash
from bot.parsing import file_kinds, notation, roster_columns, sheets, targets
from bot.parsing.roster_columns import LONGEST_TITLE, Column, options_among
from bot.parsing.text import one_line, quoted, whole_number
from bot.rules.names import key
from bot.rules.table.sheets import Sheet

_ROWS_ABOVE_THE_HEADER = 20
_MOST_COLUMNS = 256
_LONGEST_CELL = 2000

_HAS_DICE = re.compile(r"(?<![a-z])d\d|^\d+ ?[-–] ?\d+$", re.IGNORECASE)
"""A die, as in `2d8+2`, or a range such as `2-12`, for which the reader of dice has advice."""
_ROUNDED_ID = re.compile(r"\d{15}0{3,4}")
"""`123456789012345000`. A spreadsheet keeps 15 digits of a number, and shows the others as zeros."""
_MEANT_AS_AN_ID = re.compile(r"'?[\d.,]+(E\+?\d+)?|<@.*>", re.IGNORECASE)
"""Any number or mention: `42`, `1.23E+17`, `<@Mira>`."""


Line = tuple[int, list[str]]
"""The number of a line in the file, and its cells."""
Problem = tuple[int, str, str]
"""A line, a column, and what is wrong there."""


@dataclass(frozen=True, slots=True)
class Row:
    """One character, or one kind of enemy."""

    line: int
    sheet: Sheet
    user: int | None = None
    """The Discord id in its player column."""
    count: int = 1
    count_dice: str = ""
    """Rolled in place of `count`."""


@dataclass(slots=True)
class Roster:
    """The rows that could be read, and all that their sender should be told."""

    rows: list[Row] = field(default_factory=list)
    unknown_columns: list[str] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)

    def reject(self, line: int, column: str, problem: object) -> None:
        self.problems.append((line, column, str(problem)))


def read(text: str, *, enemies: bool = False) -> Roster:
    """Reads every row it can, and notes what is wrong with the others."""
    file_kinds.refuse_an_export(text)
    file_kinds.refuse_house_rules(text)
    header, below_the_header = _find_header(text)
    columns = roster_columns.read(header, enemies=enemies)
    lines = _lines_to_read(below_the_header, header, enemies=enemies)
    roster = Roster(unknown_columns=_unknown_columns(columns, lines))

    last_line, last_cells = lines[-1]
    if len(lines) > 1 and key(last_cells[0]).rstrip(":") in ("total", "totals"):
        lines.pop()
        roster.remarks.append(f"Line {last_line} is a row of totals, so I left it out.")

    for line, cells in lines:
        _add_row(roster, line, columns, cells, enemies=enemies)
    roster.remarks = list(dict.fromkeys(roster.remarks))
    return roster


def _find_header(text: str) -> tuple[list[str], Iterator[Line]]:
    """The first row that has a column of names and another known one, and the lines below it."""
    closest: list[str] = []
    for separator in ",;\t":
        lines = _lines(text, separator)
        for _, cells in islice(lines, _ROWS_ABOVE_THE_HEADER):
            options = options_among(cells)
            if "name" in options and len(options) > 1:
                return cells, lines
            if len(options) > len(options_among(closest)):
                closest = cells
    if closest:
        needs = "another that I know, such as hp" if "name" in options_among(closest) else "one called name"
        seen = ", ".join(quoted(title) for title in closest[:12] if title)
        raise Refusal(f"I found no header in that file. I see the columns {seen}, and need {needs}.")
    raise Refusal(
        "I found no header in that file. It needs a row such as name, hp, affinity above the others, "
        "separated by commas, semicolons or tabs."
    )


def _lines(text: str, separator: str) -> Iterator[Line]:
    """Each line that is neither blank nor the fence of a block of code."""
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
    # A cell in quotes may run over several lines, and the reader counts to the last of them.
    first_line = 1
    try:
        for cells in reader:
            if any(cells[_MOST_COLUMNS:]):
                raise Refusal(f"Line {first_line} has more than {_MOST_COLUMNS} columns. Keep to those a sheet needs.")
            content = "".join(cells).strip()
            if content and not content.startswith("```"):
                yield first_line, [one_line(cell[:_LONGEST_CELL]) for cell in cells[:_MOST_COLUMNS]]
            first_line = reader.line_num + 1
    except csv.Error:
        raise Refusal(f"Line {first_line} has a cell that is far too long, or a quote that never closes.") from None


def _lines_to_read(below_the_header: Iterator[Line], header: list[str], *, enemies: bool) -> list[Line]:
    """The lines that do not repeat the header. There must be at least one, and no more than a party holds."""
    most = limits.ENEMIES if enemies else limits.CHARACTERS
    not_headers = ((line, cells) for line, cells in below_the_header if cells != header)
    lines = list(islice(not_headers, most + 1))
    if len(lines) > most:
        raise Refusal(f"That file has more than {most} rows, which is the most a party holds.")
    if not lines:
        kind = "enemies" if enemies else "characters"
        raise Refusal(f"That file has a header but no {kind}. Add a row for each.")
    return lines


def _unknown_columns(columns: list[Column], lines: list[Line]) -> list[str]:
    """Names each column that will not be read, unless it is wholly empty."""
    unknown = []
    for place, (title, option) in enumerate(columns):
        if option:
            continue
        if title:
            unknown.append(title[:LONGEST_TITLE])
        elif any(place < len(cells) and cells[place] for _, cells in lines):
            unknown.append(f"column {place + 1}, which has no title")
    return unknown


def _add_row(roster: Roster, line: int, columns: list[Column], cells: list[str], *, enemies: bool) -> None:
    """Adds a line to the roster's rows, or else each of its faults to the roster's problems."""
    if any(cells[len(columns) :]):
        roster.reject(line, str(len(columns) + 1), "This is past the header. Put quotes round a cell with commas.")
        return

    typed: dict[str, str] = {}
    fields: dict[str, Any] = {}
    is_whole = True
    padded_cells = chain(cells, repeat(""))
    for (title, option), cell in zip(columns, padded_cells, strict=False):
        # A blank cell leaves its field at the default, but a blank name is a fault.
        if not option or (not cell and option != "name"):
            continue
        typed[option] = cell
        try:
            field_name, value = _read_cell(option, cell, enemies=enemies)
            fields[field_name] = value
        except Refusal as refusal:
            roster.reject(line, title, refusal)
            is_whole = False
    if not is_whole:
        return

    user = fields.pop("user", None)
    count = fields.pop("count", 1)
    count_dice = fields.pop("count_dice", "")
    name = fields["name"]
    if "max_hp" in fields and "hp_dice" in fields:
        del fields["hp_dice"]
        roster.remarks.append("Where a row has both HP and hit dice, I used its HP.")
    if "player" in typed and not user:
        roster.remarks.append(
            "Where the player is a person’s name and not a Discord id, I gave that character no player from it. "
            f"The player option of {slash('character edit')} assigns one."
        )
    try:
        sheets.refuse_hit_dice_with_no_sides(fields)
    except Refusal as refusal:
        roster.reject(line, next(title for title, option in columns if option == "hp_dice"), refusal)
        return
    roster.remarks += sheets.remarks(name, fields)
    roster.rows.append(Row(line, cast(Sheet, fields), user, count, count_dice))


def _read_cell(option: str, cell: str, *, enemies: bool) -> tuple[str, Any]:
    """The field of the sheet or of the `Row` that a cell fills, and its value."""
    match option:
        case "player":
            return "user", _user(cell)
        case "count" if _HAS_DICE.search(cell):
            return "count_dice", notation.read(cell).text
        case "count":
            return "count", whole_number(cell)
        case "hp" if enemies and _HAS_DICE.search(cell):
            return sheets.field("hp_dice", cell)
        case "attributes" if enemies:
            return sheets.field("enemy_attributes", cell)
    return sheets.field(option, cell)


def _user(cell: str) -> int | None:
    """The Discord id in a cell, or None for a person's name. A number that is no whole id is refused."""
    if _ROUNDED_ID.fullmatch(cell):
        raise Refusal(
            f"{quoted(cell)} looks rounded by a spreadsheet. Type the id again as text, or write it as <@{cell}>."
        )
    # A spreadsheet marks a number that is kept as text with an apostrophe.
    digits = cell.lstrip("'")
    user = targets.mentioned(cell) or targets.mentioned(f"<@{digits}>")
    if user and 10**14 <= user < 2**63:
        return user
    if _MEANT_AS_AN_ID.fullmatch(cell):
        raise Refusal(f"{quoted(cell)} is not a Discord user id. Keep ids in a text column, or leave it empty.")
    return None
