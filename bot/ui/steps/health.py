"""Hits, healing, falls, rescues and deaths."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

import msgspec

from bot.rules.healing import Healed, Mended
from bot.rules.health.damage import Hit, Struck
from bot.rules.health.death import Defeated, Died, Revived
from bot.rules.health.falls import Fell, Landed
from bot.rules.health.rescue import DieGiven, NoMatch, WentDown, Woke
from bot.rules.health.wounds import Wounded
from bot.rules.play import Group, Skipped, Step
from bot.rules.terms import Band, DamageType, Flux, Pool
from bot.ui.kit import commands, text
from bot.ui.kit.text import bold, dotted, escape
from bot.ui.steps.describe import describe
from bot.ui.steps.wounds import wound

_REASONS = {"wound": "for a wound", "half": "for half", "resistance": "resisted", "immunity": "immune"}


@dataclass(frozen=True, slots=True)
class Passing:
    """A hit, without the pools that it left."""

    hit: Hit

    @property
    def groups(self) -> tuple[Group, ...]:
        return self.hit.groups


@dataclass(frozen=True, slots=True)
class _Collapse:
    wounded: Wounded


def who_is_hit(step: object) -> str:
    hit = step.hit if isinstance(step, Passing) else step
    return hit.name if isinstance(hit, Hit | Struck) else ""


def with_collapses_joined(steps: Sequence[object]) -> list[object]:
    """Joins going down and the wound that it brings into one line."""
    joined: list[object] = []
    for step in steps:
        if isinstance(step, Wounded) and joined and joined[-1] == WentDown(step.name):
            joined[-1] = _Collapse(step)
        else:
            joined.append(step)
    return joined


def without_passing_bars(steps: Sequence[Step]) -> list[Step | Passing]:
    """Gives someone who is hit several times one bar and one change of pools, after the last hit."""
    first: dict[str, Hit] = {}
    last = {step.name: place for place, step in enumerate(steps) if isinstance(step, Hit)}
    told: list[Step | Passing] = list(steps)
    for place, step in enumerate(steps):
        if isinstance(step, Hit):
            before = first.setdefault(step.name, step).before
            told[place] = msgspec.structs.replace(step, before=before) if place == last[step.name] else Passing(step)
    return told


@describe.register
def _(step: Hit) -> list[str]:
    changes = dotted(text.pool_changes(step.before, step.after), step.band and text.band(step.band))
    return [*describe(Passing(step)), changes, text.health(step.after)]


@describe.register
def _(passing: Passing) -> list[str]:
    step = passing.hit
    origin = f" from {source}" if (source := text.source(step.source)) else ""
    effect = _effect(step.flux, step.effectiveness)
    if step.multiplied and not step.damage:
        effect = dotted(step.flux and text.flux(step.flux), "all of it is stopped")
    working = dotted(step.failed_evade and f"not evaded: {text.evade_roll(step.failed_evade)}", _working(step))
    return [
        dotted(f"⚔️ {bold(step.name)} takes {step.damage} {step.type.unit}{origin}", effect),
        text.small(working) if working != str(step.damage) else "",
    ]


def _working(step: Hit) -> str:
    working = [text.amount(step.rolled)]
    for each in step.multipliers:
        source = f"against {text.flux(each.affinity)}" if each.affinity else _REASONS[each.reason]
        working.append(f"{text.factor(each.factor)} {source}")
    if step.multipliers:
        working[-1] += f" = {step.multiplied}"
    if step.defense or step.defense_changes:
        changes = f" ({text.modifiers(step.defense_changes).strip()})" if step.defense_changes else ""
        working.append(f"−{step.defense} Defense{changes}" if step.defense else f"no Defense left{changes}")
    if step.armor:
        typed = f" ({step.armor.points} {step.armor.flux.label})" if step.armor.flux else ""
        working.append(f"−{step.stopped_by_armor} armor{typed}")
    if step.defense or step.armor:
        working[-1] += f" = {step.damage}"
    if step.type is not DamageType.NORMAL:
        working.append("ignores Defense" if step.type is DamageType.PIERCING else "straight to HP")
    return dotted(*working)


@describe.register
def _(step: Struck) -> list[str]:
    defeated, source = step.band is Band.DEFEATED, text.source(step.source)
    outcome = "is defeated" if defeated else "suffers" if step.source.condition else "is hit"
    origin = f" {'from' if outcome == 'suffers' else 'by'} {source}" if source else ""
    band = "but its HP is untouched" if step.band is Band.UNHURT else text.band(step.band)
    # A pending attack's roll was told when it was made.
    rolled = step.rolled and not step.source.was_pending and f"Attack {text.amount(step.rolled)}"
    return [
        dotted(
            f"{'💀' if defeated else '⚔️'} {bold(step.name)} {outcome}{origin}",
            _effect(step.flux, step.effectiveness),
            not defeated and band,
        ),
        text.small(dotted(rolled, step.half and "half")),
    ]


def _effect(flux: Flux | None, effectiveness: str | None) -> str:
    if flux is None or effectiveness in (None, "1"):
        return text.flux(flux) if flux else ""
    factor = Fraction(effectiveness or 1)
    words = "very effective" if factor > 1 else "not very effective"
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
        f"{'🛡️' if step.pool is Pool.THP else '💚'} {bold(step.name)} {outcome}{_from(step.source)}",
        text.small(working) if working != str(after - before) else "",
        text.pool_changes(step.before, step.after),
        text.health(step.after),
    ]


@describe.register
def _(step: Mended) -> list[str]:
    outcome = "🛡️ {} is shielded" if step.pool is Pool.THP else "💚 {} is healed"
    return [dotted(outcome.format(bold(step.name)) + _from(step.source, "by"), text.band(step.band))]


def _from(source: str, word: str = "from") -> str:
    return f" {word} {escape(source)}" if source else ""


@describe.register
def _(step: Fell) -> list[str]:
    metres = f"{text.decimal(step.metres)} m"
    height = f"{text.decimal(step.feet)} ft ({metres})" if step.feet else metres
    result = {"unharmed": "no harm done", "damage": f"{step.dice} damage", "down": "HP drops to 0", "death": "fatal"}
    fall = "falls" if len(step.names) == 1 else "fall"
    return [dotted(f"🪨 **{text.names(step.names)}** {fall} {height}", result[step.landing])]


@describe.register
def _(step: Landed) -> list[str]:
    return [f"{bold(step.name)} {text.pool_changes(step.before, step.after)}", text.health(step.after)]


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
    return [f"⏭️ {commands.advice(step.reason)}"]
