"""A hit: multiply it, take off Defense, and drain the pools in order."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from fractions import Fraction
from math import prod
from typing import Literal

from msgspec import Struct, structs

from bot import limits
from bot.dice import Rolled
from bot.rules import stats
from bot.rules.ability import require_in_play
from bot.rules.health.rescue import collapse
from bot.rules.play import C, Play, Step, bring_into_the_fight
from bot.rules.ruleset import Ruleset
from bot.rules.state import Armor, Character, Creature, Enemy
from bot.rules.terms import Band, DamageType, Flux, Pool


class Multiplier(Struct, frozen=True, omit_defaults=True):
    """One factor on a hit's damage, and the reason for it."""

    factor: str
    affinity: Flux | None = None
    """The affinity it comes from."""
    reason: Literal["wound", "half", "resistance", "immunity"] = "wound"
    """Where it comes from, if not from an affinity."""


class EvadeRoll(Struct, frozen=True, omit_defaults=True):
    """A roll to evade, which succeeds if its face is no higher than the target's Evade."""

    die: int
    face: int
    evade: int
    changes: tuple[stats.Modifier, ...] = ()


class Source(Struct, frozen=True, omit_defaults=True, gc=False):
    """Where a hit comes from, if it is more than a GM's word."""

    attacker: str = ""
    skill: str = ""
    condition: str = ""
    secret_roll: bool = False
    was_pending: bool = False
    hides_its_dice: bool = False
    """Whether players see only the total, since the working has an enemy's attribute or bonus."""


class Bonus(Struct, frozen=True):
    """What one of an attacker's conditions added to a hit, or took off."""

    condition: str
    rolled: Rolled


class Struck(Step, frozen=True, tag="struck"):
    """A hit on an enemy, as players see it."""

    name: str
    rolled: Rolled | None
    flux: Flux | None
    effectiveness: str | None
    band: Band
    source: Source = Source()
    half: bool = False
    bonuses: tuple[Bonus, ...] = ()


class Hit(Step, frozen=True, tag="hit", kw_only=True):
    """Damage that reached one target, with all of its working."""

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
    source: Source = Source()
    defense_changes: tuple[stats.Modifier, ...] = ()
    failed_evade: EvadeRoll | None = None
    bonuses: tuple[Bonus, ...] = ()

    @property
    def total(self) -> int:
        """The roll with its bonuses, before any multiplier."""
        return with_bonuses(self.rolled, self.bonuses)

    def for_players(self) -> Step:
        hit = self
        if self.source.hides_its_dice:
            hit = structs.replace(self, rolled=Rolled.plain(self.total), bonuses=())
        if self.band is None:
            return self._without_its_working() if self.source.secret_roll else hit
        rolled = None if self.source.condition or self.source.secret_roll else hit.rolled
        half = any(each.reason == "half" for each in self.multipliers)
        return Struck(self.name, rolled, self.flux, self.effectiveness, self.band, self.source, half, hit.bonuses)

    def _without_its_working(self) -> "Hit":
        """Only what the target lost, which their pools show anyway."""
        lost = sum(getattr(self.before, pool) - getattr(self.after, pool) for pool in Pool)
        return Hit(
            name=self.name,
            rolled=Rolled.plain(lost),
            type=self.type,
            flux=self.flux,
            multiplied=lost,
            damage=lost,
            before=self.before,
            after=self.after,
        )


def deal(
    play: Play,
    targets: Sequence[Creature],
    rolled: Rolled,
    type: DamageType,
    flux: Flux | None,
    *,
    half: Collection[int] = (),
    source: Source | None = None,
) -> None:
    """Hits each target with one roll that they share. Those whose ids are in `half` take half."""
    limits.within("Damage", max(0, rolled.total))

    def strike(target: Creature, share: Rolled) -> None:
        hit(play, bring_into_the_fight(play, target), share, type, flux, half=target.id in half, source=source)

    play.each_sharing(targets, rolled, strike)


