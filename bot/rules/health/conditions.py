"""Conditions: names on a creature that change its numbers, hurt or heal it each round, and run out."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import msgspec

from bot import dice, limits
from bot.errors import Refusal
from bot.rules import healing
from bot.rules.ability import require_alive
from bot.rules.health import damage
from bot.rules.names import key
from bot.rules.play import C, Play, Skipped, Step, is_secret
from bot.rules.purposes import Purpose
from bot.rules.state import Character, Clock, Condition, Creature, Duration, Enemy
from bot.rules.terms import Pool

_DAY = 24 * 60


class ConditionAdded(Step, frozen=True, tag="condition_added", kw_only=True):
    name: str
    condition: Condition
    replaces: bool = False
    waits: bool = False
    """Its rounds begin with the next battle."""
    enemy: bool = False
    secret: bool = False
    rolled: dice.Rolled | None = None
    """The roll for how long it lasts."""
    is_brief: bool = False
    """It is timed by the clock, which rounds don't move, and so ends with a battle."""
    waits_minutes: int = 0

    def for_players(self) -> Step | None:
        if not self.enemy:
            return self
        seen = msgspec.structs.replace(self, condition=as_players_see(self.condition), replaces=False)
        return None if self.secret else seen


class ConditionEnded(Step, frozen=True, tag="condition_ended", kw_only=True):
    name: str
    condition: str
    removed: bool = False
    at: Clock | None = None
    secret: bool = False

    def for_players(self) -> Step | None:
        return None if self.secret else self


def add(play: Play, targets: Sequence[Creature], condition: Condition) -> None:
    check(condition)
    if condition.damage:
        type = condition.damage.type or play.rules.conditions.damage_type
        condition = replace(condition, damage=replace(condition.damage, type=type))
    if condition.heal:
        condition = replace(condition, pool=condition.pool or play.rules.conditions.heal_pool)
    lasts, rolled = _begun(play, condition)
    play.each(targets, lambda target: _add(play, target, replace(condition, lasts=lasts), rolled))


def remove(play: Play, creature: Creature, name: str) -> None:
    creature = play.current(creature)
    if (condition := named(creature, name)) is None:
        theirs = ", ".join(each.name for each in creature.conditions)
        raise Refusal(f"{creature.name} has no “{name}”{theirs and f', only {theirs}'}.", is_for_players=True)
    play.put(replace(creature, conditions=tuple(each for each in creature.conditions if each is not condition)))
    play.tell(
        ConditionEnded(name=creature.name, condition=condition.name, removed=True, secret=is_secret(creature)), creature
    )


def end_round(play: Play) -> None:
    """Each creature's conditions hurt or heal it in the order added, and then lose a round."""
    for creature in play.party.creatures:
        if not creature.conditions or _is_elsewhere(creature):
            continue
        for condition in creature.conditions:
            _tick(play, creature, condition)
        _run_down(play, play.current(creature), _less_a_round)


def end_battle(play: Play) -> None:
    for creature in play.party.creatures:
        if not (isinstance(creature, Enemy) and creature.in_reserve):
            _run_down(
                play, creature, lambda lasts: None if lasts.rounds or lasts.battle or _is_brief(play, lasts) else lasts
            )


def minutes_left(play: Play, lasts: Duration) -> int | None:
    """The game time until it runs out. Rounds wait only so long for a battle."""
    if lasts.rounds and not play.scene.battle:
        return max(1, play.rules.conditions.rounds_wait_minutes - lasts.waited)
    return lasts.minutes or None


def wear_off(play: Play, creature: C, minutes: int, now: Clock) -> C:
    def less_those_minutes(lasts: Duration) -> Duration | None:
        if (left := minutes_left(play, lasts)) is None:
            return lasts
        if left <= minutes:
            return None
        return replace(lasts, waited=lasts.waited + minutes) if lasts.rounds else Duration(minutes=left - minutes)

    return _run_down(play, creature, less_those_minutes, now)


def named(creature: Creature, name: str) -> Condition | None:
    return next((each for each in creature.conditions if key(each.name) == key(name)), None)


def as_players_see(condition: Condition) -> Condition:
    """On an enemy: its name and its time left."""
    return Condition(name=condition.name, lasts=condition.lasts)


