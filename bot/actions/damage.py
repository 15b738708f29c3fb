"""Hits and falls."""

from fractions import Fraction

from bot import dice
from bot.actions.base import TargetedAction
from bot.campaign.permissions import Actor, Who
from bot.rules import damage, falls
from bot.rules.play import Play
from bot.rules.state import Enemy
from bot.rules.terms import DamageType, Flux


class Damage(TargetedAction, frozen=True, tag="damage"):
    who = Who.MEMBER

    amount: str
    type: DamageType = DamageType.NORMAL
    flux: Flux | None = None
    note: str = ""

    def permit(self, actor: Actor) -> None:
        if not actor.settings.players_damage:
            actor.require_gm("deal damage")
        if not all(isinstance(target, Enemy) for target in self.creatures(actor.party)):
            actor.require_gm("deal damage to characters")

    def remark(self) -> str:
        return self.note

    def apply(self, play: Play) -> None:
        damage.deal(play, self.creatures(play.party), self.rolled(play), self.type, self.flux)

    def rolled(self, play: Play) -> dice.Rolled:
        return dice.parse(self.amount).roll(play.roll)


class ApplyRoll(Damage, frozen=True, tag="apply_roll", kw_only=True):
    """Deals a `/roll` that has been made already as damage."""

    entry: int
    roll: dice.Rolled

    def follows(self) -> int:
        return self.entry

    def rolled(self, play: Play) -> dice.Rolled:
        return self.roll


class Fall(TargetedAction, frozen=True, tag="fall"):
    who = Who.GM

    metres: str
    feet: str | None = None

    def apply(self, play: Play) -> None:
        height = falls.Height(Fraction(self.metres), Fraction(self.feet) if self.feet else None)
        falls.fall(play, self.creatures(play.party), height)
