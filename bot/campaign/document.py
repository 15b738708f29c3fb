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
    """Which pools players may restore without a GM."""

    FHP_AND_THP = "fhp_and_thp"
    EVERYTHING = "everything"
    NOTHING = "nothing"


class Settings(Struct, frozen=True):
    """What a GM sets with `/party settings`."""

    joining: bool = True
    """Whether anyone may create a character, without a GM."""
    players_damage: bool = False
    """Whether players' attacks, damage and conditions land on enemies at once."""
    players_heal: PlayersHeal = PlayersHeal.FHP_AND_THP
    remind_after: int = 0
    """Real hours before whoever is awaited gets a reminder. 0 is never."""
    deadline: int = 0
    """Real hours before their standing orders are followed. 0 is never."""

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
    correction_drafts: dict[int, dict[str, str]] = {}
    """What they changed in the latest Correct form that was refused, by the number of its entry."""


class Board(Struct, frozen=True):
    """Where the pinned message that always shows the party is."""

    channel: int
    entry: int = 0
    """The journal entry that put it up, which tells it from the boards before it."""


class Reminder(Struct):
    """How far the reminders of one wait have got."""

    since: int | None = None
    """When the wait began or was last reminded of. None while nobody can act on it."""
    sent: int = 0
    """How many have been sent."""
    card: int = 0
    """The id of the latest reminder that named it."""


class Unposted(Struct, frozen=True):
    """The receipt of something that the bot did unasked, until Discord has taken it."""

    due: int
    """When to try to post it, in seconds since the epoch."""
    tries: int = 0
    """How often that has been tried."""


class AskedRest(Struct, frozen=True):
    """A rest that waits for the GM to confirm it."""

    id: int
    camp: Camp
    without: tuple[int, ...]
    """The ids of the characters who sit it out."""
    tonight: bool
    """Whether it was to wait for nightfall."""
    clock: Clock
    """The game time when it was asked for. The question lapses when the clock moves."""
    note: str = ""


class AskedJourney(Struct, frozen=True):
    """Time that waits to pass, until the GM says how its nights are spent."""

    id: int
    travel: str
    """The action that passes it, as JSON."""
    nights: int
    """How many nights it covers, at most."""
    clock: Clock
    """The game time when it was asked for. The question lapses when the clock moves."""


class Losses(Struct, frozen=True, kw_only=True):
    """All that an import would remove, by name."""

    characters: tuple[str, ...] = ()
    enemies: tuple[str, ...] = ()
    skills: dict[str, list[str]] = {}
    """The skills lost by creatures that stay, by their owner's name."""
    items: dict[str, list[str]] = {}
    """Their lost items, likewise."""
    remembered_enemies: tuple[str, ...] = ()
    remembered_conditions: tuple[str, ...] = ()

    @property
    def need_confirming(self) -> bool:
        """Whether the GM must be asked first. Remembered conditions alone are not worth a question."""
        return bool(self.characters or self.enemies or self.skills or self.items or self.remembered_enemies)


class AskedImport(Struct, frozen=True):
    """An export that waits for the GM to confirm its import. It may be large, so it is kept only until play goes on."""

    id: int
    file: Export
    losses: Losses


class Proposal(Struct, frozen=True):
    """An undo or a correction that waits for the GM to confirm its preview."""

    action: str
    """The undo or correction, as JSON."""
    as_of: int
    """The `last_played` that the preview showed."""
    draws: dict[int, dict[str, list[int]]] = {}
    """The new dice and ids that the preview gave each entry, by its number."""
    by: int | None = None
    """The member who asked for it."""


class Ending(Struct, frozen=True, array_like=True, omit_defaults=True):
    """How a rescue, an exhaustion, a paused rest or the wait for a wound's effect ended, for its messages."""

    name: str
    """Whose it was. Empty for what belongs to no one character."""
    how: Literal["rescued", "came round", "died", "left", "undone", "imported", "picked", "healed"]
    wound: Suffering | None = None
    """The wound whose effect was picked."""


class Trouble(Struct, frozen=True, omit_defaults=True):
    """Something that keeps the bot from posting, editing or pinning its messages, and that a GM can mend."""

    words: str
    """What a GM is told."""
    channel: int = 0
    """Where it happens, or 0."""
    is_missing_pin_permission: bool = False


class Campaign(Struct, omit_defaults=True):
    """All that is stored about one party, apart from its journal, members and channels.

    It is one document, loaded afresh for each action. So an action is one versioned write, and processes need share
    only the database.
    """

    name: str
    channel: int
    """Where the party last played, and so where reminders go. It is 0 after a place is unlinked."""
    party: Party = field(default_factory=Party)
    last_id: int = 0
    """The latest id given out. Ids are never reused, so an old button can't act on something new."""
    last_entry: int = 0
    """The number of the latest journal entry."""
    last_played: int = 0
    """The latest journal entry that changed the state of play, or the history behind it."""
    last_revised: int = 0
    """The journal entry that the latest undo, redo or correction was for."""
    battle_began: int = 0
    """The journal entry that began the latest battle."""
    round_began: tuple[int, int] = (0, 0)
    """The id of the latest round to begin, and the journal entry that began it."""
    plans: dict[int, dict[int, Choice]] = field(default_factory=dict)
    """What a GM has changed of the enemies' turn, by the id of the round and then of the enemy."""
    gms: list[int] = field(default_factory=list)
    """The member ids of the GMs."""
    seats: dict[int, Seat] = field(default_factory=dict)
    """What is kept about each member, by their member id."""
    settings: Settings = Settings()
    board: Board | None = None
    endings: dict[int, Ending] = field(default_factory=dict)
    """How things that had a card ended, by their ids, oldest first."""
    reminders: dict[str, Reminder] = field(default_factory=dict)
    """The reminders of each wait, by its key."""
    waits_began: dict[str, int] = field(default_factory=dict)
    """When each wait that has a deadline began, by its key."""
    orders_followed: list[str] = field(default_factory=list)
    """The keys of the waits on which standing orders have acted."""
    unposted: dict[int, Unposted] = field(default_factory=dict)
    """The receipts that have yet to be posted, by the numbers of their entries."""
    asked_rest: AskedRest | None = None
    asked_journey: AskedJourney | None = None
    asked_import: AskedImport | None = None
    proposals: dict[int, Proposal] = field(default_factory=dict)
    """The previews that can still be confirmed, by their ids."""
    known_troubles: list[Trouble] = field(default_factory=list)
    """The troubles noted so far, so that a GM is told of each only once."""
    notice: str = ""
    """What the next GM who acts is told of new troubles."""

    def new_id(self) -> int:
        self.last_id += 1
        return self.last_id


_CAMPAIGN = json.Decoder(Campaign)
_REMEMBERED = json.Decoder(tuple[tuple[Enemy, ...], tuple[RememberedCondition, ...]])


def decode(document: str, remembered: str) -> Campaign:
    """Reads the two texts that a campaign is stored as."""
    campaign = _CAMPAIGN.decode(document)
    enemies, conditions = _REMEMBERED.decode(remembered)
    campaign.party = replace(campaign.party, remembered_enemies=enemies, remembered_conditions=conditions)
    return campaign


def encode(campaign: Campaign) -> tuple[str, str]:
    """The two texts that a campaign is stored as: the document, and its remembered enemies and conditions.

    Those seldom change, and are kept apart so that they are written only when they do.
    """
    party = campaign.party
    document = structs.replace(campaign, party=replace(party, remembered_enemies=(), remembered_conditions=()))
    remembered = (party.remembered_enemies, party.remembered_conditions)
    return json.encode(document).decode(), json.encode(remembered).decode()