def hit(
    play: Play,
    target: Creature,
    rolled: Rolled,
    type: DamageType,
    flux: Flux | None = None,
    *,
    half: bool = False,
    source: Source | None = None,
    failed_evade: EvadeRoll | None = None,
    bonuses: tuple[Bonus, ...] = (),
) -> None:
    """Deals rolled damage to one target. A character who drops to 0 HP collapses."""
    target = play.current(target)
    require_in_play(target)
    rules = play.rules
    of_its_flux = [*_against_affinities(target, flux, rules), *_against_protections(target, flux, rules)]
    has_effectiveness = of_its_flux or (flux and rules.flux.effectiveness)
    multipliers = [*of_its_flux, *_against_wounds(target, flux, rules)]
    if half:
        multipliers.append(Multiplier(str(rules.attacks.half), reason="half"))
    multiplied = int(max(0, with_bonuses(rolled, bonuses)) * _product(multipliers))

    defended = type is DamageType.NORMAL
    defense = stats.defense(target) if defended else 0
    armor = _stopped_by(target.armor, multiplied, flux, rules) if defended and target.armor else 0
    damage = max(0, multiplied - defense - armor)

    hurt = _drain(target, damage, type)
    if isinstance(hurt, Enemy):
        hurt = replace(hurt, known=True, conditions=hurt.conditions if hurt.hp else ())
    play.put(hurt)
    play.tell(
        Hit(
            name=target.name,
            rolled=rolled,
            type=type,
            flux=flux,
            effectiveness=str(_product(of_its_flux)) if has_effectiveness else None,
            multipliers=tuple(multipliers),
            multiplied=multiplied,
            defense=defense,
            armor=target.armor if defended else None,
            stopped_by_armor=armor,
            damage=damage,
            before=stats.pools(target, rules),
            after=stats.pools(hurt, rules),
            band=stats.band(hurt, rules) if isinstance(hurt, Enemy) else None,
            source=source or Source(),
            defense_changes=stats.from_conditions(target, "defense") if defended else (),
            failed_evade=failed_evade,
            bonuses=bonuses,
        ),
        target,
    )
    if isinstance(hurt, Character) and hurt.hp == 0 and target.hp > 0:
        collapse(play, hurt)


def with_bonuses(rolled: Rolled, bonuses: Sequence[Bonus]) -> int:
    """The total of a roll and its bonuses."""
    return rolled.total + sum(bonus.rolled.total for bonus in bonuses)


def _product(multipliers: Sequence[Multiplier]) -> Fraction | int:
    return prod(Fraction(each.factor) for each in multipliers)


def _against_affinities(target: Creature, flux: Flux | None, rules: Ruleset) -> list[Multiplier]:
    if flux is None or not rules.flux.effectiveness:
        return []
    return [Multiplier(str(rules.flux.multiplier(flux, affinity)), affinity) for affinity in target.affinities]


def _against_protections(target: Creature, flux: Flux | None, rules: Ruleset) -> list[Multiplier]:
    if flux in target.immune:
        return [Multiplier(str(rules.attacks.immunity), reason="immunity")]
    if flux in target.resist:
        return [Multiplier(str(rules.attacks.resistance), reason="resistance")]
    return []


def _against_wounds(target: Creature, flux: Flux | None, rules: Ruleset) -> list[Multiplier]:
    if flux is None:
        return []
    return [Multiplier(str(factor)) for factor in stats.vulnerabilities(target, flux, rules)]


def _stopped_by(armor: Armor, incoming: int, flux: Flux | None, rules: Ruleset) -> int:
    """How much damage armor stops. Typed armor is worth more against the types that are weak against it."""
    if flux is None or armor.flux is None or not rules.flux.effectiveness:
        return armor.points
    effectiveness = rules.flux.multiplier(flux, armor.flux)
    return int(armor.points / effectiveness) if effectiveness else incoming


def _drain(target: C, damage: int, type: DamageType) -> C:
    """Takes damage from THP, then FHP, then HP. Direct damage goes straight to HP."""
    if type is DamageType.DIRECT:
        return replace(target, hp=max(0, target.hp - damage))
    from_thp = min(damage, target.thp)
    from_fhp = min(damage - from_thp, target.fhp)
    from_hp = min(damage - from_thp - from_fhp, target.hp)
    return replace(target, thp=target.thp - from_thp, fhp=target.fhp - from_fhp, hp=target.hp - from_hp)
