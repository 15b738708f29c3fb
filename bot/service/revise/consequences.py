"""All that follows from a revision, found by comparing the history before it with the one after."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest

from msgspec import json
from msgspec.structs import replace

from bot.actions.attacks import ApplyAttacks, Attack
from bot.rules.combat.arriving import WentOn
from bot.rules.combat.pending_attacks import AttackRolled
from bot.rules.combat.reaching import Evaded
from bot.rules.combat.returning import Returned
from bot.rules.healing import Healed
from bot.rules.health.checks import Checked
from bot.rules.health.damage import Hit
from bot.rules.play import Skipped, Step, is_secret
from bot.rules.state import Character, Creature, Enemy, Party
from bot.rules.survival.nights import Rested
from bot.rules.survival.tension import PoolRolled, TensionDice
from bot.rules.survival.treatment import Treated
from bot.rules.terms import Status
from bot.service.journal.entries import Entry
from bot.service.revise import passed_over
from bot.service.revise.history import History
from bot.service.revise.plans import Plan
from bot.service.revise.replay import Replay
from bot.service.views import secrets
from bot.service.views.differences import between
from bot.service.views.reworked import TURNING_POINTS, Affected, NewResult, Reworked, Turn


def of_a_revision(original: History, replayed: Replay, plan: Plan) -> Reworked:
    """All that a revision changes: the present, the revised entry's own result, and the entries after it."""
    revised = plan.game_entry
    presents = (original.states[-1], replayed.states[-1])
    as_they_were = {entry.seq: entry for entry in (revised, *original.entries)}
    pairs = [(as_they_were[entry.seq], entry) for entry in replayed.entries]

    dropped = []
    revived = []
    altered = []
    for first, again in pairs:
        if again.seq == revised.seq:
            continue
        if again.dropped and not first.dropped:
            dropped.append(_affected(first, presents))
        elif first.dropped and not again.dropped:
            revived.append(_affected(again, presents))
        elif not again.dropped and first.steps != again.steps:
            altered.append(_altered(first, again, presents))

    # Only a correction has two results to compare: an undo leaves none, and a redo had none.
    stood_and_still_stands = plan.action and not revised.undone_by
    return replace(
        between(*presents, _moved_turning_points(original, replayed)),
        results=tuple(_new_results(revised, replayed.entries[0])) if stood_and_still_stands else (),
        dropped=tuple(dropped),
        revived=tuple(revived),
        altered=tuple(altered),
        skipped=_newly_skipped(pairs),
        learned=_learned(original, replayed, plan.takes_back),
        passed_over=tuple(_passing_over(original, replayed)),
        new_dice=replayed.new_dice,
    )


def _affected(entry: Entry, parties: Sequence[Party]) -> Affected:
    """How a later entry is named to the reader. Its doer is looked for in each of the `parties` in turn."""
    is_hidden = secrets.public_entry(entry) is None or secrets.is_secret_roll(entry)
    action = entry.action
    if action is None:
        return Affected(entry.seq, kind="", secret=is_hidden)
    doers = (party.character(id) for party in parties for id in action.doers())
    name = next((doer.name for doer in doers if doer), "")
    skill = action.skill_used if name and isinstance(action, Attack) else ""
    if isinstance(action, ApplyAttacks):
        name, skill = _what_it_applied(entry)
    return Affected(entry.seq, kind=str(action.__struct_config__.tag), name=name, secret=is_hidden, skill=skill)


def _what_it_applied(entry: Entry) -> tuple[str, str]:
    """Whose use an `Apply` landed, and of what, if it was only one."""
    landed = entry.before.pending
    if len(landed) != 1:
        return "", ""
    blow = landed[0].blows[0]
    return blow.attacker.name, blow.skill.title


def _passing_over(original: History, replayed: History) -> Iterator[Affected]:
    """The later entries that left out someone of a whole group who is now there, with their names as its events."""
    parties_then = {entry.seq: before for entry, before, _ in original}
    for entry, party_now, _ in replayed:
        if entry.dropped or entry.seq not in parties_then:
            continue
        if left_out := passed_over.in_entry(entry, parties_then[entry.seq], party_now):
            affected = _affected(entry, [party_now])
            is_hidden = affected.secret or any(map(is_secret, left_out))
            yield replace(affected, events=tuple(each.name for each in left_out), secret=is_hidden)


def _altered(first: Entry, again: Entry, parties: Sequence[Party]) -> Affected:
    """A later entry that still counts, with another result."""
    looks_the_same_to_players = _public_steps(first) == _public_steps(again)
    return replace(_affected(again, parties), secret=looks_the_same_to_players, events=_reversals(first, again))


def _newly_skipped(pairs: Iterable[tuple[Entry, Entry]]) -> tuple[Skipped, ...]:
    """What the entries that still count pass over, and did not at first. Each reason comes once."""
    skipped: list[Skipped] = []
    for first, again in pairs:
        if not again.dropped:
            skipped += [step for step in again.steps if isinstance(step, Skipped) and step not in first.steps]
    return tuple(dict.fromkeys(skipped))


def _public_steps(entry: Entry) -> list[Step | None]:
    return [step.for_players() for step in entry.steps]


def _reversals(first: Entry, again: Entry) -> tuple[str, ...]:
    """The verdicts of one entry that have changed, such as `Kael no longer evades`."""
    old = Counter(_verdicts(first.steps))
    new = Counter(_verdicts(again.steps))
    gained = [f"{who} now {verdict}" for who, verdict in new - old]
    lost = [f"{who} no longer {verdict}" for who, verdict in old - new]
    return (*gained, *lost)


