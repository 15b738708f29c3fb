"""Who is acting, and the checks that actions make of them."""

from collections.abc import Sequence
from enum import Enum, auto

from msgspec import Struct

from bot.campaign.document import Campaign, Settings
from bot.campaign.members import Members
from bot.errors import Refusal, slash
from bot.rules.ability import can_act, require_able
from bot.rules.state import Character, Creature, Party


class Who(Enum):
    """The least that someone must be to ask for an action."""

    ANYONE = auto()
    MEMBER = auto()
    GM = auto()


class NotAMember(Refusal):
    """The asker has no character in the party. `may_join` is that party's id, or 0 if it is closed."""

    def __init__(self, reason: str, may_join: int) -> None:
        super().__init__(reason)
        self.may_join = may_join


class AlreadyPlayed(Refusal):
    """The asker tried to create a character whom they have, most likely to mend the sheet."""

    def __init__(self, reason: str, party: int, character: int) -> None:
        super().__init__(reason)
        self.party = party
        self.character = character


class NeedsGm(Refusal):
    """A refusal that a GM would not have met. `gms` are the Discord users to ask."""

    def __init__(self, reason: str, gms: Sequence[int]) -> None:
        super().__init__(reason)
        self.gms = gms


class Actor(Struct, frozen=True):
    """A person, or the bot, in one party."""

    campaign: Campaign
    members: Members
    member: int | None
    """Their member id. None for the bot, and for someone who has never had a part in the party."""
    is_bot: bool = False
    """Whether it is the bot itself, as at a deadline. It may do whatever a GM may."""
    manages_server: bool = False
    """Whether they have Discord's Manage Server permission."""
    party_id: int = 0

    @property
    def party(self) -> Party:
        return self.campaign.party

    @property
    def settings(self) -> Settings:
        return self.campaign.settings

    @property
    def is_gm(self) -> bool:
        return self.member in self.campaign.gms

    @property
    def is_member(self) -> bool:
        return self.is_gm or bool(self.characters)

    @property
    def characters(self) -> list[Character]:
        """Their own characters, the active one first."""
        return self.members.characters_of(self.member)

    @property
    def acting_as(self) -> Character | None:
        """Whom their commands are for when they name nobody. A GM may have chosen any character."""
        if self.member and self.is_gm:
            chosen_id = self.campaign.seats[self.member].active
            chosen = self.party.character(chosen_id) if chosen_id else None
            if chosen and not chosen.dead:
                return chosen
        own = self.characters
        return own[0] if own else None

    def owns(self, character: Character) -> bool:
        return character.player is not None and character.player == self.member

    def require(self, who: Who) -> None:
        """Refuses someone who is not at least `who`."""
        if who is Who.GM:
            self.require_gm("do that")
        elif who is Who.MEMBER and not (self.is_member or self.is_bot):
            raise self.no_character_refusal()

    def require_gm(self, to: str, *, instead: str = "") -> None:
        """Refuses anyone but a GM or the bot. `to` ends “Only a GM can …”, and `instead` says what a player can do."""
        if not (self.is_gm or self.is_bot):
            raise NeedsGm(f"Only a GM of {self.campaign.name} can {to}. {instead}".strip(), self.members.gm_users)

    def require_control_of(self, creature: Creature) -> None:
        """Refuses a player who would act for anyone but their own character."""
        if not isinstance(creature, Character):
            self.require_gm("act for an enemy")
        elif not self.owns(creature):
            self.require_gm(f"act for {creature.name}, who is not your character")

    def require_someone_able(self) -> None:
        """Refuses a player none of whose characters can act. A GM needs no character."""
        if not self.is_gm and not any(can_act(character) for character in self.characters):
            require_able(self.characters[0])

    def no_character_refusal(self) -> NotAMember:
        """The refusal for someone who is no member, which tells them the way in."""
        reason = f"You have no character in {self.campaign.name}."
        if self.settings.joining:
            return NotAMember(f"{reason} Press Join, or use {slash('character create')}.", may_join=self.party_id)
        return NotAMember(f"{reason} Ask a GM to add one.", may_join=0)
