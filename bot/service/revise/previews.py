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
from bot.service.views import secrets

_KEPT = 5
_SECONDS_OF_A_DOUBLE_TAP = 2
_REVISION = msgspec.json.Decoder(Undo | Redo | Correct)


def confirmation(loaded: LoadedParty, id: int) -> Revision:
    """The revision that the preview with this id showed, marked as confirmed."""
    proposal = loaded.campaign.proposals.get(id)
    if proposal is None:
        raise Stale("That preview was confirmed already, or a newer one has replaced it. Nothing changed now.")
    action: Revision = _REVISION.decode(proposal.action)
    return msgspec.structs.replace(action, preview=id)


def withdraw(loaded: LoadedParty, id: int) -> bool:
    """Forgets a preview, and returns whether it was still waiting. A player may withdraw only their own."""
    proposal = loaded.campaign.proposals.pop(id, None)
    if proposal is None:
        return False
    if proposal.by != loaded.actor.member:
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
    is_grave: bool,
) -> Result | None:
    """Returns a result that only previews the revision, or None if the revision may go ahead.

    One that has been confirmed is previewed afresh if anything was played since its preview.
    """
    campaign = loaded.campaign
    is_a_double_tap = not action.preview and _is_a_double_tap(loaded, plan)
    confirmed = campaign.proposals.pop(action.preview, None)
    is_still_current = confirmed is not None and confirmed.as_of == campaign.last_played
    if is_still_current:
        return None
    is_afresh = confirmed is not None
    needs_asking = is_afresh or is_grave or is_a_double_tap
    if not needs_asking:
        return None

    as_seen = tuple if loaded.actor.is_gm else secrets.public_steps
    preview = Preview(
        id=_propose(campaign, action, draws, loaded.actor.member),
        steps=as_seen(steps),
        revised_steps=as_seen(plan.revised.steps),
        is_afresh=is_afresh,
        is_a_double_tap=is_a_double_tap,
    )
    return Result(party=loaded.party, steps=(), preview=preview)


def _propose(campaign: Campaign, action: Revision, draws: dict[int, Draws], by: int | None) -> int:
    """Keeps a revision until it is confirmed, and returns the id of its preview. Only the latest few are kept."""
    id = campaign.new_id()
    proposal = Proposal(msgspec.json.encode(action).decode(), campaign.last_played, draws, by)
    oldest_first = [*campaign.proposals.items(), (id, proposal)]
    campaign.proposals = dict(oldest_first[-_KEPT:])
    return id


def _is_a_double_tap(loaded: LoadedParty, plan: Plan) -> bool:
    """Whether this Undo or Redo has just appeared under the finger whose press made its receipt."""
    made = plan.undo or plan.revised
    was_confirmed = isinstance(made.action, Revision) and made.action.preview
    took_one_press = made.by_button and not was_confirmed
    was_just_now = loaded.request.now - made.at <= _SECONDS_OF_A_DOUBLE_TAP
    is_the_same_finger = loaded.request.by_button and made.by == loaded.actor.member
    return took_one_press and was_just_now and is_the_same_finger
