"""Hits, healing, falls, rescues and deaths."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from bot.rules.damage import Hit, Struck
from bot.rules.death import Defeated, Died, Revived
from bot.rules.falls import Fell
from bot.rules.healing import Healed, Mended
from bot.rules.play import Skipped
from bot.rules.rescue import DieGiven, NoMatch, WentDown, Woke
from bot.rules.terms import Band, DamageType, Flux, Pool
from bot.rules.wounds import Wounded
from bot.ui import text
from bot.ui.steps.describe import describe
from bot.ui.steps.wounds import wound
from bot.ui.text import bold, dotted, escape

_UNITS = {DamageType.NORMAL: "DMG", DamageType.PIERCING: "pDMG", DamageType.DIRECT: "dDMG"}


@dataclass(frozen=True, slots=True)
class _Collapse:
    wounded: Wounded


def with_collapses_joined(steps: Sequence[object]) -> list[object]:
    """Going down and the wound it brings are one line."""
    joined: list[object] = []
    for step in steps:
        if isinstance(step, Wounded) and joined and joined[-1] == WentDown(step.name):
            joined[-1] = _Collapse(step)
        else:
            joined.append(step)
    return joined


@describe.register
def _(step: Hit) -> list[str]:
    working = [text.amount(step.rolled)]
    for each in step.multipliers:
        source = f"against {text.flux(each.affinity)}" if each.affinity else "for a wound"
        working.append(f"{text.factor(each.factor)} {source}")
    if step.multipliers:
        working[-1] += f" = {step.multiplied}"
    if step.defense:
        working.append(f"−{step.defense} Defense")
    if step.armor:
        typed = f" ({step.armor.points} {step.armor.flux.label})" if step.armor.flux else ""
        working.append(f"−{step.stopped_by_armor} armor{typed}")
    if step.defense or step.armor:
        working[-1] += f" = {step.damage}"
    if step.type is not DamageType.NORMAL:
        working.append("ignores Defense" if step.type is DamageType.PIERCING else "straight to HP")
    return [
        dotted(f"⚔️ {bold(step.name)} takes {step.damage} {_UNITS[step.type]}", _effect(step.flux, step.effectiveness)),
        dotted(*working) if working != [str(step.damage)] else "",
        dotted(text.pool_changes(step.before, step.after), step.band and text.band(step.band)),
        text.health(step.after),
    ]


@describe.register
def _(step: Struck) -> list[str]:
    outcome = "is defeated" if step.band is Band.DEFEATED else "is hit"
    return [
        dotted(f"⚔️ {bold(step.name)} {outcome}", _effect(step.flux, step.effectiveness)),
        dotted(f"Attack {text.amount(step.rolled)}", text.band(step.band)),
    ]


def _effect(flux: Flux | None, effectiveness: str | None) -> str:
    if flux is None or effectiveness is None:
        return text.flux(flux) if flux else ""
    factor = Fraction(effectiveness)
    words = "very effective" if factor > 1 else "normally effective" if factor == 1 else "not very effective"
    return f"{text.flux(flux)}, {words if factor else 'no effect'}"


@describe.register
def _(step: Healed) -> list[str]:
    before, after = getattr(step.before, step.pool), getattr(step.after, step.pool)
    offered = step.rolled.total if step.rolled else after - before
    if step.pool is Pool.THP:
        outcome, limit = f"{'has' if after > before else 'keeps'} {after} THP", "THP doesn’t stack: the higher stays"
    else:
        outcome, limit = f"regains {after - before} {step.pool.label}", f"stops at the maximum of {after}"
    if step.rolled is None and after == before:
        return [f"💚 {bold(step.name)} has no {step.pool.label} to regain"]
    working = dotted(step.rolled and text.amount(step.rolled), offered > after - before and limit)
    return [
        f"{'🛡️' if step.pool is Pool.THP else '💚'} {bold(step.name)} {outcome}",
        working if working != str(after - before) else "",
        text.pool_changes(step.before, step.after),
        text.health(step.after),
    ]


@describe.register
def _(step: Mended) -> list[str]:
    return [dotted(f"💚 {bold(step.name)} is healed", text.band(step.band))]


@describe.register
def _(step: Fell) -> list[str]:
    metres = f"{text.decimal(step.metres)} m"
    height = f"{text.decimal(step.feet)} ft ({metres})" if step.feet else metres
    result = {"unharmed": "no harm done", "damage": f"{step.dice} damage", "down": "HP drops to 0", "death": "fatal"}
    fall = "falls" if len(step.names) == 1 else "fall"
    return [dotted(f"🪨 **{text.names(step.names)}** {fall} {height}", result[step.landing])]


@describe.register
def _(step: WentDown) -> list[str]:
    return [f"🩸 {bold(step.name)} is down"]


@describe.register
def _(step: _Collapse) -> list[str]:
    wounded = step.wounded
    return [
        dotted(f"🩸 {bold(wounded.name)} is down", wound(wounded.suffering)),
        text.pool_changes(wounded.before, wounded.after),
    ]


@describe.register
def _(step: DieGiven) -> list[str]:
    given = f"{step.flux.symbol} {bold(step.helper)} gives {escape(step.name)} a die of {step.flux.label}"
    return [dotted(given, f"{step.given} of {step.needed}")]


@describe.register
def _(step: NoMatch) -> list[str]:
    return [f"💨 {bold(step.helper)} has no die that matches {escape(step.name)}"]


@describe.register
def _(step: Woke) -> list[str]:
    reduced = "For the rest of this round: Focus {}, with a fresh roll, and Speed {}"
    return [
        dotted(
            f"✨ {bold(step.name)} is {'stable, but still exhausted' if step.exhausted else 'back up'}", escape(step.by)
        ),
        dotted(f"{text.roll(step.rolled)} HP", text.pool_changes(step.before, step.after)),
        text.health(step.after),
        reduced.format(*step.focus_and_speed) if step.focus_and_speed and not step.exhausted else "",
    ]


@describe.register
def _(step: Died) -> list[str]:
    return [dotted(f"💀 {f'{step.at}: ' if step.at else ''}{bold(step.name)} dies", escape(step.cause))]


@describe.register
def _(step: Defeated) -> list[str]:
    return [dotted(f"💀 {bold(step.name)} is defeated", escape(step.cause))]


@describe.register
def _(step: Revived) -> list[str]:
    return [f"🕊️ {bold(step.name)} lives again", "Wounds stay, and fatigue is gone.", text.health(step.pools)]


@describe.register
def _(step: Skipped) -> list[str]:
    return [f"⏭️ {escape(step.reason)}"]
