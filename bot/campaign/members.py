"""A party's people. Its state and journal know them by member ids, never by Discord's.

So forgetting someone deletes one row, and the only history to rewrite is text in which their id was typed.
"""

from bot.campaign.document import Campaign, Seat
from bot.rules.state import Character


class Members:
    """Says which Discord user each member of one party is."""

    def __init__(self, campaign: Campaign, users: dict[int, int]) -> None:
        self._campaign = campaign
        self.users = dict(users)
        """Discord's id for each member id. Someone who has been forgotten has none."""

    def find(self, user: int | None) -> int | None:
        """The member id of a Discord user, if they have one."""
        return next((member for member, their_user in self.users.items() if their_user == user), None)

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
        """Discord's ids of the GMs."""
        return [self.users[gm] for gm in self._campaign.gms if gm in self.users]

    def characters_of(self, member: int | None) -> list[Character]:
        """A player's characters, the active one first: the one they chose, or else their oldest in play."""
        if member is None or member not in self.users:
            return []
        active = self._campaign.seats[member].active
        theirs = [character for character in self._campaign.party.characters if character.player == member]
        # False sorts first: the living before the dead, then the chosen one, then those who are not away.
        return sorted(theirs, key=lambda character: (character.dead, character.id != active, character.away))
