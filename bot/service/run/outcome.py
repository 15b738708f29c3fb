"""What an action came to. Its messages are drawn from this alone."""

from collections.abc import Sequence

from msgspec import Struct

from bot.actions.base import Action
from bot.campaign.document import AskedImport, AskedJourney, AskedRest
from bot.rules.state import Party
from bot.service.journal.entries import Entry, Opened
from bot.service.journal.results import Preview
from bot.service.views.view import View


class PublicOutcome(Struct, frozen=True, kw_only=True):
    """The part that players may know, which is all that a public message is drawn from."""

    entry: Entry | None
    before: Party
    view: View
    """The party afterwards."""
    opened: Opened
    user: int | None
    is_new_play: bool
    """False for an undo or an import, whose cards ping nobody."""


class Outcome(Struct, frozen=True, kw_only=True):
    """All that an action came to, secrets included. Only private messages are drawn from more than its `public`."""

    public: PublicOutcome
    action: Action
    entry: Entry | None
    """The whole entry, secrets included. None if nothing happened that the journal keeps."""
    by_gm: bool
    party: Party
    """The whole party afterwards, secrets included."""
    question: AskedRest | AskedJourney | AskedImport | Preview | None
    """What a GM must confirm before anything happens."""
    notice: str
    """Trouble that a GM is now told of."""
    messages_stale: bool
    """Whether messages that are posted already may need redrawing."""
    due: int | None
    """When the party next has a reminder or a deadline."""
    remarks: Sequence[str] = ()
    """What its sender should know of how their words were read."""
    options_are_secret: bool = False
    """Whether what they typed or sent may say more than the public part does."""

    @property
    def view(self) -> View:
        return self.public.view
