"""Undo, Redo and corrections, and what they change."""

from collections import Counter
from collections.abc import Sequence

from bot.actions.revisions import Corrected, Redone, Undone
from bot.rules.summaries import Change
from bot.service.views.differences import Affected, Difference, NewResult, Reworked
from bot.ui.kit import text
from bot.ui.kit.text import bold, dotted, escape
from bot.ui.steps.describe import describe

_NAMED, _NUMBERED = 6, 12


@describe.register
def _(step: Undone) -> list[str]:
    return [
        f"↩️ **Entry {step.seq} is undone**",
        *map(escape, step.details),
    ]


@describe.register
def _(step: Redone) -> list[str]:
    return [f"↪️ **Entry {step.seq} counts again**"]


@describe.register
def _(step: Corrected) -> list[str]:
    return [dotted(f"✏️ **Entry {step.seq} is corrected**", what_is_corrected(step))]


def what_is_corrected(step: Corrected) -> str:
    return dotted(step.by and f"{escape(step.by)}’s attack", *map(_corrected_option, step.changes))


def _corrected_option(change: Change) -> str:
    return escape(f"half damage: {change.before} → {change.after}") if change.field == "half" else text.change(change)


@describe.register
def _(step: Reworked) -> list[str]:
    altered = len(step.altered)
    footnote = dotted(
        altered
        and f"{text.count(altered, 'later entry comes', 'later entries come')} out differently"
        + f" ({text.ranges([each.seq for each in step.altered[:_NUMBERED]])}{'…' if step.altered[_NUMBERED:] else ''})",
        step.new_dice and text.count(step.new_dice, "new die", "new dice"),
    )
    return [
        *map(_result, step.results),
        *map(difference, step.creatures),
        dotted(*map(text.change, step.scene)),
        *[f"At entry {each.seq}, {text.few(each.events)}" for each in step.altered if each.events][:_NAMED],
        _entries(step.dropped, "is dropped", "are dropped"),
        _entries(step.revived, "counts again", "count again"),
        *(line for each in step.skipped for line in describe(each)),
        f"👁️ Players would learn of {text.names(step.learned)}" if step.learned else "",
        f"-# {footnote}" if footnote else "",
    ]


def difference(each: Difference) -> str:
    parts = [
        *each.events,
        *([text.pool_changes(*each.pools) or text.all_pools(each.pools[1])] if each.pools else []),
        *([" → ".join(band.label for band in each.bands)] if each.bands else []),
        *map(text.change, each.changes),
    ]
    return f"{bold(each.name)} {dotted(*parts)}"


def _result(result: NewResult) -> str:
    """A corrected result, such as `7 → 10 DMG`."""
    before, after = result.before or "nothing", result.after or "nothing"
    number, _, unit = before.partition(" ")
    return f"➡️ {bold(result.name)}: {number if unit and unit == after.partition(' ')[2] else before} → {after}"


def _entries(entries: Sequence[Affected], one: str, many: str) -> str:
    if not entries:
        return ""
    kinds = Counter(map(_entry, entries))
    named = [kind + (f" ({times} times)" if times > 1 else "") for kind, times in kinds.items()][:_NAMED]
    if others := sum(list(kinds.values())[_NAMED:]):
        named.append(f"{others} more")
    words = text.listed(named)
    numbers = f"{'entry' if len(entries) == 1 else 'entries'} {text.ranges([each.seq for each in entries])}"
    return f"{words[0].upper()}{words[1:]} {one if len(named) == 1 else many} ({numbers})"


def _entry(each: Affected) -> str:
    noun = each.noun or ("action" if each.name else "an action")
    return f"{escape(each.name)}’s {noun}" if each.name else "an attack" if noun == "attack" else noun
