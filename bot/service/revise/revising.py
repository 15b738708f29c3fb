"""Undo, Redo and Correct: rewind to an entry, change it, and play again what followed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from bot import limits
from bot.actions.base import GameAction
from bot.actions.healing import Heal
from bot.actions.orders import FollowOrders
from bot.actions.revisions import CORRECTABLE, Correct, Corrected, Redo, Redone, Revision, Undo, Undone
from bot.campaign.document import Ending
from bot.dice import Roll
from bot.errors import Refusal
from bot.rules.play import Step
from bot.rules.sheets import Change
from bot.rules.state import Party
from bot.service.journal import endings
from bot.service.journal.entries import Entry, encode
from bot.service.journal.previous_values import SCENE
from bot.service.journal.results import Effects
from bot.service.load.loading import LoadedParty
from bot.service.revise import differences, previews, replay, restoring, revisable
from bot.service.revise.differences import Reworked
from bot.service.revise.replay import Tape
from bot.service.threads import off_the_loop
from bot.service.views import secrets, subjects
from bot.store import journal as rows
from bot.store.database import Statement
from bot.store.journal import Filter


@dataclass(frozen=True, slots=True)
class _Plan:
    """One change to the script: the sequence of game actions that stand."""

    named: Entry
    """The entry that the revision names."""
    taken: Entry
    """What it takes back, brings back or corrects, which may itself be a correction."""
    played: Entry
    """The game action behind that."""
    instead: GameAction | None
    """What is played in its place."""


async def revise(loaded: LoadedParty, action: Revision, roll: Roll) -> Effects:
    """If any later result would change, this only shows the GM a preview, until they confirm that."""
    plan = await _plan(loaded, action, await revisable.permitted(loaded, action))
    later = await _script_after(loaded, plan.played)
    if isinstance(later, str):
        return await _without_replay(loaded, action, plan, why=later)

    was = later if plan.played.undone_by else [plan.played, *later]
    script = [replace(plan.played, action=plan.instead), *later] if plan.instead else later
    new_dice = Tape(previews.dice_of(loaded.campaign, action), roll)
    gone, last_id = await _gone(loaded, script, plan), loaded.campaign.last_id
    again = await off_the_loop(
        lambda: replay.play_again(replay.rewound(loaded.party, was), script, last_id, new_dice, gone)
    )
    if plan.taken is plan.played and plan.instead and (reason := again.entries[0].dropped):
        raise Refusal(f"At entry {plan.played.seq}, the rules would refuse that. {reason}")

    reworked = await off_the_loop(
        partial(differences.between, loaded.party, again.party, was, again.entries, plan.played.seq)
    )
    steps = _told(_heading(action, plan, loaded.party, again.entries[:1]), reworked)
    if previews.is_needed(loaded, action, reworked):
        return previews.ask(loaded, action, steps, plan.taken, new_dice.faces)
    previews.settle(loaded.campaign, action)
    loaded.campaign.last_id = again.last_id
    rewritten = await off_the_loop(lambda: list(_rewritten(loaded, plan, later, again.entries)))
    return Effects(
        party=again.party,
        steps=steps,
        endings=_taken_back(loaded.party, was) | again.endings,
        revises=plan.taken,
        rewrites=[*await _marks(loaded, action, plan), *rewritten],
    )


async def _plan(loaded: LoadedParty, action: Revision, named: Entry) -> _Plan:
    taken = await revisable.entry_at(loaded, named.undoes) if isinstance(action, Redo) else named
    if isinstance(taken.action, Correct):
        played = await revisable.entry_at(loaded, taken.action.entry)
        if played.undone_by:
            raise Refusal(
                f"That corrected entry {played.seq}, which is undone. Press Redo on entry {played.undone_by}."
            )
        if isinstance(action, Correct):
            return _Plan(named, played, played, _corrected_once_more(action, played))
        others = [each for each in await _corrections_of(loaded, played) if each.seq != taken.seq]
        kept = sorted([*others, taken] if isinstance(action, Redo) else others, key=lambda each: each.seq)
        return _Plan(named, taken, played, _with_corrections(played, kept))
    if isinstance(action, Correct):
        return _Plan(named, taken, taken, _corrected_once_more(action, taken))
    stored = taken.action if isinstance(taken.action, GameAction) else None
    return _Plan(named, taken, taken, stored if isinstance(action, Redo) else None)


def _corrected_once_more(correction: Correct, played: Entry) -> GameAction | None:
    """None for an entry from before actions were kept."""
    if not isinstance(played.action, GameAction):
        return None
    if isinstance(played.action, FollowOrders) and not revisable.is_correctable(played):
        raise Refusal(f"Entry {played.seq} holds no attack, or several. /undo takes it back, and /attack makes one.")
    corrected = correction.applied_to(played.action)
    if corrected == played.action:
        raise Refusal(f"That is what entry {played.seq} says already. Give another amount, target, type or flux.")
    return corrected


def _with_corrections(played: Entry, corrections: Sequence[Entry]) -> GameAction:
    action = (played.first or played).action
    for correction in corrections:
        assert isinstance(correction.action, Correct) and isinstance(action, GameAction)
        action = correction.action.applied_to(action)
    assert isinstance(action, GameAction)
    return action


async def _corrections_of(loaded: LoadedParty, played: Entry) -> list[Entry]:
    """Those that have not been undone themselves."""
    if not (played.first and isinstance(played.action, CORRECTABLE)):
        return []
    answers = loaded.journal.walk(Filter(answers=played.seq), after=played.seq)
    return [each async for each in answers if isinstance(each.action, Correct) and not each.undone_by]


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


async def _gone(loaded: LoadedParty, script: Sequence[Entry], plan: _Plan) -> set[int]:
    """The entries that something in the script answers, and that do not stand."""
    answered = {seq for each in script if each.action and (seq := each.action.follows())}
    sources = await loaded.journal.entries(answered - {each.seq for each in script})
    return {seq for seq, each in sources.items() if each.undone_by or each.dropped or seq == plan.played.seq}


async def _without_replay(loaded: LoadedParty, action: Revision, plan: _Plan, why: str) -> Effects:
    """An entry out of reach can still be undone and redone by its earlier values, if nothing rests on it."""
    if isinstance(action, Correct) or plan.taken is not plan.played:
        raise await restoring.out_of_reach(loaded, plan.played, why)
    if isinstance(action, Undo):
        after, released = await restoring.without(loaded, plan.taken, why), restoring.releasing(loaded, plan.taken)
    else:
        after, released = await restoring.with_again(loaded, plan.taken, plan.named, why), []
    was, now = ([plan.taken], []) if isinstance(action, Undo) else ([], [plan.taken])
    reworked = differences.between(loaded.party, after, was, now, plan.taken.seq)
    return Effects(
        party=after,
        steps=_told(_heading(action, plan, after, ()), reworked),
        endings=endings.between(loaded.party, after, "undone" if isinstance(action, Undo) else None),
        revises=plan.taken,
        rewrites=[*await _marks(loaded, action, plan), *released],
    )


def _told(heading: Step, reworked: Reworked) -> list[Step]:
    return [heading] if reworked == Reworked() else [heading, reworked]


def _heading(action: Revision, plan: _Plan, party: Party, now: Sequence[Entry]) -> Step:
    if not isinstance(action, Correct):
        return Undone(plan.taken.seq) if isinstance(action, Undo) else Redone(plan.taken.seq)
    was, instead = (_in_words(each, party) for each in (plan.played.action, plan.instead))
    changes = tuple(Change(field, was[field], instead[field]) for field in instead if was[field] != instead[field])
    steps = (step for entry in (plan.played, *now) for step in entry.steps)
    return Corrected(plan.played.seq, changes, secret=not all(map(secrets.shows_its_roll, steps)))


def _in_words(action: object, party: Party) -> dict[str, str]:
    assert isinstance(action, CORRECTABLE)
    targets, is_healing = (party.creature(id) for id in action.targets), isinstance(action, Heal)
    words = {
        "amount": action.amount
        or getattr(action, "corrected_amount", "")
        or ("full" if is_healing else "the saved dice"),
        "target": ", ".join(target.name if target else "someone who is gone" for target in targets) or "as ordered",
    }
    typed = {field: getattr(action, field) for field in ("type", "flux") if hasattr(action, field)}
    return words | {field: value.label if value else "none" for field, value in typed.items()}


def _taken_back(party: Party, entries: Sequence[Entry]) -> dict[int, Ending]:
    """All that was open at some time in these entries. What still ends in the new history overrides this."""
    characters = [*(each for entry in entries for each in entry.before.characters), *party.characters]
    attacks = [*(each for entry in entries for each in entry.before.pending), *party.pending]
    of_characters = {id: Ending(each.name, "undone") for each in characters for id in endings.open_ids(each)}
    return of_characters | {attack.id: Ending("", "undone") for attack in attacks}


async def _marks(loaded: LoadedParty, action: Revision, plan: _Plan) -> list[Statement]:
    """Which entries now stand, and the receipts that must say so."""
    party, seq, taken = loaded.stored.id, loaded.campaign.last_entry + 1, plan.taken
    marks = list(subjects.redrawing(party, [plan.named, taken, plan.played]))
    if isinstance(action, Correct):
        return marks
    stands = isinstance(action, Redo)
    marks.append(rows.marking_undone(party, taken.seq, None if stands else seq, standing=stands))
    if stands:
        marks.append(rows.marking_undone(party, plan.named.seq, seq, standing=False))
    # A correction is there to be undone only while its entry is.
    corrections = await _corrections_of(loaded, taken)
    return marks + [rows.marking_undone(party, each.seq, None, standing=stands) for each in corrections]


def _rewritten(loaded: LoadedParty, plan: _Plan, later: Sequence[Entry], now: Sequence[Entry]) -> Iterator[Statement]:
    party, seq = loaded.stored.id, loaded.campaign.last_entry + 1
    was, reads_differently = {entry.seq: entry for entry in (plan.played, *later)}, []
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
        yield rows.replaying(party, entry.seq, text, dropped=bool(entry.dropped), public=public, about=about)
    if reads_differently:
        yield from subjects.redrawing(party, reads_differently)
