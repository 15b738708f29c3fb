"""What the page offers while someone types: commands, then options, then their values."""

from contextlib import suppress
from typing import NamedTuple

from bot.demo import command_line
from bot.demo.table import Table


class Suggestion(NamedTuple):
    label: str
    detail: str
    line: str
    """The whole line, once it is taken."""


async def for_line(table: Table, who: str, text: str) -> list[Suggestion]:
    begun = text.lstrip("/").lower()
    named = [each for name, each in table.commands.items() if f" {begun}" in f" {name}" and text.startswith("/")]
    if named:
        named.sort(key=lambda each: not each.qualified_name.startswith(begun))
        return [Suggestion(f"/{each.qualified_name}", each.description, f"/{each.qualified_name} ") for each in named]
    with suppress(command_line.Hint):
        line = command_line.read(text, table.commands)
        name, value = next(reversed(line.typed.items()), ("", ""))
        if name and not (value and text.endswith(" ")) and (found := await _values(table, who, line, name)):
            start = text.rstrip().removesuffix(value)
            return [Suggestion(label, "", f"{start}{each} ") for label, each in found.items()]
        if name and not value:
            return [Suggestion(f"{name}:", line.options[name].description, text)]
        start, _, word = text.rpartition(" ")
        return [
            Suggestion(f"{each}:", option.description, f"{start} {each}:")
            for each, option in line.options.items()
            if each.startswith(word.lower()) and f" {each}:" not in text
        ]
    return []


async def _values(table: Table, who: str, line: command_line.Line, name: str) -> dict[str, str]:
    if line.options[name].autocomplete:
        return await table.autocomplete(who, line, name)
    fixed = command_line.fixed_values(line.options[name], table.people)
    return {each: each for each in fixed if each.lstrip("@").lower().startswith(line.typed[name].lstrip("@").lower())}
