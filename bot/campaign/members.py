"""A party's people. Its state and journal know them by member ids, never by Discord's."""

from bot.campaign.document import Campaign, Seat
from bot.rules.state import Character


class Members:
    def __init__(self, campaign: Campaign, users: dict[int, int]) -> None:
        self._campaign = campaign
        self.users = dict(users)
        """Discord's id for each member id. Someone who has been forgotten has none."""

    def find(self, user: int | None) -> int | None:
        return next((member for member, known in self.users.items() if known == user), None)

    def enrol(self, user: int) -> int:
        """The user's member id, which is new if they have none. It is kept only if an action is then saved."""
        member = self.find(user)
        if member is None:
            member = self._campaign.new_id()
            self.users[member] = user
            self._campaign.seats[member] = Seat()
        return member

    @property
    def gm_users(self) -> list[int]:
        return [self.users[gm] for gm in self._campaign.gms if gm in self.users]

    def characters_of(self, member: int | None) -> list[Character]:
        """A player's characters, the active one first: the one they chose, or else their oldest in play."""
        if member is None or member not in self.users:
            return []
        active = self._campaign.seats[member].active
        theirs = [character for character in self._campaign.party.characters if character.player == member]
        return sorted(theirs, key=lambda character: (character.dead, character.id != active, character.away))
