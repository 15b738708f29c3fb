"""Adding characters and enemies from a spreadsheet."""

from msgspec.structs import replace

from bot.actions.base import GameAction
from bot.campaign.permissions import Who
from bot.errors import Refusal
from bot.parsing import targets
from bot.parsing.roster import Problem, Roster, Row
from bot.rules import sheets
from bot.rules.play import Play, Step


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

    def apply(self, play: Play) -> None:
        problems, had, heading = list(self.roster.problems), len(play.party.characters), len(play.steps)
        lines: dict[int, int] = {}
        for row in self.roster.rows:
            party = play.party
            if problem := _import_row(play, row, lines):
                play.party = party
                problems.append(problem)
        refuse_for(problems)
        added = len(play.party.characters) - had
        summary = RosterImported(added, len(self.roster.rows) - added, tuple(self.roster.unknown_columns))
        play.steps.insert(heading, replace(summary, remarks=tuple(self.roster.remarks)))


class ImportEnemies(GameAction, frozen=True, tag="import_enemies"):
    """Adds each row as `/enemy add` would. One bad row imports nothing."""

    who = Who.GM
    remembers = True

    roster: Roster
    group: str = ""

    def apply(self, play: Play) -> None:
        problems, had, heading = list(self.roster.problems), len(play.party.enemies), len(play.steps)
        for row in self.roster.rows:
            party = play.party
            try:
                sheets.add_enemies(play, {"group": self.group, **row.sheet}, row.count)
            except Refusal as refusal:
                play.party = party
                problems.append((row.line, _column_of(str(refusal)), str(refusal)))
        refuse_for(problems)
        summary = RosterImported(len(play.party.enemies) - had, 0, tuple(self.roster.unknown_columns), enemies=True)
        play.steps.insert(heading, replace(summary, remarks=tuple(self.roster.remarks)))


def refuse_for(problems: list[Problem]) -> None:
    if problems:
        lines = (f"Line {line}, column {column}: {problem}" for line, column, problem in sorted(problems))
        raise Refusal("\n".join(["Nothing was imported. Mend these, then send the file again:", *lines]))


def _import_row(play: Play, row: Row, lines: dict[int, int]) -> Problem | None:
    """`lines` has the line of each character imported so far."""
    sheet = row.sheet
    known = targets.exact(sheet["name"], play.party.characters)
    missing = [column for column, field in (("hp", "max_hp"), ("affinity", "affinities")) if not sheet.get(field)]
    if known and known.id in lines:
        return row.line, "name", f"{known.name} is on line {lines[known.id]} as well."
    if missing and not known:
        return row.line, " and ".join(missing), f"{sheet['name']} is new, so this needs a value."
    try:
        if known:
            sheets.edit(play, known, sheet | {"name": known.name})
        lines[(known or sheets.create_character(play, sheet)).id] = row.line
    except Refusal as refusal:
        return row.line, _column_of(str(refusal)), str(refusal)
    return None


def _column_of(problem: str) -> str:
    columns = {
        "current HP": "current_hp",
        "current FHP": "current_fhp",
        "affinity": "affinity",
        "hp_dice": "hp",
        "count": "count",
    }
    return next((column for words, column in columns.items() if words in problem), "name")
