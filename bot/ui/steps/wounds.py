"""Wounds and their treatment."""

from collections.abc import Sequence
from fractions import Fraction

from bot.rules.health.wounds import Suffering, Wounded, WoundRemoved
from bot.rules.survival.treatment import Prospect, Treated, Untreatable
from bot.rules.terms import Effect, Flux, Severity, WoundKind
from bot.ui.kit import text
from bot.ui.kit.text import bold, dotted, escape
from bot.ui.steps.describe import describe


def over_downtime(name: str, attempts: Sequence[Treated | Untreatable], left: Sequence[Suffering]) -> list[str]:
    """One character's wounds, each told once: with all its rolls, or as out of reach, or as not yet treated."""
    lines = []
    for severity in Severity:
        on_it = [each for each in attempts if each.severity is severity]
        if rolled := [each for each in on_it if isinstance(each, Treated)]:
            lines += _course(rolled)
        elif on_it:
            lines += describe(on_it[-1])
        else:
            untreated = (each for each in left if each.wound.severity is severity)
            lines += [f"🩹 {bold(name)}’s {wound(each)} is untreated, {treatments_left(each)}" for each in untreated]
    return lines


def wound(suffering: Suffering) -> str:
    """A wound in words, such as `Major trauma “Night terrors” (Speed −1)`."""
    it, size = suffering.wound, suffering.size
    effects = {
        Effect.SPEED: f"Speed −{size}",
        Effect.MAX_HP: f"max HP −{size}%",
        Effect.MAX_FHP: f"max FHP −{size}%",
        Effect.ATTRIBUTE: f"{escape(it.detail)} −{size}",
    }
    if it.effect is Effect.VULNERABILITY:
        effects[it.effect] = f"{text.factor(size)} from {text.flux(Flux(it.detail))}"
    words = f"{it.severity.label} {'trauma' if it.kind is WoundKind.TRAUMA else 'wound'}"
    words += f" “{escape(it.name)}”" if it.name else ""
    return words + (f" ({effects[it.effect]})" if it.effect in effects else "")


def treatments_left(suffering: Suffering) -> str:
    return f"{text.count(suffering.wound.treatments_left, 'treatment')} left"


def outlook(prospect: Prospect, nights: Fraction | str | None) -> str:
    if not prospect.chance:
        return f"difficulty {prospect.difficulty}, needs +{prospect.least_help} help"
    until_gone = f", {text.nights(nights)} to heal" if nights else ""
    return f"difficulty {prospect.difficulty}, {text.percent(prospect.chance)} chance{until_gone}"


@describe.register
def _(step: Wounded) -> list[str]:
    now = step.suffering
    notes = [treatments_left(now), "effect rolled" if step.rolled else ""]
    if step.was and step.was.wound.effect:
        notes.append(f"was {wound(step.was)} with {treatments_left(step.was)}")
    if now.wound.effect is None:
        notes.append("no effect picked yet")
    return [
        f"🩹 {bold(step.name)} {'now has' if step.was else 'gains'} a {wound(now)}",
        dotted(*notes),
        text.pool_changes(step.before, step.after),
    ]


@describe.register
def _(step: WoundRemoved) -> list[str]:
    return [
        f"🩹 {bold(step.name)}’s {step.severity.label} wound is removed",
        text.pool_changes(*step.pools) if step.pools else "",
    ]


@describe.register
def _(step: Treated) -> list[str]:
    attempt = step.prospect
    outcome = "is healed" if step.left is None else "gets better" if step.succeeded else "is no better"
    source = f" from {escape(step.helper)}" if step.helper else ""
    help = f" +{attempt.help} help{source}" if attempt.help or step.helper else ""
    rolled = f"d{attempt.die} ({step.face}){text.modifiers(attempt.modifiers)}{help} = {_total(step)}"
    lines = [
        f"🩹 {bold(step.name)}’s {step.severity.label} wound {outcome}",
        text.small(dotted(f"{rolled} against {attempt.difficulty}", f"{text.percent(attempt.chance)} chance")),
    ]
    return [*lines, _what_remains(step)]


def _course(attempts: Sequence[Treated]) -> list[str]:
    last = attempts[-1]
    successes = sum(attempt.succeeded for attempt in attempts)
    outcome = "is healed" if last.left is None else "gets better" if successes else "is no better"
    lines = [f"🩹 {bold(last.name)}’s {last.severity.label} wound {outcome}"]
    stages: dict[Prospect, list[str]] = {}
    for attempt in attempts:
        stages.setdefault(attempt.prospect, []).append(
            f"**{_total(attempt)}** ✓" if attempt.succeeded else _total(attempt)
        )
    for stage, totals in stages.items():
        sum_ = f"d{stage.die}{text.modifiers(stage.modifiers)}{f' +{stage.help} help' if stage.help else ''}"
        lines.append(f"-# {sum_} against {stage.difficulty} ({text.percent(stage.chance)}): {', '.join(totals)}")
    return [*lines, _what_remains(last)]


@describe.register
def _(step: Untreatable) -> list[str]:
    return [f"🩹 {bold(step.name)}’s {step.severity.label} wound is out of reach: {outlook(step.prospect, None)}"]


def _total(step: Treated) -> str:
    return text.number(step.face - step.prospect.face_needed + step.prospect.difficulty)


def _what_remains(step: Treated) -> str:
    if step.left is None or step.next is None:
        return ""
    return dotted(f"{wound(step.left)}, {treatments_left(step.left)}", f"next: {outlook(step.next, step.nights)}")
