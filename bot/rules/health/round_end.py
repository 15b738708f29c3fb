"""What conditions do as a round ends."""

from dataclasses import replace

import msgspec

from bot import dice
from bot.errors import Refusal
from bot.rules import healing
from bot.rules.ability import is_helpless
from bot.rules.health import checks, damage
from bot.rules.health.conditions import ConditionEnded
from bot.rules.names import key
from bot.rules.play import Play, is_secret
from bot.rules.purposes import Purpose
from bot.rules.state import Character, Condition, Creature, Skill


def end_round(play: Play) -> None:
    """Each creature's conditions hurt or heal it in the order added, lose a round, and may be saved against."""
    for creature in play.party.creatures:
        if not creature.conditions or _is_elsewhere(creature):
            continue
        passed_by = {each.name for each in creature.conditions if each.counts_from_next_round}
        for condition in creature.conditions:
            if condition.name not in passed_by:
                _tick(play, creature, condition)
        _count_the_round(play, play.current(creature))
        for condition in play.current(creature).conditions:
            if condition.name not in passed_by:
                _save_against(play, play.current(creature), condition)


def _count_the_round(play: Play, creature: Creature) -> None:
    """Takes a round off each of a creature's conditions, and ends those that have had their last."""
    kept = []
    for condition in creature.conditions:
        if left := _less_a_round(condition):
            kept.append(left)
        else:
            play.tell(ConditionEnded(name=creature.name, condition=condition.name), creature)
    if tuple(kept) != creature.conditions:
        play.put(replace(creature, conditions=tuple(kept)))


def _less_a_round(condition: Condition) -> Condition | None:
    """What is left of a condition after a round, if anything. One that waited for the next round now counts."""
    lasts = condition.lasts
    if condition.counts_from_next_round:
        return replace(condition, counts_from_next_round=False)
    if lasts.rounds > 1:
        return replace(condition, lasts=replace(lasts, rounds=lasts.rounds - 1, waited=0))
    return None if lasts.rounds else condition


def _is_elsewhere(creature: Creature) -> bool:
    """Whether the battle's rounds pass it by."""
    if isinstance(creature, Character):
        return not creature.in_the_scene
    return is_secret(creature)


def _tick(play: Play, creature: Creature, condition: Condition) -> None:
    """Deals one round of a condition's damage, and then of its healing."""

    def still_has_it() -> bool:
        # Damage can kill or defeat the creature, which ends all of its conditions.
        return condition in play.current(creature).conditions

    try:
        if condition.damage and still_has_it():
            _hurt_for_a_round(play, creature, condition.name, condition.damage)
        if condition.heal and still_has_it():
            _heal_for_a_round(play, creature, condition)
    except Refusal as refusal:
        play.pass_over(creature, refusal, f"{condition.name} does nothing for {creature.name}: ")


def _hurt_for_a_round(play: Play, creature: Creature, name: str, harm: Skill) -> None:
    rolled = dice.parse(harm.dice).roll(play.dice_for(Purpose.CONDITION_DAMAGE, creature.id, key(name)))
    damage_type = harm.type or play.rules.conditions.damage_type
    damage.hit(play, creature, rolled, damage_type, harm.flux, source=damage.Source(condition=name))


def _heal_for_a_round(play: Play, creature: Creature, condition: Condition) -> None:
    if not play.current(creature).hp:
        raise Refusal("they are down.")
    rolled = dice.parse(condition.heal).roll(play.dice_for(Purpose.CONDITION_HEALING, creature.id, key(condition.name)))
    pool = condition.pool or play.rules.conditions.heal_pool
    healing.heal(play, [creature], pool, rolled, source=condition.name)


def _save_against(play: Play, creature: Creature, condition: Condition) -> None:
    """Repeats the save that can end a condition. Someone who is down or exhausted makes none."""
    save = condition.save
    if save is None or is_helpless(creature):
        return
    roll = play.dice_for(Purpose.ENDING_SAVE, creature.id, key(condition.name))
    checked = checks.rolled_check(play, creature, save.attribute, save.difficulty, roll)
    given_by_an_enemy = condition.added_by is None
    repeated = msgspec.structs.replace(
        checked, in_a_group=True, is_a_save=True, difficulty_is_secret=given_by_an_enemy, against=condition.name
    )
    play.tell(repeated, creature)
    if checked.succeeded:
        play.put(replace(creature, conditions=tuple(each for each in creature.conditions if each is not condition)))
        play.tell(ConditionEnded(name=creature.name, condition=condition.name), creature)
