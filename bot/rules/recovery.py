"""What a rest does for one character."""

from dataclasses import replace

from bot.rules import fatigue, stats
from bot.rules.ruleset import Ruleset
from bot.rules.state import Allowance, Camp, Character


def heal_percent(camp: Camp, rules: Ruleset) -> int:
    return rules.rest.inn_heal_percent if camp.inn else rules.rest.heal_percent


def can_heal_on(day: int, character: Character, rules: Ruleset) -> bool:
    return allowance(character, day).blocks < rules.rest.healing_hours_a_day // rules.rest.block_hours


def after_a_block(character: Character, camp: Camp, day: int, rules: Ruleset) -> Character:
    """It is the rest's running total that rounds, so blocks of 2.5 give 2, 3, 2."""
    maximum, percent, blocks = (
        stats.max_hp(character, rules),
        heal_percent(camp, rules),
        character.blocks_this_rest or 0,
    )
    gain = maximum * percent * (blocks + 1) // 100 - maximum * percent * blocks // 100
    used = allowance(character, day)
    return replace(
        character,
        hp=min(maximum, character.hp + max(gain, rules.rest.least_heal)),
        blocks_this_rest=blocks + 1,
        allowance=replace(used, blocks=used.blocks + 1),
    )


def after_the_night(character: Character, camp: Camp, hours: int, day: int, rules: Ruleset) -> Character:
    """Enough hours count as sleep. In safety they also clear fatigue, and earn an attempt at treatment."""
    if hours >= rules.fatigue.sleep_hours:
        character = fatigue.with_sleep(character, rules)
        if camp.safe and not character.without_food:
            character = replace(character, hungry_minutes=0, sleepless_minutes=0)
    if camp.safe and hours >= rules.treatment.rest_hours and character.wounds:
        character = replace(_with_an_attempt(character, day, rules), help_on_hand=camp.help)
    return character


def allowance(character: Character, day: int) -> Allowance:
    return character.allowance if character.allowance.day == day else Allowance(day)


def _with_an_attempt(character: Character, day: int, rules: Ruleset) -> Character:
    used = allowance(character, day)
    if used.attempts >= rules.treatment.attempts_a_day or character.attempts >= rules.treatment.attempts_held:
        return character
    return replace(character, attempts=character.attempts + 1, allowance=replace(used, attempts=used.attempts + 1))
