"""A journal entry: the action, the dice that it rolled, what happened, and what it replaced."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache, reduce
from operator import or_
from typing import Any, Generic, TypeVar

import msgspec
from msgspec import Raw, Struct

from bot.actions.base import Action
from bot.rules.play import Step
from bot.rules.state import Party
from bot.service.journal.previous_values import Parts

S = TypeVar("S")
A = TypeVar("A")
T = TypeVar("T", bound=Struct)
VERSION = 2
_STEPS_AT_ONCE, _CHARACTERS_AT_ONCE = 300, 200_000
BARRIER = -1
"""Stands among the ids that an entry changed, if all later play rests on it."""


class Unreadable(Step, frozen=True, tag="unreadable"):
    """Stands in for a step that another version wrote and this one does not know."""


class Opened(Struct, frozen=True, omit_defaults=True):
    """The ids of what waits for a press."""

    collapses: tuple[int, ...] = ()
    wounds: tuple[int, ...] = ()
    round: int = 0
    pause: int = 0
    attacks: tuple[int, ...] = ()

    @classmethod
    def within(cls, party: Party) -> "Opened":
        living, scene = [character for character in party.characters if not character.dead], party.scene
        return cls(
            collapses=tuple(each.id for c in living for each in (c.rescue, c.exhaustion) if each),
            wounds=tuple(wound.id for c in living for wound in c.wounds if wound.effect is None),
            round=scene.battle.id if scene.battle else 0,
            pause=scene.rest.id if scene.rest and not scene.battle else 0,
            attacks=tuple(attack.id for attack in party.pending),
        )

    @classmethod
    def between(cls, before: Party, after: Party) -> "Opened":
        """What is open after a change and was not before. A paused rest opens again when a battle ends."""
        old, new = cls.within(before), cls.within(after)
        return cls(
            collapses=tuple(id for id in new.collapses if id not in old.collapses),
            wounds=tuple(id for id in new.wounds if id not in old.wounds),
            round=new.round if new.round != old.round else 0,
            pause=new.pause if new.pause != old.pause else 0,
            attacks=tuple(id for id in new.attacks if id not in old.attacks),
        )


class Record(Struct, Generic[S, A], frozen=True, omit_defaults=True, kw_only=True):
    """An entry, with its steps and its action either decoded or still raw."""

    version: int
    seq: int
    at: int
    channel: int
    by: int | None
    """A member, or None for the bot."""
    action: A | None = None
    """None in an entry of format 1."""
    faces: dict[int, list[int]] = {}
    ids: dict[str, list[int]] = {}
    steps: tuple[S, ...]
    before: Parts = Parts()
    opened: Opened = Opened()
    undoes: int = 0
    undone_steps: tuple[S, ...] = ()
    note: str = ""
    stand_in_for: str = ""
    rolled_dice: bool = False
    barrier: bool = False
    """It changed something that all later play rests on, such as the clock."""
    enrolled: tuple[int, ...] = ()
    """The members whom it brought into the party."""
    revised_by: int = 0
    """The undo or correction after which it last came out differently."""
    dropped: str = ""
    """Why the rules refuse it, now that something before it has changed."""

    # These change after the entry is written, so they come from columns of their own.
    undone_by: int | None = None
    message: int | None = None
    answered: bool = False
    answered_for: frozenset[int] = frozenset()
    """In a group's check, the characters whose Fumbles have had their wounds."""
    size: int = 0
    """The characters that it takes in the database."""
    first: Any = None
    """The entry as it was first written, if it has been played again since."""

    @property
    def changed(self) -> set[int]:
        return self.before.ids | ({BARRIER} if self.barrier else set())


Entry = Record[Step, Action]


def undoable(entry: Entry) -> bool:
    return all(step.undoable for step in entry.steps)


def moves_the_scene(before: Party, after: Party) -> bool:
    """Tension aside, which nothing else rests on."""
    old, new = before.scene, after.scene
    return old is not new and replace(old, tension=new.tension) != new


def encode(entry: Entry) -> str:
    """No thread can interrupt one call of msgspec, so a long entry is encoded and decoded a step at a time."""
    if len(entry.steps) + len(entry.undone_steps) > _STEPS_AT_ONCE:
        steps, undone = (
            [Raw(msgspec.json.encode(step)) for step in each] for each in (entry.steps, entry.undone_steps)
        )
        entry = msgspec.structs.replace(entry, steps=steps, undone_steps=undone)
    return msgspec.json.encode(entry).decode()


def decode(text: str) -> Entry:
    if len(text) > _CHARACTERS_AT_ONCE:
        return _decode_piece_by_piece(text)
    try:
        entry: Entry = _decoders()[0].decode(text)
    except msgspec.ValidationError:
        return _decode_piece_by_piece(text)
    return entry


def tagged_types(base: type[T]) -> list[type[T]]:
    """A class and all that derive from it. Of those that share a tag, it keeps the one that the others inherit."""

    def family(parent: type[T]) -> Iterator[type[T]]:
        yield parent
        for child in parent.__subclasses__():
            yield from family(child)

    by_tag: dict[object, type[T]] = {}
    for each in family(base):
        by_tag.setdefault(each.__struct_config__.tag, each)
    return list(by_tag.values())


@cache
def _decoders() -> tuple["msgspec.json.Decoder[Any]", ...]:
    """For a whole entry, for one with its steps and action left raw, for a step, and for an action."""
    steps, actions = (reduce(or_, tagged_types(base)) for base in (Step, Action))
    record: Any = Record
    return tuple(map(msgspec.json.Decoder, (record[steps, actions], record[Raw, Any], steps, actions)))


def _decode_piece_by_piece(text: str) -> Entry:
    """A step or an action that this version does not know is left out, and the others are read."""
    _, raw_entries, steps, actions = _decoders()

    def read(decoder: "msgspec.json.Decoder[Any]", raw: bytes | Raw, unknown: object) -> Any:
        try:
            return decoder.decode(raw)
        except msgspec.ValidationError:
            return unknown

    fields = msgspec.json.decode(text, type=dict[str, Raw])
    before = msgspec.json.decode(fields.pop("before", b"{}"), type=Parts)
    faces = msgspec.json.decode(fields.pop("faces", b"{}"), type=dict[int, list[int]])
    raw = raw_entries.decode(msgspec.json.encode(fields))
    entry: Entry = msgspec.structs.replace(
        raw,
        before=before,
        faces=faces,
        action=read(actions, msgspec.json.encode(raw.action), None),
        steps=tuple(read(steps, each, Unreadable()) for each in raw.steps),
        undone_steps=tuple(read(steps, each, Unreadable()) for each in raw.undone_steps),
    )
    return entry
