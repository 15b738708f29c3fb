"""What carrying out an action comes to, before any of it is saved."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from msgspec import Struct

from bot.actions.base import Action, GameAction, Management, PartyAction
from bot.campaign.document import Ending
from bot.dice import Roll
from bot.rules.play import Play, Step
from bot.rules.state import Party
from bot.service.journal import endings
from bot.service.journal.entries import Entry
from bot.service.load.loading import LoadedParty
from bot.store.database import Statement


@dataclass(frozen=True, slots=True)
class Preview:
    """What an undo or a correction would tell, if it were confirmed."""

    id: int
    steps: tuple[Step, ...]
    revised_steps: tuple[Step, ...]
    is_afresh: bool


class Effects(Struct, frozen=True, kw_only=True):
    party: Party
    steps: Sequence[Step]
    """With none, no journal entry is made."""
    faces: dict[int, list[int]] = {}
    ids: dict[str, list[int]] = {}
    endings: Mapping[int, Ending] = {}
    links: dict[int, bool] = {}
    revises: Entry | None = None
    """The earlier entry that it takes back, brings back or corrects."""
    rewrites: Sequence[Statement] = ()
    """What that changes in the journal, and among the posted messages."""
    preview: Preview | None = None


def of(loaded: LoadedParty, action: Action, roll: Roll) -> Effects:
    if isinstance(action, PartyAction):
        return of_party_action(loaded, action)
    assert isinstance(action, GameAction)
    play = Play(loaded.party, roll, loaded.campaign.last_id)
    action.apply(play)
    loaded.campaign.last_id = play.last_id
    ended = endings.between(loaded.party, play.party, "imported" if action.is_import else None, play.steps)
    return Effects(party=play.party, steps=play.steps, faces=play.faces, ids=play.ids, endings=ended)


def of_party_action(loaded: LoadedParty, action: PartyAction) -> Effects:
    management = Management(loaded.campaign, loaded.actor.members, loaded.actor.member)
    action.apply(management)
    return Effects(party=loaded.party, steps=management.steps, links=management.links)
