"""What a GM sees before a revision does more than it says. They confirm exactly that."""

from collections.abc import Sequence

import msgspec

from bot.actions.revisions import Correct, Redo, Revision, Undo
from bot.campaign.document import Campaign, Proposal
from bot.dice.expression import Roll
from bot.errors import Stale
from bot.rules.play import Step
from bot.service.journal.results import Preview, Result
from bot.service.load.loading import LoadedParty
from bot.service.revise.plans import Plan
from bot.service.revise.replay import Draws, NewDraws

_KEPT = 5
_SECONDS_OF_A_DOUBLE_TAP = 2
_REVISION = msgspec.json.Decoder(Undo | Redo | Correct)


def confirmation(loaded: LoadedParty, id: int) -> Revision:
    if (proposal := loaded.campaign.proposals.get(id)) is None:
        raise Stale("That preview was confirmed already, or a newer one has replaced it. Nothing changed now.")
    action: Revision = _REVISION.decode(proposal.action)
    return msgspec.structs.replace(action, preview=id)


def withdraw(loaded: LoadedParty, id: int) -> bool:
    """Forgets a preview, and returns whether it was still waiting. A player gets one only for their own Redo."""
    if (proposal := loaded.campaign.proposals.pop(id, None)) is None:
        return False
    if not isinstance(_REVISION.decode(proposal.action), Redo):
        loaded.actor.require_gm("cancel that")
    return True


def draws_of(campaign: Campaign, action: Revision, roll: Roll) -> NewDraws:
    """Where a revision gets its new dice and ids: first from its preview, so that none is rolled twice."""
    shown = campaign.proposals[action.preview].draws if action.preview else {}
    return NewDraws(roll, campaign.last_id, shown)


def ask(
    loaded: LoadedParty,
    action: Revision,
    plan: Plan,
    steps: Sequence[Step],
    draws: dict[int, Draws],
    *,
    is_surprising: bool,
) -> Result | None:
    """Returns the preview, or None if the revision may go ahead."""
    campaign, is_a_double_tap = loaded.campaign, _is_a_double_tap(loaded, plan) and not action.preview
    if is_surprising:
        loaded.actor.require_gm("do that, since it changes what came after")
    confirmed = campaign.proposals.pop(action.preview, None)
    if confirmed.as_of == campaign.last_played if confirmed else not (is_surprising or is_a_double_tap):
        return None
    id, proposal = campaign.new_id(), Proposal(msgspec.json.encode(action).decode(), campaign.last_played, draws)
    campaign.proposals = dict([*campaign.proposals.items(), (id, proposal)][-_KEPT:])
    seen = tuple(steps) if loaded.actor.is_gm else tuple(filter(None, (step.for_players() for step in steps)))
    preview = Preview(id, seen, plan.revised.steps, bool(confirmed), is_a_double_tap)
    return Result(party=loaded.party, steps=(), preview=preview)


def _is_a_double_tap(loaded: LoadedParty, plan: Plan) -> bool:
    """Whether this is a Redo that has just appeared under the finger that pressed Undo."""
    undo = plan.undo
    if not (undo and isinstance(undo.action, Undo) and undo.action.by_button and not undo.action.preview):
        return False
    return undo.by == loaded.actor.member and loaded.request.now - undo.at <= _SECONDS_OF_A_DOUBLE_TAP
