"""Who may create, edit and remove a character, one at a time or from a roster."""

from bot.errors import Refusal
from bot.parsing import roster, targets
from bot.rules import sheets, stats
from bot.rules.play import Step
from bot.rules.sheets import Sheet
from bot.rules.terms import Status
from bot.service.table import Table, Who


class RosterImported(Step, frozen=True, tag="roster_imported"):
    added: int
    updated: int
    unknown_columns: tuple[str, ...] = ()


def create(table: Table, sheet: Sheet, player: int | None) -> None:
    if not table.campaign.settings.joining:
        table.require(Who.GM, "add characters to it")
    if player not in (None, table.request.user):
        table.require(Who.GM, "create a character for someone else")
    sheets.create_character(table.play, sheet | {"player": table.enrol(player or table.request.user)})


def edit(table: Table, name: str | None, sheet: Sheet, player: int | None) -> None:
    character = table.own_character(name)
    if sheet.keys() & {"hp", "fhp", "thp"}:
        table.require(Who.GM, "set current HP, FHP or THP")
    if table.party.scene.battle:
        table.require(Who.GM, "edit a sheet during a battle")
    if character.status is not Status.OK:
        table.require(Who.GM, f"edit {character.name}, who is {character.status}")
    if player is not None:
        if player != table.request.user:
            table.require(Who.GM, "hand a character to someone else")
        sheet = sheet | {"player": table.enrol(player)}
    table.stand_in_for = ""
    sheets.edit(table.play, character, sheet)


def remove(table: Table, name: str) -> None:
    character, rules = table.own_character(name), table.party.rules
    if character.hp < stats.max_hp(character, rules) or character.wounds or stats.fatigue(character, rules):
        table.require(Who.GM, f"remove {character.name}, who is hurt, wounded or fatigued")
    if table.party.scene.battle and character.hand.rolled:
        table.require(Who.GM, f"remove {character.name}, who has rolled this round")
    table.stand_in_for = ""
    sheets.remove(table.play, character)


def use(table: Table, name: str) -> None:
    character = table.own_character(name)
    if character.player is None or character.player not in table.users:
        raise Refusal(f"{character.name} has no player. Give them one with /character edit.")
    if character.dead:
        raise Refusal(f"{character.name} is dead. Pick a living character.")
    table.campaign.seats[character.player].active = character.id


def import_roster(table: Table, text: str) -> None:
    """Adds the new names and updates the known ones. One bad row imports nothing."""
    read, play = roster.read(text), table.play
    lines: dict[int, int] = {}
    for row in read.rows:
        sheet = row.sheet | {"player": table.enrol(row.user)} if row.user else row.sheet
        known, party = targets.exact(sheet["name"], table.party.characters), table.party
        missing = [column for column, field in (("hp", "max_hp"), ("affinity", "affinities")) if not sheet.get(field)]
        if known and known.id in lines:
            read.reject(row.line, "name", f"{known.name} is on line {lines[known.id]} as well.")
        elif missing and not known:
            read.reject(row.line, " and ".join(missing), f"{sheet['name']} is new, so this needs a value.")
        else:
            try:
                if known:
                    sheets.edit(play, known, sheet | {"name": known.name})
                lines[(known or sheets.create_character(play, sheet)).id] = row.line
            except Refusal as refusal:
                play.party = party
                read.reject(row.line, _column_of(str(refusal)), refusal)
    if read.problems:
        problems = (problem for _, problem in sorted(read.problems))
        raise Refusal("\n".join(["Nothing was imported. Mend these, then send the file again:", *problems]))
    added = len(table.party.characters) - len(table.before.characters)
    play.steps.insert(0, RosterImported(added, len(read.rows) - added, tuple(read.unknown_columns)))
    table.is_barrier = True


def _column_of(problem: str) -> str:
    columns = {"current HP": "current_hp", "current FHP": "current_fhp", "affinity": "affinity"}
    return next((column for words, column in columns.items() if words in problem), "name")
