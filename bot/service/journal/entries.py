"""A journal entry: the action, the dice that it rolled, what happened, and the values that it replaced."""

from collections.abc import Collection
from dataclasses import replace
from enum import StrEnum

from msgspec import Struct, structs

from bot.actions.base import Action
from bot.rules.play import Step
from bot.rules.state import Party
from bot.service.journal.previous_values import PreviousValues
from bot.store.journal import Part

BARRIER = -1
"""A mark among the ids that an entry changed, which says that all later play rests on it."""


class Replayable(StrEnum):
    """Whether an entry may be played again. An upgrade must never change an old result."""

    ALWAYS = "always"
    IF_UNCHANGED = "if unchanged"
    """The rules have changed since it was played, so only if it would still come out as it did."""
    NEVER = "never"
    """It does not hold all that playing it again would need."""


class Opened(Struct, frozen=True, omit_defaults=True):
    """The ids of the things that wait for a press."""

    collapses: tuple[int, ...] = ()
    wounds: tuple[int, ...] = ()
    round: int = 0
    pause: int = 0
    attacks: tuple[int, ...] = ()

    @classmethod
    def within(cls, party: Party) -> "Opened":
        """All that is open in one state of a party."""
        collapses: list[int] = []
        wounds: list[int] = []
        for character in party.characters:
            if character.dead:
                continue
            if character.rescue:
                collapses.append(character.rescue.id)
            if character.exhaustion:
                collapses.append(character.exhaustion.id)
            wounds += [wound.id for wound in character.wounds if wound.effect is None]
        scene = party.scene
        return cls(
            collapses=tuple(collapses),
            wounds=tuple(wounds),
            round=scene.battle.id if scene.battle else 0,
            pause=scene.rest.id if scene.rest and not scene.battle else 0,
            attacks=tuple(attack.id for attack in party.pending),
        )

    @classmethod
    def between(cls, before: Party, after: Party) -> "Opened":
        """What is open after a change and was not before. A paused rest opens again when a battle ends."""
        old = cls.within(before)
        new = cls.within(after)
        return cls(
            collapses=tuple(id for id in new.collapses if id not in old.collapses),
            wounds=tuple(id for id in new.wounds if id not in old.wounds),
            round=new.round if new.round != old.round else 0,
            pause=new.pause if new.pause != old.pause else 0,
            attacks=tuple(id for id in new.attacks if id not in old.attacks),
        )

    def among(self, ids: Collection[int]) -> "Opened":
        """Only those of the open things that have one of these ids."""
        return Opened(
            collapses=tuple(id for id in self.collapses if id in ids),
            wounds=tuple(id for id in self.wounds if id in ids),
            round=self.round if self.round in ids else 0,
            pause=self.pause if self.pause in ids else 0,
            attacks=tuple(id for id in self.attacks if id in ids),
        )


class Entry(Struct, frozen=True, omit_defaults=True, kw_only=True):
    """One action in the journal, with all that it takes to tell it, take it back, and play it again."""

    version: int
    """The format in which it was written."""
    seq: int
    """Its number in the party's journal, which the log shows."""
    at: int
    channel: int
    by: int | None
    """A member, or None for the bot."""
    action: Action | None = None
    """What was asked for. None if it can't be read, or the reader may not see it."""
    replayable: Replayable = Replayable.ALWAYS
    draws: dict[str, list[int]] = {}
    """Its dice and new ids, by purpose."""
    unused: frozenset[str] = frozenset()
    """The draws that it had no use for when it was last played. Taking a revision back may need them."""
    steps: tuple[Step, ...]
    before: PreviousValues = PreviousValues()
    opened: Opened = Opened()
    undoes: int = 0
    """The entry that it takes back, brings back or corrects, or 0."""
    undone_steps: tuple[Step, ...] = ()
    note: str = ""
    stand_in_for: str = ""
    """The names of the characters whom a GM acted for, in their players' place."""
    by_button: bool = False
    named_groups: tuple[str, ...] = ()
    """The whole groups that its targets were given as: `party`, `enemies`, or a kind of enemy."""
    rolled_dice: bool = False
    barrier: bool = False
    """Whether it changed something that all later play rests on, such as the clock."""
    enrolled: tuple[int, ...] = ()
    """The members whom it brought into the party."""
    revised_by: int = 0
    """The undo or correction after which it last came out differently."""
    dropped: str = ""
    """Why the rules refuse it, now that something before it has changed."""

    # These change after the entry is written, so they come from columns of their own.
    undone_by: int | None = None
    message: int | None = None
    answered_by: int | None = None
    """The latest standing entry that answers it: its correction, its Fumble's wound, or its roll's use as damage."""
    answered_for: frozenset[int] = frozenset()
    """Where several can roll a check, the characters whose Fumbles have had their wounds."""
    corrected_by: int | None = None
    size: int = 0
    """The length of its JSON in the database."""
    first: "Entry | None" = None
    """The entry as it was first written, if it has been played again since."""

    @property
    def changed(self) -> set[Part]:
        """The parts of the party that it changed, with `BARRIER` if all later play rests on it."""
        if self.barrier:
            return self.before.parts | {Part(BARRIER)}
        return self.before.parts

    @property
    def counts(self) -> bool:
        """Whether it is neither undone nor dropped."""
        return not (self.undone_by or self.dropped)

    @property
    def as_first_written(self) -> "Entry":
        return self.first or self

    @property
    def first_if_different(self) -> "Entry | None":
        """The entry as it was first written, if a revision has made it come out differently."""
        return self.first if self.first and self.first.steps != self.steps else None

    @property
    def is_undoable(self) -> bool:
        return all(step.undoable for step in self.steps)

    @property
    def is_import(self) -> bool:
        return self.action is not None and self.action.is_import

    def has(self, *kinds: type[Step]) -> bool:
        """Whether any of its steps is of these kinds."""
        return any(isinstance(step, kinds) for step in self.steps)

    def as_stored(self) -> "Entry":
        """The entry without the fields that come from columns of their own."""
        return structs.replace(
            self,
            undone_by=None,
            message=None,
            answered_by=None,
            answered_for=frozenset(),
            corrected_by=None,
            size=0,
            first=None,
        )


def moves_the_scene(before: Party, after: Party) -> bool:
    """Whether the scene changed, ignoring tension."""
    if before.scene is after.scene:
        return False
    return replace(before.scene, tension=after.scene.tension) != after.scene
