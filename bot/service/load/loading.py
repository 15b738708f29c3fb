"""A request, and finding and reading the party that it is for."""

from collections.abc import Awaitable, Callable, Sequence

from msgspec import Struct

from bot.campaign import document
from bot.campaign.document import Campaign
from bot.campaign.members import Members
from bot.campaign.permissions import Actor
from bot.errors import Refusal, slash
from bot.rules.state import Party
from bot.service.journal.reader import Journal
from bot.service.threads import set_current_party
from bot.store import parties
from bot.store.database import Database
from bot.store.parties import StoredParty

_PARTIES_NAMED = 5


class NoParty(Refusal):
    """There is no telling which party is meant."""


async def _never_expires() -> None:
    pass


class Request(Struct, frozen=True, kw_only=True):
    """Who asks for something, and where."""

    now: int
    user: int | None
    """A Discord user, or None for the bot itself."""
    key: int | None = None
    """The interaction's id. A request whose key is in the journal already is not carried out again."""
    guild: int = 0
    manages_server: bool = False
    places: tuple[int, ...] = ()
    """The channel, then a thread's parent, then the category."""
    same_audience: tuple[int, ...] = ()
    """Those of the places whose readers can all read the channel. A private thread has only itself."""
    in_a_forum: bool = False
    by_button: bool = False
    """Whether it is the press of a button, which a finger may repeat by accident."""
    party: int | None = None
    """The party, if it is known already: a button belongs to its party wherever it is pressed."""
    raise_if_expired: Callable[[], Awaitable[None]] = _never_expires
    """Raises `Expired` if the asker has seen the request fail.

    It is called before anything is saved, so that a command which they then type again counts once.
    """

    @classmethod
    def by_the_bot(cls, party: int, now: int) -> "Request":
        return cls(now=now, user=None, party=party)

    @property
    def channel(self) -> int:
        return self.places[0]


class LoadedParty(Struct, frozen=True):
    """One party as it was read for one request.

    Nothing is cached or shared between requests, so one that fails can simply drop what it has changed here.
    """

    request: Request
    stored: StoredParty
    actor: Actor
    journal: Journal

    @classmethod
    def of(cls, db: Database, request: Request, stored: StoredParty, campaign: Campaign | None = None) -> "LoadedParty":
        """Decodes a stored party, and works out who the asker is in it. Only a new party passes its `campaign`."""
        set_current_party(stored.id)
        campaign = campaign or document.decode(stored.document, stored.remembered)
        members = Members(campaign, stored.users)
        member = members.find(request.user)
        is_bot = request.user is None
        actor = Actor(campaign, members, member, is_bot, request.manages_server, stored.id)
        return cls(request, stored, actor, Journal(db, stored.id, campaign.party))

    @property
    def campaign(self) -> Campaign:
        return self.actor.campaign

    @property
    def party(self) -> Party:
        return self.actor.campaign.party

    @property
    def is_at_the_table(self) -> bool:
        """Whether the request comes from a place where the party plays, and which all its players can read."""
        return not self.stored.places.isdisjoint(self.request.same_audience)


async def find(db: Database, request: Request) -> LoadedParty:
    """The party of a button, or else the one linked to the place, or else the asker's only one."""
    if request.party is not None:
        return await load(db, request, request.party)
    if stored := await parties.load_at(db, request.guild, request.places, request.key):
        return LoadedParty.of(db, request, stored)
    theirs = await parties_of(db, request)
    if not theirs:
        raise _in_no_party(request, await parties.names_in(db, request.guild))
    if len(theirs) > 1:
        raise _in_several_parties(theirs)
    return theirs[0]


async def load(db: Database, request: Request, party: int) -> LoadedParty:
    """The party with this id. To a user, one in another server does not exist."""
    stored = await parties.load(db, party, request.key)
    is_from_a_user = request.user is not None
    if stored is None or (is_from_a_user and stored.guild != request.guild):
        raise NoParty(f"That party no longer exists. {slash('party create')} starts a new one.")
    return LoadedParty.of(db, request, stored)


async def parties_of(db: Database, request: Request) -> list[LoadedParty]:
    """The parties of this server in which the asker plays or is a GM."""
    theirs = []
    for party in await parties.known_to(db, request.guild, request.user or 0):
        loaded = await load(db, request, party)
        if loaded.actor.is_member:
            theirs.append(loaded)
    return theirs


def _in_no_party(request: Request, names_in_server: Sequence[str]) -> NoParty:
    if not names_in_server:
        return NoParty(f"No party plays in this channel yet. A GM starts one with {slash('party create')}.")
    names = ", ".join(names_in_server[:_PARTIES_NAMED])
    if len(names_in_server) > _PARTIES_NAMED:
        names += " and more"
    place = "post" if request.in_a_forum else "channel"
    how_to_link = "with the forum as its channel" if request.in_a_forum else "here"
    return NoParty(
        f"No party plays in this {place}. This server has {names}: "
        f"go to where yours plays, or ask its GM to use {slash('party link')} {how_to_link}."
    )


def _in_several_parties(theirs: Sequence[LoadedParty]) -> NoParty:
    names = ", ".join(loaded.campaign.name for loaded in theirs)
    return NoParty(
        f"No party plays in this channel, and you are in several: {names}. "
        f"Go to your party’s channel, or have its GM use {slash('party link')} here."
    )
