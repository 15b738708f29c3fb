"""Adding characters and enemies from a spreadsheet."""

from collections.abc import Callable

from bot import dice
from bot.actions.base import GameAction
from bot.campaign.permissions import Who
from bot.errors import Refusal
from bot.parsing import targets
from bot.parsing.roster import Problem, Roster, Row
from bot.parsing.sheets import OPTIONS
from bot.rules.play import Play, Step
from bot.rules.purposes import Purpose
from bot.rules.state import Party
from bot.rules.table import sheets


class RosterImported(Step, frozen=True, tag="roster_imported"):
    added: int
    updated: int
    unknown_columns: tuple[str, ...] = ()
    remarks: tuple[str, ...] = ()
    enemies: bool = False

    def for_players(self) -> Step | None:
        return None if self.enemies else self


class ImportRoster(GameAction, frozen=True, tag="import_roster"):
    """Adds the new names and updates the known ones. One bad row imports nothing."""

    who = Who.GM
    is_import = True

    roster: Roster

    def holds_a_secret(self, party: Party) -> bool:
        return bool(self.roster.unknown_columns)

    def apply(self, play: Play) -> None:
        had = len(play.party.characters)
        lines: dict[int, int] = {}
        _import_rows(play, self.roster, lambda row: _import_character(play, row, lines))
        added = len(play.party.characters) - had
        play.head(_summary(self.roster, added, len(self.roster.rows) - added, enemies=False))


class ImportEnemies(GameAction, frozen=True, tag="import_enemies"):
    """Adds each row as `/enemy add` would. One bad row imports nothing."""

    who = Who.GM

    roster: Roster
    group: str = ""

    def apply(self, play: Play) -> None:
        had = len(play.party.enemies)
        _import_rows(play, self.roster, lambda row: self._add(play, row))
        play.head(_summary(self.roster, len(play.party.enemies) - had, 0, enemies=True))

    def _add(self, play: Play, row: Row) -> None:
        count = row.count
        if row.count_dice:
            count = max(1, dice.parse(row.count_dice).roll(play.dice_for(Purpose.COUNT, row.line)).total)
        sheets.add_enemies(play, {"group": self.group, **row.sheet}, count)


def _import_rows(play: Play, roster: Roster, import_row: Callable[[Row], Problem | None]) -> None:
    """Tries every row, and refuses with all the problems at once."""
    problems = list(roster.problems)
    for row in roster.rows:
        party = play.party
        try:
            problems += filter(None, [import_row(row)])
        except Refusal as refusal:
            play.party = party
            problems.append((row.line, _column_for(refusal.field), str(refusal)))
    if problems:
        lines = (f"Line {line}, column {column}: {problem}" for line, column, problem in sorted(problems))
        raise Refusal("\n".join(["Nothing was imported. Mend these, then send the file again:", *lines]))


def _summary(roster: Roster, added: int, updated: int, *, enemies: bool) -> RosterImported:
    return RosterImported(added, updated, tuple(roster.unknown_columns), tuple(roster.remarks), enemies)


def _import_character(play: Play, row: Row, lines: dict[int, int]) -> Problem | None:
    """Adds or updates one character. `lines` has the line of each one imported so far."""
    sheet = row.sheet
    known = targets.exact(sheet["name"], play.party.characters)
    missing = [column for column, field in (("hp", "max_hp"), ("affinity", "affinities")) if not sheet.get(field)]
    if known and known.id in lines:
        return row.line, "name", f"{known.name} is on line {lines[known.id]} as well."
    if missing and not known:
        return row.line, " and ".join(missing), f"{sheet['name']} is new, so this needs a value."
    if known:
        sheets.edit(play, known, sheet | {"name": known.name})
    lines[(known or sheets.create_character(play, sheet)).id] = row.line
    return None


def _column_for(field: str) -> str:
    """The column that fills a sheet's field. A refusal that names no field is put down to the row's name."""
    columns = (column for column, (its_field, _) in OPTIONS.items() if its_field == field)
    return next(columns, field or "name")
