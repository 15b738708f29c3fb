"""Adding and removing conditions."""

from collections.abc import Sequence
from typing import Self

from msgspec.structs import replace

from bot.actions import deeds
from bot.actions.base import TargetedAction
from bot.campaign.permissions import Actor, Who
from bot.rules.ability import is_stunned
from bot.rules.combat import pending_attacks, remembering
from bot.rules.health import conditions
from bot.rules.play import Play
from bot.rules.state import Condition, Creature, Duration, Enemy, Party, Skill


class AddCondition(TargetedAction, frozen=True, tag="add_condition"):
    who = Who.MEMBER
    noun = "a condition"

    typed: Condition
    """The condition as it was typed, which may be only a name."""
    lasts: Duration | None = None
    """The duration, if one was typed."""
    by_gm: bool = False
    """Whether a GM asked. Only a GM can recall a secret condition, or replace a GM's definition."""
    meant: Condition | None = None
    """The whole condition, with what its name recalled. `resolved` fills it in."""
    pending: bool = False
    """Whether it waits for a GM, instead of landing at once."""

    def asked_by(self, actor: Actor) -> Self:
        """The action, made pending if this actor needs a GM for it."""
        skill = Skill(condition=self._condition(actor.party))
        return replace(self, pending=deeds.must_wait(actor, skill, self.creatures(actor.party)))

    def permit(self, actor: Actor) -> None:
        condition = self._condition(actor.party)
        targets = self.creatures(actor.party)
        actor.require_someone_able()
        if not self.pending:
            deeds.permit(actor, Skill(condition=condition), targets)
        _permit_removal(actor, targets, condition.name, "replace")

    def apply(self, play: Play) -> None:
        condition = self._condition(play.party)
        targets = self.creatures(play.party)
        if self.pending:
            pending_attacks.leave_condition_pending(play, condition, targets)
            return
        conditions.add(play, targets, condition)
        secret = self.by_gm and all(isinstance(target, Enemy) for target in targets)
        remembering.keep_condition(play, condition, secret=secret, by_gm=self.by_gm)

    def resolved(self, party: Party) -> Self:
        return replace(self, meant=self._condition(party))

    def _condition(self, party: Party) -> Condition:
        return self.meant or remembering.completed(party, self.typed, self.lasts, by_gm=self.by_gm)


class RemoveCondition(TargetedAction, frozen=True, tag="remove_condition"):
    who = Who.MEMBER
    noun = "a condition’s removal"

    name: str
    """The name of the condition."""

    def permit(self, actor: Actor) -> None:
        _permit_removal(actor, self.creatures(actor.party), self.name, "remove")
        # Someone who stunned themselves by mistake may take it off.
        if not any(map(is_stunned, actor.characters)):
            actor.require_someone_able()

    def apply(self, play: Play) -> None:
        play.each(self.creatures(play.party), lambda target: conditions.remove(play, target, self.name))


def _permit_removal(actor: Actor, targets: Sequence[Creature], name: str, verb: str) -> None:
    """Refuses a player who would end a condition that none of their own characters added."""
    own_ids = {character.id for character in actor.characters}
    for target in targets:
        condition = conditions.named(target, name)
        if condition is None:
            continue
        is_their_own = condition.added_by is not None and condition.added_by.id in own_ids
        if not is_their_own:
            actor.require_gm(f"{verb} {target.name}’s {condition.name}, which someone else added")
