"""The parts of a party that an action changed, with their earlier values. Undo puts them back."""

from dataclasses import fields
from operator import attrgetter
from typing import Any

from msgspec import Struct

from bot.rules.state import Character, Enemy, Party, PendingAttack, RememberedCondition, Scene

SCENE = 0
"""The id that stands for the scene."""
# Every other field of a party is a tuple of things with ids. One that `PreviousValues` lacks fails at the first action.
_COLLECTIONS = tuple(each.name for each in fields(Party) if each.name != "scene")


class PreviousValues(Struct, frozen=True, omit_defaults=True):
    characters: tuple[Character, ...] = ()
    enemies: tuple[Enemy, ...] = ()
    absent: tuple[int, ...] = ()
    """The ids of what the action created."""
    scene: Scene | None = None
    pending: tuple[PendingAttack, ...] = ()
    pending_order: tuple[int, ...] = ()
    """The ids of all that was pending, oldest first. A revision can give an old attack a new id, so ids don't tell."""
    remembered_enemies: tuple[Enemy, ...] = ()
    remembered_conditions: tuple[RememberedCondition, ...] = ()

    @classmethod
    def changed(cls, before: Party, after: Party) -> "PreviousValues":
        earlier: dict[str, Any] = {}
        absent: list[int] = []
        for name in _COLLECTIONS:
            old, new = getattr(before, name), getattr(after, name)
            if old is not new:
                now = {each.id: each for each in new}
                earlier[name] = tuple(each for each in old if each is not now.get(each.id) and each != now.get(each.id))
                absent += now.keys() - {each.id for each in old}
        scene = None if before.scene is after.scene or before.scene == after.scene else before.scene
        if earlier.get("pending"):
            earlier["pending_order"] = tuple(each.id for each in before.pending)
        return cls(absent=tuple(sorted(absent)), scene=scene, **earlier)

    @property
    def ids(self) -> set[int]:
        return {each.id for name in _COLLECTIONS for each in getattr(self, name)}.union(self.absent) | (
            {SCENE} if self.scene else set()
        )

    def restored_in(self, party: Party) -> Party:
        """The party with these values put back."""
        ids = self.ids
        merged: dict[str, Any] = {}
        for name in _COLLECTIONS:
            earlier = getattr(self, name)
            untouched = [each for each in getattr(party, name) if each.id not in ids]
            merged[name] = tuple(sorted([*earlier, *untouched], key=attrgetter("id")) if earlier else untouched)
        places = {id: place for place, id in enumerate(self.pending_order)}
        merged["pending"] = tuple(sorted(merged["pending"], key=lambda each: places.get(each.id, len(places))))
        return Party(scene=self.scene or party.scene, **merged)
