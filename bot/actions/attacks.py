"""Attacking, using a skill or item, and settling what waits for a GM."""

import dataclasses
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Self

from msgspec import field
from msgspec.structs import replace

from bot.actions import deeds, intents
from bot.actions.base import GameAction, TargetedAction, characters_in, creatures_in
from bot.actions.revisions import Correct, Correctable, Values
from bot.campaign.permissions import Actor, Who
from bot.errors import Refusal, Stale
from bot.rules.combat import aiming, attacks, pending_attacks
from bot.rules.combat.attacks import Intent
from bot.rules.play import Play
from bot.rules.state import Challenge, Creature, Party, PendingAttack, Skill
from bot.rules.terms import DamageType, Flux


class Attack(TargetedAction, Correctable, frozen=True, tag="attack", kw_only=True):
    """One or more creatures attack, with typed dice or with a saved attack."""

    who = Who.MEMBER
    noun = "attack"

    attackers: tuple[int, ...]
    amount: str | None = None
    """The dice of damage. None takes those of the saved attack called `name`, or else of each attacker's latest."""
    name: str = ""
    """The saved attack to make. With `amount`, the name to save the attack under."""
    type: DamageType | None = None
    flux: Flux | None = None
    half: tuple[int, ...] = ()
    """The ids of the targets who take half."""
    pending: bool = False
    """Whether it is rolled and then waits for a GM, instead of landing at once."""
    note: str = ""
    meant: dict[int, Intent] = field(default_factory=dict)
    """What each attacker used, by their id. `resolved` fills it in."""
    save: Challenge | None = None
    """The check that each target makes in place of Evade."""
    in_turn: bool = False
    """Whether the attackers were named as a group, so that even one of them takes the targets in turn."""
    to_wake: tuple[int, ...] = ()
    """The ids of the targets who were down, if it wakes. That was its reason. `resolved` fills it in."""

    @property
    def typed(self) -> Skill:
        """What the asker typed, as a skill. Its blanks are filled from what each attacker has saved."""
        return Skill(name=self.name, dice=self.amount or "", type=self.type, flux=self.flux, save=self.save)

    @property
    def skill_used(self) -> str:
        """Its skill's whole name, of which only a part may have been typed."""
        return next((intent.skill.name for intent in self.meant.values()), "")

    @property
    def _has_several_blows(self) -> bool:
        return any(intent.skill.then for intent in self.meant.values())

    def asked_by(self, actor: Actor) -> Self:
        """The attack, made pending if this actor needs a GM for any of it."""
        attack = self.resolved(actor.party)
        targets = self.creatures(actor.party)
        needs_a_gm = any(deeds.must_wait(actor, intent.skill, targets) for intent in attack.meant.values())
        return replace(attack, pending=needs_a_gm)

    def permit(self, actor: Actor) -> None:
        for attacker in creatures_in(actor.party, self.attackers):
            actor.require_control_of(attacker)
        if self.pending:
            return
        for intent in self.meant.values():
            deeds.permit(actor, intent.skill, self.creatures(actor.party))

    def about(self) -> tuple[int, ...]:
        corrected_targets = [id for intent in self.meant.values() for id in intent.targets]
        return *self.attackers, *self.targets, *corrected_targets

    def doers(self) -> tuple[int, ...]:
        return self.attackers

    def holds_a_secret(self, party: Party) -> bool:
        """The difficulty of an enemy's save is for GMs alone."""
        if self.save is None:
            return False
        return not all(party.character(id) for id in self.attackers)

    def remark(self) -> str:
        return self.note

    def resolved(self, party: Party) -> Self:
        meant = self.meant or self._intents(party)
        wakes = any(intent.skill.wakes for intent in meant.values())
        to_wake = tuple(each.id for each in characters_in(party, self.targets) if wakes and each.rescue)
        return replace(self, meant=meant, to_wake=to_wake)

    def _intents(self, party: Party) -> dict[int, Intent]:
        meant = {}
        for attacker in creatures_in(party, self.attackers):
            # An attacker with nothing to use is refused or passed over when the action is applied.
            with suppress(Refusal):
                meant[attacker.id] = attacks.intent_of(attacker, self.typed)
        return meant

    def _still_needed_by(self, party: Party) -> list[Creature]:
        """Its targets, without those whom it was to wake and whom a revision has left on their feet."""
        never_down = [each for each in characters_in(party, self.to_wake) if each.hp and each.id in self.targets]
        targets = [each for each in self.creatures(party) if each not in never_down]
        if not targets:
            raise Refusal(f"{never_down[0].name} is not down, so there is nobody to wake.")
        return targets

    def apply(self, play: Play) -> None:
        attackers = creatures_in(play.party, self.attackers)
        if not attackers:
            raise Refusal("Its attacker is no longer there.")
        targets = self._still_needed_by(play.party)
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

    def intents_by_attacker(self) -> Mapping[int, Intent]:
        return self.meant

    def corrected(self, correction: Correct) -> Correctable:
        picks_among_several = bool(correction.is_of_a_later_blow or (correction.by and len(self.attackers) > 1))
        meant = intents.corrected(self.meant, correction, aims_each=picks_among_several)
        if picks_among_several:
            return replace(self, meant=meant)
        targets = correction.targets or self.targets
        half = correction.who_takes_half(self.half, self.targets, targets)
        return replace(self, meant=meant, targets=targets, half=half)

    def values(self, by: Sequence[int]) -> Values:
        values = intents.values(self.meant, by, self.half)
        strikes_every_target = len(self.attackers) == 1 and not (self.in_turn or self._has_several_blows)
        if strikes_every_target:
            values["target"] = self.targets
        return values


class Use(Attack, frozen=True, tag="use"):
    """An attack by another name, for a skill or item that may do no harm."""

    noun = "use"

    @classmethod
    def aimed_as_usual(cls, party: Party, users: Sequence[Creature], name: str, *, in_turn: bool) -> "Use":
        """A use with no target named. Of several users, each whose skill has `targets` takes its own."""
        targets: list[int] = []
        meant = {}
        for user in users:
            intent = attacks.intent_of(user, Skill(name=name))
            usual = tuple(each.id for each in aiming.usual_targets(party, user, intent.skill))
            targets += usual
            takes_its_own = intent.skill.targets and (in_turn or len(users) > 1)
            meant[user.id] = dataclasses.replace(intent, targets=usual) if takes_its_own else intent
        if all(intent.targets for intent in meant.values()):
            targets = list(dict.fromkeys(targets))
        return cls(tuple(targets), attackers=tuple(meant), name=name, in_turn=in_turn, meant=meant)


class SettleAttacks(GameAction, frozen=True):
    """A GM's decision on attacks that are pending."""

    who = Who.GM

    pending: tuple[int, ...]
    """The ids of those attacks."""

    def waiting(self, party: Party) -> list[PendingAttack]:
        """Those of its attacks that are still pending. Refuses if none is."""
        still_pending = [attack for attack in party.pending if attack.id in self.pending]
        if not still_pending:
            raise Stale("That attack is no longer pending: it was applied, dismissed or undone.")
        return still_pending


class ApplyAttacks(SettleAttacks, frozen=True, tag="apply_attacks"):
    noun = "applying an attack"

    def apply(self, play: Play) -> None:
        pending_attacks.apply_pending(play, self.waiting(play.party))


class DismissAttacks(SettleAttacks, frozen=True, tag="dismiss_attacks"):
    noun = "dismissing an attack"

    def apply(self, play: Play) -> None:
        for attack in self.waiting(play.party):
            pending_attacks.dismiss(play, attack)
