"""What only a correction needs: checking it against the party of that time, and saying what it changed.

Each history here begins with the corrected entry: `original` as it stood, and `replayed` with the correction made.
"""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from bot.actions.revisions import Correct, Correctable, Corrected, Values
from bot.errors import Refusal, slash
from bot.rules.health.checks import Checked
from bot.rules.play import is_secret
from bot.rules.state import Party
from bot.rules.summaries import Change
from bot.rules.terms import Term
from bot.service.journal import blows
from bot.service.journal.entries import Entry
from bot.service.revise.history import History
from bot.service.views import secrets


def checked(correction: Correct, original: History) -> Correct:
    """The correction as it is to be kept, with its attacker filled in. It refuses one that can't be meant."""
    entry = original.entries[0]
    action = entry.action
    assert isinstance(action, Correctable)
    _require_everyone_was_there(correction, original)
    attackers = action.attackers_in(entry.steps)
    _require_a_clear_attacker(correction, attackers, original)

    correction = replace(correction, entry=entry.seq, by=correction.by or attackers)
    if correction.by and (correction.half or correction.half_for_all):
        struck = correction.targets or blows.targets(entry, correction.by)
        correction = replace(correction, half=correction.who_takes_half((), struck, struck), half_for_all=False)
    if action.corrected(correction) == action:
        raise Refusal(f"That is what entry {entry.seq} says already. Give the value that it should have had.")
    return correction


def refuse_if_nothing_changes(original: History, replayed: History) -> None:
    """Refuses a correction after which its entry comes out exactly as it did."""
    entry = original.entries[0]
    if replayed.entries[0].steps == entry.steps and replayed.states[1] == original.states[1]:
        has_a_passed_save = any(isinstance(step, Checked) and step.is_a_save and step.succeeded for step in entry.steps)
        why = " A passed save takes half, whatever the option says." if has_a_passed_save else ""
        raise Refusal(f"Entry {entry.seq} would come out just as it did, so nothing changed.{why}")


def refuse_a_former_name(correction: Correct, original: History, learned: Collection[str]) -> None:
    """Refuses a new target that was hidden at the time, under another name than it has today.

    A receipt uses the names of its own time, and that one may be a secret still.
    """
    for id in correction.targets or ():
        then = original.states[0].creature(id)
        now = original.states[-1].creature(id)
        if then and now and then.name != now.name and then.name in learned:
            raise Refusal(
                f"At entry {correction.entry}, {now.name} was hidden and called {then.name}, which the receipt would "
                f"show. {slash('undo')} that entry, and make the hit anew."
            )


def heading(correction: Correct, original: History, replayed: History) -> Corrected:
    """The step that tells what was corrected, in the names of that time.

    Players get only the names and numbers that they would have seen.
    """
    party_then = original.states[0]
    old = _values(original, correction.by)
    new = _values(replayed, correction.by)
    changes = tuple(
        Change(option, _words(old[option], party_then), _words(new[option], party_then))
        for option in new
        if old[option] != new[option]
    )

    creatures_after_it = (*original.states[1].creatures, *replayed.states[1].creatures)
    seen = {creature.id for creature in creatures_after_it if not is_secret(creature)}
    steps = (*original.entries[0].steps, *replayed.entries[0].steps)
    shows_rolls = all(secrets.shows_its_roll(step) for step in steps)

    def is_public(value: object) -> bool:
        if isinstance(value, tuple):
            return seen.issuperset(value)
        return shows_rolls

    public = tuple(change for change in changes if is_public(old[change.field]) and is_public(new[change.field]))
    by = _words(correction.by, party_then) if correction.by and is_public(correction.by) else ""
    only_adds = not blows.that_changed(original.entries[0].steps, replayed.entries[0].steps)
    corrected = Corrected(correction.entry, changes, by=by, only_adds=only_adds)
    if public == changes and not _names_a_hidden_enemy(correction, original.states[-1]):
        return corrected
    return replace(corrected, secret=True, public_changes=public)


def moves_half(correction: Correct, corrected: Corrected) -> bool:
    """Whether who takes half has changed, though the GM did not name that."""
    is_named = correction.half is not None or correction.half_for_all
    return not is_named and any(change.field == "half" for change in corrected.changes)


def with_only_what_changed(correction: Correct, original: History, replayed: History) -> Entry:
    """The corrected entry with only the steps that its correction strikes out."""
    entry = original.entries[0]
    by_those_attackers = [step for step in entry.steps if step.doer in correction.by]
    corrected = by_those_attackers or entry.steps
    changed = blows.that_changed(corrected, replayed.entries[0].steps)
    return replace(entry, steps=tuple(changed or corrected))


def _require_everyone_was_there(correction: Correct, original: History) -> None:
    """Refuses a correction that names a creature who came after the corrected entry."""
    seq = original.entries[0].seq
    new_targets = correction.targets or ()
    taking_half = correction.half or ()
    for id in (*new_targets, *taking_half, *correction.by):
        if not original.states[0].creature(id):
            name = _first_name_of(id, original)
            raise Refusal(f"{name} was not there at entry {seq}. Name someone who was, or {slash('undo')} that entry.")


def _first_name_of(id: int, history: History) -> str:
    for state in history.states:
        if creature := state.creature(id):
            return creature.name
    return "That creature"


def _require_a_clear_attacker(correction: Correct, attackers: Sequence[int], original: History) -> None:
    """Refuses a correction that names someone who did not attack, or names nobody where several did."""
    if not attackers:
        return
    is_clear = set(correction.by).issubset(attackers) if correction.by else len(attackers) == 1
    if is_clear:
        return
    *others, last = (creature.name for creature in original.states[0].creatures if creature.id in attackers)
    names = f"{', '.join(others)} and {last}" if others else last
    raise Refusal(f"In entry {original.entries[0].seq}, {names} attacked. Say whose attack to correct, with by.")


def _names_a_hidden_enemy(correction: Correct, party: Party) -> bool:
    new_targets = correction.targets or ()
    named = (party.creature(id) for id in (*new_targets, *correction.by))
    return any(is_secret(creature) for creature in named if creature)


def _values(history: History, by: Sequence[int]) -> Values:
    """The corrected entry's value for each option. If its action names no target, that is whom its blows reached."""
    entry = history.entries[0]
    assert isinstance(entry.action, Correctable)
    values = entry.action.values(by)
    if "target" in values:
        return values
    return values | {"target": blows.targets(entry, by)}


def _words(value: str | tuple[int, ...] | None, party: Party) -> str:
    """An option's value as a reader is told it. A tuple holds the ids of creatures."""
    if isinstance(value, tuple):
        creatures = (party.creature(id) for id in value)
        names = [creature.name if creature else "someone who is gone" for creature in creatures]
        return ", ".join(names) or "nobody"
    if isinstance(value, Term):
        return value.label
    return value or "none"
