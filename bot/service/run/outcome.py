"""What an action came to. Its messages are drawn from this alone."""

from msgspec import Struct

from bot.actions.base import Action
from bot.campaign.document import AskedRest
from bot.rules.state import Party
from bot.service.journal.entries import Entry
from bot.service.journal.results import Preview
from bot.service.views.view import View


class Outcome(Struct, frozen=True, kw_only=True):
    action: Action
    entry: Entry | None
    """None if nothing happened that the journal keeps."""
    view: View
    """The party afterwards."""
    before: Party
    """The party beforehand, as players may see it."""
    user: int | None
    by_gm: bool
    has_enemies: bool
    question: AskedRest | Preview | None
    """What a GM must confirm before anything happens."""
    notice: str
    """Trouble that a GM is now told of."""
    messages_stale: bool
    due: int | None
    """When the party next has a reminder or a deadline."""
