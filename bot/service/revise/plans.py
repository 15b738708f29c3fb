"""What each kind of revision changes in the script, which is the sequence of game actions that stand."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.actions.base import Action, GameAction
from bot.actions.revisions import Correct, Correctable, Redo, Revision, Undo
from bot.errors import Refusal, slash
from bot.service.journal.entries import Entry
from bot.service.load.loading import LoadedParty
from bot.service.revise import revisable
from bot.store.journal import Filter


@dataclass(frozen=True, slots=True)
class Plan:
    """What one revision does to the script: which entry it starts from, and what is played in that entry's place."""

    revised: Entry
    """What is taken back, brought back or corrected. It may itself be a correction."""
    game_entry: Entry
    """The game action behind that, from which the script is played again."""
    action: Action | None
    """What is played in that action's place, if anything."""
    corrections: Sequence[Correct] = ()
    """The corrections that are made to `action`, oldest first."""
    undo: Entry | None = None
    """The undo that a Redo takes back."""

    @property
    def takes_back(self) -> Entry | None:
        """The earlier revision that this one reverses, if it does."""
        if self.undo:
            return self.undo
        undoes_a_correction = self.revised.seq != self.game_entry.seq
        return self.revised if undoes_a_correction else None

    @property
    def replacement(self) -> GameAction | None:
        """The action with its corrections made, or None if nothing is played in the entry's place."""
        if not isinstance(self.action, GameAction):
            return None
        action = self.action
        for correction in self.corrections:
            assert isinstance(action, Correctable)
            action = action.corrected(correction)
        return action


async def plan_for(loaded: LoadedParty, action: Revision) -> Plan:
    """The plan for a revision. It refuses one that the asker may not make."""
    entry = await revisable.permitted_entry(loaded, action)
    match action:
        case Undo():
            return await _plan_undo(loaded, entry)
        case Redo():
            return await _plan_redo(loaded, entry)
    assert isinstance(action, Correct)
    return await _plan_correction(loaded, entry, action)


async def corrections_of(loaded: LoadedParty, entry: Entry) -> list[Entry]:
    """An entry's corrections that have not been undone themselves, oldest first."""
    answers = loaded.journal.walk(Filter(answers=entry.seq), after=entry.seq)
    return [answer async for answer in answers if isinstance(answer.action, Correct) and not answer.undone_by]


async def _plan_undo(loaded: LoadedParty, entry: Entry) -> Plan:
    """Leaves a game action out. To undo a correction, it plays the action as first typed, with its other ones."""
    game_entry = await _game_entry_behind(loaded, entry)
    if game_entry is entry:
        return Plan(revised=entry, game_entry=entry, action=None)
    others = [other for other in await corrections_of(loaded, game_entry) if other.seq != entry.seq]
    return Plan(revised=entry, game_entry=game_entry, action=_first_action(game_entry), corrections=_actions(others))


async def _plan_redo(loaded: LoadedParty, undo: Entry) -> Plan:
    """Puts a game action back, or puts a correction back in its place among the others."""
    entry = await revisable.entry_at(loaded, undo.undoes)
    game_entry = await _game_entry_behind(loaded, entry)
    if game_entry is entry:
        if entry.action and not loaded.actor.is_gm:
            entry.action.permit(loaded.actor)
        return Plan(revised=entry, game_entry=entry, action=entry.action, undo=undo)
    others = await corrections_of(loaded, game_entry)
    corrections = sorted([*others, entry], key=lambda correction: correction.seq)
    return Plan(
        revised=entry,
        game_entry=game_entry,
        action=_first_action(game_entry),
        corrections=_actions(corrections),
        undo=undo,
    )


async def _plan_correction(loaded: LoadedParty, named: Entry, correct: Correct) -> Plan:
    entry = await _game_entry_behind(loaded, named)
    if entry.action and not revisable.is_correctable(entry):
        raise Refusal(
            f"Entry {entry.seq} is no hit, fall, attack or healing. {slash('undo')} takes back anything else. "
            "A pending attack is corrected where it was rolled."
        )
    return Plan(revised=entry, game_entry=entry, action=entry.action, corrections=[correct])


async def _game_entry_behind(loaded: LoadedParty, entry: Entry) -> Entry:
    """The entry that a correction corrects, and for any other the entry itself."""
    if not isinstance(entry.action, Correct):
        return entry
    corrected = await revisable.entry_at(loaded, entry.action.entry)
    if undo := corrected.undone_by:
        raise Refusal(f"That corrected entry {corrected.seq}, which is undone. Press Redo on entry {undo}.")
    return corrected


def _first_action(entry: Entry) -> Action | None:
    """An entry's action as it was before any correction."""
    return entry.as_first_written.action


def _actions(corrections: Sequence[Entry]) -> list[Correct]:
    return [entry.action for entry in corrections if isinstance(entry.action, Correct)]
