"""Conditions: names on a creature that change its numbers, hurt or heal it each round, and run out."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import msgspec

from bot import dice, limits
from bot.errors import Refusal, slash
from bot.rules.ability import require_alive
from bot.rules.names import key, same_state
from bot.rules.play import C, Play, Skipped, Step, is_secret
from bot.rules.purposes import Purpose
from bot.rules.ruleset import EXTREME_ROLLS, Ruleset
from bot.rules.state import DAY, Clock, Condition, Creature, Duration, Enemy
from bot.rules.terms import Pool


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
    """For how much game time its rounds will wait for a battle."""

    def for_players(self) -> Step | None:
        if not self.enemy:
            return self
        if self.secret:
            return None
        return msgspec.structs.replace(self, condition=as_players_see(self.condition), replaces=False)


class ConditionEnded(Step, frozen=True, tag="condition_ended", kw_only=True):
    name: str
    condition: str
    removed: bool = False
    at: Clock | None = None
    secret: bool = False

    def for_players(self) -> Step | None:
        return None if self.secret else self


def add(play: Play, targets: Sequence[Creature], condition: Condition) -> None:
    """Gives each target a condition, in place of any of the same name. They share one roll for how long it lasts."""
    check(condition)
    if condition.lasts.save_ends and not condition.save:
        raise Refusal(
            f"Only a skill has a save that could end {condition.name}. Give some rounds, or use {slash('skill add')}."
        )
    condition = as_given(condition, play.rules)
    if condition.damage:
        damage_type = condition.damage.type or play.rules.conditions.damage_type
        condition = replace(condition, damage=replace(condition.damage, type=damage_type))
    if condition.heal:
        condition = replace(condition, pool=condition.pool or play.rules.conditions.heal_pool)
    lasts, rolled = _duration_from_now(play, condition)
    play.each(targets, lambda target: _add(play, target, replace(condition, lasts=lasts), rolled))


def remove(play: Play, creature: Creature, name: str) -> None:
    creature = play.current(creature)
    condition = named(creature, name)
    if condition is None:
        theirs = ", ".join(each.name for each in creature.conditions)
        only_theirs = f", only {theirs}" if theirs else ""
        raise Refusal(f"{creature.name} has no “{name}”{only_theirs}.", is_for_players=True)
    play.put(replace(creature, conditions=tuple(each for each in creature.conditions if each is not condition)))
    ended = ConditionEnded(name=creature.name, condition=condition.name, removed=True, secret=is_secret(creature))
    play.tell(ended, creature)


def end_battle(play: Play) -> None:
    """Ends the conditions that last for rounds, for the battle, or only briefly. Enemies in reserve keep theirs."""

    def after_the_battle(lasts: Duration) -> Duration | None:
        ends_with_it = lasts.rounds or lasts.battle or lasts.save_ends or _is_brief(play, lasts)
        return None if ends_with_it else lasts

    for creature in play.party.creatures:
        if not (isinstance(creature, Enemy) and creature.in_reserve):
            _run_down(play, creature, after_the_battle)


def minutes_left(play: Play, lasts: Duration) -> int | None:
    """The game time until a duration runs out, or None if time does not end it.

    Outside a battle even rounds run out, since they wait only so long for one.
    """
    if lasts.rounds and not play.scene.battle:
        return max(1, play.rules.conditions.rounds_wait_minutes - lasts.waited)
    return lasts.minutes or None


def wear_off(play: Play, creature: C, minutes: int, now: Clock) -> C:
    """Takes some game time off each of a creature's conditions, and ends those that run out."""

    def less_those_minutes(lasts: Duration) -> Duration | None:
        left = minutes_left(play, lasts)
        if left is None:
            return lasts
        if left <= minutes:
            return None
        if lasts.rounds:
            return replace(lasts, waited=lasts.waited + minutes)
        return replace(lasts, minutes=left - minutes)

    return _run_down(play, creature, less_those_minutes, now)


def named(creature: Creature, name: str) -> Condition | None:
    """The creature's condition of this name, if it has one."""
    return next((each for each in creature.conditions if key(each.name) == key(name)), None)


def cured_by(creature: Creature, cure: str) -> Condition | None:
    """The creature's condition that a cure ends. A cure for Poison also ends Poisoned."""
    alike = (each for each in creature.conditions if same_state(each.name, cure))
    return named(creature, cure) or next(alike, None)


def as_given(condition: Condition, rules: Ruleset) -> Condition:
    """The condition, made to stun if it leaves that to its name and the house rules list that name."""
    if condition.stuns is None and key(condition.name) in map(key, rules.conditions.stunning):
        return replace(condition, stuns=True)
    return condition


def needs_a_whole_round(condition: Condition, rules: Ruleset) -> bool:
    """Whether a condition that is given late in a round would lose by that. One that acts as it ends does not."""
    counts_rounds = condition.lasts.rounds or condition.lasts.save_ends
    acts_as_it_ends = condition.damage or condition.heal
    return bool(counts_rounds and (as_given(condition, rules).stuns or not acts_as_it_ends))


