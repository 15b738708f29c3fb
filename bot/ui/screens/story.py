"""What happened to the reader: a line for each entry, with its cause, their own part in it, and what it came to."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from msgspec.structs import replace

from bot.actions.imports import Imported
from bot.actions.rosters import RosterImported
from bot.rules import stats
from bot.rules.combat.battle import BattleEnded, RoundBegan
from bot.rules.combat.costs import Used
from bot.rules.healing import Healed
from bot.rules.health.conditions import ConditionAdded, ConditionEnded
from bot.rules.health.damage import Hit
from bot.rules.health.death import Died, Revived
from bot.rules.health.falls import Fell
from bot.rules.health.hands import FocusRolled
from bot.rules.health.rescue import DieGiven, NoMatch, WentDown, Woke
from bot.rules.health.wounds import Wounded, WoundRemoved
from bot.rules.play import Step
from bot.rules.ruleset import Ruleset
from bot.rules.survival.clock import FhpFaded, TimePassed
from bot.rules.survival.fatigue import CameRound, Exhausted, Marked
from bot.rules.survival.nights import Rested
from bot.rules.survival.rations import RationsChanged, WentWithout
from bot.rules.survival.treatment import Treated
from bot.rules.table.house_rules import RulesChanged
from bot.rules.table.sheets import Edited, Joined, Removed
from bot.service.journal.entries import Entry
from bot.service.views import descriptions
from bot.service.views.chapters import Chapter
from bot.service.views.differences import status_in_words
from bot.ui.kit import bars, text
from bot.ui.kit.text import bold, dotted, escape
from bot.ui.steps import first_line, headline_of, headlines, summary

OF_THE_WHOLE_PARTY = (
    TimePassed | Rested | RoundBegan | BattleEnded | RulesChanged | Imported | RosterImported | RationsChanged
)
"""What happens to everyone, and so is the cause of whatever else its entry does."""

_OF_A_STATUS = WentDown | Woke | Died | Revived | Exhausted | CameRound
_OF_A_WOUND = Wounded | WoundRemoved | Treated
_OF_A_POOL = Hit | Healed | Fell | FhpFaded
_OF_A_SHEET = Joined | Edited | Removed | Marked | WentWithout
_OF_HEALTH = _OF_A_STATUS | _OF_A_WOUND | _OF_A_POOL | _OF_A_SHEET | ConditionAdded | ConditionEnded
_HITS_TOLD_APART = 2


def line(chapter: Chapter, rules: Ruleset) -> str:
    """One chapter in words. What its steps leave unsaid is read from the character before and after."""
    entry = chapter.entry
    steps = [step for step in entry.steps if _is_theirs(step, chapter)] if entry else []
    events = dotted(*(_events(steps, chapter, entry) if entry else _revisions(chapter)))
    changes = dotted(*_unsaid(chapter, steps, rules))
    name = bold(chapter.character.name)
    if changes and name not in events + changes:
        changes = f"{name} {changes}"
    return dotted(
        events,
        changes,
        *_orders(chapter),
        entry and _by_whom(entry, steps, chapter),
        entry and entry.note and f"“{escape(entry.note)}”",
    )


def _is_theirs(step: Step, chapter: Chapter) -> bool:
    if any(step is each for each in chapter.by_orders) and not isinstance(step, _OF_HEALTH):
        return False
    if isinstance(step, DieGiven):
        return step.about[0] == chapter.id
    return isinstance(step, OF_THE_WHOLE_PARTY) or (isinstance(step, _OF_HEALTH) and chapter.id in step.about)


def _revisions(chapter: Chapter) -> Iterator[str]:
    """The corrections and undos of what the reader had seen, each with what that said."""
    if not chapter.revisions:
        yield "✏️ What you had seen was corrected or undone"
    for revision in chapter.revisions:
        yield first_line(revision.steps)
        if revision.undone_steps:
            yield f"it read: {summary(revision.undone_steps)}"


def _events(steps: Sequence[Step], chapter: Chapter, entry: Entry) -> Iterator[str]:
    """The steps in their order, with each run of hits or of treatments summed."""
    for _, its_steps in groupby(steps, type):
        run = list(its_steps)
        hits = [step for step in run if isinstance(step, Hit)]
        if len(hits) > _HITS_TOLD_APART:
            yield _hits(hits)
        elif isinstance(run[0], Treated):
            yield from _treatments([step for step in run if isinstance(step, Treated)])
        else:
            yield from (_event(step, chapter, entry) for step in run)


def _event(step: Step, chapter: Chapter, entry: Entry) -> str:
    name = chapter.character.name
    if isinstance(step, Fell | WentWithout):
        step = replace(step, names=(name,))
    words = headline_of(step)
    if isinstance(step, Rested) and any(each.name == name and each.blocks for each in step.recoveries):
        return dotted(words, f"{bold(name)} heals by resting")
    if isinstance(step, ConditionAdded | ConditionEnded) and step.doer:
        return f"{words}{_from_a_use(step, entry)}"
    return words


def _from_a_use(step: Step, entry: Entry) -> str:
    """Names the use that gave or cured a condition, as far as the entry does."""
    for used in entry.steps:
        if isinstance(used, Used) and used.groups == step.groups:
            return f", by {escape(used.name)}’s {escape(used.skill)}"
    giver = step.condition.added_by if isinstance(step, ConditionAdded) else None
    return f", by {escape(giver.name)}" if giver else ""


def _hits(hits: Sequence[Hit]) -> str:
    sources = dict.fromkeys(hit.source.attacker or hit.source.condition for hit in hits)
    origin = f" from {text.few(list(filter(None, sources)))}" if any(sources) else ""
    return f"⚔️ {bold(hits[0].name)} takes {len(hits)} hits{origin}, {sum(hit.damage for hit in hits)} in all"


def _treatments(attempts: Sequence[Treated]) -> Iterator[str]:
    """What became of each wound that was treated. Its last success says that, if it had one."""
    for severity in dict.fromkeys(each.severity for each in attempts):
        rolls = [each for each in attempts if each.severity is severity]
        last = next((each for each in reversed(rolls) if each.succeeded), rolls[-1])
        yield f"{headline_of(last)} after {text.count(len(rolls), 'treatment roll')}"


def _unsaid(chapter: Chapter, steps: Sequence[Step], rules: Ruleset) -> Iterator[str]:
    """The change of pools, and any of status, wounds or conditions that has no step of its own."""
    before = chapter.before
    after = chapter.after
    if after is None:
        yield "" if any(isinstance(step, Removed) for step in steps) else "is gone from the party"
        return
    if before is None:
        yield bars.all_pools(stats.pools(after, rules))
        return
    if before.without_food and not after.without_food and not any(isinstance(step, Marked) for step in steps):
        yield "eats again"
    if before.status is not after.status and not any(isinstance(step, _OF_A_STATUS) for step in steps):
        yield f"{bold(after.name)} is {status_in_words(after.status)}"
    told = set(_things_in(steps))
    time_has_passed = any(isinstance(step, TimePassed | Rested | RoundBegan) for step in steps)
    for change in descriptions.of_wounds_and_conditions(before, after):
        only_runs_down = change.kind == "condition" and "none" not in (change.before, change.after) and time_has_passed
        if (change.kind, change.field) not in told and not only_runs_down:
            yield text.change(change)
    yield bars.pool_changes(stats.pools(before, rules), stats.pools(after, rules))


def _things_in(steps: Sequence[Step]) -> Iterator[tuple[str, str]]:
    """The kind and the name of each wound and condition that these steps tell of."""
    for step in steps:
        match step:
            case Wounded():
                yield "wound", step.suffering.wound.severity.label
            case WoundRemoved() | Treated():
                yield "wound", step.severity.label
            case ConditionAdded():
                yield "condition", step.condition.name
            case ConditionEnded():
                yield "condition", step.condition


def _orders(chapter: Chapter) -> Iterator[str]:
    """What standing orders did in their name. Rolls for a rescue that brought no die are counted."""
    deeds = chapter.by_orders
    if not deeds:
        return
    misses = Counter(step.name for step in deeds if isinstance(step, NoMatch))
    worth_a_phrase = [step for step in deeds if not isinstance(step, NoMatch | FocusRolled | Treated)]
    rolls = [step for step in deeds if isinstance(step, FocusRolled)]
    told = headlines(rolls) if len(rolls) == 1 and not misses else []
    told += [f"{text.count(times, 'roll')} with no die for {escape(name)}" for name, times in misses.items()]
    told += [words.removeprefix("-# ") for step in worth_a_phrase for words in headlines([step])]
    yield f"📋 by standing orders: {dotted(*told)}" if told else "📋 by standing orders"


def _by_whom(entry: Entry, steps: Sequence[Step], chapter: Chapter) -> str:
    """Whose word it was, if nothing in the game is named as the cause."""
    has_a_cause = any(step.doer or isinstance(step, OF_THE_WHOLE_PARTY | Fell | DieGiven | Treated) for step in steps)
    return "" if has_a_cause or chapter.by_orders or not entry.by else f"by {text.member(entry.by)}"
