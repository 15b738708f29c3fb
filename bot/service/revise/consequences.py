"""All that follows from a revision, found by comparing the history before it with the one after."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest

from msgspec import json
from msgspec.structs import replace

from bot.rules.combat.landing import Evaded
from bot.rules.combat.pending_attacks import AttackRolled
from bot.rules.healing import Healed
from bot.rules.health.checks import Checked
from bot.rules.health.damage import Hit
from bot.rules.play import Skipped, Step
from bot.rules.state import Character, Enemy, Party
from bot.rules.survival.nights import Rested
from bot.rules.survival.tension import PoolRolled, TensionDice
from bot.rules.survival.treatment import Treated
from bot.rules.terms import Status
from bot.service.journal.entries import Entry
from bot.service.revise.plans import Plan
from bot.service.revise.replay import History, Replay
from bot.service.views import secrets
from bot.service.views.differences import TURNING_POINTS, Affected, NewResult, Reworked, Turn, between


def of_a_revision(was: History, now: Replay, plan: Plan) -> Reworked:
    """All that a revision changes: the present, the revised entry's own result, and the entries after it."""
    revised, parties = plan.game_entry, (was.states[-1], now.states[-1])
    earlier = {entry.seq: entry for entry in (revised, *was.entries)}
    pairs = [(earlier[entry.seq], entry) for entry in now.entries]
    later = [(first, again) for first, again in pairs if again.seq != revised.seq]
    standing = [(first, again) for first, again in pairs if not again.dropped]
    return replace(
        between(*parties, _moved_turning_points(was, now)),
        results=tuple(_results(revised, now.entries[0])) if plan.action and not revised.undone_by else (),
        dropped=tuple(_affected(again, *parties) for first, again in later if again.dropped and not first.dropped),
        revived=tuple(_affected(again, *parties) for first, again in later if first.dropped and not again.dropped),
        altered=tuple(
            replace(
                _affected(again, *parties),
                secret=_public_steps(first) == _public_steps(again),
                events=_reversals(first, again),
            )
            for first, again in later
            if not (first.dropped or again.dropped) and first.steps != again.steps
        ),
        skipped=tuple(
            dict.fromkeys(
                step
                for first, again in standing
                for step in again.steps
                if isinstance(step, Skipped) and step not in first.steps
            )
        ),
        learned=_learned(was, now, plan.takes_back),
        new_dice=now.new_dice,
    )


def _public_steps(entry: Entry) -> list[Step | None]:
    return [step.for_players() for step in entry.steps]


def _reversals(first: Entry, again: Entry) -> tuple[str, ...]:
    """The rolls of one entry whose verdicts have changed."""
    old, new = Counter(_verdicts(first.steps)), Counter(_verdicts(again.steps))
    return tuple(
        f"{who} {when} {verdict}"
        for when, found in (("now", new - old), ("no longer", old - new))
        for who, verdict in found
    )


def _verdicts(steps: Sequence[Step]) -> Iterator[tuple[str, str]]:
    for step in steps:
        match step:
            case Checked(succeeded=True, hidden=False):
                yield step.name, "passes the check"
            case Treated(succeeded=True):
                yield f"{step.name}’s treatment", "works"
            case Evaded(enemy=False):
                yield step.name, "evades"
            case PoolRolled(dice=TensionDice(complication=True)) | Rested(ending="paused"):
                yield "a complication", "comes up"


def _results(first: Entry, again: Entry) -> Iterator[NewResult]:
    old, new = _landed(first.steps), _landed(again.steps)
    seen = _landed(_public_steps(first)), _landed(_public_steps(again))
    for name in old | new:
        if any(results := _what_differs(name, old, new)):
            yield NewResult(name, *results, secret=results != _what_differs(name, *seen))


def _what_differs(name: str, old: dict[str, list[str]], new: dict[str, list[str]]) -> tuple[str, str]:
    """What landed on a creature before and after, less the blows that came out the same."""
    changed = [pair for pair in zip_longest(old.get(name, ()), new.get(name, ())) if pair[0] != pair[1]]
    before, after = (" and ".join(pair[side] for pair in changed if pair[side]) for side in (0, 1))
    return before, after


def _landed(steps: Sequence[Step | None]) -> dict[str, list[str]]:
    """What some steps did to each creature, in a few words."""
    found: dict[str, list[str]] = {}
    for step in steps:
        match step:
            case Hit():
                found.setdefault(step.name, []).append(f"{step.damage} {step.type.unit}")
            case Evaded():
                found.setdefault(step.name, []).append("evades")
            case Healed():
                gain = getattr(step.after, step.pool) - getattr(step.before, step.pool)
                found.setdefault(step.name, []).append(f"{gain} {step.pool.label}")
            case AttackRolled():
                for blow in step.attack.blows:
                    for rolled in filter(None, (blow.rolled if blow.skill.dice else None, blow.healing)):
                        found.setdefault(blow.attacker.name, []).append(f"{rolled.total} rolled")
    return found


def _learned(was: History, now: History, taken_back: Entry | None) -> tuple[str, ...]:
    def known(enemies: Iterable[Enemy]) -> dict[str, None]:
        return {enemy.name: None for enemy in enemies if enemy.known}

    old, new = (known(enemy for state in each.states for enemy in state.enemies) for each in (was, now))
    old |= known(taken_back.before.restored_in(was.states[-1]).enemies if taken_back else ())
    first_told = json.encode([_public_steps(entry.first) for entry in was.entries if entry.first])
    return tuple(name for name in new if name not in old and json.encode(name) not in first_told)


def _moved_turning_points(was: History, now: History) -> dict[int, list[Turn]]:
    """By id: the collapses, deaths and wakings that happen in one history and not in the other, or at another time."""
    old = _turning_points(was)
    new = _turning_points(now)
    turns: dict[int, list[Turn]] = defaultdict(list)
    for id, event in dict.fromkeys([*old, *new]):
        before = old[id, event]
        after = new[id, event]
        for stopped, started in zip_longest(sorted(before - after), sorted(after - before)):
            if stopped and started:
                turns[id].append(Turn(event, "sooner" if started < stopped else "later", started))
            # A waking comes and goes with its collapse, or else shows in the status that they end with.
            elif event != TURNING_POINTS[Status.OK]:
                is_one_of_several = bool(before and after)
                entry = (stopped or started) if is_one_of_several else 0
                turns[id].append(Turn(event, "no longer" if stopped else "now", entry))
    return turns


def _turning_points(history: History) -> dict[tuple[int, str], set[int]]:
    """The entries in which each thing happens to each creature."""
    found = defaultdict(set)
    for entry, party_before, party_after in history:
        for id in sorted(entry.before.ids):
            before = party_before.creature(id)
            after = party_after.creature(id)
            if isinstance(before, Character) and isinstance(after, Character) and before.status is not after.status:
                found[id, TURNING_POINTS[after.status]].add(entry.seq)
            elif isinstance(before, Enemy) and isinstance(after, Enemy) and before.hp and not after.hp:
                found[id, "falls"].add(entry.seq)
    return found


def _affected(entry: Entry, *parties: Party) -> Affected:
    action = entry.action
    doers = [party.character(id) for party in parties for id in (action.doers() if action else ())]
    name = next((doer.name for doer in doers if doer), "")
    is_hidden = secrets.public_entry(entry) is None or secrets.is_secret_roll(entry)
    return Affected(entry.seq, str(action.__struct_config__.tag) if action else "", name, is_hidden)
