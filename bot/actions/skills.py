"""Defining and removing skills and items, and handing items on. Using one is an attack."""

from collections.abc import Callable

from bot.actions.base import GameAction, TargetedAction, character_in, creatures_in
from bot.campaign.permissions import Actor, Who
from bot.errors import Refusal
from bot.rules.ability import require_able
from bot.rules.combat import definitions, doubts, giving, skills, uses
from bot.rules.combat.definitions import SkillParts
from bot.rules.play import Play
from bot.rules.state import Character, Creature, Enemy, Party, Skill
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
            definitions.remember(play, owners)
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
    counted: bool = True
    """Whether a count was typed. With parts and no count, an item that is held is changed and not added to."""

    def permit(self, actor: Actor) -> None:
        super().permit(actor)
        for owner in self.creatures(actor.party):
            self._refuse_a_doubt(owner, actor.party)

    def _refuse_a_doubt(self, owner: Creature, party: Party) -> None:
        is_item = self.more is not None
        old = skills.held_as(owner, self.name) if is_item else skills.called(owner, self.name)
        new = definitions.with_parts(old or self.like or Skill(name=self.name), self.parts)
        in_doubt = doubts.about_a_change(old or self.like, new, party.rules)
        if is_item and not (old or self.like):
            says_if_reusable = "reusable" in self.parts
            in_doubt += doubts.about_a_new_item(new, says_how_many=self.counted, says_if_reusable=says_if_reusable)
        if in_doubt:
            try:
                uses.by(owner, new)
            except Refusal as missing_attribute:
                in_doubt.append(str(missing_attribute))
            raise Refusal("\n".join(in_doubt))

    def apply(self, play: Play) -> None:
        def define(owner: Creature) -> None:
            only_changes_it = self.parts and not self.counted and skills.held_as(play.current(owner), self.name)
            more = 0 if only_changes_it else self.more
            definitions.define(play, owner, self.name, self.parts, more=more, like=self.like)

        self.each_owner(play, define)


class RemoveSkill(SkillAction, frozen=True, tag="remove_skill"):
    noun = "a removal of a skill or item"

    is_item: bool = False
    count: int | None = None
    """How many of an item to drop. None forgets it altogether."""

    def apply(self, play: Play) -> None:
        def remove(owner: Creature) -> None:
            definitions.remove(play, owner, self.name, is_item=self.is_item, count=self.count)

        self.each_owner(play, remove)


class GiveItem(GameAction, frozen=True, tag="give_item"):
    who = Who.MEMBER
    noun = "a gift of an item"

    giver: int
    receiver: int
    name: str
    count: int = 1

    def permit(self, actor: Actor) -> None:
        for giver in creatures_in(actor.party, [self.giver]):
            actor.require_control_of(giver)
            # A GM may hand on what the fallen carried.
            if not actor.is_gm:
                require_able(giver)

    def about(self) -> tuple[int, ...]:
        return self.giver, self.receiver

    def doers(self) -> tuple[int, ...]:
        return (self.giver,)

    def apply(self, play: Play) -> None:
        giver = play.party.creature(self.giver)
        if giver is None:
            raise Refusal("Its giver is no longer there.")
        giving.give(play, giver, character_in(play.party, self.receiver), self.name, self.count)
