"""What only a correction needs: checking it against the party of that time, and saying what it changed."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from bot.actions.revisions import Correct, Correctable, Corrected, Values
from bot.errors import Refusal, slash
from bot.rules.play import is_secret
from bot.rules.state import Party
from bot.rules.summaries import Change
from bot.rules.terms import Term
from bot.service.journal import blows
from bot.service.journal.entries import Entry
from bot.service.revise.replay import History
from bot.service.views import secrets


def checked(correction: Correct, was: History) -> Correct:
    """The correction as it is to be kept, with its attacker filled in. It refuses one that can't be meant."""
    entry, then, action = was.entries[0], was.states[0], was.entries[0].action
    assert isinstance(action, Correctable)
    for id in (*(correction.targets or ()), *(correction.half or ()), *correction.by):
        if not then.creature(id):
            name = next((each.name for state in was.states if (each := state.creature(id))), "That creature")
            raise Refusal(
                f"{name} was not there at entry {entry.seq}. Name someone who was, or {slash('undo')} that entry."
            )
    attackers = action.attackers_in(entry.steps)
    if attackers and not (set(correction.by) <= set(attackers) if correction.by else len(attackers) == 1):
        *others, last = (each.name for each in then.creatures if each.id in attackers)
        names = f"{', '.join(others)} and {last}" if others else last
        raise Refusal(f"In entry {entry.seq}, {names} attacked. Say whose attack to correct, with by.")
    correction = replace(correction, entry=entry.seq, by=correction.by or attackers)
    if correction.by and (correction.half or correction.half_for_all):
        struck = correction.targets or blows.targets(entry, correction.by)
        correction = replace(correction, half=correction.who_takes_half((), struck, struck), half_for_all=False)
    if action.corrected(correction) == action:
        raise Refusal(f"That is what entry {entry.seq} says already. Give the value that it should have had.")
    return correction


def refuse_a_former_name(correction: Correct, was: History, learned: Iterable[str]) -> None:
    """A receipt uses the names of its own time, which for an enemy who was hidden then may be a secret still."""
    for id in correction.targets or ():
        then, now = was.states[0].creature(id), was.states[-1].creature(id)
        if then and now and then.name != now.name and then.name in learned:
            raise Refusal(
                f"At entry {correction.entry}, {now.name} was hidden and called {then.name}, which the receipt would "
                f"show. {slash('undo')} that entry, and make the hit anew."
            )


def heading(correction: Correct, was: History, now: History) -> Corrected:
    """What was changed, in the names of that time. Players get only the names and numbers that they would have seen."""
    old, new = (_values(history, correction.by) for history in (was, now))
    then, options = was.states[0], [option for option in new if old[option] != new[option]]
    changes = tuple(Change(each, _words(old[each], then), _words(new[each], then)) for each in options)
    seen = {each.id for state in (was.states[1], now.states[1]) for each in state.creatures if not is_secret(each)}
    steps = (step for history in (was, now) for step in history.entries[0].steps)
    shows_rolls = all(map(secrets.shows_its_roll, steps))

    def is_public(value: object) -> bool:
        return set(value) <= seen if isinstance(value, tuple) else shows_rolls

    public = tuple(each for each in changes if is_public(old[each.field]) and is_public(new[each.field]))
    by = _words(correction.by, then) if correction.by and set(correction.by) <= seen else ""
    typed = filter(None, map(was.states[-1].creature, (*(correction.targets or ()), *correction.by)))
    if public == changes and not any(map(is_secret, typed)):
        return Corrected(correction.entry, changes, by=by)
    return Corrected(correction.entry, changes, secret=True, public_changes=public, by=by)


def moves_half(correction: Correct, corrected: Corrected) -> bool:
    """Whether who takes half has changed, though the GM did not name that."""
    is_named = correction.half is not None or correction.half_for_all
    return not is_named and any(change.field == "half" for change in corrected.changes)


def with_only_what_changed(correction: Correct, was: History, now: History) -> Entry:
    """The corrected entry with only the steps that its correction strikes out."""
    entry = was.entries[0]
    picked = [step for step in entry.steps if step.doer in correction.by] or entry.steps
    return replace(entry, steps=tuple(blows.that_changed(picked, now.entries[0].steps) or picked))


def _values(history: History, by: Sequence[int]) -> Values:
    entry = history.entries[0]
    assert isinstance(entry.action, Correctable)
    values = entry.action.values(by)
    return values if "target" in values else values | {"target": blows.targets(entry, by)}


def _words(value: str | tuple[int, ...] | None, party: Party) -> str:
    if isinstance(value, tuple):
        return (
            ", ".join(each.name if each else "someone who is gone" for each in map(party.creature, value)) or "nobody"
        )
    return value.label if isinstance(value, Term) else value or "none"
