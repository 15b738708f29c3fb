"""Attacking, and settling the attacks that wait for a GM."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.actions.base import GameAction, TargetedAction
from bot.actions.damage import permit_damage
from bot.actions.revisions import Correct, Correctable
from bot.campaign.permissions import Actor, Who
from bot.errors import Refusal, Stale
from bot.rules import attacks
from bot.rules.play import Play
from bot.rules.state import Character, Creature, Enemy, Move, Party, PendingAttack
from bot.rules.terms import DamageType, Flux

SAVED_FLUX = "That attack took its Flux from a saved one. To take the Flux away, undo it and attack anew."


class Attack(TargetedAction, Correctable, frozen=True, tag="attack", kw_only=True):
    who = Who.MEMBER
    noun = "attack"

    attackers: tuple[int, ...]
    amount: str | None = None
    """None takes the dice of the saved attack with that name, or else of each attacker's latest."""
    corrected_amount: str | None = None
    """Replaces those dice this once, and keeps their type and Flux."""
    name: str = ""
    type: DamageType | None = None
    flux: Flux | None = None
    half: tuple[int, ...] = ()
    pending: bool = False
    note: str = ""

    def permit(self, actor: Actor) -> None:
        for attacker in map(actor.party.creature, self.attackers):
            if isinstance(attacker, Character):
                actor.require_control_of(attacker)
            else:
                actor.require_gm("attack with an enemy")
        if not self.pending:
            permit_damage(actor, self.creatures(actor.party))

    def about(self) -> tuple[int, ...]:
        return *self.attackers, *self.targets

    def doers(self) -> tuple[int, ...]:
        return self.attackers

    def remark(self) -> str:
        return self.note

    def apply(self, play: Play) -> None:
        attackers = [attacker for id in self.attackers if (attacker := play.party.creature(id))]
        if not attackers:
            raise Refusal("Its attacker is no longer there.")
        typed = Move(name=self.name, dice=self.amount or "", type=self.type, flux=self.flux)
        targets, instead = self.creatures(play.party), self.corrected_amount
        attacks.attack(play, attackers, targets, typed, half=self.half, pending=self.pending, dice_instead=instead)

    def corrected(self, correction: Correct) -> Correctable:
        targets, type, flux = (
            correction.targets or self.targets,
            correction.type or self.type,
            correction.flux_type(self.flux),
        )
        if not (self.amount or correction.untyped):
            return replace(
                self, targets=targets, type=type, flux=flux, corrected_amount=correction.dice(self.corrected_amount)
            )
        if not (amount := correction.dice(self.amount)):
            raise Refusal(SAVED_FLUX)
        return replace(self, targets=targets, type=type, flux=flux, amount=amount)

    def values(self) -> dict[str, str | tuple[int, ...] | None]:
        amount = self.amount or self.corrected_amount or "the saved dice"
        return {"amount": amount, "target": self.targets, "type": self.type, "flux": self.flux}


class SettleAttacks(GameAction, frozen=True):
    who = Who.GM

    pending: tuple[int, ...]

    def waiting(self, party: Party) -> list[PendingAttack]:
        if not (found := [each for each in party.pending if each.id in self.pending]):
            raise Stale("That attack is no longer pending: it was applied, dismissed or undone.")
        return found


class ApplyAttacks(SettleAttacks, frozen=True, tag="apply_attacks"):
    noun = "applying an attack"

    def apply(self, play: Play) -> None:
        attacks.apply_pending(play, self.waiting(play.party))


class DismissAttacks(SettleAttacks, frozen=True, tag="dismiss_attacks"):
    noun = "dismissing an attack"

    def apply(self, play: Play) -> None:
        for waiting in self.waiting(play.party):
            attacks.dismiss(play, waiting)


def must_wait(actor: Actor, targets: Sequence[Creature]) -> bool:
    """Whether this actor's attack is pending until a GM applies it."""
    return not actor.is_gm and not (actor.settings.players_damage and all(isinstance(each, Enemy) for each in targets))
