"""Undo, Redo and corrections, and what they change."""

from collections import Counter
from collections.abc import Sequence

from bot.actions.revisions import Corrected, Redone, Undone
from bot.rules.summaries import Change
from bot.service.views.reworked import Affected, Difference, NewResult, Reworked
from bot.ui.kit import bars, text
from bot.ui.kit.text import bold, dotted, escape
from bot.ui.steps.describe import describe

_MOST_NAMED = 6
_MOST_NUMBERED = 12


@describe.register
def _(step: Undone) -> list[str]:
    return [f"↩️ **Entry {step.seq} is undone**", *map(escape, step.details)]


@describe.register
def _(step: Redone) -> list[str]:
    return [f"↪️ **Entry {step.seq} counts again**"]


@describe.register
def _(step: Corrected) -> list[str]:
    return [dotted(f"✏️ **Entry {step.seq} is corrected**", what_is_corrected(step))]


def what_is_corrected(step: Corrected) -> str:
    """The values that a correction changes, and whose attack they belong to if there were several."""
    return dotted(step.by and f"{escape(step.by)}’s attack", *map(_corrected_option, step.changes))


def _corrected_option(change: Change) -> str:
    if change.field == "half":
        return escape(f"half damage: {change.before} → {change.after}")
    return text.change(change)


@describe.register
def _(step: Reworked) -> list[str]:
    new_events = [f"At entry {entry.seq}, {text.few(entry.events)}" for entry in step.altered if entry.events]
    new_dice = step.new_dice and text.count(step.new_dice, "new die", "new dice")
    return [
        *map(_result, step.results),
        *map(difference, step.creatures),
        dotted(*map(text.change, step.scene)),
        *new_events[:_MOST_NAMED],
        _entries(step.dropped, "is dropped", "are dropped"),
        _entries(step.revived, "counts again", "count again"),
        *map(_passed_over, step.passed_over[:_MOST_NAMED]),
        _more_passed_over(step.passed_over[_MOST_NAMED:]),
        *(line for skip in step.skipped for line in describe(skip)),
        f"👁️ Players would learn of {text.names(step.learned)}" if step.learned else "",
        text.small(dotted(_altered_entries(step), new_dice)),
    ]


def _altered_entries(step: Reworked) -> str:
    """Such as `3 later entries come out differently (7–9)`."""
    if not step.altered:
        return ""
    numbers = text.ranges([entry.seq for entry in step.altered[:_MOST_NUMBERED]])
    if len(step.altered) > _MOST_NUMBERED:
        numbers += "…"
    entries_come = text.count(len(step.altered), "later entry comes", "later entries come")
    return f"{entries_come} out differently ({numbers})"


def _passed_over(entry: Affected) -> str:
    return f"⏭️ Entry {entry.seq}, {_what_it_was(entry)}, still passes over {text.names(entry.events)}"


def _more_passed_over(entries: Sequence[Affected]) -> str:
    return f"⏭️ So do entries {text.ranges([entry.seq for entry in entries])}" if entries else ""


def difference(each: Difference) -> str:
    """One line on how a creature differs between two states."""
    parts = list(each.events)
    if each.pools:
        before, after = each.pools
        parts.append(bars.pool_changes(before, after) or bars.all_pools(after))
    if each.bands:
        parts.append(" → ".join(band.label for band in each.bands))
    parts += map(text.change, each.changes)
    return f"{bold(each.name)} {dotted(*parts)}"


def _result(result: NewResult) -> str:
    """A corrected result. A unit that both sides share is said once: `7 → 10 DMG`."""
    before = result.before or "nothing"
    after = result.after or "nothing"
    old_number, _, old_unit = before.partition(" ")
    _, _, new_unit = after.partition(" ")
    if old_unit and old_unit == new_unit:
        before = old_number
    return f"➡️ {bold(result.name)}: {before} → {after}"


def _entries(entries: Sequence[Affected], one: str, many: str) -> str:
    """A sentence on some entries, whose verb is `one` or `many`: `Kael’s attack is dropped (entry 7)`."""
    if not entries:
        return ""
    # A use and the Apply that landed it are one thing to a reader.
    uses = {_what_it_was(entry) for entry in entries if entry.kind != "apply_attacks"}
    distinct = [entry for entry in entries if entry.kind != "apply_attacks" or _what_it_was(entry) not in uses]
    kinds = list(Counter(map(_what_it_was, distinct)).items())
    named = [f"{kind} ({times} times)" if times > 1 else kind for kind, times in kinds[:_MOST_NAMED]]
    others = sum(times for _, times in kinds[_MOST_NAMED:])
    if others:
        named.append(f"{others} more")
    subject = text.listed(named)
    verb = one if len(named) == 1 else many
    noun = "entry" if len(entries) == 1 else "entries"
    numbers = text.ranges([entry.seq for entry in entries])
    return f"{subject[0].upper()}{subject[1:]} {verb} ({noun} {numbers})"


def _what_it_was(entry: Affected) -> str:
    if entry.name:
        return f"{escape(entry.name)}’s {escape(entry.noun) or 'action'}"
    if entry.noun == "attack":
        return "an attack"
    return entry.noun or "an action"
