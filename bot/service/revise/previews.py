"""What a GM sees before an undo or a correction changes later results. They confirm exactly that."""

from collections.abc import Mapping, Sequence

import msgspec

from bot.actions.revisions import Correct, Redo, Revision, Undo
from bot.campaign.document import Campaign, Proposal
from bot.errors import Stale
from bot.rules.play import Step
from bot.service.journal.entries import Entry
from bot.service.journal.results import Effects, Preview
from bot.service.load.loading import LoadedParty
from bot.service.revise.differences import Reworked

_KEPT = 5
_REVISION = msgspec.json.Decoder(Undo | Redo | Correct)


def confirmation(loaded: LoadedParty, id: int) -> Revision:
    if (proposal := loaded.campaign.proposals.get(id)) is None:
        raise Stale("That preview was confirmed already, or a newer one has replaced it. Nothing changed now.")
    action: Revision = _REVISION.decode(proposal.action)
    return msgspec.structs.replace(action, preview=id)


def dice_of(campaign: Campaign, action: Revision) -> Mapping[int, Sequence[int]]:
    """The new dice that the preview rolled, which are not rolled again."""
    return campaign.proposals[action.preview].faces if action.preview else {}


def is_needed(loaded: LoadedParty, action: Revision, reworked: Reworked) -> bool:
    campaign = loaded.campaign
    if action.preview:
        return campaign.proposals[action.preview].as_of != campaign.last_played
    if reworked.changes_later_results:
        loaded.actor.require_gm("do that, since it changes what came after")
    return reworked.changes_later_results


def ask(
    loaded: LoadedParty, action: Revision, steps: Sequence[Step], revised: Entry, faces: dict[int, list[int]]
) -> Effects:
    campaign = loaded.campaign
    settle(campaign, action)
    id, proposal = campaign.new_id(), Proposal(msgspec.json.encode(action).decode(), campaign.last_played, faces)
    campaign.proposals = dict([*campaign.proposals.items(), (id, proposal)][-_KEPT:])
    preview = Preview(id, tuple(steps), revised.steps, is_afresh=bool(action.preview))
    return Effects(party=loaded.party, steps=(), preview=preview)


def settle(campaign: Campaign, action: Revision) -> None:
    campaign.proposals.pop(action.preview, None)
