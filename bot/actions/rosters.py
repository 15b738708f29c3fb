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
from bot.rules.table import edits, sheets

_NEEDED_BY_A_NEW_CHARACTER = {"hp": "max_hp", "affinity": "affinities"}
"""Each column that must have a value, and the field of the sheet that it fills."""


class RosterImported(Step, frozen=True, tag="roster_imported"):
    added: int
    """How many creatures were added."""
    updated: int
    """How many characters who were in the party already have changed."""
    unknown_columns: tuple[str, ...] = ()
    remarks: tuple[str, ...] = ()
    """Notes on how the file was read, for the receipt."""
    enemies: bool = False
    """Whether it was a roster of enemies, of which players hear nothing."""

    def for_players(self) -> Step | None:
        return None if self.enemies else self


class ImportRoster(GameAction, frozen=True, tag="import_roster"):
    """Adds the characters whose names are new, and updates the others. One bad row imports nothing."""

    who = Who.GM
    is_import = True

    roster: Roster

    def holds_a_secret(self, party: Party) -> bool:
        return bool(self.roster.unknown_columns)

    def apply(self, play: Play) -> None:
        before = play.party
        lines_by_id: dict[int, int] = {}
        _import_rows(play, self.roster, lambda row: _import_character(play, row, lines_by_id))
        added = len(play.party.characters) - len(before.characters)
        updated = sum(play.current(character) != character for character in before.characters)
        if not (added or updated):
            unread = ", ".join(self.roster.unknown_columns)
            why = f" Columns I don’t know, and left out: {unread}." if unread else ""
            raise Refusal(f"Every sheet is as that file has it already, so nothing changed.{why}")
        play.steps[:] = [step for step in play.steps if not isinstance(step, sheets.Edited) or step.changes]
        play.tell_first(_summary(self.roster, added, updated, enemies=False))


class ImportEnemies(GameAction, frozen=True, tag="import_enemies"):
    """Adds each row as `/enemy add` would. One bad row imports nothing."""

    who = Who.GM

    roster: Roster
    group: str = ""
    """The group in reserve for each row that names none."""

    def apply(self, play: Play) -> None:
        count_before = len(play.party.enemies)
        _import_rows(play, self.roster, lambda row: self._add(play, row))
        added = len(play.party.enemies) - count_before
        play.tell_first(_summary(self.roster, added, updated=0, enemies=True))

    def _add(self, play: Play, row: Row) -> None:
        count = row.count
        if row.count_dice:
            rolled = dice.parse(row.count_dice).roll(play.dice_for(Purpose.COUNT, row.line))
            count = max(1, rolled.total)
        sheets.add_enemies(play, {"group": self.group, **row.sheet}, count)


def _import_rows(play: Play, roster: Roster, import_row: Callable[[Row], Problem | None]) -> None:
    """Tries every row, and refuses with all the problems at once."""
    problems = list(roster.problems)
    for row in roster.rows:
        before_the_row = play.party
        try:
            if problem := import_row(row):
                problems.append(problem)
        except Refusal as refusal:
            play.party = before_the_row
            problems.append((row.line, _column_for(refusal.field), str(refusal)))
    if problems:
        lines = (f"Line {line}, column {column}: {words}" for line, column, words in sorted(problems))
        unread = f"\nColumns I don’t know: {', '.join(roster.unknown_columns)}" if roster.unknown_columns else ""
        raise Refusal("\n".join(["Nothing was imported. Mend these, then send the file again:", *lines]) + unread)


def _summary(roster: Roster, added: int, updated: int, *, enemies: bool) -> RosterImported:
    return RosterImported(added, updated, tuple(roster.unknown_columns), tuple(roster.remarks), enemies)


def _import_character(play: Play, row: Row, lines_by_id: dict[int, int]) -> Problem | None:
    """Adds or updates one character, or returns why not. `lines_by_id` has the line of each one imported so far."""
    sheet = row.sheet
    character = targets.exact(sheet["name"], play.party.characters)
    if character is None:
        missing = [column for column, field in _NEEDED_BY_A_NEW_CHARACTER.items() if not sheet.get(field)]
        if missing:
            return row.line, " and ".join(missing), f"{sheet['name']} is new, so this needs a value."
        character = sheets.create_character(play, sheet)
    elif character.id in lines_by_id:
        return row.line, "name", f"{character.name} is on line {lines_by_id[character.id]} as well."
    else:
        edits.edit(play, character, sheet | {"name": character.name})
    lines_by_id[character.id] = row.line
    return None


def _column_for(field: str) -> str:
    """The column that fills a sheet's field. A refusal that names no field is put down to the row's name."""
    columns = (column for column, (its_field, _) in OPTIONS.items() if its_field == field)
    return next(columns, field or "name")
