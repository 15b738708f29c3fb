"""Handing items to another character."""

from dataclasses import replace

from msgspec import structs

from bot import limits
from bot.errors import Refusal, slash
from bot.rules.ability import require_alive
from bot.rules.combat import named_skills, skills
from bot.rules.play import Play, Step, is_secret
from bot.rules.state import Character, Creature, Enemy, Skill


class ItemGiven(Step, frozen=True, tag="item_given", kw_only=True):
    giver: str
    """Empty in the players' copy, if they don't know of that enemy."""
    receiver: str
    item: str
    count: int
    left: int | None
    """How many the giver still has. None in the players' copy, if the giver is an enemy."""
    holds: int
    """How many the receiver now has."""
    enemy: bool = False
    secret: bool = False

    def for_players(self) -> Step:
        if not self.enemy:
            return self
        return structs.replace(self, left=None, giver="" if self.secret else self.giver)


def give(play: Play, giver: Creature, receiver: Character, name: str, count: int) -> None:
    """Moves some of an item from one to the other. The giver keeps its definition, even with none left."""
    giver = play.current(giver)
    receiver = play.current(receiver)
    if giver.id == receiver.id:
        raise Refusal(f"{giver.name} has that already. Name someone else to give it to.")
    require_alive(receiver)
    item = skills.find(giver, name, giver.items, "item")
    if not item.count:
        raise Refusal(f"{giver.name} has no {item.name} left to give.")
    limits.within(f"The {item.name} to give", count, 1, item.count)
    theirs = skills.held_as(receiver, item.name)
    if theirs and not _is_the_same_item(theirs, item):
        remove = slash("item remove" if theirs.is_item else "skill remove")
        raise Refusal(
            f"{receiver.name} has a different {theirs.name}, and the two can’t share a name. {remove} makes room."
        )

    left = item.count - count
    held_before = theirs.count if theirs and theirs.count else 0
    holds = limits.within("The count", held_before + count)
    play.put(skills.with_skill(play, giver, item, replace(item, count=left)))
    play.put(skills.with_skill(play, receiver, theirs, replace(theirs or item, count=holds)))
    named_skills.check(play.current(receiver))
    given = ItemGiven(
        giver=giver.name,
        receiver=receiver.name,
        item=item.name,
        count=count,
        left=left,
        holds=holds,
        enemy=isinstance(giver, Enemy),
        secret=is_secret(giver),
    )
    play.tell(given, receiver, *([] if is_secret(giver) else [giver]))


def _is_the_same_item(theirs: Skill, item: Skill) -> bool:
    return theirs.is_item and replace(theirs, name=item.name, count=item.count) == item
