"""The document stored for each party: its state of play, and all around it that undo leaves alone."""

from msgspec import Struct, field

from bot.rules.state import Camp, Clock, Party
from bot.rules.terms import Term


class PlayersHeal(Term):
    FHP_AND_THP = "fhp_and_thp"
    EVERYTHING = "everything"
    NOTHING = "nothing"


class Settings(Struct, frozen=True):
    joining: bool = True
    players_damage: bool = False
    players_heal: PlayersHeal = PlayersHeal.FHP_AND_THP
    remind_after: int = 0


class Seat(Struct):
    seen: int = 0
    """The journal entry at which this member last acted or caught up."""
    active: int | None = None


class Board(Struct):
    channel: int
    message: int | None = None
    trouble: str = ""
    """What the GM was last told about it, so that they are told once."""


class RoundCard(Struct, frozen=True):
    round_id: int
    entry: int
    channel: int
    message: int


class Reminder(Struct):
    since: int | None = None
    """When the wait began or was last reminded of. None while nobody can act on it."""
    sent: int = 0


class AskedRest(Struct, frozen=True):
    """A rest that waits for the GM to confirm it."""

    id: int
    camp: Camp
    without: tuple[int, ...]
    tonight: bool
    clock: Clock


class Campaign(Struct, omit_defaults=True):
    name: str
    channel: int
    """Where the party last played, and so where reminders go."""
    party: Party = field(default_factory=Party)
    last_id: int = 0
    last_entry: int = 0
    gms: list[int] = field(default_factory=list)
    seats: dict[int, Seat] = field(default_factory=dict)
    settings: Settings = Settings()
    board: Board | None = None
    round_card: RoundCard | None = None
    reminders: dict[str, Reminder] = field(default_factory=dict)
    asked_rest: AskedRest | None = None
    notice: str = ""
    """For the next GM who acts."""