def _verdicts(steps: Sequence[Step]) -> Iterator[tuple[str, str]]:
    """Each roll that came off, as the subject and the rest of a sentence."""
    for step in steps:
        match step:
            case Checked(succeeded=True, hidden=False):
                yield step.name, "passes the check"
            case Treated(succeeded=True):
                yield f"{step.name}’s treatment", "works"
            case Evaded(enemy=False):
                yield step.name, "evades"
            case WentOn():
                yield f"{step.name}’s {step.skill}", f"goes on to {step.target}"
            case Returned(enemy=False):
                yield f"{step.name}’s {step.skill}", "comes back unused"
            case PoolRolled(dice=TensionDice(complication=True)) | Rested(ending="paused"):
                yield "a complication", "comes up"


def _new_results(first: Entry, again: Entry) -> Iterator[NewResult]:
    """What the revised entry came to and comes to, for each creature for whom that differs."""
    old = _landed(first.steps)
    new = _landed(again.steps)
    old_in_public = _landed(_public_steps(first))
    new_in_public = _landed(_public_steps(again))
    for name in old | new:
        before, after = _what_differs(name, old, new)
        if before or after:
            players_see_it_all = _what_differs(name, old_in_public, new_in_public) == (before, after)
            yield NewResult(name, before, after, secret=not players_see_it_all)


def _what_differs(name: str, old: dict[str, list[str]], new: dict[str, list[str]]) -> tuple[str, str]:
    """What landed on a creature before and after, less the blows that came out the same."""
    before = []
    after = []
    for old_blow, new_blow in zip_longest(old.get(name, ()), new.get(name, ())):
        if old_blow == new_blow:
            continue
        if old_blow:
            before.append(old_blow)
        if new_blow:
            after.append(new_blow)
    return " and ".join(before), " and ".join(after)


def _landed(steps: Sequence[Step | None]) -> dict[str, list[str]]:
    """What some steps did to each creature, by its name, in a few words for each blow."""
    by_name: dict[str, list[str]] = defaultdict(list)
    for step in steps:
        match step:
            case Hit():
                by_name[step.name].append(f"{step.damage} {step.type.unit}")
            case Evaded():
                by_name[step.name].append("evades")
            case Healed():
                gain = getattr(step.after, step.pool) - getattr(step.before, step.pool)
                by_name[step.name].append(f"{gain} {step.pool.label}")
            case AttackRolled():
                for blow in step.attack.blows:
                    if blow.skill.dice and blow.rolled:
                        by_name[blow.attacker.name].append(f"{blow.rolled.total} rolled")
                    if blow.healing:
                        by_name[blow.attacker.name].append(f"{blow.healing.total} rolled")
    return by_name


def _learned(original: History, replayed: History, taken_back: Entry | None) -> tuple[str, ...]:
    """The names of the enemies that players come to know in the new history, and have never been shown."""
    known_already = set(_known_enemies(original.states))
    if taken_back:
        before_that_revision = taken_back.before.restored_in(original.states[-1])
        known_already.update(_known_enemies([before_that_revision]))
    # Players may also have read a name in an entry's first version. Searching its JSON finds one in any kind of step.
    first_told = json.encode([_public_steps(entry.first) for entry in original.entries if entry.first])
    return tuple(
        name
        for name in _known_enemies(replayed.states)
        if name not in known_already and json.encode(name) not in first_told
    )


def _known_enemies(states: Iterable[Party]) -> list[str]:
    """The name of each enemy that players know in any of these states, once."""
    names = (enemy.name for state in states for enemy in state.enemies if enemy.known)
    return list(dict.fromkeys(names))


def _moved_turning_points(original: History, replayed: History) -> dict[int, list[Turn]]:
    """By id: the collapses, deaths and wakings that happen in one history and not in the other, or at another time."""
    old = _turning_points(original)
    new = _turning_points(replayed)
    turns: dict[int, list[Turn]] = defaultdict(list)
    for id, event in dict.fromkeys([*old, *new]):
        turns[id] += _turns(event, old[id, event], new[id, event])
    return turns


def _turns(event: str, before: set[int], after: set[int]) -> Iterator[Turn]:
    """How one creature's event has changed, given the entries in which it happened and those in which it happens."""
    is_one_of_several = bool(before and after)
    for stopped, started in zip_longest(sorted(before - after), sorted(after - before)):
        if stopped and started:
            yield Turn(event, "sooner" if started < stopped else "later", started)
        elif event == TURNING_POINTS[Status.OK]:
            # A waking comes and goes with its collapse, or else shows in the status that they end with.
            continue
        elif stopped:
            yield Turn(event, "no longer", stopped if is_one_of_several else 0)
        else:
            yield Turn(event, "now", started if is_one_of_several else 0)


def _turning_points(history: History) -> dict[tuple[int, str], set[int]]:
    """The numbers of the entries in which each turning point happens, by the creature's id and the event."""
    entries = defaultdict(set)
    for entry, before, after in history:
        for id in sorted(entry.before.ids):
            if event := _turning_point(before.creature(id), after.creature(id)):
                entries[id, event].add(entry.seq)
    return entries


def _turning_point(before: Creature | None, after: Creature | None) -> str | None:
    """The words for what has happened to a creature between two states, if that is a turning point."""
    if isinstance(before, Character) and isinstance(after, Character) and before.status is not after.status:
        return TURNING_POINTS[after.status]
    if isinstance(before, Enemy) and isinstance(after, Enemy) and before.hp and not after.hp:
        return "falls"
    return None
