"""A table of characters or of enemies, as a spreadsheet saves it."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, cast

from bot import limits
from bot.errors import Refusal, slash
from bot.parsing import notation, sheets, targets
from bot.parsing.text import one_line, quoted, whole_number
from bot.rules.names import key
from bot.rules.table.sheets import Sheet

_ROWS_ABOVE_THE_HEADER = 20
_MOST_COLUMNS = 256
_HAS_DICE = re.compile(r"(?<![a-z])d\d|^\d+ ?[-–] ?\d+$", re.IGNORECASE)
_ALIASES = {
    "name": ("character", "charactername", "enemy", "monster", "creature"),
    "hp": ("maxhp", "hpmax", "hitpoints", "health"),
    "fhp": ("maxfhp", "fhpmax"),
    "affinity": ("affinities", "flux", "fluxaffinity"),
    "defense": ("defence", "def"),
    "con": ("constitution",),
    "int": ("intelligence",),
    "armor": ("armour",),
    "current_thp": ("thp",),
    "evade": ("evasion",),
    "resist": ("resists", "resistance", "resistances"),
    "immune": ("immunity", "immunities"),
    "hp_dice": ("hitdice",),
    "player": ("player", "players", "playerid", "discordid"),
    "count": ("count", "number", "quantity", "qty"),
}
_COLUMNS = {option.replace("_", ""): option for option in sheets.OPTIONS}
_COLUMNS |= {alias: option for option, aliases in _ALIASES.items() for alias in aliases}
_ONLY_FOR_ENEMIES = {"hp_dice", "attack", "group", "count"}
_ONLY_FOR_CHARACTERS = {"con", "int", "focus", "speed", "refreshes_fhp", "away", "npc", "player"}

Lines = Iterator[tuple[int, list[str]]]
Problem = tuple[int, str, str]
"""A line, a column, and what is wrong there."""


@dataclass(frozen=True, slots=True)
class Row:
    line: int
    sheet: Sheet
    user: int | None = None
    """The Discord id in its player column."""
    count: int = 1
    count_dice: str = ""
    """Rolled in place of `count`."""


@dataclass(slots=True)
class Roster:
    rows: list[Row] = field(default_factory=list)
    unknown_columns: list[str] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)

    def reject(self, line: int, column: str, problem: object) -> None:
        self.problems.append((line, column, str(problem)))


def read(text: str, *, enemies: bool = False) -> Roster:
    """Reads every row it can, and notes what is wrong with the others."""
    header, lines = _find_header(text)
    of_the_other_kind = _ONLY_FOR_CHARACTERS if enemies else _ONLY_FOR_ENEMIES
    options = [option if option not in of_the_other_kind else None for option in map(_option, header)]
    columns = list(zip(header, options, strict=True))
    if twice := [title for title, option in columns if option and options.count(option) > 1]:
        raise Refusal(f"The columns {' and '.join(map(quoted, twice[:4]))} mean the same. Keep one of them.")
    most = limits.ENEMIES if enemies else limits.CHARACTERS
    rows = list(islice(((line, cells) for line, cells in lines if cells != header), most + 1))
    if len(rows) > most:
        raise Refusal(f"That file has more than {most} rows, which is the most a party holds.")
    if not rows:
        raise Refusal(f"That file has a header but no {'enemies' if enemies else 'characters'}. Add a row for each.")
    unknown = [
        title[:40] or f"column {place + 1}, which has no title"
        for place, (title, option) in enumerate(columns)
        if not option and (title or any(cells[place : place + 1] not in ([], [""]) for _, cells in rows))
    ]
    roster = Roster(unknown_columns=unknown)
    if len(rows) > 1 and key(rows[-1][1][0]).rstrip(":") in ("total", "totals"):
        roster.remarks.append(f"Line {rows.pop()[0]} is a row of totals, so I left it out.")
    for line, cells in rows:
        _read_row(roster, line, columns, cells, enemies)
    return roster


def _find_header(text: str) -> tuple[list[str], Lines]:
    closest: list[str] = []
    for separator in ",;\t":
        lines = _lines(text, separator)
        for _, cells in islice(lines, _ROWS_ABOVE_THE_HEADER):
            if "name" in _options(cells) and len(_options(cells)) > 1:
                return cells, lines
            closest = max(closest, cells, key=lambda row: len(_options(row)))
    if closest:
        needs = "another that I know, such as hp" if "name" in _options(closest) else "one called name"
        seen = ", ".join(map(quoted, filter(None, closest[:12])))
        raise Refusal(f"I found no header in that file. I see the columns {seen}, and need {needs}.")
    raise Refusal(
        "I found no header in that file. It needs a row such as name, hp, affinity above the others, "
        "separated by commas, semicolons or tabs."
    )


def _options(cells: list[str]) -> set[str]:
    return set(filter(None, map(_option, cells)))


def _lines(text: str, separator: str) -> Lines:
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
    start = 1
    try:
        for cells in reader:
            if any(cells[_MOST_COLUMNS:]):
                raise Refusal(f"Line {start} has more than {_MOST_COLUMNS} columns. Keep to those a sheet needs.")
            if (line := "".join(cells).strip()) and not line.startswith("```"):
                yield start, [one_line(cell[:2000]) for cell in cells[:_MOST_COLUMNS]]
            start = reader.line_num + 1
    except csv.Error:
        raise Refusal(f"Line {start} has a cell that is far too long, or a quote that never closes.") from None


def _option(title: str) -> str | None:
    return _COLUMNS.get(re.sub(r"[^a-z0-9]", "", key(title[:40])))


def _read_row(
    roster: Roster, line: int, columns: list[tuple[str, str | None]], cells: list[str], of_enemies: bool
) -> None:
    problems = len(roster.problems)
    fields: dict[str, Any] = {}
    typed = {option: cell for (_, option), cell in zip(columns, cells, strict=False)}
    user, count, count_dice = None, 1, ""
    if any(cells[len(columns) :]):
        roster.reject(line, str(len(columns) + 1), "This is past the header. Put quotes round a cell with commas.")
        return
    for (title, option), cell in zip(columns, [*cells, *[""] * len(columns)], strict=False):
        try:
            if option == "player" and cell:
                user = _user(cell)
            elif option == "count" and _HAS_DICE.search(cell):
                count_dice = notation.read(cell).text
            elif option == "count" and cell:
                count = whole_number(cell)
            elif option == "hp" and of_enemies and _HAS_DICE.search(cell):
                fields.update([sheets.field("hp_dice", cell)])
            elif option == "attributes" and of_enemies and cell:
                fields.update([sheets.field("enemy_attributes", cell)])
            elif option == "name" or (option and cell):
                fields.update([sheets.field(option, cell)])
        except Refusal as refusal:
            roster.reject(line, title, refusal)
    if len(roster.problems) == problems:
        name = fields["name"]
        if "max_hp" in fields and fields.pop("hp_dice", None):
            roster.remarks.append(f"{name} has both HP and hit dice, so I used the HP of {fields['max_hp']}.")
        if typed.get("player") and not user:
            roster.remarks.append(
                f"{quoted(typed['player'])} is not a Discord id, so I gave {name} no player from it. "
                f"The player option of {slash('character edit')} assigns one."
            )
        roster.remarks += sheets.remarks(name, fields, typed.get("attack"), enemy=of_enemies)
        roster.rows.append(Row(line, cast(Sheet, fields), user, count, count_dice))


def _user(cell: str) -> int | None:
    """None for a person's name. A number that is no id is one that a spreadsheet has rounded."""
    user = targets.mentioned(cell) or targets.mentioned(f"<@{cell.lstrip(chr(39))}>")
    # A spreadsheet keeps 15 digits of a number, and shows the others as zeros.
    if re.fullmatch(r"\d{15}0{3,4}", cell):
        raise Refusal(
            f"{quoted(cell)} looks rounded by a spreadsheet. Type the id again as text, or write it as <@{cell}>."
        )
    if user and 10**14 <= user < 2**63:
        return user
    if re.fullmatch(r"'?[\d.,]+(E\+?\d+)?|<@.*>", cell, re.IGNORECASE):
        raise Refusal(f"{quoted(cell)} is not a Discord user id. Keep ids in a text column, or leave it empty.")
    return None
