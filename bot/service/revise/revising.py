"""Carrying out a revision: play the script again as planned, ask the GM if need be, and rewrite the journal."""

from collections.abc import Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from bot import limits
from bot.actions.base import Action, GameAction
from bot.actions.revisions import Correct, Correctable, Corrected, Redo, Redone, Revision, Undo, Undone
from bot.campaign.document import Ending
from bot.dice import Roll
from bot.errors import Refusal
from bot.rules.play import Step
from bot.rules.sheets import Change
from bot.rules.state import Party
from bot.rules.terms import Term
from bot.service.journal import results
from bot.service.journal.encoding import encode
from bot.service.journal.entries import Entry
from bot.service.journal.previous_values import SCENE
from bot.service.journal.results import Result
from bot.service.load.loading import LoadedParty
from bot.service.revise import differences, plans, previews, replay, restoring
from bot.service.revise.differences import Reworked
from bot.service.revise.plans import Plan
from bot.service.revise.replay import Tape
from bot.service.threads import in_thread
from bot.service.views import secrets
from bot.service.views.subjects import Receipt
from bot.store import journal as rows
from bot.store import live_messages
from bot.store.database import Statement
from bot.store.journal import Filter


async def revise(loaded: LoadedParty, action: Revision, roll: Roll) -> Result:
    """Returns a revision's result. If any later result would change, that is only a preview, until a GM confirms."""
    plan = await plans.plan_for(loaded, action)
    later = await _script_after(loaded, plan.game_entry)
    if isinstance(later, str):
        return await _without_replay(loaded, action, plan, why=later)

    was = later if plan.game_entry.undone_by else [plan.game_entry, *later]
    script = [replace(plan.game_entry, action=plan.replacement), *later] if plan.replacement else later
    new_dice = Tape(loaded.campaign.proposals[action.preview].faces if action.preview else {}, roll)
    gone, last_id = await _gone(loaded, script, plan), loaded.campaign.last_id
    again = await in_thread(
        lambda: replay.play_again(replay.rewound(loaded.party, was), script, last_id, new_dice, gone)
    )
    if plan.revised is plan.game_entry and plan.replacement and (reason := again.entries[0].dropped):
        raise Refusal(f"At entry {plan.game_entry.seq}, the rules would refuse that. {reason}")

    reworked = await in_thread(
        partial(differences.between, loaded.party, again.party, was, again.entries, plan.game_entry.seq)
    )
    steps = _told(_heading(action, plan, loaded.party, again.entries[:1]), reworked)
    if previews.is_needed(loaded, action, reworked):
        return previews.ask(loaded, action, steps, plan.revised, new_dice.faces)
    loaded.campaign.proposals.pop(action.preview, None)
    loaded.campaign.last_id = again.last_id
    rewritten = await in_thread(lambda: list(_rewritten(loaded, plan, later, again.entries)))
    return Result(
        party=again.party,
        steps=steps,
        endings=_taken_back(loaded.party, was) | again.endings,
        revises=plan.revised,
        rewrites=[*await _marks(loaded, action, plan), *rewritten],
    )


async def _script_after(loaded: LoadedParty, entry: Entry) -> list[Entry] | str:
    """The later game actions, dropped ones included, or else why they cannot be played again."""
    most = limits.ENTRIES_CORRECTED
    found = await loaded.journal.read(Filter(in_script=True), after=entry.seq, limit=2 * most, newest=False)
    later = [each for each in found if not isinstance(each.action, Correct)]
    for each in (entry, *later):
        if not isinstance(each.action, GameAction):
            return f"entry {each.seq} is from before I kept actions"
        if each.action.is_import:
            return f"entry {each.seq} is an import"
    if len(later) > most or len(found) == 2 * most:
        return f"it is more than {most} entries back"
    return later


async def _gone(loaded: LoadedParty, script: Sequence[Entry], plan: Plan) -> set[int]:
    """The entries that something in the script answers, and that do not stand."""
    answered = {seq for each in script if each.action and (seq := each.action.follows())}
    sources = await loaded.journal.entries(answered - {each.seq for each in script})
    return {seq for seq, each in sources.items() if each.undone_by or each.dropped or seq == plan.game_entry.seq}


