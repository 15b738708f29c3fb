"""What the page offers while someone types: commands, then options, then their values."""

from typing import NamedTuple

from bot.demo import command_line
from bot.demo.command_line import Commands, Hint, Line
from bot.demo.table import Table


class Suggestion(NamedTuple):
    """One row of the list above the box where people type."""

    label: str
    detail: str
    line: str
    """The whole line, once it is taken."""


async def for_line(table: Table, who: str, text: str) -> list[Suggestion]:
    """The ways in which an unfinished line could go on. There are none for a line that is wrong already."""
    if commands := _commands(table.commands, text):
        return commands
    try:
        return await _options_or_values(table, who, text)
    except Hint:
        return []


def _commands(commands: Commands, text: str) -> list[Suggestion]:
    """The commands with a word that begins as the text does. Those whose first word does come first."""
    if not text.startswith("/"):
        return []
    begun = text.lstrip("/").lower()
    names = [name for name in commands if f" {begun}" in f" {name}"]
    names.sort(key=lambda name: not name.startswith(begun))
    return [Suggestion(f"/{name}", commands[name].description, f"/{name} ") for name in names]


async def _options_or_values(table: Table, who: str, text: str) -> list[Suggestion]:
    """Values for the last option while it is being typed, and after that the options that are left."""
    line = command_line.read(text, table.commands)
    if not line.typed:
        return _options(line, text)

    name, value = list(line.typed.items())[-1]
    is_finished = bool(value) and text.endswith(" ")
    if not is_finished:
        values = await _values(table, who, line, name)
        if values:
            before_the_value = text.rstrip().removesuffix(value)
            return [Suggestion(label, "", f"{before_the_value}{offered} ") for label, offered in values.items()]
    if not value:
        return [Suggestion(f"{name}:", line.options[name].description, text)]
    return _options(line, text)


def _options(line: Line, text: str) -> list[Suggestion]:
    """The options that the last word begins, and that the line does not have yet."""
    before_the_word, _, last_word = text.rpartition(" ")
    return [
        Suggestion(f"{name}:", option.description, f"{before_the_word} {name}:")
        for name, option in line.options.items()
        if name.startswith(last_word.lower()) and f" {name}:" not in text
    ]


async def _values(table: Table, who: str, line: Line, name: str) -> dict[str, str]:
    """The values that fit what has been typed for an option, by their labels."""
    option = line.options[name]
    if option.autocomplete:
        return await table.autocomplete(who, line, name)
    begun = line.typed[name].lstrip("@").lower()
    values = command_line.fixed_values(option, table.people)
    return {value: value for value in values if value.lstrip("@").lower().startswith(begun)}
