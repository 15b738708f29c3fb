"""Actions that change the journal's past. They need the journal, so `bot.service` carries them out."""

from msgspec import Struct

from bot.actions.base import Action
from bot.campaign.permissions import Who
from bot.rules import stats
from bot.rules.play import Step
from bot.rules.state import Clock


class Restored(Struct, frozen=True):
    name: str
    before: stats.Pools
    after: stats.Pools


class Undone(Step, frozen=True, tag="undone"):
    undoable = False

    seq: int
    restored: tuple[Restored, ...] = ()
    clock: Clock | None = None


class Revision(Action, frozen=True):
    entry: int


class Undo(Revision, frozen=True, tag="undo"):
    # Someone who has just removed their only character is no member, but may still take that back.
    who = Who.ANYONE
