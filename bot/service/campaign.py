"""The document stored for each party: its state of play, and all around it that undo leaves alone."""

from typing import Literal

from msgspec import Struct, field

from bot.rules.state import Camp, Clock, Party
from bot.rules.terms import Term

CardKind = Literal["collapse", "round", "pause"]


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


class Card(Struct, frozen=True):
    """Says what a card is about, so that it can be drawn again from the state of any moment.

    For `collapse` the numbers are the first and last id of the rescues, exhaustions and wounds that it
    shows. For `round` and `pause` they are the id of that round or pause, and the entry that began it.
    """

    kind: CardKind
    first: int
    second: int


class PostedCard(Struct, frozen=True):
    card: Card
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
    latest_cards: dict[CardKind, PostedCard] = field(default_factory=dict)
    """By kind, so that an action made elsewhere can redraw them."""
    reminders: dict[str, Reminder] = field(default_factory=dict)
    asked_rest: AskedRest | None = None
    notice: str = ""
    """For the next GM who acts."""
