"""Reads a slash command that is typed or pasted as one line, and suggests how it could go on."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any

from discord import AppCommandOptionType as Type
from discord.app_commands import Command, Parameter

Commands = Mapping[str, Command[Any, ..., Any]]
_YES_OR_NO = {"true": True, "yes": True, "false": False, "no": False}
_NAMED = re.compile(r"(?:^| )([a-z_]+):", re.IGNORECASE)


class Hint(Exception):
    """Why a line can't be sent, and what would mend it."""


@dataclass(frozen=True, slots=True)
class Line:
    command: Command[Any, ..., Any]
    typed: dict[str, str]
    """By the name of the option, in the order given."""

    @property
    def options(self) -> dict[str, Parameter]:
        return {each.display_name: each for each in self.command.parameters}

    def values(self, mentionable: Mapping[str, object], file: tuple[str, bytes] | None) -> dict[str, Any]:
        """`mentionable` has the people and the channels, by their names in lower case."""
        values: dict[str, Any] = {}
        for name, option in self.options.items():
            if option.type is Type.attachment and file:
                values[name] = file
            elif option.type is Type.attachment and (option.required or name in self.typed):
                raise Hint("Attach the file with 📎, then send the command.")
            elif self.typed.get(name):
                values[name] = _value(option, self.typed[name], mentionable)
        if missing := [f"{name}:" for name, option in self.options.items() if option.required and name not in values]:
            raise Hint(f"/{self.command.qualified_name} also needs {' and '.join(missing)}")
        return values


def read(text: str, commands: Commands) -> Line:
    """Words before the first `option:` go to the first option, as they do in Discord."""
    text = " ".join(text.strip().strip("`").split())
    if not text.startswith("/"):
        raise Hint("There is nobody here to chat with. Commands start with /, such as /help.")
    words = text[1:].split(" ")
    length = next((n for n in (2, 1) if " ".join(words[:n]).lower() in commands), 0)
    if not length:
        asked = " ".join(word for word in words[:2] if ":" not in word).lower()
        near = [name for name in commands if name.startswith(asked)] or get_close_matches(asked, commands, 3, 0.4)
        raise Hint(f"There is no /{asked[:40]}. Try {' or '.join(f'/{name}' for name in near[:6] or ['help'])}.")
    line, rest = Line(commands[" ".join(words[:length]).lower()], {}), " ".join(words[length:])
    marks = [found for found in _NAMED.finditer(rest) if _is_an_option(found, line)]
    if bare := rest[: marks[0].start() if marks else None].strip():
        unnamed = [name for name in line.options if name not in (found[1].lower() for found in marks)]
        if not unnamed:
            raise Hint(f"/{line.command.qualified_name} has no place for “{bare[:40]}”.")
        line.typed[unnamed[0]] = bare
    for found, following in zip(marks, [*marks[1:], None], strict=False):
        if found[1].lower() in line.typed:
            raise Hint(f"{found[1]}: is there twice. Give it once.")
        line.typed[found[1].lower()] = rest[found.end() : following.start() if following else None].strip()
    return line


def fixed_values(option: Parameter, people: Iterable[str]) -> list[str]:
    by_type = {Type.boolean: ["True", "False"], Type.user: [f"@{name}" for name in people]}
    return [choice.name for choice in option.choices] or by_type.get(option.type, [])


def _is_an_option(found: re.Match[str], line: Line) -> bool:
    """A word with a colon can be part of a note, unless it looks like a slip for an option."""
    name = found[1].lower()
    if name not in line.options and (found.start() == 0 or get_close_matches(name, line.options, 1, 0.75)):
        raise Hint(
            f"/{line.command.qualified_name} has no {name}:. It takes {', '.join(line.options) or 'no options'}."
        )
    return name in line.options


def _value(option: Parameter, typed: str, mentionable: Mapping[str, object]) -> object:
    known: Mapping[str, object]
    if option.choices:
        known = {choice.name.lower(): choice.value for choice in option.choices}
    elif option.type is Type.boolean:
        known = _YES_OR_NO
    elif option.type in (Type.user, Type.channel):
        sign = "@" if option.type is Type.user else "#"
        known = {name: each for name, each in mentionable.items() if name.startswith(sign)}
        typed = sign + typed.removeprefix(sign)
    elif option.type is not Type.integer:
        return typed
    elif re.fullmatch(r"[-+−]?[0-9]{1,15}", typed):
        return int(typed.replace("−", "-"))
    else:
        raise Hint(f"{option.display_name}: takes a whole number, not “{typed[:40]}”.")
    if typed.lower() not in known:
        raise Hint(f"{option.display_name}: takes one of {', '.join(known)}.")
    return known[typed.lower()]
