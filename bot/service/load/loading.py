"""Finding the party that a request is for, and reading it from the database."""

from collections.abc import Iterable

import msgspec
from msgspec import Struct

from bot.campaign.document import Campaign
from bot.campaign.members import Members
from bot.campaign.permissions import Actor, Who
from bot.errors import Refusal
from bot.rules.state import Party
from bot.service.journal.entries import Entry
from bot.service.journal.reader import Journal
from bot.service.load.request import Request
from bot.service.threads import LARGE, work_for
from bot.service.timers import deadlines
from bot.service.views import secrets
from bot.service.views.view import View
from bot.store import parties
from bot.store.database import Database
from bot.store.parties import StoredParty

_CAMPAIGN = msgspec.json.Decoder(Campaign)


class NoParty(Refusal):
    """There is no telling which party is meant."""


class LoadedParty(Struct, frozen=True):
    """One party as it was read for one request. Nothing here is shared with another."""

    request: Request
    stored: StoredParty
    actor: Actor
    journal: Journal

    @classmethod
    def of(cls, db: Database, request: Request, stored: StoredParty, campaign: Campaign) -> "LoadedParty":
        work_for(stored.id)
        members = Members(campaign, stored.users)
        actor = Actor(campaign, members, members.find(request.user), request.user is None, request.manages_server)
        return cls(request, stored, actor, Journal(db, stored.id))

    @property
    def campaign(self) -> Campaign:
        return self.actor.campaign

    @property
    def party(self) -> Party:
        return self.actor.campaign.party

    def is_large(self, entries: Iterable[Entry] = ()) -> bool:
        """Whether working on it, and on these entries, could hold up the event loop."""
        return len(self.stored.document) + sum(entry.size for entry in entries) > LARGE

    @property
    def view(self) -> View:
        campaign = self.campaign
        return View(
            id=self.stored.id,
            guild=self.stored.guild,
            version=self.stored.version,
            name=campaign.name,
            party=secrets.public_party(campaign.party),
            enemies=secrets.sightings(campaign.party),
            settings=campaign.settings,
            users=self.actor.members.users,
            gms=tuple(campaign.gms),
            muted=self.stored.muted,
            endings=campaign.endings,
            reminders=campaign.reminders,
            deadlines=deadlines.times(campaign),
            last_played=campaign.last_played,
            last_id=campaign.last_id,
            last_entry=campaign.last_entry,
            battle_began=campaign.battle_began,
        )


async def look(db: Database, request: Request, who: Who) -> LoadedParty:
    """The request's party, for reading, if the asker is at least `who`."""
    loaded = await find(db, request)
    loaded.actor.require(who)
    return loaded


async def find(db: Database, request: Request) -> LoadedParty:
    """The party of a button, or else the one linked to the place, or else the asker's only one."""
    if request.party is not None:
        return await load(db, request, request.party)
    if stored := await parties.load_at(db, request.guild, request.places, request.key):
        return LoadedParty.of(db, request, stored, _CAMPAIGN.decode(stored.document))
    theirs = await parties_of(db, request)
    if len(theirs) == 1:
        return theirs[0]
    if not theirs and request.in_a_forum and await parties.names_in(db, request.guild):
        raise NoParty(
            "No party plays in this post. A party plays in every post once its GM links the forum, with "
            "/party link channel: and the forum’s name. For another party, use /party create."
        )
    if not theirs:
        raise NoParty("No party plays in this channel yet. A GM starts one with /party create.")
    names = ", ".join(loaded.campaign.name for loaded in theirs)
    raise NoParty(
        f"No party plays in this channel, and you are in several: {names}. "
        "Go to your party’s channel, or have its GM use /party link here."
    )


async def load(db: Database, request: Request, party: int) -> LoadedParty:
    stored = await parties.load(db, party, request.key)
    if stored is None or (request.user is not None and stored.guild != request.guild):
        raise NoParty("That party no longer exists. /party create starts a new one.")
    return LoadedParty.of(db, request, stored, _CAMPAIGN.decode(stored.document))


async def parties_of(db: Database, request: Request) -> list[LoadedParty]:
    """The parties of this server in which the asker plays or is a GM."""
    known = await parties.known_to(db, request.guild, request.user or 0)
    return [loaded for party in known if (loaded := await load(db, request, party)).actor.is_member]
