"""Adding and removing conditions."""

from collections.abc import Sequence
from typing import Self

from msgspec.structs import replace

from bot.actions import deeds
from bot.actions.base import TargetedAction
from bot.campaign.permissions import Actor, Who
from bot.rules.combat import pending_attacks, remembering
from bot.rules.health import conditions
from bot.rules.play import Play
from bot.rules.state import Condition, Creature, Duration, Enemy, Party, Skill


class AddCondition(TargetedAction, frozen=True, tag="add_condition"):
    who = Who.MEMBER
    noun = "a condition"

    typed: Condition
    lasts: Duration | None = None
    by_gm: bool = False
    meant: Condition | None = None
    """The whole condition, with what its name recalled."""

    pending: bool = False

    def asked_by(self, actor: Actor) -> Self:
        """The action, made pending if this actor needs a GM for it."""
        skill = Skill(condition=self._condition(actor.party))
        return replace(self, pending=deeds.must_wait(actor, skill, self.creatures(actor.party)))

    def permit(self, actor: Actor) -> None:
        condition, targets = self._condition(actor.party), self.creatures(actor.party)
        actor.require_someone_able()
        if not self.pending:
            deeds.permit(actor, Skill(condition=condition), targets)
        _permit_removal(actor, targets, condition.name, "replace")

    def apply(self, play: Play) -> None:
        condition, targets = self._condition(play.party), self.creatures(play.party)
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

    def permit(self, actor: Actor) -> None:
        _permit_removal(actor, self.creatures(actor.party), self.name, "remove")
        actor.require_someone_able()

    def apply(self, play: Play) -> None:
        play.each(self.creatures(play.party), lambda target: conditions.remove(play, target, self.name))


def _permit_removal(actor: Actor, targets: Sequence[Creature], name: str, verb: str) -> None:
    own = {character.id for character in actor.characters}
    for target in targets:
        if (old := conditions.named(target, name)) and not (old.added_by and old.added_by.id in own):
            actor.require_gm(f"{verb} {target.name}’s {old.name}, which someone else added")
