"""Hits and falls."""

from collections.abc import Sequence
from fractions import Fraction

from bot import dice
from bot.actions.base import TargetedAction
from bot.campaign.permissions import Actor, Who
from bot.rules import damage, falls
from bot.rules.play import Play
from bot.rules.state import Creature, Enemy
from bot.rules.terms import DamageType, Flux


class Damage(TargetedAction, frozen=True, tag="damage"):
    who = Who.MEMBER
    is_quick = True

    amount: str
    type: DamageType = DamageType.NORMAL
    flux: Flux | None = None
    note: str = ""
    half: tuple[int, ...] = ()

    def permit(self, actor: Actor) -> None:
        permit_damage(actor, self.creatures(actor.party))

    def remark(self) -> str:
        return self.note

    def apply(self, play: Play) -> None:
        targets, rolled = self.creatures(play.party), dice.parse(self.amount).roll(play.roll)
        damage.deal(play, targets, rolled, self.type, self.flux, half=self.half)


class ApplyRoll(Damage, frozen=True, tag="apply_roll", kw_only=True):
    """Deals a `/roll` that has been made already as damage."""

    entry: int
    roll: dice.Rolled
    secret: bool = False

    def follows(self) -> int:
        return self.entry

    def apply(self, play: Play) -> None:
        rolled = self.roll.only_its_total() if self.secret else self.roll
        source = damage.Source(secret_roll=self.secret)
        damage.deal(play, self.creatures(play.party), rolled, self.type, self.flux, source=source)


class Fall(TargetedAction, frozen=True, tag="fall"):
    who = Who.GM

    metres: str
    feet: str | None = None

    def apply(self, play: Play) -> None:
        height = falls.Height(Fraction(self.metres), Fraction(self.feet) if self.feet else None)
        falls.fall(play, self.creatures(play.party), height)


def permit_damage(actor: Actor, targets: Sequence[Creature]) -> None:
    if not actor.settings.players_damage:
        actor.require_gm("deal damage")
    if not all(isinstance(target, Enemy) for target in targets):
        actor.require_gm("deal damage to characters")
