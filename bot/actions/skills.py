"""Defining and removing skills and items. Using one is an attack."""

from collections.abc import Callable

from bot.actions.base import TargetedAction
from bot.campaign.permissions import Actor, Who
from bot.rules.combat import skills
from bot.rules.combat.skills import SkillParts
from bot.rules.play import Play
from bot.rules.state import Character, Creature, Enemy, Skill
from bot.rules.table import orders


class SkillAction(TargetedAction, frozen=True):
    """A change to one skill or item of each target."""

    who = Who.MEMBER

    name: str
    """The name of the skill or item."""

    def permit(self, actor: Actor) -> None:
        for owner in self.creatures(actor.party):
            actor.require_control_of(owner)

    def each_owner(self, play: Play, rule: Callable[[Creature], None]) -> None:
        """Applies a rule to each target, then remembers the enemies anew and drops orders that can't be followed."""
        owners = self.creatures(play.party)
        has_enemies = any(isinstance(owner, Enemy) for owner in owners)
        # Even a skip of a character would name the skill that the enemies were given.
        play.each(owners, rule, in_secret=has_enemies)
        if has_enemies:
            skills.remember(play, owners)
        for owner in owners:
            if isinstance(owner, Character):
                orders.drop_if_impossible(play, owner)


class DefineSkill(SkillAction, frozen=True, tag="define_skill"):
    """Adds a skill or an item, or changes some parts of one."""

    noun = "a change of skills or items"

    parts: SkillParts
    """The parts that were given, such as its damage or its cost."""
    more: int | None = None
    """How many of an item are added. None means that it is a skill."""
    like: Skill | None = None
    """The item that a new one is copied from, if only its name was given."""

    def apply(self, play: Play) -> None:
        def define(owner: Creature) -> None:
            skills.define(play, owner, self.name, self.parts, more=self.more, like=self.like)

        self.each_owner(play, define)


class RemoveSkill(SkillAction, frozen=True, tag="remove_skill"):
    noun = "a removal of a skill or item"

    is_item: bool = False
    count: int | None = None
    """How many of an item to drop. None forgets it altogether."""

    def apply(self, play: Play) -> None:
        def remove(owner: Creature) -> None:
            skills.remove(play, owner, self.name, is_item=self.is_item, count=self.count)

        self.each_owner(play, remove)
