"""Adding and removing conditions."""

from collections.abc import Sequence
from typing import Self

from msgspec.structs import replace

from bot.actions.base import TargetedAction
from bot.actions.damage import permit_damage
from bot.actions.healing import permit_healing
from bot.campaign.permissions import Actor, Who
from bot.rules import conditions, remembering
from bot.rules.play import Play
from bot.rules.state import Condition, Creature, Duration, Enemy, Party


class AddCondition(TargetedAction, frozen=True, tag="add_condition"):
    who = Who.MEMBER
    noun = "a condition"

    typed: Condition
    lasts: Duration | None = None
    by_gm: bool = False
    meant: Condition | None = None
    """The whole condition, with what its name recalled."""

    def permit(self, actor: Actor) -> None:
        condition, targets = self._condition(actor.party), self.creatures(actor.party)
        on_enemies = any(isinstance(target, Enemy) for target in targets)
        actor.require_someone_awake()
        if on_enemies and not actor.settings.players_damage:
            actor.require_gm("put a condition on an enemy")
        if condition.damage:
            permit_damage(actor, targets)
        if condition.heal:
            permit_healing(actor, condition.pool or actor.party.rules.conditions.heal_pool, targets)
        _permit_removal(actor, targets, condition.name, "replace")

    def apply(self, play: Play) -> None:
        condition, targets = self._condition(play.party), self.creatures(play.party)
        conditions.add(play, targets, condition)
        secret = self.by_gm and all(isinstance(target, Enemy) for target in targets)
        remembering.keep_condition(play, condition, secret=secret)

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

    def apply(self, play: Play) -> None:
        play.each(self.creatures(play.party), lambda target: conditions.remove(play, target, self.name))


def _permit_removal(actor: Actor, targets: Sequence[Creature], name: str, verb: str) -> None:
    own = {character.id for character in actor.characters}
    for target in targets:
        if (old := conditions.named(target, name)) and not (old.added_by and old.added_by.id in own):
            actor.require_gm(f"{verb} {target.name}’s {old.name}, which someone else added")
