"""Actions that change the journal's past. They need the journal, so `bot.service.revise` carries them out."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from bot.actions.base import Action, GameAction
from bot.campaign.permissions import Who
from bot.errors import Refusal, slash
from bot.rules.combat.attacks import Intent
from bot.rules.play import Step
from bot.rules.summaries import Change
from bot.rules.terms import DamageType, Flux, Pool

T = TypeVar("T")
FULL = "full"
"""The amount of a healing that fills its pool."""
Values = dict[str, str | tuple[int, ...] | None]
"""What an action said, by the names of the options of `/correct`. A tuple holds the ids of creatures."""


class Undone(Step, frozen=True, tag="undone"):
    undoable = False

    seq: int
    """The number of the entry that was undone."""
    details: tuple[str, ...] = ()
    """Lines of plain words on what it put back, where no other step tells that."""


class Redone(Step, frozen=True, tag="redone"):
    undoable = False

    seq: int
    """The number of the entry that stands again."""


class Corrected(Step, frozen=True, tag="corrected"):
    seq: int
    """The number of the entry that was corrected."""
    changes: tuple[Change, ...]
    secret: bool = False
    """Whether some of the entry's own values are not for players."""
    public_changes: tuple[Change, ...] = ()
    """As much of `changes` as is for players, if it is `secret`."""
    by: str = ""
    """Whose blow it was, if there were several."""
    only_adds: bool = False
    """Whether every blow of the entry stands as it was, so that there is none to strike out."""

    def for_players(self) -> Step:
        return Corrected(self.seq, self.public_changes, by=self.by, only_adds=self.only_adds) if self.secret else self


class Revision(Action, frozen=True, kw_only=True):
    """An undo, a redo or a correction of an earlier entry."""

    entry: int
    """The number of that entry."""
    preview: int = 0
    """The id of the preview that the GM has confirmed, or 0."""


class Undo(Revision, frozen=True, tag="undo"):
    # Someone who has just removed their only character is no member, but may still take that back.
    who = Who.ANYONE


class Redo(Revision, frozen=True, tag="redo"):
    """Takes an undo back. Its `entry` is that of the undo."""

    who = Who.ANYONE


class Correct(Revision, frozen=True, tag="correct"):
    """The right values for an earlier action. Whatever is None stays as it is."""

    who = Who.GM

    amount: str | None = None
    """A number or dice, or `FULL`."""
    targets: tuple[int, ...] | None = None
    type: DamageType | None = None
    flux: Flux | None = None
    untyped: bool = False
    """Whether the Flux type is taken away."""
    pool: Pool | None = None
    half: tuple[int, ...] | None = None
    """The ids of the targets who should have taken half."""
    half_for_all: bool = False
    """Whether every target should have taken half."""
    by: tuple[int, ...] = ()
    """The ids of the attackers whose blows it corrects, if not all."""
    note: str = ""
    part: int | None = None
    """The place of the one blow that it corrects, among the parts of a use that has several."""

    def remark(self) -> str:
        return self.note

    def answered_entry(self) -> int:
        return self.entry

    @property
    def changes_the_kind(self) -> bool:
        """Whether it gives damage another type or Flux type."""
        return bool(self.type or self.flux or self.untyped)

    @property
    def says_who_takes_half(self) -> bool:
        return self.half is not None or self.half_for_all

    @property
    def is_of_a_later_blow(self) -> bool:
        """Whether it names a blow of a use other than its first."""
        return self.part is not None and self.part > 0

    def dice(self, otherwise: T) -> str | T:
        """The right dice of a hit or an attack, or `otherwise` if it gives none."""
        if self.amount == FULL:
            raise Refusal(f"Only a {slash('heal')} can be full. Give a number or dice.")
        return self.amount or otherwise

    def flux_type(self, otherwise: Flux | None) -> Flux | None:
        """The right Flux type, or `otherwise` if it says nothing of that."""
        if self.untyped:
            return None
        return self.flux or otherwise

    def who_takes_half(self, half: tuple[int, ...], old: Sequence[int], new: Sequence[int]) -> tuple[int, ...]:
        """Who takes half once the `old` targets have become the `new`. `half` is who took it before.

        Unless the correction says who, a new target takes half if all those whom it replaces did. So when a hit on
        Kael for half is moved to Mira, she takes half.
        """
        if self.half is not None and not set(self.half) <= set(new):
            raise Refusal("Only a target can take half. Give target as well, or leave them out of half.")
        if self.half_for_all:
            return tuple(new)
        if self.half is not None:
            return self.half
        taking_half = set(half)
        replaced = set(old) - set(new)
        if replaced and replaced <= taking_half:
            taking_half |= set(new) - set(old)
        return tuple(id for id in new if id in taking_half)

    def refuse_any_pool_but_hp(self) -> None:
        """Refuses a pool, for an action that deals damage. HP is let pass."""
        if self.pool not in (None, Pool.HP):
            raise Refusal("Only a healing has a pool. For damage that goes straight to HP, give the type Direct.")

    def refuse_an_attacker(self) -> None:
        """Refuses `by`, for an action that has no attackers."""
        if self.by:
            raise Refusal("That entry has no attacker to pick. Leave by out.")


class Correctable(GameAction, frozen=True):
    """An action that `/correct` can change."""

    def can_be_corrected(self, steps: Sequence[Step]) -> bool:
        """Whether there is anything to correct, given the steps that it told."""
        return True

    def attackers_in(self, steps: Sequence[Step]) -> tuple[int, ...]:
        """Those who attacked, if each made an attack of their own and a correction has to pick one."""
        return ()

    def intents_by_attacker(self) -> Mapping[int, Intent]:
        """What each of its attackers meant, by their id."""
        return {}

    def corrected(self, correction: Correct) -> "Correctable":
        """The action as it should have been."""
        raise NotImplementedError

    def values(self, by: Sequence[int]) -> Values:
        """What a correction can change, by the names of its options, for those attackers or for all."""
        raise NotImplementedError