async def _without_replay(loaded: LoadedParty, action: Revision, plan: Plan, why: str) -> Result:
    """Undoes or redoes an entry that is out of reach by its earlier values, if nothing rests on it."""
    if isinstance(action, Correct) or plan.revised is not plan.game_entry:
        raise await restoring.out_of_reach(loaded, plan.game_entry, why)
    if isinstance(action, Undo):
        after, released = (
            await restoring.undo(loaded, plan.revised, why),
            restoring.release_members(loaded, plan.revised),
        )
    else:
        after, released = await restoring.redo(loaded, plan.revised, plan.undo or plan.revised, why), []
    was, now = ([plan.revised], []) if isinstance(action, Undo) else ([], [plan.revised])
    reworked = differences.between(loaded.party, after, was, now, plan.revised.seq)
    return Result(
        party=after,
        steps=_told(_heading(action, plan, after, ()), reworked),
        endings=results.endings_between(loaded.party, after, "undone" if isinstance(action, Undo) else None),
        revises=plan.revised,
        rewrites=[*await _marks(loaded, action, plan), *released],
    )


def _told(heading: Step, reworked: Reworked) -> list[Step]:
    return [heading] if reworked == Reworked() else [heading, reworked]


def _heading(action: Revision, plan: Plan, party: Party, now: Sequence[Entry]) -> Step:
    if not isinstance(action, Correct):
        return Undone(plan.revised.seq) if isinstance(action, Undo) else Redone(plan.revised.seq)
    was, instead = _in_words(plan.game_entry.action, party), _in_words(plan.replacement, party)
    changes = tuple(Change(field, was[field], instead[field]) for field in instead if was[field] != instead[field])
    steps = (step for entry in (plan.game_entry, *now) for step in entry.steps)
    return Corrected(plan.game_entry.seq, changes, secret=not all(map(secrets.shows_its_roll, steps)))


def _in_words(action: Action | None, party: Party) -> dict[str, str]:
    def words(value: str | tuple[int, ...] | None) -> str:
        if isinstance(value, tuple):
            return ", ".join(each.name if each else "someone who is gone" for each in map(party.creature, value))
        return value.label if isinstance(value, Term) else value or "none"

    assert isinstance(action, Correctable)
    return {option: words(value) for option, value in action.values().items()}


def _taken_back(party: Party, entries: Sequence[Entry]) -> dict[int, Ending]:
    """All that was open at some time in these entries. What still ends in the new history overrides this."""
    characters = [*(each for entry in entries for each in entry.before.characters), *party.characters]
    attacks = [*(each for entry in entries for each in entry.before.pending), *party.pending]
    of_characters = {id: Ending(each.name, "undone") for each in characters for id in results.open_ids(each)}
    return of_characters | {attack.id: Ending("", "undone") for attack in attacks}


async def _marks(loaded: LoadedParty, action: Revision, plan: Plan) -> list[Statement]:
    """Which entries now stand, and the receipts that must say so."""
    party, seq, taken = loaded.stored.id, loaded.campaign.last_entry + 1, plan.revised
    receipts = list(_redraw_receipts(party, [plan.undo or taken, taken, plan.game_entry]))
    if isinstance(action, Correct):
        return receipts
    stands = isinstance(action, Redo)
    marks = [rows.set_undone(party, taken.seq, None if stands else seq, standing=stands)]
    if plan.undo:
        marks.append(rows.set_undone(party, plan.undo.seq, seq, standing=False))
    # A correction is there to be undone only while its entry is.
    corrections = await plans.corrections_of(loaded, taken)
    return marks + [rows.set_undone(party, each.seq, None, standing=stands) for each in corrections] + receipts


def _rewritten(loaded: LoadedParty, plan: Plan, later: Sequence[Entry], now: Sequence[Entry]) -> Iterator[Statement]:
    party, seq = loaded.stored.id, loaded.campaign.last_entry + 1
    was, reads_differently = {entry.seq: entry for entry in (plan.game_entry, *later)}, []
    for entry in now:
        if entry == (old := was[entry.seq]):
            continue
        if (entry.steps, entry.dropped, entry.opened, entry.action) != (old.steps, old.dropped, old.opened, old.action):
            entry = replace(entry, revised_by=seq)
            reads_differently.append(entry)
        stored = replace(
            entry, size=0, first=None, undone_by=None, message=None, answered=False, answered_for=frozenset()
        )
        about = {id for id in entry.changed if id > SCENE} | set(entry.action.about() if entry.action else ())
        public = secrets.publicity(stored)
        text = encode(stored)
        yield rows.set_replayed(party, entry.seq, text, dropped=bool(entry.dropped), public=public, about=about)
    if reads_differently:
        yield from _redraw_receipts(party, reads_differently)


def _redraw_receipts(party: int, entries: Sequence[Entry]) -> Iterator[Statement]:
    """Brings back into play the receipts of revised entries, and every message that has closed since them."""
    yield live_messages.reopen(party, since=min(entry.seq for entry in entries))
    for entry in entries:
        yield live_messages.adopt_receipt(party, entry.seq, entry.channel, str(Receipt(entry.seq)))