def in_figures(condition: Condition, figures: Callable[[str], str]) -> Condition:
    """The condition with each of its dice rewritten, so that they name no attribute of whoever gives it."""
    harm = condition.damage
    return replace(
        condition,
        damage=replace(harm, dice=figures(harm.dice)) if harm and harm.dice else harm,
        heal=condition.heal and figures(condition.heal),
        bonus=condition.bonus and figures(condition.bonus),
    )


def as_players_see(condition: Condition) -> Condition:
    """What players see of a condition on an enemy: its name and its time left."""
    return Condition(name=condition.name, lasts=condition.lasts)


def check(condition: Condition) -> None:
    """Refuses a condition that is out of bounds, so that none fails in the middle of a fight."""
    if not key(condition.name):
        raise Refusal("A condition needs a name, such as Poison.")
    limits.within("The length of a condition’s name", len(condition.name), 1, limits.NAME_LENGTH)
    limits.within("The change to Defense", condition.defense, -limits.STAT)
    limits.within("The change to Evade", condition.evade, -limits.EVADE, limits.EVADE)
    limits.within("The change to checks", condition.checks, -limits.STAT)
    limits.within("A condition’s rounds", condition.lasts.rounds, 0, limits.CONDITION_ROUNDS)
    limits.within("A condition’s days", condition.lasts.minutes // DAY, 0, limits.DAYS_PASSED)
    if condition.lasts.dice:
        dice_count = dice.parse(condition.lasts.dice).count
        limits.within("The number of a duration’s dice", dice_count, 0, limits.DICE_IN_A_CONDITION)
    if condition.pool and not condition.heal:
        raise Refusal("A pool goes with healing. Add heal, such as 1d4.")
    if condition.damage and condition.damage.dice:
        _check_amount(dice.parse(condition.damage.dice))
    if condition.heal:
        _check_amount(dice.parse(condition.heal))
    if condition.bonus:
        _check_bonus(dice.parse(condition.bonus))


def _check_bonus(bonus: dice.Dice) -> None:
    limits.within("The number of a bonus’s dice", bonus.count, 0, limits.DICE_IN_A_CONDITION)
    for extreme in EXTREME_ROLLS:
        limits.within("A bonus", bonus.roll(extreme).total, -limits.STAT)


def _check_amount(amount: dice.Dice) -> None:
    """Refuses damage or healing that is out of bounds. Dice may come to less than 0, but a plain number may not."""
    limits.within("The number of a condition’s dice", amount.count, 0, limits.DICE_IN_A_CONDITION)
    for extreme in EXTREME_ROLLS:
        total = amount.roll(extreme).total
        limits.within("A condition’s damage or healing", max(0, total) if amount.count else total)


def _duration_from_now(play: Play, condition: Condition) -> tuple[Duration, dice.Rolled | None]:
    """A condition's duration as plain rounds or minutes, and the roll for it if it had dice."""
    lasts = condition.lasts
    if lasts.until is not None:
        minutes_until_then = play.scene.clock.minutes_until(lasts.until)
        return Duration(minutes=minutes_until_then or DAY, save_ends=lasts.save_ends), None
    if not lasts.dice:
        return lasts, None
    rolled = dice.parse(lasts.dice).roll(play.dice_for(Purpose.DURATION, key(condition.name)))
    times = max(1, rolled.total)
    rounds = min(lasts.rounds * times, limits.CONDITION_ROUNDS)
    minutes = min(lasts.minutes * times, limits.DAYS_PASSED * DAY)
    return Duration(rounds=rounds, minutes=minutes, save_ends=lasts.save_ends), rolled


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
    waits_minutes = minutes_left(play, condition.lasts) if condition.lasts.rounds else None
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
            waits_minutes=waits_minutes or 0,
        ),
        target,
    )
    if condition.pool is Pool.FHP and not target.max_fhp:
        reason = f"{target.name} has no FHP, so {condition.name} will heal nothing. With pool:HP, it heals HP."
        play.tell(Skipped(reason, isinstance(target, Enemy)), target)


def _run_down(play: Play, creature: C, left_of: Callable[[Duration], Duration | None], at: Clock | None = None) -> C:
    """Shortens a creature's conditions. `left_of` gives what is left of a duration, or None if it has run out."""
    kept = []
    for condition in creature.conditions:
        left = left_of(condition.lasts)
        if left is None:
            ended = ConditionEnded(name=creature.name, condition=condition.name, at=at, secret=is_secret(creature))
            play.tell(ended, creature)
        elif left is condition.lasts:
            kept.append(condition)
        else:
            kept.append(replace(condition, lasts=left))
    if tuple(kept) == creature.conditions:
        return creature
    return play.put(replace(creature, conditions=tuple(kept)))
