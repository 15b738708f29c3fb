"""The document stored for each party: its state of play, and all around it that undo leaves alone."""

from dataclasses import replace
from typing import Literal

from msgspec import Struct, field, json, structs

from bot.parsing.exports import Export
from bot.rules.combat.enemies_turn import Choice
from bot.rules.health.wounds import Suffering
from bot.rules.state import Camp, Clock, Enemy, Party, RememberedCondition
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
    deadline: int = 0

    @property
    def chases_players(self) -> bool:
        """Whether a round pings those whom it waits for."""
        return bool(self.remind_after or self.deadline)


class Seat(Struct, omit_defaults=True):
    """What is kept about one member."""

    seen: int = 0
    """The journal entry at which their latest recap ended."""
    recapped_after: int | None = None
    """The entry after which their latest recap with any news started."""
    active: int | None = None
    """The character whom they chose to act as."""


class Board(Struct, frozen=True):
    channel: int
    entry: int = 0
    """The journal entry that put it up, which tells it from the boards before it."""


class Reminder(Struct):
    since: int | None = None
    """When the wait began or was last reminded of. None while nobody can act on it."""
    sent: int = 0
    card: int = 0
    """The id of the latest reminder that named it."""


class Unposted(Struct, frozen=True):
    """The receipt of something that the bot did unasked, until Discord has taken it."""

    due: int
    tries: int = 0


class AskedRest(Struct, frozen=True):
    """A rest that waits for the GM to confirm it."""

    id: int
    camp: Camp
    without: tuple[int, ...]
    tonight: bool
    clock: Clock


class Losses(Struct, frozen=True, kw_only=True):
    """All that an import would remove, by name."""

    characters: tuple[str, ...] = ()
    enemies: tuple[str, ...] = ()
    skills: dict[str, list[str]] = {}
    """Of the creatures that stay, by their owner. Likewise for items."""
    items: dict[str, list[str]] = {}
    remembered_enemies: tuple[str, ...] = ()
    remembered_conditions: tuple[str, ...] = ()

    @property
    def need_confirming(self) -> bool:
        return bool(self.characters or self.enemies or self.skills or self.items or self.remembered_enemies)


class AskedImport(Struct, frozen=True):
    """An export that waits for the GM to confirm its import. It may be large, so it is kept only until play goes on."""

    id: int
    file: Export
    losses: Losses


class Proposal(Struct, frozen=True):
    """An undo or a correction that waits for the GM to confirm its preview."""

    action: str
    as_of: int
    """The `last_played` that the preview showed."""
    draws: dict[int, dict[str, list[int]]] = {}
    """The new dice and ids that the preview gave each entry, by its number."""


class Ending(Struct, frozen=True, array_like=True, omit_defaults=True):
    """How a rescue, an exhaustion, a pending attack or the wait for a wound's effect ended, for its messages."""

    name: str
    how: Literal[
        "rescued",
        "came round",
        "died",
        "left",
        "undone",
        "imported",
        "picked",
        "healed",
        "applied",
        "dismissed",
        "skipped",
    ]
    wound: Suffering | None = None


class Trouble(Struct, frozen=True, omit_defaults=True):
    """Something that keeps the bot from posting, editing or pinning its messages, and that a GM can mend."""

    words: str
    channel: int = 0
    is_missing_pin_permission: bool = False


class Campaign(Struct, omit_defaults=True):
    name: str
    channel: int
    """Where the party last played, and so where reminders go."""
    party: Party = field(default_factory=Party)
    last_id: int = 0
    last_entry: int = 0
    last_played: int = 0
    """The latest journal entry that changed the state of play, or the history behind it."""
    battle_began: int = 0
    """The journal entry that began the latest battle."""
    round_began: tuple[int, int] = (0, 0)
    """The id of the latest round to begin, and the journal entry that began it."""
    plans: dict[int, dict[int, Choice]] = field(default_factory=dict)
    """What a GM has changed of the enemies' turn, by the id of the round and then of the enemy."""
    gms: list[int] = field(default_factory=list)
    seats: dict[int, Seat] = field(default_factory=dict)
    settings: Settings = Settings()
    board: Board | None = None
    endings: dict[int, Ending] = field(default_factory=dict)
    """By the id of what ended, oldest first."""
    reminders: dict[str, Reminder] = field(default_factory=dict)
    waits_began: dict[str, int] = field(default_factory=dict)
    """For each wait that has a deadline, by its key."""
    orders_followed: list[str] = field(default_factory=list)
    """The keys of the waits on which standing orders have acted."""
    unposted: dict[int, Unposted] = field(default_factory=dict)
    asked_rest: AskedRest | None = None
    asked_import: AskedImport | None = None
    proposals: dict[int, Proposal] = field(default_factory=dict)
    known_troubles: list[Trouble] = field(default_factory=list)
    """A GM is told of each once."""
    notice: str = ""
    """What the next GM who acts is told of new troubles."""

    def new_id(self) -> int:
        self.last_id += 1
        return self.last_id


_CAMPAIGN = json.Decoder(Campaign)
_REMEMBERED = json.Decoder(tuple[tuple[Enemy, ...], tuple[RememberedCondition, ...]])


def decode(document: str, remembered: str) -> Campaign:
    """Reads the two texts that a campaign is stored as."""
    campaign, (enemies, conditions) = _CAMPAIGN.decode(document), _REMEMBERED.decode(remembered)
    campaign.party = replace(campaign.party, remembered_enemies=enemies, remembered_conditions=conditions)
    return campaign


def encode(campaign: Campaign) -> tuple[str, str]:
    party = campaign.party
    document = structs.replace(campaign, party=replace(party, remembered_enemies=(), remembered_conditions=()))
    return json.encode(document).decode(), json.encode((party.remembered_enemies, party.remembered_conditions)).decode()
