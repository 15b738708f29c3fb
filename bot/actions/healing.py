"""Filling a pool."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot import dice
from bot.actions import deeds
from bot.actions.base import GameAction, TargetedAction
from bot.actions.revisions import FULL, Correct, Correctable, Values
from bot.campaign.permissions import Actor, Who
from bot.errors import Refusal
from bot.rules import healing
from bot.rules.play import Play
from bot.rules.state import Skill
from bot.rules.terms import Pool


class Heal(TargetedAction, Correctable, frozen=True, tag="heal"):
    who = Who.MEMBER
    noun = "a healing"

    amount: str | None
    """A number or dice. None fills the pool."""
    pool: Pool
    note: str = ""

    def permit(self, actor: Actor) -> None:
        deeds.permit(actor, Skill(heal=self.amount or FULL, pool=self.pool), self.creatures(actor.party))
        actor.require_someone_able()

    def remark(self) -> str:
        return self.note

    def apply(self, play: Play) -> None:
        targets = self.creatures(play.party)
        rolled = dice.parse(self.amount).roll(play.roll) if self.amount else None
        healing.heal(play, targets, self.pool, rolled)

    def corrected(self, correction: Correct) -> Correctable:
        correction.refuse_an_attacker()
        if correction.changes_the_kind or correction.half or correction.half_for_all:
            raise Refusal("That is a healing, which has no type or Flux, and no half. Give amount, target or pool.")
        amount = correction.amount or self.amount
        if correction.amount == FULL:
            amount = None
        return replace(
            self,
            targets=tuple(dict.fromkeys(correction.targets or self.targets)),
            amount=amount,
            pool=correction.pool or self.pool,
        )

    def values(self, by: Sequence[int]) -> Values:
        return {"amount": self.amount or FULL, "target": self.targets, "pool": self.pool}


class FillPools(GameAction, frozen=True, tag="fill_pools"):
    """Fills pools that were full until an edit raised their maximum."""

    who = Who.MEMBER
    noun = "filling a pool"

    entry: int
    """The number of the journal entry that made the edit."""
    pools: tuple[tuple[int, Pool], ...]
    """Each pool to fill, after its owner's id."""

    def permit(self, actor: Actor) -> None:
        for id, _ in self.pools:
            character = actor.party.character(id)
            if character is not None:
                actor.require_control_of(character)
            if character is None or actor.party.scene.battle:
                actor.require_gm("fill an enemy’s pools, or anyone’s during a battle")

    def answered_entry(self) -> int:
        return self.entry

    def apply(self, play: Play) -> None:
        for id, pool in self.pools:
            Heal(targets=(id,), amount=None, pool=pool).apply(play)
