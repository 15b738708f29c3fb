"""The state as players may see it. Cards, the board and /status are drawn from this alone."""

from collections.abc import Iterable
from dataclasses import dataclass

from bot.rules.state import Character, Party
from bot.rules.terms import Band
from bot.service.campaign import Settings


@dataclass(frozen=True, slots=True)
class Sighting:
    name: str
    band: Band


@dataclass(frozen=True, slots=True, kw_only=True)
class View:
    id: int
    guild: int
    name: str
    party: Party
    """Without its enemies."""
    enemies: tuple[Sighting, ...]
    settings: Settings
    users: dict[int, int]
    gms: tuple[int, ...]
    muted: frozenset[int]

    def to_ping(self, characters: Iterable[Character], *, gms: bool = False) -> list[int]:
        """The Discord users behind these characters, leaving out the muted, the away and the forgotten."""
        members = [character.player for character in characters if not character.away]
        members += self.gms if gms else ()
        wanted = (member for member in members if member in self.users and member not in self.muted)
        return list(dict.fromkeys(self.users[member] for member in wanted if member))