def check(condition: Condition) -> None:
    if not key(condition.name):
        raise Refusal("A condition needs a name, such as Poison.")
    limits.within("The length of a condition’s name", len(condition.name), 1, limits.NAME_LENGTH)
    limits.within("The change to Defense", condition.defense, -limits.STAT)
    limits.within("The change to Evade", condition.evade, -limits.EVADE, limits.EVADE)
    limits.within("The change to checks", condition.checks, -limits.STAT)
    limits.within("A condition’s rounds", condition.lasts.rounds, 0, limits.CONDITION_ROUNDS)
    limits.within("A condition’s days", condition.lasts.minutes // _DAY, 0, limits.DAYS_PASSED)
    if condition.lasts.dice:
        limits.within(
            "The number of a duration’s dice", dice.parse(condition.lasts.dice).count, 0, limits.DICE_IN_A_CONDITION
        )
    if condition.pool and not condition.heal:
        raise Refusal("A pool goes with healing. Add heal, such as 1d4.")
    for expression in filter(None, (condition.damage and condition.damage.dice, condition.heal)):
        limits.within("The number of a condition’s dice", dice.parse(expression).count, 0, limits.DICE_IN_A_CONDITION)
        if not dice.parse(expression).count:
            limits.within("A condition’s damage or healing", dice.parse(expression).roll(lambda _: 1).total)
        for extreme in (lambda sides: 1, lambda sides: max(1, sides - 1)):
            limits.within("A condition’s damage or healing", max(0, dice.parse(expression).roll(extreme).total))


def _begun(play: Play, condition: Condition) -> tuple[Duration, dice.Rolled | None]:
    """Its duration from this moment, with any dice rolled."""
    lasts = condition.lasts
    if lasts.until is not None:
        return Duration(minutes=(lasts.until - play.scene.clock.minute - 1) % _DAY + 1), None
    if not lasts.dice:
        return lasts, None
    rolled = dice.parse(lasts.dice).roll(play.dice_for(Purpose.DURATION, key(condition.name)))
    times = max(1, rolled.total)
    rounds, minutes = (
        min(lasts.rounds * times, limits.CONDITION_ROUNDS),
        min(lasts.minutes * times, limits.DAYS_PASSED * _DAY),
    )
    return Duration(rounds=rounds, minutes=minutes), rolled


def _is_brief(play: Play, lasts: Duration) -> bool:
    return 0 < lasts.minutes <= play.rules.conditions.brief_minutes


def _add(play: Play, target: Creature, condition: Condition, rolled: dice.Rolled | None) -> None:
    target = play.current(target)
    require_alive(target)
    old = named(target, condition.name)
    others = tuple(each for each in target.conditions if each is not old)
    if len(others) >= limits.CONDITIONS:
        raise Refusal(
            f"{target.name} has {limits.CONDITIONS} conditions, which is the limit. Remove one first.",
            is_for_players=True,
        )
    play.put(replace(target, conditions=(*others, condition)))
    play.tell(
        ConditionAdded(
            name=target.name,
            condition=condition,
            replaces=old is not None,
            waits=play.scene.battle is None and bool(condition.lasts.rounds or condition.lasts.battle),
            enemy=isinstance(target, Enemy),
            secret=is_secret(target),
            rolled=rolled,
            is_brief=_is_brief(play, condition.lasts),
            waits_minutes=(minutes_left(play, condition.lasts) or 0) if condition.lasts.rounds else 0,
        ),
        target,
    )
    if condition.pool is Pool.FHP and not target.max_fhp:
        reason = f"{target.name} has no FHP, so {condition.name} will heal nothing. With pool:HP, it heals HP."
        play.tell(Skipped(reason, isinstance(target, Enemy)), target)


def _is_elsewhere(creature: Creature) -> bool:
    return not creature.in_the_scene if isinstance(creature, Character) else is_secret(creature)


def _tick(play: Play, creature: Creature, condition: Condition) -> None:
    try:
        if (harm := condition.damage) and condition in play.current(creature).conditions:
            roll = play.dice_for(Purpose.CONDITION_DAMAGE, creature.id, key(condition.name))
            rolled, type = dice.parse(harm.dice).roll(roll), harm.type or play.rules.conditions.damage_type
            damage.hit(play, creature, rolled, type, harm.flux, source=damage.Source(condition=condition.name))
        if condition.heal and condition in play.current(creature).conditions:
            if not play.current(creature).hp:
                raise Refusal("they are down.")
            roll = play.dice_for(Purpose.CONDITION_HEALING, creature.id, key(condition.name))
            rolled, pool = dice.parse(condition.heal).roll(roll), condition.pool or play.rules.conditions.heal_pool
            healing.heal(play, [creature], pool, rolled, source=condition.name)
    except Refusal as refusal:
        play.pass_over(creature, refusal, f"{condition.name} does nothing for {creature.name}: ")


def _less_a_round(lasts: Duration) -> Duration | None:
    if not lasts.rounds:
        return lasts
    return Duration(rounds=lasts.rounds - 1) if lasts.rounds > 1 else None


def _run_down(play: Play, creature: C, left_of: Callable[[Duration], Duration | None], at: Clock | None = None) -> C:
    """`left_of` gives what is left of a duration, or None if it has run out."""
    kept = []
    for condition in creature.conditions:
        if left := left_of(condition.lasts):
            kept.append(condition if left is condition.lasts else replace(condition, lasts=left))
        else:
            play.tell(
                ConditionEnded(name=creature.name, condition=condition.name, at=at, secret=is_secret(creature)),
                creature,
            )
    return creature if tuple(kept) == creature.conditions else play.put(replace(creature, conditions=tuple(kept)))
