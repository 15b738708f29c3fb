"""Hits, healing and falls."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from bot.dice import Rolled
from bot.rules.healing import Healed, Mended
from bot.rules.health.damage import Bonus, Hit, Struck, with_bonuses
from bot.rules.health.falls import Fell, Landed
from bot.rules.play import Group, Skipped, Step
from bot.rules.stats import Pools
from bot.rules.terms import Band, DamageType, Flux, Pool
from bot.ui.kit import bars, commands, text
from bot.ui.kit.text import bold, dotted, escape
from bot.ui.steps.describe import describe

_REASONS = {"wound": "for a wound", "half": "for half", "resistance": "resisted", "immunity": "immune"}


@dataclass(frozen=True, slots=True)
class Passing:
    """A hit that is told without a health bar, because a later hit on the same target has it."""

    hit: Hit

    @property
    def groups(self) -> tuple[Group, ...]:
        return self.hit.groups


@dataclass(frozen=True, slots=True)
class _LastOfSeveral(Passing):
    """The hit that has the bar, and the change of pools since before the first."""

    pools_at_first: Pools


def who_is_hit(step: object) -> str:
    """The name of the target, if the step is a hit of any kind. Otherwise empty."""
    hit = step.hit if isinstance(step, Passing) else step
    return hit.name if isinstance(hit, Hit | Struck) else ""


def without_passing_bars(steps: Sequence[Step]) -> list[Step | Passing]:
    """Gives someone who is hit several times one bar and one change of pools, after the last hit."""
    first_hits: dict[str, Hit] = {}
    place_of_last_hit = {step.name: place for place, step in enumerate(steps) if isinstance(step, Hit)}
    told: list[Step | Passing] = []
    for place, step in enumerate(steps):
        if not isinstance(step, Hit):
            told.append(step)
            continue
        first_hit = first_hits.setdefault(step.name, step)
        if place != place_of_last_hit[step.name]:
            told.append(Passing(step))
        elif step is first_hit:
            told.append(step)
        else:
            told.append(_LastOfSeveral(step, first_hit.before))
    return told


@describe.register
def _(step: Hit) -> list[str]:
    return _with_its_bar(step, step.before)


@describe.register
def _(last: _LastOfSeveral) -> list[str]:
    return _with_its_bar(last.hit, last.pools_at_first)


def _with_its_bar(step: Hit, before: Pools) -> list[str]:
    changes = dotted(bars.pool_changes(before, step.after), step.band and text.band(step.band))
    return [*describe(Passing(step)), changes, bars.health(step.after)]


@describe.register
def _(passing: Passing) -> list[str]:
    step = passing.hit
    source = text.source(step.source)
    origin = f" from {source}" if source else ""
    if step.damage and step.before == step.after:
        return [f"⚔️ {bold(step.name)} is down already, and loses nothing{f' to {source}' if source else ''}"]
    if step.multiplied and not step.damage:
        effect = dotted(step.flux and text.flux(step.flux), "all of it is stopped")
    else:
        effect = _effectiveness(step.flux, step.effectiveness)
    working = dotted(step.failed_evade and f"not evaded: {text.evade_roll(step.failed_evade)}", _working(step))
    return [
        dotted(f"⚔️ {bold(step.name)} takes {step.damage} {step.type.unit}{origin}", effect),
        text.small(working) if working != str(step.damage) else "",
    ]


def _working(step: Hit) -> str:
    """A hit's arithmetic, such as `2d6 (4, 3) = 7 · ×2 against 💧 Wava = 14 · −2 Defense = 12`."""
    working = _roll_and_bonuses(step.rolled, step.bonuses)
    for multiplier in step.multipliers:
        reason = f"against {text.flux(multiplier.affinity)}" if multiplier.affinity else _REASONS[multiplier.reason]
        working.append(f"{text.factor(multiplier.factor)} {reason}")
    if step.multipliers:
        working[-1] += f" = {step.multiplied}"
    if step.defense or step.defense_changes:
        defense = f"−{step.defense} Defense" if step.defense else "no Defense left"
        working.append(defense + text.modifiers_in_brackets(step.defense_changes))
    if step.armor:
        armor_type = f" ({step.armor.points} {step.armor.flux.label})" if step.armor.flux else ""
        working.append(f"−{step.stopped_by_armor} armor{armor_type}")
    if step.defense or step.armor:
        working[-1] += f" = {step.damage}"
    if step.type is not DamageType.NORMAL:
        working.append("ignores Defense" if step.type is DamageType.PIERCING else "straight to HP")
    return dotted(*working)


