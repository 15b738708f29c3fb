"""What a GM sees before an undo or a correction changes later results. They confirm exactly that."""

from collections.abc import Sequence

import msgspec

from bot.actions.revisions import Correct, Redo, Revision, Undo
from bot.campaign.document import Proposal
from bot.errors import Stale
from bot.rules.play import Step
from bot.service.journal.entries import Entry
from bot.service.journal.results import Preview, Result
from bot.service.load.loading import LoadedParty
from bot.service.revise.differences import Reworked

_KEPT = 5
_REVISION = msgspec.json.Decoder(Undo | Redo | Correct)


def confirmation(loaded: LoadedParty, id: int) -> Revision:
    if (proposal := loaded.campaign.proposals.get(id)) is None:
        raise Stale("That preview was confirmed already, or a newer one has replaced it. Nothing changed now.")
    action: Revision = _REVISION.decode(proposal.action)
    return msgspec.structs.replace(action, preview=id)


def is_needed(loaded: LoadedParty, action: Revision, reworked: Reworked) -> bool:
    campaign = loaded.campaign
    if action.preview:
        return campaign.proposals[action.preview].as_of != campaign.last_played
    if reworked.changes_later_results:
        loaded.actor.require_gm("do that, since it changes what came after")
    return reworked.changes_later_results


def ask(
    loaded: LoadedParty, action: Revision, steps: Sequence[Step], revised: Entry, faces: dict[int, list[int]]
) -> Result:
    campaign = loaded.campaign
    campaign.proposals.pop(action.preview, None)
    id, proposal = campaign.new_id(), Proposal(msgspec.json.encode(action).decode(), campaign.last_played, faces)
    campaign.proposals = dict([*campaign.proposals.items(), (id, proposal)][-_KEPT:])
    preview = Preview(id, tuple(steps), revised.steps, is_afresh=bool(action.preview))
    return Result(party=loaded.party, steps=(), preview=preview)
