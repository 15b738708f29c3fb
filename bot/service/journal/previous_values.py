"""The parts of a party that an action changed, with their earlier values. Undo puts them back."""

from dataclasses import fields, replace
from operator import attrgetter
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from bot.rules.state import (
    Character,
    Creature,
    Enemy,
    Party,
    PendingAttack,
    RememberedCondition,
    Scene,
    some_fields_of,
)
from bot.store.journal import Part

SCENE = 0
"""The id that stands for the scene."""

if TYPE_CHECKING:
    CreatureFields = dict[str, Any]
else:
    CreatureFields = some_fields_of("CreatureFields", Character, Enemy)

# Every other field of a party is a tuple of things with ids. One that `PreviousValues` lacks fails at the first action.
_COLLECTIONS = tuple(each.name for each in fields(Party) if each.name != "scene")
_KEPT_BY_FIELD = ("characters", "enemies")
_FIELDS = {kind: [each.name for each in fields(kind)] for kind in (Character, Enemy)}


class PreviousValues(Struct, frozen=True, omit_defaults=True):
    """Of a creature that stays, only the fields that changed are kept. All else that changed or went is kept whole."""

    edited: dict[int, CreatureFields] = {}
    """The earlier values of creatures' fields, by their ids."""
    absent: tuple[int, ...] = ()
    """The ids of what the action created."""
    characters: tuple[Character, ...] = ()
    enemies: tuple[Enemy, ...] = ()
    scene: Scene | None = None
    pending: tuple[PendingAttack, ...] = ()
    pending_order: tuple[int, ...] = ()
    """The ids of all that was pending, oldest first. A revision can give an old attack a new id, so ids don't tell."""
    remembered_enemies: tuple[Enemy, ...] = ()
    remembered_conditions: tuple[RememberedCondition, ...] = ()

    @classmethod
    def changed(cls, before: Party, after: Party) -> "PreviousValues":
        edited: dict[int, CreatureFields] = {}
        absent: list[int] = []
        whole: dict[str, Any] = {}
        for name in _COLLECTIONS:
            earlier = getattr(before, name)
            if earlier is getattr(after, name):
                continue
            now = {each.id: each for each in getattr(after, name)}
            absent += now.keys() - {each.id for each in earlier}
            differing = [each for each in earlier if each is not now.get(each.id) and each != now.get(each.id)]
            if name in _KEPT_BY_FIELD:
                edited |= {each.id: _fields_changed(each, now[each.id]) for each in differing if each.id in now}
            whole[name] = tuple(each for each in differing if each.id not in edited)
        if whole.get("pending"):
            whole["pending_order"] = tuple(each.id for each in before.pending)
        if before.scene is not after.scene and before.scene != after.scene:
            whole["scene"] = before.scene
        return cls(edited, tuple(sorted(absent)), **whole)

    @property
    def ids(self) -> set[int]:
        return self.edited.keys() | self._ids_of_the_whole

    @property
    def parts(self) -> set[Part]:
        by_field = {Part(id, field) for id, values in self.edited.items() for field in values}
        return by_field | {Part(id) for id in self._ids_of_the_whole}

    def restored_in(self, party: Party) -> Party:
        """The party with these values put back."""
        replaced = self._ids_of_the_whole
        restored: dict[str, Any] = {}
        for name in _COLLECTIONS:
            staying = [self._with_its_fields(each) for each in getattr(party, name) if each.id not in replaced]
            returning = getattr(self, name)
            restored[name] = tuple(sorted([*returning, *staying], key=attrgetter("id")) if returning else staying)
        places = {id: place for place, id in enumerate(self.pending_order)}
        restored["pending"] = tuple(sorted(restored["pending"], key=lambda each: places.get(each.id, len(places))))
        return Party(scene=self.scene or party.scene, **restored)

    @property
    def _ids_of_the_whole(self) -> set[int]:
        ids = {each.id for name in _COLLECTIONS for each in getattr(self, name)}
        if self.scene:
            ids.add(SCENE)
        return ids.union(self.absent)

    def _with_its_fields(self, thing: Any) -> Any:
        return replace(thing, **self.edited[thing.id]) if thing.id in self.edited else thing


def _fields_changed(before: Creature, after: Creature) -> CreatureFields:
    earlier = {}
    for name in _FIELDS[Character if isinstance(before, Character) else Enemy]:
        value = getattr(before, name)
        if value is not getattr(after, name) and value != getattr(after, name):
            earlier[name] = value
    return earlier
