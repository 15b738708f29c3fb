"""Attacking, using a skill or item, and settling what waits for a GM."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Self

from msgspec import field
from msgspec.structs import replace

from bot.actions import deeds, intents
from bot.actions.base import GameAction, TargetedAction
from bot.actions.revisions import Correct, Correctable, Values
from bot.campaign.permissions import Actor, Who
from bot.errors import Refusal, Stale
from bot.rules.combat import attacks, pending_attacks
from bot.rules.combat.attacks import Intent
from bot.rules.play import Play
from bot.rules.state import Challenge, Party, PendingAttack, Skill
from bot.rules.terms import DamageType, Flux


class Attack(TargetedAction, Correctable, frozen=True, tag="attack", kw_only=True):
    who = Who.MEMBER
    noun = "attack"

    attackers: tuple[int, ...]
    amount: str | None = None
    """None takes the dice of the saved attack with that name, or else of each attacker's latest."""
    name: str = ""
    type: DamageType | None = None
    flux: Flux | None = None
    half: tuple[int, ...] = ()
    pending: bool = False
    note: str = ""
    meant: dict[int, Intent] = field(default_factory=dict)
    """What each attacker used, by their id."""
    save: Challenge | None = None
    in_turn: bool = False
    """Whether the attackers were named as a group, so that even one of them takes the targets in turn."""

    @property
    def typed(self) -> Skill:
        return Skill(name=self.name, dice=self.amount or "", type=self.type, flux=self.flux, save=self.save)

    def asked_by(self, actor: Actor) -> Self:
        """The attack, made pending if this actor needs a GM for any of it."""
        attack, targets = self.resolved(actor.party), self.creatures(actor.party)
        return replace(
            attack, pending=any(deeds.must_wait(actor, each.skill, targets) for each in attack.meant.values())
        )

    def permit(self, actor: Actor) -> None:
        for attacker in filter(None, map(actor.party.creature, self.attackers)):
            actor.require_control_of(attacker)
        for intent in () if self.pending else self.meant.values():
            deeds.permit(actor, intent.skill, self.creatures(actor.party))

    def about(self) -> tuple[int, ...]:
        return *self.attackers, *self.targets, *(id for each in self.meant.values() for id in each.targets)

    def doers(self) -> tuple[int, ...]:
        return self.attackers

    def holds_a_secret(self, party: Party) -> bool:
        return self.save is not None and not all(map(party.character, self.attackers))

    def remark(self) -> str:
        return self.note

    def resolved(self, party: Party) -> Self:
        if self.meant:
            return self
        meant = {}
        for attacker in filter(None, map(party.creature, self.attackers)):
            # An attacker with nothing to use is refused or passed over when the action is applied.
            with suppress(Refusal):
                meant[attacker.id] = attacks.intent_of(attacker, self.typed)
        return replace(self, meant=meant)

    def apply(self, play: Play) -> None:
        attackers = [attacker for id in self.attackers if (attacker := play.party.creature(id))]
        if not attackers:
            raise Refusal("Its attacker is no longer there.")
        targets = self.creatures(play.party)
        attacks.attack(
            play,
            attackers,
            targets,
            self.typed,
            half=self.half,
            pending=self.pending,
            intents=self.meant,
            in_turn=self.in_turn,
        )

    def corrected(self, correction: Correct) -> Correctable:
        if correction.by and len(self.attackers) > 1:
            return replace(self, meant=intents.corrected(self.meant, correction, aims_each=True))
        meant, targets = intents.corrected(self.meant, correction, aims_each=False), correction.targets or self.targets
        return replace(
            self, meant=meant, targets=targets, half=correction.who_takes_half(self.half, self.targets, targets)
        )

    def values(self, by: Sequence[int]) -> Values:
        values = intents.values(self.meant, by, self.half)
        return values | {"target": self.targets} if len(self.attackers) == 1 and not self.in_turn else values


class Use(Attack, frozen=True, tag="use"):
    """An attack by another name, for a skill or item that may do no harm."""

    noun = "use"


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
        pending_attacks.apply_pending(play, self.waiting(play.party))


class DismissAttacks(SettleAttacks, frozen=True, tag="dismiss_attacks"):
    noun = "dismissing an attack"

    def apply(self, play: Play) -> None:
        for waiting in self.waiting(play.party):
            pending_attacks.dismiss(play, waiting)
