"""Wounds and their treatment."""

from collections.abc import Sequence
from fractions import Fraction

from bot.rules import stats
from bot.rules.health.wounds import Suffering, Wounded, WoundRemoved
from bot.rules.survival.treatment import Prospect, Treated, Untreatable
from bot.rules.terms import Effect, Flux, Severity, WoundKind
from bot.ui.kit import bars, text
from bot.ui.kit.text import bold, dotted, escape
from bot.ui.steps.describe import describe


def over_downtime(name: str, attempts: Sequence[Treated | Untreatable], left: Sequence[Suffering]) -> list[str]:
    """One character's wounds, each told once: with all its rolls, or as out of reach, or as not yet treated."""
    lines = []
    for severity in Severity:
        on_this_wound = [attempt for attempt in attempts if attempt.severity is severity]
        rolled = [attempt for attempt in on_this_wound if isinstance(attempt, Treated)]
        if rolled:
            lines += _course_of_treatment(rolled)
        elif on_this_wound:
            lines += describe(on_this_wound[-1])
        else:
            untreated = (each for each in left if each.wound.severity is severity)
            lines += [f"🩹 {bold(name)}’s {wound(each)} is untreated, {treatments_left(each)}" for each in untreated]
    return lines


def wound(suffering: Suffering) -> str:
    """A wound in words, such as `Major trauma “Night terrors” (Speed −1)`."""
    kind = "trauma" if suffering.wound.kind is WoundKind.TRAUMA else "wound"
    words = f"{suffering.wound.severity.label} {kind}"
    if suffering.wound.name:
        words += f" “{escape(suffering.wound.name)}”"
    if effect := _effect(suffering):
        words += f" ({effect})"
    return words


def _effect(suffering: Suffering) -> str:
    size = suffering.size
    match suffering.wound.effect:
        case Effect.SPEED:
            return f"Speed −{size}"
        case Effect.MAX_HP:
            return f"max HP −{size}%"
        case Effect.MAX_FHP:
            return f"max FHP −{size}%"
        case Effect.ATTRIBUTE:
            return f"{escape(suffering.wound.detail)} −{size}"
        case Effect.VULNERABILITY:
            return f"{text.factor(size)} from {text.flux(Flux(suffering.wound.detail))}"
    return ""


def treatments_left(suffering: Suffering) -> str:
    return f"{text.count(suffering.wound.treatments_left, 'treatment')} left"


def outlook(prospect: Prospect, nights: Fraction | str | None) -> str:
    """How a wound's next treatment looks: its chance, or the help without which it has none."""
    if not prospect.chance:
        return f"difficulty {prospect.difficulty}, needs +{prospect.least_help} help"
    until_gone = f", {text.nights(nights)} to heal" if nights else ""
    return f"difficulty {prospect.difficulty}, {text.percent(prospect.chance)} chance{until_gone}"


@describe.register
def _(step: Wounded) -> list[str]:
    notes = [treatments_left(step.suffering)]
    if step.rolled:
        notes.append("effect rolled")
    if step.was and step.was.wound.effect:
        notes.append(f"was {wound(step.was)} with {treatments_left(step.was)}")
    if step.suffering.wound.effect is None:
        notes.append("no effect picked yet")
    gains = "now has" if step.was else "gains"
    return [
        f"🩹 {bold(step.name)} {gains} a {wound(step.suffering)}",
        dotted(*notes),
        bars.pool_changes(step.before, step.after),
    ]


@describe.register
def _(step: WoundRemoved) -> list[str]:
    return [
        f"🩹 {bold(step.name)}’s {step.severity.label} wound is removed",
        bars.pool_changes(*step.pools) if step.pools else "",
    ]


@describe.register
def _(step: Treated) -> list[str]:
    prospect = step.prospect
    roll = f"d{prospect.die} ({step.face}){text.modifiers(prospect.modifiers)}"
    if prospect.help or step.helper:
        roll += f" +{prospect.help} help"
    if step.helper:
        roll += f" from {escape(step.helper)}"
    working = f"{roll} = {_total(step)} against {prospect.difficulty}"
    return [
        _outcome(step, has_improved=step.succeeded),
        text.small(dotted(working, f"{text.percent(prospect.chance)} chance")),
        _what_remains(step),
    ]


def _course_of_treatment(attempts: Sequence[Treated]) -> list[str]:
    """Several attempts on one wound. Those that had the same odds share a line."""
    totals_by_prospect: dict[Prospect, list[str]] = {}
    for attempt in attempts:
        total = f"**{_total(attempt)}** ✓" if attempt.succeeded else _total(attempt)
        totals_by_prospect.setdefault(attempt.prospect, []).append(total)

    lines = [_outcome(attempts[-1], has_improved=any(attempt.succeeded for attempt in attempts))]
    for prospect, totals in totals_by_prospect.items():
        roll = f"d{prospect.die}{text.modifiers(prospect.modifiers)}"
        if prospect.help:
            roll += f" +{prospect.help} help"
        lines.append(f"-# {roll} against {prospect.difficulty} ({text.percent(prospect.chance)}): {', '.join(totals)}")
    lines.append(_what_remains(attempts[-1]))
    return lines


def _outcome(last_attempt: Treated, *, has_improved: bool) -> str:
    their_wound = f"🩹 {bold(last_attempt.name)}’s {last_attempt.severity.label} wound"
    if last_attempt.left is None:
        return f"{their_wound} is healed"
    return f"{their_wound} gets better" if has_improved else f"{their_wound} is no better"


@describe.register
def _(step: Untreatable) -> list[str]:
    return [f"🩹 {bold(step.name)}’s {step.severity.label} wound is out of reach: {outlook(step.prospect, None)}"]


def _total(step: Treated) -> str:
    """What a treatment roll came to, with its modifiers and help."""
    return text.number(step.face + stats.total(step.prospect.modifiers) + step.prospect.help)


def _what_remains(step: Treated) -> str:
    if step.left is None or step.next is None:
        return ""
    return dotted(f"{wound(step.left)}, {treatments_left(step.left)}", f"next: {outlook(step.next, step.nights)}")
