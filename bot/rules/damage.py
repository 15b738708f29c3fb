"""A hit: multiply it, take off Defense, and drain the pools in order."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from math import prod

from msgspec import Struct

from bot import limits
from bot.dice import Rolled
from bot.rules import stats
from bot.rules.play import C, Play, Step, require_alive
from bot.rules.rescue import collapse
from bot.rules.ruleset import Ruleset
from bot.rules.state import Armor, Character, Creature, Enemy
from bot.rules.terms import Band, DamageType, Flux


class Multiplier(Struct, frozen=True, omit_defaults=True):
    factor: str
    affinity: Flux | None = None
    """The affinity it comes from. Without one, it comes from a wound."""


class Struck(Step, frozen=True, tag="struck"):
    """A hit on an enemy, as players see it."""

    name: str
    rolled: Rolled
    flux: Flux | None
    effectiveness: str | None
    band: Band


class Hit(Step, frozen=True, tag="hit", kw_only=True):
    name: str
    rolled: Rolled
    type: DamageType
    flux: Flux | None = None
    effectiveness: str | None = None
    multipliers: tuple[Multiplier, ...] = ()
    multiplied: int
    defense: int = 0
    armor: Armor | None = None
    stopped_by_armor: int = 0
    damage: int
    before: stats.Pools
    after: stats.Pools
    band: Band | None = None
    """Set when the target is an enemy."""

    def for_players(self) -> Step:
        if self.band is None:
            return self
        return Struck(self.name, self.rolled, self.flux, self.effectiveness, self.band)


def deal(play: Play, targets: Sequence[Creature], rolled: Rolled, type: DamageType, flux: Flux | None) -> None:
    """Several targets share one roll."""
    limits.within("Damage", max(0, rolled.total))
    play.each(targets, lambda target: hit(play, target, rolled, type, flux))


def hit(play: Play, target: Creature, rolled: Rolled, type: DamageType, flux: Flux | None = None) -> None:
    target = play.current(target)
    require_alive(target)
    rules = play.rules
    affinities = _against_affinities(target, flux, rules)
    vulnerabilities = stats.vulnerabilities(target, flux, rules) if flux else []
    effectiveness = prod(affinities.values())
    multiplied = int(max(0, rolled.total) * effectiveness * prod(vulnerabilities))

    defended = type is DamageType.NORMAL
    defense = target.defense if defended else 0
    armor = _stopped_by(target.armor, multiplied, flux, rules) if defended and target.armor else 0
    damage = max(0, multiplied - defense - armor)

    hurt = _drain(target, damage, type)
    hurt = play.put(replace(hurt, known=True) if isinstance(hurt, Enemy) else hurt)
    play.tell(
        Hit(
            name=target.name,
            rolled=rolled,
            type=type,
            flux=flux,
            effectiveness=str(effectiveness) if flux and rules.flux.effectiveness else None,
            multipliers=(
                *(Multiplier(str(factor), affinity) for affinity, factor in affinities.items()),
                *(Multiplier(str(factor)) for factor in vulnerabilities),
            ),
            multiplied=multiplied,
            defense=defense,
            armor=target.armor if defended else None,
            stopped_by_armor=armor,
            damage=damage,
            before=stats.pools(target, rules),
            after=stats.pools(hurt, rules),
            band=stats.band(hurt, rules) if isinstance(hurt, Enemy) else None,
        )
    )
    if isinstance(hurt, Character) and hurt.hp == 0 < target.hp:
        collapse(play, hurt)


def _against_affinities(target: Creature, flux: Flux | None, rules: Ruleset) -> dict[Flux, Fraction]:
    if flux is None or not rules.flux.effectiveness:
        return {}
    return {affinity: rules.flux.multiplier(flux, affinity) for affinity in target.affinities}


def _stopped_by(armor: Armor, incoming: int, flux: Flux | None, rules: Ruleset) -> int:
    """Typed armor is worth more against the types that are weak against it."""
    if flux is None or armor.flux is None or not rules.flux.effectiveness:
        return armor.points
    cell = rules.flux.multiplier(flux, armor.flux)
    return int(armor.points / cell) if cell else incoming


def _drain(target: C, damage: int, type: DamageType) -> C:
    if type is DamageType.DIRECT:
        return replace(target, hp=max(0, target.hp - damage))
    from_thp = min(damage, target.thp)
    from_fhp = min(damage - from_thp, target.fhp)
    from_hp = min(damage - from_thp - from_fhp, target.hp)
    return replace(target, thp=target.thp - from_thp, fhp=target.fhp - from_fhp, hp=target.hp - from_hp)
