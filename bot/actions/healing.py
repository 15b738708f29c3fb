"""Filling a pool."""

from bot import dice
from bot.actions.base import TargetedAction
from bot.campaign.document import PlayersHeal
from bot.campaign.permissions import Actor, Who
from bot.rules import healing
from bot.rules.play import Play
from bot.rules.state import Enemy
from bot.rules.terms import Pool


class Heal(TargetedAction, frozen=True, tag="heal"):
    who = Who.MEMBER

    amount: str | None
    """None fills the pool."""
    pool: Pool
    note: str = ""

    def permit(self, actor: Actor) -> None:
        permit_healing(actor, self.pool)
        if any(isinstance(target, Enemy) for target in self.creatures(actor.party)):
            actor.require_gm("heal an enemy")
        actor.require_someone_awake()

    def remark(self) -> str:
        return self.note

    def apply(self, play: Play) -> None:
        targets = self.creatures(play.party)
        healing.heal(play, targets, self.pool, dice.parse(self.amount).roll(play.roll) if self.amount else None)


def permit_healing(actor: Actor, pool: Pool) -> None:
    allowed = actor.settings.players_heal
    if allowed is PlayersHeal.NOTHING or (allowed is PlayersHeal.FHP_AND_THP and pool is Pool.HP):
        actor.require_gm(f"restore {pool.label}")
