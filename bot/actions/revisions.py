"""Actions that change the journal's past. They need the journal, so `bot.service.revise.revising` carries them out."""

from msgspec import Struct
from msgspec.structs import replace

from bot.actions.attacks import Attack
from bot.actions.base import Action, GameAction
from bot.actions.damage import ApplyRoll, Damage
from bot.actions.healing import Heal
from bot.actions.orders import FollowOrders
from bot.campaign.permissions import Who
from bot.errors import Refusal
from bot.rules import stats
from bot.rules.play import Step
from bot.rules.sheets import Change
from bot.rules.state import Clock
from bot.rules.terms import DamageType, Flux

CORRECTABLE = (Damage, Attack, Heal, FollowOrders)
FULL = "full"


class Restored(Struct, frozen=True):
    name: str
    before: stats.Pools
    after: stats.Pools


class Undone(Step, frozen=True, tag="undone"):
    undoable = False

    seq: int
    # Format 1 told these here. Later ones tell a `Reworked`.
    restored: tuple[Restored, ...] = ()
    clock: Clock | None = None


class Redone(Step, frozen=True, tag="redone"):
    undoable = False

    seq: int


class Corrected(Step, frozen=True, tag="corrected"):
    seq: int
    changes: tuple[Change, ...]
    secret: bool = False
    """The entry's own values are not all for players."""

    def for_players(self) -> Step:
        return Corrected(self.seq, ()) if self.secret else self


class Revision(Action, frozen=True, kw_only=True):
    remembers = True

    entry: int
    preview: int = 0
    """The id of the preview that the GM has confirmed."""


class Undo(Revision, frozen=True, tag="undo"):
    # Someone who has just removed their only character is no member, but may still take that back.
    who = Who.ANYONE


class Redo(Revision, frozen=True, tag="redo"):
    """Its entry is the undo to take back."""

    who = Who.ANYONE


class Correct(Revision, frozen=True, tag="correct"):
    """Whatever is None stays as it is."""

    who = Who.GM

    amount: str | None = None
    targets: tuple[int, ...] | None = None
    type: DamageType | None = None
    flux: Flux | None = None
    untyped: bool = False
    """Takes the Flux type away."""
    note: str = ""

    def remark(self) -> str:
        return self.note

    def follows(self) -> int:
        return self.entry

    def applied_to(self, action: GameAction) -> GameAction:
        if not isinstance(action, CORRECTABLE):
            raise Refusal(f"Entry {self.entry} is no hit, attack or healing. /undo takes back anything else.")
        action = replace(action, targets=self.targets or action.targets)
        if isinstance(action, Heal):
            if self.type or self.flux or self.untyped:
                raise Refusal(f"Entry {self.entry} is a healing, which has no type or Flux. Give amount or target.")
            return replace(action, amount=None if self.amount == FULL else self.amount or action.amount)
        if self.amount == FULL:
            raise Refusal("Only a healing can be full. Give a number or dice.")
        if self.amount and isinstance(action, ApplyRoll):
            action = Damage(action.targets, self.amount, action.type, action.flux, action.note)
        flux = None if self.untyped else self.flux or action.flux
        is_saved = isinstance(action, Attack) and not action.amount
        if self.untyped and (isinstance(action, FollowOrders) or (is_saved and not self.amount)):
            raise Refusal("That attack took its Flux from a saved one. To take the Flux away, undo it and attack anew.")
        if isinstance(action, Attack) and is_saved and not self.untyped:
            amount = self.amount or action.corrected_amount
            return replace(action, corrected_amount=amount, type=self.type or action.type, flux=flux)
        return replace(action, amount=self.amount or action.amount, type=self.type or action.type, flux=flux)
