"""The kinds of action. Actions are stored in the journal: a tag never changes, and a new field needs a default."""

from collections.abc import Callable, Sequence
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
    who: ClassVar[Who]
    noun: ClassVar[str] = ""
    """What a preview calls it: `a hit`, or for a character's own deed `gift`, as in “Kael’s gift”."""
    is_import: ClassVar[bool] = False
    """Whether it replaces the state with a file's. Nothing is played again across an import."""

    def permit(self, actor: Actor) -> None:
        """Refuses an actor who is `who`, but may not do it with these values."""

    def about(self) -> tuple[int, ...]:
        """The creatures in whose logs it belongs, besides those that it changes."""
        return ()

    def doers(self) -> tuple[int, ...]:
        """The characters whose own deed it is. A GM who asks for it is said to have stood in for their players."""
        return ()

    def holds_a_secret(self, party: Party) -> bool:
        """Whether what was typed or sent for it may say more than players learn from its receipt."""
        return False

    def remark(self) -> str:
        """What its author wrote about it, for the receipt and the log."""
        return ""

    def follows(self) -> int | None:
        """The journal entry that it answers, and cannot stand without."""
        return None

    def still_answers(self, steps: Sequence[Step]) -> bool:
        """Whether the entry that it follows, now told in these steps, still calls for it."""
        return True


class GameAction(Action, frozen=True):
    """Changes the state of play. It reads nothing but its own values and the `Play`, so it can be played again."""

    def apply(self, play: Play) -> None:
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

    def permit(self, actor: Actor) -> None:
        actor.require_control_of(character_in(actor.party, self.character))

    def about(self) -> tuple[int, ...]:
        return (self.character,)

    def doers(self) -> tuple[int, ...]:
        return (self.character,)

    def doer(self, play: Play) -> Character:
        return character_in(play.party, self.character)


class TargetedAction(GameAction, frozen=True):
    """Something that is done to one or more creatures."""

    targets: tuple[int, ...]

    def about(self) -> tuple[int, ...]:
        return self.targets

    def creatures(self, party: Party) -> list[Creature]:
        """The targets that are still there, which after a correction may not be all."""
        found = [creature for id in self.targets if (creature := party.creature(id))]
        if not found:
            raise Refusal("Its target is no longer there.")
        return found

    def each_character(self, play: Play, rule: Callable[[Character], object]) -> None:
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
    steps: list[Step] = field(default_factory=list)
    links: dict[int, bool] = field(default_factory=dict)
    """Channels to link (True) or to unlink."""


class PartyAction(Action, frozen=True):
    """Changes who runs a party, where, or with which settings. It is journalled, and never undone."""

    def apply(self, party: CampaignEdit) -> None:
        raise NotImplementedError


def character_in(party: Party, id: int) -> Character:
    if (character := party.character(id)) is None:
        raise Refusal("That character is no longer in the party.")
    return character
