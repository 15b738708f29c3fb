"""An entry as JSON, and back. Its steps and its action are told apart by their tags."""

from collections.abc import Iterator
from functools import cache
from typing import TypeVar, cast

import msgspec
from msgspec import Raw, Struct

from bot.actions.base import Action
from bot.rules.play import Step
from bot.service.journal.entries import Entry

T = TypeVar("T", bound=Struct)


class Unreadable(Step, frozen=True, tag="unreadable"):
    """Stands in for a step that another version wrote and this one does not know."""


class _Tagged(Struct):
    step: str = ""
    action: str = ""


def encode(entry: Entry) -> str:
    return msgspec.json.encode(entry).decode()


def decode(text: str) -> Entry:
    """Reads each step by itself, so that one which this version does not know spoils no other."""
    fields = msgspec.json.decode(text, type=dict[str, Raw])
    steps = {
        name: tuple(_read(raw, Step) or Unreadable() for raw in msgspec.json.decode(fields.pop(name), type=list[Raw]))
        for name in ("steps", "undone_steps")
        if name in fields
    }
    action = _read(fields.pop("action"), Action) if "action" in fields else None
    rest = msgspec.json.decode(msgspec.json.encode({**fields, "steps": []}), type=Entry)
    return msgspec.structs.replace(rest, action=action, **steps)


@cache
def tagged_types(base: type[T]) -> dict[str, type[T]]:
    """The classes that derive from `base`, by their tags. It raises if one could not be read back as itself."""
    found: dict[str, type[T]] = {}
    for each in _family(base):
        tag = str(each.__struct_config__.tag)
        if (owner := found.setdefault(tag, each)) is not each:
            raise TypeError(f"{each.__name__} and {owner.__name__} share the tag {tag!r}. Give each its own.")
        config = each.__struct_config__
        is_tagged = tag and config.tag == tag != each.__name__ and config.tag_field == base.__struct_config__.tag_field
        if not (is_tagged or each.__subclasses__()):
            raise TypeError(
                f"{each.__name__} has no tag by which to read it back. Give it a word as tag=, and nothing more."
            )
    return found


def _family(parent: type[T]) -> Iterator[type[T]]:
    for child in parent.__subclasses__():
        yield child
        yield from _family(child)


def _read(raw: Raw, base: type[T]) -> T | None:
    try:
        tags = msgspec.json.decode(raw, type=_Tagged)
        return cast(T, msgspec.json.decode(raw, type=tagged_types(base)[tags.step or tags.action]))
    except (KeyError, msgspec.ValidationError):
        return None
