"""The parts of a party that an action changed, with their earlier values. Undo puts them back."""

from collections.abc import Iterable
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
    """What an action replaced, which is enough to take it back.

    Of a creature that stays, only the fields that changed are kept. All else that changed or went is kept whole.
    """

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
        """The values in `before` that are different in `after`."""
        edited: dict[int, CreatureFields] = {}
        created: list[int] = []
        kept_whole: dict[str, Any] = {}
        for name in _COLLECTIONS:
            earlier = getattr(before, name)
            if earlier is getattr(after, name):
                continue
            later = {thing.id: thing for thing in getattr(after, name)}
            created += later.keys() - {thing.id for thing in earlier}
            differing = [thing for thing in earlier if _differs(thing, later.get(thing.id))]
            if name in _KEPT_BY_FIELD:
                for creature in differing:
                    if creature.id in later:
                        edited[creature.id] = _fields_changed(creature, later[creature.id])
            kept_whole[name] = tuple(thing for thing in differing if thing.id not in edited)
        if kept_whole.get("pending"):
            kept_whole["pending_order"] = tuple(attack.id for attack in before.pending)
        if _differs(before.scene, after.scene):
            kept_whole["scene"] = before.scene
        return cls(edited=edited, absent=tuple(sorted(created)), **kept_whole)

    @property
    def ids(self) -> set[int]:
        """The ids of all that the action changed, created or removed."""
        return self.edited.keys() | self._ids_replaced_whole

    @property
    def parts(self) -> set[Part]:
        """The same as `ids`, but field by field for the creatures that were only edited."""
        by_field = {Part(id, field) for id, values in self.edited.items() for field in values}
        return by_field | {Part(id) for id in self._ids_replaced_whole}

    def restored_in(self, party: Party) -> Party:
        """The party with these values put back."""
        replaced = self._ids_replaced_whole
        restored: dict[str, Any] = {}
        for name in _COLLECTIONS:
            things = [self._with_earlier_fields(thing) for thing in getattr(party, name) if thing.id not in replaced]
            if returning := getattr(self, name):
                things = sorted([*returning, *things], key=attrgetter("id"))
            restored[name] = tuple(things)
        restored["pending"] = self._in_earlier_order(restored["pending"])
        return Party(scene=self.scene or party.scene, **restored)

    @property
    def _ids_replaced_whole(self) -> set[int]:
        """The ids of what is put back or taken away whole, and not field by field."""
        ids = {each.id for name in _COLLECTIONS for each in getattr(self, name)}
        if self.scene:
            ids.add(SCENE)
        return ids.union(self.absent)

    def _with_earlier_fields(self, thing: Any) -> Any:
        if thing.id not in self.edited:
            return thing
        return replace(thing, **self.edited[thing.id])

    def _in_earlier_order(self, attacks: Iterable[PendingAttack]) -> tuple[PendingAttack, ...]:
        """Sorts pending attacks as they stood before the action. Any that were not there then come last."""
        places = {id: place for place, id in enumerate(self.pending_order)}
        return tuple(sorted(attacks, key=lambda attack: places.get(attack.id, len(places))))


def _differs(before: object, after: object) -> bool:
    # The state is frozen, so what an action left alone is the very same object, and needs no comparing.
    return before is not after and before != after


def _fields_changed(before: Creature, after: Creature) -> CreatureFields:
    """The earlier value of each field in which a creature has changed."""
    kind = Character if isinstance(before, Character) else Enemy
    earlier = {}
    for name in _FIELDS[kind]:
        old = getattr(before, name)
        if _differs(old, getattr(after, name)):
            earlier[name] = old
    return earlier