def _roll_and_bonuses(rolled: Rolled, bonuses: Sequence[Bonus]) -> list[str]:
    """The parts of a hit before any multiplier, such as `2d6 (4, 3) = 7` and `+2 Rage = 9`."""
    if not bonuses:
        return [text.amount(rolled)]
    parts = [text.roll(rolled), *map(_bonus, bonuses)]
    parts[-1] += f" = {text.number(with_bonuses(rolled, bonuses))}"
    return parts


def _bonus(bonus: Bonus) -> str:
    """Such as `+2 Rage`, or `+3 Bless (1d4)`."""
    words = f"{text.signed(bonus.rolled.total)} {escape(bonus.condition)}"
    return f"{words} ({bonus.rolled.expression.lstrip('+-').replace('*', '×')})" if bonus.rolled.throws else words


@describe.register
def _(step: Struck) -> list[str]:
    name = bold(step.name)
    source = text.source(step.source)
    by = f" by {source}" if source else ""
    band = "but its HP is untouched" if step.band is Band.UNHURT else text.band(step.band)
    effect = _effectiveness(step.flux, step.effectiveness)
    if step.band is Band.DEFEATED:
        headline = dotted(f"💀 {name} is defeated{by}", effect)
    elif step.source.condition:
        origin = f" from {source}" if source else ""
        headline = dotted(f"⚔️ {name} suffers{origin}", effect, band)
    else:
        headline = dotted(f"⚔️ {name} is hit{by}", effect, band)
    # A pending attack's roll was told when it was made.
    roll = ""
    if step.rolled and (step.bonuses or not step.source.was_pending):
        roll = f"Attack {dotted(*_roll_and_bonuses(step.rolled, step.bonuses))}"
    return [headline, text.small(dotted(roll, step.half and "half"))]


def _effectiveness(flux: Flux | None, effectiveness: str | None) -> str:
    """A hit's Flux type and how well it worked, such as `🔥 Ivris, very effective`."""
    if flux is None:
        return ""
    if effectiveness is None or effectiveness == "1":
        return text.flux(flux)
    factor = Fraction(effectiveness)
    if factor == 0:
        return f"{text.flux(flux)}, no effect"
    verdict = "very effective" if factor > 1 else "not very effective"
    return f"{text.flux(flux)}, {verdict}"


@describe.register
def _(step: Healed) -> list[str]:
    name = bold(step.name)
    points: int = getattr(step.after, step.pool)
    gained = points - getattr(step.before, step.pool)
    if step.rolled is None and not gained:
        return [f"💚 {name} has no {step.pool.label} to regain"]
    if step.pool is Pool.THP:
        has = "has" if gained > 0 else "keeps"
        outcome = f"🛡️ {name} {has} {points} THP"
        limit = "THP doesn’t stack: the higher stays"
    else:
        outcome = f"💚 {name} regains {gained} {step.pool.label}"
        limit = f"stops at the maximum of {points}"
    if step.source:
        outcome += f" from {escape(step.source)}"
    working = ""
    if step.rolled:
        working = dotted(text.amount(step.rolled), step.rolled.total > gained and limit)
    return [
        outcome,
        text.small(working) if working != str(gained) else "",
        bars.pool_changes(step.before, step.after),
        bars.health(step.after),
    ]


@describe.register
def _(step: Mended) -> list[str]:
    name = bold(step.name)
    outcome = f"🛡️ {name} is shielded" if step.pool is Pool.THP else f"💚 {name} is healed"
    if step.source:
        outcome += f" by {escape(step.source)}"
    return [dotted(outcome, text.band(step.band))]


@describe.register
def _(step: Fell) -> list[str]:
    metres = f"{text.decimal(step.metres)} m"
    height = f"{text.decimal(step.feet)} ft ({metres})" if step.feet else metres
    result = {"unharmed": "no harm done", "damage": f"{step.dice} damage", "down": "HP drops to 0", "death": "fatal"}
    fall = "falls" if len(step.names) == 1 else "fall"
    return [dotted(f"🪨 **{text.names(step.names)}** {fall} {height}", result[step.landing])]


@describe.register
def _(step: Landed) -> list[str]:
    return [f"{bold(step.name)} {bars.pool_changes(step.before, step.after)}", bars.health(step.after)]


@describe.register
def _(step: Skipped) -> list[str]:
    return [f"⏭️ {commands.advice(step.reason)}"]
