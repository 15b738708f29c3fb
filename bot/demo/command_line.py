"""Reads a slash command that is typed or pasted as one line, such as `/damage target:Kael amount:2d6`."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any

from discord import AppCommandOptionType as Type
from discord.app_commands import Command, Parameter

Commands = Mapping[str, Command[Any, ..., Any]]
"""The bot's commands, by their whole names, such as `party create`."""

_YES_OR_NO = {"true": True, "yes": True, "false": False, "no": False}
_WORD_WITH_A_COLON = re.compile(r"(?:^| )(?P<name>[a-z_]+):", re.IGNORECASE)
"""What may be the name of an option: the ` amount:` of `Kael amount:2d6`."""
_WHOLE_NUMBER = re.compile(r"[-+−]?[0-9]{1,15}")


class Hint(Exception):
    """Why a line can't be sent, and what would mend it."""


@dataclass(frozen=True, slots=True)
class Line:
    """A command, and the text that was typed for its options."""

    command: Command[Any, ..., Any]
    typed: dict[str, str]
    """By the name of the option, in the order given."""

    @property
    def options(self) -> dict[str, Parameter]:
        return {option.display_name: option for option in self.command.parameters}

    def values(self, mentionable: Mapping[str, object], file: tuple[str, bytes] | None) -> dict[str, Any]:
        """The options as Discord's app would send them.

        `mentionable` has the people and the channels, by `@name` or `#name`, in lower case.
        """
        values: dict[str, Any] = {}
        for name, option in self.options.items():
            if option.type is Type.attachment and file:
                values[name] = file
            elif option.type is Type.attachment and (option.required or name in self.typed):
                raise Hint("Attach the file with 📎, then send the command.")
            elif self.typed.get(name):
                values[name] = _value(option, self.typed[name], mentionable)
        missing = [f"{name}:" for name, option in self.options.items() if option.required and name not in values]
        if missing:
            raise Hint(f"/{self.command.qualified_name} also needs {' and '.join(missing)}")
        return values


def read(text: str, commands: Commands) -> Line:
    """Splits a line into its command and its options, or raises a `Hint`."""
    text = " ".join(text.strip().strip("`").split())
    if not text.startswith("/"):
        raise Hint("There is nobody here to chat with. Commands start with /, such as /help.")
    command, after_the_command = _split_command(text.removeprefix("/"), commands)
    line = Line(command, typed={})
    _fill_in_options(line, after_the_command)
    return line


def fixed_values(option: Parameter, people: Iterable[str]) -> list[str]:
    """All that can be typed for an option. It is empty for one that takes free text or a number."""
    if option.choices:
        return [choice.name for choice in option.choices]
    if option.type is Type.boolean:
        return ["True", "False"]
    if option.type is Type.user:
        return [f"@{name}" for name in people]
    return []


def _split_command(text: str, commands: Commands) -> tuple[Command[Any, ..., Any], str]:
    """The command that the first two words name, or else the first word, and the text after it."""
    words = text.split(" ")
    for length in (2, 1):
        name = " ".join(words[:length]).lower()
        if name in commands:
            return commands[name], " ".join(words[length:])
    asked = " ".join(word for word in words[:2] if ":" not in word).lower()
    raise _no_such_command(asked, commands)


def _no_such_command(asked: str, commands: Commands) -> Hint:
    begun = [name for name in commands if name.startswith(asked)]
    nearest = begun or get_close_matches(asked, commands, n=3, cutoff=0.4) or ["help"]
    alternatives = " or ".join(f"/{name}" for name in nearest[:6])
    return Hint(f"There is no /{asked[:40]}. Try {alternatives}.")


def _fill_in_options(line: Line, text: str) -> None:
    """Gives each option the text after its name.

    Words before the first name go to the first option that is not named, as they do in Discord.
    """
    marks = [mark for mark in _WORD_WITH_A_COLON.finditer(text) if _is_an_option(mark, line)]
    names = [mark["name"].lower() for mark in marks]
    end_of_bare_words, *ends_of_values = [*(mark.start() for mark in marks), len(text)]

    if bare_words := text[:end_of_bare_words].strip():
        unnamed = [name for name in line.options if name not in names]
        if not unnamed:
            raise Hint(f"/{line.command.qualified_name} has no place for “{bare_words[:40]}”.")
        line.typed[unnamed[0]] = bare_words

    for mark, name, end in zip(marks, names, ends_of_values, strict=True):
        if name in line.typed:
            raise Hint(f"{mark['name']}: is there twice. Give it once.")
        line.typed[name] = text[mark.end() : end].strip()


def _is_an_option(mark: re.Match[str], line: Line) -> bool:
    """Whether a word with a colon names an option. Any other is part of a note, unless it looks like a slip."""
    name = mark["name"].lower()
    if name in line.options:
        return True
    if mark.start() == 0 or get_close_matches(name, line.options, n=1, cutoff=0.75):
        options = ", ".join(line.options) or "no options"
        raise Hint(f"/{line.command.qualified_name} has no {name}:. It takes {options}.")
    return False


def _value(option: Parameter, typed: str, mentionable: Mapping[str, object]) -> object:
    """Reads an option's text as the type that it takes."""
    if option.choices:
        return _one_of({choice.name.lower(): choice.value for choice in option.choices}, option, typed)
    if option.type is Type.boolean:
        return _one_of(_YES_OR_NO, option, typed)
    if option.type in (Type.user, Type.channel):
        sign = "@" if option.type is Type.user else "#"
        of_that_type = {name: value for name, value in mentionable.items() if name.startswith(sign)}
        return _one_of(of_that_type, option, sign + typed.removeprefix(sign))
    if option.type is Type.integer:
        if not _WHOLE_NUMBER.fullmatch(typed):
            raise Hint(f"{option.display_name}: takes a whole number, not “{typed[:40]}”.")
        return int(typed.replace("−", "-"))
    return typed


def _one_of(known: Mapping[str, object], option: Parameter, typed: str) -> object:
    if typed.lower() not in known:
        raise Hint(f"{option.display_name}: takes one of {', '.join(known)}.")
    return known[typed.lower()]
