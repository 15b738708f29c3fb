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
    """Only the tag of a stored step or action, which says what class to read the rest as."""

    step: str = ""
    action: str = ""


def encode(entry: Entry) -> str:
    return msgspec.json.encode(entry).decode()


def decode(text: str) -> Entry:
    """Reads a stored entry. A step or an action that this version does not know spoils nothing else in it."""
    fields = msgspec.json.decode(text, type=dict[str, Raw])
    steps = {name: _read_steps(fields.pop(name)) for name in ("steps", "undone_steps") if name in fields}
    action = _read(fields.pop("action"), Action) if "action" in fields else None
    the_rest = msgspec.json.encode({**fields, "steps": []})
    entry = msgspec.json.decode(the_rest, type=Entry)
    return msgspec.structs.replace(entry, action=action, **steps)


@cache
def tagged_types(base: type[T]) -> dict[str, type[T]]:
    """The classes that derive from `base`, by their tags. It raises if one could not be read back as itself."""
    by_tag: dict[str, type[T]] = {}
    for kind in _descendants(base):
        tag = str(kind.__struct_config__.tag)
        owner = by_tag.setdefault(tag, kind)
        if owner is not kind:
            raise TypeError(f"{kind.__name__} and {owner.__name__} share the tag {tag!r}. Give each its own.")
        is_a_base_class = bool(kind.__subclasses__())
        if not (is_a_base_class or _is_properly_tagged(kind, base)):
            raise TypeError(
                f"{kind.__name__} has no tag by which to read it back. Give it a word as tag=, and nothing more."
            )
    return by_tag


def _is_properly_tagged(kind: type[Struct], base: type[Struct]) -> bool:
    """Whether a class has a word of its own as its tag, in the field where `base` keeps tags.

    A class that gives no tag gets its name as one, and renaming it would then make old entries unreadable.
    """
    config = kind.__struct_config__
    has_its_own_word = isinstance(config.tag, str) and config.tag not in ("", kind.__name__)
    return has_its_own_word and config.tag_field == base.__struct_config__.tag_field


def _descendants(parent: type[T]) -> Iterator[type[T]]:
    for child in parent.__subclasses__():
        yield child
        yield from _descendants(child)


def _read_steps(stored: Raw) -> tuple[Step, ...]:
    raw_steps = msgspec.json.decode(stored, type=list[Raw])
    return tuple(_read(raw, Step) or Unreadable() for raw in raw_steps)


def _read(raw: Raw, base: type[T]) -> T | None:
    """Reads a step or an action as the class that its tag names. None if the tag is unknown or the fields don't fit."""
    try:
        tags = msgspec.json.decode(raw, type=_Tagged)
        kind = tagged_types(base)[tags.step or tags.action]
        return cast(T, msgspec.json.decode(raw, type=kind))
    except (KeyError, msgspec.ValidationError):
        return None
