"""How far back a revision can play entries again, and the history that it starts from."""

import dataclasses
from collections.abc import Sequence

from msgspec.structs import replace

from bot import limits
from bot.actions.base import GameAction
from bot.actions.revisions import Correct
from bot.rules.play import Step
from bot.rules.state import Party
from bot.service.journal.entries import Entry, Replayable
from bot.service.load.loading import LoadedParty
from bot.service.revise import replay
from bot.service.revise.history import History
from bot.service.revise.replay import TOO_LARGE, NewDraws, OutOfReach
from bot.store.journal import Filter


async def script_from(loaded: LoadedParty, first: Entry) -> list[Entry]:
    """An entry and the game actions that stand after it, dropped ones included. It raises if they are out of reach."""
    script: list[Entry] = []
    size = 0
    async for entry in loaded.journal.walk(Filter(in_script=True, also_seq=first.seq), after=first.seq - 1):
        if isinstance(entry.action, Correct):
            continue
        if entry.replayable is Replayable.NEVER or not isinstance(entry.action, GameAction):
            raise OutOfReach(f"entry {entry.seq} is from before an upgrade, and an upgrade never changes an old result")
        if entry.is_import:
            raise OutOfReach(f"entry {entry.seq} is an import" if script else "it is an import")
        if len(script) > limits.ENTRIES_CORRECTED:
            raise OutOfReach(f"it is more than {limits.ENTRIES_CORRECTED} entries back")
        size += entry.size
        if size > limits.BYTES_CORRECTED:
            raise OutOfReach(TOO_LARGE)
        script.append(entry)
    return script


def rewound(party: Party, script: Sequence[Entry]) -> History:
    """The history that a script stands for. It raises if today's rules would not have given that history."""
    history = History.rewound(party, [entry for entry in script if not entry.undone_by])
    if all(entry.replayable is Replayable.ALWAYS for entry in history.entries):
        return history
    return _under_todays_rules(history)


def require_the_same_result(first: Entry, again: Entry) -> None:
    """Raises if an entry that was played under other rules has come out differently."""
    if first.replayable is Replayable.ALWAYS:
        return
    if again.dropped or _without_asides(again.steps) != _without_asides(first.steps):
        raise _rules_have_changed(first)


def _under_todays_rules(history: History) -> History:
    """The same history, as today's rules tell it. It raises unless, untouched, all of it comes out as it did."""
    standing = [entry for entry in history.entries if not entry.dropped]
    no_real_dice = NewDraws(roll=lambda _: 1, last_id=0)
    again = replay.play_once(history.states[0], standing, no_real_dice, gone=set())
    retold = {entry.seq: (entry, after) for entry, _, after in again}
    entries = []
    for entry, _, after in history:
        if not entry.dropped:
            played_again, after_again = retold[entry.seq]
            require_the_same_result(entry, played_again)
            needed_new_draws = bool(no_real_dice.by_entry.get(entry.seq))
            if _without_counts_of_attacks(after_again) != _without_counts_of_attacks(after) or needed_new_draws:
                raise _rules_have_changed(entry)
            entry = replace(played_again, replayable=Replayable.ALWAYS)
        entries.append(entry)
    return History(entries, history.states)


def _without_counts_of_attacks(party: Party) -> Party:
    """The party without the counts that only decide whom a GM sees marked. They are no part of a result."""
    characters = tuple(
        dataclasses.replace(each, hand=dataclasses.replace(each.hand, free_attacks=0, paid_attacks=0))
        for each in party.characters
    )
    return dataclasses.replace(party, characters=characters)


def _without_asides(steps: Sequence[Step]) -> list[Step]:
    return [step for step in steps if not step.is_an_aside]


def _rules_have_changed(entry: Entry) -> OutOfReach:
    return OutOfReach(f"an upgrade has changed the rules, and entry {entry.seq} would not come out as it did")
