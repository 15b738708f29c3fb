"""Journal entries: what each action did, and what it replaced."""

from collections.abc import AsyncIterator, Sequence, Set
from dataclasses import dataclass
from functools import cache, reduce
from operator import or_
from typing import Any, Generic, TypeVar

import msgspec
from msgspec import Raw, Struct

from bot.rules.play import C, Step
from bot.rules.state import Character, Enemy, Party, Scene
from bot.store import journal as rows
from bot.store.database import Database
from bot.store.journal import END, Filter

S = TypeVar("S")
SCENE = 0
_BATCH = 250


class Unreadable(Step, frozen=True, tag="unreadable"):
    """Stands in for a step that another version wrote and this one does not know."""


class Parts(Struct, frozen=True, omit_defaults=True):
    """The earlier value of just the parts that an action changed. A part is a creature, or the scene."""

    characters: tuple[Character, ...] = ()
    enemies: tuple[Enemy, ...] = ()
    absent: tuple[int, ...] = ()
    scene: Scene | None = None

    @classmethod
    def changed(cls, before: Party, after: Party) -> "Parts":
        now = {creature.id: creature for creature in after.creatures}
        return cls(
            tuple(character for character in before.characters if character != now.get(character.id)),
            tuple(enemy for enemy in before.enemies if enemy != now.get(enemy.id)),
            tuple(sorted(now.keys() - {creature.id for creature in before.creatures})),
            None if before.scene == after.scene else before.scene,
        )

    @property
    def ids(self) -> set[int]:
        creatures = {creature.id for creature in (*self.characters, *self.enemies)}
        return creatures | set(self.absent) | ({SCENE} if self.scene else set())

    def restored_in(self, party: Party, but_for: Set[int] = frozenset()) -> Party:
        ids = self.ids - but_for

        def merged(earlier: tuple[C, ...], current: tuple[C, ...]) -> tuple[C, ...]:
            creatures = [c for c in earlier if c.id in ids] + [c for c in current if c.id not in ids]
            return tuple(sorted(creatures, key=lambda creature: creature.id))

        return Party(
            characters=merged(self.characters, party.characters),
            enemies=merged(self.enemies, party.enemies),
            scene=self.scene if self.scene and SCENE in ids else party.scene,
        )


class Record(Struct, Generic[S], frozen=True, omit_defaults=True, kw_only=True):
    """An entry, with its steps either decoded or still raw."""

    version: int
    seq: int
    at: int
    channel: int
    by: int
    steps: tuple[S, ...]
    undoes: int = 0
    undone_steps: tuple[S, ...] = ()
    note: str = ""
    stand_in_for: str = ""
    rolled_dice: bool = False
    barrier: bool = False
    """It changed something that all later play rests on, such as the clock."""
    before: Parts = Parts()
    undone_by: int | None = None
    message: int | None = None


Entry = Record[Step]
_STORED = msgspec.json.Decoder(Record[Raw])


def undoable(entry: Entry) -> bool:
    return all(step.undoable for step in entry.steps)


def for_players(entry: Entry) -> Entry | None:
    """The one redaction of an entry. None if players may know nothing of it."""
    steps, undone_steps = _redacted(entry.steps), _redacted(entry.undone_steps)
    if not steps or (entry.undone_steps and not undone_steps):
        return None
    before = msgspec.structs.replace(entry.before, enemies=())
    return msgspec.structs.replace(entry, steps=steps, undone_steps=undone_steps, before=before)


def has_secrets(entry: Entry) -> bool:
    return any(step.for_players() is not step for step in (*entry.steps, *entry.undone_steps))


@dataclass(frozen=True, slots=True)
class Journal:
    db: Database
    party: int

    async def entry(self, seq: int) -> Entry | None:
        found = await self.read(Filter(), after=seq - 1, before=seq + 1) if 0 < seq < END else []
        return found[0] if found else None

    async def read(
        self, only: Filter, *, after: int = 0, before: int = END, limit: int = 1, newest: bool = True
    ) -> list[Entry]:
        found = await rows.read(self.db, self.party, only, after=after, before=before, limit=limit, newest=newest)
        return [_decoded(*row) for row in found]

    async def walk(self, only: Filter, *, after: int = 0, before: int = END) -> AsyncIterator[Entry]:
        """Oldest first, a batch at a time, so that a long history holds up nobody else."""
        while True:
            batch = await self.read(only, after=after, before=before, limit=_BATCH, newest=False)
            for entry in batch:
                yield entry
            if len(batch) < _BATCH:
                return
            after = batch[-1].seq


def _redacted(steps: Sequence[Step]) -> tuple[Step, ...]:
    return tuple(seen for step in steps if (seen := step.for_players()) is not None)


def _decoded(text: str, undone_by: int | None, message: int | None) -> Entry:
    stored: Any = _STORED.decode(text)
    entry: Entry = msgspec.structs.replace(
        stored,
        steps=tuple(map(_step, stored.steps)),
        undone_steps=tuple(map(_step, stored.undone_steps)),
        undone_by=undone_by,
        message=message,
    )
    return entry


def _step(raw: Raw) -> Step:
    try:
        return _step_decoder().decode(raw)
    except msgspec.ValidationError:
        return Unreadable()


def step_types(base: type[Step] = Step) -> list[type[Step]]:
    return [leaf for kind in base.__subclasses__() for leaf in step_types(kind) or [kind]]


@cache
def _step_decoder() -> "msgspec.json.Decoder[Step]":
    union: Any = reduce(or_, step_types())
    return msgspec.json.Decoder(union)
