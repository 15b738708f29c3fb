"""A party as players may see it. Cards, the board and /status are drawn from this alone."""

from collections.abc import Iterable, Mapping

from msgspec import Struct

from bot.campaign.document import Ending, Reminder, Settings
from bot.rules.state import Character, Party
from bot.service.load.loading import LoadedParty
from bot.service.timers import deadlines
from bot.service.views import secrets
from bot.service.views.secrets import Sighting


class View(Struct, frozen=True, kw_only=True):
    """One version of a party and its campaign, with nothing in it that players may not know."""

    id: int
    guild: int
    version: int
    name: str
    party: Party
    """The state of play. Of each enemy that players know, it has only whether it stands and has a move left."""
    enemies: tuple[Sighting, ...]
    settings: Settings
    users: Mapping[int, int]
    """The Discord id of each member."""
    gms: tuple[int, ...]
    muted: frozenset[int]
    endings: Mapping[int, Ending]
    reminders: Mapping[str, Reminder]
    deadlines: Mapping[str, int]
    """When standing orders act, by the key of the wait."""
    last_entry: int
    last_played: int
    battle_began: int
    round_began: tuple[int, int]
    """The id of the latest round to begin, and the entry that began it."""

    @classmethod
    def of(cls, loaded: LoadedParty) -> "View":
        campaign = loaded.campaign
        return cls(
            id=loaded.stored.id,
            guild=loaded.stored.guild,
            version=loaded.stored.version,
            name=campaign.name,
            party=secrets.public_party(campaign.party),
            enemies=secrets.sightings(campaign.party),
            settings=campaign.settings,
            users=loaded.actor.members.users,
            gms=tuple(campaign.gms),
            muted=loaded.stored.muted,
            endings=campaign.endings,
            reminders=campaign.reminders,
            deadlines=deadlines.times(campaign),
            last_played=campaign.last_played,
            last_entry=campaign.last_entry,
            battle_began=campaign.battle_began,
            round_began=campaign.round_began,
        )

    def user_of(self, member: int | None) -> int | None:
        """A member's Discord id. The bot has none, and nor has someone who has been forgotten."""
        return self.users.get(member or 0)

    def to_ping(self, characters: Iterable[Character], *, gms: bool = False) -> list[int]:
        """The Discord users behind these characters, leaving out NPCs, the muted, the away and the forgotten."""
        members = [character.player for character in characters if not (character.away or character.npc)]
        if gms:
            members += self.gms
        wanted = (member for member in members if member in self.users and member not in self.muted)
        return list(dict.fromkeys(self.users[member] for member in wanted if member))
