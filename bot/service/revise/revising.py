"""Carrying out a revision: play the script again as planned, ask the GM if need be, and rewrite the journal."""

import dataclasses
from collections.abc import Sequence

from msgspec.structs import replace

from bot.actions.revisions import Correct, Redone, Revision, Undo, Undone
from bot.campaign.document import Ending
from bot.dice.expression import Roll
from bot.errors import Refusal
from bot.rules.play import Step
from bot.rules.state import Party
from bot.service.journal import results
from bot.service.journal.entries import Entry, Opened, Replayable
from bot.service.journal.results import Result
from bot.service.load.loading import LoadedParty
from bot.service.revise import consequences, corrections, plans, previews, reach, replay, restoring, rewriting
from bot.service.revise.history import History
from bot.service.revise.plans import Plan
from bot.service.revise.replay import NewDraws, OutOfReach, Replay
from bot.service.threads import in_thread
from bot.service.views import differences
from bot.service.views.reworked import Reworked


async def revise(loaded: LoadedParty, action: Revision, roll: Roll) -> tuple[Revision, Result]:
    """Returns the revision as it is to be kept, and its result. That may be only a preview, until a GM confirms it."""
    plan = await plans.plan_for(loaded, action)
    try:
        return await _with_replay(loaded, action, plan, roll)
    except OutOfReach as why:
        return action, await _without_replay(loaded, action, plan, str(why))


async def _with_replay(loaded: LoadedParty, action: Revision, plan: Plan, roll: Roll) -> tuple[Revision, Result]:
    """Rewinds to the revised entry, plays from there as planned, and tells what that changes."""
    stored = await reach.script_from(loaded, plan.game_entry)
    original = await in_thread(reach.rewound, loaded.party, stored)
    if isinstance(action, Correct):
        action = corrections.checked(action, original)
        plan = dataclasses.replace(plan, corrections=[action])

    new_draws = previews.draws_of(loaded.campaign, action, roll)
    replayed = await _play_as_planned(loaded, plan, original, new_draws)
    loaded.campaign.last_id = new_draws.last_id

    reworked = await in_thread(consequences.of_a_revision, original, replayed, plan)
    heading: Step
    if isinstance(action, Correct):
        corrections.refuse_if_nothing_changes(original, replayed)
        corrections.refuse_a_former_name(action, original, reworked.learned)
        heading = corrections.heading(action, original, replayed)
        is_surprising = reworked.changes_later_play or corrections.moves_half(action, heading)
        plan = dataclasses.replace(plan, revised=corrections.with_only_what_changed(action, original, replayed))
    else:
        heading = _heading(action, plan)
        is_surprising = reworked.changes_later_play
    steps = _steps(heading, reworked)
    if is_surprising:
        loaded.actor.require_gm("do that, since it changes what came after")
    is_grave = is_surprising or reworked.changes_a_status
    if preview := previews.ask(loaded, action, plan, steps, new_draws.by_entry, is_grave=is_grave):
        return action, preview

    played_again = list(replayed.entries)
    if replayed.removed:
        played_again.append(replayed.removed)
    return action, Result(
        party=replayed.states[-1],
        steps=steps,
        endings=_all_as_undone(original) | replayed.endings,
        opened=_needing_new_cards(loaded.party, plan, replayed),
        revises=plan.revised,
        rewrites=await rewriting.of_a_revision(loaded, action, plan, stored, played_again),
    )


async def _play_as_planned(loaded: LoadedParty, plan: Plan, original: History, new_draws: NewDraws) -> Replay:
    """Plays the history again, with the revised entry replaced or left out. It raises if that entry can't be played."""
    entry = plan.game_entry
    replacement = plan.replacement
    script = [later for later in original.entries if later.seq != entry.seq]
    if replacement:
        script.insert(0, replace(entry, action=replacement, replayable=Replayable.ALWAYS))
    gone = await _answered_but_gone(loaded, script, plan)
    replayed = await in_thread(replay.play_again, original, script, new_draws, gone)

    if entry.undone_by:
        reach.require_the_same_result(entry, replayed.entries[0])
    if replacement and plan.revised is entry:
        reason = replayed.entries[0].dropped
        if reason:
            raise Refusal(f"At entry {entry.seq}, the rules would refuse that. {reason}")
    return replayed


async def _without_replay(loaded: LoadedParty, action: Revision, plan: Plan, why: str) -> Result:
    """Undoes or redoes an entry that is out of reach by its earlier values, if nothing rests on it."""
    entry = plan.revised
    if isinstance(action, Correct) or entry is not plan.game_entry:
        raise await restoring.out_of_reach(loaded, plan.game_entry, why)
    if plan.undo:
        after = await restoring.redo(loaded, entry, plan.undo, why)
    else:
        after = await restoring.undo(loaded, entry, why)
    reworked = await in_thread(differences.between, loaded.party, after)
    steps = _steps(_heading(action, plan), reworked)
    if preview := previews.ask(loaded, action, plan, steps, {}, is_grave=reworked.changes_a_status):
        return preview
    if not plan.undo:
        await restoring.release_members(loaded, entry)
    return Result(
        party=after,
        steps=steps,
        endings=results.endings_between(loaded.party, after, because=None if plan.undo else "undone"),
        revises=entry,
        rewrites=await rewriting.of_a_revision(loaded, action, plan),
    )


async def _answered_but_gone(loaded: LoadedParty, script: Sequence[Entry], plan: Plan) -> set[int]:
    """The numbers of the entries that something in the script answers, and that will not stand."""
    followed = (entry.action.answered_entry() for entry in script if entry.action)
    answered = {seq for seq in followed if seq}
    outside_the_script = await loaded.journal.entries(answered - {entry.seq for entry in script})
    return {seq for seq, entry in outside_the_script.items() if not entry.counts or seq == plan.game_entry.seq}


def _heading(action: Revision, plan: Plan) -> Step:
    """The first step of an undo or a redo."""
    return Undone(plan.revised.seq) if isinstance(action, Undo) else Redone(plan.revised.seq)


def _steps(heading: Step, reworked: Reworked) -> list[Step]:
    """What a revision tells: its heading, and then what it has changed, if anything."""
    return [heading] if reworked == Reworked() else [heading, reworked]


def _needing_new_cards(present: Party, plan: Plan, replayed: Replay) -> Opened | None:
    """What a revision opens that has no card yet. None stands for all that it opens."""
    if not plan.takes_back:
        return None
    # Whatever was open before the revision that this one takes back has its card already.
    return Opened.between(present, replayed.states[-1]).among(replayed.new_ids)


def _all_as_undone(history: History) -> dict[int, Ending]:
    """The ending “undone” for all that was ever open in a history. What still ends in the new one overrides this."""
    characters = (character for state in history.states for character in state.characters)
    return {id: Ending(character.name, "undone") for character in characters for id in results.open_ids(character)}
