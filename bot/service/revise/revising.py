"""Carrying out a revision: play the script again as planned, ask the GM if need be, and rewrite the journal."""

import dataclasses
from collections.abc import Sequence

from msgspec.structs import replace

from bot.actions.revisions import Correct, Redone, Revision, Undo, Undone
from bot.campaign.document import Ending
from bot.dice.expression import Roll
from bot.errors import Refusal
from bot.rules.play import Step
from bot.service.journal import results
from bot.service.journal.entries import Entry, Opened, Replayable
from bot.service.journal.results import Result
from bot.service.load.loading import LoadedParty
from bot.service.revise import consequences, corrections, plans, previews, reach, replay, restoring, rewriting
from bot.service.revise.plans import Plan
from bot.service.revise.replay import History, OutOfReach
from bot.service.threads import in_thread
from bot.service.views import differences
from bot.service.views.differences import Reworked


async def revise(loaded: LoadedParty, action: Revision, roll: Roll) -> tuple[Revision, Result]:
    """Returns the revision as it is to be kept, and its result. That may be only a preview, until a GM confirms it."""
    plan = await plans.plan_for(loaded, action)
    try:
        return await _with_replay(loaded, action, plan, roll)
    except OutOfReach as why:
        return action, await _without_replay(loaded, action, plan, str(why))


async def _with_replay(loaded: LoadedParty, action: Revision, plan: Plan, roll: Roll) -> tuple[Revision, Result]:
    campaign, entry, takes_back = loaded.campaign, plan.game_entry, plan.takes_back
    stored = await reach.script_from(loaded, entry)
    was = await in_thread(reach.rewound, loaded.party, stored)
    if isinstance(action, Correct):
        action = corrections.checked(action, was)
        plan = dataclasses.replace(plan, corrections=[action])
    replacement = plan.replacement
    script = [replace(entry, action=replacement, replayable=Replayable.ALWAYS)] if replacement else []
    script += [each for each in was.entries if each.seq != entry.seq]
    new = previews.draws_of(campaign, action, roll)
    now = await in_thread(replay.play_again, was, script, new, await _gone(loaded, script, plan))
    if entry.undone_by:
        reach.require_the_same_result(entry, now.entries[0])
    if plan.revised is entry and replacement and (reason := now.entries[0].dropped):
        raise Refusal(f"At entry {entry.seq}, the rules would refuse that. {reason}")
    campaign.last_id = new.last_id

    reworked = await in_thread(consequences.of_a_revision, was, now, plan)
    heading, is_surprising = _heading(action, plan), reworked.needs_a_preview
    if isinstance(action, Correct):
        corrections.refuse_a_former_name(action, was, reworked.learned)
        heading = corrections.heading(action, was, now)
        is_surprising |= corrections.moves_half(action, heading)
        plan = dataclasses.replace(plan, revised=corrections.with_only_what_changed(action, was, now))
    steps = _told(heading, reworked)
    if preview := previews.ask(loaded, action, plan, steps, new.by_entry, is_surprising=is_surprising):
        return action, preview
    played_again = [*now.entries, now.removed] if now.removed else now.entries
    return action, Result(
        party=now.states[-1],
        steps=steps,
        endings=_taken_back(was) | now.endings,
        # Whatever was open before the revision that this one takes back has its card already.
        opened=Opened.between(loaded.party, now.states[-1]).among(now.new_ids) if takes_back else None,
        revises=plan.revised,
        rewrites=await rewriting.of_a_revision(loaded, action, plan, stored, played_again),
    )


async def _without_replay(loaded: LoadedParty, action: Revision, plan: Plan, why: str) -> Result:
    """Undoes or redoes an entry that is out of reach by its earlier values, if nothing rests on it."""
    entry = plan.revised
    if isinstance(action, Correct) or entry is not plan.game_entry:
        raise await restoring.out_of_reach(loaded, plan.game_entry, why)
    after = await (restoring.redo(loaded, entry, plan.undo, why) if plan.undo else restoring.undo(loaded, entry, why))
    steps = _told(_heading(action, plan), await in_thread(differences.between, loaded.party, after))
    if preview := previews.ask(loaded, action, plan, steps, {}, is_surprising=False):
        return preview
    if not plan.undo:
        await restoring.release_members(loaded, entry)
    return Result(
        party=after,
        steps=steps,
        endings=results.endings_between(loaded.party, after, None if plan.undo else "undone"),
        revises=entry,
        rewrites=await rewriting.of_a_revision(loaded, action, plan),
    )


async def _gone(loaded: LoadedParty, script: Sequence[Entry], plan: Plan) -> set[int]:
    """The entries that something in the script answers, and that do not stand."""
    answered = {seq for each in script if each.action and (seq := each.action.follows())}
    sources = await loaded.journal.entries(answered - {each.seq for each in script})
    return {seq for seq, each in sources.items() if each.undone_by or each.dropped or seq == plan.game_entry.seq}


def _heading(action: Revision, plan: Plan) -> Step:
    return Undone(plan.revised.seq) if isinstance(action, Undo) else Redone(plan.revised.seq)


def _told(heading: Step, reworked: Reworked) -> list[Step]:
    return [heading] if reworked == Reworked() else [heading, reworked]


def _taken_back(was: History) -> dict[int, Ending]:
    """An ending for all that was ever open in a history. What still ends in the new one overrides this."""
    characters = [each for state in was.states for each in state.characters]
    of_characters = {id: Ending(each.name, "undone") for each in characters for id in results.open_ids(each)}
    return of_characters | {attack.id: Ending("", "undone") for state in was.states for attack in state.pending}
