"""The kinds of action. Actions are stored in the journal: a tag never changes, and a new field needs a default."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import ClassVar, Self

from msgspec import Struct

from bot.campaign.document import Campaign
from bot.campaign.members import Members
from bot.campaign.permissions import Actor, Who
from bot.errors import Refusal
from bot.rules.play import Play, Step
from bot.rules.state import Character, Creature, Party


class Action(Struct, frozen=True, tag_field="action", omit_defaults=True):
    """One use case and its values. A subclass says who may ask for it, and overrides the methods that it needs."""

    who: ClassVar[Who]
    """The least that the asker must be. `permit` makes any further checks."""
    noun: ClassVar[str] = ""
    """What a preview calls it: `a hit`, or for a character's own deed `gift`, as in “Kael’s gift”."""
    is_import: ClassVar[bool] = False
    """Whether it replaces the state with a file's. Nothing is played again across an import."""

    def permit(self, actor: Actor) -> None:
        """Raises a `Refusal` if this actor may not do it with these values. `who` has been checked already."""

    def about(self) -> tuple[int, ...]:
        """The ids of the creatures in whose logs it belongs, besides those that it changes."""
        return ()

    def doers(self) -> tuple[int, ...]:
        """The ids of those who do it in the game. A GM who asks for it is said to stand in for their players."""
        return ()

    def holds_a_secret(self, party: Party) -> bool:
        """Whether what was typed or sent for it may say more than players learn from its receipt."""
        return False

    def remark(self) -> str:
        """What its author wrote about it, for the receipt and the log."""
        return ""

    def answered_entry(self) -> int | None:
        """The number of the journal entry that it answers, and cannot stand without."""
        return None

    def still_answers(self, steps: Sequence[Step]) -> bool:
        """Whether the entry that it answers, now told in these steps, still calls for it."""
        return True


class GameAction(Action, frozen=True):
    """Changes the state of play. It reads nothing but its own values and the `Play`, so it can be played again."""

    def apply(self, play: Play) -> None:
        """Carries the action out, by calling a rule."""
        raise NotImplementedError

    def resolved(self, party: Party) -> Self:
        """The action with what it means in this party written in, such as the attack behind a name.

        That is what the journal keeps, so that playing it again can't mean something else.
        """
        return self


class CharacterAction(GameAction, frozen=True):
    """Something that one character does, at the word of their player or a GM."""

    who = Who.MEMBER

    character: int
    """The id of the character who does it."""

    def permit(self, actor: Actor) -> None:
        actor.require_control_of(character_in(actor.party, self.character))

    def about(self) -> tuple[int, ...]:
        return (self.character,)

    def doers(self) -> tuple[int, ...]:
        return (self.character,)

    def doer(self, play: Play) -> Character:
        """The character who does it, as they are at this point of the play."""
        return character_in(play.party, self.character)


class TargetedAction(GameAction, frozen=True):
    """Something that is done to one or more creatures."""

    targets: tuple[int, ...]
    """The ids of those creatures."""

    def about(self) -> tuple[int, ...]:
        return self.targets

    def creatures(self, party: Party) -> list[Creature]:
        """The targets that are still there, which after a correction may not be all."""
        still_present = creatures_in(party, self.targets)
        if not still_present:
            raise Refusal("Its target is no longer there.")
        return still_present

    def each_character(self, play: Play, rule: Callable[[Character], object]) -> None:
        """Applies a rule to each target that it fits, which an enemy never does. Refuses only if it fits none."""

        def apply_to(creature: Creature) -> None:
            if not isinstance(creature, Character):
                raise Refusal(f"{creature.name} is an enemy, and this is only for characters.", is_for_players=True)
            rule(creature)

        play.each(self.creatures(play.party), apply_to)


@dataclass(slots=True)
class CampaignEdit:
    """What a `PartyAction` may change."""

    campaign: Campaign
    members: Members
    member: int | None
    """The member id of the asker, if they have one."""
    steps: list[Step] = field(default_factory=list)
    """What the action tells, for its receipt and the log."""
    links: dict[int, bool] = field(default_factory=dict)
    """Channels to link (True) or to unlink (False), by their ids."""


class PartyAction(Action, frozen=True):
    """Changes the campaign outside the state of play, and is never undone. It is journalled if it tells a step."""

    def apply(self, edit: CampaignEdit) -> None:
        """Carries the action out, by changing the campaign in place."""
        raise NotImplementedError


def character_in(party: Party, id: int) -> Character:
    """The character with this id. Refuses if they have left the party."""
    character = party.character(id)
    if character is None:
        raise Refusal("That character is no longer in the party.")
    return character


def creatures_in(party: Party, ids: Iterable[int]) -> list[Creature]:
    """The creatures with these ids, in order, leaving out any that are gone."""
    return [creature for creature in map(party.creature, ids) if creature is not None]


def characters_in(party: Party, ids: Iterable[int]) -> list[Character]:
    """The characters with these ids, in order, leaving out enemies and any that are gone."""
    return [character for character in map(party.character, ids) if character is not None]
